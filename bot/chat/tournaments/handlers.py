"""What a player does about a tournament: entering, looking at the bracket, and leaving."""

from functools import partial

from bot.chat.tournaments import buttons
from bot.chat.tournaments.audience import in_group
from bot.chat.tournaments.board import Board, InvitationInGroup
from bot.chat.tournaments.bracket import BracketScreen
from bot.chat.tournaments.choosing import candidates, which
from bot.chat.tournaments.news import (
    InviteeName,
    PlayerNames,
    TournamentName,
)
from bot.chat.tournaments.partners import (
    WHO_IS_THAT,
    known_people,
    named_partner,
    with_register_button,
)
from bot.chat.tournaments.room.buttons import (
    ShowTables,
)
from bot.chat.tournaments.room.tables import TablesScreen
from bot.chat.tournaments.standings import StandingsScreen
from bot.chat.tournaments.status import PlayerStatus
from bot.chat.ui.notice import Choice, Notice, Words, confirmation, say
from bot.chat.ui.request import Alert, Answer, Quietly, Request
from bot.chat.ui.screen import resend, show
from bot.chat.updates import Command
from bot.services.errors import NotAvailable
from bot.services.tournaments import access, door, entering, leaving, seating
from bot.services.tournaments.entering import Reached
from bot.services.tournaments.state import TournamentState
from storage.people.people import Person
from storage.tournaments.tournaments import Tournament

_ENTERED = say("You're in.")


async def register(request: Request) -> Answer:
    takes = partial(entering.takes, request.person.id)
    if len(found := await candidates(request, takes)) > 1 and _names_someone(request):
        await _ask_where(request, found)
        return None
    tournament = await which(request, takes, button=lambda t: buttons.Register(tournament=t.id))
    settings = tournament.competition.settings
    partner = None if settings.enters_alone else await named_partner(request, tournament)
    return await _register(request, tournament, partner)


async def _ask_where(request: Request, tournaments: list[Tournament]) -> None:
    """Asks which tournament. Each button carries the partner whom the command names."""
    choices = []
    for each in tournaments:
        action = buttons.RegisterWith(tournament=each.id)
        if not each.competition.settings.enters_alone:
            partner = await named_partner(request, each, among=tournaments)
            if isinstance(partner, int) and request.group:
                await request.work.tx.followers.add(each.id, partner)
            action = action.but(**{"username" if isinstance(partner, str) else "partner": partner})
        choices.append((Choice.of(TournamentName(tournament=each.id), action),))
    await request.send(Notice(words=say("Which tournament?"), choices=tuple(choices)))


async def register_with(request: Request, action: buttons.RegisterWith) -> Answer:
    tournament = (await access.as_player(request.work, request, action.tournament)).tournament
    if action.partner and action.partner not in await known_people(request, tournament):
        raise NotAvailable
    await request.dismiss()
    return await _register(request, tournament, action.partner or action.username)


async def _register(request: Request, tournament: Tournament, partner: int | str | None) -> Answer:
    work, person = request.work, request.person
    if partner is None:
        answer = await look_for_partner(request, buttons.Register(tournament=tournament.id))
        if request.group:  # Its buttons are the next step, so it must be in sight.
            await resend(work, Board(tournament=tournament.id), in_group(tournament))
        return answer
    if isinstance(partner, int) and request.group:
        await work.tx.followers.add(tournament.id, partner)
    state = await access.as_player(work, request, tournament.id)
    if isinstance(partner, str):
        progress = await entering.invite_by_username(work, state, person, partner)
    elif partner in state.people:
        progress = await entering.invite(work, state, person, partner)
    else:
        raise with_register_button(WHO_IS_THAT, tournament)
    if progress is Reached.INVITED:
        question = InvitationInGroup(tournament=state.id, inviter=person.id)
        await show(work, question, in_group(tournament))
    return Quietly(_words(state, person, progress))


async def reenter(request: Request) -> Answer:
    if _names_someone(request):
        return await register(request)
    me = request.person.id
    tournament = await which(
        request,
        lambda each: each.competition.allows_reentry and me in each.competition.entry_counts,
        partial(entering.takes, me),
        button=lambda each: buttons.Reenter(tournament=each.id),
    )
    answer = await enter_again(request, buttons.Reenter(tournament=tournament.id))
    if request.group is None:  # Their status says what has come of it, so it must be in sight.
        await request.send(PlayerStatus(tournament=tournament.id))
    return answer


async def look_for_partner(request: Request, action: buttons.Register) -> Answer:
    work, person = request.work, request.person
    state = await access.as_player(work, request, action.tournament)
    progress = await entering.look_for_partner(work, state, person, anyone=action.anyone)
    return _answer(request, state, progress)


async def invite(request: Request, action: buttons.Invite) -> Answer:
    state = await access.as_player(request.work, request, action.tournament)
    is_new = action.partner not in state.people
    if is_new:  # One of several namesakes, who has only played at the group's tables so far.
        if action.partner not in await known_people(request, state.tournament):
            raise NotAvailable
        await request.work.tx.followers.add(state.id, action.partner)
        state = await TournamentState.of(request.work.tx, state.tournament)
    if action.partner == request.person.id:
        return _answer(request, state, Reached.LOOKING)
    progress = await entering.invite(request.work, state, request.person, action.partner)
    if is_new and progress is Reached.INVITED:
        question = InvitationInGroup(tournament=state.id, inviter=request.person.id)
        await show(request.work, question, in_group(state.tournament))
    return _answer(request, state, progress)


async def reply(request: Request, action: buttons.Reply) -> Answer:
    work, person = request.work, request.person
    if action.accepts:
        state = await access.as_player(work, request, action.tournament)
        return _answer(request, state, await entering.accept(work, state, person, action.inviter))
    state = await access.as_follower(work, request, action.tournament)
    await entering.decline(work, state, person, action.inviter)
    return say("I've told them.")


