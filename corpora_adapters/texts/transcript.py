"""Transcripts and chats: `Name: text` lines, or any of the stamped layouts that tools export."""

from collections.abc import Iterable, Iterator

from corpora_adapters.errors import counted, quoted
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.options import Options
from corpora_adapters.texts import notices
from corpora_adapters.texts.layouts import Layout, Line, filled_lines, visible
from corpora_adapters.texts.openings import Kind, Opening
from corpora_adapters.texts.rejoining import is_finished, join_broken, joined, rejoin
from corpora_adapters.texts.stamps import offsets
from corpora_adapters.utterance import Utterance

_NARROWEST_WRAP = 60  # characters; a shorter line was ended on purpose, unless the next plainly goes on


def read(file: InputFile, options: Options) -> Iterator[Utterance]:
    layout = Layout(file.head())
    turns = _Turns(file, layout)
    if layout.has_ranges or layout.is_speech or layout.kind is Kind.HEADING:
        fragments = [*turns.read(layout.paired(filled_lines(file.bounded(file.lines())))), *turns.finish()]
        if layout.has_ranges:
            fragments = rejoin(fragments, options.language)
        yield from join_broken(fragments) if layout.is_speech and not layout.has_ranges else fragments
    elif file.live:
        first = 1
        for lines in file.line_batches():
            yield from turns.read(filled_lines(lines, first))
            yield from turns.finish()
            first += len(lines)
    else:
        yield from turns.read(filled_lines(file.lines()))
        yield from turns.finish()
    if example := turns.first_skipped:
        count = counted(turns.skipped, "line")
        options.note(
            f"{file.name}: skipped {count} that nobody said, such as {quoted(example.text)} on line {example.number}"
        )


class _Turns:
    """Gathers lines into utterances. A line that opens no turn is the last speaker's."""

    def __init__(self, file: InputFile, layout: Layout) -> None:
        self._file, self._layout = file, layout
        self._speaker: str | None = None
        self._stamp = ""
        self._opened: Line | None = None  # where the utterance in hand starts
        self._pieces: list[str] = []
        self._latest = Line(0, "", "", after_blank=False)
        self._in_notice = False
        self.skipped = 0
        self.first_skipped: Line | None = None

    def read(self, lines: Iterable[Line]) -> Iterator[Utterance]:
        layout = self._layout
        for line in lines:
            if line.number < layout.first_line:
                self._skip(line)
            elif (opening := layout.opening(line.text)) and (opening.stamp or not self._wraps_onto(line, opening)):
                yield from self.finish()
                self._open(line, opening)
            elif (stamp := layout.lone_stamp(line.text)) and not self._awaits_text():
                yield from self.finish()
                self._stamp, self._in_notice = stamp, False
                self._speaker = None if layout.kind is Kind.HEADING else self._speaker
            elif self._in_notice or self._is_footer(line):
                self._in_notice = self._in_notice or notices.ends_talk(line.text)
                self._skip(line)
            else:
                if self._pieces and not (layout.kind is Kind.CHAT or layout.has_ranges or self._wraps_onto(line)):
                    yield from self.finish()
                self._add(line, line.text)
            self._latest = line

    def finish(self) -> Iterator[Utterance]:
        """The utterance in hand. A name with no text is an empty one only where people type the names."""
        if self._opened and (self._pieces or self._layout.kind is Kind.INLINE):
            start, end = offsets(self._stamp)
            file = self._file
            text = joined(self._pieces)
            yield Utterance(text, None, self._speaker, file.stem, file.name, self._opened.number, start=start, end=end)
            self._stamp = ""
        self._opened, self._pieces = None, []

    def _open(self, line: Line, opening: Opening) -> None:
        is_chat = self._layout.kind is Kind.CHAT
        self._in_notice = is_chat and not opening.name
        if self._in_notice:
            self._skip(line)
            return
        self._speaker, self._stamp, self._opened = opening.name or self._speaker, opening.stamp or self._stamp, line
        if opening.text:
            self._add(
                line, opening.text.removesuffix(visible(notices.marked_notice(line.raw))) if is_chat else opening.text
            )

    def _add(self, line: Line, text: str) -> None:
        if self._layout.kind is Kind.CHAT and not (text := notices.typed_words(text.strip())):
            self._skip(line)
            return
        self._opened = self._opened if self._pieces else line
        self._pieces.append(text)

    def _awaits_text(self) -> bool:
        return self._opened is not None and not self._pieces

    def _wraps_onto(self, line: Line, opening: Opening | None = None) -> bool:
        """Whether a line carries on the one above. One that seems to have a name must be indented, and the name new."""
        if not self._pieces or not self._opened or line.after_blank:
            return False
        if _indent(line) > _indent(self._opened):
            return not opening or not self._layout.is_regular(opening.name)
        if opening or is_finished(self._latest.text):
            return False
        goes_on = line.text[0].islower() and (is_finished(line.text) or 2 * len(self._latest.text) > _NARROWEST_WRAP)
        return goes_on or len(self._latest.text) >= _NARROWEST_WRAP

    def _is_footer(self, line: Line) -> bool:
        if self._layout.kind is Kind.CHAT or self._awaits_text():
            return False
        stands_apart = line.after_blank or is_finished(self._latest.text)
        after_a_turn = self._layout.is_speech and bool(self._pieces)
        return notices.is_export_line(line.text) or (after_a_turn and notices.may_be_footer(line.text, stands_apart))

    def _skip(self, line: Line) -> None:
        self.skipped += 1
        self.first_skipped = self.first_skipped or line


def _indent(line: Line) -> int:
    return len(line.raw) - len(line.raw.lstrip())
