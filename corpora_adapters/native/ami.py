"""The AMI Meeting Corpus in NITE XML. Speakers are named by their roles: PM, ID, ME and UI."""

from collections.abc import Iterator

from corpora_adapters.errors import fault, listed
from corpora_adapters.inputs.files import InputFile
from corpora_adapters.native import nxt
from corpora_adapters.options import Options
from corpora_adapters.utterance import Utterance

_ID = nxt.NITE + "id"


def read(files: list[InputFile], options: Options) -> Iterator[Utterance]:
    documents = nxt.Documents("ami", files)
    labels = {kind.get(_ID): kind.get("name") for kind in nxt.parse(documents.find("da-types.xml")).iter("da-type")}
    roles = {
        (meeting.get("observation"), speaker.get("nxt_agent")): speaker.get("role")
        for meeting in nxt.parse(documents.find("meetings.xml")).iter("meeting")
        for speaker in meeting.iter("speaker")
    }

    def label(act: nxt.Element, file: InputFile) -> str | None:
        pointers = (link for link in act.iterchildren(nxt.NITE + "pointer") if link.get("role") == "da-aspect")
        ids = [name for pointer in pointers for name in nxt.target_ids(pointer)]
        if ids and ids[0] not in labels:
            problem = f"da-types.xml has no {listed(ids)}; take both files from the same release"
            raise fault(file.name, nxt.line_of(act), problem)
        return labels[ids[0]] if ids else None

    def acts(file: InputFile, meeting: str, agent: str) -> Iterator[Utterance]:
        words = nxt.Words(documents.find(f"{meeting}.{agent}.words.xml"), _ID, ("starttime", "endtime"))
        speaker = roles.get((meeting, agent)) or agent
        for act in nxt.parse(file).iter("dact"):
            covered = words.under(act, file)
            start, end = words.times(covered)
            text = _text(covered)
            yield Utterance(text, label(act, file), speaker, meeting, file.name, nxt.line_of(act), start=start, end=end)

    return documents.dialogues(acts)


def _text(elements: list[nxt.Element]) -> str:
    words = (element for element in elements if element.tag == "w")
    return "".join(("" if word.get("punc") else " ") + (word.text or "") for word in words).strip()
