"""Finished deals as a JSON record, and back. docs/records.md gives the format."""

import json
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields

from engine.cards import Card, parse_card, spell
from engine.deal import Deal
from engine.errors import BadDeal, CardNotHeld, IllegalMove, UnknownCard, UnknownMove
from engine.fingerprint import fingerprint
from engine.moves import Bid, NameSuit, Pass, Phase, parse_move
from engine.record_schema import (
    FORMAT,
    NEWEST_FORMAT,
    BadRecord,
    DealJson,
    DealJson2,
    RecordJson,
    RecordJson2,
    describe_place,
    parse_record,
)
from engine.rules import TABLE_SIZES, AuctionOptions, Options
from engine.variants import VARIANTS


@dataclass(frozen=True, slots=True)
class RecordedDeal:
    """One deal read from a record."""

    deal: Deal  # Played to its end.
    fingerprint: str | None  # Checked against the deck, if the record has one.


def write_record(deals: Sequence[tuple[Deal, str]]) -> str:
    """Returns the record of one match's finished deals, each given with its salt.

    Deals that do not count, having no bid or being cancelled, are left out.
    """
    if not deals:
        raise BadRecord("a record needs at least one deal")
    first = deals[0][0]
    for number, (deal, _) in enumerate(deals, 1):
        if not deal.is_over:
            raise BadRecord(f"deal {number}: still in play, so its deck is secret")
        if _rules(deal) != _rules(first):
            raise BadRecord(f"deal {number}: its players or options differ from the first deal's")
    counted = [(deal, salt) for deal, salt in deals if deal.plays]
    if not counted:
        raise BadRecord("a record needs at least one deal that had a caller")
    header = {
        "format": FORMAT if first.players in TABLE_SIZES else NEWEST_FORMAT,
        "players": first.players,
        "options": asdict(first.options) | (asdict(first.auction.options) if first.auction else {}),
    }
    # A deal a line, so that a person can find one.
    lines = ",\n".join(_write_deal(deal, salt) for deal, salt in counted)
    opening = json.dumps(header, separators=(",", ":")).removesuffix("}")
    return f'{opening},"deals":[\n{lines}\n]}}\n'


def _rules(deal: Deal) -> tuple[int, Options, AuctionOptions | None]:
    return deal.players, deal.options, deal.auction_options


def _write_deal(deal: Deal, salt: str) -> str:
    auction = deal.auction
    return DealJson2(
        dealer=deal.dealer,
        deck=list(map(str, deal.deck)),
        plays=list(map(str, deal.plays)),
        salt=salt,
        fingerprint=fingerprint(deal.deck, salt),
        bids=[str(move) for _, move in auction.spoken] if auction else None,
        called=str(auction.called) if auction else None,
        doubled=deal.doubled,
    ).model_dump_json(exclude_defaults=True)


def read_record(data: bytes) -> tuple[RecordedDeal, ...]:
    """Replays every deal and checks its fingerprint, or raises `BadRecord`."""
    record = parse_record(data)
    if record.players not in VARIANTS and record.format != FORMAT:
        raise BadRecord(f"players: must be {min(VARIANTS)} to {max(VARIANTS)}")
    if record.players not in TABLE_SIZES and record.format == FORMAT:
        raise BadRecord(f"players: must be 2 or 4 in format {FORMAT}")
    return tuple(_read_deal(record, index) for index in range(len(record.deals)))


def _read_deal(record: RecordJson | RecordJson2, index: int) -> RecordedDeal:
    written, size = record.deals[index], len(VARIANTS[record.players].deck)
    chosen = record.options.model_dump()
    options = Options(**{option.name: chosen.pop(option.name) for option in fields(Options)})
    deck = _read_cards(written.deck, size, index, "deck")
    plays = _read_cards(written.plays, size, index, "plays")
    doubled = isinstance(written, DealJson2) and written.doubled
    try:
        deal = Deal.start(
            deck, record.players, written.dealer, options, AuctionOptions(**chosen), doubled
        )
    except BadDeal as error:
        raise _fault(str(error), index) from None
    _check_fingerprint(written, deck, index)
    naming = None
    if deal.auction and isinstance(written, DealJson2):
        deal = _after_bids(deal, written.bids, index)
        naming = _read_called(deal, written.called, index)
    for move, card in enumerate(plays):
        if naming and deal.phase is Phase.NAMING:
            deal = deal.after([naming])
        seat = deal.trick.next_seat
        try:
            deal = deal.play(seat, card)
        except CardNotHeld:
            why = f"seat {seat} does not hold {card} (it holds {spell(deal.hand(seat))})"
            raise _fault(why, index, "plays", move) from None
    if not deal.is_over:
        raise _fault(f"unfinished, with {len(plays)} of its {size} plays", index)
    return RecordedDeal(deal, written.fingerprint)


def _after_bids(deal: Deal, texts: list[str] | None, index: int) -> Deal:
    if texts is None:
        raise _fault("is missing", index, "bids")
    for place, text in enumerate(texts):
        if deal.phase is not Phase.AUCTION:
            raise _fault("the auction is already over", index, "bids", place)
        try:
            move = parse_move(text)
            if not isinstance(move, Bid | Pass):
                raise IllegalMove(f"{move} is neither a bid nor a pass")
            deal = deal.after([move])
        except (UnknownMove, IllegalMove) as error:
            raise _fault(str(error), index, "bids", place) from None
    if deal.phase is Phase.AUCTION:
        raise _fault(f"unfinished, with seat {deal.turn} still to bid or pass", index, "bids")
    if deal.is_over:
        raise _fault("everyone passes, and a record leaves such a deal out", index, "bids")
    return deal


def _read_called(deal: Deal, text: str | None, index: int) -> NameSuit:
    if text is None:
        raise _fault("is missing", index, "called")
    try:
        called = parse_card(text)
    except UnknownCard as error:
        raise _fault(str(error), index, "called") from None
    bid = deal.auction.bid if deal.auction else None
    if bid and called.rank is not bid.rank:
        why = f"{called} is not of the rank that won the auction, {bid.rank.letter}"
        raise _fault(why, index, "called")
    return NameSuit(called.suit)


def _read_cards(texts: list[str], most: int, index: int, field: str) -> tuple[Card, ...]:
    if len(texts) > most:
        raise _fault(f"has {len(texts)} cards, not {most}", index, field)
    cards = []
    for place, text in enumerate(texts):
        try:
            cards.append(parse_card(text))
        except UnknownCard as error:
            raise _fault(str(error), index, field, place) from None
    return tuple(cards)


def _check_fingerprint(written: DealJson, deck: tuple[Card, ...], index: int) -> None:
    if written.fingerprint is None:
        return
    if written.salt is None:
        raise _fault("is missing, so the fingerprint cannot be checked", index, "salt")
    actual = fingerprint(deck, written.salt)
    if actual != written.fingerprint:
        why = f"{written.fingerprint} does not match the deck and salt, which give {actual}"
        raise _fault(why, index, "fingerprint")


def _fault(why: str, index: int, *path: int | str) -> BadRecord:
    return BadRecord(f"{describe_place(('deals', index, *path))}: {why}")
