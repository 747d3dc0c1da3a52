"""Signals as partners send and see them."""

from collections.abc import Sequence

from bot.limits import SIGNALS_PER_TRICK
from bot.screens import actions
from bot.screens.drawing import Button, button, in_rows
from bot.screens.table_text import TableText
from bot.texts import Texts
from bot.texts.markup import bold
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
            f"{face} {t.talk.short(signal)}" if signal in SIGNS else t.talk.short(signal),
            actions.SendSignal(table=table, signal=signal),
        )
        for signal, face in FACES.items()
    ]
    return in_rows(buttons, 4)


def signal_lines(text: TableText, view: SeatView) -> list[str]:
    """What the partner has signalled since this player's last card."""
    public, words = view.public, text.t.talk
    seats = [seat for trick in (*public.tricks, public.trick) for seat, _ in trick.plays]
    since = max((move + 1 for move, seat in enumerate(seats) if seat == view.seat), default=0)
    fresh = [sent for sent in view.signals if sent.seat != view.seat and sent.move >= since]
    return [
        f"{FACES[sent.signal]} {text.name(sent.seat)} {words.gesture(sent.signal)}: "
        + bold(words.meaning(sent.signal))
        for sent in fresh[-SIGNALS_PER_TRICK:]
    ]
