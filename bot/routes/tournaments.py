"""Tournaments."""

from bot.handlers.request import Routes
from bot.handlers.tournament import leaving, opening, panel, registering, viewing
from bot.screens.tournament import actions
from bot.screens.tournament.board import PANEL_LINK
from bot.services import events
from bot.services.tournament import appointments, listeners
from bot.services.tournament.timers import TournamentTimer

ROUTES = Routes(
    commands={
        "tournament": opening.tournament,
        "register": registering.register,
        "reenter": registering.reenter,
        "bracket": viewing.bracket,
    },
    actions={
        actions.Plan: opening.plan,
        actions.Register: registering.look,
        actions.Invite: registering.invite,
        actions.Reply: registering.reply,
        actions.Reenter: registering.go_again,
        actions.TakeBack: registering.take_back,
        actions.GoHome: registering.go_home,
        actions.Withdraw: leaving.withdraw,
        actions.StepIn: leaving.step_in,
        actions.ShowBracket: viewing.show_bracket,
        actions.Turn: panel.turn,
        actions.Order: panel.order,
        actions.Export: panel.export,
    },
    links={PANEL_LINK: panel.follow_link},
    text_readers=(panel.read_answer,),
    things_to_leave=(leaving.tournaments_to_leave,),
    things_to_cancel=(leaving.tournaments_to_cancel,),
    deadlines={
        TournamentTimer.START: appointments.starting_time,
        TournamentTimer.CLOSE: appointments.closing_time,
        TournamentTimer.ROUND: appointments.round_deadline,
        TournamentTimer.REMINDER: appointments.remind,
        TournamentTimer.STALL: appointments.report_stall,
        TournamentTimer.EXPIRY: appointments.give_up,
    },
    listeners=(
        (events.TableEnded, listeners.record_result),
        (events.DealEnded, listeners.show_score),
        (events.TableDeserted, listeners.report_desertion),
        (events.SeatTaken, listeners.record_substitute),
        (events.PersonErasing, listeners.forget_person),
    ),
)
