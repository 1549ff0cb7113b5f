"""Editors, mocks and documentation tools read signatures, some of whose names are imported only for type checkers."""

import inspect

import pytest

import corpora_adapters
import cuegrammar


@pytest.mark.parametrize("package", [cuegrammar, corpora_adapters])
def test_every_public_signature_can_be_read(package):
    public = [getattr(package, name) for name in package.__all__]
    methods = [method for each in public if inspect.isclass(each) for _, method in inspect.getmembers(each)]
    signatures = [inspect.signature(each) for each in public + methods if inspect.isfunction(each)]
    assert signatures
