"""Starts, revises and ends the rounds, whichever draw lays them out."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.tournament.errors import CannotSwap
from engine.tournament.knock_out.layout import lay_out, move
from engine.tournament.knock_out.seeding import moves_between, seeded_places
from engine.tournament.model import Entry, EntryId, Match, Result, Role, Side, Stage
from engine.tournament.results import Played, check_untouched
from engine.tournament.standings import Tie

if TYPE_CHECKING:
    from engine.tournament.competition import Competition
    from engine.tournament.rounds.draw import Draw


def settle(competition: Competition) -> Competition:
    """Draws and starts whatever has fallen due, the knock-out included."""
    if competition.is_open:
        return competition
    after = _with_matches_started(_with_withdrawals(_draw(competition).due(competition), {}))
    if after.rounds_are_over and not after.bracket and after.knock_out_places:
        if after.kind.is_for_individuals:
            return _with_final_table(after)
        places = seeded_places(_seeds(after), after.settings.edition)
        return lay_out(after, [(Side.of(entry) if entry else Side.of()).source for entry in places])
    return after


def correct(before: Competition, match: Match, result: Result, played: Played) -> Competition:
    return _revised(before, before.with_matches(replace(match, result=result)), played)


def clear(before: Competition, match: Match, played: Played) -> Competition:
    """Takes back a result. A forfeit that came of a withdrawal takes the withdrawal with it."""
    gone = before.withdrawn
    marks: dict[EntryId, int | None]
    if match.result and match.result.by_withdrawal:
        marks = dict.fromkeys(match.forfeited)
    else:
        # Whoever has withdrawn since cannot play it again.
        marks = {entry: min(gone[entry], match.round) for entry in match.entries if entry in gone}
    after = before.with_matches(replace(match, started=False, result=None))
    return _revised(before, _with_withdrawals(after, marks), played)


def reorder(before: Competition, settled: tuple[Tie, ...], played: Played) -> Competition:
    """Changes the ties that are settled by hand, and with them who is where in the knock-out."""
    return _revised(before, replace(before, settled_ties=settled), played)


def withdraw(competition: Competition, entry: EntryId, played: Played) -> Competition:
    """Removes an entry that has no match. Any other keeps its results, and forfeits the rest."""
    if not competition.matches_of(entry):
        return competition.without_entries(entry)
    draw = _draw(competition)
    after = _with_withdrawals(competition, {entry: draw.withdraws_from(competition, entry)})
    return draw.make_way(after, entry, played)


def reinstate(before: Competition, entry: EntryId, played: Played) -> Competition:
    return _revised(before, _with_withdrawals(before, {entry: None}), played)


def bring_back(competition: Competition, entry: EntryId) -> Competition:
    """Lets a withdrawn entry play from the next round. Its results and its forfeits stand."""
    forfeits = (
        replace(match, result=match.result._replace(by_withdrawal=False))
        for match in competition.matches_of(entry)
        if match.result and entry in match.forfeited
    )
    back = replace(competition.entries[entry], withdrawn_from=None)
    return competition.with_matches(*forfeits).with_entries(back)


def send_away_again(competition: Competition, entry: EntryId) -> Competition:
    """Undoes `bring_back`, until the entry has been drawn again."""
    if any(entry in m.entries and not m.result for m in competition.unplayed):
        check_untouched(competition.in_rounds, ())
    return withdraw(competition, entry, ())


def uncall(competition: Competition, number: int, played: Played) -> Competition:
    """Has the latest called round wait for its call again."""
    stopped = [match for match in competition.unplayed if match.round == number]
    check_untouched(stopped, played)
    after = competition.with_matches(*(replace(match, started=False) for match in stopped))
    return replace(after, called_round=number - 1)


def swap(competition: Competition, one: EntryId, other: EntryId, played: Played) -> Competition:
    first, second = (competition.live_progress(entry).entry for entry in (one, other))
    if one == other:
        raise CannotSwap("a swap takes two entries")
    if refusal := _draw(competition).barred_swaps(competition, one).get(other):
        raise refusal
    moves = {one: other, other: one}
    theirs = [m for m in competition.present_draw if not moves.keys().isdisjoint(m.entries)]
    check_untouched(theirs, played)

    def moved(match: Match) -> Match:
        sides = (Side.of(*(moves.get(entry, entry) for entry in side)) for side in match.meeting)
        return replace(match, sides=tuple(sides))

    regrouped = replace(first, group=second.group), replace(second, group=first.group)
    return competition.with_matches(*map(moved, theirs)).with_entries(*regrouped)


def _draw(competition: Competition) -> Draw:
    assert competition.draw is not None
    return competition.draw


def _seeds(competition: Competition) -> list[Entry]:
    qualifying = {entry for each in competition.standings for entry in each.qualifying}
    return [competition.entries[entry] for entry in competition.order if entry in qualifying]


def _with_final_table(competition: Competition) -> Competition:
    """Seats the best at one table, if enough of them are left."""
    sides = tuple(Side.of(seed.id) for seed in _seeds(competition))
    if len(sides) < competition.knock_out_places:
        return competition
    final = Match(competition.last_match_id + 1, Stage.KNOCK_OUT, sides, role=Role.FINAL)
    return competition.with_matches(final)


def _with_matches_started(competition: Competition) -> Competition:
    """Starts the called matches whose entries are free, the earliest rounds first."""
    busy = {entry for match in competition.unplayed if match.started for entry in match.entries}
    called, starting = competition.last_called, []
    for match in _draw(competition).ready(competition):
        if match.round <= called and busy.isdisjoint(match.entries):
            busy.update(match.entries)
            starting.append(replace(match, started=True))
    return competition.with_matches(*starting)


def _with_withdrawals(competition: Competition, marks: Mapping[EntryId, int | None]) -> Competition:
    """Sets the round from which these entries are withdrawn, and the forfeits that follow."""
    marked = (replace(competition.entries[entry], withdrawn_from=n) for entry, n in marks.items())
    after = competition.with_entries(*marked)
    gone, changed = after.withdrawn, []
    for match in after.in_rounds if gone or marks else ():
        if match.has_bye or (match.result and not match.result.by_withdrawal):
            continue
        absent = (e for e in match.entries if e in gone and gone[e] <= match.round)
        if (forfeits := frozenset(map(match.position_of, absent))) != match.forfeits:
            result = Result(forfeits=forfeits, by_withdrawal=True) if forfeits else None
            changed.append(replace(match, started=False, result=result))
    return after.with_matches(*changed)


def _revised(before: Competition, after: Competition, played: Played) -> Competition:
    """Changes whatever depended on a result that has changed."""
    draw = _draw(before)
    after = draw.due(draw.redraw(before, after, played))
    if not before.bracket:
        return after
    old, new = _seeds(before), _seeds(after)
    if not after.rounds_are_over or len(old) != len(new):
        check_untouched(before.bracket.values(), played)
        return after.without_matches(*before.bracket)
    if after.kind.is_for_individuals:
        was, now = ({seed.id for seed in seeds} for seeds in (old, new))
        return move(after, dict(zip(sorted(was - now), sorted(now - was), strict=True)), played)
    # Moving entries, and not drawing afresh, keeps the organiser's swaps.
    places = (seeded_places(seeds, after.settings.edition) for seeds in (old, new))
    return move(after, moves_between(*places), played)
