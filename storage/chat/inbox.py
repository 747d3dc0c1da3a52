"""Updates from Telegram: stored before they are confirmed, and kept while they wait for Start."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from storage.sql import Store


@dataclass(frozen=True, slots=True)
class Received:
    """A stored update."""

    id: int
    received_at: float
    event: str


class Inbox(Store):
    async def add(self, events: Mapping[int, str], now: float) -> list[Received]:
        """Stores events, given by their update's id, and returns those that are new."""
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

    async def remove_old(self, before: float) -> None:
        # Ids rise with time, so this reads only as far as the first row that stays.
        await self._run(
            """DELETE FROM inbox WHERE event IS NULL AND id < coalesce(
                (SELECT id FROM inbox WHERE received_at >= ? ORDER BY id LIMIT 1),
                (SELECT max(id) + 1 FROM inbox)
            )""",
            (before,),
        )


class Intent(NamedTuple):
    """A command or a tap that waits for its sender to press Start, or to say who they are."""

    person_id: int | None  # None if its sender was anonymous.
    event: str


class Intents(Store):
    async def add(self, token: str, person_id: int | None, event: str, now: float) -> str:
        """Stores an intent and returns its token. A repeat keeps the token that it had."""
        older = await self._value(
            "SELECT token FROM intents WHERE person_id IS ? AND event = ?", (person_id, event)
        )
        await self._run(
            "INSERT OR REPLACE INTO intents VALUES (?, ?, ?, ?)",
            (older or token, person_id, event, now),
        )
        return str(older or token)

    async def find(self, token: str) -> Intent | None:
        rows = await self._run("SELECT person_id, event FROM intents WHERE token = ?", (token,))
        return Intent(*rows[0]) if rows else None

    async def latest_of(self, person_id: int, since: float) -> str | None:
        token: str | None = await self._value(
            """SELECT token FROM intents WHERE person_id = ? AND made_at >= ?
            ORDER BY made_at DESC LIMIT 1""",
            (person_id, since),
        )
        return token

    async def remove(self, token: str) -> None:
        await self._run("DELETE FROM intents WHERE token = ?", (token,))

    async def remove_old(self, before: float) -> list[str]:
        """Removes the intents made before that time, and returns their tokens."""
        return await self._column(
            "DELETE FROM intents WHERE made_at < ? RETURNING token", (before,)
        )
