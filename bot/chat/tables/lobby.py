"""A table that is filling, as its group sees it or, at a table for friends, each player."""

from collections.abc import Iterable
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
    in_rows,
    keyboard,
    switch,
)
from bot.chat.ui.screen import Reader, Rendered
from bot.links import friends_start_value
from bot.pictures.scenes import SIDE_MARKS
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, lines
from bot.texts.terms import (
    clock_line,
    clock_name,
    format_label,
    format_name,
    game_label,
)
from bot.views.lobby import LobbyView, Pick, Terms, lobby_view, with_kept_seats
from engine.variants import PAIRS
from storage.people.people import Person
from storage.tables.tables import Table

_MOST_BUTTONS = 6  # On a lobby's first page.


def group_lobby(text: TableText, kept: dict[int, Person], page: buttons.LobbyPage) -> Rendered:
    t, table = text.t, text.table
    view, everyone = lobby_view(t, table, kept, None), TableText(t, with_kept_seats(table, kept))
    joins = _join_row(everyone, view)
    if kept:
        rematch = buttons.AnswerRematch(table=table.id, accepts=True)
        joins = [button(t("🔁 Rematch"), rematch, "success"), *joins]
    back = button(t("‹ Back"), buttons.ShowFormats(table=table.id, shown=False))
    rows: list[Iterable[Button | None]]
    if page == "game":
        remove = _remove_computers(t, table, view)
        rows = [*_game_page(table, view), [remove], [_close(t, table), back]]
    elif page == "format":
        rows = [*_length_rows(table, view), [back]]
    else:
        show_lengths = buttons.ShowFormats(table=table.id, shown=True)
        length = button(f"🎯 {format_label(t, table.format)}", show_lengths)
        seating = _seating_row(t, table, view)
        has_room = len(joins) + len(seating) + 2 <= _MOST_BUTTONS
        rows = [seating, [length if has_room else None, _leave(t, table)]]
    return Rendered(_summary(everyone, view), keyboard(*in_rows(joins, 2), *rows), live=True)


def friends_lobby(
    text: TableText,
    reader: Reader,
    kept: dict[int, Person],
    page: buttons.LobbyPage,
    to_page: Button | None,
) -> Rendered:
    """Returns a player's lobby. Anyone may pass the link on, and only the opener gets the menus."""
    t, table = text.t, text.table
    view = lobby_view(t, table, kept, text.viewer)
    invite = t("Send your friends the link. Play starts when the table is full.")
    words = lines(
        _summary(TableText(t, with_kept_seats(table, kept)), view),
        clock_line(t, table.turn_seconds),
        *(f"✅ {option.label}" for option in view.options if option.chosen),
        invite if view.open_sides else None,
    )
    share = share_button(reader, table) if view.open_sides else None
    show = partial(buttons.ShowLobby, table=table.id)
    if not view.may_arrange:
        rows = keyboard([share], [_change_sides(t, table, view)], [to_page, _leave(t, table)])
    elif menu := _opener_page(text, view, page):
        rows = keyboard(*menu, [button(t("‹ Back"), show(page="main"))])
    else:
        options = button(t("⚙️ Options…"), show(page="options"))
        rows = keyboard(
            [share], _seating_row(t, table, view), [options], [to_page, _close(t, table)]
        )
    return Rendered(words, rows, silent=True, live=True)


def share_button(reader: Reader, table: Table) -> Button:
    """Lets them pick the chats to which Telegram sends the table's link."""
    shared = {
        "url": reader.start_link(friends_start_value(table)),
        "text": reader.t("Come and play Briscola with me!"),
    }
    url = f"https://t.me/share/url?{urlencode(shared, quote_via=quote)}"
    return Button(reader.t("📨 Invite friends"), url=url, style="primary")


def _opener_page(text: TableText, view: LobbyView, page: buttons.LobbyPage) -> Keyboard:
    """Returns a menu's buttons, or none for the main page or one with nothing left to offer."""
    t, table = text.t, text.table
    show = partial(buttons.ShowLobby, table=table.id)
    if page == "game":
        remove = button(t("🚷 Remove a player"), show(page="remove"))
        return keyboard(*_game_page(table, view), [remove if len(table.seats) > 1 else None])
    if page == "options":
        length = button(f"🎯 {format_label(t, table.format)}", show(page="format"))
        clock = button(f"⏱ {clock_name(t, table.turn_seconds)}", show(page="clock"))
        turn = partial(buttons.SetTableOption, table=table.id)
        switches = (
            [switch(each.label, turn(name=each.value, on=not each.chosen), on=each.chosen)]
            for each in view.options
        )
        return keyboard([length, clock], *switches)
    if page == "format":
        return _length_rows(table, view)
    if page == "clock":
        pick = partial(buttons.SetTableClock, table=table.id)
        clocks = [choice(c.label, pick(seconds=c.value), chosen=c.chosen) for c in view.clocks]
        return keyboard(*in_rows(clocks, 3))
    if page == "remove":
        take_out = partial(buttons.RemovePlayer, table=table.id)
        people = [
            [button(t("🚷 Remove {name}", name=text.names[seat]), take_out(person=person.id))]
            for seat, person in table.people()
            if seat != text.viewer
        ]
        return keyboard(*people, [_remove_computers(t, table, view)])
    return ()


