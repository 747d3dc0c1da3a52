"""Each day's deal, people's attempts at it, and who is on each group's table of scores."""

from dataclasses import dataclass
from zlib import crc32

from engine.cards import Card, parse_cards, spell
from storage.sql import Store

_CHECKSUMS = 2**20  # Thousands of Telegram's ids share each one.
_ATTEMPTS = """SELECT person_id, tables.id,
        iif(finished_deals, json_extract(totals, '$.points[0]'), NULL) AS points
    FROM ({people}) LEFT JOIN tables ON opener_id = person_id AND day = :day
    ORDER BY points DESC NULLS LAST, ended_at, person_id"""
_FINISHED = "opener_id = :person AND finished_deals"
_IN_GROUP = "SELECT person_id FROM daily_players WHERE group_id = :group"
_FRIENDS = """SELECT DISTINCT person_id FROM daily_players WHERE person_id != :person
    AND group_id IN (SELECT group_id FROM daily_players WHERE person_id = :person)"""


@dataclass(frozen=True, slots=True)
class Attempt:
    """How far a person has come with one day's deal."""

    person_id: int
    table_id: int | None  # None until they start.
    points: int | None  # None until they finish.


class Daily(Store):
    async def deck(self, day: int) -> tuple[Card, ...] | None:
        deck = await self._value("SELECT deck FROM daily_deals WHERE day = ?", (day,))
        return parse_cards(deck) if deck else None

    async def add(self, day: int, deck: tuple[Card, ...]) -> None:
        await self._run("INSERT INTO daily_deals VALUES (?, ?, NULL)", (day, spell(deck)))

    async def par(self, day: int) -> int | None:
        par: int | None = await self._value("SELECT par FROM daily_deals WHERE day = ?", (day,))
        return par

    async def set_par(self, day: int, par: int) -> None:
        await self._run("UPDATE daily_deals SET par = ? WHERE day = ?", (par, day))

    async def attempt(self, day: int, person_id: int) -> Attempt:
        (own,) = await self._attempts("SELECT :person AS person_id", day=day, person=person_id)
        return own

    async def attempts_in(self, day: int, group_id: int) -> list[Attempt]:
        """Returns one for each person on the group's table, the best first."""
        return await self._attempts(_IN_GROUP, day=day, group=group_id)

    async def open_to(self, day: int, person_id: int) -> list[Attempt]:
        """Returns the friends' finished attempts, best first, once the person has finished too.

        Friends are those who share a group's table of scores with the person.
        """
        if (await self.attempt(day, person_id)).points is None:
            return []
        attempts = await self._attempts(_FRIENDS, day=day, person=person_id)
        return [attempt for attempt in attempts if attempt.points is not None]

    async def run(self, day: int, person_id: int) -> int:
        """Returns how many days in a row the person has finished, up to that day or its eve."""
        days: int = await self._value(
            f"""WITH RECURSIVE run (day) AS (
                SELECT max(day) FROM tables WHERE {_FINISHED} AND day IN (:day, :day - 1)
                UNION ALL
                SELECT tables.day FROM run JOIN tables ON {_FINISHED} AND tables.day = run.day - 1
            ) SELECT count(day) FROM run""",
            {"day": day, "person": person_id},
        )
        return days

    async def groups_of(self, person_id: int) -> list[int]:
        query = "SELECT group_id FROM daily_players WHERE person_id = ?"
        return await self._column(query, (person_id,))

    async def put_on(self, group_id: int, person_id: int) -> None:
        await self._run("INSERT OR IGNORE INTO daily_players VALUES (?, ?)", (group_id, person_id))

    async def take_off(self, group_id: int, person_id: int) -> None:
        query = "DELETE FROM daily_players WHERE group_id = ? AND person_id = ?"
        await self._run(query, (group_id, person_id))

    async def note_erased(self, day: int, person_id: int) -> None:
        query = "INSERT OR IGNORE INTO erased_attempts VALUES (?, ?)"
        await self._run(query, (day, _checksum(day, person_id)))

    async def was_erased(self, day: int, person_id: int) -> bool:
        query = "SELECT 1 FROM erased_attempts WHERE day = ? AND checksum = ?"
        return await self._has_rows(query, (day, _checksum(day, person_id)))

    async def forget_erased(self, before_day: int) -> None:
        await self._run("DELETE FROM erased_attempts WHERE day < ?", (before_day,))

    async def _attempts(self, people: str, **parameters: int) -> list[Attempt]:
        rows = await self._run(_ATTEMPTS.format(people=people), parameters)
        return [Attempt(*row) for row in rows]


def _checksum(day: int, person_id: int) -> int:
    return crc32(f"{day} {person_id}".encode()) % _CHECKSUMS
