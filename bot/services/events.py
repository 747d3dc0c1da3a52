"""What services say has happened. Listeners hear it in the same transaction."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto

from bot.services.tournaments.state import TournamentState
from engine.bracket import Bracket, Changes, Pair
from storage.people.groups import Group
from storage.people.people import Person
from storage.tables.reviews import Review
from storage.tables.tables import Table
from storage.tournaments.followers import Invitation
from storage.tournaments.log import ActionKind
from storage.tournaments.tournaments import Tournament

# Tables.


@dataclass(frozen=True, slots=True)
class TableEvent:
    table: Table


@dataclass(frozen=True, slots=True)
class SeatEvent(TableEvent):
    seat: int


class LobbyChanged(TableEvent):
    """A table that is still filling has other seats or another format."""


@dataclass(frozen=True, slots=True)
class SatOrStood(TableEvent):
    """The person has taken a seat at a table that is filling, or has given one up."""

    person: Person


class Beginning(Enum):
    """How play comes to begin at a table."""

    NEW_MATCH = auto()
    RESUMED = auto()  # After an undo, or from a backup.


@dataclass(frozen=True, slots=True)
class TableAdvanced(TableEvent):
    """The table has come to its next turn, a deal's end or a pause."""

    turn: int | None  # None between deals.
    played: int | None  # The seat whose card led to this.
    beginning: Beginning | None


class DealEnded(TableEvent):
    """The table has the deal's points, and its match may have a winner."""


class DealTakenBack(TableEvent):
    """The first deal could not reach a player, so the table is filling again."""


class TableEnded(TableEvent):
    """However it ended: the table has its `ending`, and its `winner` if there is one."""


class TableReopened(TableEvent):
    """A table's ending was undone."""


class TableDeserted(TableEvent):
    """Everyone is away, so it has paused."""


class SeatChanged(SeatEvent):
    """Its player has left, come back, or chosen another level to play against."""


class ReminderDue(SeatEvent):
    """Half of the seat's time for this turn has gone."""


class SeatTimedOut(SeatEvent):
    """Its time ran out so often that it is now away."""


class SubstituteInvited(SeatEvent):
    """The seat is offered to the group."""


class SubstituteNotNeeded(SeatEvent):
    """The seat is no longer on offer."""


class SeatHandedOver(SeatEvent):
    """The seat has a new person."""


class SubstitutePutIn(SeatEvent):
    """The seat's new person came by way of the tournament, and may not expect cards yet."""


@dataclass(frozen=True, slots=True)
class SeatClaimed(TableEvent):
    """Someone is about to take a seat that was offered. A listener may still raise a `Refusal`."""

    leaving: Person
    substitute: Person


@dataclass(frozen=True, slots=True)
class SeatTaken(SeatEvent):
    """Someone has taken a seat that was offered."""

    leaving: Person


@dataclass(frozen=True, slots=True)
class SignalReceived(SeatEvent):
    """The seat's partner has signalled."""

    has_turn: bool


@dataclass(frozen=True, slots=True)
class ReviewReady:
    review: Review


@dataclass(frozen=True, slots=True)
class ReviewFailed:
    review: Review


# Tournaments.


@dataclass(frozen=True, slots=True)
class TournamentOpened:
    tournament: Tournament
    opener: Person


@dataclass(frozen=True, slots=True)
class TournamentEnded:
    tournament_id: int
    group_id: int
    places: Mapping[int, int]  # Each person's best, by their id. The champions have 1.


@dataclass(frozen=True, slots=True)
class TournamentReopened:
    """An undo took back a tournament's end."""

    tournament_id: int


@dataclass(frozen=True, slots=True)
class TournamentEvent:
    state: TournamentState


@dataclass(frozen=True, slots=True)
class Decision:
    """An organiser's action that changes results."""

    organiser_id: int
    kind: ActionKind
    pairs: tuple[Pair, ...]
    struck_off: tuple[Pair, ...] = ()  # The re-entries that an undo removes.


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """A pair's own choice to leave."""

    players: Pair


