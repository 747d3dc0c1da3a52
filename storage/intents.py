"""Commands and taps that wait for their sender to press Start, or to say who they are."""

from typing import NamedTuple

from storage.sql import Store


class Intent(NamedTuple):
    person_id: int | None  # None if its sender was anonymous.
    event: str


class Intents(Store):
    async def add(self, token: str, person_id: int | None, event: str, now: float) -> str:
        """Returns the token to use, which is an older one if that stands for the same thing."""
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

    async def prune(self, before: float) -> list[str]:
        """Returns the tokens of those that it removed."""
        rows = await self._run("DELETE FROM intents WHERE made_at < ? RETURNING token", (before,))
        return [token for (token,) in rows]
