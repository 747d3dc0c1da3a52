"""A lesson's lines and button in a hand, and a hint's reason."""

from bot.chat.tables import buttons
from bot.chat.tables.text import TableText
from bot.chat.ui.buttons import Button, button
from bot.chat.ui.notice import Words
from bot.chat.ui.screen import Reader
from bot.texts.markup import lines
from bot.texts.reasons import reason_words
from bot.views.lesson import Lesson
from engine.players.reasons import Reason
from engine.view import SeatView
from storage.database import Transaction


class ReasonWords(Words, kind="reason"):
    reason: Reason

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return reason_words(reader.t, self.reason, reader.deck)


def lesson_note(lesson: Lesson | None) -> str | None:
    """Returns the line that offers to teach, or that gives a rule."""
    words = lesson and (lesson.offer or lesson.rule)
    return f"📖 {words}" if words else None


def with_lesson(position: str, text: TableText, view: SeatView, lesson: Lesson | None) -> str:
    """Adds the last trick's story, first so that a fold shows it, and the cards' points."""
    if lesson is None or not lesson.is_on:
        return position
    cards = (*view.hand, *view.public.trick.cards)
    points = ", ".join(f"{text.card(card)}\u00a0=\u00a0{card.points}" for card in cards)
    return lines(lesson.trick, position, text.t("Points: {cards}", cards=points) if cards else None)


def lesson_button(text: TableText, lesson: Lesson | None) -> Button | None:
    if lesson and lesson.is_on:
        return button(text.t("📖 No tips"), buttons.SetTeaching(on=False))
    if lesson and lesson.offer:
        return button(text.t("📖 Teach me"), buttons.SetTeaching(on=True), "primary")
    return None
