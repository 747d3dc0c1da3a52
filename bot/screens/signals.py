"""Signals as partners send and see them."""

from collections.abc import Sequence

from bot.limits import SIGNALS_PER_TRICK
from bot.screens import actions
from bot.screens.drawing import Button, button, in_rows
from bot.screens.table_text import TableText
from bot.texts import Texts
from bot.texts.markup import bold
from bot.texts.terms import signal_meaning
from engine.players.signalling import SIGNS
from engine.signals import Signal
from engine.view import SeatView

FACES = {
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


def signal_rows(t: Texts, table: int) -> list[Sequence[Button]]:
    """Always at hand, since a menu would be redrawn away by the next card."""
    buttons = [
        button(
            f"{face} {_label(t, signal)}" if signal in SIGNS else _label(t, signal),
            actions.SendSignal(table=table, signal=signal),
        )
        for signal, face in FACES.items()
    ]
    return in_rows(buttons, 4)


def signal_lines(text: TableText, view: SeatView) -> list[str]:
    """What the partner has signalled since this player's last card."""
    t, public = text.t, view.public
    seats = [seat for trick in (*public.tricks, public.trick) for seat, _ in trick.plays]
    since = max((move + 1 for move, seat in enumerate(seats) if seat == view.seat), default=0)
    fresh = [sent for sent in view.signals if sent.seat != view.seat and sent.move >= since]
    return [
        f"{FACES[sent.signal]} {text.name(sent.seat)} {_gesture(t, sent.signal)}: "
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
