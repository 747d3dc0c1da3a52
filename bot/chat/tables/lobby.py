"""A table that is filling, as its group sees it or, at a table for friends, each player."""

from collections.abc import Callable
from functools import partial
from urllib.parse import quote, urlencode

from bot.chat.tables import buttons
from bot.chat.tables.text import TableText
from bot.chat.ui.buttons import (
    Action,
    Button,
    Keyboard,
    button,
    choice,
    format_rows,
    in_rows,
    keyboard,
)
from bot.chat.ui.screen import Reader, Rendered
from bot.links import friends_start_value
from bot.pictures.scenes import SIDE_MARKS
from bot.services.tables.lobby import target_for
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, lines
from bot.texts.terms import (
    clock_line,
    clock_name,
    format_label,
    format_name,
    game_label,
    level_name,
)
from bot.views.seat import OFFERED_LEVELS
from engine.variants import PAIRS, VARIANTS
from storage.people.groups import TURN_CLOCKS
from storage.people.people import Person
from storage.tables.tables import Seat, Table


def group_lobby(text: TableText, kept: dict[int, Person], *, formats_shown: bool) -> Rendered:
    t, table = text.t, text.table
    free = [seat for seat in table.free_seats if seat not in kept]
    everyone = _with_kept(text, kept)
    if formats_shown:
        menu = _format_menu(t, table)
    else:
        menu = _main_menu(t, table, has_room=bool(free), has_games=not kept)
    words = _summary(everyone, kept)
    rematch = []
    if kept:
        rematch = [
            button(t("🔁 Rematch"), buttons.AnswerRematch(table=table.id, accepts=True), "primary"),
            button(t("🔓 Free the seats"), buttons.FreeSeats(table=table.id)),
        ]
    return Rendered(words, keyboard(rematch, _join_row(everyone), *menu), live=True)


def friends_lobby(
    text: TableText,
    reader: Reader,
    kept: dict[int, Person],
    page: buttons.LobbyPage,
    to_page: Button | None,
) -> Rendered:
    """Anyone seated may pass the link on. Only the opener gets the menus."""
    t, table = text.t, text.table
    assert text.viewer is not None
    everyone = _with_kept(text, kept)
    has_room = bool(everyone.table.free_seats)
    invite = t("Send your friends the link. Play starts when the table is full.")
    words = lines(
        _summary(everyone, kept), clock_line(t, table.turn_seconds), invite if has_room else None
    )
    share = share_button(reader, table) if has_room else None
    leave = button(t("🚪 Leave"), buttons.Leave(table=table.id))
    if table.seat_of(table.opener_id or 0) != text.viewer:
        rows = keyboard([share], [_change_side(everyone, text.viewer)], [to_page, leave])
    elif options := _opener_page(text, page):
        back = button(t("‹ Back"), buttons.ShowLobby(table=table.id, page="main"))
        rows = keyboard(*options, [back])
    else:
        close = button(t("✖️ Close"), buttons.Close(table=table.id))
        menu = _opener_menu(t, table, has_room=has_room, is_keeping=bool(kept))
        rows = keyboard([share], *menu, [to_page, close])
    return Rendered(words, rows, silent=True, live=True)


def share_button(reader: Reader, table: Table) -> Button:
    """Lets them pick the chats to which Telegram sends the table's link."""
    shared = {
        "url": reader.start_link(friends_start_value(table)),
        "text": reader.t("Come and play Briscola with me!"),
    }
    url = f"https://t.me/share/url?{urlencode(shared, quote_via=quote)}"
    return Button(reader.t("📨 Invite friends"), url=url, style="primary")


def _change_side(everyone: TableText, seat: int) -> Button | None:
    table, variant = everyone.table, everyone.table.variant
    other = 1 - variant.side_of(seat)
    if variant.sides != 2 or other not in map(variant.side_of, table.free_seats):
        return None
    return button(everyone.t("🔄 Change sides"), buttons.Join(table=table.id, side=other))


def _opener_menu(t: Texts, table: Table, *, has_room: bool, is_keeping: bool) -> Keyboard:
    show = partial(buttons.ShowLobby, table=table.id)
    game = button(f"👥 {game_label(t, table.variant)}", show(page="game"))
    free = button(t("🔓 Free the seats"), buttons.FreeSeats(table=table.id))
    length = button(f"🎯 {format_label(t, table.format)}", show(page="format"))
    clock = button(f"⏱ {clock_name(t, table.turn_seconds)}", show(page="clock"))
    remove = button(t("🚷 Remove a player"), show(page="remove"))
    return keyboard(
        *(_computer_rows(t, table) if has_room else ()),
        [free if is_keeping else game],
        [length, clock],
        [remove if len(table.seats) > 1 else None],
    )


