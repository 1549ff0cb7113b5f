"""All that the commands print. Users' text stays text: no control sequence and no mark-up gets through."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TextIO

from corpora_adapters import printable


@contextmanager
def _outliving_its_reader(stream: TextIO) -> Iterator[None]:
    """If the reader of a pipe has gone, the command still runs to its end, so that its exit code is its verdict."""
    try:
        yield
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def _print(text: str, stream: TextIO) -> None:
    with _outliving_its_reader(stream):
        print("\n".join(map(printable, text.split("\n"))), file=stream)


def flush() -> None:
    with _outliving_its_reader(sys.stdout):
        sys.stdout.flush()


def show(text: str = "") -> None:
    """A result, on standard output."""
    _print(text, sys.stdout)


def say(text: str) -> None:
    """Anything else, on standard error."""
    _print(text, sys.stderr)


def note(text: str) -> None:
    say(f"note: {text}")


def warn(text: str) -> None:
    say(f"warning: {text}")


def show_json(data: Any) -> None:
    show(json.dumps(data, indent=2))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def percent(share: float) -> str:
    return f"{share:.1%}"


def show_table(headings: Sequence[str], rows: Iterable[Sequence[object]], *, as_remark: bool = False) -> None:
    """A heading that starts with `>` aligns its column to the right. A remark goes to standard error."""
    from rich import box
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for heading in headings:
        table.add_column(heading.lstrip(">"), justify="right" if heading[:1] == ">" else "left", overflow="fold")
    for row in rows:
        table.add_row(*(Text(printable("" if cell is None else str(cell))) for cell in row))
    stream = sys.stderr if as_remark else sys.stdout
    console = Console(file=stream, width=None if stream.isatty() else 200)
    with console.capture() as captured:
        console.print(table)
    with _outliving_its_reader(stream):
        print("\n".join(line.rstrip() for line in captured.get().rstrip("\n").split("\n")), file=stream)


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """Yields a function that says what is under way. It shows only on a terminal."""
    if not sys.stderr.isatty():
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("working") as status:
        yield lambda step: status.update(Text(step))
