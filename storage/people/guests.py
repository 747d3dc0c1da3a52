"""A group's guests over all its evenings, and those of them who have become members."""

from typing import NamedTuple

from storage.people.people import GUEST_IDS, PERSON, Person
from storage.sql import Store

# The columns that hold a tournament's players.
_PLAYERS = (
    ("entry_players", "person_id"),
    ("entry_players", "registered_id"),
    ("match_players", "person_id"),
    ("unpaired", "person_id"),
    ("substitutions", "leaving_id"),
    ("substitutions", "joining_id"),
)


class Regular(NamedTuple):
    """A regular is someone whom a group knows by a typed name: a guest, or a member who was one."""

    id: int
    name: str


class Guests(Store):
    async def of(self, group_id: int) -> list[Regular]:
        """Returns the group's regulars, those of the latest tournament first."""
        rows = await self._run(
            """SELECT person_id, first_name, max(tournament_id) AS latest
            FROM tournaments JOIN followers ON tournament_id = tournaments.id
            JOIN people ON people.id = person_id
            WHERE group_id = :group AND person_id >= :first AND first_name != '' GROUP BY person_id
            UNION ALL SELECT person_id, name, (
                SELECT max(tournament_id) FROM followers JOIN tournaments ON id = tournament_id
                WHERE person_id = joined.person_id AND group_id = :group
            ) FROM joined_guests AS joined WHERE group_id = :group AND name NOT NULL
                AND person_id NOT IN (SELECT person_id FROM departures WHERE group_id = :group)
            ORDER BY latest DESC, person_id DESC""",
            {"group": group_id, "first": GUEST_IDS[0]},
        )
        return [Regular(person, name) for person, name, _ in rows]

    async def evenings(self, person_id: int) -> set[int]:
        """Returns the ids of the tournaments that the person has had to do with."""
        query = "SELECT tournament_id FROM followers WHERE person_id = ?"
        return await self._set(query, (person_id,))

    async def first_editions(self, group_id: int) -> set[int]:
        """Returns the ids of the group's tournaments from before guests were remembered."""
        query = """SELECT id FROM tournaments
            WHERE group_id = ? AND json_extract(settings, '$.edition') = 1"""
        return await self._set(query, (group_id,))

    async def members(self, group_id: int) -> list[Person]:
        """Returns the people with Telegram who have played or organised in the group, by name."""
        rows = await self._run(
            """SELECT * FROM people WHERE id BETWEEN 1 AND ?2 AND id IN (
                SELECT person_id FROM followers JOIN tournaments ON id = tournament_id
                WHERE group_id = ?1
                UNION SELECT person_id FROM standings WHERE group_id = ?1
                EXCEPT SELECT person_id FROM departures WHERE group_id = ?1
            ) ORDER BY first_name COLLATE NOCASE, id""",
            (group_id, GUEST_IDS[0] - 1),
        )
        return [PERSON.read(row) for row in rows]

    async def are_two_people(self, one: int, other: int) -> bool:
        """Returns whether the two shared a match or an entry, or were in a tournament at once."""
        return await self._has_rows(
            """WITH places AS (
                SELECT own.tournament_id, person_id, entry_id, live, withdrawn_from
                FROM entry_players AS own
                JOIN entries ON (entries.tournament_id, id) = (own.tournament_id, entry_id)
                WHERE person_id IN (?1, ?2) AND NOT removed
                UNION ALL SELECT tournament_id, person_id, NULL, TRUE, NULL FROM unpaired
                WHERE person_id IN (?1, ?2)
            )
            SELECT 1 FROM places AS a JOIN places AS b USING (tournament_id)
            JOIN tournaments ON id = tournament_id
            WHERE a.person_id = ?1 AND b.person_id = ?2 AND (
                a.entry_id = b.entry_id OR (a.live AND b.live) OR (
                    json_extract(settings, '$.kind') != 'reentry'
                    AND coalesce(a.withdrawn_from, b.withdrawn_from) IS NULL
                )
            )
            UNION ALL SELECT 1 FROM match_players AS a
            JOIN match_players AS b USING (tournament_id, match_id)
            WHERE a.person_id = ?1 AND b.person_id = ?2
            LIMIT 1""",
            (one, other),
        )

    async def move(self, old: int, new: int, tournament_id: int | None) -> None:
        """Gives `new` the place of `old` as a player, in one tournament or else in all."""
        keys = {"old": old, "new": new, "only": tournament_id}
        there = "tournament_id = coalesce(:only, tournament_id)"
        for sql in (
            *(f"UPDATE {t} SET {c} = :new WHERE {c} = :old AND {there}" for t, c in _PLAYERS),
            f"""UPDATE OR REPLACE evening_places SET person_id = :new
                WHERE person_id = :old AND {there}""",
            f"""UPDATE action_players SET person_id = :new WHERE person_id = :old
                AND (SELECT {there} FROM organiser_actions WHERE id = action_id)""",
            f"""INSERT OR IGNORE INTO followers (tournament_id, person_id)
                SELECT tournament_id, :new FROM followers WHERE person_id = :old AND {there}""",
            f"""UPDATE followers AS own SET here_at = (
                    SELECT max(here_at) FROM followers
                    WHERE tournament_id = own.tournament_id AND person_id IN (:old, :new)
                ) WHERE person_id = :new AND {there}""",
        ):
            await self._run(sql, keys)
        if old in GUEST_IDS:
            await self._run(f"DELETE FROM followers WHERE person_id = :old AND {there}", keys)

    async def offer(self, group_id: int, guest_id: int, person_id: int) -> None:
        """Notes that the member is asked whether they are the guest, in place of anyone else."""
        await self._run(
            "INSERT OR REPLACE INTO joined_guests VALUES (?, ?, ?, NULL)",
            (guest_id, person_id, group_id),
        )

    async def offered_to(self, guest_id: int) -> int | None:
        query = "SELECT person_id FROM joined_guests WHERE guest_id = ? AND name IS NULL"
        person_id: int | None = await self._value(query, (guest_id,))
        return person_id

    async def drop_offer(self, guest_id: int) -> None:
        await self._run(
            "DELETE FROM joined_guests WHERE guest_id = ? AND name IS NULL", (guest_id,)
        )

    async def accept_offer(self, guest: Person) -> None:
        query = "UPDATE joined_guests SET name = ? WHERE guest_id = ?"
        await self._run(query, (guest.first_name, guest.id))
