"""A player's private message for one table, from taking a seat to the match's end."""

from collections.abc import Sequence
from functools import partial

from bot.chat.tables import buttons
from bot.chat.tables.text import TableText
from bot.chat.ui.buttons import Button, Keyboard, Style, button, choice, in_rows, keyboard, link
from bot.chat.ui.screen import Reader, Rendered, Screen, group_link
from bot.limits import SIGNALS_PER_TRICK
from bot.services.tables.play import Turn
from bot.texts import Texts
from bot.texts.markup import bold, dotted, duration, lines
from bot.texts.terms import card_button_label, level_name, signal_meaning
from engine.players.signalling import SIGNS
from engine.rules import across_from, side_of
from engine.signals import Signal
from engine.view import SeatView
from storage.database import Transaction
from storage.tables.tables import Ending, Status, Table

_FACES = {
    Signal.ACE: "😗",
    Signal.THREE: "😏",
    Signal.KING: "🙄",
    Signal.QUEEN: "🤷",
    Signal.JACK: "😛",
    Signal.SMALL_TRUMP: "😉",
    Signal.NO_TRUMP: "😑",
    Signal.HIGH_OFF_TRUMPS: "🐡",
    Signal.CARICO: "💰",
    Signal.LISCIO: "🍃",
    Signal.BRISCOLA: "⚔️",
    Signal.PRENDO_IO: "✋",
}


class Hand(Screen, kind="hand"):
    """A player's cards, with all that they may see of the table."""

    table: int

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
        to_group = link(reader.t("💬 Group"), await group_link(tx, table.group, table.thread_id))
        if table.status is Status.OPEN:
            return _seated(text, to_group)
        if table.status is Status.ENDED:
            return await _ended(tx, text, reader, to_group)
        view, fingerprint = await tx.deals.seen_from(table, seat)
        return _playing(text, reader, view, fingerprint, to_group)


async def _without_a_seat(tx: Transaction, t: Texts, table: Table, me: int) -> Rendered | None:
    if await tx.tables.former_seat(table, me) is not None:
        return Rendered(t("Someone else has taken over your seat."), silent=True)
    kept = await tx.tables.kept_seats(table) if table.status is Status.OPEN else {}
    if all(person.id != me for person in kept.values()):
        return None
    text, answer = TableText(t, table), partial(buttons.AnswerRematch, table=table.id)
    words = t(
        "🔁 {name} asks for a rematch in {title}. Your seat is kept for you.",
        name=text.names[table.seat_of(table.opener_id or 0) or 0],
        title=bold(text.place),
    )
    yes = button(t("🔁 Rematch"), answer(accepts=True), "primary")
    no = button(t("Not this time"), answer(accepts=False))
    return Rendered(words, keyboard([yes, no]), live=True)


def _seated(text: TableText, to_group: Button | None) -> Rendered:
    t, title = text.t, bold(text.place)
    words = t("🪑 You have a seat in {title}. Your cards will arrive here.", title=title)
    return Rendered(words, keyboard([to_group]), silent=True, live=True)


async def _ended(
    tx: Transaction, text: TableText, reader: Reader, to_group: Button | None
) -> Rendered:
    t, table = text.t, text.table
    assert text.viewer is not None
    won = table.winner == side_of(text.viewer)
    banner = t("Match over") if table.winner is None else _own_result(t, won, table.players)
    heading = standing = rematch = last_trick = None
    if table.deal_number:
        heading, standing = f"{'🏆' if won else '🏁'} {bold(banner)}", text.standing()
        if table.is_casual:
            rematch = button(t("🔁 Rematch"), buttons.Rematch(table=table.id), "primary")
    if table.ending is Ending.PLAYED:
        public, _ = await tx.deals.seen_by_all(table)
        last_trick = text.last_trick(public)
    return Rendered(
        lines(dotted(heading, text.place), text.outcome(), standing, text.last_deal(), last_trick),
        keyboard([rematch], buttons.look_back_row(t, table), [_review(t, table), to_group]),
        text.result_scene(reader.style, banner),
    )


