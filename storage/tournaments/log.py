"""What organisers did: who, and when."""

from enum import StrEnum

from pydantic import BaseModel

from storage.sql import Store
from storage.tournaments.bout_tables import PLAYER, player_columns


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
    TAKE_UP = "take_up"
    REINSTATE = "reinstate"
    RECONSIDER = "reconsider"
    DEALS = "deals"
    TIES_STAND = "ties"
    TWICE = "twice"
    GROUPS = "groups"
    QUALIFIERS = "qualifiers"
    ROUNDS = "rounds"
    FINALISTS = "finalists"
    RANK_BY_SCORE = "by_score"
    CALLED_ROUNDS = "called"
    ROUND_DATE = "date"
    WEEKLY = "weekly"
    CALL_ROUND = "call_round"
    READY = "ready"
    TALK = "talk"
    START_MATCH = "start_match"
    GAME_OPTION = "option"
    SWAP = "swap"
    UNDO_WITHDRAWAL = "return"
    ADD = "add"
    TAKE_BACK_LIST = "unadd"
    REENTER = "reenter"
    RENAME_GUEST = "rename"
    ERASE_GUEST = "erase"
    RENAME_TEAM = "team"
    ERASE_TEAM = "erase_team"
    RESULT = "result"
    CORRECT = "correct"
    TABLES = "tables"
    ROUND_LENGTH = "length"
    FEE = "fee"
    NOTICE = "notice"
    WALL = "wall"


class LoggedAction(BaseModel):
    id: int = 0
    tournament_id: int
    person_id: int
    action: ActionKind
    entry_id: int | None = None
    players: tuple[int, ...] = ()  # Of the entry or the request, as they were then.
    detail: str = ""  # A setting's new value. Never a person's name, which could not be erased.
    made_at: float


class Log(Store):
    async def add(self, logged: LoggedAction) -> int:
        """Returns its id."""
        action = await self._insert(
            "organiser_actions", logged.model_dump(exclude={"id", "players"})
        )
        await self._run_many(
            "INSERT INTO action_players VALUES (?, ?, ?, ?)",
            [(action, n, *player_columns(player)) for n, player in enumerate(logged.players)],
        )
        return action

    async def latest(self, tournament_id: int, count: int) -> list[LoggedAction]:
        return await self._load("ORDER BY id DESC LIMIT ?", tournament_id, count)

    async def standing(self, tournament_id: int, kind: ActionKind) -> list[LoggedAction]:
        """The actions of this kind that are not marked as undone, the latest first."""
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
        return [
            LoggedAction.model_validate(dict(row) | {"players": (row["players"] or "").split()})
            for row in rows
        ]
