"""One immutable model for tournaments of every kind. `docs/python.md` runs one from end to end.

A tournament has a stage of rounds, a knock-out, or the one and then the other. Both are made of
the same entries and matches, and a `Competition` holds them all. Players and teams are opaque
integers, and no draw or tie goes by them. `changes` says what to store and to tell after a change.

The caller keeps the clock, consent and approval, pausing, and which matches have had a card played.
A swap or a correction can give a match other entries, so a table belongs to a match *and* its
`meeting`.
"""

from engine.tournament.competition import Competition
from engine.tournament.diff import Changes, changes
from engine.tournament.errors import CompetitionError
from engine.tournament.model import (
    FIRST_COMPUTER,
    Activity,
    Entrant,
    Entry,
    EntryId,
    Forfeit,
    Match,
    MatchId,
    Meeting,
    Origin,
    Outcome,
    PlayerId,
    Players,
    Podium,
    Progress,
    Result,
    Role,
    Round,
    Scores,
    Side,
    Source,
    Stage,
    Status,
    TeamId,
    Wait,
    is_computer,
)
from engine.tournament.results import MOST_SCORE
from engine.tournament.settings import Kind, RankBy, Settings
from engine.tournament.standings import Row, Standings, Tie, TieBreak

__all__ = [
    "FIRST_COMPUTER",
    "MOST_SCORE",
    "Activity",
    "Changes",
    "Competition",
    "CompetitionError",
    "Entrant",
    "Entry",
    "EntryId",
    "Forfeit",
    "Kind",
    "Match",
    "MatchId",
    "Meeting",
    "Origin",
    "Outcome",
    "PlayerId",
    "Players",
    "Podium",
    "Progress",
    "RankBy",
    "Result",
    "Role",
    "Round",
    "Row",
    "Scores",
    "Settings",
    "Side",
    "Source",
    "Stage",
    "Standings",
    "Status",
    "TeamId",
    "Tie",
    "TieBreak",
    "Wait",
    "changes",
    "is_computer",
]
