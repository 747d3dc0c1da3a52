"""The coach's reasons, in a player's words."""

from bot.texts import Texts
from bot.texts.terms import suit_name
from engine.players.reasons import Reason, Why
from storage.people.people import Deck


def reason_words(t: Texts, reason: Reason, deck: Deck) -> str:
    """Returns one sentence, short enough to share a pop-up with its hint."""
    n, suit = reason.count, "" if reason.suit is None else suit_name(t, reason.suit, deck)
    return {
        Why.ONLY_CARD: t("It is your only card."),
        Why.WINS_DEAL: t("This trick takes you past 60 points, and wins the deal."),
        Why.DRAWS_FACE_UP: t("This way you draw the face-up trump."),
        Why.ENOUGH: t("It is enough to go ahead: keep the stronger card."),
        Why.TAKES_POINTS: t("It takes the trick, and {count} points.", count=n),
        Why.TAKES_LEAD: t("It takes the trick, so you lead the next."),
        Why.UNBEATABLE: t("Nobody can have a card that beats it."),
        Why.GOES_AHEAD: t("It beats every card on the table."),
        Why.FEEDS_PARTNER: t("Your side is winning the trick: add {count} points to it.", count=n),
        Why.PARTNER_AHEAD: t("Your side is already winning the trick."),
        Why.WORTHLESS_TRICK: t("Keep the trump: the cards on the table are worth nothing."),
        Why.POOR_TRICK: t("Keep the trump: there are only {count} points on the table.", count=n),
        Why.CANNOT_TAKE: t("You can't take this trick, so put in as few points as you can."),
        Why.KEEPS_TRUMPS: t("It spends no trump: keep those for later."),
        Why.RISKS_NOTHING: t("It is worth nothing, so it gives no points away."),
        Why.RISKS_LESS: t("It risks only {count} points: keep the richer card.", count=n),
        Why.AVOIDS_LEAD: t("It lets the trick go, so you won't have to lead the next."),
        Why.FEW_BEAT_IT: t.plural(
            "Only {count} card that is still out beats it.",
            "Of the cards that are still out, {count} beat it.",
            n,
        ),
        Why.TRUMPS_UNKNOWN: t("Trumps are not named yet, so this trick is still open."),
        Why.GOOD_SUIT: t.plural(
            "With {suit} as trumps, you hold {count} trump.",
            "With {suit} as trumps, you hold {count} trumps.",
            n,
            suit=suit,
        ),
        Why.LOWER_BID: t("A lower bid is enough to lead the auction."),
        Why.ALONE: t("You hold the called card, so you play alone for twice the score."),
        Why.HIGH_PROMISE: t("To bid, you would have to promise {count} points.", count=n),
        Why.SHORT_SUITS: t("Whatever you call, you hold {count} trumps at most.", count=n),
        Why.CALLER_PAYS: t("A caller who fails loses at least twice what anyone else risks."),
        Why.POOR_HAND: t("Your whole hand is worth {count} points.", count=n),
    }[reason.why]
