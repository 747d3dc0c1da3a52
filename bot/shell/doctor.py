"""`briscola doctor`: what would keep the bot from working, and how to fix it."""

import asyncio

import typer

from bot.shell.failing import one_line_on_failure, printable


def doctor() -> None:
    """Check the settings, the database, the token and the webhook. Changes nothing."""
    from bot.config import Settings
    from bot.operations import checkup
    from bot.operations.environment import read_values, unknown_settings, validate
    from bot.operations.logs import without_secrets

    with one_line_on_failure():
        values = read_values()
        settings = validate(Settings, values)
    findings = [
        *checkup.of_settings(unknown_settings(values)),
        *checkup.of_this_machine(settings),
        *asyncio.run(checkup.of_telegram(settings)),
    ]
    for finding in findings:
        mark, colour = ("ok ", "green") if finding.is_fine else ("FIX", "red")
        words = printable(without_secrets(finding.words, settings))
        typer.echo(f"{typer.style(mark, colour)}  {words}")
    raise typer.Exit(0 if all(finding.is_fine for finding in findings) else 1)
