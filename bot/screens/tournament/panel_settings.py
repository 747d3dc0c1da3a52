"""The panel's pages of settings."""

from collections.abc import Callable, Sequence

from bot.screens.drawing import Button, choice, in_rows, keyboard, switch
from bot.screens.lobby import format_rows
from bot.screens.settings import TURN_CLOCKS, clock_name
from bot.screens.tournament.actions import Page
from bot.screens.tournament.panel_page import Content, PanelPage
from bot.screens.tournament.times import OFFERED_ZONES, city_of, zone_of
from bot.texts import Texts
from bot.texts.markup import bold, duration, lines
from bot.texts.terms import deed_name, format_label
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
    is_open = bracket.is_open
    takes_reentries = is_open and bracket.kind is Kind.REENTRY

    def setting(deed: Deed, to: Page, value: object) -> list[Button]:
        return [
            page.to(
                f"{deed_name(t, deed)}: {_no_value(t) if value is None else value}",
                to,
            )
        ]

    def toggle(deed: Deed, *, on: bool) -> list[Button]:
        return [switch(deed_name(t, deed), page.order(deed, value=int(not on)), on=on)]

    starts_at = tournament.starts_at if bracket.before_start else None
    may_postpone = bracket.before_start or (is_open and not page.sheet.tables)
    match = format_label(t, Format(tournament.target)) + "…" * bool(tournament.round_targets)
    return bold(t("⚙️ Settings")), keyboard(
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
    return _setting(page, Deed.NAME, page.t("Send me the tournament's name."))


async def cap(page: PanelPage) -> Content:
    t, bracket = page.t, page.sheet.bracket
    needed = fewest_pairs(bracket.kind, bracket.size, bracket.max_reentries)
    note = lines(
        t("How many times may each person enter again?"),
        t.plural(
            "To fill {size} places it takes at least {count} pair.",
            "To fill {size} places it takes at least {count} different pairs.",
            needed,
            size=bracket.size,
        ),
    )
    caps = _choices(
        page, Deed.CAP, CAPS, bracket.max_reentries, lambda n: "∞" if n is None else str(n)
    )
    return _setting(page, Deed.CAP, note, caps)


async def hold(page: PanelPage) -> Content:
    bracket = page.sheet.bracket
    possible = _HOLDS[: bracket.size - len(bracket.entries) + 1]
    holds = _choices(page, Deed.HOLD, possible, bracket.held, str)
    return _setting(
        page,
        Deed.HOLD,
        page.t("Once the other places have gone, a latecomer's entry comes to you for approval."),
        holds,
    )


async def clocks(page: PanelPage) -> Content:
    t, tournament = page.t, page.sheet.tournament

    def label(seconds: int | None) -> str:
        return clock_name(t, seconds)

    turns = _choices(page, Deed.TURN_CLOCK, TURN_CLOCKS, tournament.turn_seconds, label)
    waits = _choices(
        page, Deed.NO_SHOW, NO_SHOW_TIMES, tournament.no_show_seconds, lambda n: f"💤 {label(n)}"
    )
    rows = (*in_rows(turns, 3), *in_rows(waits, 3))
    return _setting(
        page,
        Deed.TURN_CLOCK,
        t("Top: the time for a turn. Below: how long to wait for a pair that is missing."),
        *rows,
    )


async def formats(page: PanelPage) -> Content:
    t, tournament = page.t, page.sheet.tournament

    def row(label: str, to_final: int | None) -> list[Button]:
        match = format_label(t, tournament.format_of(to_final))
        return [page.to(f"{label}: {match}", Page.FORMAT, to_final)]

    rounds = (row(page.text.round(n), n) for n in reversed(range(page.sheet.rounds)))
    every = row(t("All rounds"), None)
    return _setting(
        page, Deed.FORMAT, t("Matches already under way keep their format."), every, *rounds
    )


async def one_format(page: PanelPage) -> Content:
    t, tournament, to_final = page.t, page.sheet.tournament, page.at.subject
    target = tournament.format_of(to_final).target
    reset = page.do(t("Same as the rest"), Deed.FORMAT, to_final)
    return bold(t("All rounds") if to_final is None else page.text.round(to_final)), keyboard(
        *format_rows(page.t, target, lambda to: page.order(Deed.FORMAT, to_final, to)),
        [reset if to_final in tournament.round_targets else None],
        page.back(Page.FORMATS),
    )


async def deadlines(page: PanelPage) -> Content:
    t, times = page.t, page.sheet.tournament.round_deadlines
    rounds = (
        [
            page.to(
                f"{page.text.round(n)}: {_time(page, times.get(n)) or _no_value(t)}",
                Page.DEADLINE,
                n,
            )
        ]
        for n in reversed(range(page.sheet.rounds))
    )
    return _setting(
        page,
        Deed.DEADLINE,
        t("Players are reminded before it. When it passes, you decide the late matches."),
        *rounds,
    )


async def pick_time(page: PanelPage) -> Content:
    """The half hours to come, for the start, the close or a round's deadline."""
    t, tournament, to_final = page.t, page.sheet.tournament, page.at.subject
    deed, offset = Deed(page.at.page.value), page.at.offset
    current = {
        Deed.START_TIME: tournament.starts_at if tournament.bracket.before_start else None,
        Deed.CLOSING_TIME: tournament.closes_at,
    }.get(deed, tournament.round_deadlines.get(to_final or 0))
    first = int(page.now // _SLOT_SECONDS) + 1 + offset
    moments = [_SLOT_SECONDS * slot for slot in range(first, first + _SLOTS_SHOWN)]
    times = [
        choice(
            t.time(local_time(moment, tournament.group)),
            page.order(deed, to_final, moment),
            chosen=moment == current,
        )
        for moment in moments
    ]
    is_deadline = deed is Deed.DEADLINE
    title = page.text.round(to_final or 0) if is_deadline else deed_name(t, deed)
    city = _city_name(t, city_of(zone_of(tournament.group)))
    return lines(
        bold(f"{title}: {_time(page, current) or _no_value(t)}"),
        t("Pick a time, or send me one: 21:30, tomorrow 21:30 or 27/12 21:30."),
        f"📅 {t.short_day(local_time(moments[0], tournament.group))} · {city}",
    ), keyboard(
        *in_rows(times, 4),
        [
            page.moved(t("‹ Earlier"), max(offset - _SLOTS_SHOWN, 0)) if offset else None,
            page.moved(t("Later ›"), offset + _SLOTS_SHOWN),
            page.moved(t("Next day »"), offset + _SLOTS_A_DAY),
        ],
        [
            page.do(t("Remove"), deed, to_final) if current else None,
            page.to(f"🌍 {city}", Page.TIME_ZONE),
        ],
        page.back(Page.DEADLINES if is_deadline else Page.SETTINGS),
    )


async def time_zone(page: PanelPage) -> Content:
    def city(zone: str) -> str:
        return _city_name(page.t, city_of(zone))

    current = zone_of(page.sheet.tournament.group)
    zones = [
        choice(city(zone), page.order(Deed.TIME_ZONE, value=n), chosen=zone == current)
        for n, zone in enumerate(OFFERED_ZONES)
    ]
    note = lines(
        f"🌍 {city(current)}, {_time(page, page.now)}",
        page.t("Pick the group's time zone, or send me its city, such as Lisbon."),
    )
    return _setting(page, Deed.TIME_ZONE, note, *in_rows(zones, 2))


def _setting(page: PanelPage, deed: Deed, note: str, *rows: Sequence[Button]) -> Content:
    return lines(bold(deed_name(page.t, deed)), note), keyboard(*rows, page.back(Page.SETTINGS))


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


def _city_name(t: Texts, city: str) -> str:
    return {
        "Rome": t("Rome"),
        "London": t("London"),
        "New York": t("New York"),
        "Los Angeles": t("Los Angeles"),
        "Buenos Aires": t("Buenos Aires"),
        "Sydney": t("Sydney"),
    }.get(city, city)


def _no_value(t: Texts) -> str:
    return t.context("a setting with no value", "none")
