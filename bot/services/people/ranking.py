"""Keeps each group's ranking in step with its matches and tournaments."""

from collections import Counter
from functools import cache
from typing import TYPE_CHECKING

from bot.services.events import TableEnded, TableReopened, TournamentEnded, TournamentReopened
from bot.services.tables.review import each_turn
from bot.services.work import Work
from engine.cards import Card
from storage.deadlines import BACKGROUND, Deadline
from storage.ratings.ratings import Game, RatedMatch, RatingsByPeriod, month_of, periods_of
from storage.tables.tables import Ending, Table

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

RATE_MORE = "rate_more"
_RATED_AT_ONCE = 12


async def count_match(work: Work, event: TableEnded) -> None:
    await take_back_match(work, event)  # A new ending replaces an earlier one.
    table = event.table
    if not table.has_result or table.day:
        return
    if table.ending is Ending.PLAYED or await work.tx.deals.has_card_by_a_person(table):
        await recount(work, None, await rated_match(work, table))


async def take_back_match(work: Work, event: TableReopened | TableEnded) -> None:
    await recount(work, await work.tx.ratings.of_table(event.table.id), None)


async def rated_match(work: Work, table: Table) -> RatedMatch:
    """Returns the match at an ended table, as the totals would count it now."""
    people = await _rated_people(work, table)
    return RatedMatch(
        table_id=table.id,
        group_id=table.group.id if table.group and len(people) == table.players else None,
        ended_at=table.ended_at or work.now,
        month=month_of(work.now, table.group),
        variant=table.variant,
        places=table.places,
        deals=table.match.deals,
        points=table.match.scores or table.match.points,
        people=people,
    )


async def recount(work: Work, old: RatedMatch | None, new: RatedMatch | None) -> None:
    """Adds a match, takes one back, or puts a corrected one in the place that it had.

    Ratings depend on order, so the group's later matches are rated again.
    """
    store, new = work.tx.ratings, new if new and new.people else None
    if (changed := old or new) is None:
        return
    ratings = dict(old.before) if old else await store.current(changed)
    if new and changed.group_id:
        _rate(new, ratings)
    if old and old.group_id:
        await store.make_stale(old.group_id, old.game, old.id)
    if old:
        await store.remove(old)
    if new:
        await store.add(new)
    if old and old.group_id:
        await store.pass_on(old.group_id, old.game, ratings, old.id)
        await _rate_again(work, old.group_id, old.game)
    elif changed.group_id:
        await store.set(changed.group_id, changed.game, ratings)


async def move(work: Work, group_id: int, old: int, new: int, tournament_id: int | None) -> None:
    """Gives `new` the matches and honours of `old`, in one tournament or else in all."""
    store, first = work.tx.ratings, (_model().mu, _model().sigma)
    games = [game for game in Game if await store.periods(group_id, game, old)]
    for game in games:
        await store.make_stale(group_id, game, 0)
    await store.move(old, new, tournament_id, first)
    for game in games:
        afresh = dict.fromkeys(await store.periods(group_id, game, old, new), first)
        await store.pass_on(group_id, game, afresh, 0)
        await _rate_again(work, group_id, game)


async def rate_more(work: Work, deadline: Deadline) -> None:
    """Goes on with a ranking that had too many matches to rate in one transaction."""
    if stale := await work.tx.ratings.stale():
        group_id, game = next(iter(stale))
        await _rate_again(work, group_id, Game(game))
    else:
        await _end_step(work)


async def _rate_again(work: Work, group_id: int, game: Game) -> None:
    """Rates a stale ranking's next few matches, and leaves the rest to `rate_more`."""
    store = work.tx.ratings
    after_id = (await store.stale())[group_id, game]
    matches = await store.after(group_id, game, after_id, _RATED_AT_ONCE)
    ratings: RatingsByPeriod = {}
    for match in matches:
        ratings = match.before | ratings
        _rate(match, ratings)
        after_id = match.id
    await store.save_seats(matches)
    await store.pass_on(group_id, game, ratings, after_id)
    await store.note_rated(group_id, game, after_id if len(matches) == _RATED_AT_ONCE else None)
    await _end_step(work)


async def _end_step(work: Work) -> None:
    await work.tx.ratings.drop_some_copies()
    if await work.tx.ratings.has_more_to_do():
        await work.schedule(RATE_MORE, 0, 0, detail=BACKGROUND)


async def count_tournament(work: Work, event: TournamentEnded) -> None:
    """Records the honours, in the month in which the tournament ended even if it is corrected."""
    month = month_of(event.ended_at or work.now, await work.tx.groups.get(event.group_id))
    await take_back_tournament(work, event)
    await work.tx.ratings.add_placings(event.tournament_id, event.group_id, month, event.places)


async def take_back_tournament(work: Work, event: TournamentReopened | TournamentEnded) -> None:
    await work.tx.ratings.remove_placings(event.tournament_id)


async def _rated_people(work: Work, table: Table) -> dict[int, int]:
    """Returns who held each seat for the most cards. Of equals, it is the first."""
    people = {seat: person.id for seat, person in table.people()}
    holders = await work.tx.handovers.holders(table)
    if not holders.handovers:
        return people
    cards = {seat: Counter[int]() for seat in people}
    for number in range(1, table.deal_number + 1):
        deal = (await work.tx.deals.get(table, number)).deal
        for before, seat, move in each_turn(deal):
            if isinstance(move, Card) and (person := holders.at(seat, number, before.move)):
                cards[seat][person.id] += 1
    return people | {seat: held.most_common(1)[0][0] for seat, held in cards.items() if held}


def _rate(result: RatedMatch, ratings: RatingsByPeriod) -> None:
    """Moves the ratings on by one match, and notes in the result what they were."""
    model = _model()
    in_order = sorted(range(result.variant.sides), key=result.places.__getitem__)
    sides = [[result.people[seat] for seat in result.variant.seats_of(n)] for n in in_order]
    places: list[float] = [result.places[side] for side in in_order]
    for period in periods_of(result.month):
        for person in result.people.values():
            result.before[period, person] = ratings.get((period, person), (model.mu, model.sigma))
        teams = [[model.rating(*result.before[period, n]) for n in side] for side in sides]
        for side, team in zip(sides, model.rate(teams, ranks=[*places]), strict=True):
            for person, rating in zip(side, team, strict=True):
                ratings[period, person] = (rating.mu, rating.sigma)


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # Start-up need not wait for it.

    return PlackettLuce()
