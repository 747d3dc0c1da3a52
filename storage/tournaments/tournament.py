"""A tournament: its settings and its bracket."""

from enum import StrEnum

from pydantic import BaseModel, InstanceOf

from engine.bracket import Bracket, PlayerId, Status
from engine.match import Format
from storage.groups import Group

DEFAULT_NO_SHOW_SECONDS = 600
FIRST_COMPUTER = 1 << 60  # Computer players are numbered from here, past any id of Telegram's.


def is_computer(player: PlayerId) -> bool:
    return player >= FIRST_COMPUTER


class Phase(StrEnum):
    LIVE = "live"
    FINISHED = "finished"
    CANCELLED = "cancelled"


class Tournament(BaseModel):
    id: int = 0
    group: Group
    bracket: InstanceOf[Bracket]
    thread_id: int | None = None
    opener_id: int
    name: str = ""
    phase: Phase = Phase.LIVE
    paused: bool = False
    needs_approval: bool = False
    target: int
    # A round is known by its distance from the final, which an early close does not change.
    round_targets: dict[int, int] = {}
    round_deadlines: dict[int, float] = {}
    turn_seconds: int | None
    no_show_seconds: int = DEFAULT_NO_SHOW_SECONDS
    starts_at: float | None = None
    closes_at: float | None = None
    opened_at: float
    ended_at: float | None = None

    @property
    def is_live(self) -> bool:
        return self.phase is Phase.LIVE

    @property
    def takes_entries(self) -> bool:
        return self.is_live and self.bracket.is_open

    @property
    def is_settled(self) -> bool:
        """It is over, and no undo can change its podium."""
        last = (self.bracket.final, self.bracket.for_third)
        return not self.is_live and all(p is None or p.status is Status.PLAYED for p in last)

    def format_of(self, to_final: int | None) -> Format:
        own = None if to_final is None else self.round_targets.get(to_final)
        return Format(own or self.target)
