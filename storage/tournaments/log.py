"""What organisers did: who, and when."""

from enum import StrEnum
from typing import Any

from pydantic import BaseModel

from storage.sql import Store
from storage.tournaments.players import PLAYER, player_columns


class ActionKind(StrEnum):
    """The kinds of action that an organiser has. The values are stored, in buttons too."""

    OPEN = "open"
    SETTING = "setting"
    TIME_ZONE = "zone"
    HOLD = "hold"
    APPROVE = "approve"
    REJECT = "reject"
    PAID = "paid"
    REFUND = "refund"
    ALL_PAID = "all_paid"
    CORRECT_FEE = "correct_fee"
    HERE = "here"
    ALL_HERE = "all_here"
    START_HERE = "start_here"
    BACK_TO_DOOR = "back_to_door"
    CO_ORGANISER = "co_organiser"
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
    TAKE_UP = "take_up"
    REINSTATE = "reinstate"
    RECONSIDER = "reconsider"
    WEEKLY = "weekly"
    CALL_ROUND = "call_round"
    START_MATCH = "start_match"
    SWAP = "swap"
    UNDO_WITHDRAWAL = "return"
    ADD = "add"
    TAKE_BACK_LIST = "unadd"
    REENTER = "reenter"
    RENAME_GUEST = "rename"
    ERASE_GUEST = "erase"
    MERGE_GUESTS = "merge"
    SOMEONE_ELSE = "else"
    JOIN_GUEST = "join"
    RENAME_TEAM = "team"
    ERASE_TEAM = "erase_team"
    SET_TEAM = "set_team"
    SETTLE_TIE = "tie"
    UNSETTLE_TIE = "untie"
    ERASE_TEXTS = "erase_texts"
    RESULT = "result"
    CORRECT = "correct"
    CLEAR = "clear"
    UNCALL_ROUND = "uncall"
    WALL = "wall"


class NewValue(BaseModel):
    """The value that a setting was given, in the form that JSON gives it."""

    name: str
    value: Any
    round: int | None = None
    currency: str | None = None


class LoggedScore(BaseModel):
    """A match's score, which is None if the match had none."""

    score: tuple[int, ...] | None
    by_forfeit: bool = False


class Detail(BaseModel, frozen=True):
    """What an action set or did. It never holds a person's name, which could not be erased."""

    setting: NewValue | None = None
    on: bool | None = None
    number: int | None = None
    amounts: tuple[int, ...] = ()  # In hundredths. A correction has the old, and then the new.
    currencies: tuple[str, ...] = ()  # One for each amount.
    zone: str | None = None
    team: int | None = None
    with_computers: bool = False
    scores: tuple[LoggedScore, ...] = ()  # A correction has the old one, and then the new.
    last_entries: tuple[int, int] = (0, 0)  # The latest entry's id before a list, and after it.


NO_DETAIL = Detail()


class LoggedAction(BaseModel):
    id: int = 0
    tournament_id: int
    person_id: int
    action: ActionKind
    entry_id: int | None = None
    players: tuple[int, ...] = ()  # Of the entry or the request, as they were then.
    detail: Detail = NO_DETAIL
    made_at: float


class Log(Store):
    async def add(self, logged: LoggedAction) -> int:
        """Logs an action, and returns its id."""
        row = logged.model_dump(exclude={"id", "players", "detail"})
        row["detail"] = logged.detail.model_dump_json(exclude_defaults=True)
        action = await self._insert("organiser_actions", row)
        await self._run_many(
            "INSERT INTO action_players VALUES (?, ?, ?, ?)",
            [(action, n, *player_columns(player)) for n, player in enumerate(logged.players)],
        )
        return action

    async def latest(self, tournament_id: int, count: int) -> list[LoggedAction]:
        return await self._load("ORDER BY id DESC LIMIT ?", tournament_id, count)

    async def standing(self, tournament_id: int, kind: ActionKind) -> list[LoggedAction]:
        """Returns the actions of this kind that are not marked as undone, the latest first."""
        condition = "AND action = ? AND NOT undone ORDER BY id DESC"
        return await self._load(condition, tournament_id, kind)

    async def mark_undone(self, logged: LoggedAction) -> None:
        await self._update("organiser_actions", {"id": logged.id, "undone": True})

    async def _load(self, condition: str, *parameters: object) -> list[LoggedAction]:
        rows = await self._run(
            f"""SELECT *, (
                SELECT group_concat(player, ' ') FROM (
                    SELECT {PLAYER} AS player FROM action_players WHERE action_id = id
                    ORDER BY position
                )
            ) AS players FROM organiser_actions WHERE tournament_id = ? {condition}""",
            parameters,
        )
        return [_logged(dict(row)) for row in rows]


def _logged(row: dict[str, Any]) -> LoggedAction:
    players, detail = (row["players"] or "").split(), Detail.model_validate_json(row["detail"])
    return LoggedAction.model_validate(row | {"players": players, "detail": detail})
