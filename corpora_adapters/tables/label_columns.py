"""Labels that are spread over several columns, such as one for each role. A row's label is the first filled one."""

from collections import Counter
from collections.abc import Iterable, Sequence

from corpora_adapters.advice import option
from corpora_adapters.errors import counted, fault, quoted
from corpora_adapters.options import Options
from corpora_adapters.roles import folded

_USUAL_FILLERS = frozenset({"n/a", "#n/a", "n.a.", "-", "--", "–", "—", "null", "nan"})
_NEARLY_ALL = 0.9  # coders slip, so a filler need not be in every row

Labels = tuple[str | None, ...]


class LabelColumns:
    """Picks the labels of one table, and sees that a word for "not this column" does not hide the real ones."""

    def __init__(self, file: str, options: Options) -> None:
        self._file, self._options = file, options
        self._picked: dict[tuple[str, ...], tuple[str | None, Labels]] = {}
        self._rows: Counter[Labels] = Counter()

    def pick(self, cells: tuple[str, ...]) -> str | None:
        if cells not in self._picked:
            labels = tuple(folded(cell) if self._options.is_label(cell) else None for cell in cells)
            filled = [cell for cell, label in zip(cells, labels, strict=True) if label]
            if filled and folded(filled[0]) in _USUAL_FILLERS and len({*labels} - {None}) > 1:
                self._refuse(folded(filled[0]))
            self._picked[cells] = next(iter(filled), None), labels
        label, labels = self._picked[cells]
        self._rows[labels] += 1
        return label

    def pick_all(self, columns: Sequence[Sequence[str]]) -> Sequence[str | None]:
        return columns[0] if len(columns) == 1 else list(map(self.pick, zip(*columns, strict=True)))

    def finish(self) -> None:
        for position in range(max(map(len, self._rows), default=0) - 1):
            if filler := _filler(self._pairs(position)):
                self._refuse(filler)
        if several := sum(count for labels, count in self._rows.items() if sum(map(bool, labels)) > 1):
            self._options.note(
                f"{self._file}: in {counted(several, 'row')} several label columns are filled; the first counts"
            )

    def _pairs(self, position: int) -> Counter[tuple[str | None, str]]:
        """Of the rows that this column could decide: its label, beside the next one to the right that differs."""
        pairs: Counter[tuple[str | None, str]] = Counter()
        for labels, count in self._rows.items():
            if not any(labels[:position]) and (later := list(filter(None, labels[position + 1 :]))):
                own = labels[position]
                pairs[own, next((label for label in later if label != own), later[0])] += count
        return pairs

    def _refuse(self, filler: str) -> None:
        if filler not in self._options.labels:
            missing, kept = option("missing", [filler]), option("labels", {filler: filler})
            cure = f"pass {missing} if it means no label, or {kept} if it is one"
            raise fault(
                self._file, None, f"{quoted(filler)} fills a label column where a later one has the label; {cure}"
            )


def _filler(pairs: Counter[tuple[str | None, str]]) -> str | None:
    """The label that stands beside nearly all of the later column's labels, that column's own filler aside."""
    later_labels = {later for _, later in pairs}
    variety = _totals((own, 1 + (own in later_labels)) for own, later in pairs if own and own != later)
    if not variety:
        return None
    suspect = variety.most_common(1)[0][0]
    beside_others = _totals((later, count) for (own, later), count in pairs.items() if own not in (None, suspect))
    most = _NEARLY_ALL * beside_others.total()
    fillers = {suspect, *(label for label, count in beside_others.items() if count >= most)}
    beside_labels = _totals((own, count) for (own, later), count in pairs.items() if later not in fillers)
    return suspect if beside_labels[suspect] >= max(2, _NEARLY_ALL * beside_labels.total()) else None


def _totals(counts: Iterable[tuple[str | None, int]]) -> Counter[str | None]:
    totals: Counter[str | None] = Counter()
    for label, count in counts:
        totals[label] += count
    return totals
