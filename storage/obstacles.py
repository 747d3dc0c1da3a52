"""What Telegram has refused in a chat, so that it is not tried again for a while."""

from enum import StrEnum

from storage.sql import Store


class Obstacle(StrEnum):
    NO_MESSAGES = "messages"
    NO_PHOTOS = "photos"


class Obstacles(Store):
    async def add(self, chat_id: int, thread_id: int | None, kind: Obstacle, until: float) -> None:
        await self._run(
            "INSERT OR REPLACE INTO obstacles VALUES (?, ?, ?, ?)",
            (chat_id, thread_id or 0, kind, until),
        )

    async def at(self, chat_id: int, thread_id: int | None, now: float) -> set[Obstacle]:
        rows = await self._run(
            "SELECT kind FROM obstacles WHERE chat_id = ? AND thread_id = ? AND until > ?",
            (chat_id, thread_id or 0, now),
        )
        return {Obstacle(kind) for (kind,) in rows}

    async def clear(self, chat_id: int, *kinds: Obstacle) -> None:
        await self._run_many(
            "DELETE FROM obstacles WHERE chat_id = ? AND kind = ?",
            [(chat_id, kind) for kind in kinds],
        )

    async def prune(self, now: float) -> None:
        await self._run("DELETE FROM obstacles WHERE until < ?", (now,))
