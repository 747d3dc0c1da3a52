"""Tournaments of every kind behind one immutable interface. Internal for now: it may change.

A `Competition` is a fixed or re-entry knock-out, a league, groups or a Swiss. Each change returns
a new one or raises a `BracketError`, and `changes` says what to store and to tell. Entries, matches
and standings are `engine.bracket`'s own types. A league of three, with a final:

>>> from random import Random
>>> from engine.match import Format
>>> lot = Random(4)
>>> night = open_competition(Settings(Kind.LEAGUE, 8, Format(2), finalists=2))
>>> for players in (10, 11), (20, 21), (30, 31):
...     night = night.enter(players, lot)
>>> drawn = night.close(lot)
>>> [(match.id, match.sides) for match in changes(night, drawn).started]
[(1, (1, 3))]
>>> call_to_tables(drawn, seated={}, tables=6, free_since={}).tables
{1: 1}
>>> drawn.is_usual_score(1, {1: 2, 3: 1}), drawn.is_usual_score(1, {1: 1, 3: 1})
(True, False)
>>> night = drawn.record(1, {1: 2, 3: 1}).record(2, {2: 2, 1: 0}).record(3, {3: 2, 2: 1})
>>> (table,) = night.league_tables
>>> [(row.id, row.wins) for row in table.rows], table.rows[0].settled_by.value
([(2, 1.0), (3, 1.0), (1, 1.0)], 'difference among tied')
>>> night.in_play[0].sides
(2, 3)
>>> night = night.correct(1, {1: 2, 3: 0}).correct(2, {2: 2, 1: 1})
>>> (final,) = night.in_play
>>> final.sides, night.round_name(final.id).to_final
((2, 1), 0)
>>> night.forfeit(final.id, 2).placings
{1: 1, 2: 2, 3: 3}

Stored: the fields of `Competition`, which `restore` takes back. All else is derived on first use.
Players are opaque integers that appear only in `entries` and `unpaired`, and no draw or tie goes
by them. Teams are opaque integers too.

Left to the caller: the clock, consent and approval, pausing, which matches have had a card played
(`played`), and who played in a match that was decided before a substitution. A swap or a
correction can give a match other entries, so a table belongs to a match *and* its sides.
"""

from typing import Any

from engine.competition.base import Competition
from engine.competition.diff import Changes, changes
from engine.competition.knock_out import KnockOut
from engine.competition.league import Groups, League
from engine.competition.records import (
    Details,
    Entrant,
    Fixture,
    Forfeit,
    Outcome,
    Players,
    RoundName,
    TeamId,
)
from engine.competition.room import Room, call_to_tables
from engine.competition.scores import MOST_SCORE, Score
from engine.competition.settings import Kind, RankBy, Settings
from engine.competition.standings import LeagueTable, Row, TieBreak
from engine.competition.swiss import Swiss

__all__ = [
    "MOST_SCORE",
    "Changes",
    "Competition",
    "Details",
    "Entrant",
    "Fixture",
    "Forfeit",
    "Kind",
    "LeagueTable",
    "Outcome",
    "Players",
    "RankBy",
    "Room",
    "RoundName",
    "Row",
    "Score",
    "Settings",
    "TeamId",
    "TieBreak",
    "call_to_tables",
    "changes",
    "open_competition",
    "restore",
]

_CLASSES: dict[Kind, type[KnockOut | League | Swiss]] = {
    Kind.FIXED: KnockOut,
    Kind.REENTRY: KnockOut,
    Kind.LEAGUE: League,
    Kind.GROUPS: Groups,
    Kind.SWISS: Swiss,
}


def open_competition(settings: Settings, *, before_start: bool = False) -> Competition:
    blank = restore(Settings(settings.kind, settings.size), before_start=before_start)
    return blank.configure(settings)


def restore(settings: Settings, **stored: Any) -> Competition:
    """From the stored fields of `Competition`, with entries, fixtures and bouts in order of id."""
    return _CLASSES[settings.kind](settings, **stored)
