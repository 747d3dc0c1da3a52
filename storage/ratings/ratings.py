"""Adds matches and tournaments to the running totals, and takes them out again."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from itertools import groupby
from operator import itemgetter

from engine.variants import CHIAMATA, TRIO, Variant, variant_with
from storage.people.groups import Group, local_time
from storage.ratings.rerating import KEPT, Rerating
from storage.sql import Parameters, marks

Rating = tuple[float, float]  # Mu and sigma.
RatingsByPeriod = dict[tuple[str, int], Rating]  # By period and person.
# Each table of totals: the columns that name a row, and those that count.
_TOTALS = {
    "standings": (
        ("group_id", "game", "period", "person_id"),
        ("matches", "wins", "deals", "points"),
    ),
    "practice": (("game", "period", "person_id"), ("matches", "wins", "deals", "points")),
    "partnerships": (("group_id", "period", "person_id", "partner_id"), ("matches", "wins")),
    "honours": (
        ("group_id", "period", "person_id"),
        ("tournaments", "firsts", "seconds", "thirds"),
    ),
}
_Row = Mapping[str, object]
_IN_RANKING = f"""group_id = :group
    AND (json_array_length(places) >= {CHIAMATA.sides}) = (:game = 'chiamata')"""
_THEIRS = f"""FROM result_seats CROSS JOIN results ON id = result_id
    WHERE person_id = :person AND {_IN_RANKING}"""


class Game(StrEnum):
    """Each game has a ranking: chiamata has its own, and the other games share one."""

    BRISCOLA = "briscola"
    CHIAMATA = "chiamata"

    @classmethod
    def of(cls, variant: Variant) -> "Game":
        return cls.CHIAMATA if variant.has_auction else cls.BRISCOLA


class Span(StrEnum):
    """The lengths of time that figures are kept for."""

    ALL = "all"
    YEAR = "year"
    MONTH = "month"

    def period(self, month: str) -> str:
        """Returns the stored name of the period of this length that holds the month."""
        return {Span.ALL: "", Span.YEAR: month[:4], Span.MONTH: month}[self]


def month_of(time: float, group: Group | None) -> str:
    return f"{local_time(time, group):%Y-%m}"


def periods_of(month: str) -> list[str]:
    return [span.period(month) for span in Span]


@dataclass(slots=True)
class RatedMatch:
    """A match as the totals count it."""

    table_id: int | None  # None if it was played with real cards.
    group_id: int | None  # None if it is not ranked.
    ended_at: float
    month: str
    variant: Variant
    places: tuple[int, ...]  # By side.
    deals: int
    points: tuple[int, ...]  # By side. In chiamata, the scores.
    people: dict[int, int]  # Their ids, by seat.
    # Its tournament and its id there, if its score was entered or corrected by hand.
    entered_as: tuple[int, int] | None = None
    before: RatingsByPeriod = field(default_factory=dict)
    id: int = 0

    @property
    def game(self) -> Game:
        return Game.of(self.variant)

    @property
    def counts_for_average(self) -> bool:
        """Whether its points go into the average a deal, which the game for three would lower."""
        return self.variant is not TRIO

    def is_won_by(self, side: int) -> bool:
        """Returns whether the side came first. A shared first place counts, unless all share it."""
        return self.places[side] == 1 and max(self.places) > 1


class Ratings(Rerating):
    async def current(self, result: RatedMatch) -> RatingsByPeriod:
        """Returns the ratings of the result's players in its periods. A newcomer has none."""
        people = list(result.people.values())
        rows = await self._run(
            f"""SELECT period, person_id, mu, sigma FROM standings WHERE group_id = ? AND game = ?
            AND period IN (?, ?, ?) AND person_id IN ({marks(people)})""",
            (result.group_id, result.game, *periods_of(result.month), *people),
        )
        return {(period, person): (mu, sigma) for period, person, mu, sigma in rows}

    async def set(self, group_id: int, game: Game, ratings: RatingsByPeriod) -> None:
        await self._keep((group_id, game, *key) for key in ratings)
        await self._run_many(
            """UPDATE standings SET mu = ?, sigma = ?
            WHERE group_id = ? AND game = ? AND period = ? AND person_id = ?""",
            [(*rating, group_id, game, *key) for key, rating in ratings.items()],
        )

    async def pass_on(
        self, group_id: int, game: Game, ratings: RatingsByPeriod, after_id: int
    ) -> None:
        """Starts each person's first match after that result from these ratings.

        For someone with no such match, they are the present ones.
        """
        periods_by_person = defaultdict(list)
        for period, person in ratings:
            periods_by_person[person].append(period)
        present, passed = dict(ratings), []
        for person, periods in periods_by_person.items():
            keys = {"group": group_id, "game": game, "after": after_id, "person": person}
            for period, result in (await self._next_results(keys, periods)).items():
                passed.append((json.dumps({period: present.pop((period, person))}), result, person))
        await self._run_many(
            """UPDATE result_seats SET ratings_before = json_patch(ratings_before, ?)
            WHERE result_id = ? AND person_id = ?""",
            passed,
        )
        await self.set(group_id, game, present)

    async def move(self, old: int, new: int, tournament_id: int | None, first: Rating) -> None:
        """Gives `new` the matches and placings of `old`, in one tournament or else in all.

        Where `new` had no rating they get `first`, until the matches are rated again.
        """
        keys = {"old": old, "new": new, "only": tournament_id}
        there = "(:only IS NULL OR tournament_id = :only)"
        if tournament_id is None:  # There may be years of matches, too many to count one by one.
            unkept = f"game NOT LIKE '%{KEPT}'"
            query = f"SELECT group_id, game, period FROM standings WHERE person_id = ? AND {unkept}"
            rows = await self._run(query, (old,))
            await self._keep((*row, person) for row in rows for person in (old, new))
            await self._merge_totals("standings", "person_id", old, new, unkept)
            for column in ("person_id", "partner_id"):
                await self._merge_totals("partnerships", column, old, new)
        else:
            theirs = "id IN (SELECT result_id FROM result_seats WHERE person_id = :old)"
            for result in await self._load(f"{theirs} AND tournament_id = :only", keys):
                people = {seat: new if p == old else p for seat, p in result.people.items()}
                await self._count_match(replace(result, people=people), 1)
                await self._count_match(result, -1)
        await self._run(
            f"""UPDATE result_seats SET person_id = :new
            WHERE person_id = :old AND (SELECT {there} FROM results WHERE id = result_id)""",
            keys,
        )
        query = "UPDATE standings SET mu = ?, sigma = ? WHERE person_id = ? AND mu IS NULL"
        await self._run(query, (*first, new))
        placings = await self._run(
            f"""DELETE FROM placings WHERE person_id IN (:old, :new) AND tournament_id IN (
                SELECT tournament_id FROM placings WHERE person_id = :old AND {there}
            ) RETURNING tournament_id, person_id, group_id, month, place""",
            keys,
        )
        await self._count_placings([row[1:] for row in placings], -1)
        best = {row[0]: row for row in sorted(placings, key=lambda row: -row["place"])}
        for tournament, _, group_id, month, place in best.values():
            await self.add_placings(tournament, group_id, month, {new: place})

    async def periods(self, group_id: int, game: Game, *people: int) -> list[tuple[str, int]]:
        """Returns each period in which one of these people has a rating, with that person."""
        rows = await self._run(
            f"""SELECT period, person_id FROM standings
            WHERE +group_id = ? AND game = ? AND person_id IN ({marks(people)})""",
            (group_id, game, *people),
        )
        return [(period, person) for period, person in rows]

    async def add(self, result: RatedMatch) -> None:
        """Counts a match. One that has an id already takes that place in the order."""
        tournament_id, match_id = result.entered_as or (None, None)
        result.id = await self._insert(
            "results",
            {"id": result.id or None, "table_id": result.table_id, "group_id": result.group_id}
            | {"tournament_id": tournament_id, "match_id": match_id, "ended_at": result.ended_at}
            | {"month": result.month, "players": result.variant.players, "deals": result.deals}
            | {"places": json.dumps(result.places), "points": json.dumps(result.points)},
        )
        await self.save_seats([result])
        await self._count_match(result, 1)

    async def remove(self, result: RatedMatch) -> None:
        await self._run("DELETE FROM results WHERE id = ?", (result.id,))
        await self._count_match(result, -1)

    async def save_seats(self, results: Iterable[RatedMatch]) -> None:
        await self._run_many(
            """INSERT INTO result_seats VALUES (?, ?, ?, ?)
            ON CONFLICT DO UPDATE SET ratings_before = excluded.ratings_before""",
            [
                (result.id, seat, person, _ratings_before(result, person))
                for result in results
                for seat, person in result.people.items()
            ],
        )

    async def of_table(self, table_id: int) -> RatedMatch | None:
        found = await self._load("table_id = ?", (table_id,))
        return found[0] if found else None

    async def entered_as(self, tournament_id: int, match_id: int) -> RatedMatch | None:
        found = await self._load("tournament_id = ? AND match_id = ?", (tournament_id, match_id))
        return found[0] if found else None

    async def after(self, group_id: int, game: Game, after_id: int, most: int) -> list[RatedMatch]:
        """Returns the matches in a ranking that come next after that result, in order."""
        return await self._load(
            f"""id IN (
                SELECT id FROM results WHERE {_IN_RANKING} AND id > :after ORDER BY id LIMIT :most
            )""",
            {"group": group_id, "game": game, "after": after_id, "most": most},
        )

    async def add_placings(
        self, tournament_id: int, group_id: int, month: str, places: Mapping[int, int]
    ) -> None:
        placings = [(person, group_id, month, place) for person, place in places.items()]
        await self._run_many(
            "INSERT INTO placings VALUES (?, ?, ?, ?, ?)",
            [(tournament_id, *placing) for placing in placings],
        )
        await self._count_placings(placings, 1)

    async def remove_placings(self, tournament_id: int) -> None:
        rows = await self._run(
            """DELETE FROM placings WHERE tournament_id = ?
            RETURNING person_id, group_id, month, place""",
            (tournament_id,),
        )
        await self._count_placings([tuple(row) for row in rows], -1)

    async def _next_results(self, keys: dict[str, object], periods: list[str]) -> dict[str, int]:
        """Returns a person's first result after a given one, in each period that has one.

        It is nearly always their very next, or else the period is over. Only otherwise are all
        of their later results gone through.
        """
        later = f"{_THEIRS} AND result_id > :after"
        rows = await self._run(f"SELECT month, id {later} ORDER BY result_id LIMIT 1", keys)
        for period in periods if rows else ():
            if period not in periods_of(rows[0]["month"]) and not await self._is_over(keys, period):
                query = f"SELECT month, min(id) {later} GROUP BY month ORDER BY 2 DESC"
                rows = await self._run(query, keys)
                break
        firsts = {period: result for month, result in rows for period in periods_of(month)}
        return {period: firsts[period] for period in periods if period in firsts}

    async def _is_over(self, keys: dict[str, object], period: str) -> bool:
        """Returns whether a person has had all their matches in the period by the given result."""
        keys = keys | {"period": period}
        query = """SELECT matches FROM standings
            WHERE (group_id, game, period, person_id) = (:group, :game, :period, :person)"""
        matches = await self._value(query, keys) or 0
        had = await self._run(
            f"""SELECT 1 {_THEIRS} AND result_id <= :after AND month LIKE :period || '%'
            ORDER BY result_id DESC LIMIT :matches""",
            keys | {"matches": matches},
        )
        return len(had) == matches

    async def _load(self, condition: str, parameters: Parameters) -> list[RatedMatch]:
        rows = await self._run(
            f"""SELECT * FROM results JOIN result_seats ON result_id = id
            WHERE {condition} ORDER BY id""",
            parameters,
        )
        results = []
        for _, shared in groupby(rows, lambda row: row["id"]):
            seats = list(shared)
            results.append(result := _rated_match(seats[0]))
            for seat in seats:
                result.people[seat["seat"]] = person = seat["person_id"]
                for period, (mu, sigma) in json.loads(seat["ratings_before"]).items():
                    result.before[period, person] = (mu, sigma)
        return results

    async def _merge_totals(
        self, table: str, column: str, old: int, new: int, only: str = "TRUE"
    ) -> None:
        """Adds the rows that have `old` in that column to those that have `new`."""
        keys, counts = _TOTALS[table]
        columns = ", ".join(keys + counts)
        await self._run(
            f"""INSERT INTO {table} ({columns})
            SELECT {columns.replace(column, "?2")} FROM {table} WHERE {column} = ?1 AND {only}
            ON CONFLICT DO UPDATE SET {", ".join(f"{n} = {n} + excluded.{n}" for n in counts)}""",
            (old, new),
        )
        await self._run(f"DELETE FROM {table} WHERE {column} = ? AND {only}", (old,))

    async def _count_match(self, result: RatedMatch, sign: int) -> None:
        rows = [
            {
                "group_id": result.group_id,
                "game": result.game,
                "period": period,
                "person_id": person,
                "partner_id": _only_partner(result, seat),
                "matches": 1,
                "wins": result.is_won_by(result.variant.side_of(seat)),
                "deals": result.deals * result.counts_for_average,
                "points": result.points[result.variant.side_of(seat)] * result.counts_for_average,
            }
            for period in periods_of(result.month)
            for seat, person in result.people.items()
        ]
        if result.group_id is None:
            # With a person in every seat it was among friends, and `Stats` adds those up.
            if len(result.people) < result.variant.players:
                await self._count("practice", rows, sign)
            return
        await self._keep(map(itemgetter(*_TOTALS["standings"][0]), rows))
        await self._count("standings", rows, sign)
        await self._count("partnerships", [row for row in rows if row["partner_id"]], sign)

    async def _count_placings(
        self, placings: Iterable[tuple[int, int, str, int]], sign: int
    ) -> None:
        rows = [
            {"group_id": group_id, "period": period, "person_id": person, "tournaments": 1}
            | {"firsts": place == 1, "seconds": place == 2, "thirds": place == 3}
            for person, group_id, month, place in placings
            for period in periods_of(month)
        ]
        await self._count("honours", rows, sign)

    async def _count(self, table: str, rows: Sequence[_Row], sign: int) -> None:
        """Adds the rows' counts, or with a sign of -1 subtracts them and drops what is empty."""
        keys, counts = _TOTALS[table]
        values = [f":{key}" for key in keys] + [f"{sign} * :{count}" for count in counts]
        await self._run_many(
            f"""INSERT INTO {table} ({", ".join(keys + counts)}) VALUES ({", ".join(values)})
            ON CONFLICT DO UPDATE SET {", ".join(f"{n} = {n} + excluded.{n}" for n in counts)}""",
            rows,
        )
        if sign < 0:
            same = " AND ".join(f"{key} = :{key}" for key in keys)
            await self._run_many(f"DELETE FROM {table} WHERE {same} AND {counts[0]} <= 0", rows)


def _rated_match(row: sqlite3.Row) -> RatedMatch:
    places = tuple(json.loads(row["places"]))
    return RatedMatch(
        table_id=row["table_id"],
        group_id=row["group_id"],
        ended_at=row["ended_at"],
        month=row["month"],
        variant=variant_with(row["players"], len(places)),
        places=places,
        deals=row["deals"],
        points=tuple(json.loads(row["points"])),
        people={},
        entered_as=(row["tournament_id"], row["match_id"]) if row["match_id"] else None,
        id=row["id"],
    )


def _only_partner(result: RatedMatch, seat: int) -> int | None:
    teammates = result.variant.teammates(seat)
    return result.people.get(teammates[0]) if len(teammates) == 1 else None


def _ratings_before(result: RatedMatch, person_id: int) -> str:
    return json.dumps(
        {period: rating for (period, whose), rating in result.before.items() if whose == person_id}
    )
