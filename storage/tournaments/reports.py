"""Scores from real cards: those that wait for a confirmation, and those that are ranked."""

from typing import NamedTuple

from engine.bracket import BoutId, EntryId
from storage.sql import Store


class Report(NamedTuple):
    """What one entry says that its match's score was."""

    match: BoutId
    entry: EntryId
    opponent: EntryId
    scored: int
    conceded: int
    disputed: bool = False

    @property
    def scores(self) -> dict[EntryId, int]:
        return {self.entry: self.scored, self.opponent: self.conceded}


class Reports(Store):
    async def of(self, tournament_id: int) -> dict[BoutId, list[Report]]:
        """One for each match that has any, or two if both sides have reported."""
        found: dict[BoutId, list[Report]] = {}
        for row in await self._run(
            "SELECT * FROM score_reports WHERE tournament_id = ?", (tournament_id,)
        ):
            found.setdefault(row["match_id"], []).append(Report(*row[1:]))
        return found

    async def put(self, tournament_id: int, *reports: Report) -> None:
        await self._run_many(
            "INSERT OR REPLACE INTO score_reports VALUES (?, ?, ?, ?, ?, ?, ?)",
            [(tournament_id, *report) for report in reports],
        )

    async def remove(self, tournament_id: int, match: BoutId) -> None:
        await self._run(
            "DELETE FROM score_reports WHERE tournament_id = ? AND match_id = ?",
            (tournament_id, match),
        )


class EnteredTables(Store):
    """The table, with no deals, through which an entered score counts for the ranking."""

    async def find(self, tournament_id: int, match: BoutId) -> int | None:
        table: int | None = await self._value(
            "SELECT table_id FROM entered_tables WHERE tournament_id = ? AND match_id = ?",
            (tournament_id, match),
        )
        return table

    async def add(self, tournament_id: int, match: BoutId, table_id: int) -> None:
        await self._run(
            "INSERT OR REPLACE INTO entered_tables VALUES (?, ?, ?)",
            (tournament_id, match, table_id),
        )
