"""Tournaments' own rows."""

import json
from typing import Any

from storage.groups import Groups
from storage.sql import Parameters, Store
from storage.tournaments.brackets import Brackets
from storage.tournaments.tournament import Tournament

_JSON_COLUMNS = ("round_targets", "round_deadlines")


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
