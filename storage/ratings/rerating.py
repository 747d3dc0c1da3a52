"""Which rankings are stale, and the standings that people see until those are rated again.

While a ranking is stale, each of its rows is copied before it first changes, and the copy is shown
in its place. The transaction that rates the last match stops showing them all at once.
"""

from collections.abc import Iterable, Sequence

from storage.sql import Store

KEPT = " before"  # A copy has this after its game's name. With no matches, there was no row.
_RATED = -1  # As a stale ranking's `after_id`: it is up to date, but some copies are left.
_DROPPED_AT_ONCE = 250

# The standings as people see them. A game's rows are under its name, with or without `KEPT`.
SHOWN = f"""(SELECT * FROM standings AS s WHERE CASE
    WHEN NOT EXISTS (
        SELECT 1 FROM stale_rankings
        WHERE group_id = s.group_id AND s.game IN (game, game || '{KEPT}') AND after_id != {_RATED}
    ) THEN game NOT LIKE '%{KEPT}'
    WHEN game LIKE '%{KEPT}' THEN matches > 0
    ELSE NOT EXISTS (
        SELECT 1 FROM standings WHERE (group_id, game, period, person_id)
            = (s.group_id, s.game || '{KEPT}', s.period, s.person_id)
    )
END)"""


class Rerating(Store):
    async def stale(self) -> dict[tuple[int, str], int]:
        """Returns, by group and game, the result after which matches must be rated again."""
        rows = await self._run("SELECT * FROM stale_rankings WHERE after_id != ?", (_RATED,))
        return {(group_id, game): after_id for group_id, game, after_id in rows}

    async def make_stale(self, group_id: int, game: str, after_id: int) -> None:
        """Notes that the matches after that result must be rated again. Call it before a change."""
        if await self._has_rows(
            """DELETE FROM stale_rankings WHERE group_id = ? AND game = ? AND after_id = ?
            RETURNING 1""",
            (group_id, game, _RATED),
        ):
            query = "DELETE FROM standings WHERE group_id = ? AND game = ?"
            await self._run_aside(query, (group_id, game + KEPT))
        await self._run(
            """INSERT INTO stale_rankings VALUES (?, ?, ?)
            ON CONFLICT DO UPDATE SET after_id = min(after_id, excluded.after_id)""",
            (group_id, game, after_id),
        )

    async def note_rated(self, group_id: int, game: str, up_to: int | None) -> None:
        """Notes the last result that has been rated again or, with None, that all have."""
        await self._run(
            "UPDATE stale_rankings SET after_id = ? WHERE group_id = ? AND game = ?",
            (_RATED if up_to is None else up_to, group_id, game),
        )

    async def drop_some_copies(self) -> None:
        """Removes some of the copies that are no longer shown."""
        query = "SELECT group_id, game FROM stale_rankings WHERE after_id = ? LIMIT 1"
        for group_id, game in await self._run(query, (_RATED,)):
            dropped = await self._run(
                """DELETE FROM standings WHERE (group_id, game, period, person_id) IN (
                    SELECT group_id, game, period, person_id FROM standings
                    WHERE group_id = ? AND game = ? LIMIT ?
                ) RETURNING 1""",
                (group_id, game + KEPT, _DROPPED_AT_ONCE),
            )
            if len(dropped) < _DROPPED_AT_ONCE:
                query = "DELETE FROM stale_rankings WHERE group_id = ? AND game = ?"
                await self._run(query, (group_id, game))

    async def has_more_to_do(self) -> bool:
        """Returns whether any matches are still to be rated again, or any copies to be removed."""
        return await self._has_rows("SELECT 1 FROM stale_rankings LIMIT 1")

    async def _keep(self, rows: Iterable[Sequence[object]]) -> None:
        """Copies those rows whose ranking is stale. Each is a group, game, period and person."""
        await self._run_many(
            f"""INSERT OR IGNORE INTO standings
            SELECT ?1, ?2 || '{KEPT}', ?3, ?4, coalesce(matches, 0), coalesce(wins, 0),
                coalesce(deals, 0), coalesce(points, 0), mu, sigma
            FROM stale_rankings AS stale LEFT JOIN standings AS s
                ON (s.group_id, s.game, period, person_id) = (?1, ?2, ?3, ?4)
            WHERE (stale.group_id, stale.game) = (?1, ?2) AND after_id != {_RATED}""",
            rows,
        )
