"""Which tournament a person means, and whether they may take part in it or organise it."""

from bot import limits
from bot.services import members
from bot.services.errors import NotAvailable, NotOrganiser, NoTournament, TooManyTournaments
from bot.services.tables.lobby import check_reachable
from bot.services.tournaments.state import TournamentState
from bot.services.work import Actor, Work
from storage.people.groups import Group, Membership
from storage.tournaments.tournaments import Tournament


async def nearby(work: Work, actor: Actor) -> list[Tournament]:
    """Returns the group's live tournaments, or in private those followed, or else the latest."""
    if actor.group is None:
        return await work.tx.tournaments.followed_by(actor.person.id)
    return await work.tx.tournaments.latest_in(actor.group.id)


async def meant(work: Work, actor: Actor) -> list[Tournament]:
    """Returns what `nearby` does, but refuses when there is no tournament."""
    if found := await nearby(work, actor):
        return found
    raise NoTournament


async def check_tournament_limit(work: Work, group: Group) -> None:
    """Refuses one more live tournament than a group may have."""
    if len(await work.tx.tournaments.live_in(group.id)) >= limits.TOURNAMENTS_PER_GROUP:
        raise TooManyTournaments


async def tournament_for(work: Work, actor: Actor, tournament_id: int) -> Tournament:
    """Returns the tournament, if it is in the group where they ask or they follow it."""
    tournament = await work.tx.tournaments.find(tournament_id)
    if actor.group:
        is_here = tournament is not None and tournament.group.id == actor.group.id
    else:
        is_here = await work.tx.followers.includes(tournament_id, actor.person.id)
    if tournament is None or not is_here:
        raise NotAvailable
    await members.check_actor(work, actor, tournament.group, or_left=True)
    return tournament


async def as_follower(work: Work, actor: Actor, tournament_id: int) -> TournamentState:
    """Returns the tournament's state, with the person now among its followers."""
    tournament = await tournament_for(work, actor, tournament_id)
    await work.tx.followers.add(tournament.id, actor.person.id)
    return await TournamentState.of(work.tx, tournament)


async def as_player(work: Work, actor: Actor, tournament_id: int) -> TournamentState:
    """Returns what `as_follower` does, but refuses someone whom cards could not reach."""
    state = await as_follower(work, actor, tournament_id)
    check_reachable(actor.person)
    return state


async def as_organiser(work: Work, actor: Actor, tournament_id: int) -> TournamentState:
    """Returns the tournament's state, for someone who may organise it, and from now on does."""
    tournament = await work.tx.tournaments.find(tournament_id)
    if tournament is None or (actor.group and actor.group.id != tournament.group.id):
        raise NotAvailable
    if not is_organiser(actor, tournament):
        raise NotOrganiser
    await members.check_actor(work, actor, tournament.group)
    await work.tx.followers.add(tournament.id, actor.person.id, organises=True)
    return await TournamentState.of(work.tx, tournament)


def is_organiser(actor: Actor, tournament: Tournament) -> bool:
    return actor.person.id in tournament.co_organisers or is_in_charge(actor, tournament)


def is_in_charge(actor: Actor, tournament: Tournament) -> bool:
    """Returns whether they organise it in their own right, and not as a co-organiser."""
    return actor.person.id == tournament.opener_id or actor.is_admin(tournament.group)


async def note_interest(work: Work, actor: Actor, tournament_id: int) -> None:
    """Makes a follower of someone whom Telegram knows as a member, so they can be appointed."""
    tournament, me = await work.tx.tournaments.get(tournament_id), actor.person.id
    if work.ask_membership(tournament.group, me) is Membership.IN:
        await work.tx.followers.add(tournament.id, me)


async def tournaments_to_cancel(work: Work, actor: Actor) -> list[Tournament]:
    """Returns the tournaments that they could mean to call off."""
    live = [tournament for tournament in await nearby(work, actor) if tournament.is_live]
    if actor.group and not await work.tx.tables.casual_in(actor.group.id):
        return live  # It is all that they can mean, so they will learn who may.
    return [tournament for tournament in live if is_organiser(actor, tournament)]
