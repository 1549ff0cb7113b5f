"""A fuzzer that starts from refused inputs would exercise little but error messages."""

import pytest

from corpora_adapters.formats import FILE_FORMATS, NATIVE_FORMATS
from tests.fuzzing.readers import SEEDS, check_reader, seed_inputs


@pytest.mark.parametrize("target", SEEDS)
def test_every_seed_is_read(target, tmp_path):
    for seed in seed_inputs(target):
        assert check_reader(target, seed, tmp_path), seed


def test_every_reader_is_a_target():
    modules = FILE_FORMATS | NATIVE_FORMATS
    assert {modules[target] for target in SEEDS if target in modules} == set(modules.values())
