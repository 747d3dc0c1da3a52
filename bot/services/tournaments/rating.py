"""Brings the scores that were entered or corrected by hand into the group's ranking."""

from dataclasses import replace

from bot.services import events
from bot.services.people import ranking
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.rules import places_by
from engine.tournament import Match, Status
from engine.variants import variant_with
from storage.ratings.ratings import RatedMatch, month_of


async def follow_change(work: Work, event: events.CompetitionChanged) -> None:
    """Rates the results that were given by hand. One played on phones counts as its table ends."""
    state, change = event.state, event.change
    for match in change.unmade:
        if match.status is Status.PLAYED:
            await ranking.recount(work, await work.tx.ratings.entered_as(state.id, match.id), None)
    for match in (*change.decided, *change.corrected):
        seated = state.table_of(match)
        was_played_out = seated and seated.has_ended and match not in change.corrected
        if match.status is Status.PLAYED and not was_played_out:
            await _count(work, state, match)


async def take_back(work: Work, state: TournamentState, match: Match) -> None:
    """Takes a played match out of the ranking, whether it had a table or not."""
    ratings, seated = work.tx.ratings, state.table_of(match)
    old = await (
        ratings.of_table(seated.table) if seated else ratings.entered_as(state.id, match.id)
    )
    await ranking.recount(work, old, None)


async def _count(work: Work, state: TournamentState, match: Match) -> None:
    scores, seated, ratings = state.competition.score(match), state.table_of(match), work.tx.ratings
    if seated and seated.has_ended:
        old = await ratings.of_table(seated.table)
        new = old or await ranking.rated_match(work, await work.tx.tables.get(seated.table))
        scores = tuple(scores[match.position_of(side[0])] for side in seated.meeting)
    else:
        old = await ratings.entered_as(state.id, match.id)
        new = old or _with_no_deals(work, state, match)
    counts_points = new.deals and (
        new.variant.has_auction or state.competition.format_of(match).counts_points
    )
    new = replace(
        new,
        places=places_by(scores),
        points=scores if counts_points else new.points,
        entered_as=(state.id, match.id),
        before={},
    )
    await ranking.recount(work, old, new)


def _with_no_deals(work: Work, state: TournamentState, match: Match) -> RatedMatch:
    """Returns a match with no table. It rates nobody if one of its players is not ranked."""
    group, lineups = state.tournament.group, (side.players for side in match.sides)
    players = [player for across in zip(*lineups, strict=True) for player in across]
    is_rated = all(map(state.is_ranked, players))
    return RatedMatch(
        table_id=None,
        group_id=group.id,
        ended_at=work.now,
        month=month_of(work.now, group),
        variant=variant_with(len(players), len(match.sides)),
        places=(),
        deals=0,
        points=(0,) * len(match.sides),
        people=dict(enumerate(players)) if is_rated else {},
    )
