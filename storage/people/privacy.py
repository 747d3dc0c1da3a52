"""Exporting what is kept about a person, and forgetting who they were."""

import json
from typing import Any

from storage.people.guests import Guests
from storage.people.people import PERSON, Person
from storage.ratings.rerating import KEPT, SHOWN
from storage.sql import Store, marks
from storage.tournaments.teams import Teams

# Telegram's ids have at most 52 bits, so no message can ever go to a nameless one.
_FIRST_NAMELESS_ID = -(2**52) - 1
_RECENT_TABLES = 200  # A notice waits for a day at most.
# An id's remainder by this is too little to name anyone, and enough to know them if they return.
_DIVISOR = 251
Rows = list[dict[str, Any]]
_TOURNAMENT = "json_extract(settings, '$.name') AS tournament, tournaments.id AS tournament_id"
_SECTIONS = {
    "groups_that_you_added_the_bot_to": "SELECT title FROM groups WHERE added_by = :person",
    "groups_that_you_are_no_longer_in": """SELECT title, membership FROM departures
        JOIN groups ON groups.id = group_id WHERE person_id = :person""",
    "your_names_as_a_guest": """SELECT title AS "group", coalesce(name, first_name) AS name,
            name NOT NULL AS accepted
        FROM joined_guests JOIN groups ON groups.id = group_id JOIN people ON people.id = guest_id
        WHERE person_id = :person""",
    "rankings": f"""SELECT title AS "group", replace(game, '{KEPT}', '') AS game, period,
            round(rating) AS rating, mu, sigma, matches, wins, deals, points
        FROM {SHOWN} JOIN groups ON groups.id = group_id WHERE person_id = :person""",
    "matches_with_the_computer": """SELECT game, period, matches, wins, deals, points
        FROM practice WHERE person_id = :person""",
    "tournaments": f"""SELECT {_TOURNAMENT}, title AS "group", opener_id = :person AS opened_by_you,
            organises, appointed AS co_organiser, gone_home,
            datetime(here_at, 'unixepoch') AS checked_in_at
        FROM followers JOIN tournaments ON tournaments.id = tournament_id
        JOIN groups ON groups.id = group_id WHERE person_id = :person""",
    "tournament_entries": f"""SELECT {_TOURNAMENT}, entry_id AS entry,
            datetime(made_at, 'unixepoch') AS made_at, paid, fee / 100.0 AS fee, currency,
            datetime(paid_at, 'unixepoch') AS paid_at, status,
            registered_id IS NOT :person AS as_substitute, person_id IS NOT :person AS replaced
        FROM entry_players AS players
        JOIN entries ON entries.tournament_id = players.tournament_id AND entries.id = entry_id
        JOIN tournaments ON tournaments.id = players.tournament_id
        WHERE person_id = :person OR registered_id = :person""",
    "payments_that_you_took": """SELECT tournament_id, id AS entry, fee / 100.0 AS amount, currency,
            datetime(paid_at, 'unixepoch') AS paid_at
        FROM entries WHERE taker_id = :person""",
    "tournament_matches": """SELECT own.tournament_id, match_id AS "match", side,
            json_extract(scores, '$[' || side || ']') AS score
        FROM match_players AS own
        JOIN matches ON (matches.tournament_id, id) = (own.tournament_id, match_id)
        WHERE person_id = :person""",
    "tournament_substitutions": """SELECT tournament_id, entry_id AS entry,
            joining_id = :person AS as_substitute, datetime(made_at, 'unixepoch') AS made_at
        FROM substitutions WHERE :person IN (leaving_id, joining_id)""",
    "organiser_actions_about_you": """SELECT tournament_id, action,
            datetime(made_at, 'unixepoch') AS made_at
        FROM action_players JOIN organiser_actions ON id = action_id
        WHERE action_players.person_id = :person""",
    "waiting_for_a_partner_by_lot": "SELECT tournament_id FROM unpaired WHERE person_id = :person",
    "ready_for": """SELECT tournament_id, match_id AS "match" FROM ready_players
        WHERE person_id = :person""",
    "tournament_placings": "SELECT tournament_id, month, place FROM placings "
    "WHERE person_id = :person",
    "places_for_seasons": """SELECT tournament_id, first_place, last_place FROM evening_places
        WHERE person_id = :person""",
    "seasons_won": """SELECT name AS season FROM season_winners JOIN seasons ON id = season_id
        WHERE person_id = :person""",
    "invitations": """SELECT tournament_id, inviter_id = :person AS made_by_you, agreed,
            datetime(made_at, 'unixepoch') AS made_at
        FROM invitations WHERE :person IN (inviter_id, partner_id, invitee_id)""",
    "organiser_actions": """SELECT tournament_id,
            coalesce(json_extract(detail, '$.setting.name'), action) AS action, entry_id AS entry,
            datetime(made_at, 'unixepoch') AS made_at
        FROM organiser_actions WHERE person_id = :person""",
    "seats_given_to_a_substitute": """SELECT table_id AS "match", seat FROM former_seats
        WHERE person_id = :person""",
    "handovers": """SELECT table_id AS "match", seat, deal, move AS moves_before FROM handovers
        WHERE person_id = :person""",
    "seats_kept_in_a_rematch": """SELECT table_id AS "match", seat FROM kept_seats
        WHERE person_id = :person""",
    "full_tables_that_you_asked_to_join": """SELECT id AS "match" FROM tables
        WHERE latecomer_id = :person""",
    "tables_that_you_were_removed_from": """SELECT table_id AS "match" FROM removed_players
        WHERE person_id = :person""",
    "table_talk": """SELECT table_id AS "match", coalesce(phrase, text) AS said,
            datetime(said_at, 'unixepoch') AS said_at
        FROM talk WHERE person_id = :person""",
    "daily_deals": """SELECT id AS "match", date('0001-01-01', (day - 1) || ' days') AS day
        FROM tables WHERE opener_id = :person AND day NOT NULL""",
    "groups_that_list_your_daily_score": """SELECT title FROM daily_players
        JOIN groups ON groups.id = group_id WHERE person_id = :person""",
    "requests_to_be_notified": """SELECT title AS "group", is_waiting,
            datetime(asked_at, 'unixepoch') AS asked_at
        FROM notify_requests JOIN groups ON groups.id = group_id WHERE person_id = :person""",
    "reviews": """SELECT table_id AS "match", deal, mistakes FROM reviews
        WHERE person_id = :person""",
}
# The chats in which the bot may be showing the person's name.
_CHATS_NEAR = """WITH own_tables AS (
        SELECT table_id FROM seats WHERE person_id = :person
        UNION SELECT table_id FROM former_seats WHERE person_id = :person
        ORDER BY 1 DESC LIMIT :recent
    ), own_tournaments AS (
        SELECT tournament_id FROM followers WHERE person_id = :person
        UNION SELECT tournament_id FROM entry_players WHERE person_id = :person
        UNION SELECT tournament_id FROM invitations
        WHERE :person IN (inviter_id, partner_id, invitee_id)
    )
    SELECT chat_id FROM groups WHERE id IN (
        SELECT group_id FROM tables WHERE id IN own_tables
        UNION SELECT group_id FROM tournaments WHERE id IN own_tournaments
    )
    UNION SELECT person_id FROM seats WHERE table_id IN own_tables
    UNION SELECT person_id FROM followers WHERE tournament_id IN own_tournaments
    UNION SELECT person_id FROM entry_players WHERE tournament_id IN own_tournaments
    UNION SELECT invitee_id FROM invitations WHERE inviter_id = :person"""
