"""A table's deadlines, and how long each is."""

from enum import StrEnum


class TableTimer(StrEnum):
    TURN = "turn"
    REMINDER = "reminder"
    COMPUTER = "computer"
    NEXT_DEAL = "next_deal"
    EXPIRY = "expiry"
    FORFEIT = "forfeit"  # Its detail is the side that is away.


# Those of the present turn, which end with it.
TURN_TIMERS = tuple(timer for timer in TableTimer if timer is not TableTimer.FORFEIT)

COMPUTER_SECONDS = 1.3  # Slow enough for a person to follow.
COMPUTER_LEAD_SECONDS = 2.2  # The last trick needs a look too.
STAND_IN_SECONDS = 0.5
UNWATCHED_SECONDS = 0.25  # At a table with no people.
BETWEEN_DEALS_SECONDS = 5.0
LONG_CLOCK_SECONDS = 300  # From here on, nobody is expected to be watching their hand.
ATTENTION_SECONDS = 60
TIME_OUTS_UNTIL_AWAY = 2
UNFILLED_SECONDS = 3600
PAUSED_SECONDS = 24 * 3600
CLOCKLESS_SECONDS = 7 * 24 * 3600  # A casual table with no clock closes after this long unplayed.
