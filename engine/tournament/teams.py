"""Ranks a tournament's teams by all the matches of their entries."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from engine.tournament.model import TeamId
from engine.tournament.rounds.draw import scoring_of
from engine.tournament.standings import Part, Row, Scoring, TieBreak, parts_in, rank

if TYPE_CHECKING:
    from engine.tournament.state import State


def standings(state: State) -> tuple[Row, ...]:
    teams = state.teams
    parts: dict[TeamId, list[Part]] = {team: [] for team in teams.values()}
    every = [(entry, part) for entry, own in state.parts.items() for part in own]
    for match in state.bracket.values():
        every += parts_in(match, scores) if (scores := state.score(match)) else ()
    for entry, part in every:
        if entry in teams:
            other = teams.get(part.opponent or 0)
            counts_in_ties = state.settings.edition > 1 and other != teams[entry]
            parts[teams[entry]].append(part._replace(opponent=other if counts_in_ties else None))
    # The lot of a team's first entry, so that a large team has no better chance.
    lots = {team: state.lots[entry] for entry, team in reversed([*teams.items()])}
    return rank(parts, lots, scoring(state), (tie for tie in state.settled_ties if tie.of_teams))


def scoring(state: State) -> Scoring:
    """Returns the entries' own scoring, except that teams of unequal size go by their share."""
    settings = state.settings
    if settings.edition == 1:
        return scoring_of(settings)
    usual = state.draw.scoring(settings) if state.draw else scoring_of(settings)
    if len(set(Counter(state.teams.values()).values())) == 1:
        return usual
    tie_breaks = tuple(step for step in usual.tie_breaks if step is not TieBreak.WINS)
    return usual._replace(first=TieBreak.SHARE, tie_breaks=tie_breaks)
