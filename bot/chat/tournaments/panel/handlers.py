"""The organiser's buttons, and the little that they type."""

from datetime import datetime

from bot.chat.tournaments.arguments import read_time, read_zone
from bot.chat.tournaments.buttons import GetSpreadsheet, OpenPage, Organise, Page
from bot.chat.tournaments.panel.questions import AskedFirst, question
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.panel.settings import time_setting
from bot.chat.tournaments.panel.spreadsheet import Spreadsheet
from bot.chat.ui.notice import confirmation, say
from bot.chat.ui.request import Answer, Refused, Request
from bot.chat.ui.screen import Destination, refresh, resend, show, show_privately, unpack_screen
from bot.chat.updates import Tap
from bot.services.errors import NotAvailable
from bot.services.tables.lobby import check_reachable
from bot.services.tournaments.access import as_organiser
from bot.services.tournaments.organiser import Cancel, OrganiserAction, perform
from bot.services.tournaments.settings import SetName, SetZone
from bot.texts.names import TITLE_LENGTH, clean
from storage.people.groups import local_time
from storage.tournaments.log import ActionKind

# The page that the panel shows after an action. After any other, it stays where it is.
_PAGE_AFTER = {
    ActionKind.FORMAT: Page.FORMATS,
    ActionKind.DEADLINE: Page.DEADLINES,
    **dict.fromkeys(
        (ActionKind.START_TIME, ActionKind.CLOSING_TIME, ActionKind.TIME_ZONE, ActionKind.HOLD),
        Page.SETTINGS,
    ),
    **dict.fromkeys(
        (
            *(ActionKind.CLOSE, ActionKind.PAUSE, ActionKind.RESUME, ActionKind.CANCEL),
            *(ActionKind.FORFEIT, ActionKind.DOUBLE_FORFEIT, ActionKind.WITHDRAW, ActionKind.UNDO),
            *(ActionKind.SUBSTITUTE, ActionKind.INVITE_SUBSTITUTE),
            *(ActionKind.REINSTATE, ActionKind.RECONSIDER),
        ),
        Page.MAIN,
    ),
}
_QUESTIONS = (Page.NAME, Page.TIME_ZONE, Page.START_TIME, Page.CLOSING_TIME, Page.DEADLINE)
_UNKNOWN_ZONE = say(
    "I don't know that time zone. Try a big city near you, such as Rome or New York."
)


async def follow_link(request: Request, value: str) -> Answer:
    if not (value.isdecimal() and len(value) < 19):
        raise Refused(say("That link has expired. Ask again in the group."))
    return await open_page(request, OpenPage(tournament=int(value)))


async def open_page(request: Request, action: OpenPage) -> Answer:
    await as_organiser(request.work, request, action.tournament)
    check_reachable(request.person)
    panel = Panel(at=action)
    if await _is_on_panel(request, panel):
        await request.show(panel)
    else:
        await resend(request.work, panel, Destination(request.person.id))
    return say("The panel is in our private chat.") if request.group else None


async def organise(request: Request, tapped: Organise) -> Answer:
    if (action := tapped.action()) is None:
        raise NotAvailable
    if tapped == Organise.to_cancel(tapped.tournament):
        (await as_organiser(request.work, request, tapped.tournament)).check_live()
        yes = Organise.of(tapped.tournament, action)
        words = say("Cancel the tournament for everyone? Its matches stop. This can't be undone.")
        await request.show(confirmation(words, say("Yes, cancel it"), yes, say("No, keep it")))
        return None
    if isinstance(action, AskedFirst):
        state = await as_organiser(request.work, request, tapped.tournament)
        if asking := await question(request.work, state, tapped, action):
            await request.show(asking)
            return None
    await perform(request.work, request, tapped.tournament, action)
    page = _PAGE_AFTER.get(action.kind)
    panel = Panel(at=OpenPage(tournament=tapped.tournament, page=page or Page.MAIN))
    if page and await _is_on_panel(request, panel):
        await request.show(panel)
    else:
        await refresh(request.work, panel)
        if page and tapped.confirmed is not None and await _page_shown(request, tapped.tournament):
            await show(request.work, panel, Destination(request.person.id))
        if isinstance(action, Cancel) or tapped.confirmed is not None:
            await request.dismiss()
    return say("Done.")


async def get_spreadsheet(request: Request, action: GetSpreadsheet) -> None:
    state = await as_organiser(request.work, request, action.tournament)
    await show_privately(request.work, Spreadsheet(tournament=state.id), [request.person.id])


async def read_answer(request: Request, text: str) -> bool:
    """Takes a name, a time or a time zone, if one of their panels is asking for it."""
    work = request.work
    for tournament in await work.tx.tournaments.followed_by(request.person.id):
        at = await _page_shown(request, tournament.id)
        if tournament.is_live and at and at.page in _QUESTIONS:
            action = _typed_action(at, text, local_time(work.now, tournament.group))
            await perform(work, request, tournament.id, action)
            page = _PAGE_AFTER.get(action.kind, Page.SETTINGS)
            await request.send(Panel(at=OpenPage(tournament=tournament.id, page=page)))
            return True
    return False


def _typed_action(at: OpenPage, text: str, now: datetime) -> OrganiserAction:
    if at.page is Page.NAME:
        return SetName(name=clean(text, TITLE_LENGTH))
    if at.page is Page.TIME_ZONE:
        if (zone := read_zone(text)) is None:
            raise Refused(_UNKNOWN_ZONE)
        return SetZone(zone=zone)
    if (when := read_time(text, now)) is None:
        raise Refused(say("I can't read that time. Try 21:30, tomorrow 21:30 or 27/12 21:30."))
    return time_setting(at, int(when.timestamp()))


async def _page_shown(request: Request, tournament_id: int) -> OpenPage | None:
    key = Panel(at=OpenPage(tournament=tournament_id)).key
    kept = await request.work.tx.messages.find(key, request.person.id)
    panel = unpack_screen(kept.screen) if kept else None
    return panel.at if isinstance(panel, Panel) else None


async def _is_on_panel(request: Request, panel: Panel) -> bool:
    """Whether the tapped message is the panel, or may become it because there is none."""
    if request.group or not isinstance(request.update, Tap):
        return False
    kept = await request.work.tx.messages.find(panel.key, request.person.id)
    return kept is None or kept.message_id == request.update.message_id
