"""Reads the running totals. A group's lists leave out those who were erased or have left it."""

import json
from dataclasses import dataclass

from engine.variants import CHIAMATA, TRIO
from storage.people.people import GUEST_IDS, PERSON, Person
from storage.ratings.ratings import Game
from storage.ratings.rerating import KEPT, SHOWN
from storage.sql import Store

_TOTALS = "total(matches), total(wins), total(deals), total(points)"
_ERASED_GUESTS = f"SELECT id FROM people WHERE id >= {GUEST_IDS[0]} AND first_name = ''"
_GONE = f"(SELECT person_id FROM departures WHERE group_id = ?1 UNION ALL {_ERASED_GUESTS})"
_RANKED = f"group_id = ?1 AND period = ?2 AND person_id > 0 AND person_id NOT IN {_GONE}"
_STANDINGS = f"(SELECT * FROM {SHOWN} WHERE game IN (?3, ?3 || '{KEPT}'))"


@dataclass(frozen=True, slots=True)
class RunningTotals:
    """Matches, wins, deals and points, added up."""

    matches: int
    wins: int
    deals: int = 0
    points: int = 0

    @property
    def average(self) -> float | None:
        """Points a deal. Forfeits and the game for three give none."""
        return self.points / self.deals if self.deals else None


@dataclass(frozen=True, slots=True)
class RankedPerson:
    """A person's line in a group's ranking."""

    person: Person
    place: int  # Equal ratings share one.
    rating: int
    totals: RunningTotals


@dataclass(frozen=True, slots=True)
class GroupPlace:
    """A person's place in one group's ranking."""

    group_id: int
    rating: int
    place: int
    players: int


@dataclass(frozen=True, slots=True)
class Pair:
    people: tuple[Person, Person]
    totals: RunningTotals


@dataclass(frozen=True, slots=True)
class Honours:
    """A person's tournaments, and their places on the podium."""

    tournaments: int
    firsts: int
    seconds: int
    thirds: int


@dataclass(frozen=True, slots=True)
class EnteredScore:
    """A score that was entered or corrected by hand, as one of the match's players sees it."""

    scores: tuple[int, ...]
    side: int
    opponents: tuple[Person, ...]


@dataclass(frozen=True, slots=True)
class RecentMatch:
    """A match that a person has played. An entered score counts, whatever its table says."""

    table_id: int | None
    group_id: int | None
    ended_at: float
    entered: EnteredScore | None


