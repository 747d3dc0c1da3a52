"""The organiser's actions that change a tournament's settings."""

from dataclasses import fields, replace
from datetime import timedelta
from typing import Any, ClassVar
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
from bot.services.tables import talk
from bot.services.tournaments import entering, seating
from bot.services.tournaments.advance import apply
from bot.services.tournaments.deadlines import TournamentDeadline, set_time
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.state import TournamentState
from engine.competition import Competition, RankBy
from engine.match import POINTS, WINS, Format
from engine.rules import Options
from storage.people.groups import TURN_CLOCKS, local_time
from storage.tournaments.log import ActionKind

NO_SHOW_TIMES = (120, 300, 600, 1800, 3600, 24 * 3600)
CAPS = (None, 0, 1, 2, 3, 5)
GAME_OPTIONS = tuple(option.name for option in fields(Options))  # Buttons go by position.
_MOST_ROUNDS = 128
_FURTHEST_SECONDS = 366 * 24 * 3600


class Setting(OrganiserAction):
    """An action that gives a setting a new value."""

    async def save(self, job: Job, value: object, after: Competition | None = None) -> None:
        """Logs the value, and stores the tournament, with this competition if it has a new one."""
        detail = "–" if value is None or value is False else "✓" if value is True else value
        await job.log(self.kind, detail=detail)
        state = await apply(job.work, job.tournament, after or job.competition)
        await job.work.emit(SettingChanged(state))

    async def configure(self, job: Job, value: object, **changed: Any) -> None:
        """Like `save`, for fields of the competition's `Settings`."""
        settings = replace(job.competition.settings, **changed)
        await self.save(job, value, job.competition.configure(settings))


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
        if tournament.starts_at and job.competition.before_start:
            tournament.starts_at = await self._move(
                job, TournamentDeadline.START, tournament.starts_at
            )
        if tournament.closes_at and job.competition.is_open:
            tournament.closes_at = await self._move(
                job, TournamentDeadline.CLOSE, tournament.closes_at
            )
        tournament.round_dates = {
            n: await self._move(job, TournamentDeadline.DATE, at, str(n))
            for n, at in tournament.round_dates.items()
        }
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


class Switch(Setting):
    on: bool


class SetCount(Setting):
    """Sets the number in `Settings` that has the name of its kind."""

    count: int

    async def apply(self, job: Job) -> None:
        await self.configure(job, self.count, **{self.kind.value: self.count})


class SetGroups(SetCount):
    kind = ActionKind.GROUPS


class SetQualifiers(SetCount):
    kind = ActionKind.QUALIFIERS


class SetRounds(SetCount):
    kind = ActionKind.ROUNDS


class SetFinalists(SetCount):
    kind = ActionKind.FINALISTS


class SetTwice(Switch):
    kind = ActionKind.TWICE

    async def apply(self, job: Job) -> None:
        await self.configure(job, self.on, twice=self.on)


class SetRankByScore(Switch):
    kind = ActionKind.RANK_BY_SCORE

    async def apply(self, job: Job) -> None:
        await self.configure(job, self.on, rank_by=RankBy.SCORE if self.on else RankBy.WINS)


class SetCalledRounds(Switch):
    kind = ActionKind.CALLED_ROUNDS

    async def apply(self, job: Job) -> None:
        for number in [] if self.on else [*job.tournament.round_dates]:
            await _set_date(job, number, None)
        await self.configure(job, self.on, called_rounds=self.on)


class SetRoundDate(Setting):
    kind = ActionKind.ROUND_DATE
    number: int
    at: int | None = None

    async def apply(self, job: Job) -> None:
        await _set_date(job, self.number, self.at)
        await self.save(job, self.at)


class RepeatWeekly(Setting):
    """Gives each later round the first one's weekday and time of day, a week after the last."""

    kind = ActionKind.WEEKLY
    first: int
    last: int

    async def apply(self, job: Job) -> None:
        _check(self.first in job.tournament.round_dates and self.last <= _MOST_ROUNDS)
        start = local_time(job.tournament.round_dates[self.first], job.tournament.group)
        for weeks, number in enumerate(range(self.first + 1, self.last + 1), 1):
            at = int((start + timedelta(weeks=weeks)).timestamp())
            if at < job.work.now + _FURTHEST_SECONDS:
                await _set_date(job, number, at)
        await self.save(job, True)


class SetReady(Switch):
    """Has each match wait until all its players tap Ready."""

    kind = ActionKind.READY

    async def apply(self, job: Job) -> None:
        _check(not job.tournament.cards)
        job.tournament.waits_for_ready = self.on
        await seating.start_held_matches(job.work, job.state)
        await self.save(job, self.on)


class SetTalk(Switch):
    kind = ActionKind.TALK

    async def apply(self, job: Job) -> None:
        _check(not job.tournament.cards)
        job.tournament.talk_allowed = self.on
        await self.save(job, self.on)
        await talk.allow_in_tournament(job.work, job.tournament.id, allowed=self.on)


