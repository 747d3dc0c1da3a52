"""Drops a flood before it costs a transaction, so that it slows nobody else."""

from collections import Counter

from bot import limits
from bot.intake.events import Chatter, Command, Event, PrivateText, Tap, TooFast

_CHATTER_A_MINUTE = 60  # More would tell us nothing new about what has scrolled away.


class Throttle:
    def __init__(self) -> None:
        self._minute = 0.0
        self._counts: Counter[tuple[str, int]] = Counter()

    def admit(self, event: Event, now: float) -> Event | None:
        """The event; or `TooFast` for the first one past a limit, and None for the rest."""
        if not 0 <= now - self._minute < 60:
            self._minute = now
            self._counts.clear()
        for counter, most in _quotas(event):
            self._counts[counter] += 1
            if self._counts[counter] > most:
                return _refusal(event) if self._counts[counter] == most + 1 else None
        return event


def _quotas(event: Event) -> list[tuple[tuple[str, int], int]]:
    match event:
        case Tap():
            return [(("taps", event.sender_id), limits.TAPS_A_MINUTE_PER_PERSON)]
        case Command() | PrivateText():
            return [
                (("commands", event.sender_id), limits.COMMANDS_A_MINUTE_PER_PERSON),
                (("chat", event.chat.id), limits.COMMANDS_A_MINUTE_PER_GROUP),
            ]
        case Chatter():
            return [(("chatter", event.chat.id), _CHATTER_A_MINUTE)]
        case _:
            return []


def _refusal(event: Event) -> TooFast | None:
    if isinstance(event, Chatter):
        return None
    return TooFast.model_validate(event.model_dump(exclude={"kind"}))
