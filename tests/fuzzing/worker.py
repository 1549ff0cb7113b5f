"""Fuzzes one target: `python -m tests.fuzzing.worker TARGET [LIBFUZZER ARGUMENT...]`. Give it a file to replay one."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["cuegrammar", "corpora_adapters"]):
    from tests.fuzzing import readers, rule_parser

    target = sys.argv.pop(1)
    with tempfile.TemporaryDirectory() as folder:

        def check(data):
            if target == "rules":
                rule_parser.check_text(data.decode(errors="surrogateescape" if len(data) % 8 == 0 else "ignore"))
            else:
                readers.check_reader(target, data, Path(folder))

        # Still inside `instrument_imports`, because readers are imported only when they are needed.
        atheris.Setup(sys.argv, check)
        atheris.Fuzz()
