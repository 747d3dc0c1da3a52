"""Signals to a partner."""

from bot.limits import SIGNALS_PER_TRICK
from bot.screens.hand import Hand
from bot.services.play import own_seat
from bot.services.refusal import Refusal
from bot.services.work import Place, Work
from engine.rules import across_from
from engine.signals import SentSignal, Signal
from storage.messages import Urgency
from storage.people import Person


async def send_signal(work: Work, person: Person, table_id: int, signal: Signal) -> None:
    table, seat = await own_seat(work, person, table_id)
    if not table.has_signals:
        raise Refusal(lambda t: t("This match is played without signals."))
    view, _ = await work.tx.deals.seen_from(table, seat)
    began = view.public.trick_began
    already = sum(sent.seat == seat and sent.move >= began for sent in view.signals)
    if view.public.turn is None or already >= SIGNALS_PER_TRICK:
        raise Refusal(lambda t: t("That's enough signals for this trick."))
    await work.tx.deals.add_signal(table, SentSignal(seat, view.public.move, signal))
    partner_seat = across_from(seat)
    if (partner := table.seats[partner_seat].person) and partner.reachable:
        # It rides on the partner's hand, below the urgency of any turn.
        urgency = Urgency.ANSWER if view.public.turn == partner_seat else Urgency.OWN_HAND
        await work.show(Hand(table=table.id), Place(partner.id), urgency)
