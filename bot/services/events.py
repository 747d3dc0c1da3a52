"""What services say has happened. Listeners hear it in the same transaction."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from enum import Enum, StrEnum, auto
from typing import dataclass_transform

from bot.services.tournaments.state import TournamentState
from engine.deal import Deal
from engine.tournament import Changes, Competition, Match, Players
from storage.people.groups import Group
from storage.people.people import Person
from storage.tables.reviews import Review
from storage.tables.tables import Table
from storage.tables.talk import Line
from storage.tournaments.accounts import EntryStatus
from storage.tournaments.calls import Call
from storage.tournaments.followers import Invitation
from storage.tournaments.log import ActionKind
from storage.tournaments.settings import TournamentSettings
from storage.tournaments.tournaments import Tournament


@dataclass_transform(frozen_default=True)
class Event:
    """An event says what has happened. Every subclass is a frozen dataclass."""

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


# Tables.


class TableEvent(Event):
    table: Table


class SeatEvent(TableEvent):
    seat: int


class TableOpened(TableEvent):
    """A new table is waiting for players."""


class MasterIsLate(TableEvent):
    """An attempt at the deal of the day has waited a while for the strong player."""


class ParKnown(Event):
    day: int


class DailyScoresChanged(Event):
    group_id: int


class LobbyChanged(TableEvent):
    """A table that is still filling has other seats or another format."""


class SatOrStood(TableEvent):
    """The person has taken a seat at a table that is filling, or has given one up."""

    person: Person


class PlayerRemoved(TableEvent):
    """The opener of a table for friends has taken this person's seat away."""

    person: Person


class SeatKept(TableEvent):
    """A rematch waits for this person."""

    person: Person


class RematchGrown(SeatEvent):
    """The seat's player has changed a rematch that is filling to the game for one more."""


class LatecomerLeftOut(TableEvent):
    """A rematch has started without the person who had asked for a seat in it."""

    person_id: int


class KeptSeatsFreed(TableEvent):
    """A rematch no longer waits for some of its former players."""


class Beginning(Enum):
    """How play comes to begin at a table."""

    NEW_MATCH = auto()
    RESUMED = auto()  # After an undo, or from a backup.


class TableAdvanced(TableEvent):
    """The table has come to its next turn, a deal's end or a pause."""

    turn: int | None  # None between deals.
    played: int | None  # The seat whose move led to this.
    beginning: Beginning | None
    deal: Deal  # Hidden cards and all: show only views of it.


class ClockChanged(TableEvent):
    """The present turn's clock has started or stopped."""

    due_at: float | None


class PresenceChanged(SeatEvent):
    """The seat's person has come to the table's page, or has gone back to the chat."""


class DealEnded(TableEvent):
    """The table has the new totals, and its match may be over. The deal may be a void one."""


class PartnerRevealed(SeatEvent):
    """All now know that the seat had the called card, and the deal goes on."""

    caller: int  # The same seat, if it plays alone.


class DealTakenBack(TableEvent):
    """The first deal could not reach a player, so the table is filling again."""


class TableEnded(TableEvent):
    """The table has ended. It has its `ending`, and its `winner` if there is one."""


class TableReopened(TableEvent):
    """A table's ending was undone."""


class TableDeserted(TableEvent):
    """Everyone is away, so the table has paused."""


class SeatChanged(SeatEvent):
    """The seat's player has left, come back, or chosen another level to play against."""


class ReminderDue(SeatEvent):
    """Half of the seat's time for this turn has gone."""


class SeatTimedOut(SeatEvent):
    """The seat's time ran out so often that it is now away."""


class ConcessionProposed(SeatEvent):
    """A partner would concede, and needs this seat to agree."""

    by: int  # The partner's seat.


class SubstituteInvited(SeatEvent):
    """The seat is offered to the group, or to whoever has the link of a table for friends."""


class SubstituteNotNeeded(SeatEvent):
    """The seat is no longer on offer."""


class SeatHandedOver(SeatEvent):
    """The seat has a new person."""


class SubstitutePutIn(SeatEvent):
    """The seat's new person came by way of the tournament, and may not expect cards yet."""


class SeatClaimed(TableEvent):
    """Someone is about to take a seat that was offered. A listener may still raise a `Refusal`."""

    leaving: Person
    substitute: Person


class SeatTaken(SeatEvent):
    """Someone has taken a seat that was offered."""

    leaving: Person


