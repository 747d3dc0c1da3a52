"""Who has asked to be told when a table or a tournament next opens in a group."""

from storage.sql import Store

WAITING_SECONDS = 24 * 3600
_KEPT_SECONDS = 30 * 24 * 3600  # A tournament may open weeks before it is played.
_WAITING = f"is_waiting AND asked_at > :now - {WAITING_SECONDS}"
_WHOSE = "group_id = ? AND person_id = ?"


class NotifyRequests(Store):
    async def add(self, group_id: int, person_id: int, now: float) -> None:
        query = "INSERT OR REPLACE INTO notify_requests VALUES (?, ?, ?, TRUE)"
        await self._run(query, (group_id, person_id, now))

    async def next_waiting(self, group_id: int, now: float) -> int | None:
        """Returns the id of the person who has waited longest in the group."""
        person_id: int | None = await self._value(
            f"""SELECT person_id FROM notify_requests WHERE group_id = :group AND {_WAITING}
            ORDER BY asked_at LIMIT 1""",
            {"group": group_id, "now": now},
        )
        return person_id

    async def awaited_by(self, person_id: int, now: float) -> list[int]:
        """Returns the ids of the groups in which the person is waiting."""
        return await self._column(
            f"SELECT group_id FROM notify_requests WHERE person_id = :person AND {_WAITING}",
            {"person": person_id, "now": now},
        )

    async def has_asked(self, group_id: int, person_id: int) -> bool:
        query = f"SELECT 1 FROM notify_requests WHERE {_WHOSE}"
        return await self._has_rows(query, (group_id, person_id))

    async def stop_waiting(self, group_id: int, person_id: int) -> None:
        query = f"UPDATE notify_requests SET is_waiting = FALSE WHERE {_WHOSE}"
        await self._run(query, (group_id, person_id))

    async def remove(self, group_id: int, person_id: int) -> None:
        await self._run(f"DELETE FROM notify_requests WHERE {_WHOSE}", (group_id, person_id))

    async def lapse(self, now: float) -> set[int]:
        """Ends the waits that are over, and returns the ids of their groups."""
        await self._run("DELETE FROM notify_requests WHERE asked_at < ?", (now - _KEPT_SECONDS,))
        return await self._set(
            f"""UPDATE notify_requests SET is_waiting = FALSE WHERE is_waiting AND NOT ({_WAITING})
            RETURNING group_id""",
            {"now": now},
        )
