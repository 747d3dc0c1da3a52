"""The buttons under a hand, and those that a match's result shares with the last one."""

from bot.screens import actions
from bot.screens.afterwards_actions import AskReview, GetRecord, LookBack
from bot.screens.drawing import Button, Keyboard, button, choice, keyboard, link
from bot.screens.signals import signal_rows
from bot.screens.table_text import TableText
from bot.texts import Texts
from bot.texts.terms import card_button_label, level_name
from engine.view import SeatView
from storage.table import Table


def hand_buttons(
    text: TableText, view: SeatView, way_back: str | None, *, on_turn: bool
) -> Keyboard:
    t, table = text.t, text.table
    to_group = link(t("💬 Group"), way_back)
    cards = [
        button(
            card_button_label(card, text.deck),
            actions.PlayCard(
                table=table.id, deal=table.deal_number, move=view.public.move, card=str(card)
            ),
            "success" if on_turn else None,
        )
        for card in view.hand
    ]
    if table.seats[view.seat].away:
        back = button(t("🙋 I'm back"), actions.ComeBack(table=table.id), "primary")
        return keyboard(cards, [back], [to_group])
    may_signal = table.has_signals and bool(view.hand)
    hint = button(t("💡 Hint"), actions.AskHint(table=table.id))
    return keyboard(
        cards,
        *(signal_rows(t, table.id) if may_signal else ()),
        _without_partner(text, view),
        _levels(text, view.seat),
        [
            hint if on_turn and not table.group else None,
            _review(text) if view.public.is_between_deals else None,
            to_group,
        ],
    )


def ended_buttons(text: TableText, way_back: str | None) -> Keyboard:
    t, table = text.t, text.table
    rematch = button(t("🔁 Rematch"), actions.Rematch(table=table.id), "primary")
    return keyboard(
        [rematch if table.is_casual and table.deal_number else None],
        look_back_row(t, table),
        [_review(text), link(t("💬 Group"), way_back)],
    )


def look_back_row(t: Texts, table: Table, whose: str | None = None) -> list[Button]:
    """`whose` tells matches apart, where the results of several share a message."""
    if not table.finished_deals:
        return []
    return [
        button(f"🔎 {whose}" if whose else t("🔎 Look back"), LookBack(table=table.id)),
        button(t.context("noun", "📄 Record"), GetRecord(table=table.id)),
    ]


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
        button(t("🆘 Find a substitute"), actions.InviteSubstitute(table=table.id)),
        button(t("🏳 Concede"), actions.Concede(table=table.id)),
    ]


def _levels(text: TableText, seat: int) -> list[Button]:
    """A private game starts at once, so its level can be chosen until the first card."""
    table = text.table
    if table.group or table.seats[seat].has_had_turn:
        return []
    return [
        choice(
            level_name(text.t, level),
            actions.SetSoloLevel(table=table.id, level=level),
            chosen=level is table.seats[1].level,
        )
        for level in actions.OFFERED_LEVELS
    ]
