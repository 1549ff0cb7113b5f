"""NITE XML: annotations in one file point to ranges of timed words in another, a pair for each speaker."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from lxml import etree

from corpora_adapters.clock import seconds
from corpora_adapters.errors import fault, quoted
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.native.layouts import main_files
from corpora_adapters.utterance import Utterance

Element = etree._Element

NITE = "{http://nite.sourceforge.net/}"
_ID = re.compile(r"id\(([^()]*)\)")


class Documents:
    """The files of one corpus, which refer to each other by bare name."""

    def __init__(self, format: str, files: list[InputFile]) -> None:
        self._annotations = main_files(format, files)
        self._files = {file.base_name: file for file in files}
        if len({file.base_name for file in self._annotations}) < len(self._annotations):
            raise fault(files[0].name, None, "this folder holds several copies of the corpus; name just one")

    def find(self, name: str) -> InputFile:
        if name not in self._files:
            problem = f"this needs {name}; pass the folder or zip archive that holds the whole corpus"
            raise fault(self._annotations[0].name, None, problem)
        return self._files[name]

    def dialogues(self, read_speaker: Callable[[InputFile, str, str], Iterable[Utterance]]) -> Iterator[Utterance]:
        """Merge the speakers of each dialogue by time. Files are named `DIALOGUE.AGENT.…`."""
        files = sorted(self._annotations, key=lambda file: file.base_name)
        for dialogue, speakers in groupby(files, key=lambda file: file.base_name.partition(".")[0]):
            timed = []
            for file in speakers:
                time = 0.0  # never falls, so that each speaker's own order stands
                for utterance in read_speaker(file, dialogue, (file.base_name + ".").split(".")[1]):
                    time = max(time, utterance.start or 0.0)
                    timed.append((time, utterance))
            yield from (utterance for _, utterance in sorted(timed, key=lambda pair: pair[0]))


class Words:
    """One speaker's words and noises. Ids skip numbers, so a range goes by document order."""

    def __init__(self, file: InputFile, id_attribute: str, time_attributes: tuple[str, str]) -> None:
        self._name = file.base_name
        self._elements = list(parse(file))
        self._positions = {element.get(id_attribute): at for at, element in enumerate(self._elements)}
        self._time_attributes = time_attributes

    def under(self, annotation: Element, file: InputFile) -> list[Element]:
        """The elements that an annotation covers."""
        elements = []
        for child in annotation.iterchildren(NITE + "child"):
            ends = [self._positions.get(name, -1) for name in target_ids(child)]
            if not ends or min(ends) < 0 or ends[0] > ends[-1]:
                problem = f"{quoted(child.get('href', ''))} is not a range of {self._name}"
                raise fault(file.name, line_of(child), f"{problem}; take both files from the same release")
            elements += self._elements[ends[0] : ends[-1] + 1]
        return elements

    def times(self, elements: list[Element]) -> tuple[float | None, float | None]:
        start, end = self._time_attributes
        return _first_time(elements, start), _first_time(reversed(elements), end)


def parse(file: InputFile) -> Element:
    """A document's root. Entities are neither expanded nor fetched."""
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    try:
        root = etree.fromstring(file.content(), parser)
    except etree.XMLSyntaxError as error:
        raise fault(file.name, error.lineno, f"this XML is invalid or cut off ({error.msg}); get it again") from None
    if (entity := next(root.iter(etree.Entity), None)) is not None:
        raise fault(file.name, line_of(entity), "custom XML entities are not read; write their text out")
    return root


def target_ids(link: Element) -> list[str]:
    return _ID.findall(link.get("href", ""))


def line_of(element: Element) -> int | None:
    line: int | None = element.sourceline  # type: ignore[assignment]
    return line


def _first_time(elements: Iterable[Element], attribute: str) -> float | None:
    return next((seconds(time) for element in elements if (time := element.get(attribute))), None)
