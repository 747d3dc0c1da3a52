"""The entries and matches that every kind of tournament is made of."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple, Self

from engine.rules import leading_side

PlayerId = int
EntryId = int
MatchId = int
TeamId = int
Players = tuple[PlayerId, ...]
Meeting = tuple[tuple[EntryId, ...], ...]  # The entries on each side of a match.

FIRST_COMPUTER = 1 << 60  # Computer players are numbered from here, past any id of Telegram's.


def is_computer(player: PlayerId) -> bool:
    return player >= FIRST_COMPUTER


class Entrant(NamedTuple):
    """The players who are about to become an entry, and their team."""

    players: Players
    team: TeamId | None = None


@dataclass(frozen=True, slots=True)
class Entry:
    """An entry is the place of one to three players in a tournament. A re-entry is a new one."""

    id: EntryId  # Rises in order of registration, and is never used again.
    players: Players
    registered: Players  # Before any substitute: the people whose entry this counts as.
    lot: int  # Drawn once. The lower number comes first, in a draw and in a tie.
    team: TeamId | None = None
    group: int | None = None  # From 1.
    # It has left the rounds, and forfeits each match from this round on that has no result.
    withdrawn_from: int | None = None
    came: bool = False  # It was at the table in a match that was then forfeited.


class Origin(StrEnum):
    """The kinds of `Source`."""

    OPEN = "open"  # A first-round place that nobody has taken yet.
    BYE = "bye"
    ENTRY = "entry"
    WINNER = "winner"
    LOSER = "loser"


class Source(NamedTuple):
    """A source says where an entry in a match comes from."""

    origin: Origin
    ref: int = 0  # An entry's id for ENTRY, a match's for WINNER and LOSER.


OPEN = Source(Origin.OPEN)
BYE = Source(Origin.BYE)


class Side(NamedTuple):
    """A side is those who share a score in a match: one entry, or two that a draw has joined."""

    sources: tuple[Source, ...]
    entries: tuple[EntryId, ...] = ()  # Who has come from the sources, if anyone.
    is_bye: bool = False  # Nobody will come.
    players: Players = ()  # Kept when the match is decided, so that no substitute changes it.

    @classmethod
    def of(cls, *entries: EntryId) -> Self:
        """Returns the side that these entries make. With no entries, it is a bye."""
        return cls.coming_from(*[Source(Origin.ENTRY, entry) for entry in entries] or [BYE])

    @classmethod
    def coming_from(cls, *sources: Source) -> Self:
        """Returns the side with these sources. Only a bracket can tell who won or lost a match."""
        entries = tuple(ref for origin, ref in sources if origin is Origin.ENTRY)
        return cls(sources, entries, is_bye=BYE in sources)

    @property
    def source(self) -> Source:
        """The only source of a side in a knock-out."""
        (source,) = self.sources
        return source

    @property
    def id(self) -> EntryId:
        """The side's first entry, which stands for it in a score."""
        return self.entries[0]

    @property
    def is_undecided(self) -> bool:
        return not (self.entries or self.is_bye)


class Result(NamedTuple):
    """A result is a score for each side of a match, or the sides that forfeited it."""

    scores: tuple[int, ...] = ()
    forfeits: frozenset[int] = frozenset()  # Positions among the match's sides.
    by_withdrawal: bool = False  # It follows from `Entry.withdrawn_from`, and goes with that.


@dataclass(frozen=True, slots=True)
class Forfeit:
    """An outcome in which these entries give up the match."""

    entries: tuple[EntryId, ...]


# Scores name their sides, so that those meant for a match since redrawn are refused.
Scores = Mapping[EntryId, int]
Outcome = Scores | Forfeit


class Stage(StrEnum):
    """A tournament has rounds, a knock-out, or the one and then the other."""

    ROUNDS = "rounds"
    KNOCK_OUT = "knock-out"


class Role(StrEnum):
    """A match's role says whether it is the final, the match for third place, or any other."""

    ROUND = "round"
    FINAL = "final"
    THIRD_PLACE = "third"


class Status(StrEnum):
    """A match's status says how far it has got, or how it was decided."""

    WAITING = "waiting"  # A side is undecided.
    SCHEDULED = "scheduled"  # It waits for the start, its round's call, or an earlier match.
    IN_PLAY = "in play"
    PLAYED = "played"
    FORFEITED = "forfeited"
    BYE = "bye"


@dataclass(frozen=True, slots=True)
class Round:
    """A round has what it takes to name it: its number, or its distance from the final."""

    number: int = 0  # From 1. A knock-out after other rounds counts from 1 again.
    to_final: int | None = None  # 0 for the final. None if it leads to none.
    is_third_place: bool = False
    group: int | None = None  # From 1.


