"""A night with real cards for one visitor, who keeps the scores and plays too."""

from functools import partial

from bot.app import App
from bot.chat.tournaments.buttons import OpenPage, PageName
from bot.chat.ui.notice import Choice, Notice, say
from bot.chat.ui.screen import Destination, show
from bot.demo.season import regulars
from bot.services.people.profiles import ChatProfile, Profile, meet, meet_group
from bot.services.tournaments import lifecycle, wall
from bot.services.tournaments.advance import apply
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from engine.match import Format
from engine.tournament import Competition, Entrant, Kind, Settings

_TABLES = 3
_ROUND_MINUTES = 20
_FEE = 1000


async def start_cards_night(app: App, visitor: Profile, chat: ChatProfile) -> int:
    """Opens ten pairs in two groups in place of the group's tournaments, and returns the id."""
    return await app.runner.run(partial(_open, visitor, chat))


async def _open(visitor: Profile, chat: ChatProfile, work: Work) -> int:
    person = await meet(work, visitor, in_private=True)
    group = await meet_group(work, chat)
    for old in await work.tx.tournaments.live_in(group.id):
        await lifecycle.cancel(work, await TournamentState.of(work.tx, old))
    players = [person.id, *await regulars(work, group.id)]
    pairs = [Entrant(pair) for pair in zip(players[::2], players[1::2], strict=True)]
    empty = Competition.open(Settings(Kind.GROUPS, len(pairs), Format(2)))
    tournament = await lifecycle.open_tournament(work, person, group, None, empty, cards=True)
    settings = tournament.settings.but(room_tables=_TABLES, round_minutes=_ROUND_MINUTES, fee=_FEE)
    tournament.wall_token = wall.new_token(work.random)
    for player in players:
        await work.tx.followers.add(tournament.id, player)
    await apply(work, tournament, empty.configure(settings).enter_all(pairs, work.random))
    page = Choice.of(say("📺 Wall page"), OpenPage(tournament=tournament.id, page=PageName.WALL))
    offer = Notice(words=say("Tonight's wall page is on."), choices=((page,),), silent=True)
    await show(work, offer, Destination(person.id))
    return tournament.id
