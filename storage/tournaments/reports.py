"""Stores the scores that players have reported, which wait for a confirmation."""

import json
from typing import NamedTuple

from engine.tournament import EntryId, MatchId, Scores
from storage.sql import Store


class Report(NamedTuple):
    """A report is what one side says that its match's score was."""

    match: MatchId
    entry: EntryId  # The id of that side.
    scores: Scores
    disputed: bool = False


class Reports(Store):
    async def of(self, tournament_id: int) -> dict[MatchId, list[Report]]:
        """Returns each match's reports: one for each side that has made one."""
        found: dict[MatchId, list[Report]] = {}
        for match, entry, stored, disputed in await self._run(
            """SELECT match_id, entry_id, scores, disputed FROM score_reports
            WHERE tournament_id = ?""",
            (tournament_id,),
        ):
            scores = {int(side): score for side, score in json.loads(stored).items()}
            found.setdefault(match, []).append(Report(match, entry, scores, bool(disputed)))
        return found

    async def put(self, tournament_id: int, *reports: Report) -> None:
        await self._run_many(
            "INSERT OR REPLACE INTO score_reports VALUES (?, ?, ?, ?, ?)",
            [(tournament_id, r.match, r.entry, r.disputed, json.dumps(r.scores)) for r in reports],
        )

    async def remove(self, tournament_id: int, match: MatchId) -> None:
        await self._run(
            "DELETE FROM score_reports WHERE tournament_id = ? AND match_id = ?",
            (tournament_id, match),
        )
