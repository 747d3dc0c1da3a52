"""The `briscola` program."""

from importlib.metadata import version
from typing import Annotated

import typer

from bot.shell.arena import arena
from bot.shell.backup import backup
from bot.shell.demo import demo
from bot.shell.doctor import doctor
from bot.shell.replay import replay
from bot.shell.run import run

# A traceback's local variables could hold the token or a hidden card.
app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in (demo, run, doctor, backup, replay, arena):
    app.command()(command)


def _print_version(is_asked: bool) -> None:
    if is_asked:
        typer.echo(f"briscola {version('briscola')}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help="Print the version."
        ),
    ] = False,
) -> None:
    """Briscola for Telegram groups."""


def main() -> None:
    app()
