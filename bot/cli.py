"""The `briscola` program."""

import typer

from bot.shell.arena import arena
from bot.shell.demo import demo
from bot.shell.replay import replay
from bot.shell.run import run

# A traceback's local variables could hold the token or a hidden card.
app = typer.Typer(
    help="Briscola for Telegram groups.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
for command in (demo, run, replay, arena):
    app.command()(command)


def main() -> None:
    app()
