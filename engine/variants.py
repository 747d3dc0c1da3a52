"""The five games. A `Variant` holds all that differs between them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random

from engine.auction import Auction
from engine.cards import DECK, POINTS_IN_A_DEAL, Card, Rank, Suit
from engine.errors import BadDeal
from engine.match import OFFERED_FORMATS, DealCount, Format, Match
from engine.result import CallResult, DealResult
from engine.rules import HAND_SIZE, AuctionOptions, Options, Trick, leading_side

Cards = tuple[Card, ...]


@dataclass(frozen=True, repr=False)
class Variant:
    """A game with a stock and fixed sides, in which the most points win the deal."""

    name: str
    players: int
    sides: int  # How many totals a match keeps. Neighbours are on different sides.
    option_names: tuple[str, ...]  # Those of `Options` and `AuctionOptions` that apply.
    left_out: Cards = ()  # The cards that this game does without.
    hand_size: int = HAND_SIZE
    can_concede: bool = True
    has_auction: bool = False

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def deck(self) -> Cards:
        return tuple(card for card in DECK if card not in self.left_out)

    @property
    def tricks(self) -> int:
        return len(self.deck) // self.players

    def shuffled(self, random: Random) -> Cards:
        return tuple(random.sample(self.deck, len(self.deck)))

    def side_of(self, seat: int) -> int:
        """Returns the seat's place in a deal's points and in a match's totals."""
        return seat % self.sides

    def seats_of(self, side: int) -> tuple[int, ...]:
        return tuple(range(side, self.players, self.sides))

    def teammates(self, seat: int) -> tuple[int, ...]:
        """Returns the seats on this one's side for the whole match, in playing order from it."""
        return self._teammates[seat]

    @cached_property
    def _teammates(self) -> tuple[tuple[int, ...], ...]:
        steps = range(self.sides, self.players, self.sides)
        return tuple(tuple((s + n) % self.players for n in steps) for s in range(self.players))

    def has_signals(self, options: Options) -> bool:
        return options.signals and "signals" in self.option_names

    def format(self, target: int) -> Format:
        """Returns what this number means as the length of a match. Raises `BadTarget`."""
        return Format(target)

    @property
    def offered_formats(self) -> tuple[Format, ...]:
        """The formats worth a button, the default first."""
        return OFFERED_FORMATS

    def new_match(self, target: int) -> Match:
        return Match(self.format(target), 0, (0,) * self.sides, (0,) * self.sides)

    def deal_out(self, deck: Cards, leader: int) -> tuple[tuple[Cards, ...], Cards]:
        """Returns the hands by seat, and the stock, which ends with the face-up card."""
        dealt = self.hand_size * self.players
        firsts = ((seat - leader) % self.players for seat in range(self.players))
        hands = tuple(deck[first : dealt : self.players] for first in firsts)
        return hands, deck[dealt + 1 :] + deck[dealt : dealt + 1]

    def face_up(self, deck: Cards) -> Card | None:
        return deck[self.hand_size * self.players]

    def open_auction(self, leader: int, options: AuctionOptions, doubled: bool) -> Auction | None:
        """Returns the auction that a deal begins with, if this game has one."""
        return None

    def known_partners(
        self, seat: int, hand: Cards, auction: Auction | None, tricks: Sequence[Trick]
    ) -> tuple[int, ...]:
        """Returns the seats that this one knows to be on its side, from all that it can see."""
        return self.teammates(seat)

    def result(
        self, points: tuple[int, ...], auction: Auction | None, tricks: Sequence[Trick]
    ) -> DealResult:
        """Returns how a finished deal came out."""
        side = leading_side(points)
        return DealResult(points, () if side is None else (side,))


