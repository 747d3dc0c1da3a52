"""The difference between two states of one bracket: rows to write, tables to open, news to tell."""

from dataclasses import dataclass

from engine.bracket.pairings import Pairing
from engine.bracket.records import Bout, BoutId, Entry, EntryId
from engine.bracket.state import Bracket


@dataclass(frozen=True, slots=True)
class Changes:
    """The entries and bouts to store or delete, and the matches that began or ended."""

    saved_entries: tuple[Entry, ...]  # New or changed.
    removed_entries: tuple[EntryId, ...]
    saved_bouts: tuple[Bout, ...]
    removed_bouts: tuple[BoutId, ...]
    started: tuple[Pairing, ...]  # Now in play. After an undo, the restored match is one.
    decided: tuple[Pairing, ...]  # Byes and forfeits too, each after those that feed it.


def changes(before: Bracket, after: Bracket) -> Changes:
    """What differs between two states of one bracket."""
    entries, bouts = set(before.entries), set(before.bouts)
    return Changes(
        saved_entries=tuple(entry for entry in after.entries if entry not in entries),
        removed_entries=tuple(entry for entry in before.standings if entry not in after.standings),
        saved_bouts=tuple(bout for bout in after.bouts if bout not in bouts),
        removed_bouts=tuple(bout for bout in before.pairings if bout not in after.pairings),
        started=tuple(p for p in after.in_play if not _stands_in(before, p)),
        decided=tuple(
            p for p in after.pairings.values() if p.is_decided and not _stands_in(before, p)
        ),
    )


def _stands_in(bracket: Bracket, pairing: Pairing) -> bool:
    other = bracket.pairings.get(pairing.id)
    state = (pairing.sides, pairing.status, pairing.winner)
    return other is not None and (other.sides, other.status, other.winner) == state
