"""The panel's pages of settings."""

from collections.abc import Sequence

from bot.chat.tournaments.buttons import OFFERED_ZONES, OpenPage, Page
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import pairs_needed
from bot.chat.tournaments.zones import city_of
from bot.chat.ui.buttons import Button, format_rows, in_rows, keyboard, switch
from bot.chat.ui.times import spelt_out
from bot.services.people.settings import TURN_CLOCKS
from bot.services.tournaments import settings as actions
from bot.services.tournaments.organiser import OrganiserAction
from bot.texts import Texts
from bot.texts.markup import bold, duration, lines
from bot.texts.terms import action_name, clock_name, format_label
from engine.bracket import Kind, fewest_pairs
from engine.match import Format
from storage.people.groups import local_time
from storage.tournaments.log import ActionKind

_HOLDS = range(5)
_SLOT_SECONDS = 1800
_SLOTS_SHOWN = 12
_SLOTS_A_DAY = 48


async def settings(page: PanelPage) -> Content:
    t, tournament, bracket = page.t, page.tournament, page.state.bracket
    is_open = bracket.is_open
    takes_reentries = is_open and bracket.kind is Kind.REENTRY

    def setting(kind: ActionKind, to: Page, value: object) -> list[Button]:
        return [page.to(f"{action_name(t, kind)}: {_no_value(t) if value is None else value}", to)]

    def toggle(
        action: type[actions.SetThirdPlace | actions.SetApproval], *, on: bool
    ) -> list[Button]:
        return [switch(action_name(t, action.kind), page.doing(action(on=not on)), on=on)]

    starts_at = tournament.starts_at if bracket.before_start else None
    may_postpone = bracket.before_start or (is_open and not page.state.tables)
    match = format_label(t, Format(tournament.target)) + "…" * bool(tournament.round_targets)
    body = lines(
        bold(t("⚙️ Settings")),
        _echo(page, action_name(t, ActionKind.START_TIME), starts_at),
        _echo(
            page, action_name(t, ActionKind.CLOSING_TIME), tournament.closes_at if is_open else None
        ),
        f"🌍 {_city(t, tournament.group.zone)}, {_time(page, page.now)}"
        if tournament.group.time_zone
        else None,
    )
    return body, keyboard(
        setting(ActionKind.NAME, Page.NAME, page.text.title),
        setting(ActionKind.FORMAT, Page.FORMATS, match),
        setting(ActionKind.CAP, Page.CAP, bracket.max_reentries) * takes_reentries,
        toggle(actions.SetThirdPlace, on=bracket.third_place) * (bracket.size > 2),
        toggle(actions.SetApproval, on=tournament.needs_approval) * is_open,
        setting(ActionKind.HOLD, Page.HOLD, bracket.held or None) * is_open,
        setting(ActionKind.START_TIME, Page.START_TIME, _time(page, starts_at)) * may_postpone,
        setting(ActionKind.CLOSING_TIME, Page.CLOSING_TIME, _time(page, tournament.closes_at))
        * takes_reentries,
        setting(ActionKind.DEADLINE, Page.DEADLINES, len(tournament.round_deadlines) or None),
        setting(ActionKind.TURN_CLOCK, Page.CLOCKS, clock_name(t, tournament.turn_seconds)),
        setting(ActionKind.NO_SHOW, Page.CLOCKS, duration(tournament.no_show_seconds)),
        page.back(),
    )


async def name(page: PanelPage) -> Content:
    return _setting(page, ActionKind.NAME, page.t("Send me the tournament's name."))


async def cap(page: PanelPage) -> Content:
    t, bracket = page.t, page.state.bracket
    needed = fewest_pairs(bracket.kind, bracket.size, bracket.max_reentries)
    question = t("How many times may each person enter again?")
    note = lines(question, pairs_needed(t, bracket.size, needed))
    caps = [
        page.choice(
            "∞" if n is None else str(n), actions.SetCap(cap=n), chosen=n == bracket.max_reentries
        )
        for n in actions.CAPS
    ]
    return _setting(page, ActionKind.CAP, note, caps)


async def hold(page: PanelPage) -> Content:
    t, bracket = page.t, page.state.bracket
    holds = [
        page.choice(str(n), actions.HoldPlaces(places=n), chosen=n == bracket.held)
        for n in _HOLDS[: bracket.size - len(bracket.entries) + 1]
    ]
    note = t("Once the other places have gone, a latecomer's entry comes to you for approval.")
    return _setting(page, ActionKind.HOLD, note, holds)


async def clocks(page: PanelPage) -> Content:
    t, turn, wait = page.t, page.tournament.turn_seconds, page.tournament.no_show_seconds
    turns = [
        page.choice(clock_name(t, n), actions.SetTurnClock(seconds=n), chosen=n == turn)
        for n in TURN_CLOCKS
    ]
    waits = [
        page.choice(f"💤 {duration(n)}", actions.SetNoShowTime(seconds=n), chosen=n == wait)
        for n in actions.NO_SHOW_TIMES
    ]
    note = t("Top: the time for a turn. Below: how long to wait for a pair that is missing.")
    return _setting(page, ActionKind.TURN_CLOCK, note, *in_rows(turns, 3), *in_rows(waits, 3))


