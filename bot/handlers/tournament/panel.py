"""The organiser's buttons, and the little that they type."""

from collections.abc import Awaitable, Callable

from bot.handlers.request import Answer, Request
from bot.handlers.tournament.arguments import read_time, read_zone
from bot.handlers.tournament.finding import as_organiser
from bot.intake.events import Tap
from bot.screens.actions import Dismiss
from bot.screens.drawing import button, keyboard
from bot.screens.notice import Notice
from bot.screens.screen import unpack_screen
from bot.screens.tournament.actions import Export, Order, Page, Turn
from bot.screens.tournament.export import Spreadsheet
from bot.screens.tournament.panel import Panel
from bot.services.refusal import Refusal
from bot.services.tournament import rulings, settings
from bot.services.tournament.organising import Organising
from bot.services.tournament.refusals import check_live, explained
from bot.services.work import Place
from storage.periods import local_time
from storage.tournaments.logbook import Deed

_Act = Callable[[Organising, int | None, int | None], Awaitable[None]]

# What each order does, and the page that the panel shows afterwards. None leaves it where it is.
_ORDERS: dict[Deed, tuple[_Act, Page | None]] = {
    Deed.CAP: (settings.set_cap, None),
    Deed.THIRD_PLACE: (settings.set_third_place, None),
    Deed.FORMAT: (settings.set_format, Page.FORMATS),
    Deed.TURN_CLOCK: (settings.set_turn_clock, None),
    Deed.NO_SHOW: (settings.set_no_show, None),
    Deed.START_TIME: (settings.set_start, Page.SETTINGS),
    Deed.CLOSING_TIME: (settings.set_closing, Page.SETTINGS),
    Deed.DEADLINE: (settings.set_deadline, Page.DEADLINES),
    Deed.TIME_ZONE: (settings.pick_zone, Page.SETTINGS),
    Deed.APPROVAL: (settings.set_approval, None),
    Deed.HOLD: (settings.hold_places, Page.SETTINGS),
    Deed.APPROVE: (rulings.approve, None),
    Deed.REJECT: (rulings.reject, None),
    Deed.PAID: (rulings.set_paid, None),
    Deed.CLOSE: (rulings.close, Page.MAIN),
    Deed.PAUSE: (rulings.pause, Page.MAIN),
    Deed.RESUME: (rulings.resume, Page.MAIN),
    Deed.FORFEIT: (rulings.forfeit, Page.MAIN),
    Deed.DOUBLE_FORFEIT: (rulings.double_forfeit, Page.MAIN),
    Deed.WITHDRAW: (rulings.withdraw, Page.MAIN),
    Deed.SUBSTITUTE: (rulings.substitute, Page.MAIN),
    Deed.CALL_SUBSTITUTE: (rulings.call_substitute, Page.MAIN),
    Deed.UNDO: (rulings.undo, Page.MAIN),
    Deed.CANCEL: (rulings.cancel, Page.MAIN),
}
_AFTER_THE_END = (Deed.PAID, Deed.UNDO)
_TIME_PAGES = (Page.START_TIME, Page.CLOSING_TIME, Page.DEADLINE)


async def follow_link(request: Request, value: str) -> Answer:
    if not (value.isdecimal() and len(value) < 19):
        raise Refusal(lambda t: t("That link has expired. Ask again in the group."))
    return await turn(request, Turn(tournament=int(value)))


async def turn(request: Request, action: Turn) -> Answer:
    await as_organiser(request, action.tournament)
    request.require_private_chat()
    panel = Panel(at=action)
    if await _is_on_panel(request, panel):
        await request.show(panel)
    else:
        await request.work.show(panel, Place(request.person.id), repost=True)
    return (lambda t: t("The panel is in our private chat.")) if request.group else None


async def order(request: Request, action: Order) -> Answer:
    sheet = await as_organiser(request, action.tournament)
    if action.deed not in _ORDERS:
        raise Refusal(lambda t: t("That button no longer works."))
    if action.deed not in _AFTER_THE_END:
        check_live(sheet.tournament)
    if action.deed is Deed.CANCEL and not action.value:
        await request.show(_confirm_cancel(action))
        return None
    act, page = _ORDERS[action.deed]
    with explained(sheet, reader_id=0):
        await act(Organising(request.work, sheet, request.person), action.subject, action.value)
    panel = Panel(at=Turn(tournament=sheet.id, page=page or Page.MAIN))
    if page and await _is_on_panel(request, panel):
        await request.show(panel)
    else:
        await request.work.refresh(panel)
        if action.deed is Deed.CANCEL:
            await request.dismiss()
    return lambda t: t("Done.")


async def export(request: Request, action: Export) -> Answer:
    sheet = await as_organiser(request, action.tournament)
    await request.work.show(Spreadsheet(tournament=sheet.id), Place(request.person.id))
    return None


async def read_answer(request: Request, text: str) -> bool:
    """A name, a time or a time zone, if one of the person's panels is open at that question."""
    for tournament in await request.work.tx.tournaments.followed_by(request.person.id):
        at = await _open_page(request, tournament.id)
        if tournament.is_live and at and at.page in (Page.NAME, Page.TIME_ZONE, *_TIME_PAGES):
            job = Organising(
                request.work, await as_organiser(request, at.tournament), request.person
            )
            with explained(job.sheet, reader_id=0):
                await _answer(job, at, text)
            page = Page.DEADLINES if at.page is Page.DEADLINE else Page.SETTINGS
            await request.send(Panel(at=Turn(tournament=at.tournament, page=page)))
            return True
    return False


async def _answer(job: Organising, at: Turn, text: str) -> None:
    if at.page is Page.NAME:
        await settings.set_name(job, text)
    elif at.page is Page.TIME_ZONE:
        if (zone := read_zone(text)) is None:
            raise Refusal(
                lambda t: t(
                    "I don't know that time zone. Try a big city near you, such as Rome or New "
                    "York."
                )
            )
        await settings.set_zone(job, zone)
    else:
        if (when := read_time(text, local_time(job.work.now, job.tournament.group))) is None:
            raise Refusal(
                lambda t: t("I can't read that time. Try 21:30, tomorrow 21:30 or 27/12 21:30.")
            )
        act, _ = _ORDERS[Deed(at.page.value)]
        await act(job, at.subject, int(when.timestamp()))


async def _open_page(request: Request, tournament_id: int) -> Turn | None:
    key = Panel(at=Turn(tournament=tournament_id)).key
    kept = await request.work.tx.messages.find(key, request.person.id)
    panel = unpack_screen(kept.screen) if kept else None
    return panel.at if isinstance(panel, Panel) else None


async def _is_on_panel(request: Request, panel: Panel) -> bool:
    """Whether the tapped message is the panel, or may become it because there is none."""
    if request.group or not isinstance(request.event, Tap):
        return False
    kept = await request.work.tx.messages.find(panel.key, request.person.id)
    return kept is None or kept.message_id == request.event.message_id


def _confirm_cancel(action: Order) -> Notice:
    yes = action.model_copy(update={"value": 1})
    return Notice.of(
        lambda t: t("Cancel the tournament for everyone? Its matches stop. This can't be undone."),
        lambda t: keyboard(
            [button(t("Yes, cancel it"), yes, "danger"), button(t("No, keep it"), Dismiss())]
        ),
    )
