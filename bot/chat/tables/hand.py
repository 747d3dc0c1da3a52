"""A player's private message for one table, from taking a seat to the match's end."""

from collections.abc import Sequence

from bot.chat.tables import buttons
from bot.chat.tables.buttons import AskReview, look_back_row
from bot.chat.tables.text import TableText
from bot.chat.ui.buttons import Button, Keyboard, button, choice, in_rows, keyboard, link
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
from storage.tables.tables import Ending, Status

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
            return (
                Rendered(reader.t("Someone else has taken over your seat."), silent=True)
                if table.deal_number
                else None
            )
        text = TableText(reader.t, table, reader.deck, seat)
        way_back = await group_link(tx, table.group, table.thread_id)
        if table.status is Status.OPEN:
            return _seated(text, way_back)
        if table.status is Status.ENDED:
            last_trick = None
            if table.ending is Ending.PLAYED:
                public, _ = await tx.deals.seen_by_all(table)
                last_trick = text.last_trick(public)
            return _ended(text, reader, last_trick, way_back)
        view, fingerprint = await tx.deals.seen_from(table, seat)
        return _playing(text, reader, view, fingerprint, way_back)


def _playing(
    text: TableText, reader: Reader, view: SeatView, fingerprint: str, back: str | None
) -> Rendered:
    t, table, public = text.t, text.table, view.public
    on_turn = view.has_turn and table.status is Status.PLAYING
    on_turn &= not table.seats[view.seat].away
    sign, banner = ("🟢", t("Your turn")) if on_turn else _state(text, view)
    partner_hand = " · ".join(map(text.card, view.partner_hand or ()))
    return Rendered(
        lines(
            dotted(f"{sign} {bold(banner)}", text.place),
            f"🏁 {text.last_deal()}" if public.is_between_deals and table.last_points else None,
            text.play(public),
            t("You drew {card}", card=bold(text.card(view.drawn))) if view.drawn else None,
            t("{name} holds {cards}", name=text.name(across_from(view.seat)), cards=partner_hand)
            if partner_hand
            else None,
            *_signal_lines(text, view),
            _note(text, view, on_turn),
            text.fingerprint(fingerprint) if public.is_between_deals else None,
        ),
        _hand_buttons(text, view, back, on_turn=on_turn),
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
    if view.public.turn is None:
        return "🔀", t("Next deal in a moment") if text.table.match.winner is None else t(
            "Match over"
        )
    return "⏳", t("{name} to play", name=text.bare_names[view.public.turn])


def _note(text: TableText, view: SeatView, on_turn: bool) -> str | None:
    t, table = text.t, text.table
    seat = table.seats[view.seat]
    if table.status is Status.PAUSED:
        return (
            t("The organiser has paused play.")
            if table.on_hold
            else t("Everyone is away. Play goes on when someone comes back.")
        )
    if table.match.winner is not None:
        return t("The match is decided when one of the winners comes back.")
    if seat.away:
        return t("The computer plays your cards until you are back.")
    if seat.time_outs:
        return t("⏱ Time ran out, so the computer played your last card.")
    seconds = table.seconds_for_turn(view.seat)
    return (
        t("⏱ {duration} to play", duration=duration(seconds))
        if on_turn and seconds and not seat.has_had_turn
        else None
    )


def _seated(text: TableText, way_back: str | None) -> Rendered:
    return Rendered(
        text.t(
            "🪑 You have a seat in {title}. Your cards will arrive here.", title=bold(text.place)
        ),
        keyboard([link(text.t("💬 Group"), way_back)]),
        silent=True,
        live=True,
    )


def _ended(
    text: TableText, reader: Reader, last_trick: str | None, way_back: str | None
) -> Rendered:
    t, table = text.t, text.table
    assert text.viewer is not None
    won = table.winner == side_of(text.viewer)
    banner = t("Match over") if table.winner is None else _own_result(t, won, table.players)
    return Rendered(
        lines(
            dotted(f"{'🏆' if won else '🏁'} {bold(banner)}", text.place)
            if table.deal_number
            else text.place,
            text.outcome(),
            text.standing() if table.deal_number else None,
            text.last_deal(),
            last_trick,
        ),
        _ended_buttons(text, way_back),
        text.result_scene(reader.style, banner),
    )


def _own_result(t: Texts, won: bool, players: int) -> str:
    """Some languages address a pair and a single player differently."""
    if won:
        return t.plural("You won!", "You won!", players // 2)
    return t.plural("You lost", "You lost", players // 2)


def _hand_buttons(
    text: TableText, view: SeatView, way_back: str | None, *, on_turn: bool
) -> Keyboard:
    t, table = text.t, text.table
    to_group = link(t("💬 Group"), way_back)
    cards = [
        button(
            card_button_label(card, text.deck),
            buttons.PlayCard(
                table=table.id, deal=table.deal_number, move=view.public.move, card=str(card)
            ),
            "success" if on_turn else None,
        )
        for card in view.hand
    ]
    if table.seats[view.seat].away:
        back = button(t("🙋 I'm back"), buttons.ComeBack(table=table.id), "primary")
        return keyboard(cards, [back], [to_group])
    may_signal = table.has_signals and bool(view.hand)
    hint = button(t("💡 Hint"), buttons.AskHint(table=table.id))
    return keyboard(
        cards,
        *(_signal_rows(t, table.id) if may_signal else ()),
        _without_partner(text, view),
        _levels(text, view.seat),
        [
            hint if on_turn and not table.group else None,
            _review(text) if view.public.is_between_deals else None,
            to_group,
        ],
    )


def _ended_buttons(text: TableText, way_back: str | None) -> Keyboard:
    t, table = text.t, text.table
    rematch = button(t("🔁 Rematch"), buttons.Rematch(table=table.id), "primary")
    return keyboard(
        [rematch if table.is_casual and table.deal_number else None],
        look_back_row(t, table),
        [_review(text), link(t("💬 Group"), way_back)],
    )


def _review(text: TableText) -> Button | None:
    table = text.table
    if not table.finished_deals:
        return None
    return button(
        text.t.context("noun", "🎓 Review"), AskReview(table=table.id, deal=table.finished_deals)
    )


def _without_partner(text: TableText, view: SeatView) -> list[Button]:
    t, table = text.t, text.table
    if view.partner is None or not table.seats[view.partner].away:
        return []
    return [
        button(t("🆘 Find a substitute"), buttons.InviteSubstitute(table=table.id)),
        button(t("🏳 Concede"), buttons.Concede(table=table.id)),
    ]


def _levels(text: TableText, seat: int) -> list[Button]:
    """A private game starts at once, so its level can be chosen until the first card."""
    table = text.table
    if table.group or table.seats[seat].has_had_turn:
        return []
    return [
        choice(
            level_name(text.t, level),
            buttons.SetSoloLevel(table=table.id, level=level),
            chosen=level is table.seats[1].level,
        )
        for level in buttons.OFFERED_LEVELS
    ]


def _signal_rows(t: Texts, table: int) -> list[Sequence[Button]]:
    """Always at hand, since a menu would be redrawn away by the next card."""
    signals = [
        button(
            f"{face} {_label(t, signal)}" if signal in SIGNS else _label(t, signal),
            buttons.SendSignal(table=table, signal=signal),
        )
        for signal, face in _FACES.items()
    ]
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
