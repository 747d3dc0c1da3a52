"""A tournament's own row: its settings and its phase."""

import json
from enum import StrEnum
from typing import Any

from pydantic import BaseModel, InstanceOf

from engine.bracket import Bracket, Status
from engine.match import Format
from storage.people.groups import Group, Groups
from storage.sql import Parameters, Store
from storage.tournaments.brackets import Brackets

DEFAULT_NO_SHOW_SECONDS = 600
_JSON_COLUMNS = ("round_targets", "round_deadlines")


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


class Tournaments(Store):
    async def find(self, tournament_id: int) -> Tournament | None:
        found = await self._load("WHERE id = ?", (tournament_id,))
        return found[0] if found else None

    async def get(self, tournament_id: int) -> Tournament:
        tournament = await self.find(tournament_id)
        if tournament is None:
            raise LookupError(f"no tournament {tournament_id}")
        return tournament

    async def latest_in(self, group_id: int) -> Tournament | None:
        """The group's live one, if it has one."""
        found = await self._load(
            "WHERE group_id = ? ORDER BY phase = 'live' DESC, id DESC LIMIT 1", (group_id,)
        )
        return found[0] if found else None

    async def followed_by(self, person_id: int) -> list[Tournament]:
        """The person's live ones, newest first, or else the last that they followed."""
        theirs = "WHERE id IN (SELECT tournament_id FROM followers WHERE person_id = ?)"
        live = await self._load(f"{theirs} AND phase = 'live' ORDER BY id DESC", (person_id,))
        return live or await self._load(f"{theirs} ORDER BY id DESC LIMIT 1", (person_id,))

    async def add(self, tournament: Tournament) -> None:
        tournament.id = await self._insert("tournaments", _columns(tournament) | {"id": None})
        await Brackets(self._connection).add(tournament.id, tournament.bracket)

    async def save(self, tournament: Tournament) -> None:
        """All but its bracket, which `Brackets` saves."""
        await self._update("tournaments", _columns(tournament))

    async def _load(self, condition: str, parameters: Parameters) -> list[Tournament]:
        rows = await self._run(f"SELECT * FROM tournaments {condition}", parameters)
        return [await self._assemble(dict(row)) for row in rows]

    async def _assemble(self, row: dict[str, Any]) -> Tournament:
        row["group"] = await Groups(self._connection).get(row["group_id"])
        row["bracket"] = await Brackets(self._connection).get(row["id"])
        return Tournament.model_validate(row | {c: json.loads(row[c]) for c in _JSON_COLUMNS})


def _columns(tournament: Tournament) -> dict[str, Any]:
    columns = tournament.model_dump(exclude={"group", "bracket"})
    as_json = {column: json.dumps(columns[column]) for column in _JSON_COLUMNS}
    return columns | as_json | {"group_id": tournament.group.id}
