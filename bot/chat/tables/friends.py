"""Play with friends: opening such a table, its link, and its opener's menus."""

from bot.chat.tables import buttons
from bot.chat.tables.hand import Hand
from bot.chat.tables.listeners import resend_hand, show_in_group
from bot.chat.tables.screens import GroupTable
from bot.chat.ui.buttons import RunCommand
from bot.chat.ui.notice import Choice, say
from bot.chat.ui.request import Alert, Answer, Refused, Request
from bot.chat.ui.screen import Destination, show
from bot.links import table_in
from bot.services.errors import TableClosed
from bot.services.tables import friends, lobby
from storage.tables.tables import Table


async def open_table(request: Request, action: buttons.OpenForFriends) -> None:
    """Opens a table for friends, or shows again the one that its opener is still filling."""
    request.check_private()
    work, person = request.work, request.person
    if table := await friends.filling_for(work, person):
        await resend_hand(work, table, person.id)
    else:
        await friends.open_table(work, person)


async def follow_link(request: Request, value: str) -> None:
    work, person = request.work, request.person
    try:
        table = await friends.follow_link(
            work, person, table_in(value) or 0, value.partition("-")[2]
        )
    except TableClosed:  # It may be the first thing that a newcomer sees.
        own = Choice.of(say("📨 Play with friends"), buttons.OpenForFriends())
        solo = Choice.of(say("🤖 Play the computer"), RunCommand(name="play"))
        raise Refused(say("That table is closed."), own, solo, in_column=True) from None
    await resend_hand(work, table, person.id)


async def show_page(request: Request, action: buttons.ShowLobby) -> None:
    table = await lobby.table_for(request.work, request, action.table)
    lobby.check_may_arrange(request.person, table)
    if table.group:
        await show_in_group(request.work, table, GroupTable(table=table.id, games_shown=True))
        return
    menu = Hand(table=table.id, lobby=action.page)
    await show(request.work, menu, Destination(request.person.id))


async def set_clock(request: Request, action: buttons.SetTableClock) -> None:
    table = await lobby.table_for(request.work, request, action.table)
    await friends.set_clock(request.work, request.person, table, action.seconds)
    await close_lobby_menu(request, table)


async def set_option(request: Request, action: buttons.SetTableOption) -> None:
    table = await lobby.table_for(request.work, request, action.table)
    await friends.set_option(request.work, request.person, table, action.name, on=action.on)


async def remove_player(request: Request, action: buttons.RemovePlayer) -> Answer:
    table = await lobby.table_for(request.work, request, action.table)
    await friends.remove_player(request.work, request.person, table, action.person)
    await close_lobby_menu(request, table)
    return Alert(say("The table has a new link. Send it to anyone who has yet to join."))


async def close_lobby_menu(request: Request, table: Table) -> None:
    if table.is_for_friends:
        await show(request.work, Hand(table=table.id), Destination(request.person.id))
