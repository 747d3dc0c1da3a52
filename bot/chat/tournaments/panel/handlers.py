"""Handles the organiser's buttons, and the little that they type."""

from bot.chat.tournaments.buttons import (
    AnswerReplacement,
    GetSpreadsheet,
    OpenPage,
    Organise,
    PageName,
)
from bot.chat.tournaments.news import TournamentName
from bot.chat.tournaments.panel.questions import AskedFirst, question
from bot.chat.tournaments.panel.replacing import Replacement
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.panel.spreadsheet import Spreadsheet
from bot.chat.tournaments.panel.typed import typed_action
from bot.chat.ui.arguments import is_way_back
from bot.chat.ui.notice import NOT_AN_ORGANISER, Joined, Name, Notice, confirmation, say
from bot.chat.ui.request import Answer, Refused, Request
from bot.chat.ui.screen import Destination, Screen, refresh, resend, show_privately
from bot.chat.updates import PrivateText, Tap
from bot.services.errors import NotOrganiser, TournamentMovedOn
from bot.services.tables.lobby import check_reachable
from bot.services.tournaments.access import as_organiser, is_organiser, nearby, note_interest
from bot.services.tournaments.guests import ReplaceWithGuest
from bot.services.tournaments.organiser import Cancel, OrganiserAction, perform
from bot.services.tournaments.settings import ChangeSetting
from bot.services.tournaments.state import TournamentState
from storage.tournaments.log import ActionKind
from storage.tournaments.settings import Menu, Unit, described

# The page that the panel shows after an action. After any other, it stays where it is.
_PAGE_AFTER = {
    ActionKind.TIME_ZONE: PageName.SETTINGS,
    ActionKind.HOLD: PageName.REGISTRATION,
    ActionKind.WALL: PageName.WALL,
    **dict.fromkeys(
        (
            *(ActionKind.START_HERE, ActionKind.BACK_TO_DOOR, ActionKind.MERGE_GUESTS),
            *(ActionKind.CLOSE, ActionKind.PAUSE, ActionKind.RESUME, ActionKind.CANCEL),
            *(ActionKind.FORFEIT, ActionKind.DOUBLE_FORFEIT, ActionKind.WITHDRAW, ActionKind.UNDO),
            *(ActionKind.SUBSTITUTE, ActionKind.INVITE_SUBSTITUTE, ActionKind.REINSTATE),
            *(ActionKind.RECONSIDER, ActionKind.SWAP, ActionKind.START_MATCH),
            *(ActionKind.UNDO_WITHDRAWAL, ActionKind.CLEAR, ActionKind.UNCALL_ROUND),
        ),
        PageName.MAIN,
    ),
    **dict.fromkeys(
        (
            *(ActionKind.RENAME_GUEST, ActionKind.ERASE_GUEST, ActionKind.REENTER),
            *(ActionKind.RENAME_TEAM, ActionKind.ERASE_TEAM, ActionKind.SET_TEAM),
            *(ActionKind.SOMEONE_ELSE, ActionKind.JOIN_GUEST),
        ),
        PageName.PAIRS,
    ),
}
_PAGE_AFTER_SETTING = {"fee": PageName.EARLIER_FEES, "room_tables": PageName.MAIN}


async def follow_link(request: Request, value: str) -> Answer:
    if not (value.isdecimal() and len(value) < 19):
        raise Refused(say("That link has expired. Ask again in the group."))
    action = OpenPage(tournament=int(value))
    try:
        return await open_page(request, action)
    except NotOrganiser:
        await note_interest(request.work, request, action.tournament)
        await refresh(request.work, Panel(at=action))
        return NOT_AN_ORGANISER


async def open_page(request: Request, action: OpenPage) -> Answer:
    await as_organiser(request.work, request, action.tournament)
    check_reachable(request.person)
    panel = Panel(at=action)
    if await _is_on_panel(request, panel):
        await request.show(panel)
    else:
        await request.send_privately(panel)
    return say("The panel is in our private chat.") if request.group else None


async def organise(request: Request, tapped: Organise) -> Answer:
    if (action := tapped.action()) is None:
        # The button may be from a panel of an earlier release.
        return await open_page(request, OpenPage(tournament=tapped.tournament))
    if tapped == Organise.to_cancel(tapped.tournament):
        (await as_organiser(request.work, request, tapped.tournament)).check_live()
        yes = Organise.of(tapped.tournament, action)
        ask = say("Cancel the tournament for everyone? Its matches stop. This can't be undone.")
        words = Joined(parts=(TournamentName(tournament=tapped.tournament), ask))
        await request.show(confirmation(words, say("Yes, cancel it"), yes, say("No, keep it")))
        return None
    if isinstance(action, AskedFirst):
        state = await as_organiser(request.work, request, tapped.tournament)
        if asking := await question(request.work, state, tapped, action):
            # A list's answer has its only Undo button, so it must outlast a no.
            is_list = action.kind is ActionKind.TAKE_BACK_LIST
            await (request.send if is_list else request.show)(asking)
            return None
    await perform(request.work, request, tapped.tournament, action)
    if action.kind is ActionKind.TAKE_BACK_LIST:
        await request.show(Notice(words=say("↩️ That list is taken back.")))
        return None
    page = _page_after(action)
    panel = Panel.of(tapped.tournament, page or PageName.MAIN)
    if page and await _is_on_panel(request, panel):
        await request.show(panel)
    elif _is_a_time(action) and request.group is None:
        # Chosen from what a typed time could be.
        await request.dismiss()
        await request.send(panel)
    else:
        await refresh(request.work, panel)
        is_open = await request.work.tx.messages.find(panel.key, request.person.id)
        if page and is_open and tapped.confirmed is not None:
            # The question has taken them to the foot of the chat.
            await resend(request.work, panel, Destination(request.person.id))
        if isinstance(action, Cancel) or tapped.confirmed is not None:
            await request.dismiss()
    return say("Done.")


