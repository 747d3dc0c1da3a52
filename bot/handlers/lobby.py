"""Opening a table, and getting a seat."""

from bot.handlers.arguments import read_play
from bot.handlers.request import Answer, Quietly, Request
from bot.screens import actions
from bot.screens.drawing import keyboard
from bot.screens.guide import SOLO_TARGET, command_button
from bot.screens.lobby import SoloMenu
from bot.screens.table import GroupTable
from bot.services import lobby, solo
from bot.services.refusal import Refusal
from bot.services.rematch import rematch
from bot.services.showing import group_place
from engine.errors import BadTarget
from engine.match import DEFAULT_FORMAT
from engine.players.levels import Level
from storage.table import Status

_SEATED = Quietly(lambda t: t("You're in. Your cards will arrive in private."))


async def play(request: Request) -> Answer:
    try:
        match, players = read_play(request.arguments)
    except BadTarget:
        raise Refusal(
            lambda t: t(
                "Try /play 5: any of 1 to 15 wins, or 100 to 5000 points. Add “duel” for two."
            )
        ) from None
    work, person, group = request.work, request.person, request.group
    if group is None:
        target = match.target if match else SOLO_TARGET
        return await _start_solo(request, target, players, person.level)
    for table in await work.tx.tables.casual_in(group.id):
        if table.status is Status.OPEN and table.opener_id == person.id and request.arguments:
            await lobby.set_format(
                work, person, table, match.target if match else table.target, players
            )
            return None
    target = (match or DEFAULT_FORMAT).target
    await lobby.open_table(work, person, group, request.place.thread_id, target, players)
    return _SEATED


async def join_oldest(request: Request) -> Answer:
    tables = await request.work.tx.tables.casual_in(request.require_group().id)
    waiting = [table for table in tables if table.status is Status.OPEN]
    here = [table for table in waiting if table.thread_id == request.place.thread_id]
    if not waiting:
        raise Refusal(
            lambda t: t("No table has a free seat."),
            lambda t: keyboard([command_button(t("🃏 Open a table"), "play")]),
        )
    await lobby.join(request.work, request.person, (here or waiting)[0])
    return _SEATED


async def join(request: Request, action: actions.Join) -> Answer:
    table = await request.table_here(action.table)
    side = await lobby.join(request.work, request.person, table, action.side)
    return (
        _SEATED
        if side == action.side
        else lambda t: t("That side was full, so you're on the other one.")
    )


async def add_computer(request: Request, action: actions.AddComputer) -> Answer:
    table = await request.table_here(action.table)
    await lobby.add_computer(request.work, request.person, table, action.level)
    return None


async def remove_computers(request: Request, action: actions.RemoveComputers) -> Answer:
    table = await request.table_here(action.table)
    await lobby.remove_computers(request.work, request.person, table)
    return None


async def show_formats(request: Request, action: actions.ShowFormats) -> Answer:
    table = await request.table_here(action.table)
    lobby.check_may_arrange(request.person, table)
    if place := group_place(table):
        await request.work.show(GroupTable(table=table.id, formats_shown=action.shown), place)
    return None


async def set_format(request: Request, action: actions.SetFormat) -> Answer:
    table = await request.table_here(action.table)
    await lobby.set_format(request.work, request.person, table, action.target, action.players)
    return None


async def ask_for_rematch(request: Request, action: actions.Rematch) -> Answer:
    old = await request.table_here(action.table)
    in_its_group = request.group is not None and request.group == old.group
    table = await rematch(request.work, request.person, old, in_its_group=in_its_group)
    free = len(table.free_seats) if table else 0
    return (
        (
            lambda t: t.plural(
                "Waiting for one more player.", "Waiting for {count} more players.", free
            )
        )
        if free
        else None
    )


async def pick_solo(request: Request, action: actions.PickSolo) -> Answer:
    _require_private(request)
    await request.show(SoloMenu(target=action.target, players=action.players))
    return None


async def start_solo(request: Request, action: actions.StartSolo) -> Answer:
    _require_private(request)
    await request.dismiss()
    return await _start_solo(request, action.target, action.players, action.level)


async def set_solo_level(request: Request, action: actions.SetSoloLevel) -> Answer:
    await solo.set_level(request.work, request.person, action.table, action.level)
    return None


async def _start_solo(request: Request, target: int, players: int, level: Level) -> Answer:
    if await solo.start_solo(request.work, request.person, target, players, level):
        return None
    return lambda t: t("You already have a game going: here it is. /leave ends it.")


def _require_private(request: Request) -> None:
    if request.group:
        raise Refusal(lambda t: t("That button no longer works."))
