"""The words for the refusals that both the chat and the live table can meet."""

from typing import NamedTuple

from bot import limits
from bot.services import errors


class Wording(NamedTuple):
    """A message and its placeholders' values, for `t` or `say`."""

    message: str
    values: dict[str, int]


def wording(message: str, /, **values: int) -> Wording:
    return Wording(message, values)


REFUSALS: dict[type[errors.Refusal], Wording] = {
    errors.NotInGroup: wording("You are no longer in that group. Join it again first."),
    errors.TableClosed: wording("That table is closed."),
    errors.TableFull: wording("Sorry, that table is full."),
    errors.AlreadySeated: wording("You already have a seat at this table."),
    errors.SeatedElsewhere: wording("You already have a seat at a table in this group."),
    errors.TooManyTables: wording(
        "You are at {most} tables already, which is the limit. /leave frees one.",
        most=limits.TABLES_PER_PERSON,
    ),
    errors.GroupFull: wording(
        "This group has {most} tables already, which is the limit.",
        most=limits.TABLES_PER_GROUP,
    ),
    errors.NoSeatToLeave: wording("You have no seat there."),
    errors.RematchInGroup: wording("That match was a while ago. Ask for the rematch in the group."),
    errors.NotYourTable: wording("You aren't playing at that table."),
    errors.MatchOver: wording("That match is over."),
    errors.MatchPaused: wording("The match is paused."),
    errors.NotYourTurn: wording("It isn't your turn."),
    errors.NotYourCard: wording("You don't hold that card."),
    errors.MoveNotAllowed: wording("You can't make that move now."),
    errors.NoSubstituteNeeded: wording("That seat no longer needs a substitute."),
    errors.PartnerPresent: wording("Your partner is at the table."),
    errors.SignalsOff: wording("This match is played without signals."),
    errors.TooManySignals: wording("That's enough signals for this trick."),
    errors.NoHints: wording("Hints are only for private games against the computer."),
    errors.NoDailyHints: wording("The deal of the day is played without hints."),
    errors.DailyPlayed: wording("There is one attempt a day. A new deal comes tomorrow."),
    errors.DailyWaits: wording(
        "No need to leave the deal of the day: it waits for you until midnight, Rome time."
    ),
    errors.NotInListedGroup: wording(
        "This bot is private: only members of its groups can open a table."
    ),
    errors.OpenerArranges: wording("Only whoever opened the table can do that."),
    errors.TooManyForGame: wording("Too many are seated for that game."),
    errors.SeatsKept: wording(
        "This rematch keeps its seats for the same players. /play opens a new table."
    ),
    errors.TournamentOver: wording("That tournament is over."),
    errors.InvitationGone: wording("That invitation is no longer open."),
    errors.NothingToBeReadyFor: wording("That match isn't waiting for you any more."),
    errors.TalkOff: wording("Table talk is off in this tournament."),
    errors.NobodyToHear: wording("Nobody else is at your table to hear that."),
    errors.NothingSaid: wording("There is nothing to read in that."),
    errors.TalkTooLong: wording(
        "That is too long for the table: {most} characters at most.", most=limits.TALK_LENGTH
    ),
    errors.TooMuchTalk: wording("That's a lot of talk. Give it a minute."),
    errors.CoachBusy: wording("The coach is still warming up. Ask again in a moment."),
    errors.DealUnfinished: wording(
        "A deal's cards stay secret until it has been played to the end."
    ),
    errors.ReviewPending: wording("The coach is still on it. One moment."),
    errors.NothingToReview: wording("You chose none of the cards in that deal."),
}