def _own_result(t: Texts, won: bool, players: int) -> str:
    """Some languages address a pair and a single player differently."""
    if won:
        return t.plural("You won!", "You won!", players // 2)
    return t.plural("You lost", "You lost", players // 2)


def _playing(
    text: TableText, reader: Reader, view: SeatView, fingerprint: str, to_group: Button | None
) -> Rendered:
    t, table, public = text.t, text.table, view.public
    on_turn = view.has_turn and table.status is Status.PLAYING and not table.seats[view.seat].away
    icon, banner = ("🟢", t("Your turn")) if on_turn else _state(text, view)
    return Rendered(
        lines(
            dotted(f"{icon} {bold(banner)}", text.place),
            f"🏁 {text.last_deal()}" if public.is_between_deals and table.last_points else None,
            text.play(public),
            t("You drew {card}", card=bold(text.card(view.drawn))) if view.drawn else None,
            _partner_hand(text, view),
            *_signal_lines(text, view),
            _note(text, view, on_turn),
            text.fingerprint(fingerprint) if public.is_between_deals else None,
        ),
        _hand_buttons(text, view, to_group, on_turn=on_turn),
        text.scene(view, reader.style, banner),
        silent=not on_turn,
        live=True,
        turn=Turn(table.id, table.deal_number, public.move) if on_turn else None,
    )


def _state(text: TableText, view: SeatView) -> tuple[str, str]:
    t = text.t
    if text.table.seats[view.seat].away:
        return "💤", t("You are away")
    if text.table.status is Status.PAUSED:
        return "⏸", t("Paused")
    if view.public.turn is not None:
        return "⏳", t("{name} to play", name=text.bare_names[view.public.turn])
    return "🔀", t("Next deal in a moment") if text.table.match.winner is None else t("Match over")


def _partner_hand(text: TableText, view: SeatView) -> str | None:
    if not view.partner_hand:
        return None
    cards = dotted(*map(text.card, view.partner_hand))
    return text.t("{name} holds {cards}", name=text.name(across_from(view.seat)), cards=cards)


def _note(text: TableText, view: SeatView, on_turn: bool) -> str | None:
    t, table = text.t, text.table
    seat = table.seats[view.seat]
    if table.status is Status.PAUSED and table.on_hold:
        return t("The organiser has paused play.")
    if table.status is Status.PAUSED:
        return t("Everyone is away. Play goes on when someone comes back.")
    if table.match.winner is not None:
        return t("The match is decided when one of the winners comes back.")
    if seat.away:
        return t("The computer plays your cards until you are back.")
    if seat.time_outs:
        return t("⏱ Time ran out, so the computer played your last card.")
    seconds = table.seconds_for_turn(view.seat)
    if on_turn and seconds and not seat.has_had_turn:
        return t("⏱ {duration} to play", duration=duration(seconds))
    return None


def _hand_buttons(
    text: TableText, view: SeatView, to_group: Button | None, *, on_turn: bool
) -> Keyboard:
    t, table = text.t, text.table
    play = partial(buttons.PlayCard, table=table.id, deal=table.deal_number, move=view.public.move)
    style: Style | None = "success" if on_turn else None
    cards = [button(card_button_label(c, text.deck), play(card=str(c)), style) for c in view.hand]
    if table.seats[view.seat].away:
        back = button(t("🙋 I'm back"), buttons.ComeBack(table=table.id), "primary")
        return keyboard(cards, [back], [to_group])
    signals = _signal_rows(t, table) if table.has_signals and view.hand else []
    hint = button(t("💡 Hint"), buttons.AskHint(table=table.id))
    # Alone, nobody is kept waiting by a review in the middle of the next deal.
    review = _review(t, table) if view.public.is_between_deals or not table.group else None
    last_row = [hint if on_turn and not table.group else None, review, to_group]
    return keyboard(cards, *signals, _without_partner(text, view), _levels(text, view), last_row)


def _review(t: Texts, table: Table) -> Button | None:
    return buttons.review_button(t, table, table.finished_deals) if table.finished_deals else None


def _without_partner(text: TableText, view: SeatView) -> list[Button]:
    t, table = text.t, text.table
    if view.partner is None or not table.seats[view.partner].away:
        return []
    return [
        button(t("🆘 Find a substitute"), buttons.InviteSubstitute(table=table.id)),
        button(t("🏳 Concede"), buttons.Concede(table=table.id)),
    ]


def _levels(text: TableText, view: SeatView) -> list[Button]:
    """A private game starts at once, so its level can be chosen until the first card."""
    t, table = text.t, text.table
    if table.group or table.seats[view.seat].has_had_turn:
        return []
    pick, current = partial(buttons.SetSoloLevel, table=table.id), table.seats[1].level
    return [
        choice(level_name(t, level), pick(level=level), chosen=level is current)
        for level in buttons.OFFERED_LEVELS
    ]


def _signal_rows(t: Texts, table: Table) -> list[Sequence[Button]]:
    """They are always shown, because the next card played would close a menu."""
    signals = []
    for signal, face in _FACES.items():
        label = f"{face} {_label(t, signal)}" if signal in SIGNS else _label(t, signal)
        signals.append(button(label, buttons.SendSignal(table=table.id, signal=signal)))
    return in_rows(signals, 4)


def _signal_lines(text: TableText, view: SeatView) -> list[str]:
    """What the partner has signalled since this player's last card."""
    t, public = text.t, view.public
    seats = [seat for trick in (*public.tricks, public.trick) for seat, _ in trick.plays]
    since = max((move + 1 for move, seat in enumerate(seats) if seat == view.seat), default=0)
    fresh = [sent for sent in view.signals if sent.seat != view.seat and sent.move >= since]
    return [
        f"{_FACES[sent.signal]} {text.name(sent.seat)} {_gesture(t, sent.signal)}: "
        + bold(signal_meaning(t, sent.signal))
        for sent in fresh[-SIGNALS_PER_TRICK:]
    ]


def _label(t: Texts, signal: Signal) -> str:
    """Short enough for four buttons in a row."""
    return {
        Signal.ACE: t.context("signal button", "Ace"),
        Signal.THREE: t.context("signal button", "Three"),
        Signal.KING: t.context("signal button", "King"),
        Signal.QUEEN: t.context("signal button", "Queen"),
        Signal.JACK: t.context("signal button", "Jack"),
        Signal.SMALL_TRUMP: t.context("signal button", "Small"),
        Signal.NO_TRUMP: t.context("signal button", "None"),
        Signal.HIGH_OFF_TRUMPS: t.context("signal button", "High"),
        Signal.CARICO: t.context("signal button", "Points!"),
        Signal.LISCIO: t.context("signal button", "Low!"),
        Signal.BRISCOLA: t.context("signal button", "Trump!"),
        Signal.PRENDO_IO: t.context("signal button", "Mine!"),
    }[signal]


def _gesture(t: Texts, signal: Signal) -> str:
    return {
        Signal.ACE: t("purses their lips"),
        Signal.THREE: t("twists their mouth"),
        Signal.KING: t("looks up"),
        Signal.QUEEN: t("shrugs"),
        Signal.JACK: t("shows the tip of their tongue"),
        Signal.SMALL_TRUMP: t("winks"),
        Signal.NO_TRUMP: t("shuts their eyes"),
        Signal.HIGH_OFF_TRUMPS: t("puffs their cheeks"),
    }.get(signal, t("whispers"))
