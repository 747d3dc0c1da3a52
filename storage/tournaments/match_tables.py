"""Stores which table on phones plays which match of a tournament."""

import json
from functools import lru_cache
from typing import NamedTuple

from engine.match import Format, Match
from engine.tournament import EntryId, MatchId, Meeting
from engine.variants import VARIANTS
from storage.sql import Store
from storage.tables.tables import Totals
from storage.tournaments.lines import as_lines, lines_in


class MatchTable(NamedTuple):
    """A table as its tournament sees it. The sides are in the table's order, which is by lot."""

    match: MatchId
    table: int
    meeting: Meeting
    has_ended: bool
    winner: int | None  # One of the table's sides.
    so_far: Match

    def side_of(self, entry: EntryId) -> int:
        return next(n for n, side in enumerate(self.meeting) if entry in side)

    def score_of(self, entry: EntryId) -> int:
        return self.so_far.score[self.side_of(entry)]


def read_meeting(stored: str) -> Meeting:
    return tuple(map(tuple, json.loads(stored)))


_COLUMNS = (
    *("match_id", "table_id", "meeting", "status = 'ended'", "winner", "players"),
    *("finished_deals", "totals", "target", "exact", "ties_stand", "needs_winner"),
)


@lru_cache(maxsize=4096)
def _match_table(line: str) -> tuple[MatchId, MatchTable]:
    match, table, meeting, has_ended, winner, players, *rest = json.loads(line)
    deals, totals, target, *switches = rest
    exact, *rest = map(bool, switches)
    match_format = Format(target, exact, *rest) if exact else VARIANTS[players].format(target)
    so_far = Totals.model_validate_json(totals).match(VARIANTS[players], match_format, deals)
    return match, MatchTable(match, table, read_meeting(meeting), has_ended, winner, so_far)


class MatchTables(Store):
    async def add(
        self, tournament_id: int, match_id: MatchId, table_id: int, meeting: Meeting
    ) -> None:
        await self._run(
            "INSERT INTO match_tables VALUES (?, ?, ?, ?)",
            (tournament_id, match_id, table_id, json.dumps(meeting)),
        )

    async def remove(self, table_id: int) -> None:
        await self._run("DELETE FROM match_tables WHERE table_id = ?", (table_id,))

    async def at(self, table_id: int) -> MatchTable | None:
        return next(iter((await self._where("table_id = ?", table_id)).values()), None)

    async def of(self, tournament_id: int) -> dict[MatchId, MatchTable]:
        return await self._where("match_tables.tournament_id = ?", tournament_id)

    async def of_match(self, tournament_id: int, match_id: MatchId) -> MatchTable | None:
        condition = "match_tables.tournament_id = ? AND match_id = ?"
        return (await self._where(condition, tournament_id, match_id)).get(match_id)

    async def playing_elsewhere(self, tournament_id: int) -> set[int]:
        """Returns the people in this tournament who have a seat at a live table of another."""
        return await self._set(
            """SELECT person_id FROM tables JOIN seats ON table_id = tables.id
            WHERE status != 'ended' AND tournament_id != ?1 AND EXISTS (
                SELECT 1 FROM entry_players
                WHERE tournament_id = ?1 AND person_id = seats.person_id AND live
            )""",
            (tournament_id,),
        )

    async def with_a_card_played(self, tournament_id: int) -> set[MatchId]:
        return await self._set(
            """SELECT match_id FROM match_tables WHERE tournament_id = ?
            AND EXISTS (SELECT 1 FROM moves WHERE moves.table_id = match_tables.table_id)""",
            (tournament_id,),
        )

    async def opening_times(self, tournament_id: int) -> dict[MatchId, float]:
        """Returns when the table of each match that is under way was opened."""
        return await self._mapping(
            """SELECT match_id, opened_at FROM match_tables JOIN tables ON tables.id = table_id
            WHERE match_tables.tournament_id = ? AND status != 'ended'""",
            (tournament_id,),
        )

    async def slowest_first(self, tournament_id: int) -> list[tuple[MatchId, float]]:
        """Returns the matches under way, each with when it began or a person last played in it."""
        rows = await self._run(
            """SELECT match_id, coalesce(
                (SELECT max(tapped_at) FROM seats WHERE seats.table_id = tables.id), opened_at
            ) AS active_at
            FROM match_tables JOIN tables ON tables.id = table_id
            WHERE match_tables.tournament_id = ? AND status != 'ended'
            ORDER BY status = 'paused' DESC, active_at, match_id""",
            (tournament_id,),
        )
        return [(match_id, active_at) for match_id, active_at in rows]

    async def _where(self, condition: str, *ids: int) -> dict[MatchId, MatchTable]:
        text = await self._value(
            f"""SELECT {as_lines(_COLUMNS)}
            FROM match_tables JOIN tables ON tables.id = table_id WHERE {condition}""",
            ids,
        )
        return dict(sorted(map(_match_table, lines_in(text))))
