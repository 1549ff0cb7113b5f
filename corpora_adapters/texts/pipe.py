"""`speaker|text|act`, perhaps with further labels, and one dialogue a file."""

from collections.abc import Iterator

from corpora_adapters.errors import fault, quoted
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.tables.columns import choosing, column_number
from corpora_adapters.tables.delimited import loose_rows
from corpora_adapters.tables.label_columns import LabelColumns
from corpora_adapters.utterance import Utterance

_FIRST_LABEL = 2


def fits(lines: list[str]) -> bool:
    fewest_bars = 1 if len(lines) > 1 and all("|" in line for line in lines) else 2
    return 2 * sum(line.count("|") >= fewest_bars for line in lines) > len(lines)


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    head = [line for line in file.head() if line.strip()]
    label_columns = LabelColumns(file.name, options)
    width = 0
    acts_at: list[int] = []
    for line, fields, _ in loose_rows(file, "|"):
        if not "".join(fields).strip():
            continue
        if not width and not "".join(fields[1:]).strip() and fits(head):
            options.note(f"{file.name}:{line}: skipped a title, {quoted(fields[0])}")
            continue
        if not width:
            width = max(len(fields), 2)
            acts_at = _label_positions(width, file.name, options)
        if len(fields) != width:
            cure = "each needs speaker|text and the same number of labels, with no | in the text"
            raise fault(file.name, line, f"expected {width} fields on this line but found {len(fields)}; {cure}")
        act = label_columns.pick(tuple(fields[at].strip() for at in acts_at))
        yield Utterance(fields[1].strip(), act, fields[0].strip() or None, file.stem, file.name, line)
    label_columns.finish()


def _label_positions(width: int, name: str, options: Options) -> list[int]:
    available = range(_FIRST_LABEL, width)
    wanted = options.column("act")
    positions = [column_number(number) or 0 for number in (wanted or "").split(",") if number]
    fitting = all(position in available for position in positions)
    if wanted is None or not (fitting or "act" in options.columns):
        if len(available) > 1:
            options.note(
                f"of the labels in fields 3 to {width}, the first is read; choose with {choosing('act', 'NUMBER')}"
            )
        return list(available[:1])
    if not fitting:
        where = f"fields 3 to {width}; choose by number, as in {choosing('act', 3)}" if available else "no field"
        raise fault(name, None, f"{choosing('act', wanted)} does not fit: the labels are in {where}")
    return positions
