"""Keeps each group's ranking in step with its matches and tournaments."""

from collections import Counter
from functools import cache
from typing import TYPE_CHECKING

from bot.services.events import TableEnded, TableReopened, TournamentEnded, TournamentReopened
from bot.services.tables.review import each_turn
from bot.services.work import Work
from engine.cards import Card
from storage.ratings.ratings import RatingsByPeriod, Result, month_of, periods_of
from storage.tables.tables import Ending, Table

if TYPE_CHECKING:
    from openskill.models import PlackettLuce


async def count_match(work: Work, event: TableEnded) -> None:
    await take_back_match(work, event)  # A new ending replaces an earlier one.
    await _count(work, event.table, month_of(work.now, event.table.group))


async def recount_match(work: Work, table: Table) -> None:
    """Counts a table whose score was entered or corrected, in the place that it had."""
    old = await work.tx.ratings.of_table(table.id)
    later = await work.tx.ratings.after(old) if old else []
    for result in reversed(later):
        await _take_back(work, result)
    await take_back_match(work, TableReopened(table))
    await _count(work, table, old.month if old else month_of(work.now, table.group))
    for result in later:
        await _add(work, result)


async def _count(work: Work, table: Table, month: str) -> None:
    if not table.has_result or not (people := await _rated_people(work, table)):
        return
    if table.ending is not Ending.PLAYED and not await work.tx.deals.has_card_by_a_person(table):
        return
    match = table.match
    result = Result(
        table_id=table.id,
        group_id=table.group.id if table.group and len(people) == table.players else None,
        month=month,
        variant=table.variant,
        places=table.places,
        deals=match.deals,
        # A score that was entered has no deals to share its points among.
        points=tuple(n * bool(match.deals) for n in match.scores or match.points),
        people=people,
    )
    await _add(work, result)


async def _add(work: Work, result: Result) -> None:
    store = work.tx.ratings
    if result.group_id is None:
        await store.add(result)
        return
    ratings = await store.current(result)
    _rate(result, ratings)
    await store.add(result)
    await store.set(result.group_id, result.game, ratings)


async def take_back_match(work: Work, event: TableReopened | TableEnded) -> None:
    if undone := await work.tx.ratings.of_table(event.table.id):
        await _take_back(work, undone)


async def _take_back(work: Work, undone: Result) -> None:
    """Ratings depend on order, so the group's later matches are rated again without it."""
    store = work.tx.ratings
    await store.remove(undone)
    if undone.group_id is None:
        return
    later = await store.after(undone)
    ratings: RatingsByPeriod = {}
    for result in reversed([undone, *later]):
        ratings |= result.before
    for result in later:
        _rate(result, ratings)
    await store.save_seats(later)
    await store.set(undone.group_id, undone.game, ratings)


async def count_tournament(work: Work, event: TournamentEnded) -> None:
    month = month_of(work.now, await work.tx.groups.get(event.group_id))
    await take_back_tournament(work, event)
    await work.tx.ratings.add_placings(event.tournament_id, event.group_id, month, event.places)


async def take_back_tournament(work: Work, event: TournamentReopened | TournamentEnded) -> None:
    await work.tx.ratings.remove_placings(event.tournament_id)


async def _rated_people(work: Work, table: Table) -> dict[int, int]:
    """For each seat, whoever held it for the most cards. Of equals, the first."""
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


def _rate(result: Result, ratings: RatingsByPeriod) -> None:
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
