"""Chiamata's auction, and the suit named after it. All of it is public."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from engine.cards import Card, Rank, Suit
from engine.errors import IllegalMove
from engine.moves import BIDS, AuctionMove, Bid, Monte, Pass, Phase
from engine.rules import AuctionOptions, Trick

BIDDERS = 5
MOST_POINTS_TO_CANCEL = 4
_SUGGESTED_TOTALS = 3


@dataclass(frozen=True, slots=True)
class Auction:
    """An auction is what has been said so far. It never holds who has the called card."""

    options: AuctionOptions
    turn: int | None  # The seat that speaks next, or None once the bidding has ended.
    doubled: bool = False  # Because a deal before this one was cancelled.
    spoken: tuple[tuple[int, AuctionMove], ...] = ()  # Each seat with what it said, in order.
    bid: Bid | None = None  # The highest so far,
    bidder: int | None = None  # and whose it is.
    suit: Suit | None = None

    @property
    def passed(self) -> frozenset[int]:
        return frozenset(seat for seat, move in self.spoken if isinstance(move, Pass))

    @property
    def cancelled_by(self) -> int | None:
        return next((seat for seat, move in self.spoken if isinstance(move, Monte)), None)

    @property
    def caller(self) -> int | None:
        """The seat that won the auction, once it has ended."""
        return self.bidder if self.turn is None else None

    @property
    def called(self) -> Card | None:
        """The called card, once its suit is named."""
        return None if self.bid is None or self.suit is None else Card(self.bid.rank, self.suit)

    @property
    def move_count(self) -> int:
        return len(self.spoken) + (self.suit is not None)

    @property
    def open_bids(self) -> tuple[Bid, ...]:
        """Every bid that may be made now, lowest first."""
        if self.turn is None:
            return ()
        return BIDS[BIDS.index(self.bid) + 1 :] if self.bid else BIDS

    @property
    def suggested_bids(self) -> tuple[Bid, ...]:
        """The bids worth a button: the open ranks, or else a few totals and the next multiplier."""
        bids = self.open_bids
        if self.bid is None or self.bid.rank is not Rank.TWO:
            return tuple(bid for bid in bids if bid == Bid(bid.rank))
        steps = [bid for bid in bids[_SUGGESTED_TOTALS:] if bid.points % 10 == 1]
        return (*bids[:_SUGGESTED_TOTALS], *steps[:1])

    def multiplier(self, cappotto: bool = False) -> int:
        """Returns what the scores are multiplied by, with the highest bid so far."""
        if self.options.flat_scores:
            return 1
        for_bid = (self.bid.points - 51) // 10 if self.bid else 1
        return for_bid * (2 if self.doubled else 1) * (2 if cappotto else 1)

    def phase(self, trick: Trick) -> Phase:
        """Returns what an unfinished deal waits for, while this trick is on the table."""
        if self.turn is not None:
            return Phase.AUCTION
        if self.bid is None:
            return Phase.OVER
        if self.suit is None and (trick.is_complete or not self.options.suit_after_first_trick):
            return Phase.NAMING
        return Phase.PLAY

    def partner(self, tricks: Iterable[Trick]) -> int | None:
        """Returns the seat that played the called card in these tricks, if any did."""
        called = self.called
        return next((seat for t in tricks for seat, card in t.plays if card == called), None)

    def why_not(self, move: AuctionMove, hand: Sequence[Card]) -> str | None:
        """Returns why the seat with the turn and this hand may not say this, or else None."""
        if isinstance(move, Bid) and self.bid and not move.outbids(self.bid):
            return f"{move} does not outbid {self.bid}"
        if isinstance(move, Monte):
            if not self.options.a_monte:
                return "this table does not play a monte"
            if any(seat == self.turn for seat, _ in self.spoken):
                return "a deal can be cancelled only on a player's first turn"
            if sum(card.points for card in hand) > MOST_POINTS_TO_CANCEL:
                return f"only a hand of at most {MOST_POINTS_TO_CANCEL} points can cancel a deal"
        return None

    def after(self, move: AuctionMove, hand: Sequence[Card]) -> "Auction":
        """Returns the auction once the seat with the turn says this. Raises `IllegalMove`."""
        seat = self.turn
        if seat is None:
            raise IllegalMove("the auction is already over")
        if why := self.why_not(move, hand):
            raise IllegalMove(why)
        spoken = (*self.spoken, (seat, move))
        if isinstance(move, Monte):
            return replace(self, turn=None, spoken=spoken, bid=None, bidder=None)
        bid, bidder = (move, seat) if isinstance(move, Bid) else (self.bid, self.bidder)
        silent = {*self.passed, seat, bidder}
        waiting = (s % BIDDERS for s in range(seat, seat + BIDDERS) if s % BIDDERS not in silent)
        turn = None if bid == BIDS[-1] else next(waiting, None)
        return replace(self, turn=turn, spoken=spoken, bid=bid, bidder=bidder)