def _summary(everyone: TableText, view: LobbyView) -> str:
    t, table, variant = everyone.t, everyone.table, everyone.table.variant

    def name(n: int) -> str:
        if (seat := view.seats[n]) is None:
            return italic(t.context("seat", "free"))
        if seat.is_kept:
            return f"⏳ {italic(everyone.names[n])}"
        return everyone.names[n] + (f" ({seat.level})" if seat.level else "")

    gap = " " if variant.sides == 2 else "\u00a0"  # Many sides share a line.
    sides = [
        f"{SIDE_MARKS[side]}{gap}{dotted(*map(name, variant.seats_of(side)))}"
        for side in range(variant.sides)
    ]
    game = "Briscola" if variant is PAIRS else game_label(t, variant)
    awaited = [everyone.names[n] for n, seat in enumerate(view.seats) if seat and seat.is_kept]
    return lines(
        dotted(f"🃏 {bold(game)}", everyone.title, format_name(t, table.format)),
        lines(*sides) if variant.sides == 2 else "  ".join(sides),
        t("🔁 Rematch: waiting for {names}.", names=", ".join(awaited)) if awaited else None,
    )


def _join_row(everyone: TableText, view: LobbyView) -> list[Button]:
    """Returns the Join buttons. The verb is first, so that a long name cannot push it off."""
    t, table, row = everyone.t, everyone.table, []
    join, sit = t.context("button", "Join"), partial(buttons.Join, table=table.id)
    if table.variant.sides > 2:
        return [button(f"🪑 {join}", sit(side=0), "success")] * bool(view.open_sides)
    for side in view.open_sides:
        partners = everyone.side(side)
        label = t("Join {name}", name=partners) if partners else join
        row.append(button(f"{SIDE_MARKS[side]} {label}", sit(side=side), "success"))
    return row


def _seating_row(t: Texts, table: Table, view: LobbyView) -> list[Button | None]:
    """Returns the quickest way to fill the table, and the menu with the other ways."""
    if view.keeps_seats:
        fill = button(t("🔓 Free the seats"), buttons.FreeSeats(table=table.id))
    else:
        level = next(pick.value for pick in view.levels if pick.chosen)
        fill = button(t("🤖 Computer"), buttons.AddComputer(table=table.id, level=level))
    return [fill, button(t("👥 Game…"), buttons.ShowLobby(table=table.id, page="game"))]


def _game_page(table: Table, view: LobbyView) -> Keyboard:
    games = [button(game.label, _set(table, game)) for game in view.games if not game.chosen]
    add = partial(buttons.AddComputer, table=table.id)
    levels = [button(f"🤖 {level.label}", add(level=level.value)) for level in view.levels]
    # Three in a row are cut on a small phone.
    return keyboard(*in_rows([] if view.keeps_seats else games, 2), *in_rows(levels, 2))


def _length_rows(table: Table, view: LobbyView) -> Keyboard:
    lengths = [choice(each.label, _set(table, each), chosen=each.chosen) for each in view.lengths]
    return keyboard(lengths[:3], lengths[3:-2], lengths[max(3, len(lengths) - 2) :])


def _set(table: Table, terms: Pick[Terms]) -> Action:
    return buttons.SetFormat(table=table.id, target=terms.value.target, players=terms.value.players)


def _change_sides(t: Texts, table: Table, view: LobbyView) -> Button | None:
    if view.other_side is None:
        return None
    return button(t("🔄 Change sides"), buttons.Join(table=table.id, side=view.other_side))


def _remove_computers(t: Texts, table: Table, view: LobbyView) -> Button | None:
    remove = button(t("Remove the computer players"), buttons.RemoveComputers(table=table.id))
    return remove if view.has_computers else None


def _leave(t: Texts, table: Table) -> Button:
    return button(t("🚪 Leave"), buttons.Leave(table=table.id))


def _close(t: Texts, table: Table) -> Button:
    return button(t("✖️ Close"), buttons.Close(table=table.id))
