"""`briscola run`: the bot itself."""

import signal
import sys

from bot.shell.failing import one_line_on_failure


def run() -> None:
    """Run the bot, with the settings in the environment or in .env."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())  # Until the event loop takes it over.
    from bot.config import Settings
    from bot.operations.environment import read_values, unknown_settings, validate

    with one_line_on_failure():
        values = read_values()
        settings = validate(Settings, values)
        from bot.operations.process import run_until_stopped  # A bad setting need not wait for it.

        run_until_stopped(settings, warnings=unknown_settings(values))
