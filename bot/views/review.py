"""The coach's review of a deal, as the chat and the live table both show it."""

from dataclasses import dataclass

from bot.services.tables.review import each_turn, finished_deal
from bot.texts import Texts
from bot.texts.markup import bold, lines
from bot.texts.reasons import reason_words
from bot.texts.terms import move_name
from engine.cards import Card
from engine.moves import Pass
from engine.players.coach import Mistake
from engine.players.reasons import Reason, reason_for
from engine.view import seat_view
from storage.database import Transaction
from storage.people.people import Deck
from storage.tables.reviews import Review


@dataclass(frozen=True, slots=True)
class Finding:
    """A mistake, with the reason for the better move."""

    mistake: Mistake
    reason: Reason

    def words(self, t: Texts, deck: Deck) -> str:
        m = self.mistake
        played, better = (bold(move_name(t, move, deck)) for move in (m.played, m.better))
        if isinstance(m.played, Card):
            verdict = t.plural(
                "Trick {trick}: you played {played}.\n"
                "With {better} you would win about {count} more deal in 100.",
                "Trick {trick}: you played {played}.\n"
                "With {better} you would win about {count} more deals in 100.",
                round(m.cost * 100),
                trick=m.trick,
                played=played,
                better=better,
            )
        else:
            verdict = t(
                "The auction: you said {played}.\nI'd say: {better}.", played=played, better=better
            )
        return lines(verdict, reason_words(t, self.reason, deck))


async def findings_of(tx: Transaction, review: Review) -> list[Finding]:
    """Works out each mistake's reason, from what its player could see then."""
    table = await tx.tables.get(review.table_id)
    holders = await tx.handovers.holders(table)
    views = {}
    for deal, seat, move in each_turn((await finished_deal(tx, table, review.deal)).deal):
        holder = holders.at(seat, review.deal, deal.move)
        # Only a pass can be made twice in a deal.
        if move != Pass() or (holder and holder.id == review.person_id):
            views[move] = seat_view(deal, seat)
    return [
        Finding(m, reason_for(views[m.played], m.better, m.played)) for m in review.mistakes or ()
    ]
