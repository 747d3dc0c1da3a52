"""`briscola run`, `doctor` and `backup`: the commands for whoever runs the bot."""

import asyncio
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from storage.errors import BadFile


def run() -> None:
    """Run the bot, with the settings in the environment or in .env."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Until the event loop takes it over.
    from bot.config import Settings
    from bot.operations.environment import read_values, unknown_settings, validate

    with _one_line_on_failure():
        values = read_values()
        settings = validate(Settings, values)
        from bot.cli.process import run_until_stopped  # A bad setting need not wait for it.

        run_until_stopped(settings, warnings=unknown_settings(values))


def doctor() -> None:
    """Check the settings, the database, the token, the webhook and the pages. Changes nothing."""
    from bot.config import Settings
    from bot.operations.doctor import check_machine, check_settings, check_telegram, check_web
    from bot.operations.environment import read_values, unknown_settings, validate
    from bot.operations.logs import without_secrets

    with _one_line_on_failure():
        values = read_values()
        settings = validate(Settings, values)
    findings = [
        *check_settings(unknown_settings(values)),
        *check_machine(settings),
        *asyncio.run(check_telegram(settings)),
        *asyncio.run(check_web(settings)),
    ]
    for finding in findings:
        mark, colour = ("ok ", "green") if finding.is_fine else ("FIX", "red")
        words = _printable(without_secrets(finding.words, settings))
        typer.echo(f"{typer.style(mark, colour)}  {words}")
    raise typer.Exit(0 if all(finding.is_fine for finding in findings) else 1)


def backup(
    file: Annotated[
        Path,
        typer.Argument(
            help="Where to write. An earlier copy of this database is replaced.", readable=False
        ),
    ],
) -> None:
    """Copy the database, even while tables are in play. Needs no token."""
    from bot.config import StorageSettings
    from bot.operations.environment import read_values, validate
    from storage.backup import back_up

    with _one_line_on_failure():
        database = validate(StorageSettings, read_values()).db
        notice = back_up(database, file)
    if notice:
        typer.echo(_printable(notice))
    typer.echo(_printable(f"Copied {database} to {file} ({file.stat().st_size:,} bytes)."))


@contextmanager
def _one_line_on_failure() -> Iterator[None]:
    """Turns an expected failure into one line on stderr and an exit code."""
    from bot.config import CannotRun

    try:
        yield
    except (CannotRun, BadFile) as error:
        typer.echo(_printable(str(error)), err=True)
        raise typer.Exit(error.exit_code if isinstance(error, CannotRun) else 1) from None


def _printable(text: str) -> str:
    """Replaces control characters, which could break the line or command the terminal."""
    return "".join(letter if letter.isprintable() else "?" for letter in text)
