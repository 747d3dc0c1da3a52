"""People, known by their Telegram id."""

from dataclasses import dataclass
from enum import StrEnum
from json import dumps

from engine.players.levels import Level
from storage.sql import Columns, Store

Language = str  # A two-letter code, such as "it".
# A guest is a name that an organiser typed. Telegram's ids have at most 52 bits.
GUEST_IDS = range(1 << 53, 1 << 54)


def is_guest(person_id: int) -> bool:
    return person_id in GUEST_IDS


class Deck(StrEnum):
    """How cards are shown."""

    FRENCH = "french"
    ITALIAN = "italian"
    TEXT = "text"


class Teaching(StrEnum):
    """Whether a person's private games teach them."""

    NEW = "new"  # They have not played one yet.
    OFFERED = "offered"
    ON = "on"
    OFF = "off"


@dataclass(slots=True)
class Person:
    id: int  # Also the id of their private chat.
    first_name: str
    last_name: str = ""
    username: str | None = None
    app_language: Language | None = None
    chosen_language: Language | None = None
    deck: Deck = Deck.FRENCH
    level: Level = Level.GOOD  # Of the computer, in their private games.
    reachable: bool = False  # They have pressed Start, and not blocked the bot since.
    has_chosen_deck: bool = False  # It tells a choice of the French deck from the default.
    mutes_talk: bool = False
    teaching: Teaching = Teaching.NEW
    rules_learnt: str = ""  # Values of `lessons.Rule`, with spaces between them.

    @property
    def language(self) -> Language | None:
        return self.chosen_language or self.app_language


PERSON = Columns(Person)


class People(Store):
    async def find(self, person_id: int) -> Person | None:
        if known := self._memory.people.values.get(person_id):
            return Person(*known)
        if not (rows := await self._run("SELECT * FROM people WHERE id = ?", (person_id,))):
            return None
        self._memory.people.put(person_id, PERSON.values(person := PERSON.read(rows[0])))
        return person

    async def with_username(self, username: str) -> Person | None:
        rows = await self._run("SELECT * FROM people WHERE username = ?", (username,))
        return PERSON.read(rows[0]) if rows else None

    async def named(self, ids: list[int]) -> list[Person]:
        """Returns these people by id, with nothing but their first and last names."""
        rows = await self._run(
            """SELECT id, first_name, last_name FROM people
            WHERE id IN (SELECT value FROM json_each(?)) ORDER BY id""",
            (dumps(ids),),
        )
        return [Person(id=n, first_name=first, last_name=last) for n, first, last in rows]

    async def who_sat_in(self, group_id: int) -> list[Person]:
        """Returns everyone in the group's ranking or at one of its latest tables, unless erased."""
        rows = await self._run(
            """SELECT * FROM people WHERE id > 0 AND id IN (
                SELECT person_id FROM standings WHERE group_id = ?1 AND period = ''
                UNION SELECT person_id FROM seats WHERE table_id IN (
                    SELECT id FROM tables WHERE group_id = ?1 ORDER BY id DESC LIMIT 1000
                )
            )""",
            (group_id,),
        )
        return [PERSON.read(row) for row in rows]

    async def add(self, person: Person) -> None:
        await self._release_username(person)
        await self._insert("people", PERSON.write(person))

    async def add_guest(self, name: str) -> Person:
        """Adds and returns someone with no Telegram, whom no message can reach."""
        latest = await self._value(
            "SELECT max(id) FROM people WHERE id BETWEEN ? AND ?", (GUEST_IDS[0], GUEST_IDS[-1])
        )
        guest = Person(id=latest + 1 if latest else GUEST_IDS[0], first_name=name)
        await self._insert("people", PERSON.write(guest))
        return guest

    async def save(self, person: Person) -> None:
        await self._release_username(person)
        await self._update("people", PERSON.write(person))

    async def _release_username(self, person: Person) -> None:
        """Takes the person's username from anyone else, since usernames change hands."""
        for (former_holder,) in self._run_known(
            "UPDATE people SET username = NULL WHERE username = ? AND id != ? RETURNING id",
            (person.username, person.id),
        ):
            self._memory.people.forget(former_holder)