class SetGameOption(Switch):
    """For matches that start from now on."""

    kind = ActionKind.GAME_OPTION
    option: int

    async def apply(self, job: Job) -> None:
        _check(self.option in range(len(GAME_OPTIONS)))
        name = GAME_OPTIONS[self.option]
        job.tournament.options = replace(job.tournament.options, **{name: self.on})
        await self.save(job, f"{name} {'✓' if self.on else '–'}")


class SetCap(Setting):
    """Limits each person's re-entries."""

    kind = ActionKind.CAP
    cap: int | None = None

    async def apply(self, job: Job) -> None:
        _check(self.cap in CAPS)
        await self.configure(job, self.cap, max_reentries=self.cap)


class SetThirdPlace(Switch):
    kind = ActionKind.THIRD_PLACE

    async def apply(self, job: Job) -> None:
        await self.configure(job, self.on, third_place=self.on)


class HoldPlaces(Setting):
    kind = ActionKind.HOLD
    places: int

    async def apply(self, job: Job) -> None:
        await self.save(job, self.places, job.competition.hold_places(self.places))
        await _admit_those_who_need_no_approval(job)


class SetApproval(Switch):
    kind = ActionKind.APPROVAL

    async def apply(self, job: Job) -> None:
        job.tournament.needs_approval = self.on
        await self.save(job, self.on)
        await _admit_those_who_need_no_approval(job)


class SetMatchFormat(Setting):
    """Sets one round's format, or with no round the usual one. With no target, a round has that."""

    kind = ActionKind.FORMAT
    to_final: int | None = None
    target: int | None = None
    exact: ClassVar[bool] = False

    async def apply(self, job: Job) -> None:
        settings, target = job.competition.settings, self.target
        _check(target is None or target in WINS or (target in POINTS and not self.exact))
        match = target and Format(target, self.exact, settings.format.ties_stand)
        if self.to_final is None:
            await self.configure(job, target, format=match or settings.format)
            return
        _check(self.to_final in range(job.competition.knock_out_rounds))
        others = {n: own for n, own in settings.round_formats.items() if n != self.to_final}
        own = {self.to_final: match} if match else {}
        await self.configure(job, target, round_formats=others | own)


class SetExactDeals(SetMatchFormat):
    """The target is a number of deals, which are all played."""

    kind = ActionKind.DEALS
    exact = True


class SetTiesStand(Switch):
    """Whether a 60–60 counts as one of a set number of deals, in every round."""

    kind = ActionKind.TIES_STAND

    async def apply(self, job: Job) -> None:
        settings = job.competition.settings
        own = {n: replace(f, ties_stand=self.on) for n, f in settings.round_formats.items()}
        usual = replace(settings.format, ties_stand=self.on)
        await self.configure(job, self.on, format=usual, round_formats=own)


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
            if job.competition.is_open:
                _check_order(job, self.at, job.tournament.closes_at, ClosesBeforeStart)
            for due in job.tournament.round_deadlines.values():
                _check_order(job, self.at, due, DeadlineBeforeStart)
            await self.save(job, self.at, job.competition.postpone())
        else:
            await self.save(job, None, job.competition.start(job.work.random))


class SetClosingTime(Setting):
    kind = ActionKind.CLOSING_TIME
    at: int | None = None

    async def apply(self, job: Job) -> None:
        _check(job.competition.is_open)
        await _set_deadline(job, TournamentDeadline.CLOSE, self.at)
        _check_order(job, _start(job), self.at, ClosesBeforeStart)
        job.tournament.closes_at = self.at
        await self.save(job, self.at)


class SetRoundDeadline(Setting):
    kind = ActionKind.DEADLINE
    to_final: int
    at: int | None = None

    async def apply(self, job: Job) -> None:
        _check(self.to_final in range(job.competition.knock_out_rounds))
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
    return job.tournament.starts_at if job.competition.before_start else None


def _check_order(
    job: Job, first: float | None, second: float | None, refusal: type[Refusal]
) -> None:
    """They may be the same moment. One that is not set, or has passed, is in nobody's way."""
    if first and second and job.work.now < second < first:
        raise refusal


async def _set_date(job: Job, number: int, at: int | None) -> None:
    _check(job.competition.settings.called_rounds and 0 < number <= _MOST_ROUNDS)
    await _set_deadline(job, TournamentDeadline.DATE, at, str(number))
    job.tournament.round_dates.pop(number, None)
    job.tournament.round_dates |= {number: at} if at else {}


async def _admit_those_who_need_no_approval(job: Job) -> None:
    while not job.tournament.needs_approval:
        state = await TournamentState.of(job.work.tx, job.tournament)
        if not state.requests or not state.competition.places_left:
            return
        await entering.admit(job.work, state, state.requests[0].people, job.organiser.id)


def _check(is_offered: bool) -> None:
    if not is_offered:
        raise NotAvailable