class Stats(Store):
    async def ranked_players(self, group_id: int, game: Game, period: str) -> int:
        query = f"SELECT count(*) FROM {_STANDINGS} WHERE {_RANKED}"
        return int(await self._value(query, (group_id, period, game)))

    async def ranking(
        self, group_id: int, game: Game, period: str, skip: int, most: int
    ) -> list[RankedPerson]:
        rows = await self._run(
            f"""SELECT * FROM (
                SELECT rank() OVER (ORDER BY round(rating) DESC) AS place, round(rating) AS rating,
                    matches, wins, deals, points, person_id
                FROM {_STANDINGS} WHERE {_RANKED}
                ORDER BY place, person_id LIMIT ?4 OFFSET ?5
            ) JOIN people ON id = person_id ORDER BY place, id""",
            (group_id, period, game, most, skip),
        )
        return [
            RankedPerson(PERSON.read(row), row[0], int(row[1]), RunningTotals(*row[2:6]))
            for row in rows
        ]

    async def best_pairs(self, group_id: int, period: str, most: int) -> list[Pair]:
        rows = await self._run(
            f"""SELECT person_id, partner_id, matches, wins FROM partnerships
            WHERE {_RANKED} AND merit > 0 AND person_id < partner_id AND partner_id NOT IN {_GONE}
            ORDER BY merit DESC LIMIT ?""",
            (group_id, period, most),
        )
        return [await self._pair(*row) for row in rows]

    async def honours(
        self, group_id: int, period: str, skip: int, most: int
    ) -> list[tuple[Person, Honours]]:
        """Returns the honours of the group's people who have reached a podium, the best first."""
        rows = await self._run(
            f"""SELECT tournaments, firsts, seconds, thirds, people.*
            FROM honours JOIN people ON id = person_id
            WHERE {_RANKED} AND firsts + seconds + thirds > 0
            ORDER BY firsts DESC, seconds DESC, thirds DESC, tournaments, id LIMIT ? OFFSET ?""",
            (group_id, period, most, skip),
        )
        return [(PERSON.read(row), Honours(*row[:4])) for row in rows]

    async def ranked_totals(self, person_id: int, game: Game, period: str) -> RunningTotals:
        query = f"SELECT {_TOTALS} FROM {_STANDINGS} WHERE person_id = ?1 AND period = ?2"
        (row,) = await self._run(query, (person_id, period, game))
        return RunningTotals(*map(int, row))

    async def practice_totals(self, person_id: int, game: Game, period: str) -> RunningTotals:
        return RunningTotals(
            *await self._sums(_TOTALS, "practice", person_id=person_id, game=game, period=period)
        )

    async def friends_totals(self, person_id: int, game: Game, period: str) -> RunningTotals:
        """Adds up the person's matches at tables for friends that had no computer seat."""
        (row,) = await self._run(
            """SELECT count(*),
                total(json_extract(places, side) = 1
                    AND EXISTS (SELECT 1 FROM json_each(places) WHERE value > 1)),
                total(deals * (players != :trio)),
                total(json_extract(points, side) * (players != :trio))
            FROM (
                SELECT results.*, '$[' || (seat % json_array_length(places)) || ']' AS side
                FROM result_seats JOIN results ON results.id = result_id
                WHERE person_id = :person AND group_id IS NULL
                    AND month LIKE :period || '%' AND (players = :chiamata) = :is_chiamata
                    AND players = (SELECT count(*) FROM result_seats WHERE result_id = results.id)
            )""",
            {"person": person_id, "period": period, "is_chiamata": game is Game.CHIAMATA}
            | {"trio": TRIO.players, "chiamata": CHIAMATA.players},
        )
        return RunningTotals(*map(int, row))

    async def honours_of(self, person_id: int, period: str) -> Honours:
        sums = "total(tournaments), total(firsts), total(seconds), total(thirds)"
        return Honours(*await self._sums(sums, "honours", person_id=person_id, period=period))

    async def places_of(
        self, person_id: int, game: Game, period: str, most: int
    ) -> list[GroupPlace]:
        """Returns the person's places in the groups where they have played most."""
        rows = await self._run(
            f"""SELECT own.group_id, round(own.rating),
                1 + total(round(other.rating) > round(own.rating)), count(*)
            FROM (
                SELECT * FROM {_STANDINGS} WHERE person_id = ?1 AND period = ?2
                    AND group_id NOT IN (SELECT group_id FROM departures WHERE person_id = ?1)
                ORDER BY matches DESC LIMIT ?4
            ) AS own JOIN {_STANDINGS} AS other USING (group_id, period)
            WHERE other.person_id > 0 AND other.person_id NOT IN ({_ERASED_GUESTS})
                AND NOT EXISTS (
                    SELECT 1 FROM departures
                    WHERE group_id = own.group_id AND person_id = other.person_id
                )
            GROUP BY own.group_id ORDER BY own.matches DESC""",
            (person_id, period, game, most),
        )
        return [GroupPlace(*map(int, row)) for row in rows]

    async def best_pair_of(self, person_id: int, period: str) -> Pair | None:
        rows = await self._run(
            f"""SELECT person_id, partner_id, matches, wins FROM partnerships
            WHERE person_id = ? AND period = ? AND wins > 0 AND partner_id > 0
                AND partner_id NOT IN ({_ERASED_GUESTS})
            ORDER BY merit DESC LIMIT 1""",
            (person_id, period),
        )
        return await self._pair(*rows[0]) if rows else None

    async def recent_matches(self, person_id: int, most: int) -> list[RecentMatch]:
        """Returns the person's latest matches, newest first."""
        rows = await self._run(
            """SELECT table_id, group_id, ended_at, tournament_id, match_id
            FROM result_seats JOIN results ON id = result_id
            WHERE person_id = ? ORDER BY ended_at DESC, id DESC LIMIT ?""",
            (person_id, most),
        )
        return [
            RecentMatch(table, group, ended_at, await self._entered(person_id, *entered_as))
            for table, group, ended_at, *entered_as in rows
        ]

    async def _entered(self, person_id: int, *match: int | None) -> EnteredScore | None:
        rows = await self._run(
            """SELECT side, scores, people.* FROM matches
            JOIN match_players AS players
                ON (players.tournament_id, match_id) = (matches.tournament_id, matches.id)
            JOIN people ON people.id = person_id
            WHERE matches.tournament_id = ? AND matches.id = ? ORDER BY side, position""",
            match,
        )
        if (own := next((row for row in rows if row["id"] == person_id), None)) is None:
            return None
        opponents = tuple(PERSON.read(row) for row in rows if row["side"] != own["side"])
        return EnteredScore(tuple(json.loads(own["scores"])), own["side"], opponents)

    async def _sums(self, sums: str, table: str, **keys: object) -> list[int]:
        same = " AND ".join(f"{key} = :{key}" for key in keys)
        (row,) = await self._run(f"SELECT {sums} FROM {table} WHERE {same}", keys)
        return [int(value) for value in row]

    async def _pair(self, first_id: int, second_id: int, matches: int, wins: int) -> Pair:
        first, second = await self._run(
            "SELECT * FROM people WHERE id IN (?1, ?2) ORDER BY id = ?2", (first_id, second_id)
        )
        return Pair((PERSON.read(first), PERSON.read(second)), RunningTotals(matches, wins))
