"""The HCRC Map Task Corpus in NITE XML."""

from collections.abc import Iterator

from corpora_adapters.inputs.files import InputFile
from corpora_adapters.native import nxt
from corpora_adapters.options import Options
from corpora_adapters.utterance import Utterance

_ROLES = {"g": "giver", "f": "follower"}


def read(files: list[InputFile], options: Options) -> Iterator[Utterance]:
    documents = nxt.Documents("maptask", files)

    def moves(file: InputFile, dialogue: str, agent: str) -> Iterator[Utterance]:
        units = nxt.Words(documents.find(f"{dialogue}.{agent}.timed-units.xml"), "id", ("start", "end"))
        for move in nxt.parse(file).iter("move"):
            covered = units.under(move, file)
            words = [unit for unit in covered if unit.tag == "tu"]
            text = " ".join(word.text.strip() for word in words if word.text)
            act = None if move.get("label") == "uncodable" else move.get("label")
            start, end = units.times(words or covered)
            speaker = _ROLES.get(agent, agent)
            yield Utterance(text, act, speaker, dialogue, file.name, nxt.line_of(move), start=start, end=end)

    return documents.dialogues(moves)
