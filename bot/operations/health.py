"""Whether updates come in and messages go out."""

from telegram.error import TelegramError

from bot.clock import Clock
from bot.delivery.backlog import Backlog
from bot.intake.dispatcher import Dispatcher
from bot.intake.hearing import Hearing
from storage.messages import Stale

_DEAF_SECONDS = 90  # Three times the longest that a quiet bot goes without asking Telegram.
_UNHANDLED_SECONDS = 60
_UNDELIVERED_SECONDS = 180  # Longer than Telegram makes one chat wait after a flood.


class Health:
    def __init__(
        self, clock: Clock, hearing: Hearing, dispatcher: Dispatcher, backlog: Backlog
    ) -> None:
        self._clock = clock
        self._hearing = hearing
        self._dispatcher = dispatcher
        self._backlog = backlog
        self._started_at = self._delivered_at = clock.now()

    def note_call(self, _: Stale, error: TelegramError | None) -> None:
        if error is None:
            self._delivered_at = self._clock.now()

    def problems(self) -> list[str]:
        """A long backlog that is moving is no problem, and nor is time before the start."""
        heard_at = max(self._hearing.until, self._hearing.last_arrival)
        undelivered_since = max(self._backlog.oldest_urgent, self._delivered_at)
        waits = (
            ("No word from Telegram has been stored", heard_at, _DEAF_SECONDS),
            ("An update has waited", self._dispatcher.oldest_unhandled, _UNHANDLED_SECONDS),
            ("Messages have waited, with none sent,", undelivered_since, _UNDELIVERED_SECONDS),
        )
        now = self._clock.now()
        return [
            f"{what} for {seconds:.0f} s."
            for what, since, most in waits
            if (seconds := now - max(since, self._started_at)) > most
        ]
