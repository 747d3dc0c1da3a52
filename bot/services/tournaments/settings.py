"""The organiser's action that changes any setting, and those that need more than a value."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from bot.services import errors
from bot.services.events import SettingChanged
from bot.services.tournaments.advance import apply, save_settings
from bot.services.tournaments.organiser import Job, OrganiserAction
from bot.services.tournaments.state import TournamentState
from engine.tournament import Competition, Settings
from engine.tournament.errors import PlayHasBegun
from storage.people.groups import local_time
from storage.tournaments.log import ActionKind, Detail, NewValue
from storage.tournaments.settings import (
    MOST_ROUNDS,
    Lock,
    Setting,
    TournamentSettings,
    Unit,
    described,
)

_FURTHEST_SECONDS = 366 * 24 * 3600


class ChangeSetting(OrganiserAction):
    """Gives a setting a new value. Whatever follows from that listens for `SettingChanged`."""

    kind = ActionKind.SETTING
    name: str
    value: Any = None
    round: int | None = None  # For a setting that has a value for each round.
    currency: str | None = None  # For an amount. None keeps the tournament's.

    async def apply(self, job: Job) -> None:
        setting, before = described()[self.name], job.tournament.settings
        self._check(setting, job.competition)
        value = self.value
        if self.round is not None:
            by_round = {**getattr(before, self.name), self.round: value}
            value = {number: own for number, own in by_round.items() if own is not None}
        try:
            after = before.but(**{self.name: value}, currency=self.currency or before.currency)
        except ValidationError:
            raise errors.NotAvailable from None
        if setting.unit is Unit.TIME and self.value is not None:
            _check_time(job, self.value, after)
        logged = NewValue(
            name=self.name,
            # A text may name people, so it must not outlast its removal.
            value=bool(self.value) if setting.unit is Unit.TEXT else self.value,
            round=self.round,
            currency=after.currency if setting.unit is Unit.MONEY else None,
        )
        if self.name == "name":  # The old one may have named somebody.
            await job.work.tx.privacy.forget_logged_names(job.state.id)
        await job.log(self.kind, detail=Detail(setting=logged))
        await _change(job, self.name, after)

    def _check(self, setting: Setting, competition: Competition) -> None:
        _require(setting.is_part_of(self.name, competition))
        if setting.is_locked(self.name, competition):
            _require(setting.locks is not Lock.REGISTRATION_ENDS)
            raise PlayHasBegun(f"it is too late to change {self.name}")
        _require(self.round in (setting.rounds(competition) if setting.rounds else (None,)))
        if setting.unit in (Unit.LINE, Unit.TEXT):
            _require(len(self.value) >= setting.typed.start)
        elif setting.unit not in (Unit.TIME, Unit.FORMAT) and not callable(setting.choices):
            _require(self.value in setting.choices or (self.value or 0) in setting.typed)


class RepeatWeekly(OrganiserAction):
    """Gives each later round the first one's weekday and time of day, a week after the last."""

    kind = ActionKind.WEEKLY
    first: int
    last: int

    async def apply(self, job: Job) -> None:
        settings = job.tournament.settings
        dates = dict(settings.round_dates)
        _require(self.first in dates and self.last <= MOST_ROUNDS)
        start = local_time(dates[self.first], job.tournament.group)
        for weeks, number in enumerate(range(self.first + 1, self.last + 1), 1):
            at = (start + timedelta(weeks=weeks)).timestamp()
            if at < job.work.now + _FURTHEST_SECONDS:
                _check_time(job, at, settings)
                dates[number] = at
        await job.log(self.kind, detail=Detail(on=True))
        await _change(job, "round_dates", settings.but(round_dates=dates))


class SetZone(OrganiserAction):
    """Sets the time zone of the tournament's group. A start at 21:00 stays at 21:00."""

    kind = ActionKind.TIME_ZONE
    zone: str

    async def apply(self, job: Job) -> None:
        settings, group = job.tournament.settings, job.tournament.group
        moved = {
            name: self._moved(job, getattr(settings, name))
            for name, setting in described().items()
            if setting.unit is Unit.TIME and not setting.is_locked(name, job.competition)
        }
        group.time_zone = self.zone
        await job.work.tx.groups.save(group)
        await job.log(self.kind, detail=Detail(zone=self.zone))
        await _change(job, self.kind, settings.but(**moved))

    def _moved(self, job: Job, at: float | Mapping[int, float] | None) -> object:
        """Returns the time that reads the same in the new zone. One that has passed stays."""
        if isinstance(at, Mapping):
            return {number: self._moved(job, own) for number, own in at.items()}
        if at is None or at <= job.work.now:
            return at
        moved = local_time(at, job.tournament.group).replace(tzinfo=ZoneInfo(self.zone)).timestamp()
        if moved <= job.work.now:
            raise errors.PassedInThatZone
        return moved


class HoldPlaces(OrganiserAction):
    """Holds places for latecomers. It is no field of the settings, since entries use them up."""

    kind = ActionKind.HOLD
    places: int

    async def apply(self, job: Job) -> None:
        state = await apply(job.work, job.tournament, job.competition.hold_places(self.places))
        await job.log(self.kind, detail=Detail(number=self.places))
        settings = job.tournament.settings
        await job.work.emit(SettingChanged(state, self.kind, settings, job.organiser.id))


class EraseNameAndNotice(OrganiserAction):
    """Erases the organiser's own words, which may name somebody, even after the end."""

    kind = ActionKind.ERASE_TEXTS
    works_after_the_end = True

    async def apply(self, job: Job) -> None:
        work, tournament, before = job.work, job.tournament, job.tournament.settings
        await save_settings(work, tournament, before.but(name="", notice=""))
        await work.tx.privacy.forget_logged_names(tournament.id)
        await job.log(self.kind)
        await work.emit(SettingChanged(job.state, self.kind, before, job.organiser.id))


async def _change(job: Job, name: str, settings: TournamentSettings) -> None:
    work, tournament, before = job.work, job.tournament, job.tournament.settings
    if name in Settings.model_fields:  # A rule of the competition may start or unmake matches.
        state = await apply(work, tournament, job.competition.configure(settings))
        await work.emit(SettingChanged(state, name, before, job.organiser.id))
        return
    await save_settings(work, tournament, settings)
    state = await TournamentState.of(work.tx, tournament)
    await work.emit(SettingChanged(state, name, before, job.organiser.id))
    # Last, so that it seats and shows what the listeners have left.
    await apply(work, tournament, tournament.competition)


def _check_time(job: Job, at: float, settings: TournamentSettings) -> None:
    """Refuses a time that is out of reach, or settings in which something precedes the start."""
    now = job.work.now
    if at <= now:
        raise errors.TimeHasPassed
    if at >= now + _FURTHEST_SECONDS:
        raise errors.TimeTooFar
    start = settings.starts_at or now
    if job.competition.is_open and now < (settings.closes_at or now) < start:
        raise errors.ClosesBeforeStart
    if any(now < due < start for due in settings.round_deadlines.values()):
        raise errors.DeadlineBeforeStart


def _require(is_offered: bool) -> None:
    if not is_offered:
        raise errors.NotAvailable
