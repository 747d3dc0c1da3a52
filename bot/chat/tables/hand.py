"""A player's private message for one table, from taking a seat to the match's end."""

from dataclasses import replace
from functools import partial
from textwrap import wrap

from telegram.constants import MessageLimit

from bot.chat.tables import buttons
from bot.chat.tables.bidding import bid_rows, suit_rows
from bot.chat.tables.lobby import friends_lobby
from bot.chat.tables.play_text import final_trick, last_trick, play_lines, trick_in_play
from bot.chat.tables.signals import signal_lines, signal_rows
from bot.chat.tables.teaching import lesson_button, lesson_note, with_lesson
from bot.chat.tables.text import TableText
from bot.chat.ui.buttons import (
    Button,
    Keyboard,
    PageButton,
    Style,
    button,
    choice,
    in_rows,
    keyboard,
    link,
)
from bot.chat.ui.screen import Reader, Rendered, Screen, group_link
from bot.pictures.scenes import CardOrderScene
from bot.services.tables.flow import TableDeadline
from bot.services.tables.play import Turn, seconds_to_start_with
from bot.services.tables.talk import heard_by
from bot.texts import Texts
from bot.texts.markup import bold, dotted, duration, folded, length, lines, to_plain
from bot.texts.talk import spoken
from bot.texts.terms import card_button_label, format_name, game_label
from bot.views.lesson import lesson_for
from bot.views.lobby import level_picks
from bot.views.seat import SeatActions, seat_actions
from engine.moves import Phase
from engine.view import PublicView, SeatView
from storage.database import Transaction
from storage.people.people import Deck
from storage.tables.tables import Ending, Status, Table

_TALK_LINES = 3
_MOST_BUTTONS = 5  # Besides its cards or bids.
# A screen of 320×568, in the message under its picture.
_LINE_LENGTH = 36
_LINES_WITH_NO_BUTTONS = 11
_LINES_IN_A_ROW_OF_BUTTONS = 2.2
_FOLDED_LINES = 4  # With the margins.
_LINES_OF_OPEN_TALK = 2


