"""What players have said at a table. It is kept only until the match ends."""

from enum import StrEnum

from pydantic import BaseModel, Field

from storage.sql import Store


class SetPhrase(StrEnum):
    """A set phrase is one that each player reads in their own language."""

    HELLO = "hello"
    WELL_PLAYED = "well_played"
    THANKS = "thanks"
    OOPS = "oops"
    LUCKY = "lucky"
    ONE_MOMENT = "one_moment"


class Line(BaseModel):
    """A line is what one player said: typed text, or a set phrase."""

    id: int = 0
    table_id: int | None  # None for a draft, whose author has yet to say which table it is for.
    person_id: int
    text: str = Field(default="", repr=False)
    phrase: SetPhrase | None = None
    said_at: float


class Talk(Store):
    async def add(self, line: Line) -> None:
        line.id = await self._insert("talk", line.model_dump(exclude={"id"}))

    async def at(self, table_id: int) -> list[Line]:
        """Returns what has been said at the table, oldest first."""
        rows = await self._run("SELECT * FROM talk WHERE table_id = ? ORDER BY id", (table_id,))
        return [Line.model_validate(dict(row)) for row in rows]

    async def keep_latest(self, table_id: int, count: int) -> bool:
        """Removes all but the table's latest lines, and returns whether any were removed."""
        return await self._has_rows(
            """DELETE FROM talk WHERE id IN (
                SELECT id FROM talk WHERE table_id = ? ORDER BY id DESC LIMIT -1 OFFSET ?
            ) RETURNING 1""",
            (table_id, count),
        )

    async def remove_by(self, person_id: int) -> set[int]:
        """Removes all that the person said, and returns the ids of the tables that had it."""
        query = "DELETE FROM talk WHERE person_id = ? RETURNING table_id"
        return {table_id for (table_id,) in await self._run(query, (person_id,)) if table_id}

    async def take_draft(self, person_id: int) -> Line | None:
        """Removes the person's draft, and returns it."""
        row = await self._first(
            "DELETE FROM talk WHERE person_id = ? AND table_id IS NULL RETURNING *", (person_id,)
        )
        return Line.model_validate(row) if row else None

    async def remove_draft(self, person_id: int, draft_id: int) -> None:
        query = "DELETE FROM talk WHERE id = ? AND person_id = ? AND table_id IS NULL"
        await self._run(query, (draft_id, person_id))

    async def remove_drafts(self, before: float) -> None:
        await self._run("DELETE FROM talk WHERE table_id IS NULL AND said_at < ?", (before,))
