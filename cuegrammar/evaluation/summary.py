"""What a corpus's talk holds: its acts by speaker, by dialogue and by what they follow. It needs no labels."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import attrs

from cuegrammar.evaluation.running import Tagged
from cuegrammar.model.utterance import role_of
from cuegrammar.runtime.context import fold_name
from cuegrammar.runtime.errors import CuegrammarError
from cuegrammar.runtime.tokens import tokenise

FIGURES = ("utterances", "share", "words", "word_share", "seconds", "time_share", "default", "default_share")


@attrs.frozen
class Tally:
    """Some utterances. Their shares are of the tally that holds them. The name "" is nobody, or no act."""

    utterances: int
    share: float
    words: int
    """Tokens as written, before `alias` and `ignore` lines."""
    word_share: float
    seconds: float | None
    """Of the utterances that have a start and an end; None if the corpus has none."""
    time_share: float | None
    default: int
    """How many no rule decided."""
    acts: Mapping[str, Tally] = attrs.field(repr=False)
    """The same utterances by act, commonest first; empty for an act."""
    speakers: Mapping[str, Tally] = attrs.field(repr=False)
    """The same utterances by speaker, for a dialogue or the whole corpus; else empty."""

    @property
    def default_share(self) -> float:
        """Of its own utterances."""
        return self.default / self.utterances

    def as_json(self) -> dict[str, Any]:
        parts = {"acts": self.acts, "speakers": self.speakers}
        return _figures(self) | {key: _each_as_json(tallies) for key, tallies in parts.items() if tallies}


@attrs.frozen
class Summary(Tally):
    """The tally of a whole corpus. Each key of `summary --json` is an attribute."""

    roles: Mapping[str, Tally] = attrs.field(repr=False)
    dialogues: Mapping[str, Tally] = attrs.field(repr=False)
    """In the corpus's order."""
    after: Mapping[str, Tally] = attrs.field(repr=False)
    """For each act, the utterances that directly follow it in a dialogue."""
    html: str | None = attrs.field(default=None, eq=False, repr=False)
    """The page of `summary --html`, if it was asked for."""

    def as_json(self) -> dict[str, Any]:
        """What `summary --json` prints."""
        parts = {"roles": self.roles, "dialogues": self.dialogues, "after": self.after}
        return Tally.as_json(self) | {key: _each_as_json(tallies) for key, tallies in parts.items()}

    def as_rows(self) -> Iterator[dict[str, Any]]:
        """The rows of the CSV, such as a data frame takes. `by` says which of the next four columns count."""
        groups: list[tuple[dict[str, str], Tally]] = [({}, self)]
        for column, tallies in (("speaker", self.speakers), ("role", self.roles), ("after", self.after)):
            groups += (({column: name}, tally) for name, tally in tallies.items())
        groups += (({"dialogue": name}, tally) for name, tally in self.dialogues.items())
        for dialogue, whole in self.dialogues.items():
            groups += (({"dialogue": dialogue, "speaker": name}, tally) for name, tally in whole.speakers.items())
        for names, tally in groups:
            heading = {"by": " and ".join(names) or "corpus", "dialogue": "", "speaker": "", "role": "", "after": ""}
            for act, part in (("(all)", tally), *tally.acts.items()):
                yield heading | names | {"act": act} | _figures(part)


def _figures(tally: Tally) -> dict[str, Any]:
    return {key: getattr(tally, key) for key in FIGURES}


def _each_as_json(tallies: Mapping[str, Tally]) -> dict[str, Any]:
    return {name: tally.as_json() for name, tally in tallies.items()}


class _Counted(NamedTuple):
    """One utterance."""

    dialogue: str
    speaker: str
    role: str
    after: str | None
    act: str
    words: int
    seconds: float | None
    is_default: bool


class Names(dict[str | None, str]):
    """Gives each speaker or role the spelling that was met first, since letter case does not tell them apart."""

    def __init__(self) -> None:
        self._by_folded: dict[str, str] = {}

    def __missing__(self, name: str | None) -> str:
        spelling = self[name] = self._by_folded.setdefault(fold_name(name or ""), name or "")
        return spelling


def summary_of(rows: Iterable[Tagged[Any]]) -> Summary:
    """Tally the rows of `tag_corpus`."""
    if not (corpus := list(_counted(rows))):
        raise CuegrammarError("there are no utterances to summarise")
    whole = _amounts(corpus, is_timed=any(row.seconds is not None for row in corpus))
    return Summary(
        *_measured(whole, whole),
        acts=_tallies(corpus, "act", whole),
        speakers=_tallies(corpus, "speaker", whole),
        roles=_tallies(corpus, "role", whole),
        dialogues=_tallies(corpus, "dialogue", whole),
        after=_tallies([row for row in corpus if row.after is not None], "after", whole),
    )


def _counted(rows: Iterable[Tagged[Any]]) -> Iterator[_Counted]:
    speakers, roles = Names(), Names()
    latest: dict[str | None, str] = {}  # unlike `row.after`, it is "" after an abstention
    for row in rows:
        utterance, result, dialogue = row.utterance, row.result, row.utterance.dialogue
        is_timed = utterance.start is not None and utterance.end is not None
        yield _Counted(
            dialogue or "",
            speakers[utterance.speaker],
            roles[role_of(utterance)],
            None if row.after is None else latest[dialogue],
            result.act or "",
            len(tokenise(utterance.text)),
            max(0.0, utterance.end - utterance.start) if is_timed else None,
            result.source == "default" or (result.source == "abstained" and result.line is None),
        )
        latest[dialogue] = result.act or ""


class _Amounts(NamedTuple):
    utterances: int
    words: int
    seconds: float | None
    default: int


def _amounts(rows: list[_Counted], is_timed: bool) -> _Amounts:
    *_, words, seconds, defaults = zip(*rows, strict=True)
    return _Amounts(len(rows), sum(words), sum(filter(None, seconds), 0.0) if is_timed else None, sum(defaults))


def _measured(part: _Amounts, whole: _Amounts) -> tuple[int, float, int, float, float | None, float | None, int]:
    """The first fields of a `Tally`."""
    share, word_share = part.utterances / whole.utterances, part.words / (whole.words or 1)
    if part.seconds is None or whole.seconds is None:
        return part.utterances, share, part.words, word_share, None, None, part.default
    time_share = part.seconds / (whole.seconds or 1)
    return part.utterances, share, part.words, word_share, round(part.seconds, 3), time_share, part.default


def _tallies(rows: list[_Counted], field: str, whole: _Amounts) -> dict[str, Tally]:
    """A tally for each value of this field."""
    groups: dict[str, list[_Counted]] = defaultdict(list)
    for row in rows:
        groups[getattr(row, field)].append(row)
    tallies = {}
    for name in groups if field == "dialogue" else sorted(groups, key=lambda name: (-len(groups[name]), name)):
        group = groups[name]
        part = _amounts(group, is_timed=whole.seconds is not None)
        acts = {} if field == "act" else _tallies(group, "act", part)
        speakers = _tallies(group, "speaker", part) if field == "dialogue" else {}
        tallies[name] = Tally(*_measured(part, whole), acts, speakers)
    return tallies
