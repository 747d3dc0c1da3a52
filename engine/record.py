"""Finished deals as a JSON record, and back. docs/records.md gives the format."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from engine.cards import DECK, Card, parse_card
from engine.deal import Deal
from engine.errors import BadDeal, CardNotHeld, UnknownCard
from engine.fingerprint import fingerprint
from engine.record_schema import (
    FORMAT,
    BadRecord,
    DealJson,
    OptionsJson,
    RecordJson,
    describe_place,
    parse_record,
)
from engine.rules import TABLE_SIZES, Options


@dataclass(frozen=True, slots=True)
class RecordedDeal:
    """One deal read from a record."""

    deal: Deal  # Played to its end.
    fingerprint: str | None  # Checked against the deck, if the record has one.


def write_record(deals: Sequence[tuple[Deal, str]]) -> str:
    """The record of one match's finished deals, each given with its salt."""
    if not deals:
        raise BadRecord("a record needs at least one deal")
    first = deals[0][0]
    for number, (deal, _) in enumerate(deals, 1):
        if not deal.is_over:
            raise BadRecord(f"deal {number}: still in play, so its deck is secret")
        if (deal.players, deal.options) != (first.players, first.options):
            raise BadRecord(f"deal {number}: its players or options differ from the first deal's")
    record = RecordJson(
        format=FORMAT,
        players=first.players,
        options=OptionsJson(**asdict(first.options)),
        deals=[
            DealJson(
                dealer=deal.dealer,
                deck=list(map(str, deal.deck)),
                plays=list(map(str, deal.plays)),
                salt=salt,
                fingerprint=fingerprint(deal.deck, salt),
            )
            for deal, salt in deals
        ],
    )
    # A deal a line, so that a person can find one.
    header = record.model_dump_json(exclude={"deals"}).removesuffix("}")
    lines = ",\n".join(deal.model_dump_json() for deal in record.deals)
    return f'{header},"deals":[\n{lines}\n]}}\n'


def read_record(data: bytes) -> tuple[RecordedDeal, ...]:
    """Replays every deal and checks its fingerprint, or raises `BadRecord`."""
    record = parse_record(data)
    if record.players not in TABLE_SIZES:
        raise BadRecord("players: must be 2 or 4")
    options = Options(**record.options.model_dump())
    return tuple(
        _read_deal(written, record.players, options, index)
        for index, written in enumerate(record.deals)
    )


def _read_deal(written: DealJson, players: int, options: Options, index: int) -> RecordedDeal:
    deck = _read_cards(written.deck, index, "deck")
    plays = _read_cards(written.plays, index, "plays")
    try:
        deal = Deal.start(deck, players, written.dealer, options)
    except BadDeal as error:
        raise _fault(str(error), index) from None
    _check_fingerprint(written, deck, index)
    for move, card in enumerate(plays):
        seat = deal.trick.next_seat
        try:
            deal = deal.play(seat, card)
        except CardNotHeld:
            held = " ".join(map(str, deal.hand(seat)))
            why = f"seat {seat} does not hold {card} (it holds {held})"
            raise _fault(why, index, "plays", move) from None
    if not deal.is_over:
        raise _fault(f"unfinished, with {deal.move} of its {len(DECK)} plays", index)
    return RecordedDeal(deal, written.fingerprint)


def _read_cards(texts: list[str], index: int, field: str) -> tuple[Card, ...]:
    if len(texts) > len(DECK):
        raise _fault(f"has {len(texts)} cards, not {len(DECK)}", index, field)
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
