"""Exporting what is kept about a person, and forgetting who they were."""

from typing import Any

from storage.people.people import Person
from storage.sql import Store

# Telegram's ids have at most 52 bits, so no message can ever go to a nameless one.
_FIRST_NAMELESS_ID = -(2**52) - 1
_RECENT_TABLES = 200  # A notice waits for a day at most.
Rows = list[dict[str, Any]]
_TOURNAMENT = "tournaments.name AS tournament, tournaments.id AS tournament_id"
_SECTIONS = {
    "groups_that_you_added_the_bot_to": "SELECT title FROM groups WHERE added_by = :person",
    "rankings": """SELECT title AS "group", period, round(rating) AS rating, mu, sigma,
            matches, wins, deals, points
        FROM standings JOIN groups ON groups.id = group_id WHERE person_id = :person""",
    "matches_with_the_computer": """SELECT period, matches, wins, deals, points
        FROM practice WHERE person_id = :person""",
    "tournaments": f"""SELECT {_TOURNAMENT}, title AS "group", opener_id = :person AS opened_by_you,
            organises, gone_home
        FROM followers JOIN tournaments ON tournaments.id = tournament_id
        JOIN groups ON groups.id = group_id WHERE person_id = :person""",
    "tournament_entries": f"""SELECT {_TOURNAMENT}, entry_id AS entry,
            datetime(made_at, 'unixepoch') AS made_at, paid,
            registered_id IS NOT :person AS as_substitute, person_id IS NOT :person AS replaced
        FROM entry_players AS players
        JOIN entries ON entries.tournament_id = players.tournament_id AND entries.id = entry_id
        JOIN tournaments ON tournaments.id = players.tournament_id
        WHERE person_id = :person OR registered_id = :person""",
    "tournament_placings": "SELECT tournament_id, month, place FROM placings "
    "WHERE person_id = :person",
    "invitations": """SELECT tournament_id, inviter_id = :person AS made_by_you, agreed,
            datetime(made_at, 'unixepoch') AS made_at
        FROM invitations WHERE :person IN (inviter_id, invitee_id)""",
    "organiser_actions": """SELECT tournament_id, action, entry_id AS entry,
            datetime(made_at, 'unixepoch') AS made_at
        FROM organiser_actions WHERE person_id = :person""",
    "seats_given_to_a_substitute": """SELECT table_id AS "match", seat FROM former_seats
        WHERE person_id = :person""",
    "reviews": """SELECT table_id AS "match", deal, mistakes FROM reviews
        WHERE person_id = :person""",
}


class Privacy(Store):
    async def summary(self, person_id: int) -> dict[str, Rows]:
        return {
            name: [dict(row) for row in await self._run(sql, {"person": person_id})]
            for name, sql in _SECTIONS.items()
        }

    async def matches(self, person_id: int, before_table: int | None, most: int) -> Rows:
        """The latest first, each with its finished deals and no other."""
        rows = await self._run(
            """SELECT tables.id AS "match", title AS "group", tournament_id, players, seat, target,
                tables.options, status, ending, winner, wins_0, wins_1, points_0, points_1,
                datetime(opened_at, 'unixepoch') AS opened_at,
                datetime(ended_at, 'unixepoch') AS ended_at
            FROM seats JOIN tables ON tables.id = table_id LEFT JOIN groups ON groups.id = group_id
            WHERE person_id = ? AND table_id < coalesce(?, 1e18) ORDER BY table_id DESC LIMIT ?""",
            (person_id, before_table, most),
        )
        matches: dict[int, dict[str, Any]] = {
            row["match"]: dict(row) | {"deals": []} for row in rows
        }
        deals = await self._run(
            f"""SELECT table_id, dealer, deck, salt, (
                SELECT group_concat(card, ' ') FROM (
                    SELECT card FROM moves WHERE table_id = deals.table_id AND deal = deals.number
                    ORDER BY move
                )
            ) AS plays FROM deals JOIN tables ON tables.id = table_id
            WHERE table_id IN ({", ".join("?" * len(matches))}) AND deals.number <= finished_deals
            ORDER BY table_id, deals.number""",
            list(matches),
        )
        for deal in map(dict, deals):
            matches[deal.pop("table_id")]["deals"].append(deal)
        return list(matches.values())

    async def worded_notices_near(self, person_id: int) -> list[tuple[int, str]]:
        """The id and screen of each notice from schema 4 that may have the person's name in it."""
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
            SELECT id, screen FROM messages WHERE (screen LIKE 'notice %' OR screen LIKE 'news %')
            AND (instr(screen, :person) OR chat_id IN (
                SELECT chat_id FROM groups WHERE id IN (
                    SELECT group_id FROM tables WHERE id IN own_tables
                    UNION SELECT group_id FROM tournaments WHERE id IN own_tournaments
                )
                UNION SELECT person_id FROM seats WHERE table_id IN own_tables
                UNION SELECT person_id FROM followers WHERE tournament_id IN own_tournaments
                UNION SELECT person_id FROM entry_players WHERE tournament_id IN own_tournaments
                UNION SELECT invitee_id FROM invitations WHERE inviter_id = :person
            ))""",
            {"person": person_id, "recent": _RECENT_TABLES},
        )
        return [(message_id, screen) for message_id, screen in rows]

    async def messages_about(self, person: Person) -> list[tuple[int, str]]:
        """The id and screen of each stored message that may hold the person's id."""
        rows = await self._run(
            "SELECT id, screen FROM messages WHERE instr(screen, ?)", (person.id,)
        )
        return [(message_id, screen) for message_id, screen in rows]

    async def rewrite(self, message_id: int, screen: str, key: str | None) -> None:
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
            "DELETE FROM subjects WHERE chat_id = :person",
            "DELETE FROM questions WHERE person_id = :person",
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
