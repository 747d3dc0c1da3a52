"""The panel's pages for the settings that are times, and for the time zone."""

from bot.chat.tournaments.buttons import OFFERED_ZONES, PageName
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.zones import city_of
from bot.chat.ui.buttons import Button, in_rows, keyboard
from bot.services.tournaments.settings import ChangeSetting, RepeatWeekly, SetZone
from bot.texts import Texts
from bot.texts.markup import bold, lines
from bot.texts.terms import action_name
from engine.tournament.estimate import rounds_of
from storage.people.groups import local_time
from storage.tournaments.log import ActionKind
from storage.tournaments.settings import Menu, described

_SLOT_SECONDS = 1800
_SLOTS_SHOWN = 6
_SLOTS_A_DAY = 48


def chosen_time(page: PanelPage, name: str, number: int | None = None) -> float | None:
    """Returns the setting's time, or that round's. A start that has come is no longer one."""
    if name == "starts_at" and not page.state.competition.before_start:
        return None
    value = getattr(page.tournament.settings, name)
    at: float | None = value.get(number) if described()[name].rounds else value
    return at


def pick_time(page: PanelPage, name: str) -> Content:
    """Offers the half hours to come."""
    t, group, offset, setting = page.t, page.tournament.group, page.at.offset, described()[name]
    number = page.at.subject if setting.rounds else None
    current = chosen_time(page, name, number)
    first = int(page.now // _SLOT_SECONDS) + 1 + offset
    moments = [_SLOT_SECONDS * slot for slot in range(first, first + _SLOTS_SHOWN)]
    times = [
        page.choice(
            t.time(local_time(at, group)),
            ChangeSetting(name=name, value=at, round=number),
            chosen=at == current,
        )
        for at in moments
    ]
    title = page.label(name) if number is None else _round(page, name, number)
    city, removal = _city(t, group.zone), ChangeSetting(name=name, round=number)
    body = lines(
        bold(f"{title}: {page.time(current)}"),
        t("Pick a time, or send me one: 21:30, tomorrow 21:30 or 27/12 21:30."),
        f"📅 {t.short_day(local_time(moments[0], group))} · {city}",
    )
    return body, keyboard(
        *in_rows(times, 3),
        [
            page.moved(t("‹ Earlier"), max(offset - _SLOTS_SHOWN, 0)) if offset else None,
            page.moved(t("Later ›"), offset + _SLOTS_SHOWN),
            page.moved(t("Next day »"), offset + _SLOTS_A_DAY),
        ],
        [
            page.do(t("Remove"), removal) if current else None,
            page.to(f"🌍 {city}", PageName.TIME_ZONE),
        ],
        page.back(name if setting.rounds else PageName(setting.menu or Menu.SETTINGS)),
    )


def each_round(page: PanelPage, name: str) -> Content:
    """Lists the rounds that may have a time of their own."""
    setting, competition = described()[name], page.state.competition
    numbers = range(competition.knock_out_rounds)[::-1]
    shown, more = _rounds_to_call(page) if name == "round_dates" else (list(numbers), [])
    times = [(n, _round(page, name, n), chosen_time(page, name, n)) for n in shown]
    body = lines(
        bold(page.label(name)),
        page.note(name),
        *(page.echo(title, at) for _, title, at in times),
    )
    rows = ([page.to(f"{title}: {page.time(at)}", name, n)] for n, title, at in times)
    return body, keyboard(*rows, *more, page.back(PageName(setting.menu or Menu.SETTINGS)))


def _rounds_to_call(page: PanelPage) -> tuple[list[int], list[list[Button]]]:
    """Returns the rounds on this page, and the rows of buttons below them."""
    competition, known = page.state.competition, page.tournament.settings.round_dates
    last = competition.planned_rounds or (
        rounds_of(competition.settings, competition.size) - competition.knock_out_rounds
    )
    shown, arrows = page.paged(range(competition.called_round + 1, last + 1))
    first = min((n for n in known if n > competition.called_round), default=last)
    weekly = page.do(page.t("🔁 Then one every week"), RepeatWeekly(first=first, last=last))
    return list(shown), [arrows, [weekly] if first < last else []]


def _round(page: PanelPage, name: str, number: int) -> str:
    if name == "round_dates":
        return page.t("Round {number}", number=number)
    return page.text.round(number)


async def time_zone(page: PanelPage) -> Content:
    t, current = page.t, page.tournament.group.zone
    zones = [
        page.choice(_city(t, zone), SetZone(zone=zone), chosen=zone == current)
        for zone in OFFERED_ZONES
    ]
    body = lines(
        bold(action_name(t, ActionKind.TIME_ZONE)),
        clock_line(page),
        t("Pick the group's time zone, or send me its city, such as Lisbon."),
    )
    return body, keyboard(*in_rows(zones, 2), page.back(PageName.SETTINGS))


def clock_line(page: PanelPage) -> str:
    """Returns the group's city, and the time there."""
    return f"🌍 {_city(page.t, page.tournament.group.zone)}, {page.time(page.now)}"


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
