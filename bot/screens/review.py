"""The coach's word on a person's cards in a finished deal."""

from bot.screens.actions import Dismiss
from bot.screens.afterwards_actions import LookBack
from bot.screens.drawing import Drawing, button, keyboard
from bot.screens.screen import Reader, Screen
from bot.screens.table_text import TableText
from bot.texts.markup import bold, dotted, italic, lines
from storage.transaction import Transaction


class CoachReview(Screen, kind="review"):
    review: int

    @property
    def key(self) -> str:
        return f"review:{self.review}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        review, words = await tx.reviews.find(self.review), reader.t.afterwards
        if review is None or review.mistakes is None:
            return None
        text = TableText(reader.t, await tx.tables.get(review.table_id), reader.deck)
        findings = [
            words.mistake(m.trick, bold(text.card(m.played)), bold(text.card(m.better)), m.cost)
            for m in review.mistakes
        ]
        tricks = [
            button(
                words.see_trick(m.trick),
                LookBack(table=review.table_id, deal=review.deal, trick=m.trick),
            )
            for m in review.mistakes
        ]
        return Drawing(
            lines(
                dotted(f"🔎 {bold(words.review_title(review.deal))}", text.place),
                "\n\n".join(findings) or words.no_mistakes,
                "",
                italic(words.judged_fairly),
            ),
            keyboard([*tricks, button(words.close, Dismiss())]),
        )
