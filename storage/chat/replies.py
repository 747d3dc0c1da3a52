"""What it takes to understand a reply or a tap: messages' subjects and topics, and questions."""

from dataclasses import dataclass

from storage.sql import Store


@dataclass(frozen=True, slots=True)
class About:
    """The tables and tournaments that a message is about. Merged news may have several."""

    tables: frozenset[int] = frozenset()
    tournaments: frozenset[int] = frozenset()

    def __bool__(self) -> bool:
        return bool(self.tables or self.tournaments)

    def __or__(self, other: "About") -> "About":
        return About(self.tables | other.tables, self.tournaments | other.tournaments)


class Subjects(Store):
    """Stores what a message is about, once it is no longer kept up to date."""

    async def add(self, chat_id: int, message_id: int, about: About, now: float) -> None:
        subjects = [("table", table) for table in about.tables]
        subjects += [("tournament", tournament) for tournament in about.tournaments]
        await self._run_many(
            "INSERT OR REPLACE INTO subjects VALUES (?, ?, ?, ?, ?)",
            [(chat_id, message_id, kind, subject, now) for kind, subject in subjects],
        )

    async def of(self, chat_id: int, message_id: int) -> About:
        rows = await self._run(
            "SELECT kind, subject_id FROM subjects WHERE chat_id = ? AND message_id = ?",
            (chat_id, message_id),
        )
        return About(
            frozenset(subject for kind, subject in rows if kind == "table"),
            frozenset(subject for kind, subject in rows if kind == "tournament"),
        )

    async def remove_old(self, before: float) -> None:
        """Removes old tables' subjects. A tournament's stay, as its results may be corrected."""
        await self._run("DELETE FROM subjects WHERE kind = 'table' AND sent_at < ?", (before,))


class Topics(Store):
    """Stores the forum topic of each message with buttons, which a tap on an old one omits."""

    async def add(self, chat_id: int, message_id: int, thread_id: int) -> None:
        await self._run(
            "INSERT OR REPLACE INTO topics VALUES (?, ?, ?)", (chat_id, message_id, thread_id)
        )

    async def of(self, chat_id: int, message_id: int) -> int | None:
        thread_id: int | None = await self._value(
            "SELECT thread_id FROM topics WHERE chat_id = ? AND message_id = ?",
            (chat_id, message_id),
        )
        return thread_id


class Questions(Store):
    """Stores the last question that each person was asked in private, by its screen's key."""

    async def put(self, person_id: int, key: str, now: float) -> None:
        await self._run("INSERT OR REPLACE INTO questions VALUES (?, ?, ?)", (person_id, key, now))

    async def of(self, person_id: int) -> tuple[str, float] | None:
        """Returns the key of the person's last question, and when it was asked."""
        row = await self._first("SELECT * FROM questions WHERE person_id = ?", (person_id,))
        return (row["key"], row["asked_at"]) if row else None

    async def remove(self, person_id: int) -> None:
        await self._run("DELETE FROM questions WHERE person_id = ?", (person_id,))