async def get_spreadsheet(request: Request, action: GetSpreadsheet) -> None:
    state = await as_organiser(request.work, request, action.tournament)
    await show_privately(request.work, Spreadsheet(tournament=state.id), [request.person.id])


async def read_way_back(request: Request, text: str) -> bool:
    """Takes a word such as "cancel" for Back, and never for a name. Replace asks for itself."""
    panel = await request.open_question() if is_way_back(text) else None
    if not isinstance(panel, Panel) or panel.at.page is PageName.SUBSTITUTE:
        return False
    await request.work.tx.questions.remove(request.person.id)
    await request.send(Notice(words=say("Nothing is changed.")))
    await request.send(Panel.of(panel.at.tournament))
    return True


async def read_stray_text(request: Request, text: str) -> bool:
    """Answers an organiser of real cards with the panel, which the greeting would push away."""
    for each in await nearby(request.work, request):
        panel = Panel.of(each.id)
        is_open = await request.work.tx.messages.find(panel.key, request.person.id)
        if each.cards and each.is_live and is_open and is_organiser(request, each):
            hint = say("I have changed nothing. Tap a button below first, and then type.")
            await request.send(Notice(words=hint))
            await request.send(panel)
            return True
    return False


async def read_answer(request: Request, text: str) -> bool:
    """Takes a typed answer, if the panel has the open question."""
    panel = await request.open_question()
    if not isinstance(panel, Panel):
        return False
    state = await as_organiser(request.work, request, panel.at.tournament)
    if not state.tournament.is_live and panel.at.page not in (
        PageName.GUEST,
        PageName.TEAM,
        PageName.PICK_TEAM,
        PageName.JOIN_GUEST,
    ):
        return False
    whole = request.update.lines if isinstance(request.update, PrivateText) else text
    action = typed_action(request.work, panel.at, whole or text, state.tournament.group)
    if asking := await _question_about_typed(request, state, action):
        await request.send(asking)
        return True
    await perform(request.work, request, state.id, action)
    page = _page_after(action) or PageName.SETTINGS
    await request.send(Panel.of(state.id, page))
    return True


async def answer_replacement(request: Request, action: AnswerReplacement) -> None:
    work = request.work
    state = await as_organiser(work, request, action.tournament)
    asked = await request.tapped_screen()
    if not (isinstance(asked, Replacement) and asked.tournament == state.id and asked.name):
        raise TournamentMovedOn
    await request.show(Replacement(tournament=state.id, leaving=asked.leaving))
    if action.accepts:
        replace = ReplaceWithGuest(leaving=asked.leaving, name=asked.name.written)
        await perform(work, request, state.id, replace)
    await request.send(Panel.of(state.id))


async def _question_about_typed(
    request: Request, state: TournamentState, action: OrganiserAction
) -> Screen | None:
    """Returns what must be asked before a typed answer is acted on, if anything."""
    if isinstance(action, ReplaceWithGuest):
        with state.refusing():
            known = await action.whom(request.work.tx, state)
        name = Name(people=(known,) if known else (), written=action.name)
        return Replacement(tournament=state.id, leaving=action.leaving, name=name)
    if isinstance(action, AskedFirst):
        return await question(request.work, state, Organise.of(state.id, action), action)
    return None


def _is_a_time(action: OrganiserAction) -> bool:
    return isinstance(action, ChangeSetting) and described()[action.name].unit is Unit.TIME


def _page_after(action: OrganiserAction) -> PageName | str | None:
    """Returns the page that the panel goes to, or None if it stays where it is."""
    if not isinstance(action, ChangeSetting):
        return _PAGE_AFTER.get(action.kind)
    if action.name in _PAGE_AFTER_SETTING:
        return _PAGE_AFTER_SETTING[action.name]
    setting = described()[action.name]
    if setting.unit is Unit.FORMAT:
        return PageName.FORMATS
    if setting.rounds:
        return action.name
    is_done = setting.typed or setting.unit is Unit.TIME or setting.menu is Menu.ROUNDS
    return (
        PageName(setting.menu)
        if setting.menu and is_done and setting.unit is not Unit.SWITCH
        else None
    )


async def _is_on_panel(request: Request, panel: Panel) -> bool:
    """Returns whether the tapped message is the panel, or may become it because there is none."""
    if request.group or not isinstance(request.update, Tap):
        return False
    kept = await request.work.tx.messages.find(panel.key, request.person.id)
    return kept is None or kept.message_id == request.update.message_id
