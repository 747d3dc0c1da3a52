"""A tournament's course: opening, starting, closing registration, pausing and calling it off."""

from dataclasses import asdict
from itertools import count
from math import inf
from random import Random

from bot.services import events
from bot.services.errors import TriosNeedCards
from bot.services.people.settings import check_admin, group_of
from bot.services.tables.flow import end_table, set_hold
from bot.services.tournaments import invitations, seating
from bot.services.tournaments.access import check_tournament_limit
from bot.services.tournaments.advance import apply, save_settings
from bot.services.tournaments.deadlines import (
    TournamentDeadline,
    watch_for_standstill,
)
from bot.services.tournaments.state import TournamentState
from bot.services.work import Actor, Work
from engine.tournament import FIRST_COMPUTER, Competition, CompetitionError, Kind, Players
from storage.deadlines import Deadline
from storage.people.groups import Group, Membership
from storage.people.people import Person
from storage.tables.tables import Ending
from storage.tournaments.log import ActionKind, LoggedAction
from storage.tournaments.settings import TournamentSettings
from storage.tournaments.tournaments import Cancellation, Phase, Tournament

_Reminder = events.StartIsNear | events.CloseIsNear | events.RoundEndIsNear | events.RoundIsNear


async def check_may_open(work: Work, actor: Actor) -> Group:
    """Returns the group in which they would open it."""
    group = group_of(actor)
    if group.only_admins_organise:
        check_admin(actor, group)
    await check_tournament_limit(work, group)
    return group


async def open_tournament(
    work: Work,
    opener: Person,
    group: Group,
    thread_id: int | None,
    competition: Competition,
    *,
    cards: bool = False,
) -> Tournament:
    """Opens registration. The caller has made `check_may_open`."""
    if competition.settings.entry_size > 2 and not cards:
        raise TriosNeedCards
    usual = asdict(group.options) | {"turn_seconds": group.turn_seconds, "cards": cards}
    settings = TournamentSettings(**usual | dict(competition.settings))
    if settings.kind is Kind.CHIAMATA:  # Only real cards allow a table of six.
        settings = settings.but(computers_fill=not cards)
    tournament = Tournament(
        group=group,
        competition=competition.configure(settings),
        thread_id=thread_id,
        opener_id=opener.id,
        opened_at=work.now,
    )
    await work.tx.tournaments.add(tournament)
    await work.tx.followers.add(tournament.id, opener.id, organises=True)
    await work.tx.log.add(
        LoggedAction(
            tournament_id=tournament.id,
            person_id=opener.id,
            action=ActionKind.OPEN,
            made_at=work.now,
        )
    )
    await watch_for_standstill(work, tournament)
    await work.emit(events.TournamentOpened(tournament, opener))
    return tournament


async def open_again(
    work: Work, opener: Person, earlier: Tournament, thread_id: int | None
) -> Tournament:
    """Opens a tournament with an earlier one's settings and co-organisers, but no dates."""
    anew = ("edition", "starts_at", "closes_at", "round_dates", "round_deadlines")
    settings = TournamentSettings(**{n: value for n, value in earlier.settings if n not in anew})
    settings = settings.but(size=earlier.offered_size or settings.size)
    opened = await open_tournament(
        work, opener, earlier.group, thread_id, Competition.open(settings), cards=earlier.cards
    )
    people = await work.tx.followers.of(earlier.id)
    for person in (people[n] for n in earlier.co_organisers if n > 0 and n != opener.id):
        if person.membership is Membership.IN:
            await work.tx.followers.appoint(opened.id, person.id)
    return opened


def computer_pair(number: int) -> Players:
    """Returns the player ids of the computer pair with that number."""
    return FIRST_COMPUTER + 2 * number, FIRST_COMPUTER + 2 * number + 1


def closed(competition: Competition, lot: Random, *, with_computers: bool = False) -> Competition:
    """Returns the competition with registration closed. Raises `TooFewEntries`."""
    each, taken = competition.settings.entry_size, competition.entry_counts.keys()
    unused = (pair[:each] for pair in map(computer_pair, count()) if taken.isdisjoint(pair))
    if with_computers and competition.is_open:
        competition = competition.hold_places(0).draw_partners(lot)
        if competition.unpaired and not competition.is_full:  # The lot has left one over.
            competition = competition.enter((competition.unpaired[0], next(unused)[0]), lot)
        if not competition.is_open:
            return competition
    return competition.close(lot, unused if with_computers else ())


def can_close(competition: Competition) -> bool:
    """Returns whether enough have entered to play without computer players."""
    try:
        closed(competition, Random(0))
    except CompetitionError:
        return False
    return True


async def close_registration(
    work: Work, tournament: Tournament, *, with_computers: bool = False
) -> None:
    fills = with_computers and not tournament.cards
    await apply(work, tournament, closed(tournament.competition, work.random, with_computers=fills))


async def note_offered_size(work: Work, event: events.CompetitionChanged) -> None:
    """Keeps the size that a knock-out had before it closed and shrank, until it opens again."""
    tournament, before, after = event.state.tournament, event.before, event.state.competition
    if before.is_open != after.is_open:
        tournament.offered_size = before.size if after.size < before.size else None
        await work.tx.tournaments.save(tournament)


