"""The places and winners of finished tournaments, kept so that nobody has to load them all."""

from json import loads
from typing import NamedTuple

from engine.season import Evening
from engine.tournament import EntryId, Players, TeamId
from storage.sql import Store
from storage.tournaments.players import PLAYER

_NAME = "coalesce(json_extract(settings, '$.name'), '')"
_IN_SEASON = """season_tournaments JOIN evenings USING (tournament_id)
    JOIN tournaments ON id = tournament_id WHERE season_id = ? AND counts ORDER BY ended_at, id"""


class HistoryItem(NamedTuple):
    """A tournament or a season, as a list of them shows it."""

    id: int
    name: str
    at: float  # When it ended or, if it has not, when it was opened.
    is_season: bool = False


class Evenings(Store):
    async def put(
        self, tournament_id: int, evening: Evening, winner: EntryId | None, team: TeamId | None
    ) -> None:
        await self.remove(tournament_id)
        await self._run(
            "INSERT INTO evenings VALUES (?, ?, ?, ?)",
            (tournament_id, evening.entries, winner, team),
        )
        await self._run_many(
            "INSERT INTO evening_places VALUES (?, ?, ?, ?)",
            [(tournament_id, first, n, last) for n, (first, last) in evening.places.items()],
        )

    async def remove(self, tournament_id: int) -> None:
        await self._run("DELETE FROM evenings WHERE tournament_id = ?", (tournament_id,))

    async def missing(self) -> int | None:
        """Returns the latest finished tournament whose places are not kept, if there is one."""
        found: int | None = await self._value(
            """SELECT id FROM tournaments WHERE phase = 'finished'
            AND id NOT IN (SELECT tournament_id FROM evenings) ORDER BY id DESC LIMIT 1"""
        )
        return found

    async def listed_in(self, season_id: int) -> list[HistoryItem]:
        """Returns the finished tournaments that count in the season, the earliest first."""
        rows = await self._run(f"SELECT id, {_NAME}, ended_at FROM {_IN_SEASON}", (season_id,))
        return [HistoryItem(*row) for row in rows]

    async def of_season(self, season_id: int) -> list[Evening]:
        """Returns the places of the tournaments that `listed_in` gives, in the same order."""
        rows = await self._run(f"SELECT id, entries FROM {_IN_SEASON}", (season_id,))
        return [await self._evening(*row) for row in rows]

    async def _evening(self, tournament_id: int, entries: int) -> Evening:
        # Three arrays are read in a fraction of the time that hundreds of rows take.
        (arrays,) = await self._run(
            """SELECT json_group_array(first_place), json_group_array(last_place),
                json_group_array(person_id)
            FROM evening_places WHERE tournament_id = ?""",
            (tournament_id,),
        )
        worst_first = sorted(zip(*map(loads, arrays), strict=True), reverse=True)
        return Evening(entries, {person: (first, last) for first, last, person in worst_first})

    async def history(self, group_id: int) -> list[HistoryItem]:
        """Returns the group's finished tournaments and seasons, the newest first."""
        rows = await self._run(
            f"""SELECT id, {_NAME}, ended_at, FALSE FROM tournaments
                WHERE group_id = ?1 AND phase = 'finished'
            UNION ALL SELECT id, name, ended_at, TRUE FROM seasons
                WHERE group_id = ?1 AND ended_at NOT NULL
            ORDER BY 3 DESC, 4 DESC, 1 DESC""",
            (group_id,),
        )
        return [HistoryItem(n, name, at, bool(is_season)) for n, name, at, is_season in rows]

    async def countable(self, group_id: int) -> list[HistoryItem]:
        """Returns the group's tournaments that were not called off, the newest first."""
        rows = await self._run(
            f"""SELECT id, {_NAME}, coalesce(ended_at, opened_at) FROM tournaments
            WHERE group_id = ? AND phase != 'cancelled'
            ORDER BY phase != 'live', 3 DESC, id DESC""",
            (group_id,),
        )
        return [HistoryItem(*row) for row in rows]

    async def winners(self, listed: HistoryItem) -> Players:
        query = f"""SELECT {PLAYER} FROM evenings JOIN entry_players USING (tournament_id)
            WHERE tournament_id = ? AND entry_id = winning_entry ORDER BY position"""
        if listed.is_season:
            query = "SELECT person_id FROM season_winners WHERE season_id = ?"
        return tuple(await self._column(query, (listed.id,)))

    async def winning_team(self, tournament_id: int) -> TeamId | None:
        query = "SELECT winning_team FROM evenings WHERE tournament_id = ?"
        team: TeamId | None = await self._value(query, (tournament_id,))
        return team

    async def groups_of(self, person_id: int) -> list[int]:
        """Returns the groups whose tournaments the person has had to do with, the latest first."""
        return await self._column(
            """SELECT group_id FROM followers JOIN tournaments ON id = tournament_id
            WHERE person_id = ? GROUP BY group_id ORDER BY max(id) DESC""",
            (person_id,),
        )
