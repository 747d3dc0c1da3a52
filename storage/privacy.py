"""Exporting what is kept about a person, and forgetting who they were."""

from storage.people import Person
from storage.personal_data import PersonalData

# Telegram's ids have at most 52 bits, so no message can ever go to a nameless one.
_FIRST_NAMELESS_ID = -(2**52) - 1
_RECENT_TABLES = 200  # A notice waits for a day at most.


class Privacy(PersonalData):
    async def messages_near(self, person_id: int) -> list[tuple[int, str]]:
        """The id and screen of each stored message that may name the person."""
        rows = await self._run(
            """WITH own_tables AS (
                SELECT table_id FROM seats WHERE person_id = :person
                UNION SELECT table_id FROM former_seats WHERE person_id = :person
                ORDER BY 1 DESC LIMIT :recent
            ), own_tournaments AS (
                SELECT tournament_id FROM followers WHERE person_id = :person
                UNION SELECT tournament_id FROM entry_players WHERE person_id = :person
                UNION SELECT tournament_id FROM invitations
                WHERE :person IN (inviter_id, invitee_id)
            )
            SELECT id, screen FROM messages WHERE instr(screen, :person) OR chat_id IN (
                SELECT chat_id FROM groups WHERE id IN (
                    SELECT group_id FROM tables WHERE id IN own_tables
                    UNION SELECT group_id FROM tournaments WHERE id IN own_tournaments
                )
                UNION SELECT person_id FROM seats WHERE table_id IN own_tables
                UNION SELECT person_id FROM followers WHERE tournament_id IN own_tournaments
                UNION SELECT person_id FROM entry_players WHERE tournament_id IN own_tournaments
                UNION SELECT invitee_id FROM invitations WHERE inviter_id = :person
            )""",
            {"person": person_id, "recent": _RECENT_TABLES},
        )
        return [(message_id, screen) for message_id, screen in rows]

    async def reword(self, message_id: int, screen: str, key: str | None) -> None:
        await self._run(
            "UPDATE messages SET screen = ?, key = coalesce(?, key) WHERE id = ?",
            (screen, key, message_id),
        )

    async def drop_intents(self, person: Person) -> list[str]:
        """Their own, and others' that name them. Returns the tokens."""
        rows = await self._run(
            """DELETE FROM intents WHERE person_id = :id
                OR json_extract(event, '$.named.user.id') = :id
                OR json_extract(event, '$.named.username') = :username COLLATE NOCASE
            RETURNING token""",
            {"id": person.id, "username": person.username},
        )
        return [token for (token,) in rows]

    async def forget(self, person: Person) -> int:
        """Deletes what is theirs alone, and moves the rest to a new id, which it returns."""
        lowest = await self._value("SELECT min(id) FROM people")
        nameless = Person(id=min(lowest - 1, _FIRST_NAMELESS_ID), first_name="")
        whose = {"person": person.id, "username": person.username}
        for sql in (
            "DELETE FROM messages WHERE chat_id = :person",
            "DELETE FROM obstacles WHERE chat_id = :person",
            "DELETE FROM reviews WHERE person_id = :person",
            "DELETE FROM practice WHERE person_id = :person",
            "DELETE FROM followers WHERE person_id = :person",
            """DELETE FROM invitations WHERE :person IN (inviter_id, invitee_id)
                OR username = :username COLLATE NOCASE""",
            "UPDATE groups SET added_by = NULL WHERE added_by = :person",
        ):
            await self._run(sql, whose)
        await self._run("UPDATE people SET id = ? WHERE id = ?", (nameless.id, person.id))
        await self._update("people", nameless.model_dump())
        return nameless.id