# Of a table whose latest deal may yet be played on. An organiser can undo a forfeit, and take up
# a tournament that stood still.
_MAY_GO_ON = """deal_number > finished_deals AND (status != 'ended' OR (
    SELECT cancellation IN ('idle', 'put_aside')
        OR (phase != 'cancelled' AND ending IN ('forfeited', 'conceded'))
    FROM tournaments WHERE id = tournament_id))"""


class Privacy(Store):
    has_erased = False  # In this transaction.

    async def summary(self, person_id: int) -> dict[str, Rows]:
        return {
            name: [dict(row) for row in await self._run(sql, {"person": person_id})]
            for name, sql in _SECTIONS.items()
        }

    async def matches(self, person_id: int, before_table: int | None, most: int) -> Rows:
        """Returns the person's matches, the latest first, each with only its finished deals."""
        rows = await self._run(
            """SELECT tables.id AS "match", title AS "group", tournament_id, players, seat, target,
                tables.options, tables.auction_options, status, ending, winner, totals,
                datetime(opened_at, 'unixepoch') AS opened_at,
                datetime(ended_at, 'unixepoch') AS ended_at
            FROM seats JOIN tables ON tables.id = table_id LEFT JOIN groups ON groups.id = group_id
            WHERE person_id = ? AND table_id < coalesce(?, 1e18) ORDER BY table_id DESC LIMIT ?""",
            (person_id, before_table, most),
        )
        matches: dict[int, dict[str, Any]] = {
            row["match"]: dict(row) | {"totals": json.loads(row["totals"]), "deals": []}
            for row in rows
        }
        deals = await self._run(
            f"""SELECT table_id, dealer, deck, salt, (
                SELECT group_concat(card, ' ') FROM (
                    SELECT card FROM moves WHERE table_id = deals.table_id AND deal = deals.number
                    ORDER BY move
                )
            ) AS plays FROM deals JOIN tables ON tables.id = table_id
            WHERE table_id IN ({marks(matches)}) AND deals.number <= finished_deals
            ORDER BY table_id, deals.number""",
            list(matches),
        )
        for deal in map(dict, deals):
            matches[deal.pop("table_id")]["deals"].append(deal)
        return list(matches.values())

    async def chats_near(self, person_id: int) -> list[int]:
        """Returns the other chats that have a stored message which may show the person's name."""
        return await self._column(
            f"""SELECT DISTINCT chat_id FROM messages
            WHERE chat_id != :person AND chat_id IN ({_CHATS_NEAR})""",
            {"person": person_id, "recent": _RECENT_TABLES},
        )

    async def messages_about(self, person: Person) -> list[tuple[int, str]]:
        """Returns the id and screen of each stored message that may hold the person's id."""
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
        """Removes the intents that the person made or is named in, and returns their tokens."""
        return await self._column(
            """DELETE FROM intents WHERE person_id = :id
                OR json_extract(event, '$.named.user.id') = :id
                OR json_extract(event, '$.named.username') = :username COLLATE NOCASE
            RETURNING token""",
            {"id": person.id, "username": person.username},
        )

    async def forget(self, person: Person) -> int:
        """Deletes what is the person's alone, and moves the rest to a new id, which it returns."""
        lowest = await self._value("SELECT min(id) FROM people")
        nameless = Person(id=min(lowest - 1, _FIRST_NAMELESS_ID), first_name="")
        whose = {"person": person.id, "username": person.username}
        for sql in (
            "DELETE FROM messages WHERE chat_id = :person",
            "DELETE FROM subjects WHERE chat_id = :person",
            "DELETE FROM questions WHERE person_id = :person",
            "DELETE FROM obstacles WHERE chat_id = :person",
            "DELETE FROM reviews WHERE person_id = :person",
            "DELETE FROM ready_players WHERE person_id = :person",
            "DELETE FROM removed_players WHERE person_id = :person",
            "DELETE FROM notify_requests WHERE person_id = :person",
            "DELETE FROM practice WHERE person_id = :person",
            "DELETE FROM departures WHERE person_id = :person",
            "DELETE FROM joined_guests WHERE person_id = :person",
            """UPDATE followers SET organises = 0, appointed = 0, gone_home = 1, here_at = NULL
            WHERE person_id = :person""",
            f"""INSERT INTO erased_hands SELECT id, deal_number, seat, :person % {_DIVISOR} FROM (
                SELECT table_id, seat FROM seats WHERE person_id = :person
                UNION SELECT table_id, seat FROM former_seats WHERE person_id = :person
            ) JOIN tables ON id = table_id WHERE {_MAY_GO_ON}""",
            """DELETE FROM invitations WHERE :person IN (inviter_id, partner_id, invitee_id)
                OR username = :username COLLATE NOCASE""",
            "UPDATE tables SET latecomer_id = NULL WHERE latecomer_id = :person",
            "UPDATE groups SET added_by = NULL WHERE added_by = :person",
        ):
            await self._run(sql, whose)
        await self._run_aside("UPDATE people SET id = ? WHERE id = ?", (nameless.id, person.id))
        await self._update("people", PERSON.write(nameless))
        await self.forget_teams_of(nameless.id)
        self.has_erased = True
        return nameless.id

    async def forget_guest(self, guest_id: int) -> None:
        """Erases a guest's name. The id stays, since it says nothing about them."""
        await self._update("people", {"id": guest_id, "first_name": ""})
        await Guests(self._connection).drop_offer(guest_id)
        await self.forget_teams_of(guest_id)
        self.has_erased = True

    async def forget_teams_of(self, person_id: int) -> None:
        """Erases the name of each of the person's teams in which every entry has an erased player.

        Such a name may be a nickname, and points at them in any case.
        """
        rows = await self._run(
            """SELECT DISTINCT tournament_id, team_id FROM entries AS own
            WHERE team_id NOT NULL AND (tournament_id, id) IN (
                SELECT tournament_id, entry_id FROM entry_players
                WHERE person_id = :person OR registered_id = :person
            ) AND NOT EXISTS (
                SELECT 1 FROM entries WHERE tournament_id = own.tournament_id
                AND team_id = own.team_id AND status NOT IN ('taken_back', 'reinstated')
                AND NOT EXISTS (
                    SELECT 1 FROM entry_players
                    JOIN people ON people.id IN (person_id, registered_id)
                    WHERE tournament_id = entries.tournament_id AND entry_id = entries.id
                    AND first_name = ''
                )
            )""",
            {"person": person_id},
        )
        for tournament_id, team in rows:
            await self.forget_team(tournament_id, team)

    async def forget_team(self, tournament_id: int, team: int) -> None:
        await Teams(self._connection).rename(tournament_id, team, "")
        self.has_erased = True

    async def forget_logged_names(self, tournament_id: int) -> None:
        """Erases from the organisers' log every name that the tournament has had."""
        await self._run(
            """UPDATE organiser_actions SET detail = json_set(detail, '$.setting.value', '')
            WHERE json_extract(detail, '$.setting.name') = 'name' AND tournament_id = ?""",
            (tournament_id,),
        )
        self.has_erased = True

    async def may_have_seen_other_hand(self, table_id: int, seat: int, person_id: int) -> bool:
        """Returns whether the person may be someone erased who held another seat in this deal."""
        return await self._has_rows(
            """SELECT 1 FROM erased_hands JOIN tables ON id = table_id
            WHERE id = ? AND deal > finished_deals AND seat != ?
                AND coalesce(remainder = ?, TRUE)""",
            (table_id, seat, person_id % _DIVISOR),
        )

    async def remove_erased_hands(self, ended_before: float) -> None:
        """Removes the notes of which seats erased people held, once their deals are over.

        Where only an undo could resume the deal, the note stays without its trace of the id.
        """
        await self._run(
            f"""DELETE FROM erased_hands WHERE NOT EXISTS (
                SELECT 1 FROM tables WHERE id = table_id AND deal = deal_number AND {_MAY_GO_ON}
            )"""
        )
        await self._run(
            """UPDATE erased_hands SET remainder = NULL
            WHERE remainder NOT NULL AND (SELECT ended_at FROM tables WHERE id = table_id) < ?""",
            (ended_before,),
        )
