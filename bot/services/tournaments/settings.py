"""The organiser's actions that change a tournament's settings."""

from zoneinfo import ZoneInfo

from bot.services.errors import (
    ClosesBeforeStart,
    DeadlineBeforeStart,
    EmptyName,
    NotAvailable,
    PassedInThatZone,
    Refusal,
    TimeHasPassed,
    TimeTooFar,
)
from bot.services.events import SettingChanged
from bot.services.people.settings import TURN_CLOCKS
from bot.services.tournaments import entering
from bot.services.tournaments.advance import apply
from bot.services.tournaments.deadlines import TournamentDeadline, set_time
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.state import TournamentState
from engine import bracket
from engine.bracket import Bracket, Kind
from engine.match import POINTS, WINS
from storage.people.groups import local_time
from storage.tournaments.log import ActionKind

NO_SHOW_TIMES = (120, 300, 600, 1800, 3600, 24 * 3600)
CAPS = (None, 0, 1, 2, 3, 5)
_FURTHEST_SECONDS = 366 * 24 * 3600


class Setting(OrganiserAction):
    """An action that gives a setting a new value."""

    async def save(self, job: Job, value: object, after: Bracket | None = None) -> None:
        """Logs the value, and stores the tournament, with this bracket if it has a new one."""
        detail = "–" if value is None or value is False else "✓" if value is True else value
        await job.log(self.kind, detail=detail)
        state = await apply(job.work, job.tournament, after or job.bracket)
        await job.work.emit(SettingChanged(state))


class SetName(Setting):
    kind = ActionKind.NAME
    name: str

    async def apply(self, job: Job) -> None:
        if not self.name:
            raise EmptyName
        job.tournament.name = self.name
        await self.save(job, self.name)


class SetZone(Setting):
    """Sets the time zone of the tournament's group. A start at 21:00 stays at 21:00."""

    kind = ActionKind.TIME_ZONE
    zone: str

    async def apply(self, job: Job) -> None:
        tournament = job.tournament
        if tournament.starts_at and job.bracket.before_start:
            tournament.starts_at = await self._move(
                job, TournamentDeadline.START, tournament.starts_at
            )
        if tournament.closes_at and job.bracket.is_open:
            tournament.closes_at = await self._move(
                job, TournamentDeadline.CLOSE, tournament.closes_at
            )
        tournament.round_deadlines = {
            n: await self._move(job, TournamentDeadline.ROUND, at, str(n))
            for n, at in tournament.round_deadlines.items()
        }
        job.tournament.group.time_zone = self.zone
        await job.work.tx.groups.save(job.tournament.group)
        await self.save(job, self.zone)

    async def _move(self, job: Job, kind: TournamentDeadline, at: float, detail: str = "") -> float:
        """Moves a time that is still to come, so that it reads the same on the new zone's clock."""
        if at <= job.work.now:
            return at
        moved = local_time(at, job.tournament.group).replace(tzinfo=ZoneInfo(self.zone)).timestamp()
        if moved <= job.work.now:
            raise PassedInThatZone
        await set_time(job.work, job.tournament, kind, moved, detail)
        return moved


class SetCap(Setting):
    """Limits each person's re-entries."""

    kind = ActionKind.CAP
    cap: int | None = None

    async def apply(self, job: Job) -> None:
        _check(self.cap in CAPS)
        await self.save(job, self.cap, bracket.set_cap(job.bracket, self.cap))


class SetThirdPlace(Setting):
    kind = ActionKind.THIRD_PLACE
    on: bool

    async def apply(self, job: Job) -> None:
        await self.save(job, self.on, bracket.set_third_place(job.bracket, self.on))


class HoldPlaces(Setting):
    kind = ActionKind.HOLD
    places: int

    async def apply(self, job: Job) -> None:
        await self.save(job, self.places, bracket.hold_places(job.bracket, self.places))
        await _admit_those_who_need_no_approval(job)


class SetApproval(Setting):
    kind = ActionKind.APPROVAL
    on: bool

    async def apply(self, job: Job) -> None:
        job.tournament.needs_approval = self.on
        await self.save(job, self.on)
        await _admit_those_who_need_no_approval(job)


