"""/register and /reenter, and the buttons that do the same."""

import re

from bot.handlers.request import Alert, Answer, Quietly, Request
from bot.handlers.tournament.finding import follow, meant, tournament_here
from bot.intake.events import Command, Named
from bot.screens.drawing import button, keyboard
from bot.screens.tournament import actions
from bot.screens.tournament.board import Board
from bot.screens.tournament.calls import invitee_name
from bot.screens.tournament.card import PlayerCard
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText
from bot.services import chats
from bot.services.refusal import Refusal
from bot.services.tournament import entering, showing
from bot.services.tournament.entering import Progress
from bot.texts import Say, Texts
from storage.people import Person
from storage.tournaments.tournament import Tournament

_USERNAME = re.compile(r"@?([A-Za-z]\w{2,31})", re.ASCII)


async def register(request: Request) -> Answer:
    tournament = (await meant(request))[0]
    named = _named(request, tournament)
    if named is None:
        answer = await look(request, actions.Register(tournament=tournament.id))
        if request.group:  # Its buttons are the next step, so it must be in sight.
            place = showing.group_place(tournament)
            await request.work.show(Board(tournament=tournament.id), place, repost=True)
        return answer
    work, person = request.work, request.person
    partner = await _person_named(request, named)
    if partner and named.user and request.group:
        await work.tx.followers.add(tournament.id, partner.id)
    sheet = await follow(request, tournament.id)
    if partner and partner.id in sheet.people:
        progress = await entering.invite(work, sheet, person, partner.id, username=named.username)
    elif named.username:  # They may not be in the group, so they are asked only there.
        progress = await entering.invite_stranger(work, sheet, person, named.username)
    else:
        raise _with_register_button(
            lambda t: t(
                "Name your partner as @username, reply to a message of theirs, or tap Register."
            ),
            tournament,
        )
    if progress is Progress.INVITED:
        await entering.ask_in_group(work, sheet, person)
    return Quietly(_words(sheet, person, progress))


async def reenter(request: Request) -> Answer:
    tournaments, me = await meant(request), request.person.id
    is_out = (t for t in tournaments if t.takes_entries and me not in t.bracket.live_players)
    tournament = next(is_out, tournaments[0])
    named = request.event.named if isinstance(request.event, Command) else None
    if request.arguments or (named and named.user):  # A reply to the bot names no new partner.
        return await register(request)
    answer = await go_again(request, actions.Reenter(tournament=tournament.id))
    if request.group is None:  # The card says what has come of it, so it must be in sight.
        await request.send(PlayerCard(tournament=tournament.id))
    return answer


async def look(request: Request, action: actions.Register) -> Answer:
    sheet, person = await follow(request, action.tournament), request.person
    progress = await entering.look_for_partner(request.work, sheet, person, anyone=action.anyone)
    return _answer(request, sheet, progress)


async def invite(request: Request, action: actions.Invite) -> Answer:
    sheet = await follow(request, action.tournament)
    if action.partner not in sheet.people:
        raise Refusal(lambda t: t("That button no longer works."))
    if action.partner == request.person.id:
        return _answer(request, sheet, Progress.LOOKING)
    progress = await entering.invite(request.work, sheet, request.person, action.partner)
    return _answer(request, sheet, progress)


async def reply(request: Request, action: actions.Reply) -> Answer:
    if not action.accepts:
        tournament = await tournament_here(request, action.tournament)
        await request.work.tx.followers.add(tournament.id, request.person.id)
        sheet = await Sheet.of(request.work.tx, tournament)
        await entering.decline(request.work, sheet, request.person, action.inviter)
        return lambda t: t("I've told them.")
    sheet = await follow(request, action.tournament)
    progress = await entering.accept(request.work, sheet, request.person, action.inviter)
    return _answer(request, sheet, progress)


async def go_again(request: Request, action: actions.Reenter) -> Answer:
    sheet = await follow(request, action.tournament)
    return _answer(request, sheet, await entering.reenter(request.work, sheet, request.person))


async def take_back(request: Request, action: actions.TakeBack) -> Answer:
    await entering.take_back(request.work, await follow(request, action.tournament), request.person)
    await request.dismiss()
    return lambda t: t("Taken back.")


async def go_home(request: Request, action: actions.GoHome) -> Answer:
    await entering.go_home(request.work, await follow(request, action.tournament), request.person)
    return None


def _named(request: Request, tournament: Tournament) -> Named | None:
    """Whom the command names or replies to. A username may come without its @."""
    named = request.event.named if isinstance(request.event, Command) else None
    if typed := _USERNAME.fullmatch(request.arguments):
        named = named if named and named.user and not request.arguments.startswith("@") else None
        named = named or Named(username=typed[1])
    if named is None and request.arguments:
        raise _with_register_button(
            lambda t: t(
                "Name your partner as @username, reply to a message of theirs, or tap Register."
            ),
            tournament,
        )
    if named and (named.is_bot or (named.username or "").lower().endswith("bot")):
        raise _with_register_button(
            lambda t: t(
                "A bot or a channel can't be your partner. Name a person, or tap Register."
            ),
            tournament,
        )
    return named


def _with_register_button(say: Say, tournament: Tournament) -> Refusal:
    action = actions.Register(tournament=tournament.id)
    return Refusal(say, lambda t: keyboard([button(t("✍️ Register"), action)]))


async def _person_named(request: Request, named: Named) -> Person | None:
    if named.user:
        return await chats.meet(request.work, named.user)
    return await request.work.tx.people.with_username(named.username or "")


def _answer(request: Request, sheet: Sheet, progress: Progress) -> Answer:
    say = _words(sheet, request.person, progress)
    if request.group is None:
        return Quietly(say)
    return say if progress is Progress.ENTERED else Alert(say)


def _words(sheet: Sheet, person: Person, progress: Progress) -> Say:
    def say(t: Texts) -> str:
        text = TournamentText(t, sheet)
        if progress is Progress.INVITED:
            return t(
                "⏳ Waiting for {name} to say yes. No place is held until then.",
                name=invitee_name(text, sheet.invitations[person.id]),
            )
        return {
            Progress.LOOKING: t(
                "Now your partner taps “{label}” under the tournament's message, and you confirm.",
                label=t("🤝 With {name}", name=text.name(person.id)),
            ),
            Progress.SINGLE: t("You'll be paired with the next player who has no partner."),
            Progress.REQUESTED: t(
                "You have both agreed. The organiser still has to approve your entry."
            ),
        }.get(progress, t("You're in."))

    return say
