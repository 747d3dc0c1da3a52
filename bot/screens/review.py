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
        t, review = reader.t, await tx.reviews.find(self.review)
        if review is None or review.mistakes is None:
            return None
        text = TableText(reader.t, await tx.tables.get(review.table_id), reader.deck)
        findings = [
            t.plural(
                "Trick {trick}: you played {played}.\n"
                "With {better} you would win about {count} more deal in 100.",
                "Trick {trick}: you played {played}.\n"
                "With {better} you would win about {count} more deals in 100.",
                round(m.cost * 100),
                trick=m.trick,
                played=bold(text.card(m.played)),
                better=bold(text.card(m.better)),
            )
            for m in review.mistakes
        ]
        tricks = [
            button(
                t("🔎 Trick {trick}", trick=m.trick),
                LookBack(table=review.table_id, deal=review.deal, trick=m.trick),
            )
            for m in review.mistakes
        ]
        return Drawing(
            lines(
                dotted(f"🔎 {bold(t('Review of deal {deal}', deal=review.deal))}", text.place),
                "\n\n".join(findings)
                or t("None of your cards clearly cost you anything. Well played!"),
                "",
                italic(t("Judged only on what you could see at the time.")),
            ),
            keyboard([*tricks, button(t("Close"), Dismiss())]),
        )
