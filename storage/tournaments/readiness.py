"""Who has tapped Ready for a match that waits for that."""

from collections.abc import Iterable

from engine.tournament import MatchId
from storage.sql import Store


class Readiness(Store):
    async def of(self, tournament_id: int) -> set[tuple[MatchId, int]]:
        """Returns each match with each person who is ready for it."""
        rows = await self._run(
            "SELECT match_id, person_id FROM ready_players WHERE tournament_id = ?",
            (tournament_id,),
        )
        return {(match, person) for match, person in rows}

    async def add(self, tournament_id: int, match: MatchId, person_id: int) -> None:
        await self._run(
            "INSERT OR IGNORE INTO ready_players VALUES (?, ?, ?)",
            (tournament_id, match, person_id),
        )

    async def remove(self, tournament_id: int, match: MatchId, person_id: int) -> None:
        await self._run(
            "DELETE FROM ready_players WHERE (tournament_id, match_id, person_id) = (?, ?, ?)",
            (tournament_id, match, person_id),
        )

    async def clear(self, tournament_id: int, matches: Iterable[MatchId]) -> None:
        await self._run_many(
            "DELETE FROM ready_players WHERE tournament_id = ? AND match_id = ?",
            [(tournament_id, match) for match in matches],
        )
