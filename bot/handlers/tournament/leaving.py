"""Leaving a tournament, calling it off, and stepping in for someone who has left."""

from bot.handlers.request import Answer, Option, Request
from bot.handlers.tournament.finding import follow, is_organiser, nearby
from bot.screens.actions import Dismiss, Leave
from bot.screens.drawing import button, keyboard
from bot.screens.notice import Notice
from bot.screens.tournament import actions
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText, private_heading
from bot.services.refusal import Refusal
from bot.services.tournament import replacing
from bot.services.tournament.refusals import check_live, explained
from bot.texts import Say
from bot.texts.markup import to_plain
from storage.tournaments.logbook import Deed
from storage.tournaments.tournament import Tournament


async def tournaments_to_leave(request: Request) -> list[Option]:
    """At a table, one leaves only one's own seat: the partner may want to play on."""
    me, options = request.person.id, []
    seated = {t.tournament_id: t for t in await request.work.tx.tables.of_person(me)}
    for tournament in await nearby(request):
        sheet, table = await Sheet.of(request.work.tx, tournament), seated.get(tournament.id)
        label, standing = _label(tournament), tournament.bracket.live_players.get(me)
        if table and table.has_present(me):
            options.append(Option(label, Leave(table=table.id)))
        elif standing and tournament.is_live:
            withdrawal = actions.Withdraw(tournament=tournament.id, entry=standing.entry.id)
            options.append(Option(label, withdrawal))
        elif me in sheet.invitations or sheet.request_of(me):
            options.append(Option(label, actions.TakeBack(tournament=tournament.id)))
    return options


async def tournaments_to_cancel(request: Request) -> list[Option]:
    live = [tournament for tournament in await nearby(request) if tournament.is_live]
    theirs = [tournament for tournament in live if is_organiser(request, tournament)]
    if request.group and not await request.work.tx.tables.casual_in(request.group.id):
        theirs = live  # It is all that they can mean, so they are told who may.
    return [Option(_label(t), actions.Order(tournament=t.id, deed=Deed.CANCEL)) for t in theirs]


async def withdraw(request: Request, action: actions.Withdraw) -> Answer:
    sheet = await follow(request, action.tournament)
    check_live(sheet.tournament)
    standing = sheet.bracket.live_players.get(request.person.id)
    if standing is None or standing.entry.id != action.entry:
        raise Refusal(lambda t: t("You aren't in that pair, or it is already out."))
    if action.confirmed:
        await request.dismiss()
        await replacing.withdraw(request.work, sheet, action.entry)
        return lambda t: t("Your entry has been withdrawn.")
    yes = action.model_copy(update={"confirmed": True})
    question = Notice.of(
        lambda t: t(
            "Withdraw {pair} from the tournament? It goes for both of you.",
            pair=TournamentText(t, sheet).pair(action.entry),
        ),
        lambda t: keyboard(
            [button(t("🚪 Yes, withdraw"), yes, "danger"), button(t("No, we stay"), Dismiss())]
        ),
    )
    await request.show(question)
    return None


async def step_in(request: Request, action: actions.StepIn) -> Answer:
    sheet, person = await follow(request, action.tournament), request.person
    check_live(sheet.tournament)
    if not await request.work.tx.brackets.wants_substitute(sheet.id, action.leaving):
        raise Refusal(lambda t: t("That seat no longer needs a substitute."))

    def cause(text: TournamentText) -> str:
        return text.t(
            "🔄 {name} takes over from {absent}.",
            name=text.name(person.id),
            absent=text.name(action.leaving),
        )

    with explained(sheet, person.id):
        await replacing.put_in(request.work, sheet, action.leaving, person, cause)
    return lambda t: t("You're in.")


def _label(tournament: Tournament) -> Say:
    return lambda t: to_plain(private_heading(t, tournament))
