"""Why a service says no. The transaction is rolled back, and the front end words the reason."""

from dataclasses import dataclass

from engine.tournament import CompetitionError
from storage.people.groups import Group, Membership
from storage.tournaments.tournaments import Tournament


class Refusal(Exception):
    """A request that the rules do not allow."""


class NotAvailable(Refusal):
    """What was asked for does not exist, is not this person's, or is not one of the choices."""


class Unreachable(Refusal):
    """The bot cannot write to the person yet, so their cards could not reach them."""


class DailyPlayed(Refusal):
    """The person has had their one attempt at the deal of the day."""


class DailyWaits(Refusal):
    """An attempt at the deal of the day cannot be left or closed."""


class NoDailyHints(Refusal):
    """The deal of the day is played with no hint."""


class NeedsGroup(Refusal):
    """The request makes sense only in a group."""


@dataclass
class NotInGroup(Refusal):
    """The person has left the group, or was removed from it."""

    group: Group
    person_id: int
    membership: Membership
    is_other: bool  # It is not the person who asks.


class NotAdmin(Refusal):
    """Only the group's admins may do that."""


class AdminsUnknown(Refusal):
    """Telegram could not be asked who the group's admins are."""


class SeasonIsOpen(Refusal):
    """A group has one open season at a time."""


class NoOpenSeason(Refusal):
    """There is no season to end."""


# Getting a seat, and giving it up.


class TableClosed(Refusal):
    """The table has ended."""


class TableFull(Refusal):
    """The table has no free seat."""


class NextSeatTaken(Refusal):
    """Someone else has asked for the next match's extra seat."""


class NoOpenTable(Refusal):
    """None of the group's tables has a free seat."""


class AlreadySeated(Refusal):
    """The person has a seat at this table."""


class SeatedElsewhere(Refusal):
    """The person is at another of the group's casual tables."""


class TooManyTables(Refusal):
    """The person is at as many tables as one may be."""


class GroupFull(Refusal):
    """The group has as many tables as one may have."""


class MustSitFirst(Refusal):
    """Only someone who sits at a table may arrange it."""


class TooManyForGame(Refusal):
    """More players are seated than that game has seats."""


class NoSeatToLeave(Refusal):
    """The person does not sit there, or the table has ended."""


class NotOpener(Refusal):
    """Only a table's opener or an admin may close it."""


class NotInListedGroup(Refusal):
    """The bot serves only some groups, and the person is not known from any of them."""


class OpenerArranges(Refusal):
    """At a table for friends, only its opener chooses the game and the players."""


class RemovedFromTable(Refusal):
    """The table's opener has removed the person, so its link no longer seats them."""


class LinkReplaced(Refusal):
    """A table for friends has had a new link since this one was shared."""


class RematchForPlayers(Refusal):
    """Only the players of a finished casual match may ask for its rematch."""


class SeatsKept(Refusal):
    """A rematch keeps its free seats for the players of the last match."""


class RematchInGroup(Refusal):
    """The match ended so long ago that its rematch must be asked for in the group."""


# At the table.


class NotYourTable(Refusal):
    """The person is not playing there."""


class MatchOver(Refusal):
    """The match has ended."""


class MatchPaused(Refusal):
    """An organiser has paused the match."""


class NotYourTurn(Refusal):
    """Another seat is to play, or none is."""


class StaleMove(Refusal):
    """The move was chosen for an earlier turn."""


class NotYourCard(Refusal):
    """The card is not in the person's hand."""


class MoveNotAllowed(Refusal):
    """The deal waits for another sort of move, the bid is too low, or the hand cannot cancel."""


class PartnerPresent(Refusal):
    """Only someone whose partner is away may do that."""


class NoSubstituteNeeded(Refusal):
    """Nobody is asking for a substitute there."""


class HasSeenCards(Refusal):
    """The person has seen another hand at that table."""


class SignalsOff(Refusal):
    """The table plays without signals."""


class TooManySignals(Refusal):
    """The person has used this trick's signals."""


class NoHints(Refusal):
    """Hints are for private games."""


