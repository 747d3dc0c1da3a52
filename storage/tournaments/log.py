"""What organisers did: who, and when."""

from enum import StrEnum

from pydantic import BaseModel

from storage.sql import Store


class ActionKind(StrEnum):
    """The kinds of action that an organiser has. The values are stored, in buttons too."""

    OPEN = "open"
    NAME = "name"
    CAP = "cap"
    THIRD_PLACE = "third"
    FORMAT = "format"
    TURN_CLOCK = "clock"
    NO_SHOW = "no_show"
    START_TIME = "start"
    CLOSING_TIME = "closing"
    DEADLINE = "deadline"
    TIME_ZONE = "zone"
    APPROVAL = "approval"
    HOLD = "hold"
    APPROVE = "approve"
    REJECT = "reject"
    PAID = "paid"
    CLOSE = "close"
    PAUSE = "pause"
    RESUME = "resume"
    FORFEIT = "forfeit"
    DOUBLE_FORFEIT = "double"
    WITHDRAW = "withdraw"
    SUBSTITUTE = "substitute"
    INVITE_SUBSTITUTE = "call"
    UNDO = "undo"
    CANCEL = "cancel"


class LoggedAction(BaseModel):
    tournament_id: int
    person_id: int
    action: ActionKind
    entry_id: int | None = None
    detail: str = ""  # A setting's new value. Never a person's name, which could not be erased.
    made_at: float


class Log(Store):
    async def add(self, logged: LoggedAction) -> None:
        await self._insert("organiser_actions", logged.model_dump())

    async def latest(self, tournament_id: int, count: int) -> list[LoggedAction]:
        rows = await self._run(
            "SELECT * FROM organiser_actions WHERE tournament_id = ? ORDER BY id DESC LIMIT ?",
            (tournament_id, count),
        )
        return [LoggedAction.model_validate(dict(row)) for row in rows]
