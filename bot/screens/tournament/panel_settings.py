"""The panel's pages of settings."""

from collections.abc import Callable, Sequence

from bot.screens.drawing import Button, choice, in_rows, keyboard, switch
from bot.screens.lobby import format_rows
from bot.screens.settings import TURN_CLOCKS, clock_name
from bot.screens.tournament.actions import Page
from bot.screens.tournament.panel_page import Content, PanelPage
from bot.screens.tournament.times import OFFERED_ZONES, city_of, zone_of
from bot.texts.markup import bold, duration, lines
from engine.bracket import Kind, fewest_pairs
from engine.match import Format
from storage.periods import local_time
from storage.tournaments.logbook import Deed

NO_SHOW_TIMES = (120, 300, 600, 1800, 3600, 24 * 3600)
CAPS = (None, 0, 1, 2, 3, 5)

_HOLDS = range(5)
_SLOT_SECONDS = 1800
_SLOTS_SHOWN = 12
_SLOTS_A_DAY = 48


async def settings(page: PanelPage) -> Content:
    t, tournament, bracket = page.t, page.sheet.tournament, page.sheet.bracket
    words, is_open = t.organiser, bracket.is_open
    takes_reentries = is_open and bracket.kind is Kind.REENTRY

    def setting(deed: Deed, to: Page, value: object) -> list[Button]:
        return [page.to(f"{words.deed(deed)}: {words.none if value is None else value}", to)]

    def toggle(deed: Deed, *, on: bool) -> list[Button]:
        return [switch(words.deed(deed), page.order(deed, value=int(not on)), on=on)]

    starts_at = tournament.starts_at if bracket.before_start else None
    may_postpone = bracket.before_start or (is_open and not page.sheet.tables)
    match = t.common.format_button(Format(tournament.target)) + "…" * bool(tournament.round_targets)
    return bold(words.settings), keyboard(
        setting(Deed.NAME, Page.NAME, page.text.title),
        setting(Deed.FORMAT, Page.FORMATS, match),
        setting(Deed.CAP, Page.CAP, bracket.max_reentries) * takes_reentries,
        toggle(Deed.THIRD_PLACE, on=bracket.third_place) * (bracket.size > 2),
        toggle(Deed.APPROVAL, on=tournament.needs_approval) * is_open,
        setting(Deed.HOLD, Page.HOLD, bracket.held or None) * is_open,
        setting(Deed.START_TIME, Page.START_TIME, _time(page, starts_at)) * may_postpone,
        setting(Deed.CLOSING_TIME, Page.CLOSING_TIME, _time(page, tournament.closes_at))
        * takes_reentries,
        setting(Deed.DEADLINE, Page.DEADLINES, len(tournament.round_deadlines) or None),
        setting(Deed.TURN_CLOCK, Page.CLOCKS, clock_name(t, tournament.turn_seconds)),
        setting(Deed.NO_SHOW, Page.CLOCKS, duration(tournament.no_show_seconds)),
        page.back(),
    )


async def name(page: PanelPage) -> Content:
    return _setting(page, Deed.NAME, page.t.organiser.ask_name)


async def cap(page: PanelPage) -> Content:
    words, bracket = page.t.organiser, page.sheet.bracket
    needed = fewest_pairs(bracket.kind, bracket.size, bracket.max_reentries)
    note = lines(words.ask_cap, page.t.tournament.needs_pairs(bracket.size, needed))
    caps = _choices(
        page, Deed.CAP, CAPS, bracket.max_reentries, lambda n: "∞" if n is None else str(n)
    )
    return _setting(page, Deed.CAP, note, caps)


async def hold(page: PanelPage) -> Content:
    bracket = page.sheet.bracket
    possible = _HOLDS[: bracket.size - len(bracket.entries) + 1]
    holds = _choices(page, Deed.HOLD, possible, bracket.held, str)
    return _setting(page, Deed.HOLD, page.t.organiser.ask_hold, holds)


async def clocks(page: PanelPage) -> Content:
    t, tournament = page.t, page.sheet.tournament

    def label(seconds: int | None) -> str:
        return clock_name(t, seconds)

    turns = _choices(page, Deed.TURN_CLOCK, TURN_CLOCKS, tournament.turn_seconds, label)
    waits = _choices(
        page, Deed.NO_SHOW, NO_SHOW_TIMES, tournament.no_show_seconds, lambda n: f"💤 {label(n)}"
    )
    rows = (*in_rows(turns, 3), *in_rows(waits, 3))
    return _setting(page, Deed.TURN_CLOCK, t.organiser.ask_clocks, *rows)