class TalkOff(Refusal):
    """The tournament's organiser has not turned talk on."""


class NobodyToHear(Refusal):
    """No other person sits at the table."""


class NothingSaid(Refusal):
    """The line is blank."""


class TalkTooLong(Refusal):
    """The line has more characters than one may."""


class TooMuchTalk(Refusal):
    """The person has used this minute's lines."""


class DraftGone(Refusal):
    """The words that waited for a table have been said, replaced or forgotten."""


class CoachBusy(Refusal):
    """The strong player could not give a hint in time."""


class DealUnfinished(Refusal):
    """The deal has not been played to its end."""


class ReviewPending(Refusal):
    """The person is waiting for another review."""


class NothingToReview(Refusal):
    """The person chose no card in that deal."""


# Tournaments.


class NoTournament(Refusal):
    """The group has had no tournament or, in private, the person follows none."""


class TournamentOver(Refusal):
    """The tournament has finished, or was cancelled."""


class TooManyTournaments(Refusal):
    """The group has as many live tournaments as one may have."""


@dataclass
class SwapTooLate(Refusal):
    """A match of one of the two entries has a result or a card."""

    tournament_id: int
    match: int


class TriosNeedCards(Refusal):
    """Entries of three play only with real cards."""


class TooManyForATrio(Refusal):
    """Each of the two people already has a partner, and four make no trio."""


class NothingToBeReadyFor(Refusal):
    """The person has no such match waiting for its players."""


class GuestsNeedCards(Refusal):
    """A guest has no phone to play on."""


class NoMoreEntries(Refusal):
    """Registration has ended."""


class TeamNameTaken(Refusal):
    """Another team of the tournament has that name."""


class TooManyToBring(Refusal):
    """More people are ticked than there are places for."""


class SomeoneLeftOver(Refusal):
    """The people who are ticked do not make up whole entries."""


class TwoPeople(Refusal):
    """Two people who were to be merged have played in one tournament at the same time."""


class UnknownMember(Refusal):
    """The bot has never seen the person who was named."""


class BadGuestName(Refusal):
    """The typed name is empty, or too long."""


class NothingToReport(Refusal):
    """The person has no such match waiting for its score."""


class ReportChanged(Refusal):
    """The opponents' report is no longer the one that was answered."""


@dataclass
class CorrectionTooLate(Refusal):
    """This later match, which the correction would change, has a result or a card."""

    tournament_id: int
    match: int


@dataclass
class ListHasPlayed(Refusal):
    """This match, which taking the list back would undo, has a result."""

    tournament_id: int
    match: int


class NotInCharge(Refusal):
    """A co-organiser may not appoint or remove others."""


class NotOrganiser(Refusal):
    """Only the tournament's organisers may do that."""


class TournamentMovedOn(Refusal):
    """What an organiser chose to act on is no longer there."""


class NeverEntered(Refusal):
    """Only someone who has played can enter again."""


class NotExpected(Refusal):
    """Only someone who has entered can check in."""


class NotYourEntry(Refusal):
    """The person is not in that entry, or it is out."""


class InvitationGone(Refusal):
    """The invitation was answered or taken back."""


class NotYourInvitation(Refusal):
    """The invitation names someone else."""


class AwaitsApproval(Refusal):
    """The person already has an entry that waits for an organiser."""


@dataclass
class PartnerAwaitsApproval(Refusal):
    """The chosen partner already has an entry that waits for an organiser."""

    tournament_id: int
    partner_id: int


class TimeTooFar(Refusal):
    """A time that is set must lie within a year."""


class ClosesBeforeStart(Refusal):
    """Registration must close after play starts."""


class DeadlineBeforeStart(Refusal):
    """A round's deadline cannot come before play starts."""


class PassedInThatZone(Refusal):
    """A time that is set would lie in the past, if read on the new zone's clock."""


class TimeHasPassed(Refusal):
    """A time that is set must lie ahead."""


@dataclass
class CompetitionRefused(Refusal):
    """The competition does not allow it. `player` is who asked, unless an organiser did."""

    tournament: Tournament
    error: CompetitionError
    player: int | None = None
