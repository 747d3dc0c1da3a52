"""How the operator's commands end when they cannot go on: one line, and an exit code."""

from collections.abc import Iterator
from contextlib import contextmanager

import typer

from bot.operations.errors import CannotRun
from storage.errors import BadFile


@contextmanager
def one_line_on_failure() -> Iterator[None]:
    try:
        yield
    except (CannotRun, BadFile) as error:
        typer.echo(printable(str(error)), err=True)
        raise typer.Exit(error.exit_code if isinstance(error, CannotRun) else 1) from None


def printable(text: str) -> str:
    """A path or a group's title must not break the line, or send codes to the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
