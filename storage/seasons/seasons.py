"""A group's seasons, the tournaments that count in each, and their winners."""

from collections.abc import Iterable
from dataclasses import asdict
from json import dumps, loads
from typing import Any

from pydantic import BaseModel, Field

from engine.season import SeasonRules
from storage.sql import Parameters, Store


class Season(BaseModel):
    """A season adds up a group's tournaments."""

    id: int = 0
    group_id: int
    name: str = ""
    rules: SeasonRules = SeasonRules()
    wall_token: str | None = Field(default=None, repr=False)  # The secret in its wall page's link.
    opened_at: float
    ended_at: float | None = None

    @property
    def is_open(self) -> bool:
        return self.ended_at is None


class Seasons(Store):
    async def find(self, season_id: int) -> Season | None:
        return await self._one("id = ?", (season_id,))

    async def get(self, season_id: int) -> Season:
        if (season := await self.find(season_id)) is None:
            raise LookupError(f"no season {season_id}")
        return season

    async def open_or_latest(self, group_id: int) -> Season | None:
        return await self._one("group_id = ?", (group_id,))

    async def open_in(self, group_id: int) -> Season | None:
        return await self._one("group_id = ? AND ended_at IS NULL", (group_id,))

    async def with_wall(self, token: str) -> Season | None:
        return await self._one("wall_token = ?", (token,))

    async def counting(self, tournament_id: int) -> list[Season]:
        """Returns the seasons in which the tournament counts, the latest first."""
        return await self._load(
            "id IN (SELECT season_id FROM season_tournaments WHERE tournament_id = ? AND counts)",
            (tournament_id,),
        )

    async def played_by(self, person_id: int) -> list[Season]:
        return await self._load(
            """id IN (SELECT season_id FROM season_tournaments
                JOIN evening_places USING (tournament_id) WHERE person_id = ? AND counts)""",
            (person_id,),
        )

    async def add(self, season: Season) -> None:
        season.id = await self._insert("seasons", _columns(season) | {"id": None})

    async def save(self, season: Season) -> None:
        await self._update("seasons", _columns(season))

    async def stamp(self, season_id: int) -> int:
        return int(await self._value("SELECT stamp FROM seasons WHERE id = ?", (season_id,)))

    async def restamp(self, season_id: int) -> None:
        await self._run("UPDATE seasons SET stamp = random() WHERE id = ?", (season_id,))

    async def tournaments(self, season_id: int) -> set[int]:
        """Returns the ids of the tournaments that count, or will when they end."""
        query = "SELECT tournament_id FROM season_tournaments WHERE season_id = ? AND counts"
        return await self._set(query, (season_id,))

    async def has_placed(self, tournament_id: int) -> bool:
        """Returns whether some season already counts the tournament, or has left it out."""
        query = "SELECT 1 FROM season_tournaments WHERE tournament_id = ?"
        return await self._has_rows(query, (tournament_id,))

    async def set_counts(self, season_id: int, tournament_id: int, *, counts: bool) -> None:
        await self._run(
            "INSERT OR REPLACE INTO season_tournaments VALUES (?, ?, ?)",
            (season_id, tournament_id, counts),
        )

    async def release_unfinished(self, season_id: int) -> None:
        await self._run(
            """DELETE FROM season_tournaments WHERE season_id = ?
            AND (SELECT phase FROM tournaments WHERE id = tournament_id) != 'finished'""",
            (season_id,),
        )

    async def set_winners(self, season_id: int, people: Iterable[int]) -> None:
        await self._run("DELETE FROM season_winners WHERE season_id = ?", (season_id,))
        rows = [(season_id, person) for person in people]
        await self._run_many("INSERT INTO season_winners VALUES (?, ?)", rows)

    async def _one(self, condition: str, parameters: Parameters) -> Season | None:
        return next(iter(await self._load(condition, parameters)), None)

    async def _load(self, condition: str, parameters: Parameters) -> list[Season]:
        rows = await self._run(
            f"SELECT * FROM seasons WHERE {condition} ORDER BY ended_at NOT NULL, id DESC",
            parameters,
        )
        return [Season.model_validate(dict(row) | {"rules": loads(row["rules"])}) for row in rows]


def _columns(season: Season) -> dict[str, Any]:
    return season.model_dump() | {"rules": dumps(asdict(season.rules))}
