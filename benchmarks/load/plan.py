"""What one trial consists of."""

from dataclasses import dataclass
from enum import StrEnum

from bot.playground import FloodLimits

CALL_SECONDS = 0.05


class Contender(StrEnum):
    OURS = "ours"
    LIMIT = "limit"
    PLAIN = "plain"


@dataclass(frozen=True)
class Load:
    name: str
    tables: int  # Of four people each.
    tables_a_group: int = 1
    strong_tables: int = 0  # Further ones, of one person and three strong seats. Not measured.
    limits: FloodLimits | None = FloodLimits()  # noqa: RUF009 (it is frozen)
    thinking: tuple[float, float] = (1, 5)
    staggered: bool = True  # Or else every deal starts at its first card.
    turn_seconds: int | None = None  # Or else the groups' default.
    on_pages: bool = False  # Hands then need no message, and the groups get all that there are.
    deal_number: int = 1
    stored_deals: int = 0  # Finished ones, of earlier matches between the same people.


@dataclass(frozen=True)
class Trial:
    load: Load
    seconds: float
    warm_up: float
    contender: Contender = Contender.OURS
    pictures: bool = True
    core: int | None = None  # The one that the bot is pinned to.
    seed: int = 1
