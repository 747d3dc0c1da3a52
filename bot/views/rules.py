"""The rules, as players read them. Each text's first line is its heading."""

from bot.texts import Texts
from engine.variants import CHIAMATA, DUEL, SIX, TRIO, Variant


def basic_rules(t: Texts, order: str) -> list[str]:
    """Returns the cards, a trick and a match. `order` lists the ranks, strongest first."""
    return [
        t(
            "<b>The cards</b>\n"
            "Forty cards, four suits, 120 points. Strongest first, with their points:\n"
            "{order}\n"
            "Whoever takes 61 points wins the deal. 60–60 is a draw.",
            order=order,
        ),
        t(
            "<b>A trick</b>\n"
            "You hold three cards. One more lies face up: its suit is trumps, the briscola.\n"
            "In turn, play any card you like: nobody has to follow suit.\n"
            "The best trump on the table wins. If nobody trumps, the best card in the first "
            "card's suit wins.\n"
            "Everyone draws a card, and the trick's winner leads the next."
        ),
        t(
            "<b>A match</b>\n"
            "Partners sit opposite each other and add up their points. Deals go on until a "
            "side has the wins, or the points, agreed at the start.\n"
            "Throw your aces and threes on your partner's tricks, and keep your trumps for "
            "the other side's.\n"
            "If your time runs out, the computer plays that card for you."
        ),
    ]


def game_rules(t: Texts) -> dict[Variant, str]:
    """Returns how each of the other games differs from the game for four."""
    return {
        DUEL: t("<b>For two</b>\nThe same game, one against one: twenty tricks, and no signals."),
        TRIO: t(
            "<b>For three</b>\n"
            "Each plays alone. One two is left out, which makes 39 cards and 13 tricks.\n"
            "The most points win the deal. If two tie for first, nobody does.\n"
            "The match goes on while the top two are level."
        ),
        CHIAMATA: t(
            "<b>For five: chiamata</b>\n"
            "Everyone gets eight cards, and there is no draw.\n"
            "In turn, bid a rank weaker than the last bid (A 3 K Q J 7 6 5 4 2), or pass for good. "
            "After the two, bid points: 62, 63 and so on.\n"
            "The last bidder names a suit, which is trumps. Whoever holds the called card is the "
            "secret partner, and is known only when that card falls.\n"
            "The two need 61 points, or as many as were bid. Then the caller scores +2, the "
            "partner +1 and the others −1. If they fail, it is the reverse. A caller who holds "
            "the card plays alone, for 4.\n"
            "Scores are ×2 from a bid of 71, ×3 from 81 and so on, and double for taking all 120.\n"
            "The best total after the agreed deals wins."
        ),
        SIX: t(
            "<b>For six</b>\n"
            "Three against three, in alternate seats. The twos are left out, which makes 36 cards "
            "and 6 tricks.\n"
            "The rest is as for four. A signal reaches both your partners."
        ),
    }
