"""Enters, withdraws and takes back in a bracket, with whatever depends on each."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.tournament.errors import AlreadyPlayed, CannotSwap, NothingToUndo
from engine.tournament.knock_out.layout import change_places, fit_third_place, move
from engine.tournament.knock_out.relayout import lay_out_again, needs_new_layout
from engine.tournament.model import (
    OPEN,
    Entry,
    EntryId,
    Match,
    Origin,
    PlayerId,
    Result,
    Role,
    Source,
    Status,
)
from engine.tournament.results import Played, check_untouched

if TYPE_CHECKING:
    from engine.tournament.competition import Competition


def take_in(competition: Competition, entries: Sequence[Entry]) -> Competition:
    """Adds entries at the first open places. Their players give up any match for third place."""
    live, players = competition.live_players, (p for entry in entries for p in entry.players)
    after = _with_forfeits(competition, (live[p].entry.id for p in players if p in live))
    places = [Source(Origin.ENTRY, entry.id) for entry in entries]
    return change_places(after.with_entries(*entries), OPEN, places)


def take_out(competition: Competition, entry: EntryId) -> Competition:
    """Removes an entry, and opens its place again."""
    return change_places(competition, Source(Origin.ENTRY, entry), [OPEN]).without_entries(entry)


def withdraw(competition: Competition, entry: EntryId, played: Played) -> Competition:
    """Removes an entry that has had no opponent yet. Any other forfeits its present match."""
    match = competition.progress[entry].match
    if match is None or OPEN in match.sources:
        return take_out(competition, entry)
    return _with_forfeits(competition, [entry])


def reinstate(before: Competition, entry: EntryId, played: Played) -> Competition:
    last = before.progress[entry].match
    if last is None or last.id not in before.bracket or entry not in last.forfeited:
        raise NothingToUndo(f"entry {entry} has not withdrawn")
    return clear(before, last, played)


def swap(competition: Competition, one: EntryId, other: EntryId, played: Played) -> Competition:
    first_match = {s: match.id for match in competition.bracket.values() for s in match.sources}
    places = {first_match.get(Source(Origin.ENTRY, entry)) for entry in (one, other)}
    if None in places or len(places) < 2:
        raise CannotSwap("they are not in two different matches of the bracket")
    return move(competition, {one: other, other: one}, played)


def correct(before: Competition, match: Match, result: Result, played: Played) -> Competition:
    """Replaces a result. Later matches stand if the same entries go on, and else are unmade."""
    in_place = before.with_matches(replace(match, result=result))
    is_same = all(m.meeting == in_place.matches[m.id].meeting for m in before.bracket.values())
    if is_same and in_place.matches[match.id].winners == match.winners:
        return in_place
    cleared = clear(before, match, played)
    check_untouched(_unmade(before, cleared), played)
    return cleared.with_matches(replace(cleared.matches[match.id], result=result))


def clear(before: Competition, match: Match, played: Played) -> Competition:
    """Takes back a result, with the later matches and the re-entries that came of it."""
    after = _unravel(before, before.with_matches(replace(match, result=None)), match.entries)
    for entry in _reentries(before, after):
        after = _unravel(after, take_out(after, entry), concerned=())
    if needs_new_layout(after):
        # Without this, a pair could rejoin at the final of a bracket that others had played out.
        since_close = (m for m in before.bracket.values() if m.relaid or m.role is not Role.ROUND)
        _check_unplayed((m for m in since_close if m.id != match.id), played)
        after = lay_out_again(after)
    else:
        after = fit_third_place(after, after.for_third)
    check = check_untouched if match.status is Status.PLAYED else _check_unplayed
    check((m for m in _unmade(before, after) if m.id != match.id), played)
    return after


def _with_forfeits(competition: Competition, entries: Iterable[EntryId]) -> Competition:
    """Has each of these entries forfeit its present match."""
    changed: dict[int, Match] = {}
    for entry in entries:
        if present := competition.progress[entry].match:
            match = changed.get(present.id, present)
            changed[match.id] = match.with_forfeits({*match.forfeits, match.position_of(entry)})
    return competition.with_matches(*changed.values())


def _unravel(
    before: Competition, after: Competition, concerned: Collection[EntryId]
) -> Competition:
    """Clears the results that belonged to pairs who are no longer in those matches."""
    while cleared := list(_stale_ones_cleared(before, after)):
        first = min(match.round for match in cleared)  # Later rounds may change with these.
        after = after.with_matches(*(match for match in cleared if match.round == first))
    # Any other entry that advanced and then withdrew stays withdrawn.
    quitters = (entry for match in before.bracket.values() for entry in match.forfeited)
    live = {entry for entry, progress in after.progress.items() if progress.is_live}
    return _with_forfeits(after, (e for e in quitters if e in live and e not in concerned))


def _stale_ones_cleared(before: Competition, after: Competition) -> Iterator[Match]:
    for match in after.bracket.values():
        was = before.matches[match.id].meeting
        if match.result and match.meeting != was:
            kept = match.with_forfeits(n for n in match.forfeits if match.meeting[n] == was[n])
            if kept.result != match.result:
                yield kept


def _reentries(before: Competition, after: Competition) -> list[EntryId]:
    """Returns the entries that people made after they went out, who are now back in."""
    back: dict[PlayerId, EntryId] = {}
    for entry in after.entries.values() if after.allows_reentry else ():
        if after.progress[entry.id].is_live and not before.progress[entry.id].is_live:
            back |= {player: entry.id for player in entry.players if player in entry.registered}
    return [
        entry.id
        for entry in after.entries.values()
        if any(back.get(player, entry.id) < entry.id for player in entry.registered)
    ]


def _unmade(before: Competition, after: Competition) -> list[Match]:
    """Returns the matches, as they were, whose sides no longer meet."""
    now = {match.id: match.meeting for match in after.bracket.values()}
    return [m for m in before.bracket.values() if m.is_complete and now.get(m.id) != m.meeting]


def _check_unplayed(matches: Iterable[Match], played: Played) -> None:
    """Refuses a change to matches of which one has a score or a card. A forfeit may go."""
    for match in matches:
        if match.status is Status.PLAYED or match.id in played:
            raise AlreadyPlayed(match.id)
