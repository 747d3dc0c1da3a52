"""Works out the standings of the rounds, and how each entry is doing in them."""

from __future__ import annotations

from collections import Counter
from itertools import islice
from typing import TYPE_CHECKING

from engine.tournament.model import Activity, EntryId, Match, Progress, Wait
from engine.tournament.standings import Standings, rank

if TYPE_CHECKING:
    from engine.tournament.rounds.draw import Draw
    from engine.tournament.state import State


def standings(state: State, draw: Draw) -> tuple[Standings, ...]:
    found, settled = [], [tie for tie in state.settled_ties if not tie.of_teams]
    for group, members in state.groups.items() if state.planned_rounds else ():
        parts = {entry: state.parts[entry] for entry in members}
        rows = rank(parts, state.lots, draw.scoring(state.settings), settled)
        staying = (row.id for row in rows if row.id not in state.withdrawn)
        qualifying = tuple(islice(staying, draw.qualifiers(state.settings)))
        found.append(Standings(group, rows, qualifying))
    return tuple(found)


def progress(state: State) -> dict[EntryId, Progress]:
    """Returns each entry's progress in the rounds. With no rounds, nobody has been placed."""
    shown = {entry: match for match in state.in_rounds for entry in match.entries}
    shown |= {entry: match for match in reversed(state.unplayed) for entry in match.entries}
    playing = {e: match for match in state.unplayed if match.started for e in match.entries}
    shown |= playing
    counted = state.in_rounds
    if state.kind.is_for_individuals:
        counted = [match for match in counted if not match.has_bye]
    wins = Counter([entry for match in counted for entry in match.winners])
    are_over, withdrawn = state.rounds_are_over, state.withdrawn
    champion = (
        next(iter(state.in_line_for_medals), None) if are_over and not state.bracket else None
    )
    idle = Activity.WAITING if state.in_rounds else Activity.UNPLACED

    def activity(entry: EntryId) -> Activity:
        if entry in playing:
            return Activity.PLAYING
        if are_over or entry in withdrawn:
            return Activity.CHAMPION if entry == champion else Activity.OUT
        return idle

    return {n: Progress(e, activity(n), shown.get(n), wins[n]) for n, e in state.entries.items()}


def wait_for(state: State, match: Match) -> Wait:
    """Returns what must happen before this match can begin, or the next round if it is over."""
    entries = (state.progress[entry] for entry in match.entries if not match.is_decided)
    busy = (each.match.id for each in entries if each.activity is Activity.PLAYING and each.match)
    return Wait(state.before_start, 0, None, tuple(busy))


def sitting_out(state: State) -> dict[EntryId, int]:
    """Returns the entries that have no match in the round being played, each with its number.

    Where rounds overlap, that is the earliest one still in play in the entry's group.
    """
    present: dict[int | None, int] = {}
    for match in state.in_play:
        present.setdefault(state.entries[match.entries[0]].group, match.round)
    numbers = set(present.values())
    matches = [match for match in state.in_rounds if match.round in numbers and not match.has_bye]
    drawn = {(entry, match.round) for match in matches for entry in match.entries}
    playing = {entry for match in state.in_play for entry in match.entries}
    return {
        entry.id: number
        for entry in state.entries.values()
        if (number := present.get(entry.group)) and (entry.id, number) not in drawn
        if entry.id not in playing and entry.id not in state.withdrawn
    }
