"""What a computer player tells its partner, and what it makes of its partner's signals."""

from collections.abc import Sequence

from engine.cards import Card, Rank, Suit
from engine.players.counting import hidden_cards
from engine.rules import beats
from engine.signals import SentSignal, Signal
from engine.view import SeatView

# Most worth telling first. The networks' inputs are in this order too.
SIGNS = (
    Signal.ACE,
    Signal.THREE,
    Signal.KING,
    Signal.QUEEN,
    Signal.JACK,
    Signal.SMALL_TRUMP,
    Signal.NO_TRUMP,
    Signal.HIGH_OFF_TRUMPS,
)
_NAMED_TRUMPS = {
    Rank.ACE: Signal.ACE,
    Rank.THREE: Signal.THREE,
    Rank.KING: Signal.KING,
    Rank.QUEEN: Signal.QUEEN,
    Rank.JACK: Signal.JACK,
}
_TRUMP_SIGNS = frozenset({*_NAMED_TRUMPS.values(), Signal.SMALL_TRUMP})
_NO_TRUMP_LASTS = 2  # Tricks. By then the sender has drawn two more cards.


def sign_for(rank: Rank, is_trump: bool) -> Signal | None:
    """Returns the sign that claims to hold this card, if there is one."""
    if is_trump:
        return _NAMED_TRUMPS.get(rank, Signal.SMALL_TRUMP)
    return Signal.HIGH_OFF_TRUMPS if rank >= Rank.THREE else None


def signal_to_send(view: SeatView) -> Signal | None:
    """Returns the most useful true thing that this seat has not told its partner yet."""
    public = view.public
    if not public.options.signals or not public.variant.teammates(view.seat) or len(view.hand) < 2:
        return None
    if _is_sure_to_take(view) and _request(view, [view.seat]) is None:
        return Signal.CARICO
    if view.open_hands:
        return None
    true = {_sign(card, public.trumps) for card in view.hand}
    told = _standing_signs(view, view.seat)
    if not true & _TRUMP_SIGNS:
        true.add(Signal.NO_TRUMP)
    return next((sign for sign in SIGNS if sign in true and sign not in told), None)


def believed_signs(view: SeatView, seat: int | None) -> frozenset[Signal]:
    """Returns the signs of this seat, or its partner, that are neither stale nor plainly false."""
    public = view.public
    if seat is None or not view.signals:
        return frozenset()
    signs = _standing_signs(view, seat)
    if Signal.NO_TRUMP in signs:
        age = len(public.tricks) - signs[Signal.NO_TRUMP].move // public.players
        if age >= _NO_TRUMP_LASTS:
            del signs[Signal.NO_TRUMP]
    elsewhere = [card for trick in (*public.tricks, public.trick) for card in trick.cards]
    elsewhere += view.hand if seat != view.seat else ()
    elsewhere += [public.face_up] if public.stock and public.face_up else []
    refuted = {_NAMED_TRUMPS.get(card.rank) for card in elsewhere if card.suit is public.trumps}
    return frozenset(sign for sign in signs if sign not in refuted)


def requested_cards(view: SeatView) -> tuple[Card, ...]:
    """Returns the cards in hand that would do what a partner has asked for on this trick."""
    trumps = view.public.trumps
    off_trumps = [card for card in view.hand if card.suit is not trumps]
    match _request(view, view.public.variant.teammates(view.seat)):
        case Signal.CARICO:
            return tuple(card for card in off_trumps if card.rank >= Rank.THREE)
        case Signal.LISCIO:
            return tuple(card for card in off_trumps if not card.points)
        case Signal.BRISCOLA:
            return tuple(card for card in view.hand if card.suit is trumps)
        case Signal.PRENDO_IO:
            most = max((card.points for card in off_trumps), default=0)
            return tuple(card for card in off_trumps if card.points == most)
        case _:
            return ()


def _sign(card: Card, trumps: Suit | None) -> Signal | None:
    return sign_for(card.rank, card.suit is trumps)


def _request(view: SeatView, seats: Sequence[int]) -> Signal | None:
    """Returns the latest request on this trick from any of these seats."""
    began = view.public.trick_began
    for sent in reversed(view.signals):
        if sent.seat in seats and sent.move >= began and sent.signal not in SIGNS:
            return sent.signal
    return None


def _standing_signs(view: SeatView, seat: int) -> dict[Signal, SentSignal]:
    """Returns the signs that the seat has not cancelled, by another sign or by playing the card."""
    public = view.public
    plays = [play for trick in (*public.tricks, public.trick) for play in trick.plays]
    signs: dict[Signal, SentSignal] = {}
    for sent in view.signals:
        if sent.seat != seat or sent.signal not in SIGNS:
            continue
        if sent.signal is Signal.NO_TRUMP:
            signs = {sign: old for sign, old in signs.items() if sign not in _TRUMP_SIGNS}
        elif sent.signal in _TRUMP_SIGNS:
            signs.pop(Signal.NO_TRUMP, None)
        since = {_sign(card, public.trumps) for who, card in plays[sent.move :] if who == seat}
        if since & (_TRUMP_SIGNS if sent.signal is Signal.NO_TRUMP else {sent.signal}):
            signs.pop(sent.signal, None)
        else:
            signs[sent.signal] = sent
    return signs


def _is_sure_to_take(view: SeatView) -> bool:
    """Returns whether the seat has played a trump that nobody can beat, with a partner to play."""
    public = view.public
    if not 0 < len(public.trick.cards) < public.players:
        return False
    winning, best = public.trick.best(public.trumps)
    if winning != view.seat or best.suit is not public.trumps:
        return False
    if set(view.partners) <= {seat for seat, _ in public.trick.plays}:
        return False
    return not any(beats(card, best, public.trumps) for card in hidden_cards(view))
