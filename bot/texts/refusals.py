"""The words for the refusals that both the chat and the live table can meet."""

from bot import limits
from bot.services import errors
from storage.tournaments.settings import Wording

REFUSALS: dict[type[errors.Refusal], Wording] = {
    errors.NotInGroup: Wording("You are no longer in that group. Join it again first."),
    errors.TableClosed: Wording("That table is closed."),
    errors.TableFull: Wording("Sorry, that table is full."),
    errors.AlreadySeated: Wording("You already have a seat at this table."),
    errors.SeatedElsewhere: Wording("You already have a seat at a table in this group."),
    errors.TooManyTables: Wording(
        "You are at {most} tables already, which is the limit. /leave frees one.",
        most=limits.TABLES_PER_PERSON,
    ),
    errors.GroupFull: Wording(
        "This group has {most} tables already, which is the limit.",
        most=limits.TABLES_PER_GROUP,
    ),
    errors.NoSeatToLeave: Wording("You have no seat there."),
    errors.RematchInGroup: Wording("That match was a while ago. Ask for the rematch in the group."),
    errors.NotYourTable: Wording("You aren't playing at that table."),
    errors.MatchOver: Wording("That match is over."),
    errors.MatchPaused: Wording("The match is paused."),
    errors.NotYourTurn: Wording("It isn't your turn."),
    errors.NotYourCard: Wording("You don't hold that card."),
    errors.MoveNotAllowed: Wording("You can't make that move now."),
    errors.NoSubstituteNeeded: Wording("That seat no longer needs a substitute."),
    errors.PartnerPresent: Wording("Your partner is at the table."),
    errors.SignalsOff: Wording("This match is played without signals."),
    errors.TooManySignals: Wording("That's enough signals for this trick."),
    errors.NoHints: Wording("Hints are only for private games against the computer."),
    errors.NoDailyHints: Wording("The deal of the day is played without hints."),
    errors.DailyPlayed: Wording("There is one attempt a day. A new deal comes tomorrow."),
    errors.DailyWaits: Wording(
        "No need to leave the deal of the day: it waits for you until midnight, Rome time."
    ),
    errors.NotInListedGroup: Wording(
        "This bot is private: only members of its groups can open a table."
    ),
    errors.OpenerArranges: Wording("Only whoever opened the table can do that."),
    errors.TooManyForGame: Wording("Too many are seated for that game."),
    errors.SeatsKept: Wording(
        "This rematch keeps its seats for the same players. /play opens a new table."
    ),
    errors.TournamentOver: Wording("That tournament is over."),
    errors.InvitationGone: Wording("That invitation is no longer open."),
    errors.NothingToBeReadyFor: Wording("That match isn't waiting for you any more."),
    errors.TalkOff: Wording("Table talk is off in this tournament."),
    errors.NobodyToHear: Wording("Nobody else is here to read that. To play, tap a button."),
    errors.NothingSaid: Wording("There is nothing to read in that."),
    errors.TalkTooLong: Wording(
        "That is too long for the table: {most} characters at most.", most=limits.TALK_LENGTH
    ),
    errors.TooMuchTalk: Wording("That's a lot of talk. Give it a minute."),
    errors.CoachBusy: Wording("The coach is still warming up. Ask again in a moment."),
    errors.DealUnfinished: Wording(
        "A deal's cards stay secret until it has been played to the end."
    ),
    errors.ReviewPending: Wording("The coach is still on it. One moment."),
    errors.NothingToReview: Wording("You chose none of the cards in that deal."),
}