async def formats(page: PanelPage) -> Content:
    t, tournament = page.t, page.sheet.tournament

    def row(label: str, to_final: int | None) -> list[Button]:
        match = t.common.format_button(tournament.format_of(to_final))
        return [page.to(f"{label}: {match}", Page.FORMAT, to_final)]

    rounds = (row(page.text.round(n), n) for n in reversed(range(page.sheet.rounds)))
    every = row(t.organiser.all_rounds, None)
    return _setting(page, Deed.FORMAT, t.organiser.ask_format, every, *rounds)


async def one_format(page: PanelPage) -> Content:
    words, tournament, to_final = page.t.organiser, page.sheet.tournament, page.at.subject
    target = tournament.format_of(to_final).target
    reset = page.do(words.as_the_rest, Deed.FORMAT, to_final)
    return bold(words.all_rounds if to_final is None else page.text.round(to_final)), keyboard(
        *format_rows(page.t, target, lambda to: page.order(Deed.FORMAT, to_final, to)),
        [reset if to_final in tournament.round_targets else None],
        page.back(Page.FORMATS),
    )


async def deadlines(page: PanelPage) -> Content:
    words, times = page.t.organiser, page.sheet.tournament.round_deadlines
    rounds = (
        [
            page.to(
                f"{page.text.round(n)}: {_time(page, times.get(n)) or words.none}", Page.DEADLINE, n
            )
        ]
        for n in reversed(range(page.sheet.rounds))
    )
    return _setting(page, Deed.DEADLINE, words.ask_deadline, *rounds)


async def pick_time(page: PanelPage) -> Content:
    """The half hours to come, for the start, the close or a round's deadline."""
    words, tournament, to_final = page.t.organiser, page.sheet.tournament, page.at.subject
    deed, offset = Deed(page.at.page.value), page.at.offset
    current = {
        Deed.START_TIME: tournament.starts_at if tournament.bracket.before_start else None,
        Deed.CLOSING_TIME: tournament.closes_at,
    }.get(deed, tournament.round_deadlines.get(to_final or 0))
    first = int(page.now // _SLOT_SECONDS) + 1 + offset
    moments = [_SLOT_SECONDS * slot for slot in range(first, first + _SLOTS_SHOWN)]
    times = [
        choice(
            f"{local_time(moment, tournament.group):%H:%M}",
            page.order(deed, to_final, moment),
            chosen=moment == current,
        )
        for moment in moments
    ]
    is_deadline = deed is Deed.DEADLINE
    title = page.text.round(to_final or 0) if is_deadline else words.deed(deed)
    city = words.city(city_of(zone_of(tournament.group)))
    return lines(
        bold(f"{title}: {_time(page, current) or words.none}"),
        words.ask_time,
        f"📅 {local_time(moments[0], tournament.group):%d/%m} · {city}",
    ), keyboard(
        *in_rows(times, 4),
        [
            page.moved(words.earlier, max(offset - _SLOTS_SHOWN, 0)) if offset else None,
            page.moved(words.later, offset + _SLOTS_SHOWN),
            page.moved(words.next_day, offset + _SLOTS_A_DAY),
        ],
        [
            page.do(words.remove, deed, to_final) if current else None,
            page.to(f"🌍 {city}", Page.TIME_ZONE),
        ],
        page.back(Page.DEADLINES if is_deadline else Page.SETTINGS),
    )


async def time_zone(page: PanelPage) -> Content:
    def city(zone: str) -> str:
        return page.t.organiser.city(city_of(zone))

    current = zone_of(page.sheet.tournament.group)
    zones = [
        choice(city(zone), page.order(Deed.TIME_ZONE, value=n), chosen=zone == current)
        for n, zone in enumerate(OFFERED_ZONES)
    ]
    note = lines(f"🌍 {city(current)}, {_time(page, page.now)}", page.t.organiser.ask_zone)
    return _setting(page, Deed.TIME_ZONE, note, *in_rows(zones, 2))


def _setting(page: PanelPage, deed: Deed, note: str, *rows: Sequence[Button]) -> Content:
    return lines(bold(page.t.organiser.deed(deed)), note), keyboard(*rows, page.back(Page.SETTINGS))


def _choices(
    page: PanelPage,
    deed: Deed,
    values: Sequence[int | None],
    current: int | None,
    label: Callable[[int | None], str],
) -> list[Button]:
    return [choice(label(n), page.order(deed, value=n), chosen=n == current) for n in values]


def _time(page: PanelPage, moment: float | None) -> str | None:
    return None if moment is None else page.text.time(moment, page.now)