async def formats(page: PanelPage) -> Content:
    t, tournament = page.t, page.tournament

    def row(label: str, to_final: int | None) -> list[Button]:
        match = format_label(t, tournament.format_of(to_final))
        return [page.to(f"{label}: {match}", Page.FORMAT, to_final)]

    rounds = (row(page.text.round(n), n) for n in reversed(range(page.state.bracket.rounds)))
    note = t("Matches already under way keep their format.")
    return _setting(page, ActionKind.FORMAT, note, row(t("All rounds"), None), *rounds)


async def one_format(page: PanelPage) -> Content:
    t, tournament, to_final = page.t, page.tournament, page.at.subject
    title = t("All rounds") if to_final is None else page.text.round(to_final)
    target = tournament.format_of(to_final).target
    rows = format_rows(
        t, target, lambda to: page.doing(actions.SetMatchFormat(to_final=to_final, target=to))
    )
    if to_final in tournament.round_targets:
        rows.append([page.do(t("Same as the rest"), actions.SetMatchFormat(to_final=to_final))])
    return bold(title), keyboard(*rows, page.back(Page.FORMATS))


async def deadlines(page: PanelPage) -> Content:
    t, rows = page.t, []
    for n in reversed(range(page.state.bracket.rounds)):
        time = _time(page, page.tournament.round_deadlines.get(n)) or _no_value(t)
        rows.append([page.to(f"{page.text.round(n)}: {time}", Page.DEADLINE, n)])
    note = t("Players are reminded before it. When it passes, you decide the late matches.")
    due = sorted(page.tournament.round_deadlines.items(), reverse=True)
    echoes = (_echo(page, page.text.round(n), at) for n, at in due if n < page.state.bracket.rounds)
    return _setting(page, ActionKind.DEADLINE, lines(note, *echoes), *rows)


async def pick_time(page: PanelPage) -> Content:
    """The half hours to come, for the start, the close or a round's deadline."""
    t, tournament, to_final = page.t, page.tournament, page.at.subject
    removal = time_setting(page.at, None)
    kind, offset = removal.kind, page.at.offset
    current = {
        ActionKind.START_TIME: tournament.starts_at if tournament.bracket.before_start else None,
        ActionKind.CLOSING_TIME: tournament.closes_at,
    }.get(kind, tournament.round_deadlines.get(to_final or 0))
    first = int(page.now // _SLOT_SECONDS) + 1 + offset
    moments = [_SLOT_SECONDS * slot for slot in range(first, first + _SLOTS_SHOWN)]
    local = {at: local_time(at, tournament.group) for at in moments}
    times = [
        page.choice(t.time(when), time_setting(page.at, at), chosen=at == current)
        for at, when in local.items()
    ]
    is_deadline = kind is ActionKind.DEADLINE
    title = page.text.round(to_final or 0) if is_deadline else action_name(t, kind)
    city = _city(t, tournament.group.zone)
    body = lines(
        bold(f"{title}: {_time(page, current) or _no_value(t)}"),
        t("Pick a time, or send me one: 21:30, tomorrow 21:30 or 27/12 21:30."),
        f"📅 {t.short_day(local[moments[0]])} · {city}",
    )
    return body, keyboard(
        *in_rows(times, 4),
        [
            page.moved(t("‹ Earlier"), max(offset - _SLOTS_SHOWN, 0)) if offset else None,
            page.moved(t("Later ›"), offset + _SLOTS_SHOWN),
            page.moved(t("Next day »"), offset + _SLOTS_A_DAY),
        ],
        [page.do(t("Remove"), removal) if current else None, page.to(f"🌍 {city}", Page.TIME_ZONE)],
        page.back(Page.DEADLINES if is_deadline else Page.SETTINGS),
    )


async def time_zone(page: PanelPage) -> Content:
    t, current = page.t, page.tournament.group.zone
    zones = [
        page.choice(_city(t, zone), actions.SetZone(zone=zone), chosen=zone == current)
        for zone in OFFERED_ZONES
    ]
    note = lines(
        f"🌍 {_city(t, current)}, {_time(page, page.now)}",
        t("Pick the group's time zone, or send me its city, such as Lisbon."),
    )
    return _setting(page, ActionKind.TIME_ZONE, note, *in_rows(zones, 2))


def time_setting(at: OpenPage, moment: int | None) -> OrganiserAction:
    """The action that sets the time which that page asks for."""
    if at.page is Page.DEADLINE:
        return actions.SetRoundDeadline(to_final=at.subject or 0, at=moment)
    return (
        actions.SetStartTime(at=moment)
        if at.page is Page.START_TIME
        else actions.SetClosingTime(at=moment)
    )


def _setting(page: PanelPage, kind: ActionKind, note: str, *rows: Sequence[Button]) -> Content:
    return lines(bold(action_name(page.t, kind)), note), keyboard(*rows, page.back(Page.SETTINGS))


def _time(page: PanelPage, moment: float | None) -> str | None:
    return None if moment is None else page.text.time(moment, page.now)


def _echo(page: PanelPage, name: str, moment: float | None) -> str | None:
    if moment is None:
        return None
    return f"{name}: {bold(spelt_out(page.t, moment, page.tournament.group.zone, page.now))}"


def _city(t: Texts, zone: str) -> str:
    city = city_of(zone)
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
