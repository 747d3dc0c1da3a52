"""An organiser's settings. Each takes a button's subject and value."""

from bot.screens.settings import TURN_CLOCKS
from bot.screens.tournament.card import PlayerCard
from bot.screens.tournament.panel_settings import CAPS, NO_SHOW_TIMES
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.times import OFFERED_ZONES, city_of
from bot.services.refusal import Refusal
from bot.services.tournament import entering
from bot.services.tournament.advance import apply
from bot.services.tournament.organising import Organising
from bot.services.tournament.timers import TournamentTimer, set_time
from bot.texts.markup import duration
from bot.texts.names import TITLE_LENGTH, clean
from engine import bracket
from engine.bracket import Bracket, Kind
from engine.match import POINTS, WINS
from storage.messages import Urgency
from storage.periods import local_time
from storage.tournaments.logbook import Deed

_FURTHEST_SECONDS = 366 * 24 * 3600
_OFF = "–"


async def set_name(job: Organising, typed: str) -> None:
    job.tournament.name = clean(typed, TITLE_LENGTH)
    if not job.tournament.name:
        raise Refusal(lambda t: t("That name has nothing to read in it. Send me another."))
    await _save(job, Deed.NAME, job.tournament.name)


async def set_zone(job: Organising, zone: str) -> None:
    job.tournament.group.time_zone = zone
    await job.work.tx.groups.save(job.tournament.group)
    await _save(job, Deed.TIME_ZONE, city_of(zone))


async def pick_zone(job: Organising, _: int | None, number: int | None) -> None:
    _check(number in range(len(OFFERED_ZONES)))
    await set_zone(job, OFFERED_ZONES[number or 0])


async def set_cap(job: Organising, _: int | None, cap: int | None) -> None:
    _check(cap in CAPS)
    await _save(job, Deed.CAP, _OFF if cap is None else cap, bracket.set_cap(job.bracket, cap))


async def set_third_place(job: Organising, _: int | None, on: int | None) -> None:
    await _save(job, Deed.THIRD_PLACE, _tick(on), bracket.set_third_place(job.bracket, bool(on)))


async def hold_places(job: Organising, _: int | None, held: int | None) -> None:
    await _save(job, Deed.HOLD, held or 0, bracket.hold_places(job.bracket, held or 0))
    await _admit_those_who_need_no_approval(job)


async def set_approval(job: Organising, _: int | None, on: int | None) -> None:
    job.tournament.needs_approval = bool(on)
    await _save(job, Deed.APPROVAL, _tick(on))
    await _admit_those_who_need_no_approval(job)


async def set_format(job: Organising, to_final: int | None, target: int | None) -> None:
    tournament = job.tournament
    _check(target is None or target in WINS or target in POINTS)
    if to_final is None:
        tournament.target = target or tournament.target
    else:
        _check(to_final in range(job.sheet.rounds))
        tournament.round_targets.pop(to_final, None)
        tournament.round_targets |= {to_final: target} if target else {}
    await _save(job, Deed.FORMAT, target or _OFF)


async def set_turn_clock(job: Organising, _: int | None, seconds: int | None) -> None:
    _check(seconds in TURN_CLOCKS)
    job.tournament.turn_seconds = seconds
    await _save(job, Deed.TURN_CLOCK, duration(seconds) if seconds else _OFF)


async def set_no_show(job: Organising, _: int | None, seconds: int | None) -> None:
    _check(seconds in NO_SHOW_TIMES)
    job.tournament.no_show_seconds = seconds or 0
    await _save(job, Deed.NO_SHOW, duration(seconds or 0))


async def set_start(job: Organising, _: int | None, at: int | None) -> None:
    """With no time, play starts now."""
    stamp = await _appoint(job, TournamentTimer.START, at)
    job.tournament.starts_at = at
    after = bracket.postpone(job.bracket) if at else bracket.start(job.bracket, job.work.random)
    await _save(job, Deed.START_TIME, stamp, after)


async def set_closing(job: Organising, _: int | None, at: int | None) -> None:
    _check(job.bracket.kind is Kind.REENTRY)
    job.tournament.closes_at = at
    await _save(job, Deed.CLOSING_TIME, await _appoint(job, TournamentTimer.CLOSE, at))


async def set_deadline(job: Organising, to_final: int | None, at: int | None) -> None:
    to_final = to_final or 0
    _check(to_final in range(job.sheet.rounds))
    stamp = await _appoint(job, TournamentTimer.ROUND, at, str(to_final))
    job.tournament.round_deadlines.pop(to_final, None)
    job.tournament.round_deadlines |= {to_final: at} if at else {}
    await _save(job, Deed.DEADLINE, stamp)


async def _appoint(job: Organising, kind: TournamentTimer, at: int | None, detail: str = "") -> str:
    """Returns the time as the log has it."""
    if at is not None and at <= job.work.now:
        raise Refusal(lambda t: t("That time has already passed."))
    _check(at is None or at < job.work.now + _FURTHEST_SECONDS)
    await set_time(job.work, job.tournament, kind, at, detail)
    return _OFF if at is None else f"{local_time(at, job.tournament.group):%d/%m %H:%M}"


async def _save(job: Organising, deed: Deed, value: object, after: Bracket | None = None) -> None:
    await job.log(deed, detail=value)
    await apply(job.work, job.tournament, after or job.bracket)
    await job.work.refresh(PlayerCard(tournament=job.sheet.id), Urgency.SPARE)


async def _admit_those_who_need_no_approval(job: Organising) -> None:
    while not job.tournament.needs_approval:
        sheet = await Sheet.of(job.work.tx, job.tournament)
        if not sheet.requests or not sheet.bracket.places_left:
            return
        first, second = sheet.requests[0].people
        await entering.admit(job.work, sheet, (first, second), job.organiser.id)


def _tick(on: int | None) -> str:
    return "✓" if on else _OFF


def _check(is_offered: bool) -> None:
    if not is_offered:
        raise Refusal(lambda t: t("That button no longer works."))
