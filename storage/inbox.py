"""Updates from Telegram, stored before they are confirmed."""

from collections.abc import Mapping
from dataclasses import dataclass

from storage.sql import Store


@dataclass(frozen=True, slots=True)
class Received:
    id: int
    received_at: float
    event: str


class Inbox(Store):
    async def add(self, events: Mapping[int, str], now: float) -> list[Received]:
        """Takes events by their update's id, and returns those that were not here yet."""
        rows = await self._run(
            f"""INSERT OR IGNORE INTO inbox (update_id, received_at, event)
            VALUES {", ".join(["(?, ?, ?)"] * len(events))} RETURNING id, event""",
            [value for update_id, event in events.items() for value in (update_id, now, event)],
        )
        return [Received(row_id, now, event) for row_id, event in sorted(map(tuple, rows))]

    async def unhandled(self) -> list[Received]:
        rows = await self._run(
            "SELECT id, received_at, event FROM inbox WHERE event IS NOT NULL ORDER BY id"
        )
        return [Received(*row) for row in rows]

    async def mark_handled(self, received: Received) -> None:
        await self._run("UPDATE inbox SET event = NULL WHERE id = ?", (received.id,))

    async def prune(self, before: float) -> None:
        # Ids rise with time, so this reads only as far as the first row that stays.
        await self._run(
            """DELETE FROM inbox WHERE event IS NULL AND id < coalesce(
                (SELECT id FROM inbox WHERE received_at >= ? ORDER BY id LIMIT 1),
                (SELECT max(id) + 1 FROM inbox)
            )""",
            (before,),
        )