class SetMatchFormat(Setting):
    """Sets one round's format, or with no round the usual one. With no target, a round has that."""

    kind = ActionKind.FORMAT
    to_final: int | None = None
    target: int | None = None

    async def apply(self, job: Job) -> None:
        tournament, target = job.tournament, self.target
        _check(target is None or target in WINS or target in POINTS)
        if self.to_final is None:
            tournament.target = target or tournament.target
        else:
            _check(self.to_final in range(job.state.bracket.rounds))
            tournament.round_targets.pop(self.to_final, None)
            tournament.round_targets |= {self.to_final: target} if target else {}
        await self.save(job, target)


class SetTurnClock(Setting):
    kind = ActionKind.TURN_CLOCK
    seconds: int | None = None

    async def apply(self, job: Job) -> None:
        _check(self.seconds in TURN_CLOCKS)
        job.tournament.turn_seconds = self.seconds
        await self.save(job, self.seconds)


class SetNoShowTime(Setting):
    kind = ActionKind.NO_SHOW
    seconds: int

    async def apply(self, job: Job) -> None:
        _check(self.seconds in NO_SHOW_TIMES)
        job.tournament.no_show_seconds = self.seconds
        await self.save(job, self.seconds)


class SetStartTime(Setting):
    """With no time, play starts now."""

    kind = ActionKind.START_TIME
    at: int | None = None

    async def apply(self, job: Job) -> None:
        await _set_deadline(job, TournamentDeadline.START, self.at)
        job.tournament.starts_at = self.at
        if self.at:
            if job.bracket.is_open:
                _check_order(job, self.at, job.tournament.closes_at, ClosesBeforeStart)
            for due in job.tournament.round_deadlines.values():
                _check_order(job, self.at, due, DeadlineBeforeStart)
            await self.save(job, self.at, bracket.postpone(job.bracket))
        else:
            await self.save(job, None, bracket.start(job.bracket, job.work.random))


class SetClosingTime(Setting):
    kind = ActionKind.CLOSING_TIME
    at: int | None = None

    async def apply(self, job: Job) -> None:
        _check(job.bracket.kind is Kind.REENTRY)
        await _set_deadline(job, TournamentDeadline.CLOSE, self.at)
        _check_order(job, _start(job), self.at, ClosesBeforeStart)
        job.tournament.closes_at = self.at
        await self.save(job, self.at)


class SetRoundDeadline(Setting):
    kind = ActionKind.DEADLINE
    to_final: int
    at: int | None = None

    async def apply(self, job: Job) -> None:
        _check(self.to_final in range(job.state.bracket.rounds))
        await _set_deadline(job, TournamentDeadline.ROUND, self.at, str(self.to_final))
        job.tournament.round_deadlines.pop(self.to_final, None)
        _check_order(job, _start(job), self.at, DeadlineBeforeStart)
        job.tournament.round_deadlines |= {self.to_final: self.at} if self.at else {}
        await self.save(job, self.at)


async def _set_deadline(
    job: Job, kind: TournamentDeadline, at: int | None, detail: str = ""
) -> None:
    if at is not None and at <= job.work.now:
        raise TimeHasPassed
    if at is not None and at >= job.work.now + _FURTHEST_SECONDS:
        raise TimeTooFar
    await set_time(job.work, job.tournament, kind, at, detail)


def _start(job: Job) -> float | None:
    return job.tournament.starts_at if job.bracket.before_start else None


def _check_order(
    job: Job, first: float | None, second: float | None, refusal: type[Refusal]
) -> None:
    """They may be the same moment. One that is not set, or has passed, is in nobody's way."""
    if first and second and job.work.now < second < first:
        raise refusal


async def _admit_those_who_need_no_approval(job: Job) -> None:
    while not job.tournament.needs_approval:
        state = await TournamentState.of(job.work.tx, job.tournament)
        if not state.requests or not state.bracket.places_left:
            return
        first, second = state.requests[0].people
        await entering.admit(job.work, state, (first, second), job.organiser.id)


def _check(is_offered: bool) -> None:
    if not is_offered:
        raise NotAvailable
