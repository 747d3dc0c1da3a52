"""What admins do about a season: opening and ending it, its rules, and what counts in it."""

from bot.services import errors, events, members
from bot.services.people.settings import check_admin
from bot.services.seasons.table import note_change
from bot.services.tournaments.wall import LAPSE_SECONDS, new_token
from bot.services.work import Actor, Work
from engine.season import SeasonRules
from storage.database import Transaction
from storage.people.groups import Group
from storage.seasons.seasons import Season
from storage.tournaments.tournaments import Tournament


async def group_for(work: Work, actor: Actor, group_id: int) -> Group:
    """Returns the group, if they ask in it, or in private and are known to be in it."""
    if actor.group and actor.group.id == group_id:
        return actor.group
    if actor.group or not await work.tx.groups.knows(group_id, actor.person.id):
        raise errors.NotAvailable
    group = await work.tx.groups.get(group_id)
    await members.check_actor(work, actor, group)
    return group


async def season_for(work: Work, actor: Actor, season_id: int) -> Season:
    """Returns the season, if they may look at it."""
    if (season := await work.tx.seasons.find(season_id)) is None:
        raise errors.NotAvailable
    await group_for(work, actor, season.group_id)
    return season


async def as_admin(work: Work, actor: Actor, season_id: int) -> Season:
    """Returns the season, if they may run it."""
    season = await work.tx.seasons.find(season_id)
    if season is None or (actor.group and actor.group.id != season.group_id):
        raise errors.NotAvailable
    check_admin(actor, await work.tx.groups.get(season.group_id))
    return season


async def open_season(work: Work, group: Group, name: str, rules: SeasonRules) -> Season:
    """Opens a season. The caller has checked that an admin asks."""
    if await work.tx.seasons.open_in(group.id):
        raise errors.SeasonIsOpen
    season = Season(group_id=group.id, name=name, rules=rules, opened_at=work.now)
    await work.tx.seasons.add(season)
    await _take_in_live_ones(work, season)
    return season


async def end_season(work: Work, season: Season) -> None:
    if not season.is_open:
        raise errors.NoOpenSeason
    season.ended_at = work.now
    await work.tx.seasons.release_unfinished(season.id)
    await save(work, season)


async def reopen_season(work: Work, season: Season) -> None:
    if await work.tx.seasons.open_in(season.group_id):
        raise errors.SeasonIsOpen
    season.ended_at = None
    await save(work, season)
    await _take_in_live_ones(work, season)


async def save(work: Work, season: Season) -> None:
    await work.tx.seasons.save(season)
    await note_change(work, season)


async def set_counts(work: Work, season: Season, tournament_id: int, *, counts: bool) -> None:
    """Adds one of the group's tournaments to the season, or leaves it out."""
    if all(each.id != tournament_id for each in await work.tx.evenings.countable(season.group_id)):
        raise errors.NotAvailable
    await work.tx.seasons.set_counts(season.id, tournament_id, counts=counts)
    await note_change(work, season)


async def set_wall(work: Work, season: Season, *, on: bool) -> None:
    """Turns the wall page on or off. Turning it on again makes another link."""
    season.wall_token = (season.wall_token or new_token(work.random)) if on else None
    await save(work, season)


def wall_has_lapsed(season: Season, now: float) -> bool:
    return season.ended_at is not None and now >= season.ended_at + LAPSE_SECONDS


async def season_on_wall(tx: Transaction, token: str, now: float) -> Season | None:
    """Returns None if the link is unknown, was revoked or has lapsed."""
    season = await tx.seasons.with_wall(token)
    return None if season is None or wall_has_lapsed(season, now) else season


async def follow_opening(work: Work, event: events.TournamentOpened) -> None:
    await _take_in(work, event.tournament)


async def follow_taking_up(work: Work, event: events.TournamentTakenUp) -> None:
    await _take_in(work, event.state.tournament)


async def _take_in_live_ones(work: Work, season: Season) -> None:
    for tournament in await work.tx.tournaments.live_in(season.group_id):
        await _take_in(work, tournament)


async def _take_in(work: Work, tournament: Tournament) -> None:
    """Has the open season count a live tournament, if an admin opened it."""
    seasons = work.tx.seasons
    season = await seasons.open_in(tournament.group.id)
    if season is None or await seasons.has_placed(tournament.id):
        return
    if work.is_admin(tournament.group, tournament.opener_id):
        await seasons.set_counts(season.id, tournament.id, counts=True)
