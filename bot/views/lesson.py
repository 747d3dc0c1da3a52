"""What a private game teaches its player. The hand in the chat and the live table both show it."""

from dataclasses import dataclass

from bot.texts import Texts
from bot.texts.tables import seat_names
from bot.texts.terms import rank_name
from engine.cards import Rank
from engine.players.lessons import Rule, Taken, how_taken, next_rule
from engine.view import SeatView
from storage.people.people import Deck, Teaching
from storage.tables.tables import Table

_TRICKS_ON_OFFER = 3


@dataclass(frozen=True, slots=True)
class Lesson:
    """The lines that teach one position. While it is on, every card also shows its points."""

    is_on: bool
    offer: str | None = None
    trick: str | None = None  # Who took the last trick, why, and for how much.
    rule: str | None = None


def lesson_for(t: Texts, table: Table, view: SeatView) -> Lesson | None:
    """Returns None at a table that does not teach."""
    person = table.seats[view.seat].person
    if person is None or not table.is_solo or not table.is_under_way:
        return None
    if person.teaching is Teaching.ON:
        rule = next_rule(view, person.rules_learnt.split())
        words = _rule_words(t, rule, view, person.deck) if rule else None
        return Lesson(is_on=True, trick=_last_trick(t, table, view), rule=words)
    is_early = not table.counted_deals and len(view.public.tricks) < _TRICKS_ON_OFFER
    if person.teaching is Teaching.OFFERED and is_early:
        return Lesson(is_on=False, offer=t("New to this? I can teach you."))
    return Lesson(is_on=False)


def _last_trick(t: Texts, table: Table, view: SeatView) -> str | None:
    trick, trumps = view.public.last_trick, view.public.trumps
    if trick is None:
        return None
    why = {
        Taken.ONLY_TRUMP: t("the only trump"),
        Taken.HIGHEST_TRUMP: t("the highest trump"),
        Taken.HIGHEST_OF_SUIT: t("the highest of the suit led"),
        Taken.UNANSWERED: t("nobody followed suit or trumped"),
    }[how_taken(trick, trumps)]
    if (winner := trick.winner(trumps)) == view.seat:
        return t("You took {count} points: {why}.", count=trick.points, why=why)
    name = seat_names(t, table)[winner]
    return t("{name} took {count} points: {why}.", name=name, count=trick.points, why=why)


def _rule_words(t: Texts, rule: Rule, view: SeatView, deck: Deck) -> str:
    order = " ".join(rank_name(rank, deck) for rank in reversed(Rank))
    goal = t("Take cards that score: 61 of the 120 points win.")
    if view.public.variant.sides > 2:
        goal = t("Take cards that score: the most points win.")
    return {
        Rule.BIDDING: t("Bid a rank: the weakest wins."),
        Rule.NAMING: t("Whoever has that card in your suit is your partner."),
        Rule.LAST_DRAW: t("After this trick, the last to draw gets the face-up trump."),
        Rule.ANY_CARD: t("Play any card, of any suit."),
        Rule.TRUMPS: t("Trumps beat every other suit."),
        Rule.GOAL: goal,
        Rule.CALLERS_GOAL: t("The caller needs the points bid."),
        Rule.SECRET_PARTNER: t("The partner has the called card."),
        Rule.PARTNERS: t("Your partner is ahead, and you share your points."),
        Rule.ORDER: t("Strongest first: {order}.", order=order),
        Rule.SUIT_LED: t("With no trump, the highest of the suit led wins."),
        Rule.WINNER_LEADS: t("Whoever takes a trick leads the next."),
        Rule.DRAWING: t("After each trick, everyone draws a card."),
        Rule.NO_STOCK: t("No cards are left to draw: play out your hand."),
    }[rule]