class Hand(Screen, kind="hand"):
    """A player's cards, with all that they may see of the table."""

    table: int
    # A menu stays open until its reader's next move: see `listeners._show_table`.
    signals: bool = False
    pad: int | None = None
    lobby: buttons.LobbyPage = "main"

    @property
    def key(self) -> str:
        return f"hand:{self.table}"

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        assert reader.person is not None
        table = await tx.tables.find(self.table)
        if table is None:
            return None
        seat = table.seat_of(reader.person.id)
        if seat is None:
            return await _without_a_seat(tx, reader.t, table, reader.person.id)
        text = TableText(reader.t, table, reader.deck, seat)
        if table.seats[seat].on_page:
            return _on_page(text, reader)
        to_group = link(reader.t("💬 Group"), await group_link(tx, table.group, table.thread_id))
        is_banned = table.is_in_any(await tx.groups.banning(reader.person.id))
        if table.is_under_way:
            view, _ = await tx.deals.seen_from(table, seat)
            may = seat_actions(table, seat, view, is_banned=is_banned)
            return await self._in_play(tx, text, reader, view, may, to_group)
        may = seat_actions(table, seat, None, is_banned=is_banned)
        if table.status is Status.ENDED:
            return await _ended(tx, text, reader, may, to_group)
        return await self._filling(tx, text, reader, may, to_group)

    async def _filling(
        self,
        tx: Transaction,
        text: TableText,
        reader: Reader,
        may: SeatActions,
        to_group: Button | None,
    ) -> Rendered:
        table = text.table
        to_page = _page_button(reader, table) if may.open_page else None
        if table.is_for_friends:
            kept = await tx.tables.kept_seats(table)
            waiting = friends_lobby(text, reader, kept, self.lobby, to_page)
        else:
            waiting = _seated(text, to_page, to_group)
        said, hears_others = await _talk(tx, text, reader, may)
        rows = _with_mute(reader.t, waiting.buttons) if hears_others else waiting.buttons
        return replace(waiting, text=_with_talk(waiting.text, said), buttons=rows)

    async def _in_play(
        self,
        tx: Transaction,
        text: TableText,
        reader: Reader,
        view: SeatView,
        may: SeatActions,
        to_group: Button | None,
    ) -> Rendered:
        table, on_turn = text.table, may.on_turn
        finished = await tx.deals.last_finished(table) if _recalls_last_deal(view) else None
        icon, banner = ("🟢", reader.t("Your turn")) if on_turn else _state(text, view)
        to_page = _page_button(reader, table) if may.open_page else None
        lesson = lesson_for(reader.t, table, view)
        rows = self._buttons(text, view, may, to_page, to_group, lesson_button(text, lesson))
        heading = lines(
            dotted(f"{icon} {bold(banner)}", text.place),
            f"🏁 {text.last_deal(finished)}" if finished else None,
        )
        position, trick = _position(text, view, finished), trick_in_play(text, view.public)
        note = _note(text, view, on_turn)
        if on_turn and not note:
            note = await _first_turn_time(tx, text, view.seat, reader.now)
        notes, tip = [_secret(text, view), *signal_lines(text, view), note], lesson_note(lesson)
        position = with_lesson(position, text, view, lesson)
        if view.public.auction and len(rows) > 2 and _height(lines(*notes, tip)) > 1:
            position = lines(tip, position)  # Two rows of moves leave one line beside the fold.
        else:
            notes.append(tip)
        said, hears_others = await _talk(tx, text, reader, may)
        words = _with_talk(lines(heading, position, trick, *notes), said)
        may_fold = reader.deck is not Deck.TEXT  # The picture shows what is folded.
        if may_fold and _height(words) > _room_for_words(rows):
            words = _folded_to_fit(lines(heading, *notes), position, trick, said, rows) or words
        if hears_others:
            has_spare_row = not may_fold or _height(words) <= _room_for_words((*rows, ()))
            rows = _with_mute(reader.t, rows, has_spare_row=has_spare_row)
        scene = text.scene(view, reader.style_at(table.group), banner)
        return Rendered(
            words,
            rows,
            replace(scene, shows_values=bool(lesson and lesson.is_on)),
            silent=not on_turn,
            live=True,
            turn=Turn(table.id, table.deal_number, view.public.move) if on_turn else None,
        )

    def _buttons(
        self,
        text: TableText,
        view: SeatView,
        may: SeatActions,
        to_page: Button | None,
        to_group: Button | None,
        tips: Button | None,
    ) -> Keyboard:
        t, table = text.t, text.table
        moves = _move_rows(text, view, self.pad, on_turn=may.on_turn)
        if may.come_back:
            back = button(t("🙋 I'm back"), buttons.ComeBack(table=table.id), "primary")
            return keyboard(*moves, [back], [to_page, to_group])
        show = buttons.ShowInHand(table=table.id)
        if may.signal and self.signals:
            return keyboard(*moves, *signal_rows(t, table.id, button(t("‹ Back"), show)))
        signals = button(t("😉 Signal"), show.but(signals=True)) if may.signal else None
        hint = button(t("💡 Hint"), buttons.AskHint(table=table.id))
        for_absent = _for_absent(text, may)
        # Alone, nobody is kept waiting by a review in the middle of the next deal.
        shows_review = not for_absent and (view.public.is_between_deals or table.is_for_one)
        review = _review(text, may) if shows_review else None
        levels = _levels(text, may)
        if may.on_turn and len(moves) > 1:  # The picture must still fit on a small phone.
            review, to_group, levels = None, None, []
        last_row = [  # There is room for three, so the way to the group may have to go.
            signals,
            hint if may.hint else None,
            review,
            to_page,
            to_group,
        ]
        others = [*[*filter(None, last_row)][:3], *filter(None, [tips])]
        return keyboard(*moves, for_absent, levels, *in_rows(others, 2 if len(others) > 3 else 3))


