"""Removing entries that were made by mistake, as if they had never been."""

from collections.abc import Collection, Container
from dataclasses import replace

from engine.bracket import EntryId, PlayerId
from engine.bracket.errors import RegistrationClosed
from engine.bracket.registration import remove_entry
from engine.competition.base import Competition
from engine.competition.bracket_changes import check_untouched


def without_players(
    before: Competition, players: Collection[PlayerId], among: Container[EntryId]
) -> Competition:
    """Without these players' entries `among` those given, and without a draw that has them.

    Partners that the lot gave them wait for another. Raises `AlreadyPlayed` if a result stands in
    the way.
    """
    leaving = set(players)
    entries = [e for e in before.entries if e.id in among and leaving.intersection(e.registered)]
    gone = {entry.id for entry in entries}
    matches = [p for p in before.pairings.values() if gone.intersection(p.entries)]
    check_untouched(matches, ())
    after = before
    if gone and before.allows_reentry and before.closed:
        raise RegistrationClosed("the bracket has been laid out again around them")
    if before.allows_reentry and before.bracket and not before.before_start:
        bracket = before.bracket
        for entry in gone:
            bracket = remove_entry(bracket, entry)
        after = before._with_bracket(bracket)
    elif gone:
        if matches:
            check_untouched(before.pairings.values(), ())
            after = _undrawn(before)
        after = replace(
            after,
            entries=tuple(entry for entry in after.entries if entry.id not in gone),
            details={entry: kept for entry, kept in after.details.items() if entry not in gone},
        )
    by_lot = before.settings.partners_by_lot
    waiting = (*(p for entry in entries for p in entry.players if by_lot), *before.unpaired)
    return replace(after, unpaired=tuple(player for player in waiting if player not in leaving))


def _undrawn(before: Competition) -> Competition:
    return replace(
        before,
        closed=False,
        planned_rounds=0,
        called_round=0,
        fixtures=(),
        bouts=(),
        details={entry: replace(kept, group=None) for entry, kept in before.details.items()},
    )
