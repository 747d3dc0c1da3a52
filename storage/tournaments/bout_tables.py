"""The ids of a tournament's players, and which table plays which match."""

from functools import lru_cache
from typing import Any, NamedTuple

from engine.bracket import BoutId, EntryId, PlayerId
from engine.match import Format, Match
from engine.variants import VARIANTS
from storage.sql import Store
from storage.tables.tables import Totals

FIRST_COMPUTER = 1 << 60  # Computer players are numbered from here, past any id of Telegram's.
PLAYER = f"coalesce(person_id, {FIRST_COMPUTER} + computer)"  # SQL for a row's player.


def is_computer(player: PlayerId) -> bool:
    return player >= FIRST_COMPUTER


def player_columns(player: PlayerId) -> tuple[int | None, int | None]:
    """A row's `person_id` and `computer`."""
    return (None, player - FIRST_COMPUTER) if is_computer(player) else (player, None)


class BoutTable(NamedTuple):
    """A table as its bracket sees it. The sides are the table's, which the lot decided."""

    bout: BoutId
    table: int
    entry_0: EntryId
    entry_1: EntryId
    has_ended: bool
    winner: int | None
    match: Match

    @property
    def entries(self) -> tuple[EntryId, EntryId]:
        return self.entry_0, self.entry_1

    @property
    def deals(self) -> int:
        return self.match.deals

    def score_of(self, entry: EntryId) -> int:
        return self.match.score[self.entries.index(entry)]


_SELECT = """SELECT bout_id, table_id, entry_0, entry_1, status = 'ended', winner,
    players, finished_deals, totals, target, exact, ties_stand, needs_winner
FROM bout_tables JOIN tables ON tables.id = table_id"""


@lru_cache(maxsize=4096)  # Most are of matches that have ended.
def _bout_table(*row: Any) -> BoutTable:
    players, deals, totals, target, *switches = row[6:]
    match_format = Format(target, *map(bool, switches))
    match = Totals.model_validate_json(totals).match(VARIANTS[players], match_format, deals)
    return BoutTable(row[0], row[1], row[2], row[3], row[4], row[5], match)


class BoutTables(Store):
    async def add(
        self, tournament_id: int, bout: BoutId, table_id: int, entries: list[EntryId]
    ) -> None:
        await self._run(
            "INSERT INTO bout_tables VALUES (?, ?, ?, ?, ?)",
            (tournament_id, bout, table_id, *entries),
        )

    async def remove(self, table_id: int) -> None:
        await self._run("DELETE FROM bout_tables WHERE table_id = ?", (table_id,))

    async def at(self, table_id: int) -> BoutTable | None:
        rows = await self._run(f"{_SELECT} WHERE table_id = ?", (table_id,))
        return _bout_table(*rows[0]) if rows else None

    async def of(self, tournament_id: int) -> dict[BoutId, BoutTable]:
        rows = await self._run(f"{_SELECT} WHERE bout_tables.tournament_id = ?", (tournament_id,))
        return {row[0]: _bout_table(*row) for row in rows}

    async def has(self, tournament_id: int, bout: BoutId) -> bool:
        sql = "SELECT 1 FROM bout_tables WHERE tournament_id = ? AND bout_id = ?"
        return bool(await self._value(sql, (tournament_id, bout)))

    async def playing_elsewhere(self, tournament_id: int) -> set[int]:
        """Those in this tournament who have a seat at a live table of another."""
        rows = await self._run(
            """SELECT person_id FROM tables JOIN seats ON table_id = tables.id
            WHERE status != 'ended' AND tournament_id != ?1 AND EXISTS (
                SELECT 1 FROM entry_players
                WHERE tournament_id = ?1 AND person_id = seats.person_id AND live
            )""",
            (tournament_id,),
        )
        return {person for (person,) in rows}

    async def with_a_card_played(self, tournament_id: int) -> set[BoutId]:
        rows = await self._run(
            """SELECT bout_id FROM bout_tables WHERE tournament_id = ?
            AND EXISTS (SELECT 1 FROM moves WHERE moves.table_id = bout_tables.table_id)""",
            (tournament_id,),
        )
        return {bout for (bout,) in rows}

    async def opening_times(self, tournament_id: int) -> dict[BoutId, float]:
        """When the table of each match that is under way was opened."""
        rows = await self._run(
            """SELECT bout_id, opened_at FROM bout_tables JOIN tables ON tables.id = table_id
            WHERE bout_tables.tournament_id = ? AND status != 'ended'""",
            (tournament_id,),
        )
        return {row["bout_id"]: row["opened_at"] for row in rows}

    async def slowest_first(self, tournament_id: int) -> list[tuple[BoutId, float]]:
        """The matches under way, each with when a person last played there, or it began."""
        rows = await self._run(
            """SELECT bout_id, coalesce(
                (SELECT max(tapped_at) FROM seats WHERE seats.table_id = tables.id), opened_at
            ) AS active_at
            FROM bout_tables JOIN tables ON tables.id = table_id
            WHERE bout_tables.tournament_id = ? AND status != 'ended'
            ORDER BY status = 'paused' DESC, active_at, bout_id""",
            (tournament_id,),
        )
        return [(bout, active_at) for bout, active_at in rows]