async def _talk(
    tx: Transaction, text: TableText, reader: Reader, may: SeatActions
) -> tuple[list[str], bool]:
    """Returns the latest lines said at the table, and whether any is someone else's."""
    table, me = text.table, reader.person
    if me is None or not may.talk:
        return [], False
    heard = heard_by(me.id, table, await tx.talk.at(table.id), muted=me.mutes_talk)[-_TALK_LINES:]
    said = [f"💬 {bold(text.name(seat))}: {spoken(text.t, line)}" for seat, line in heard]
    return said, any(seat != text.viewer for seat, _ in heard)


def _with_talk(words: str, said: list[str]) -> str:
    return lines(words, *_within_caption(words, said))


def _within_caption(words: str, said: list[str]) -> list[str]:
    while said and length(lines(words, *said)) > MessageLimit.CAPTION_LENGTH:
        said = said[1:]
    return said


def _folded_to_fit(
    head: str, position: str, trick: str | None, said: list[str], rows: Keyboard
) -> str | None:
    """Folds all but the head, the trick in play and the latest talk. None if that saves no room.

    Where the buttons leave no room beside a fold, the trick takes the lines that a fold shows.
    """
    said = _within_caption(lines(head, position, trick), said)
    latest = [line for line in said[-1:] if _height(line) <= _LINES_OF_OPEN_TALK]
    inside = lines(position, *said[: len(said) - len(latest)])
    if trick and _room_for_words(rows) < _FOLDED_LINES + 1 and _height(trick) < _FOLDED_LINES:
        inside, trick = lines(trick, inside), None
    return lines(head, folded(inside), trick, *latest) if _height(inside) > _FOLDED_LINES else None


def _with_mute(t: Texts, rows: Keyboard, *, has_spare_row: bool = True) -> Keyboard:
    if sum(not buttons.is_move(each) for row in rows for each in row) >= _MOST_BUTTONS:
        return rows
    mute = button(t("🔇 Mute"), buttons.MuteTalk(muted=True))
    if rows and len(rows[-1]) < 3 and not any(map(buttons.is_move, rows[-1])):
        return keyboard(*rows[:-1], [*rows[-1], mute])
    return keyboard(*rows, [mute]) if has_spare_row else rows


async def _without_a_seat(tx: Transaction, t: Texts, table: Table, me: int) -> Rendered | None:
    if await tx.tables.former_seat(table, me) is not None:
        told = Rendered(t("Someone else has taken over your seat."), silent=True)
        return told if table.is_casual else None  # In a tournament, their status says so.
    kept = await tx.tables.kept_seats(table) if table.status is Status.OPEN else {}
    if all(person.id != me for person in kept.values()):
        return None
    text, answer = TableText(t, table), partial(buttons.AnswerRematch, table=table.id)
    name = text.names[table.seat_of(table.opener_id or 0) or 0]
    if table.is_for_friends:
        words = t("🔁 {name} asks for a rematch. Your seat is kept for you.", name=name)
    else:
        words = t(
            "🔁 {name} asks for a rematch in {title}. Your seat is kept for you.",
            name=name,
            title=bold(text.place),
        )
    yes = button(t("🔁 Rematch"), answer(accepts=True), "primary")
    no = button(t("Not this time"), answer(accepts=False))
    terms = dotted(game_label(t, table.variant), format_name(t, table.format))
    return Rendered(lines(words, terms), keyboard([yes, no]), live=True)


def _page_button(reader: Reader, table: Table) -> Button | None:
    if reader.links is None:
        return None
    return PageButton(reader.t("🎴 Live table"), url=reader.links.table(table.id))


def _on_page(text: TableText, reader: Reader) -> Rendered:
    """Returns the hand of a player who is at the live table. Play never has to edit it."""
    t = text.t
    return Rendered(
        lines(
            dotted(f"🎴 {bold(t('You are at the live table'))}", text.place),
            t("Close it, and your cards come back here."),
        ),
        keyboard([_page_button(reader, text.table)]),
        # A photo cannot be edited into text, and a table's picture would go out of date.
        CardOrderScene(reader.style_at(text.table.group), t("Strongest first"), t("points"))
        if text.table.deal_number
        else None,
        silent=True,
        live=True,
    )


def _seated(text: TableText, to_page: Button | None, to_group: Button | None) -> Rendered:
    t, title = text.t, bold(text.place)
    words = t("🪑 You have a seat in {title}. Your cards will arrive here.", title=title)
    return Rendered(words, keyboard([to_page, to_group]), silent=True, live=True)