class SignalReceived(SeatEvent):
    """A partner of the seat has signalled."""

    has_turn: bool


class TalkChanged(TableEvent):
    """A line has been said at the table, or some have been removed."""

    said: Line | None


class MutingChanged(Event):
    """The person has muted talk, or hears it again."""

    person: Person


class ReviewReady(Event):
    review: Review


class ReviewFailed(Event):
    review: Review


# Tournaments.


class TournamentOpened(Event):
    tournament: Tournament
    opener: Person


class TournamentEnded(Event):
    tournament_id: int
    group_id: int
    places: Mapping[int, int]  # Each person's best, by their id. The champions have 1.
    ended_at: float | None = None  # A correction leaves it as it was.


class TournamentReopened(Event):
    """An undo took back a tournament's end."""

    tournament_id: int


class SeasonChanged(Event):
    """A season's rules or its table changed."""


class TournamentEvent(Event):
    state: TournamentState


@dataclass(frozen=True, slots=True)
class Decision:
    """An organiser's action that changes results."""

    organiser_id: int
    kind: ActionKind
    pairs: tuple[Players, ...]
    struck_off: tuple[Players, ...] = ()  # The re-entries that an undo removes.


@dataclass(frozen=True, slots=True)
class Withdrawal:
    """A pair's own choice to leave."""

    players: Players


@dataclass(frozen=True, slots=True)
class Substitution:
    leaving: int
    joining: int
    organiser_id: int | None = None  # None if the substitute stepped in by themselves.


Cause = Decision | Withdrawal | Substitution


class CompetitionChanged(TournamentEvent):
    """The competition has changed. Its decided tables have ended, and new ones are yet to open."""

    before: Competition
    change: Changes
    cause: Cause | None
    starting: tuple[Match, ...]  # Of `change.started`, those that nothing holds up on phones.


class PlayStarted(TournamentEvent):
    """The starting time has come."""


class SettingChanged(TournamentEvent):
    """An organiser has changed one of the tournament's settings."""

    name: str  # The field's, or else the action's kind: the time zone and held places have none.
    before: TournamentSettings
    organiser_id: int


class WallChanged(TournamentEvent):
    """The wall page has a link, or its link was revoked."""


class PauseChanged(TournamentEvent):
    """The tournament was paused, or resumed."""


class HeldMatchesStarted(TournamentEvent):
    """These matches became ready during a pause, which has now ended."""

    matches: tuple[Match, ...]


class TournamentCancelled(TournamentEvent):
    organiser_id: int | None  # None if it stood idle for too long.


class TournamentTakenUp(TournamentEvent):
    """An organiser goes on with a tournament that stood still."""

    had_ended: bool


class ReadinessChanged(TournamentEvent):
    """One of a match's players has tapped Ready, or taken that back."""

    match: Match


class ResultUndone(TournamentEvent):
    """A result is about to be taken back. `players` are those whose matches that affects."""

    decision: Decision
    players: tuple[int, ...]


class PairEntering(TournamentEvent):
    """These players are about to be entered."""

    players: Players


class EntryStruckOff(TournamentEvent):
    """A pair withdrew before it had an opponent, and its place is free again."""

    players: Players


class PaidEntryLeft(TournamentEvent):
    """An entry that is paid for was withdrawn, or struck off by an undo."""

    players: tuple[int, ...]
    status: EntryStatus


class RequestRestored(TournamentEvent):
    """An organiser has taken back turning these players down."""

    players: tuple[int, ...]


class DoorChanged(TournamentEvent):
    """Someone checked in or out, or the accounts changed."""

    players: tuple[int, ...]  # Those whose check-in changed.


class DoorIsDue(TournamentEvent):
    """The starting time has come, and play waits for the organiser to end check-in."""


class CoOrganiserChanged(TournamentEvent):
    """The person was appointed as a co-organiser, or removed."""

    person_id: int
    organiser_id: int


class WentHome(TournamentEvent):
    """The person will not enter again."""

    person_id: int


class ReplacementInvited(TournamentEvent):
    """An organiser offers this player's place in their pair to the group."""

    leaving: int


class InvitationEvent(TournamentEvent):
    invitation: Invitation


class InvitationChanged(InvitationEvent):
    """An invitation was stored or removed. The other events give the reasons."""

    looking_before: list[int]


