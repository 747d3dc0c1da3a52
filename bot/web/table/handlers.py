"""What a page may ask for. Each calls the service that the chat's button does."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.services import errors
from bot.services.people import settings
from bot.services.tables import absence, daily, friends, lobby, play, review, talk, teaching
from bot.services.tournaments import access, door, entering, seating
from bot.services.work import Work
from bot.texts import CATALOGUES, Texts
from bot.texts.reasons import reason_words
from bot.views.daily import daily_view, score_rows
from bot.views.prospects import Step
from bot.views.tournament import TournamentView
from bot.web.table import frames, sheets
from bot.web.table.views import Json
from engine.errors import RuleError
from engine.moves import parse_move
from storage.people.groups import Group
from storage.people.people import Person
from storage.tables.tables import Table

_MOST_FRIENDS = 50


@dataclass(frozen=True, slots=True)
class Asker:
    """A person on a page. They ask in no group, and so are no admin."""

    person: Person
    t: Texts
    group: Group | None = None

    def is_admin(self, group: Group) -> bool:
        return False


async def move(work: Work, asker: Asker, frame: frames.Move) -> None:
    try:
        made = parse_move(frame.move)
    except RuleError:
        raise errors.NotYourCard from None
    turn = play.Turn(frame.table, frame.deal, frame.number)
    try:
        await play.make_move(work, asker.person, turn, made)
    except (errors.NotYourTurn, errors.StaleMove, errors.MatchOver, errors.MatchPaused):
        # A page that has reconnected cannot know whether its move arrived, and sends it again.
        if not await play.has_made(work, asker.person, turn, made):
            raise


async def signal(work: Work, asker: Asker, frame: frames.SendSignal) -> None:
    await play.send_signal(work, asker.person, frame.table, frame.signal)


async def hint(work: Work, asker: Asker, frame: frames.Hint) -> Json:
    found, reason = await play.hint(work, asker.person, frame.table)
    why = reason_words(asker.t, reason, asker.person.deck)
    return {"hint": {"move": str(found.move), "chance": found.chance, "reason": why}}


async def teach(work: Work, asker: Asker, frame: frames.Teach) -> None:
    await teaching.set_teaching(work, asker.person, on=frame.on)


async def leave(work: Work, asker: Asker, frame: frames.Leave) -> None:
    await absence.leave_table(work, asker.person, await _table(work, asker, frame))


async def back(work: Work, asker: Asker, frame: frames.Back) -> None:
    await absence.come_back(work, asker.person, frame.table)


async def invite_substitute(work: Work, asker: Asker, frame: frames.InviteSubstitute) -> None:
    await absence.invite_substitute(work, asker.person, frame.table)


async def concede(work: Work, asker: Asker, frame: frames.Concede) -> None:
    await absence.concede(work, asker.person, frame.table)


async def set_level(work: Work, asker: Asker, frame: frames.SetLevel) -> None:
    await lobby.set_solo_level(work, asker.person, frame.table, frame.level)


async def ask_review(work: Work, asker: Asker, frame: frames.Review) -> None:
    await review.ask_for_review(work, asker.person, await _table(work, asker, frame), frame.deal)


async def next_deal(work: Work, asker: Asker, frame: frames.NextDeal) -> None:
    await play.ask_for_deal(work, asker.person, frame.table, frame.after)


async def rematch(work: Work, asker: Asker, frame: frames.Rematch) -> Json:
    table = await _table(work, asker, frame)
    return {"table": (await lobby.rematch(work, asker, table, one_more=frame.one_more)).id}


async def say(work: Work, asker: Asker, frame: frames.Say) -> None:
    await talk.speak(work, asker.person, frame.table, frame.text, frame.phrase)


async def mute(work: Work, asker: Asker, frame: frames.Mute) -> None:
    await talk.set_muted(work, asker.person, muted=frame.muted)


async def remove(work: Work, asker: Asker, frame: frames.Remove) -> None:
    table = await _table(work, asker, frame)
    if (person := dict(table.people()).get(frame.seat)) is None:
        raise errors.NotAvailable
    await friends.remove_player(work, asker.person, table, person.id)


async def look_back(work: Work, asker: Asker, frame: frames.LookBack) -> Json:
    table = await review.table_to_look_back_at(work, asker, frame.table)
    if frame.deal > len(table.counted_deals):
        raise errors.DealUnfinished
    number = table.counted_deals[frame.deal - 1]
    stored = await review.finished_deal(work.tx, table, number)
    holders = await work.tx.handovers.holders(table)
    return {"look_back": sheets.look_back(asker.t, holders, number, stored)}


async def set_terms(work: Work, asker: Asker, frame: frames.SetTerms) -> None:
    table = await _table(work, asker, frame)
    await lobby.set_format(work, asker.person, table, frame.target, frame.players)


async def add_computer(work: Work, asker: Asker, frame: frames.AddComputer) -> None:
    table = await _table(work, asker, frame)
    await lobby.add_computer(work, asker.person, table, frame.level, frame.seat)


async def remove_computers(work: Work, asker: Asker, frame: frames.RemoveComputers) -> None:
    await lobby.remove_computers(work, asker.person, await _table(work, asker, frame))


async def set_clock(work: Work, asker: Asker, frame: frames.SetClock) -> None:
    await friends.set_clock(work, asker.person, await _table(work, asker, frame), frame.seconds)


async def set_option(work: Work, asker: Asker, frame: frames.SetOption) -> None:
    table = await _table(work, asker, frame)
    await friends.set_option(work, asker.person, table, frame.name, on=frame.on)


async def change_sides(work: Work, asker: Asker, frame: frames.ChangeSides) -> None:
    await lobby.join(work, asker.person, await _table(work, asker, frame), frame.side)


async def free_seats(work: Work, asker: Asker, frame: frames.FreeSeats) -> None:
    table = await _table(work, asker, frame)
    lobby.check_may_arrange(asker.person, table)
    await lobby.free_kept_seats(work, table)


async def play_computer(work: Work, asker: Asker, frame: frames.PlayComputer) -> Json:
    """Starts a private game, or returns the one that they have going."""
    table = await lobby.solo_game_of(work, asker.person) or await lobby.start_solo(
        work, asker.person, frame.target, frame.players, frame.level
    )
    return {"table": table.id}


async def play_friends(work: Work, asker: Asker, frame: frames.PlayFriends) -> Json:
    filling = await friends.filling_for(work, asker.person)
    return {"table": (filling or await friends.open_table(work, asker.person)).id}


async def play_daily(work: Work, asker: Asker, frame: frames.PlayDaily) -> Json:
    return {"table": (await daily.attempt(work, asker.person)).id}


async def daily_result(work: Work, asker: Asker, frame: frames.Daily) -> Json:
    tx, me = work.tx, asker.person.id
    if (day := (await _table(work, asker, frame)).day) is None:
        raise errors.NotAvailable
    attempts = (await tx.daily.open_to(day, me))[:_MOST_FRIENDS]
    own, rows = await daily_view(tx, asker.t, day, me), await score_rows(tx, asker.t, day, attempts)
    return {"daily": {"own": own, "friends": rows}}


async def set_language(work: Work, asker: Asker, frame: frames.SetLanguage) -> None:
    if frame.language not in CATALOGUES:
        raise errors.NotAvailable
    await settings.set_language(work, asker, frame.language)


async def set_deck(work: Work, asker: Asker, frame: frames.SetDeck) -> None:
    await settings.set_deck(work, asker, frame.deck)


async def take_step(work: Work, asker: Asker, frame: frames.TakeStep) -> None:
    state, person = await access.as_player(work, asker, frame.tournament), asker.person
    match frame.step:
        case Step.REGISTER:
            await entering.look_for_partner(work, state, person, anyone=True)
        case Step.REENTER:
            await entering.reenter(work, state, person)
        case Step.ACCEPT:
            await entering.accept(work, state, person, frame.subject)
        case Step.DECLINE:
            await entering.decline(work, state, person, frame.subject)
        case Step.TAKE_BACK:
            await entering.take_back(work, state, person)
        case Step.CHECK_IN:
            await door.check_in(work, state, person.id, here=True)
        case Step.READY:
            await seating.set_ready(work, state, person.id, frame.subject, ready=True)


async def standings(work: Work, asker: Asker, frame: frames.Standings) -> Json:
    view = TournamentView(asker.t, await access.as_follower(work, asker, frame.tournament))
    return {"standings": sheets.standings(view, asker.person.id)}


async def _table(work: Work, asker: Asker, frame: frames.TableFrame) -> Table:
    return await lobby.table_for(work, asker, frame.table)


# What a handler returns goes into the `done` frame.
HANDLERS: Mapping[type[frames.Frame], Callable[[Work, Asker, Any], Awaitable[Json | None]]] = {
    frames.Move: move,
    frames.SendSignal: signal,
    frames.Hint: hint,
    frames.Teach: teach,
    frames.Leave: leave,
    frames.Back: back,
    frames.InviteSubstitute: invite_substitute,
    frames.Concede: concede,
    frames.SetLevel: set_level,
    frames.Review: ask_review,
    frames.NextDeal: next_deal,
    frames.Rematch: rematch,
    frames.Say: say,
    frames.Mute: mute,
    frames.Remove: remove,
    frames.LookBack: look_back,
    frames.SetTerms: set_terms,
    frames.AddComputer: add_computer,
    frames.RemoveComputers: remove_computers,
    frames.SetClock: set_clock,
    frames.SetOption: set_option,
    frames.ChangeSides: change_sides,
    frames.FreeSeats: free_seats,
    frames.PlayComputer: play_computer,
    frames.PlayFriends: play_friends,
    frames.PlayDaily: play_daily,
    frames.Daily: daily_result,
    frames.SetLanguage: set_language,
    frames.SetDeck: set_deck,
    frames.TakeStep: take_step,
    frames.Standings: standings,
}