async def _ended(
    tx: Transaction, text: TableText, reader: Reader, may: SeatActions, to_group: Button | None
) -> Rendered:
    t, table = text.t, text.table
    assert text.viewer is not None
    banner = _own_result(text)
    if table.ending in (Ending.CANCELLED, Ending.EXPIRED):
        heading = f"✖️ {bold(t('Table closed'))}"
        outcome = _why_expired(t, table) if table.ending is Ending.EXPIRED else None
    else:
        won = table.has_result and max(table.places) > 1 and _place(text) == 1
        heading, outcome = f"{'🏆' if won else '🏁'} {bold(banner)}", text.outcome()
    standing = text.standing() if table.deal_number else None
    if table.day:  # It is no match, and its points follow.
        outcome, standing = None if table.has_result else outcome, None
    elif table.ending is Ending.PLAYED and table.variant.sides == 2:  # The outcome has the score.
        outcome, standing = dotted(outcome, text.length), None
    rematch = (
        buttons.rematch_row(t, table, one_more=may.rematch_with_one_more) if may.rematch else []
    )
    finished = await tx.deals.last_finished(table)
    final = last_trick(text, finished) if finished and table.ending is Ending.PLAYED else None
    return Rendered(
        lines(dotted(heading, text.place), outcome, standing, text.last_deal(finished), final),
        keyboard(rematch, buttons.look_back_row(t, table), [_review(text, may), to_group]),
        text.result_scene(reader.style_at(table.group), banner),
    )


def _why_expired(t: Texts, table: Table) -> str:
    if table.day:
        return t("This deal ended at midnight, Rome time. Send /daily for the new one.")
    return t("Nobody was playing.")


def _place(text: TableText) -> int:
    assert text.viewer is not None
    return text.table.places[text.table.variant.side_of(text.viewer)]


def _own_result(text: TableText) -> str:
    """Returns how the match ended for the reader, in a plural if they have partners."""
    t, table = text.t, text.table
    if not table.has_result:
        return t("Match over")
    if max(table.places) == 1:
        return t("A draw")
    if (place := _place(text)) == 1:
        return t.plural("You won!", "You won!", text.side_size)
    shares_last = place == max(table.places) < len(table.places)
    if len(table.places) > 2 and not shares_last:
        return t("Place {place} of {players}", place=place, players=table.players)
    return t.plural("You lost", "You lost", text.side_size)


def _recalls_last_deal(view: SeatView) -> bool:
    """Returns whether the last deal is still shown, as it is until the next one's first trick.

    In chiamata that is until the auction is over, but not while bids fill the reader's screen.
    """
    public = view.public
    if public.auction is None:
        return public.is_between_deals
    return public.phase in (Phase.AUCTION, Phase.OVER) and not view.has_turn


def _position(text: TableText, view: SeatView, finished: PublicView | None) -> str:
    """Returns what the picture shows, and the last deal's final trick."""
    t, public = text.t, view.public
    drew = t("You drew {card}", card=bold(text.card(view.drawn))) if view.drawn else None
    is_speaking = public.phase in (Phase.AUCTION, Phase.NAMING)
    cards = (", " if text.deck is Deck.ITALIAN else " ").join(map(text.card, view.hand))
    return lines(
        final_trick(text, finished) if finished and public.turn is not None else None,
        play_lines(text, public, drew),
        t("Your cards: {cards}", cards=cards) if is_speaking else None,
        *(
            t("{name} holds {cards}", name=text.name(n), cards=dotted(*map(text.card, hand)))
            for n, hand in view.open_hands
            if hand
        ),
    )


def _room_for_words(rows: Keyboard) -> float:
    """Returns the lines that a hand can have before it pushes its picture off a small phone."""
    return _LINES_WITH_NO_BUTTONS - _LINES_IN_A_ROW_OF_BUTTONS * len(rows)


def _height(words: str) -> int:
    return sum(len(wrap(line, _LINE_LENGTH)) for line in to_plain(words).splitlines())


