"""DailyDialog: a dialogue a line, cut at `__eou__`, with its acts as numbers in a parallel file."""

import re
from collections.abc import Iterator

from corpora_adapters.errors import fault, listed
from corpora_adapters.inputs.files import InputFile, disk_file
from corpora_adapters.native.layouts import main_files
from corpora_adapters.options import Options
from corpora_adapters.utterance import Utterance

_ACTS = {"1": "inform", "2": "question", "3": "directive", "4": "commissive"}
_SPLIT_CONTRACTION = re.compile(r"(?<=\w) ([’']) (?=(?:s|t|m|d|re|ve|ll)\b)")


def read(files: list[InputFile], options: Options) -> Iterator[Utterance]:
    for file in main_files("dailydialog", files):
        split = file.stem.removeprefix("dialogues_")
        dialogues = _filled_lines(file)
        labels = _labels(file, files, len(dialogues), options)
        for number, (line, content) in enumerate(dialogues):
            texts = content.removesuffix("__eou__").split("__eou__")
            acts = labels[number] if labels else []
            if labels and len(acts) != len(texts):
                options.note(f"{file.name}:{line}: {len(texts)} utterances have {len(acts)} labels; read as unlabelled")
                acts = []
            for turn, text in enumerate(texts):
                text = _SPLIT_CONTRACTION.sub(r"\1", text.strip())
                yield Utterance(text, acts[turn] if acts else None, "AB"[turn % 2], f"{split}-{line}", file.name, line)


def _labels(texts: InputFile, files: list[InputFile], expected: int, options: Options) -> list[list[str]]:
    split = texts.stem.removeprefix("dialogues")
    base_name = "dialogues_act.txt" if split == "_text" else f"dialogues_act{split}.txt"
    name = texts.name.removesuffix(texts.base_name) + base_name
    file = next((file for file in files if file.name == name), None)
    if file is None and texts.path and texts.path.with_name(base_name).is_file():
        file = disk_file(texts.path.with_name(base_name), texts.encoding)
    if file is None:
        options.note(f"{texts.name}: read without labels, as there is no {base_name} beside it")
        return []
    labels = []
    for line, content in _filled_lines(file):
        if unknown := [number for number in content.split() if number not in _ACTS]:
            raise fault(file.name, line, f"acts are numbered 1 to 4, not {listed(unknown)}; download the file again")
        labels.append([_ACTS[number] for number in content.split()])
    if len(labels) != expected:
        problem = f"this has {len(labels):,} lines but {texts.base_name} has {expected:,}"
        raise fault(file.name, None, f"{problem}; one is cut off, so download both again")
    return labels


def _filled_lines(file: InputFile) -> list[tuple[int, str]]:
    return [(line, text.strip()) for line, text in enumerate(file.bounded(file.lines()), 1) if text.strip()]
