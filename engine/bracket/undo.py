"""Taking back a result, a forfeit or a withdrawal, with whatever depended on it."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, replace

from engine.bracket.errors import AlreadyIn, AlreadyPlayed, NothingToUndo
from engine.bracket.pairings import Pairing, Status
from engine.bracket.records import SIDES, Bout, BoutId, Entry, EntryId, PlayerId, Role
from engine.bracket.registration import remove_entry
from engine.bracket.relay import needs_relay, relay
from engine.bracket.state import Bracket
from engine.bracket.third_place import fit_third_place


@dataclass(frozen=True, slots=True)
class Undo:
    """The bracket after an undo, and what else had to change."""

    bracket: Bracket
    unmade: tuple[Pairing, ...]  # Later matches, as they were, whose two pairs no longer meet.
    removed_entries: tuple[Entry, ...]  # Re-entries of those who are back. Their places reopen.
    relaid: bool  # The undecided places were laid out once more, to make room.


def undo_result(before: Bracket, bout: BoutId, played: Collection[BoutId] = ()) -> Undo:
    """Takes back a win, a forfeit, a withdrawal or a double forfeit.

    `played` names the matches in which a card has been played; those won at the table count anyway.
    Raises `AlreadyPlayed` if one of them depends on this one.
    """
    old = before.pairing(bout).bout
    if old.won_by is None and not any(old.forfeits):
        raise NothingToUndo(f"match {bout} has no result")
    cleared = replace(old, won_by=None, forfeits=(False, False))
    concerned = before.pairings[cleared.id].entries
    after = _unravel(before, before.with_bouts(cleared), concerned)
    reentries = _reentries(before, after)
    for entry in reentries:
        after = _unravel(after, remove_entry(after, entry.id), concerned=())
    relaid = needs_relay(after)
    if relaid:
        # Without this, a pair could rejoin at the final of a bracket that others had played out.
        since_close = (p for p in before.pairings.values() if _follows_close(p.bout))
        _check_unplayed((p for p in since_close if p.id != cleared.id), played)
    after = relay(after) if relaid else fit_third_place(after)
    unmade = tuple(p for p in before.pairings.values() if _is_unmade(p, after))
    _check_unplayed((p for p in unmade if p.id != cleared.id), played)
    _check_one_live_entry_each(after)
    return Undo(after, unmade, reentries, relaid)


def _unravel(before: Bracket, after: Bracket, concerned: Collection[EntryId]) -> Bracket:
    """Clears the outcomes that belonged to pairs who are no longer in those matches."""
    while stale := _first_stale(before, after):
        after = after.with_bouts(stale)
    # Any other entry that advanced and then withdrew stays withdrawn.
    quitters = (entry for pairing in before.pairings.values() for entry in pairing.forfeited)
    live = {entry for entry, standing in after.standings.items() if standing.is_live}
    return after.with_forfeits(*(e for e in quitters if e in live and e not in concerned))


def _first_stale(before: Bracket, after: Bracket) -> Bout | None:
    for pairing in after.pairings.values():
        bout = pairing.bout
        for side in SIDES:
            if pairing.sides[side] != before.pairings[bout.id].sides[side]:
                bout = replace(bout.with_forfeit(side, False), won_by=None)
        if bout != pairing.bout:
            return bout
    return None


def _reentries(before: Bracket, after: Bracket) -> tuple[Entry, ...]:
    """The entries that people made after they went out, who are now back in."""
    back: dict[PlayerId, EntryId] = {}
    for entry in after.entries:
        if after.standings[entry.id].is_live and not before.standings[entry.id].is_live:
            back |= {player: entry.id for player in entry.players if player in entry.registered}
    return tuple(
        entry
        for entry in after.entries
        if any(back.get(player, entry.id) < entry.id for player in entry.registered)
    )


def _follows_close(bout: Bout) -> bool:
    return bout.relaid or bout.role is not Role.ROUND


def _is_unmade(pairing: Pairing, after: Bracket) -> bool:
    now = after.pairings.get(pairing.id)
    return len(pairing.entries) == 2 and (now is None or now.sides != pairing.sides)


def _check_unplayed(pairings: Iterable[Pairing], played: Collection[BoutId]) -> None:
    for pairing in pairings:
        if pairing.status is Status.PLAYED or pairing.id in played:
            raise AlreadyPlayed(pairing.id)


def _check_one_live_entry_each(bracket: Bracket) -> None:
    """Someone who went out may since have become another pair's substitute."""
    for standing in bracket.standings.values():
        for player in standing.entry.players if standing.is_live else ():
            other = bracket.live_players[player]
            if other is not standing:
                raise AlreadyIn(player, other.entry.id)
