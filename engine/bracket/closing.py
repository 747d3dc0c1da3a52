"""Closing registration before every place is taken."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import islice

from engine.bracket.draw import Lot, draw_if_due
from engine.bracket.errors import RegistrationClosed, TooFewEntries
from engine.bracket.records import EntryId, Pair
from engine.bracket.registration import add_entry
from engine.bracket.relay import needs_relay, relay
from engine.bracket.state import SIZES, Bracket


@dataclass(frozen=True, slots=True)
class ClosePreview:
    """What closing registration now would do."""

    size: int  # A bracket that is not drawn yet shrinks.
    empty_places: int  # To become byes, or computer pairs.
    layout: Bracket | None  # Closed with byes. None where a lot is still to decide it.
    # Only when no other contender is left to meet first. Computer pairs would avoid it.
    unplayed_finalists: tuple[EntryId, ...]


def preview_close(bracket: Bracket) -> ClosePreview:
    """What `close` would do. With one entry there is no layout: it needs a computer pair."""
    size = _closing_size(bracket)
    layout = close(bracket, lot=()) if bracket.is_drawn and len(bracket.entries) > 1 else None
    unplayed: tuple[EntryId, ...] = ()
    if layout and layout.final and layout.final.bout.relaid:
        unplayed = tuple(e for e in layout.final.entries if not layout.standings[e].wins)
    return ClosePreview(size, size - len(bracket.entries), layout, unplayed)


def close(bracket: Bracket, lot: Lot, fillers: Iterable[Pair] = ()) -> Bracket:
    """Closes registration and gives up any held places.

    Empty places go to the pairs in `fillers` while they last, and the rest become byes.
    """
    size = _closing_size(bracket)
    bracket = replace(bracket, size=size, held=0)
    for pair in islice(fillers, bracket.places_left):
        bracket = add_entry(bracket, pair)
    if len(bracket.entries) < 2:
        raise TooFewEntries("a tournament needs at least two entries")
    bracket = draw_if_due(replace(bracket, closed=True), lot)
    return relay(bracket) if needs_relay(bracket) else bracket


def _closing_size(bracket: Bracket) -> int:
    if not bracket.is_open:
        raise RegistrationClosed("registration has already ended")
    if not bracket.entries:
        raise TooFewEntries("nobody has entered")
    if bracket.is_drawn:
        return bracket.size
    return next(size for size in SIZES if size >= len(bracket.entries))
