"""The services' own deadlines and listeners, with what handles each."""

from bot.services import events, maintenance
from bot.services.people import ranking
from bot.services.seasons import running as seasons
from bot.services.seasons import table as season_table
from bot.services.seasons.table import SeasonDeadline
from bot.services.tables import absence, flow, friends, play, presence, review, talk
from bot.services.tables.flow import TableDeadline
from bot.services.tournaments import (
    advance,
    deadlines,
    entering,
    idleness,
    leaving,
    lifecycle,
    payments,
    rating,
    room,
    rounds,
    scores,
    seating,
)
from bot.services.tournaments.deadlines import TournamentDeadline
from bot.services.work import DeadlineHandlers, Listeners

DEADLINES: DeadlineHandlers = {
    TableDeadline.TURN: play.time_runs_out,
    TableDeadline.REMINDER: play.remind,
    TableDeadline.OFFLINE: presence.stop_waiting,
    TableDeadline.COMPUTER: play.computer_plays,
    TableDeadline.NEXT_DEAL: flow.deal_again,
    TableDeadline.EXPIRY: flow.expire,
    TableDeadline.FORFEIT: flow.forfeit_absent_side,
    TableDeadline.ROLL_CALL: absence.call_the_roll,
    review.REVIEW: review.judge,
    ranking.RATE_MORE: ranking.rate_more,
    TournamentDeadline.START: lifecycle.starting_time,
    TournamentDeadline.CLOSE: lifecycle.closing_time,
    TournamentDeadline.ROUND: lifecycle.round_deadline,
    TournamentDeadline.DATE: rounds.round_date,
    TournamentDeadline.REMINDER: lifecycle.remind,
    TournamentDeadline.STALL: lifecycle.report_stall,
    TournamentDeadline.IDLE: idleness.warn,
    TournamentDeadline.EXPIRY: idleness.expire,
    TournamentDeadline.READY: seating.start_without_them,
    TournamentDeadline.SEATING: seating.open_more_tables,
    TournamentDeadline.WARNING: room.ring,
    TournamentDeadline.BELL: room.ring,
    TournamentDeadline.RELEASE: room.release_players,
    SeasonDeadline.PAST_EVENINGS: season_table.keep_past_evenings,
    SeasonDeadline.WINNERS: season_table.keep_winners,
    maintenance.MAINTENANCE: maintenance.maintain,
}

LISTENERS: Listeners = (
    (events.TableEnded, room.follow_phone_table),  # First, since those matches have waited longer.
    (events.TableEnded, advance.record_result),
    (events.TableEnded, ranking.count_match),
    (events.TableEnded, friends.forget_removed),
    (events.TableEnded, talk.forget_table),
    (events.PersonErasing, talk.forget_person),
    (events.MaintenanceDue, talk.forget_drafts),
    (events.TableReopened, ranking.take_back_match),
    (events.SeatClaimed, leaving.record_substitute),
    (events.CompetitionChanged, rounds.ask_for_the_call),
    (events.CompetitionChanged, room.follow_change),
    (events.CompetitionChanged, scores.close_reports),
    (events.CompetitionChanged, rating.follow_change),
    (events.TournamentCancelled, scores.close_reports),
    (events.SettingChanged, deadlines.follow_times),
    (events.SettingChanged, room.follow_setting),
    (events.SettingChanged, seating.follow_setting),
    (events.SettingChanged, entering.admit_those_who_wait),
    (events.SettingChanged, lifecycle.follow_starting_time),
    (events.SettingChanged, payments.apply_first_fee),
    (events.PauseChanged, room.follow_pause),
    (events.TournamentCancelled, room.follow_cancellation),
    (events.TournamentEnded, ranking.count_tournament),
    (events.TournamentReopened, ranking.take_back_tournament),
    (events.TournamentOpened, seasons.follow_opening),
    (events.TournamentTakenUp, seasons.follow_taking_up),
    (events.CompetitionChanged, season_table.follow_change),
    (events.GuestRenamed, season_table.follow_guest),
    (events.PersonErased, season_table.follow_erasure),
    (events.PersonLeftGroup, absence.leave_group),
    (events.PersonLeftGroup, leaving.leave_group),
    (events.PersonLost, leaving.lose_person),
    (events.PersonErasing, leaving.forget_person),
    (events.PersonErasing, seating.stop_waiting_for),
    (events.PersonLeftGroup, seating.stop_waiting_for),
    (events.PersonLost, seating.stop_waiting_for),
)
