"""The demo club's season, with a few Fridays already played."""

from collections.abc import Sequence
from functools import partial
from random import Random

from bot import playground
from bot.app import App
from bot.services.people.profiles import ChatProfile, Profile, meet, meet_group
from bot.services.seasons.running import open_season
from bot.services.seasons.table import keep_places
from bot.services.work import Work
from engine.match import Format
from engine.season import SeasonRules
from engine.tournament import Competition, Entrant, Kind, changes
from storage.people.groups import Group, local_time
from storage.tournaments.settings import TournamentSettings
from storage.tournaments.tournaments import Phase, Tournament

_GUESTS = (
    *("Rossi", "Bianchi", "Verdi", "Neri", "Gallo", "Costa", "Fontana", "Conti", "Greco", "Bruni"),
    *("Marino", "Rizzo", "Moretti", "Ferri", "Leone", "Longo", "Serra", "Villa", "Riva"),
)
_EVENINGS, _BEST, _PAIRS = 4, 3, 10
_DAY, _FRIDAY = 24 * 3600, 4


async def add_season(
    app: App, group: playground.Group, friends: Sequence[playground.Person]
) -> None:
    chat = ChatProfile(id=group.id, title=group.title, is_supergroup=True)
    members = [Profile(id=p.id, first_name=p.first_name, username=p.username) for p in friends]
    await app.runner.run(partial(_add, chat, members))


async def regulars(work: Work, group_id: int) -> list[int]:
    """Returns the ids of the club's guests, and adds those that it does not have."""
    known = {guest.name: guest.id for guest in await work.tx.guests.of(group_id)}
    return [known.get(name) or (await work.tx.people.add_guest(name)).id for name in _GUESTS]


async def _add(chat: ChatProfile, members: Sequence[Profile], work: Work) -> None:
    group, random = await meet_group(work, chat), Random(1)
    people = [(await meet(work, member, in_private=False)).id for member in members]
    people += await regulars(work, group.id)
    season = await open_season(work, group, "Campionato sociale", SeasonRules(best=_BEST))
    since_friday = (local_time(work.now, group).weekday() - _FRIDAY) % 7 or 7
    for weeks in reversed(range(_EVENINGS)):
        ended_at = work.now - (since_friday + 7 * weeks) * _DAY
        tournament = await _add_evening(work, group, people, ended_at, random)
        await work.tx.seasons.set_counts(season.id, tournament.id, counts=True)
        await keep_places(work, tournament.id)


async def _add_evening(
    work: Work, group: Group, people: list[int], ended_at: float, random: Random
) -> Tournament:
    """Stores a finished tournament directly, so that the chat hears nothing of it."""
    settings = TournamentSettings(kind=Kind.SWISS, size=_PAIRS, format=Format(2), cards=True)
    empty, players = Competition.open(settings), random.sample(people, 2 * _PAIRS)
    pairs = zip(players[::2], players[1::2], strict=True)
    played = empty.enter_all([Entrant(pair) for pair in pairs], random)
    while played.in_play:
        winner, loser = random.sample((match := played.in_play[0]).entries, 2)
        played = played.record(match.id, {winner: 2, loser: random.randrange(2)})
    tournament = Tournament(
        group=group,
        competition=empty,
        opener_id=people[0],
        phase=Phase.FINISHED,
        opened_at=ended_at,
        ended_at=ended_at,
    )
    await work.tx.tournaments.add(tournament)
    for player in (people[0], *players):
        await work.tx.followers.add(tournament.id, player)
    await work.tx.competitions.save(tournament.id, empty, played, changes(empty, played), ended_at)
    return tournament
