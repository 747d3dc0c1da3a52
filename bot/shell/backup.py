"""`briscola backup`: saves the database without stopping play."""

from pathlib import Path
from typing import Annotated

import typer

from bot.shell.failing import one_line_on_failure, printable


def backup(
    file: Annotated[
        Path, typer.Argument(help="Where to write. An older backup is replaced.", readable=False)
    ],
) -> None:
    """Copy the database, even while tables are in play. Needs no token."""
    from bot.config import StorageSettings
    from bot.operations.environment import read_values, validate
    from storage.backup import back_up

    with one_line_on_failure():
        database = validate(StorageSettings, read_values()).db
        back_up(database, file)
    typer.echo(printable(f"Copied {database} to {file} ({file.stat().st_size:,} bytes)."))
