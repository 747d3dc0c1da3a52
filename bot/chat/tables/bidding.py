"""A hand's buttons in chiamata: the bids, the number pad, and the suits."""

from bot.chat.tables import buttons
from bot.chat.tables.text import TableText
from bot.chat.ui.buttons import Button, Keyboard, Style, button, in_rows, keyboard
from bot.texts.terms import move_name, shortened
from engine.auction import Auction
from engine.cards import POINTS_IN_A_DEAL, Card, Rank, Suit
from engine.moves import LEAST_PROMISE, Bid, Monte, Move, NameSuit, Pass
from engine.view import SeatView

_ROW = 6  # Bids.
_PAGE = 10  # Totals on a page of the pad. Each page has one multiplier.


def bid_rows(text: TableText, view: SeatView, auction: Auction, pad: int | None) -> Keyboard:
    """Returns the bids of the seat that is to speak, or else the open page of the pad."""
    t = text.t
    on_points = auction.bid is not None and auction.bid.rank is Rank.TWO
    if on_points and pad:
        return _pad(text, view, auction, pad)
    bids = [_bid(text, view, bid) for bid in auction.suggested_bids]
    last_row = [_speak(text, view, t.context("button", "Pass"), Pass(), "primary")]
    if Monte() in view.legal_moves:
        last_row.append(_speak(text, view, t.context("button", "A monte"), Monte()))
    if on_points:
        more = buttons.ShowInHand(table=text.table.id, pad=auction.open_bids[0].points)
        last_row.append(button(t("🔢 More"), more))
    *rows, shared = in_rows(bids, _ROW)
    if len(shared) + 2 * len(last_row) > _ROW:  # A word takes the room of two bids.
        return keyboard(*rows, shared, last_row)
    return keyboard(*rows, [*shared, *last_row])


def suit_rows(text: TableText, view: SeatView, bid: Bid) -> Keyboard:
    """Returns the caller's suits, with a warning on each whose called card is in their own hand."""
    suits = []
    for suit in Suit:
        label = move_name(text.t, NameSuit(suit), text.deck)
        if Card(bid.rank, suit) in view.hand:
            label += " ✋"
        suits.append(_speak(text, view, label, NameSuit(suit), "success"))
    return keyboard(*in_rows(suits, 2))


def _pad(text: TableText, view: SeatView, auction: Auction, total: int) -> Keyboard:
    """Returns a page of the pad, with those of its ten totals that may be bid."""
    least, show = auction.open_bids[0].points, buttons.ShowInHand(table=text.table.id)
    firsts = [n for n in range(LEAST_PROMISE, POINTS_IN_A_DEAL, _PAGE) if n + _PAGE > least]
    page = next(first for first in firsts if first + _PAGE > total)
    bids = [_bid(text, view, bid) for bid in auction.open_bids if 0 <= bid.points - page < _PAGE]
    pages = [button(f"{first}+", show.but(pad=first)) for first in firsts if first != page]
    return keyboard(*in_rows(bids, 5), pages, [button(text.t("‹ Back"), show)])


def _bid(text: TableText, view: SeatView, bid: Bid) -> Button:
    label = move_name(text.t, bid, text.deck) if bid == Bid(bid.rank) else str(bid.points)
    return _speak(text, view, shortened(label), bid, "success")


def _speak(
    text: TableText, view: SeatView, label: str, move: Move, style: Style | None = None
) -> Button:
    table, said = text.table, buttons.Speak.spell(move)
    action = buttons.Speak(table=table.id, deal=table.deal_number, move=view.public.move, said=said)
    return button(label, action, style)
