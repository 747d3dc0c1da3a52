"""The page's words for the services' refusals."""

from bot import limits
from bot.services import errors
from bot.texts import Texts


def explain(t: Texts, refusal: errors.Refusal) -> str:
    words: dict[type[errors.Refusal], str] = {
        errors.Unreachable: t("Open the chat with the bot and press Start first."),
        errors.NotInGroup: t("You are no longer in that group. Join it again first."),
        errors.TableClosed: t("That table is closed."),
        errors.TableFull: t("Sorry, that table is full."),
        errors.AlreadySeated: t("You already have a seat at this table."),
        errors.SeatedElsewhere: t("You already have a seat at a table in this group."),
        errors.TooManyTables: t(
            "You are at {most} tables already, which is the limit. /leave frees one.",
            most=limits.TABLES_PER_PERSON,
        ),
        errors.GroupFull: t(
            "This group has {most} tables already, which is the limit.",
            most=limits.TABLES_PER_GROUP,
        ),
        errors.NoSeatToLeave: t("You have no seat there."),
        errors.RematchInGroup: t("That match was a while ago. Ask for the rematch in the group."),
        errors.NotYourTable: t("You aren't playing at that table."),
        errors.MatchOver: t("That match is over."),
        errors.MatchPaused: t("The match is paused."),
        errors.NotYourTurn: t("It isn't your turn."),
        errors.StaleMove: t("The table has moved on."),
        errors.NotYourCard: t("You don't hold that card."),
        errors.MoveNotAllowed: t("You can't make that move now."),
        errors.NoSubstituteNeeded: t("That seat no longer needs a substitute."),
        errors.PartnerPresent: t("Your partner is at the table."),
        errors.SignalsOff: t("This match is played without signals."),
        errors.TooManySignals: t("That's enough signals for this trick."),
        errors.NoHints: t("Hints are only for private games against the computer."),
        errors.NotInListedGroup: t(
            "This bot is private: only members of its groups can open a table."
        ),
        errors.OpenerArranges: t("Only whoever opened the table can do that."),
        errors.TalkOff: t("Table talk is off in this tournament."),
        errors.NobodyToHear: t("Nobody else is at your table to hear that."),
        errors.NothingSaid: t("There is nothing to read in that."),
        errors.TalkTooLong: t(
            "That is too long for the table: {most} characters at most.", most=limits.TALK_LENGTH
        ),
        errors.TooMuchTalk: t("That's a lot of talk. Give it a minute."),
        errors.CoachBusy: t("The coach is still warming up. Ask again in a moment."),
        errors.DealUnfinished: t("A deal's cards stay secret until it has been played to the end."),
        errors.ReviewPending: t("The coach is still on it. One moment."),
        errors.NothingToReview: t("You chose none of the cards in that deal."),
    }
    return words.get(type(refusal)) or t("That can't be done now.")