class ChiamataVariant(Variant):
    """Chiamata has five players, an auction and a secret partner. Each seat has its own total."""

    def format(self, target: int) -> Format:
        return DealCount(target)

    @property
    def offered_formats(self) -> tuple[Format, ...]:
        return DealCount(5), DealCount(10)

    def new_match(self, target: int) -> Match:
        zeros = (0,) * self.sides
        return Match(self.format(target), 0, zeros, zeros, scores=zeros)

    def deal_out(self, deck: Cards, leader: int) -> tuple[tuple[Cards, ...], Cards]:
        hands, stock = super().deal_out(deck, leader)
        return tuple(tuple(sorted(h, key=lambda c: (c.suit, -c.rank))) for h in hands), stock

    def face_up(self, deck: Cards) -> Card | None:
        return None

    def open_auction(self, leader: int, options: AuctionOptions, doubled: bool) -> Auction | None:
        return Auction(options, leader, doubled)

    def known_partners(
        self, seat: int, hand: Cards, auction: Auction | None, tricks: Sequence[Trick]
    ) -> tuple[int, ...]:
        if auction is None or auction.called is None:
            return ()
        partner = seat if auction.called in hand else auction.partner(tricks)
        if partner is None:
            return ()
        calling = (auction.caller, partner)
        others = (other % self.players for other in range(seat + 1, seat + self.players))
        return tuple(other for other in others if (other in calling) == (seat in calling))

    def result(
        self, points: tuple[int, ...], auction: Auction | None, tricks: Sequence[Trick]
    ) -> DealResult:
        assert auction is not None
        bid, caller, partner = auction.bid, auction.caller, auction.partner(tricks)
        if bid is None or caller is None or partner is None:
            is_cancelled = auction.cancelled_by is not None
            return DealResult(
                points, (), (0,) * self.sides, counts=False, is_cancelled=is_cancelled
            )
        taken = sum(points[seat] for seat in {caller, partner})
        multiplier = auction.multiplier(cappotto=taken == POINTS_IN_A_DEAL)
        call = CallResult(caller, partner, bid, taken, multiplier)
        stakes = [-1] * self.players
        stakes[partner] = 1
        stakes[caller] = 4 if call.is_alone else 2
        scores = tuple(stake * (multiplier if call.is_made else -multiplier) for stake in stakes)
        winners = tuple(seat for seat, score in enumerate(scores) if score > 0)
        return DealResult(points, winners, scores, call)


_ALONE = ("winner_draws_first", "show_score")
_IN_TEAMS = (*_ALONE, "open_last_hands", "signals")
_CALLING = ("show_score", "suit_after_first_trick", "flat_scores", "a_monte")
_TWOS = tuple(Card(Rank.TWO, suit) for suit in Suit)

DUEL = Variant("duel", 2, 2, _ALONE)
TRIO = Variant("trio", 3, 3, _ALONE, _TWOS[:1], can_concede=False)
PAIRS = Variant("pairs", 4, 2, _IN_TEAMS)
CHIAMATA = ChiamataVariant(
    "chiamata", 5, 5, _CALLING, hand_size=8, can_concede=False, has_auction=True
)
SIX = Variant("six", 6, 2, _IN_TEAMS, _TWOS)
# With real cards a sixth player may join, and the dealer sits out. The bot only ranks it.
CHIAMATA_FOR_SIX = replace(CHIAMATA, players=6, sides=6)

# By the number of players, which is enough to name a game.
VARIANTS = {variant.players: variant for variant in (DUEL, TRIO, PAIRS, CHIAMATA, SIX)}


def variant_with(players: int, sides: int) -> Variant:
    """Returns the game of a match that was ranked, even if it was played with real cards."""
    return CHIAMATA_FOR_SIX if sides == CHIAMATA_FOR_SIX.sides else VARIANTS[players]


def variant_for(players: int) -> Variant:
    """Returns the game for this many players. Raises `BadDeal`."""
    if players not in VARIANTS:
        raise BadDeal(f"a table has {min(VARIANTS)} to {max(VARIANTS)} players")
    return VARIANTS[players]