async def set_paused(work: Work, state: TournamentState, *, paused: bool) -> None:
    """Stops every table, or lets them go on. New matches and the closing time wait for that."""
    tournament = state.tournament
    tournament.paused = paused
    await work.tx.tournaments.save(tournament)
    await watch_for_standstill(work, tournament)
    await work.emit(events.PauseChanged(state))
    for table_id in state.live_tables():
        await set_hold(work, await work.tx.tables.get(table_id), on_hold=paused)
    if paused:
        return
    await seating.start_held_matches(work, await TournamentState.load(work.tx, tournament.id))
    await close_if_due(work, await work.tx.tournaments.get(tournament.id))


async def cancel(
    work: Work,
    state: TournamentState,
    organiser_id: int | None = None,
    *,
    why: Cancellation = Cancellation.BY_ORGANISER,
) -> None:
    tournament = state.tournament
    tournament.phase, tournament.cancellation, tournament.ended_at = Phase.CANCELLED, why, work.now
    await work.tx.tournaments.save(tournament)
    await work.tx.deadlines.clear(tournament.id, *TournamentDeadline)
    await invitations.drop_the_impossible(work, state)
    for table_id in state.live_tables():
        await end_table(work, await work.tx.tables.get(table_id), Ending.CANCELLED)
    await work.emit(events.TournamentCancelled(state, organiser_id))


async def follow_starting_time(work: Work, event: events.SettingChanged) -> None:
    """Makes play wait for a starting time or for check-in, or starts it if neither is left."""
    tournament, before = event.state.tournament, event.state.competition
    if event.name not in ("starts_at", "check_in") or tournament.settings.check_in:
        return
    if (tournament.settings.starts_at or 0) <= work.now:
        await apply(work, tournament, before.start(work.random))
    elif event.name == "starts_at":
        await apply(work, tournament, before.postpone())


async def starting_time(work: Work, deadline: Deadline) -> None:
    tournament = await work.tx.tournaments.get(deadline.subject)
    if not (tournament.is_live and tournament.competition.before_start):
        return
    if tournament.competition.at_the_door:
        await watch_for_standstill(work, tournament)
        await work.emit(events.DoorIsDue(await TournamentState.of(work.tx, tournament)))
    else:
        state = await apply(work, tournament, tournament.competition.start(work.random))
        await work.emit(events.PlayStarted(state))
        if tournament.takes_entries and not state.competition.in_play:
            await work.emit(events.TournamentStuck(state, events.Standstill.NOT_FULL_AT_START))


async def closing_time(work: Work, deadline: Deadline) -> None:
    await close_if_due(work, await work.tx.tournaments.get(deadline.subject))


async def close_if_due(work: Work, tournament: Tournament) -> None:
    """Closes registration if its closing time has passed, and enough have entered to play."""
    is_due = tournament.takes_entries and (tournament.settings.closes_at or inf) <= work.now
    if not is_due or tournament.paused:  # Resuming comes back here.
        return
    if can_close(tournament.competition):
        await close_registration(work, tournament)
        return
    await save_settings(work, tournament, tournament.settings.but(closes_at=None))
    state = await TournamentState.of(work.tx, tournament)
    await work.emit(events.TournamentStuck(state, events.Standstill.TOO_FEW_AT_CLOSE))


async def round_deadline(work: Work, deadline: Deadline) -> None:
    state = await TournamentState.load(work.tx, deadline.subject)
    if state.tournament.is_live:
        await work.emit(events.RoundTimeIsUp(state, int(deadline.detail)))


async def remind(work: Work, deadline: Deadline) -> None:
    state = await TournamentState.load(work.tx, deadline.subject)
    event = _reminder(state, *deadline.detail.split(" "))
    if event and event.at > work.now and state.tournament.is_live:
        await work.emit(event)


def _reminder(state: TournamentState, kind: str, detail: str) -> _Reminder | None:
    """Returns the reminder of a time that somebody chose, if that time still matters."""
    settings, competition = state.tournament.settings, state.competition
    match kind:
        case TournamentDeadline.START if settings.starts_at and competition.before_start:
            return events.StartIsNear(state, settings.starts_at)
        case TournamentDeadline.CLOSE if settings.closes_at and competition.is_open:
            is_paused = state.tournament.paused
            return None if is_paused else events.CloseIsNear(state, settings.closes_at)
        case TournamentDeadline.ROUND if any(m.entries for m in state.undecided(int(detail))):
            return events.RoundEndIsNear(state, settings.round_deadlines[int(detail)], int(detail))
        case TournamentDeadline.DATE if competition.called_round < int(detail):
            return events.RoundIsNear(state, settings.round_dates[int(detail)], int(detail))
    return None


async def report_stall(work: Work, deadline: Deadline) -> None:
    state = await TournamentState.load(work.tx, deadline.subject)
    if state.tournament.takes_entries and not state.tournament.paused:
        await work.emit(events.TournamentStuck(state, events.Standstill.NO_MATCH_CAN_START))
