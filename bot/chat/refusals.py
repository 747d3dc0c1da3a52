"""The words for each of the services' refusals."""

from bot import limits
from bot.chat.tournaments.news import PlayerNames, reason, too_late
from bot.chat.ui.buttons import RunCommand
from bot.chat.ui.notice import NOT_AN_ORGANISER, Choice, Words, for_admins, say
from bot.chat.ui.request import Refused
from bot.services import errors, members
from bot.services.errors import Refusal
from bot.services.tournaments.guests import LONGEST_NAME
from bot.services.work import Work
from bot.texts.refusals import REFUSALS

_NOTIFY = Choice.of(say("🔔 Notify me"), RunCommand(name="notify"))
_WORDS: dict[type[Refusal], Words] = {
    **{kind: say(words.message, **words.values) for kind, words in REFUSALS.items()},
    errors.NotAvailable: say("That button no longer works."),
    errors.NeedsGroup: say("That works in a group. Add me to one and try it there."),
    errors.NotAdmin: for_admins(say("Only the group's admins can do that.")),
    errors.AdminsUnknown: say(
        "Telegram isn't saying who the admins are, so I changed nothing. Please try again."
    ),
    errors.SeasonIsOpen: say("A season is already open here. /season end ends it."),
    errors.NoOpenSeason: say("No season is open here. /season new opens one."),
    errors.NextSeatTaken: say("Someone is already waiting to join them. /play opens a new table."),
    errors.MustSitFirst: say("Take a seat first."),
    errors.NotOpener: for_admins(say("Only whoever opened the table, or an admin, can close it.")),
    errors.RematchForPlayers: say("A rematch is for that table's players. /play opens a new one."),
    errors.StaleMove: say("The table has moved on since that button. Use your newest cards."),
    errors.HasSeenCards: say("Whoever has already seen another hand here can't take another seat."),
    errors.RemovedFromTable: say("Whoever opened the table has removed you from it."),
    errors.LinkReplaced: say("That table has a new link. Ask whoever invited you for it."),
    errors.DraftGone: say("I no longer have those words. Type them again."),
    errors.NoTournament: say(
        "You aren't in any tournament. In a group, tap Register under one, "
        "or open one with /tournament."
    ),
    errors.NotOrganiser: NOT_AN_ORGANISER,
    errors.NotInCharge: say("Only whoever opened the tournament, or an admin, can do that."),
    errors.TournamentMovedOn: say("The tournament has moved on since that button."),
    errors.NeverEntered: say("You haven't played in this tournament yet. Register first."),
    errors.NotExpected: say(
        "You aren't on the list under your Telegram name. Tap Register, or tell the organiser."
    ),
    errors.NotYourEntry: say("That entry isn't yours, or it is already out."),
    errors.NotYourInvitation: say("That invitation is for someone else."),
    errors.AwaitsApproval: say(
        "You have both agreed. The organiser still has to approve your entry."
    ),
    errors.TooManyTournaments: say(
        "This group has {most} tournaments going, which is the limit. /cancel ends one.",
        most=limits.TOURNAMENTS_PER_GROUP,
    ),
    errors.TriosNeedCards: say("Trios play only with real cards. Try /tournament 8 cards trios."),
    errors.TooManyForATrio: say("That would make four: you each have a partner already."),
    errors.GuestsNeedCards: say(
        "Guests play only with real cards. Open a tournament such as /tournament 16 fixed cards."
    ),
    errors.NoMoreEntries: say("Registration is closed."),
    errors.TeamNameTaken: say("Another team has that name. Send me a different one."),
    errors.TooManyToBring: say("There aren't that many places. Untick some."),
    errors.SomeoneLeftOver: say("Someone would be left without a partner. Change the ticks."),
    errors.TwoPeople: say(
        "Those two were in one tournament at the same time, so they can't be one person."
    ),
    errors.UnknownMember: say(
        "I don't know that username. Ask them to open a chat with me and press Start."
    ),
    errors.BadGuestName: say("Send me a name of at most {most} characters.", most=LONGEST_NAME),
    errors.NothingToReport: say("That match isn't waiting for your score."),
    errors.ReportChanged: say("The other side has changed its report since then."),
    errors.TimeTooFar: say("That is more than a year away. Pick an earlier time."),
    errors.ClosesBeforeStart: say(
        "Registration would close before play starts. The closing time must be the later one."
    ),
    errors.DeadlineBeforeStart: say("A round's deadline must come after the start."),
    errors.PassedInThatZone: say(
        "In that time zone, one of the times you set has already passed. Change or remove it first."
    ),
    errors.TimeHasPassed: say("That time has already passed."),
}


def explain(refusal: Refusal, *, in_group: bool) -> Refused:
    """Returns the refusal with its words, and with a button where one helps."""
    match refusal:
        case Refused():
            return refusal
        case errors.NotInGroup():
            return _not_in_group(refusal)
        case errors.NoOpenTable():
            play = Choice.of(say("🃏 Open a table"), RunCommand(name="play"))
            return Refused(say("No table has a free seat."), play, _NOTIFY, in_column=True)
        case errors.NoTournament() if in_group:
            open_one = Choice.of(say("🏆 Open a tournament"), RunCommand(name="tournament"))
            return Refused(
                say("There is no tournament here yet."), open_one, _NOTIFY, in_column=True
            )
        case errors.SwapTooLate() | errors.CorrectionTooLate() | errors.ListHasPlayed():
            return Refused(too_late(refusal))
        case errors.PartnerAwaitsApproval(tournament_id, partner):
            name = PlayerNames(tournament=tournament_id, players=(partner,))
            return Refused(say("{name} already has an entry waiting for the organiser.", name=name))
        case errors.CompetitionRefused(tournament, error, player):
            return Refused(reason(tournament, error, player))
    return Refused(_WORDS[type(refusal)])


def _not_in_group(refusal: errors.NotInGroup) -> Refused:
    async def record(work: Work) -> None:
        """Notes the membership again, since the transaction that found it out was refused."""
        await members.note(work, refusal.group, refusal.person_id, refusal.membership)

    if refusal.is_other:
        return Refused(say("That player is no longer in the group."), anyway=record)
    return Refused(_WORDS[errors.NotInGroup], anyway=record)
