"""Whatever must happen later. No deadline lives only in memory."""

import math
from dataclasses import dataclass

from storage.sql import Store, marks

# The detail of a deadline that nobody is watching. Such deadlines give way to all others.
BACKGROUND = "background"


@dataclass(frozen=True, slots=True)
class Deadline:
    subject: int  # The id of what it is about: its kind says of what.
    kind: str
    detail: str
    due_at: float
    counted_from: float | None  # Set for a player's time, which stops while the bot cannot hear.


class Deadlines(Store):
    earliest_set = math.inf  # In this transaction, for waking the sweeper once it commits.
    were_all_moved = False  # In this transaction, so that pages can correct their clocks.

    async def set(self, deadline: Deadline, *, replace: bool = True) -> None:
        self.earliest_set = min(self.earliest_set, deadline.due_at)
        await self._run(
            f"INSERT OR {'REPLACE' if replace else 'IGNORE'} INTO deadlines VALUES (?, ?, ?, ?, ?)",
            (
                deadline.subject,
                deadline.kind,
                deadline.detail,
                deadline.due_at,
                deadline.counted_from,
            ),
        )

    async def clear(self, subject: int, *kinds: str, detail: str | None = None) -> None:
        await self._run(  # The plus sign has it look for the subject once, not for each kind.
            f"""DELETE FROM deadlines WHERE subject = ? AND detail = coalesce(?, detail)
            AND +kind IN ({marks(kinds)})""",
            (subject, detail, *kinds),
        )

    async def find(self, subject: int, kind: str) -> Deadline | None:
        rows = await self._run(
            "SELECT * FROM deadlines WHERE subject = ? AND kind = ?", (subject, kind)
        )
        return Deadline(*rows[0]) if rows else None

    async def due_times(self, kind: str) -> dict[int, float]:
        """Returns when each deadline of this kind is due, by its subject."""
        return await self._mapping("SELECT subject, due_at FROM deadlines WHERE kind = ?", (kind,))

    async def take(self, deadline: Deadline) -> bool:
        """Removes the deadline unless it has since changed, and returns whether it did."""
        return await self._has_rows(
            """DELETE FROM deadlines WHERE subject = ? AND kind = ? AND detail = ?
            AND due_at = ? RETURNING 1""",
            (deadline.subject, deadline.kind, deadline.detail, deadline.due_at),
        )

    async def due(self, now: float, heard_until: float, limit: int) -> list[Deadline]:
        """Returns the deadlines that are due. A player's is due only up to `heard_until`."""
        rows = await self._run(
            """SELECT * FROM deadlines WHERE counted_from IS NULL AND due_at <= ? AND detail != ?
            UNION ALL SELECT * FROM deadlines WHERE counted_from IS NOT NULL AND due_at <= ?
            ORDER BY due_at LIMIT ?""",
            (now, BACKGROUND, min(now, heard_until), limit),
        )
        return [Deadline(*row) for row in rows]

    async def due_in_background(self, now: float) -> Deadline | None:
        rows = await self._run(
            """SELECT * FROM deadlines WHERE counted_from IS NULL AND due_at <= ? AND detail = ?
            ORDER BY due_at LIMIT 1""",
            (now, BACKGROUND),
        )
        return Deadline(*rows[0]) if rows else None

    async def upcoming(self, time: float) -> tuple[float, float]:
        """Returns when the next deadline after that time is due, and when a player's first is."""
        ((first, players),) = await self._run(
            """SELECT (
                    SELECT due_at FROM deadlines WHERE counted_from IS NULL AND due_at > ?1
                    UNION ALL
                    SELECT due_at FROM deadlines WHERE counted_from IS NOT NULL AND due_at > ?1
                    ORDER BY due_at LIMIT 1
                ),
                (SELECT min(due_at) FROM deadlines WHERE counted_from IS NOT NULL)""",
            (time,),
        )
        return math.inf if first is None else first, math.inf if players is None else players

    async def last_heard(self) -> float:
        return float(await self._value("SELECT heard_at FROM hearing", ()) or 0)

    async def note_hearing(self, now: float) -> None:
        await self._run("INSERT OR REPLACE INTO hearing VALUES (1, ?)", (now,))

    async def give_back_time(self, deaf_since: float | None, now: float) -> None:
        """Moves players' deadlines on by the time unheard: by default, since the last note."""
        self.were_all_moved = True
        await self._run(
            """UPDATE deadlines SET counted_from = :now, due_at = due_at + max(0, :now - max(
                counted_from, coalesce(:since, (SELECT heard_at FROM hearing), 0)
            )) WHERE counted_from IS NOT NULL""",
            {"since": deaf_since, "now": now},
        )
        await self.note_hearing(now)