@dataclass(frozen=True, slots=True)
class Substitution:
    leaving: int
    joining: int
    organiser_id: int | None = None  # None if the substitute stepped in by themselves.


Cause = Decision | Withdrawal | Substitution


@dataclass(frozen=True, slots=True)
class BracketChanged(TournamentEvent):
    """Tables that the change decided have ended. Those that it starts are still to open."""

    before: Bracket
    change: Changes
    cause: Cause | None


class PlayStarted(TournamentEvent):
    """The starting time has come."""


class SettingChanged(TournamentEvent):
    """An organiser has changed one of the tournament's settings."""


class PauseChanged(TournamentEvent):
    """The tournament was paused, or resumed."""


@dataclass(frozen=True, slots=True)
class TournamentCancelled(TournamentEvent):
    organiser_id: int | None  # None if it stood idle for too long.


@dataclass(frozen=True, slots=True)
class ResultUndone(TournamentEvent):
    """The bracket is about to change. `players` are those whose matches it affects."""

    decision: Decision
    players: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class PairEntering(TournamentEvent):
    """The bracket is about to get their entry."""

    players: Pair


@dataclass(frozen=True, slots=True)
class EntryStruckOff(TournamentEvent):
    """A pair withdrew before it had an opponent, and its place is free again."""

    players: Pair


@dataclass(frozen=True, slots=True)
class WentHome(TournamentEvent):
    """The person will not enter again."""

    person_id: int


@dataclass(frozen=True, slots=True)
class ReplacementInvited(TournamentEvent):
    """An organiser offers this player's place in their pair to the group."""

    leaving: int


@dataclass(frozen=True, slots=True)
class InvitationEvent(TournamentEvent):
    invitation: Invitation


class InvitationChanged(InvitationEvent):
    """It was stored or removed, for whatever reason. The other events give the reasons."""


class PartnerInvited(InvitationEvent):
    """It names a partner whom the tournament knows."""


class InvitationLapsed(InvitationEvent):
    """It can no longer lead to an entry."""


@dataclass(frozen=True, slots=True)
class InvitationDeclined(InvitationEvent):
    """The invitee will not, or cannot, play with its maker."""

    invitee_id: int


class ApprovalRequested(InvitationEvent):
    """Both partners have agreed, and it waits for an organiser."""


class ApprovalRefused(InvitationEvent):
    """An organiser has turned it down."""


@dataclass(frozen=True, slots=True)
class RequestTakenBack(InvitationEvent):
    """One of the two who were waiting for an organiser has changed their mind."""

    person_id: int


class Standstill(Enum):
    """Why a tournament needs its organiser to close registration."""

    NOT_FULL_AT_START = auto()
    TOO_FEW_AT_CLOSE = auto()
    NO_MATCH_CAN_START = auto()


@dataclass(frozen=True, slots=True)
class TournamentStuck(TournamentEvent):
    why: Standstill


@dataclass(frozen=True, slots=True)
class StartIsNear(TournamentEvent):
    at: float


@dataclass(frozen=True, slots=True)
class CloseIsNear(TournamentEvent):
    at: float


@dataclass(frozen=True, slots=True)
class RoundEndIsNear(TournamentEvent):
    at: float
    to_final: int


@dataclass(frozen=True, slots=True)
class RoundTimeIsUp(TournamentEvent):
    to_final: int


# People, groups and the database.


@dataclass(frozen=True, slots=True)
class PersonLost:
    """The bot can no longer write to them. They are about to leave their seats."""

    person_id: int


@dataclass(frozen=True, slots=True)
class PersonErasing:
    """They are about to be erased, and must leave whatever they still take part in."""

    person: Person


@dataclass(frozen=True, slots=True)
class PersonErased:
    """What is left of them now belongs to `nameless_id`."""

    person: Person
    nameless_id: int


@dataclass(frozen=True, slots=True)
class AppearanceChanged:
    """A person or a group has chosen another language or deck."""

    owner: Person | Group


class MaintenanceDue:
    """It is time to remove the rows that have served their purpose."""


class BackupRestored:
    """The database is a backup, so what people were last shown may be ahead of it."""