async def enter_again(request: Request, action: buttons.Reenter) -> Answer:
    state = await access.as_player(request.work, request, action.tournament)
    return _answer(request, state, await entering.reenter(request.work, state, request.person))


async def take_back(request: Request, action: buttons.TakeBack) -> Answer:
    state = await access.as_player(request.work, request, action.tournament)
    await entering.take_back(request.work, state, request.person)
    await request.dismiss()
    return say("Taken back.")


async def check_in(request: Request, action: buttons.CheckIn) -> Answer:
    state = await access.as_follower(request.work, request, action.tournament)
    await door.check_in(request.work, state, request.person.id, here=action.here)
    return say("✅ You're checked in.") if action.here else say("Done.")


async def go_home(request: Request, action: buttons.GoHome) -> None:
    state = await access.as_player(request.work, request, action.tournament)
    await entering.go_home(request.work, state, request.person)


async def withdraw(request: Request, action: buttons.Withdraw) -> Answer:
    state = await access.as_player(request.work, request, action.tournament)
    entry = leaving.own_entry(state, request.person, action.entry)
    if action.confirmed:
        await request.dismiss()
        await leaving.withdraw(request.work, state, entry.id)
        return say("Your entry has been withdrawn.")
    pair = PlayerNames.of(state.id, *entry.players)
    question = say("Withdraw {pair} from the tournament? It goes for both of you.", pair=pair)
    yes, no = action.but(confirmed=True), say("No, we stay")
    if len(entry.players) != 2:
        question, no = say("Withdraw {pair}?", pair=pair), say("No")
    await request.show(confirmation(question, say("🚪 Yes, withdraw"), yes, no))
    return None


async def step_in(request: Request, action: buttons.StepIn) -> Answer:
    state = await access.as_player(request.work, request, action.tournament)
    await leaving.step_in(request.work, state, request.person, action.leaving)
    return _ENTERED


async def set_ready(request: Request, action: buttons.Ready) -> None:
    state = await access.as_player(request.work, request, action.tournament)
    state.check_live()
    await seating.set_ready(
        request.work, state, request.person.id, action.match, ready=action.ready
    )


async def bracket(request: Request) -> None:
    for tournament in await candidates(request, lambda each: each.competition.is_at_knock_out):
        await show_bracket(request, buttons.ShowBracket(tournament=tournament.id))


async def standings(request: Request) -> None:
    def show(tournament: Tournament) -> buttons.ShowStandings:
        return buttons.ShowStandings(tournament=tournament.id)

    tournament = await which(request, lambda each: each.competition.standings, button=show)
    await show_standings(request, show(tournament))


async def show_standings(request: Request, action: buttons.ShowStandings) -> None:
    entry = await _own_entry(request, action.tournament)
    view = StandingsScreen(entry=entry, **dict(action))
    await (request.send(view) if action.page is None else request.show(view))


async def show_bracket(request: Request, action: buttons.ShowBracket) -> None:
    entry = await _own_entry(request, action.tournament)
    view = BracketScreen(tournament=action.tournament, page=action.page, entry=entry)
    await (request.send(view) if action.page is None else request.show(view))


async def _own_entry(request: Request, tournament_id: int) -> int | None:
    """Refuses a tournament that is not theirs to see."""
    tournament = await access.tournament_for(request.work, request, tournament_id)
    state = await TournamentState.of(request.work.tx, tournament)
    progress = state.progress_of(request.person.id)
    return progress.entry.id if progress else None


def _names_someone(request: Request) -> bool:
    """Returns whether the command names a partner, which a reply to the bot does not."""
    named = request.update.named if isinstance(request.update, Command) else None
    return bool(request.arguments or (named and named.user))


def _answer(request: Request, state: TournamentState, progress: Reached) -> Answer:
    words = _words(state, request.person, progress)
    if request.group is None:
        return Quietly(words)
    return words if progress is Reached.ENTERED else Alert(words)


def _words(state: TournamentState, person: Person, progress: Reached) -> Words:
    match progress:
        case Reached.LOOKING:
            label = say("🤝 With {name}", name=PlayerNames.of(state.id, person.id))
            return say(
                "Now your partner taps “{label}” under the tournament's message, and you confirm.",
                label=label,
            )
        case Reached.INVITED:
            name = InviteeName(tournament=state.id, inviter=person.id)
            return say("⏳ Waiting for {name} to say yes. No place is held until then.", name=name)
        case Reached.SINGLE:
            return say("You'll be paired with the next player who has no partner.")
        case Reached.NEEDS_A_THIRD:
            return say("That makes two of you. You still need a third.")
        case Reached.IN_THE_DRAW:
            return say("🎲 You're in. Your partner will be drawn by lot.")
        case Reached.REQUESTED if state.enters_alone:
            return say("The organiser still has to approve your entry.")
        case Reached.REQUESTED:
            return say("You have both agreed. The organiser still has to approve your entry.")
        case Reached.ENTERED:
            return say("You're entered.") if state.enters_alone else _ENTERED


async def tables(request: Request) -> None:
    def show_its(tournament: Tournament) -> ShowTables:
        return ShowTables(tournament=tournament.id)

    tournament = await which(request, lambda each: each.competition.in_play, button=show_its)
    await show_tables(request, show_its(tournament))


async def show_tables(request: Request, action: ShowTables) -> None:
    await access.tournament_for(request.work, request, action.tournament)
    view = TablesScreen(tournament=action.tournament, page=action.page or 0)
    await (request.send(view) if action.page is None else request.show(view))
