"""Which match is at which numbered table, in a room where people play with real cards."""

import json
from collections.abc import Iterable
from typing import NamedTuple

from engine.tournament import EntryId, MatchId, Meeting
from storage.sql import Store
from storage.tournaments.match_tables import read_meeting

_COLUMNS = "match_id, meeting, number, called_at, ends_at, seconds_left, holds_players"


class Call(NamedTuple):
    """A call puts a match at a numbered table."""

    match: MatchId
    meeting: Meeting
    number: int
    called_at: int
    ends_at: int | None = None  # When its time is up, if rounds have a length.
    seconds_left: int | None = None  # In place of `ends_at`, during a pause.
    holds_players: bool = True  # Their matches in other tournaments wait for it.

    @property
    def entries(self) -> tuple[EntryId, ...]:
        return sum(self.meeting, ())


class Calls(Store):
    async def of(self, tournament_id: int) -> dict[MatchId, Call]:
        """Returns the tournament's calls by match, in the order of the tables."""
        rows = await self._run(
            f"SELECT {_COLUMNS} FROM table_calls WHERE tournament_id = ? ORDER BY number",
            (tournament_id,),
        )
        return {match: Call(match, read_meeting(meeting), *rest) for match, meeting, *rest in rows}

    async def put(self, tournament_id: int, calls: Iterable[Call]) -> None:
        await self._run_many(
            f"""INSERT OR REPLACE INTO table_calls (tournament_id, {_COLUMNS})
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)""",
            [(tournament_id, c.match, json.dumps(c.meeting), *c[2:]) for c in calls],
        )

    async def remove(self, tournament_id: int, matches: Iterable[MatchId]) -> None:
        await self._run_many(
            "DELETE FROM table_calls WHERE tournament_id = ? AND match_id = ?",
            [(tournament_id, match) for match in matches],
        )

    async def past(self, tournament_id: int) -> dict[MatchId, int]:
        """Returns the table at which each match was decided, the earliest first."""
        return await self._mapping(
            "SELECT match_id, number FROM past_calls WHERE tournament_id = ? ORDER BY id",
            (tournament_id,),
        )

    async def note_decided(self, tournament_id: int, matches: Iterable[MatchId]) -> None:
        """Remembers these matches' tables. It must be called before their calls are removed."""
        keys = [(tournament_id, match) for match in matches]
        await self._run_many(
            "DELETE FROM past_calls WHERE tournament_id = ? AND match_id = ?", keys
        )
        await self._run_many(
            """INSERT INTO past_calls (tournament_id, match_id, number)
            SELECT tournament_id, match_id, number FROM table_calls
            WHERE tournament_id = ? AND match_id = ?""",
            keys,
        )

    async def put_last(self, tournament_id: int, matches: Iterable[MatchId]) -> None:
        """Makes these decided matches the latest, in this order."""
        await self._run_many(
            """UPDATE past_calls SET id = (SELECT max(id) + 1 FROM past_calls)
            WHERE tournament_id = ? AND match_id = ?""",
            [(tournament_id, match) for match in matches],
        )

    async def free_since(self, tournament_id: int) -> dict[EntryId, float]:
        """Returns when each entry last finished a match, or else entered."""
        return await self._mapping(
            "SELECT id, coalesce(free_since, made_at) FROM entries WHERE tournament_id = ?",
            (tournament_id,),
        )

    async def note_free(self, tournament_id: int, entries: Iterable[EntryId], now: float) -> None:
        await self._run_many(
            "UPDATE entries SET free_since = ? WHERE tournament_id = ? AND id = ?",
            [(now, tournament_id, entry) for entry in entries],
        )

    async def playing_elsewhere(self, tournament_id: int) -> set[int]:
        """Returns the people in this tournament who are at a numbered table of another."""
        return await self._set(
            """SELECT person_id FROM table_calls JOIN entry_players AS seated USING (tournament_id)
            WHERE tournament_id != ?1 AND holds_players
            AND entry_id IN (SELECT atom FROM json_tree(meeting))
            AND EXISTS (
                SELECT 1 FROM entry_players
                WHERE tournament_id = ?1 AND person_id = seated.person_id AND live
            )""",
            (tournament_id,),
        )
