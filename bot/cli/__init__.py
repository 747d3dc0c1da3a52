"""The `briscola` program. Each command imports what is slow only when it runs."""

from importlib.metadata import version
from typing import Annotated

import typer

from bot.cli import arena, demo, operating, replay
from bot.operations.garbage import collect_seldom

app = typer.Typer(
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,  # Local variables could hold the token or a hidden card.
    rich_markup_mode=None,  # Its boxed help puts `<bool>` after each flag, as if it took a value.
)
for command in (
    demo.demo,
    operating.run,
    operating.doctor,
    operating.backup,
    replay.replay,
    arena.arena,
):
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
    collect_seldom()
    app()
