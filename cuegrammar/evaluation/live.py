"""Answers JSONL on a pipe as a bundle does, with the keys and labels read as in any other corpus."""

from collections.abc import Iterator
from functools import partial

from corpora_adapters import Corpus
from corpora_adapters.json_data.stream import RecordStream
from cuegrammar.evaluation.fitting import role_advice
from cuegrammar.evaluation.running import Run
from cuegrammar.runtime.context import fold_name
from cuegrammar.runtime.pipe import Pipe, Record
from cuegrammar.runtime.tagger import Tagger


def answers(tagger: Tagger, corpus: Corpus, stream: RecordStream, run: Run) -> Iterator[Record]:
    """`tagger` maps the corpus's roles, and `stream` is the corpus's own."""
    # With either of these, the caller says that `act` holds labels, as it does in a file.
    act_is_a_label = bool(corpus.arguments["given"]) or "act" in (corpus.arguments["columns"] or {})
    pipe = Pipe(tagger, run.independent, partial(_in_the_protocols_keys, stream, act_is_a_label))
    must_check_role = bool(tagger.roles_asked) and not run.ignore_roles
    for answer in pipe.answers(stream.lines):
        if must_check_role and answer.get("source") not in (None, "given"):
            must_check_role = False
            if fold_name(tagger.roles.of(answer["speaker"])) not in tagger.roles_asked:
                corpus.note(role_advice(tagger.roles_asked, [answer["speaker"]]))
        yield answer
    stream.finish()


def _in_the_protocols_keys(stream: RecordStream, act_is_a_label: bool, record: Record) -> Record:
    row = stream.utterance(record)
    translated = record | {"speaker": row.speaker, "dialogue": row.dialogue}
    if isinstance(record.get("text"), str) or ("text" not in record and (row.text or "act" not in record)):
        translated["text"] = row.text
    if act_is_a_label:
        translated.pop("act", None)
    if row.act is not None and ("act" not in translated or "gold" not in record):
        translated["act" if row.given or "act" in translated else "gold"] = row.act
    return translated