class PartnerInvited(InvitationEvent):
    """The invitation names a partner whom the tournament knows."""


class InvitationLapsed(InvitationEvent):
    """The invitation can no longer lead to an entry."""


class InvitationDeclined(InvitationEvent):
    """The invitee will not, or cannot, play with the inviter."""

    invitee_id: int


class ApprovalRequested(InvitationEvent):
    """Both partners have agreed, and their request waits for an organiser."""


class ApprovalRefused(InvitationEvent):
    """An organiser has turned the request down."""


class RequestTakenBack(InvitationEvent):
    """One of the two who were waiting for an organiser has changed their mind."""

    person_id: int


class Standstill(StrEnum):
    """Why a tournament needs its organiser to close registration, call a round or take it up."""

    NOT_FULL_AT_START = "not_full"
    TOO_FEW_AT_CLOSE = "too_few"
    NO_MATCH_CAN_START = "no_match"
    ROUND_NOT_CALLED = "not_called"
    IDLE = "idle"


class TournamentStuck(TournamentEvent):
    why: Standstill


class StartIsNear(TournamentEvent):
    at: float


class CloseIsNear(TournamentEvent):
    at: float


class RoundEndIsNear(TournamentEvent):
    at: float
    to_final: int


class RoundIsNear(TournamentEvent):
    """A round's date is coming."""

    at: float
    number: int


class RoundTimeIsUp(TournamentEvent):
    to_final: int


# Real cards, guests and entered scores.


class MatchesCalled(TournamentEvent):
    """These matches have been given numbered tables."""

    calls: tuple[Call, ...]


class CallsTakenBack(TournamentEvent):
    """The room turns out to have fewer tables, so these matches wait again."""

    calls: tuple[Call, ...]


class BellRang(TournamentEvent):
    """These tables' time is up, or else will be in five minutes."""

    calls: tuple[Call, ...]
    is_up: bool


class ScoreReported(TournamentEvent):
    """A side has reported the match's score, or has disputed the other side's."""

    match: Match
    entry: int


class ReportClosed(TournamentEvent):
    """What was reported of this match no longer waits for anyone."""

    match: int
    was_disputed: bool


class ResultCorrected(TournamentEvent):
    """An organiser has replaced this match's result. The state has the new one."""

    match: Match
    organiser_id: int
    players: tuple[int, ...]  # Of every match that it affects.


class TeamRenamed(TournamentEvent):
    """A team has another name, or none any more."""


class GuestRenamed(TournamentEvent):
    """A guest has another name, or none any more."""

    guest_id: int


class GuestMerged(TournamentEvent):
    """All of a guest's evenings have gone to another guest, or to a member."""

    guest: Person
    into: int


class GuestLooksKnown(TournamentEvent):
    """An organiser has given a guest a name that may be a regular's."""

    organiser_id: int
    guest_id: int
    known_id: int


class JoiningOffered(TournamentEvent):
    """An organiser has said that a guest is this member, who has yet to accept."""

    guest_id: int
    member: Person


# People, groups and the database.


class PersonLost(Event):
    """The bot can no longer write to the person, who is about to leave their seats."""

    person_id: int


class PersonReachable(Event):
    """The bot can write to the person, which it could not before."""

    person_id: int


class NotifyDue(Event):
    """A table or a tournament has opened in a group where this person asked to be told."""

    group: Group
    person_id: int
    table_id: int | None = None
    tournament_id: int | None = None


class WaitEnded(Event):
    """Some of those who asked to be told of the group's next table are no longer waiting."""

    group_id: int


class PersonLeftGroup(Event):
    """The person has left the group, or was removed from it."""

    group: Group
    person_id: int


class PersonErasing(Event):
    """The person is about to be erased, and must leave whatever they still take part in."""

    person: Person


class PersonErased(Event):
    """The person is erased, and what is left of them belongs to `nameless_id`."""

    person: Person
    nameless_id: int


class AppearanceChanged(Event):
    """A person or a group has chosen another language or deck."""

    owner: Person | Group


class MaintenanceDue(Event):
    """It is time to remove the rows that have served their purpose."""


class BackupRestored(Event):
    """The database is a backup, so what people were last shown may be ahead of it."""


def kinds_of(event: type[Event]) -> Iterator[type[Event]]:
    """Yields every type of event that derives from this one."""
    for kind in event.__subclasses__():
        yield kind
        yield from kinds_of(kind)
