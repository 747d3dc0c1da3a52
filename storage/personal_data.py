"""Everything that is kept about one person, as plain values for their export."""

from typing import Any

from storage.sql import Store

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


class PersonalData(Store):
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
