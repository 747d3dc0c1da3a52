"""Queries for maintenance: counting live tables, removing old rows, and restoring a backup."""

from collections.abc import Sequence

from storage.chat.messages import Urgency
from storage.sql import Store, marks

_TIMERS = (
    ("hearing", "heard_at"),
    ("recent_calls", "at"),
    ("obstacles", "until"),
    ("intents", "made_at"),
    ("talk", "said_at"),
    ("notify_requests", "asked_at"),
    ("messages", "stale_since"),
    ("messages", "posted_at"),
)


class Maintenance(Store):
    async def live_tables(self) -> dict[str, int]:
        """Returns how many tables have each status, leaving out those that have ended."""
        return await self._mapping(
            "SELECT status, count(*) FROM tables WHERE status != 'ended' GROUP BY status"
        )

    async def tables_in_play(self) -> list[int]:
        return await self._column("SELECT id FROM tables WHERE status = 'playing' ORDER BY id")

    async def doubt_messages(self, now: float) -> None:
        """Makes every live message stale, as its chat may now hold anything."""
        await self._run(
            """UPDATE messages SET digest = NULL, urgency = coalesce(urgency, ?),
            stale_since = coalesce(stale_since, ?)""",
            (Urgency.SPARE, now),
        )

    async def set_timers_back(self, seconds: float, *, but: Sequence[str]) -> None:
        """Moves back every stored time that measures a wait, but for these kinds of deadline."""
        await self._run(
            f"""UPDATE deadlines SET due_at = due_at - ?, counted_from = counted_from - ?
            WHERE kind NOT IN ({marks(but)})""",
            (seconds, seconds, *but),
        )
        for table, column in _TIMERS:
            await self._run(f"UPDATE {table} SET {column} = {column} - ?", (seconds,))

    async def remove_tables(self, first_id: int, ended_before: float) -> int:
        """Removes the casual tables, from that one on, that ended before a card was dealt.

        Returns where to start next time, so that years of history are not gone through again.
        """
        casual = "id >= ? AND tournament_id IS NULL"
        query = f"DELETE FROM tables WHERE {casual} AND deal_number = 0 AND ended_at < ?"
        await self._run(query, (first_id, ended_before))
        # A table in play may go back to its lobby.
        query = f"""SELECT coalesce(
            (SELECT id FROM tables WHERE {casual} AND (deal_number = 0 OR status != 'ended')
                ORDER BY id),
            (SELECT max(id) FROM tables), 0
        )"""
        return int(await self._value(query, (first_id,)))

    async def remove_signals(self, ended_before: float) -> None:
        """Removes the signals of deals that were cut short."""
        await self._run(
            "DELETE FROM signals WHERE (SELECT ended_at FROM tables WHERE id = table_id) < ?",
            (ended_before,),
        )

    async def remove_messages(self, ended_before: float) -> None:
        """Removes the messages that waited for an unreachable chat, and whose subject is gone."""
        await self._run(
            """WITH kept AS (
                SELECT id, substr(key, 1, instr(key, ':') - 1) AS kind,
                    substr(key, instr(key, ':') + 1) AS subject
                FROM messages WHERE urgency IS NULL
            )
            DELETE FROM messages WHERE id IN (
                SELECT id FROM kept WHERE CASE
                    WHEN kind = 'prompt' THEN subject NOT IN (SELECT token FROM intents)
                    WHEN kind IN ('hand', 'table', 'substitute', 'open_trick') THEN NOT EXISTS (
                        SELECT 1 FROM tables WHERE tables.id = CAST(subject AS INTEGER)
                        AND (ended_at IS NULL OR ended_at >= :before)
                    )
                    WHEN kind IN (
                        'tournament', 'bracket', 'entry', 'invitation', 'panel', 'latecomers',
                        'list_columns', 'list_lines', 'namesakes', 'bring_in'
                    ) THEN (
                        SELECT ended_at < :before FROM tournaments
                        WHERE tournaments.id = CAST(subject AS INTEGER)
                    )
                END
            )""",
            {"before": ended_before},
        )