def _opener_page(text: TableText, page: buttons.LobbyPage) -> Keyboard:
    """Empty for the main page, and for one that has nothing left to offer."""
    t, table = text.t, text.table
    set_format = partial(buttons.SetFormat, table=table.id)
    if page == "game":
        return game_rows(t, table.target, table.players, set_format)
    if page == "format":
        return formats_offered(t, table.target, table.players, set_format)
    if page == "clock":
        pick = partial(buttons.SetTableClock, table=table.id)
        clocks = [
            choice(clock_name(t, n), pick(seconds=n), chosen=n == table.turn_seconds)
            for n in TURN_CLOCKS
        ]
        return keyboard(*in_rows(clocks, 3))
    if page == "remove":
        remove = partial(buttons.RemovePlayer, table=table.id)
        people = [
            [button(t("🚷 Remove {name}", name=text.names[seat]), remove(person=person.id))]
            for seat, person in table.people()
            if seat != text.viewer
        ]
        return keyboard(*people, [_remove_computers(t, table)])
    return ()


def _with_kept(text: TableText, kept: dict[int, Person]) -> TableText:
    """As the table will be, if all for whom a rematch keeps a seat take it."""
    expected = text.table.seats | {seat: Seat(person=person) for seat, person in kept.items()}
    return TableText(text.t, text.table.model_copy(update={"seats": expected}))


def _summary(everyone: TableText, kept: dict[int, Person]) -> str:
    t, table = everyone.t, everyone.table
    game = "Briscola" if table.variant is PAIRS else game_label(t, table.variant)
    names = ", ".join(everyone.names[seat] for seat in kept)
    return lines(
        dotted(f"🃏 {bold(game)}", everyone.title, format_name(t, table.format)),
        _seats(everyone, kept),
        t("🔁 Rematch: waiting for {names}.", names=names) if kept else None,
    )


def _seats(text: TableText, kept: dict[int, Person]) -> str:
    t, variant = text.t, text.table.variant

    def name(n: int) -> str:
        if (seat := text.table.seats.get(n)) is None:
            return italic(t.context("seat", "free"))
        if n in kept:
            return f"⏳ {italic(text.names[n])}"
        return text.names[n] + (f" ({level_name(t, seat.level)})" if seat.level else "")

    gap = " " if variant.sides == 2 else "\u00a0"  # Many sides share a line.
    sides = [
        f"{SIDE_MARKS[side]}{gap}{dotted(*map(name, variant.seats_of(side)))}"
        for side in range(variant.sides)
    ]
    return lines(*sides) if variant.sides == 2 else "  ".join(sides)


def _join_row(text: TableText) -> list[Button]:
    """The verb comes first, so that a long name cannot push it off the button."""
    t, table, row = text.t, text.table, []
    join = t.context("button", "Join")
    if table.variant.sides > 2:
        return [button(f"🪑 {join}", buttons.Join(table=table.id, side=0))] * bool(table.free_seats)
    for side in sorted(set(map(table.variant.side_of, table.free_seats))):
        partners = text.side(side)
        label = t("Join {name}", name=partners) if partners else join
        row.append(button(f"{SIDE_MARKS[side]} {label}", buttons.Join(table=table.id, side=side)))
    return row


def _computer_rows(t: Texts, table: Table) -> Keyboard:
    levels = [
        button(f"🤖 {level_name(t, level)}", buttons.AddComputer(table=table.id, level=level))
        for level in OFFERED_LEVELS
    ]
    return keyboard(*in_rows(levels, 2))  # Three in a row are cut on a small phone.


def _remove_computers(t: Texts, table: Table) -> Button | None:
    remove = button(t("Remove the computer players"), buttons.RemoveComputers(table=table.id))
    return remove if any(seat.level for seat in table.seats.values()) else None


def _main_menu(t: Texts, table: Table, *, has_room: bool, has_games: bool) -> Keyboard:
    computers = _computer_rows(t, table) if has_room else ()
    games = game_rows(t, table.target, table.players, partial(buttons.SetFormat, table=table.id))
    show_formats = buttons.ShowFormats(table=table.id, shown=True)
    formats = button(f"🎯 {format_label(t, table.match.format)}", show_formats)
    leave = button(t("🚪 Leave"), buttons.Leave(table=table.id))
    close = button(t("✖️ Close"), buttons.Close(table=table.id))
    return keyboard(*computers, *(games if has_games else ()), [formats, leave, close])


def _format_menu(t: Texts, table: Table) -> Keyboard:
    return keyboard(
        *formats_offered(
            t, table.target, table.players, partial(buttons.SetFormat, table=table.id)
        ),
        [_remove_computers(t, table)],
        [button(t("‹ Back"), buttons.ShowFormats(table=table.id, shown=False))],
    )


def formats_offered(t: Texts, target: int, players: int, pick: Callable[..., Action]) -> Keyboard:
    """`pick` makes a button's action from a `target` and a number of `players`."""
    offered = VARIANTS[players].offered_formats
    return keyboard(*format_rows(t, target, lambda to: pick(target=to, players=players), offered))


def game_rows(t: Texts, target: int, players: int, pick: Callable[..., Action]) -> Keyboard:
    """A button for each of the other games. `pick` is as for `formats_offered`."""
    games = [
        button(game_label(t, variant), pick(target=target_for(n, target, players), players=n))
        for n, variant in VARIANTS.items()
        if n != players
    ]
    return keyboard(*in_rows(games, 2))
