"""Opening a bracket, and entering, withdrawing or replacing its players."""

from dataclasses import replace

from engine.bracket.draw import Lot, draw_if_due
from engine.bracket.errors import (
    AlreadyIn,
    CapReached,
    NoHeldPlace,
    NoPlaceLeft,
    NotInEntry,
    OwnPartner,
    PlayHasBegun,
    RegistrationClosed,
)
from engine.bracket.records import OPEN, Entry, EntryId, Origin, Pair, PlayerId, Source
from engine.bracket.standings import Stage
from engine.bracket.state import Bracket, Kind


def open_bracket(
    kind: Kind,
    size: int,
    *,
    max_reentries: int | None = None,
    third_place: bool = False,
    before_start: bool = False,
) -> Bracket:
    """A new bracket with no entries. With `before_start`, nothing is played until `start`."""
    bracket = Bracket(kind, size, max_reentries, third_place, before_start=before_start)
    return draw_if_due(bracket, lot=())


def postpone(bracket: Bracket) -> Bracket:
    """Holds back all play until `start`, for when a starting time has been set."""
    if bracket.before_start:
        return bracket
    if not bracket.is_open or any(
        len(p.entries) == 2 or p.forfeited for p in bracket.pairings.values()
    ):
        raise PlayHasBegun("a match has already begun")
    return replace(bracket, before_start=True, bouts=())


def start(bracket: Bracket, lot: Lot) -> Bracket:
    """Lets play begin. A fixed bracket still waits until it is full or closed."""
    return draw_if_due(replace(bracket, before_start=False), lot)


def set_cap(bracket: Bracket, max_reentries: int | None) -> Bracket:
    """Sets the most re-entries for each person. Entries already made are kept."""
    return replace(bracket, max_reentries=max_reentries)


def hold_places(bracket: Bracket, held: int) -> Bracket:
    """Sets the total number of places that are kept for latecomers."""
    check_not_closed(bracket)
    if held > bracket.size - len(bracket.entries):
        raise NoPlaceLeft("there are not that many places left to hold")
    return replace(bracket, held=held)


def check_not_closed(bracket: Bracket) -> None:
    if bracket.closed:
        raise RegistrationClosed("registration is closed")


def check_entry(bracket: Bracket, *players: PlayerId, held: bool = False) -> None:
    """Raises whatever `enter` would. Takes a pair, or one person who has no partner yet."""
    if len(set(players)) < len(players):
        raise OwnPartner("a pair is two different people")
    for player in players:
        live = bracket.live_players.get(player)
        if live and not (live.is_knocked_out and live.stage is Stage.WAITING):
            raise AlreadyIn(player, live.entry.id)
    check_not_closed(bracket)
    if held and not bracket.held:
        raise NoHeldPlace("no place is being held")
    if not held and not bracket.places_left:
        raise NoPlaceLeft("every place is taken or held")
    if (cap := bracket.max_reentries) is not None:
        for player in players:
            # Whoever has played as a substitute is not entering for the first time.
            if sum(player in e.registered or player in e.players for e in bracket.entries) > cap:
                raise CapReached(player)


def enter(bracket: Bracket, players: Pair, lot: Lot, *, held: bool = False) -> Bracket:
    """Enters a pair, for the first time or again. Its id is the new bracket's `last_entry_id`.

    With `held`, it takes a held place. A beaten semi-finalist who enters again gives up the match
    for third place.
    """
    return draw_if_due(add_entry(bracket, players, held=held), lot)


def add_entry(bracket: Bracket, players: Pair, *, held: bool = False) -> Bracket:
    """Like `enter`, but never draws the bracket."""
    check_entry(bracket, *players, held=held)
    live = bracket.live_players
    bracket = bracket.with_forfeits(*(live[p].entry.id for p in players if p in live))
    entry = Entry(bracket.last_entry_id + 1, players, players)
    return replace(
        _swap_source(bracket, OPEN, Source(Origin.ENTRY, entry.id)),
        entries=(*bracket.entries, entry),
        last_entry_id=entry.id,
        held=bracket.held - held,
    )


def withdraw(bracket: Bracket, entry: EntryId) -> Bracket:
    """Takes an entry out of the tournament.

    Before it has an opponent, the entry is removed and its place is free again. Later it forfeits
    its present match, whether it is playing or waiting.
    """
    pairing = bracket.live_standing(entry).pairing
    if bracket.before_start and not bracket.closed:
        # The lot is drawn afresh when the bracket fills again.
        return remove_entry(replace(bracket, bouts=()), entry)
    if pairing is None or OPEN in pairing.bout.sources:
        return remove_entry(bracket, entry)
    return bracket.with_forfeits(entry)


def remove_entry(bracket: Bracket, entry: EntryId) -> Bracket:
    """Deletes an entry and reopens its place, with no checks."""
    return replace(
        _swap_source(bracket, Source(Origin.ENTRY, entry), OPEN),
        entries=tuple(kept for kept in bracket.entries if kept.id != entry),
    )


def substitute(bracket: Bracket, entry: EntryId, leaving: PlayerId, joining: PlayerId) -> Bracket:
    """Replaces one player of an entry. The substitute takes the same position in the pair."""
    old = bracket.live_standing(entry).entry
    if leaving not in old.players:
        raise NotInEntry(f"player {leaving} is not in entry {entry}")
    if live := bracket.live_players.get(joining):
        raise AlreadyIn(joining, live.entry.id)
    first, second = (joining if player == leaving else player for player in old.players)
    new = replace(old, players=(first, second))
    return replace(bracket, entries=tuple(new if e is old else e for e in bracket.entries))


def _swap_source(bracket: Bracket, old: Source, new: Source) -> Bracket:
    """Changes the first place that has `old`, if any does."""
    for bout in bracket.bouts:
        if old in bout.sources:
            return bracket.with_bouts(bout.with_source(bout.sources.index(old), new))
    return bracket
