"""Keeps each season's table and winners in step with its tournaments."""

from enum import StrEnum

from bot.services import events
from bot.services.work import Work
from engine.season import SeasonTable, evening_of, score_season
from engine.tournament import is_computer
from storage.database import Transaction
from storage.deadlines import Deadline
from storage.seasons.seasons import Season
from storage.sql import Remembered

_remembered = Remembered[SeasonTable]()


class SeasonDeadline(StrEnum):
    """Each of these deadlines is a job with its own transaction, so that it holds up no table."""

    PAST_EVENINGS = "past_evenings"
    WINNERS = "season_winners"


async def season_table(tx: Transaction, season: Season) -> SeasonTable:
    """Returns the table. Its `rows` are best first, each with a `place` and a `person`."""
    stamp = await tx.seasons.stamp(season.id)
    if (table := _remembered.get(season.id, stamp)) is None:
        table = score_season(await tx.evenings.of_season(season.id), season.rules)
        _remembered.put(season.id, stamp, table)
    return table


async def note_change(work: Work, season: Season) -> None:
    """Follows anything that may have changed a season or its table."""
    await work.tx.seasons.restamp(season.id)
    if not season.is_open:
        await work.schedule(SeasonDeadline.WINNERS, season.id, 0)
    await work.emit(events.SeasonChanged())


async def keep_winners(work: Work, deadline: Deadline) -> None:
    if season := await work.tx.seasons.find(deadline.subject):
        await work.tx.seasons.set_winners(season.id, (await season_table(work.tx, season)).leaders)


async def follow_change(work: Work, event: events.CompetitionChanged) -> None:
    if event.state.competition.is_finished:
        await keep_places(work, event.state.id)
    elif event.before.is_finished:
        await work.tx.evenings.remove(event.state.id)
        await _note_tournament(work, event.state.id)


async def follow_guest(work: Work, event: events.GuestRenamed) -> None:
    """Follows a guest who was renamed, erased, merged or told apart from a namesake."""
    await _note_person(work, event.guest_id)


async def follow_erasure(work: Work, event: events.PersonErased) -> None:
    await _note_person(work, event.nameless_id)


async def _note_person(work: Work, person_id: int) -> None:
    for season in await work.tx.seasons.played_by(person_id):
        await note_change(work, season)


async def keep_past_evenings(work: Work, _: Deadline) -> None:
    """Keeps the places of tournaments that ended before there were seasons, one at a time."""
    if tournament_id := await work.tx.evenings.missing():
        await keep_places(work, tournament_id)
        await work.schedule(SeasonDeadline.PAST_EVENINGS, 0, 0)


async def keep_places(work: Work, tournament_id: int) -> None:
    competition = await work.tx.competitions.get(tournament_id)
    evening = evening_of(competition)
    people = {n: places for n, places in evening.places.items() if not is_computer(n)}
    winner, team = competition.champion, None
    if competition.team_wins:
        team = next(iter(competition.team_podium), None)
    elif winner and competition.teams_are_names:
        team = competition.teams.get(winner)
    await work.tx.evenings.put(tournament_id, evening._replace(places=people), winner, team)
    await _note_tournament(work, tournament_id)


async def _note_tournament(work: Work, tournament_id: int) -> None:
    for season in await work.tx.seasons.counting(tournament_id):
        await note_change(work, season)
