"""Signals between partners: their buttons, how they arrive, and their page of the rules."""

from bot.chat.tables import buttons
from bot.chat.tables.text import TableText
from bot.chat.ui.buttons import Button, Keyboard, button, keyboard
from bot.limits import SIGNALS_PER_TRICK
from bot.texts import Texts
from bot.texts.markup import bold, lines
from bot.texts.terms import signal_meaning
from engine.players.signalling import SIGNS
from engine.signals import Signal
from engine.view import SeatView

_ROOM_WITH_A_FACE = 7  # Letters, on the narrowest phone.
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


def signal_rows(t: Texts, table_id: int, back: Button) -> Keyboard:
    signals = []
    for signal, face in _FACES.items():
        label = _label(t, signal)
        if signal in SIGNS and len(label) <= _ROOM_WITH_A_FACE:
            label = f"{face} {label}"
        signals.append(button(label, buttons.SendSignal(table=table_id, signal=signal)))
    return keyboard(signals[:3], signals[3:6], signals[6:8], signals[8:11], [signals[11], back])


def signal_lines(text: TableText, view: SeatView) -> list[str]:
    """Returns what each partner has signalled since this player's last card."""
    t, public = text.t, view.public
    seats = [seat for trick in (*public.tricks, public.trick) for seat, _ in trick.plays]
    since = max((move + 1 for move, seat in enumerate(seats) if seat == view.seat), default=0)
    fresh = [sent for sent in view.signals if sent.move >= since]
    return [
        f"{_FACES[sent.signal]} {text.name(partner)} {_gesture(t, sent.signal)}: "
        + bold(signal_meaning(t, sent.signal))
        for partner in public.variant.teammates(view.seat)
        for sent in [sent for sent in fresh if sent.seat == partner][-SIGNALS_PER_TRICK:]
    ]


def signals_page(t: Texts) -> str:
    def row(signal: Signal) -> str:
        return f"{_FACES[signal]} {bold(_label(t, signal))}: {_explanation(t, signal)}"

    return lines(
        t(
            "<b>Signals</b>\n"
            "If the group allows them, only your partners see them. They may be bluffs."
        ),
        t("What you hold:"),
        *map(row, SIGNS),
        t("What you ask for:"),
        *(row(signal) for signal in _FACES if signal not in SIGNS),
    )


def _label(t: Texts, signal: Signal) -> str:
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


def _explanation(t: Texts, signal: Signal) -> str:
    return {
        Signal.SMALL_TRUMP: t("A trump with no points"),
        Signal.NO_TRUMP: t("No trump in your hand"),
        Signal.HIGH_OFF_TRUMPS: t("An ace or a three that is not a trump"),
        Signal.CARICO: t("Give an ace or a three: the trick is ours"),
        Signal.LISCIO: t("Play a card with no points"),
        Signal.BRISCOLA: t("Play a trump"),
        Signal.PRENDO_IO: t("Leave this trick to me"),
    }.get(signal) or signal_meaning(t, signal)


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
