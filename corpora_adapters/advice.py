"""Words a message's advice for whoever will follow it: as a Python argument, or as a command's option."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar

_for_shell = ContextVar("for_shell", default=False)
_SINGULAR_FLAGS = {"columns": "column", "labels": "label", "roles": "role"}


@contextmanager
def advising_options() -> Iterator[None]:
    """Within this, errors and notes name command-line options instead of Python arguments."""
    token = _for_shell.set(True)
    try:
        yield
    finally:
        _for_shell.reset(token)


def either(python: str, shell: str) -> str:
    return shell if _for_shell.get() else python


def option(name: str, value: object = None) -> str:
    """Such as `columns={"act": "NAME"}` or `--column act=NAME`. With no value, the option's name alone."""
    import shlex

    if not _for_shell.get():
        if value is None:
            return f"{name}="
        return f"{name}={value if isinstance(value, bool) else json.dumps(value, ensure_ascii=False)}"
    flag = _SINGULAR_FLAGS.get(name, name).replace("_", "-")
    if value is None or isinstance(value, bool):
        return f"--no-{flag}" if value is False else f"--{flag}"
    if isinstance(value, Mapping):
        value = [f"{key}={each}" for key, each in value.items()]
    return " ".join(f"--{flag} {shlex.quote(str(each))}" for each in (value if isinstance(value, list) else [value]))