def _secret(text: TableText, view: SeatView) -> str | None:
    """Tells the holder of the called card what it means."""
    t, auction = text.t, view.public.auction
    if auction is None or auction.caller is None or auction.called not in view.hand:
        return None
    if auction.caller == view.seat:
        return t("🤫 You play alone, and nobody knows.")
    return t("🤫 You are {name}'s secret partner.", name=text.name(auction.caller))


def _state(text: TableText, view: SeatView) -> tuple[str, str]:
    t = text.t
    if text.table.seats[view.seat].away:
        return "💤", t("You are away")
    if text.table.status is Status.PAUSED:
        return "⏸", t("Paused")
    if view.public.turn is not None:
        return "⏳", text.waiting_for(view.public)
    return "🔀", t("Match over") if text.table.match.is_over else t("Next deal in a moment")


def _note(text: TableText, view: SeatView, on_turn: bool) -> str | None:
    t, table = text.t, text.table
    seat = table.seats[view.seat]
    if table.status is Status.PAUSED and table.on_hold:
        return t("The organiser has paused play.")
    if table.status is Status.PAUSED:
        return t("Everyone is away. Play goes on when someone comes back.")
    if table.match.is_over:
        return t("The match is decided when one of the winners comes back.")
    if seat.away:
        return t("The computer plays your cards until you are back.")
    if on_turn and table.clock_paused:
        return t("⏱ Your connection dropped, so your clock waits for up to a minute.")
    if seat.time_outs:
        if view.public.auction:
            return t("⏱ Time ran out, so the computer made your last move.")
        return t("⏱ Time ran out, so the computer played your last card.")
    if on_turn and view.public.phase is Phase.NAMING:
        bid = view.public.auction and view.public.auction.bid
        holds_one = bid and any(card.rank is bid.rank for card in view.hand)
        return t("Name trumps. ✋: you would play alone.") if holds_one else t("Name trumps.")
    return None


async def _first_turn_time(tx: Transaction, text: TableText, seat: int, now: float) -> str | None:
    """Tells a player how much is left of their first turn, which is longer than the others."""
    table = text.table
    if table.seats[seat].has_had_turn or (seconds := seconds_to_start_with(table, seat)) is None:
        return None
    if clock := await tx.deadlines.find(table.id, TableDeadline.TURN):
        seconds = max(0, clock.due_at - now)
    return text.t("⏱ {duration} to play", duration=duration(seconds))


def _move_rows(text: TableText, view: SeatView, pad: int | None, *, on_turn: bool) -> Keyboard:
    table, public = text.table, view.public
    if public.auction and public.phase is Phase.AUCTION:
        return bid_rows(text, view, public.auction, pad) if on_turn else ()
    if public.auction and public.auction.bid and public.phase is Phase.NAMING:
        return suit_rows(text, view, public.auction.bid) if on_turn else ()
    if public.phase is Phase.OVER:  # A void deal ends with cards in hand.
        return ()
    play = partial(buttons.PlayCard, table=table.id, deal=table.deal_number, move=public.move)
    style: Style | None = "success" if on_turn else None
    label = partial(card_button_label, deck=text.deck, is_narrow=public.auction is not None)
    cards = [button(label(card), play(card=str(card)), style) for card in view.hand]
    return keyboard(*in_rows(cards, 4))


def _review(text: TableText, may: SeatActions) -> Button | None:
    return buttons.review_button(text.t, text.table, may.review_deal) if may.review_deal else None


def _for_absent(text: TableText, may: SeatActions) -> list[Button]:
    t, table = text.t, text.table
    invite = button(t("🆘 Find a substitute"), buttons.InviteSubstitute(table=table.id))
    concede = button(t("🏳 Concede"), buttons.Concede(table=table.id))
    return [invite] * may.invite_substitute + [concede] * may.concede


def _levels(text: TableText, may: SeatActions) -> list[Button]:
    if (current := may.change_level_from) is None:
        return []
    pick = partial(buttons.SetSoloLevel, table=text.table.id)
    levels = level_picks(text.t, current)
    return [choice(each.label, pick(level=each.value), chosen=each.chosen) for each in levels]