@dataclass(frozen=True)
class Match:
    """A match of any stage. In a knock-out, `resolve` works out who is in it from the results."""

    id: MatchId  # Never used again. Higher than its sources', except in the match for third place.
    stage: Stage
    sides: tuple[Side, ...]
    round: int = 1  # In a knock-out, one more than the latest round that feeds it.
    role: Role = Role.ROUND
    # An entry that withdraws from a knock-out forfeits at once, even with no opponent yet.
    result: Result | None = None
    started: bool = False  # No earlier match can take its entries away any more.
    relaid: bool = False  # It was made when registration closed early.
    decided_in: Round | None = None  # Kept when it is decided, since a later layout may rename it.
    # 0 for the final and the match for third place, 1 for a semi-final, and so on. None in the
    # rounds, and where an early close cut the match off.
    to_final: int | None = None
    next: MatchId | None = None  # Where the winner goes.

    @cached_property
    def meeting(self) -> Meeting:
        return tuple(side.entries for side in self.sides)

    @cached_property
    def entries(self) -> tuple[EntryId, ...]:
        """Everyone who is in the match so far, in the order of the sides."""
        return tuple(entry for side in self.sides for entry in side.entries)

    @property
    def side_ids(self) -> tuple[EntryId, ...]:
        """The id of each side that has somebody on it."""
        return tuple(side.id for side in self.sides if side.entries)

    @property
    def sources(self) -> tuple[Source, ...]:
        return tuple(source for side in self.sides for source in side.sources)

    @property
    def is_complete(self) -> bool:
        """Whether every side has somebody on it."""
        return all(self.meeting)

    @property
    def lineup(self) -> Players:
        """The players that a decided match had, in the order of the sides."""
        return tuple(player for side in self.sides for player in side.players)

    @cached_property
    def has_bye(self) -> bool:
        return any(side.is_bye for side in self.sides)

    @cached_property
    def status(self) -> Status:
        if any(side.is_undecided for side in self.sides):
            return Status.WAITING
        if self.result:
            return Status.PLAYED if self.result.scores else Status.FORFEITED
        if self.has_bye:
            return Status.BYE
        return Status.IN_PLAY if self.started else Status.SCHEDULED

    @cached_property
    def is_decided(self) -> bool:
        return self.status in (Status.PLAYED, Status.FORFEITED, Status.BYE)

    @cached_property
    def winners(self) -> tuple[EntryId, ...]:
        """The entries on the side that won. There are none after a draw or a double forfeit."""
        if not self.is_decided:
            return ()
        if self.result and self.result.scores:
            best = leading_side(self.result.scores)
            return () if best is None else self.sides[best].entries
        left = [side for n, side in enumerate(self.meeting) if side and n not in self.forfeits]
        return left[0] if len(left) == 1 else ()

    @property
    def beaten(self) -> tuple[EntryId, ...]:
        """The entries that lost at the table, and not by a forfeit."""
        if self.status is not Status.PLAYED or not self.winners:
            return ()
        return tuple(entry for entry in self.entries if entry not in self.winners)

    @property
    def forfeits(self) -> frozenset[int]:
        """The positions of the sides that have forfeited."""
        return self.result.forfeits if self.result else frozenset()

    @property
    def forfeited(self) -> tuple[EntryId, ...]:
        """The entries that have forfeited."""
        return tuple(entry for n in sorted(self.forfeits) for entry in self.sides[n].entries)

    @property
    def is_walkover(self) -> bool:
        """Whether a bye or a forfeit decides the match, now or once its sides are known."""
        return self.has_bye or bool(self.forfeits)

    def position_of(self, entry: EntryId) -> int:
        """Returns the position of the entry's side among the sides."""
        return next(n for n, side in enumerate(self.sides) if entry in side.entries)

    def side_of(self, entry: EntryId) -> Side:
        return self.sides[self.position_of(entry)]

    def with_side(self, position: int, side: Side) -> Self:
        return replace(self, sides=(*self.sides[:position], side, *self.sides[position + 1 :]))

    def with_forfeits(self, positions: Iterable[int]) -> Self:
        """Returns the match with just these sides forfeiting it, and with no score."""
        forfeits = frozenset(positions)
        return replace(self, result=Result(forfeits=forfeits) if forfeits else None)


class Activity(StrEnum):
    """An entry's activity is what it is doing now."""

    UNPLACED = "unplaced"  # The lot has not been drawn.
    WAITING = "waiting"
    PLAYING = "playing"
    OUT = "out"
    CHAMPION = "champion"


_OVER = (Activity.OUT, Activity.CHAMPION)  # Named once, as looking up a member is slow.


class Progress(NamedTuple):
    """An entry's progress is how far it has come: its activity, its match and its wins."""

    entry: Entry
    activity: Activity
    match: Match | None  # Its present match, or else its next, or else its last.
    wins: int  # A bye in a knock-out is not one.
    is_reentry: bool = False  # One of those who registered it had registered before.

    @property
    def is_live(self) -> bool:
        """Whether the entry has a match to play, if only the one for third place."""
        return self.activity not in _OVER

    @property
    def is_waiting(self) -> bool:
        return self.activity in (Activity.UNPLACED, Activity.WAITING)

    @property
    def is_knocked_out(self) -> bool:
        """Whether the entry can no longer win the tournament."""
        for_third = self.match is not None and self.match.role is Role.THIRD_PLACE
        return for_third or self.activity is Activity.OUT


class Wait(NamedTuple):
    """A wait is what must happen before an entry's next match can begin."""

    start: bool  # The starting time.
    entries: int  # How many more must register.
    opponent_from: MatchId | None = None  # The match that will send the opponent.
    in_play: tuple[MatchId, ...] = ()  # Those being played now that lead to it.


class Podium(NamedTuple):
    """The first three places so far. They are complete once the tournament is finished."""

    first: EntryId | None
    second: tuple[EntryId, ...]  # Two after a double forfeit in the final.
    third: tuple[EntryId, ...]  # Shared if a knock-out has no match for it.
