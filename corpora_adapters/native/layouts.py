"""Know the published corpora by the names of their files."""

import re
from collections.abc import Iterable

from corpora_adapters.inputs.files import InputFile

# For each corpus: the files that hold its utterances or labels, and those that go with them.
_FILE_NAMES = {
    "swda": (r".*\.utt\.csv", r"swda-metadata\.csv"),
    "maptask": (r".*\.moves\.xml", r".*\.xml"),
    "ami": (r".*\.dialog-act\.xml", r".*\.xml"),
    "dailydialog": (r"dialogues_(text|train|validation|test)\.txt", r"dialogues_(act|emotion|topic)\w*\.txt"),
    "convokit": (r"utterances\.jsonl?", r"(speakers|users|conversations|corpus|index)\.json"),
}


def find(files: list[InputFile]) -> list[str]:
    """The corpora that these files belong to."""
    found = [format for format in _FILE_NAMES if any(is_main_file(format, file) for file in files)]
    # Anyone might call a file `utterances.jsonl`.
    if "convokit" in found and not any(map(_has_convokit_keys, files)):
        found.remove("convokit")
    return found


def is_main_file(format: str, file: InputFile) -> bool:
    return re.fullmatch(_FILE_NAMES[format][0], file.base_name) is not None


def is_part_of(formats: Iterable[str], file: InputFile) -> bool:
    return any(re.fullmatch(pattern, file.base_name) for format in formats for pattern in _FILE_NAMES[format])


def main_files(format: str, files: list[InputFile]) -> list[InputFile]:
    """The files that hold the utterances. A file given alone is taken to be one, whatever its name."""
    return files if len(files) == 1 else [file for file in files if is_main_file(format, file)]


def _has_convokit_keys(file: InputFile) -> bool:
    if not is_main_file("convokit", file):
        return False
    start = "".join(file.head())
    return all(re.search(keys, start) for keys in ('"reply[-_]to"', '"(meta|root|conversation_id)"'))
