"""The panel's menus of settings, and the one page that draws any setting."""

from collections.abc import Mapping, Sequence
from typing import Any

from bot.chat.tournaments.buttons import PageName
from bot.chat.tournaments.panel import times
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.text import pairs_needed
from bot.chat.ui.buttons import Button, in_rows, keyboard, switch
from bot.services.tournaments.settings import ChangeSetting, HoldPlaces
from bot.texts.markup import bold, duration, lines
from bot.texts.terms import action_name, clock_name, format_label
from engine.tournament.rounds.league import group_count
from storage.tournaments.log import ActionKind
from storage.tournaments.settings import Menu, Unit, described, expected_entries

_HOLDS = range(5)
_MOST_COUNTS = 10

_Row = Sequence[Button | None]


async def settings(page: PanelPage) -> Content:
    t, tournament, competition = page.t, page.tournament, page.state.competition
    body = lines(
        bold(t("⚙️ Settings")),
        page.echo(page.label("starts_at"), times.chosen_time(page, "starts_at")),
        times.clock_line(page) if tournament.group.time_zone else None,
    )
    has_rounds = "called_rounds" in competition.kind.options
    is_registering = competition.is_open or competition.at_the_door
    menus = (
        [page.to(t("📋 Rounds and standings"), PageName.OPTIONS) if has_rounds else None],
        [page.to(t("📝 Registration"), PageName.REGISTRATION) if is_registering else None],
    )
    return body, keyboard(
        *rows_of(page, Menu.SETTINGS, above={"fee": menus}),
        [page.to(t("🃏 At the table"), PageName.PLAY)],
        [*page.back(), page.to(t("🤝 Co-organisers"), PageName.CO_ORGANISERS)],
    )


async def registration(page: PanelPage) -> Content:
    t, competition = page.t, page.state.competition
    heading, back = bold(t("📝 Registration")), page.back(PageName.SETTINGS)
    if not competition.is_open:
        return heading, keyboard(*rows_of(page, Menu.REGISTRATION), back)
    held = f"{action_name(t, ActionKind.HOLD)}: {competition.held or page.no_value}"
    rows = rows_of(page, Menu.REGISTRATION, above={"closes_at": [[page.to(held, PageName.HOLD)]]})
    closing = page.echo(page.label("closes_at"), page.tournament.settings.closes_at)
    return lines(heading, closing), keyboard(*rows, back)


async def rounds(page: PanelPage) -> Content:
    t = page.t
    note = (
        t("Each round waits until you call it, or until its date.")
        if page.tournament.settings.called_rounds
        else t("Matches start by themselves, as soon as they can.")
    )
    body = lines(bold(t("📋 Rounds and standings")), note)
    return body, keyboard(*rows_of(page, Menu.ROUNDS), page.back(PageName.SETTINGS))


async def play(page: PanelPage) -> Content:
    t = page.t
    to_game = [None if page.tournament.cards else page.to(t("Game options"), PageName.GAME)]
    rows = rows_of(page, Menu.TABLE, above={"round_deadlines": [to_game]})
    return bold(t("🃏 At the table")), keyboard(*rows, page.back(PageName.SETTINGS))


async def game(page: PanelPage) -> Content:
    note = page.t("For this tournament alone. Matches already under way keep theirs.")
    body = lines(bold(page.t("Game options")), note)
    return body, keyboard(*rows_of(page, Menu.GAME), page.back(PageName.PLAY))


async def hold(page: PanelPage) -> Content:
    t, competition = page.t, page.state.competition
    holds = [
        page.choice(str(n), HoldPlaces(places=n), chosen=n == competition.held)
        for n in _HOLDS[: competition.size - len(competition.entries) + 1]
    ]
    note = t("Once the other places have gone, a latecomer's entry comes to you for approval.")
    body = lines(bold(action_name(t, ActionKind.HOLD)), note)
    return body, keyboard(holds, page.back(PageName.REGISTRATION))


def has_own_page(name: str) -> bool:
    """Returns whether `one_setting` draws that setting. A switch is only a row of its menu."""
    return name in described() and described()[name].unit not in (Unit.SWITCH, Unit.FORMAT)


async def one_setting(page: PanelPage) -> Content:
    name = page.at.page
    setting, chosen = described()[name], page.tournament.settings
    if setting.unit is Unit.TIME:
        is_list = setting.rounds and page.at.subject is None
        return times.each_round(page, name) if is_list else times.pick_time(page, name)
    aside = None
    rows: list[_Row] = []
    if setting.unit is Unit.TEXT:
        if aside := page.text.notice() if name == "notice" else getattr(chosen, name):
            rows.append([page.do(page.t("Remove"), ChangeSetting(name=name, value=""))])
    elif setting.unit is not Unit.LINE:
        rows += _choices(page, name)
    if name == "max_reentries":
        aside = pairs_needed(page.t, chosen)
    if name == "no_show_seconds":
        rows.append(row_of(page, "turn_seconds"))
    body = lines(bold(page.label(name)), page.note(name), aside)
    back = PageName.MAIN if name == "room_tables" else PageName(setting.menu or Menu.SETTINGS)
    return body, keyboard(*rows, page.back(back))


def rows_of(
    page: PanelPage, menu: Menu, above: Mapping[str, Sequence[_Row]] | None = None
) -> list[_Row]:
    """Returns a row for each setting that can be changed. `above` puts other rows above some."""
    rows: list[_Row] = []
    for name, setting in described().items():
        if setting.menu is menu:
            rows += (above or {}).get(name, ())
            rows += [row_of(page, name)] if _is_offered(page, name) else []
    return rows


def _is_offered(page: PanelPage, name: str) -> bool:
    setting, state, competition = described()[name], page.state, page.state.competition
    if name == "format" and competition.knock_out_rounds:  # Its page has each round's too.
        return True
    if name == "starts_at" and (
        state.tables or any(m.is_decided for m in state.competition.matches.values())
    ):
        return competition.before_start
    return setting.is_part_of(name, competition) and not setting.is_locked(name, competition)


def row_of(page: PanelPage, name: str) -> _Row:
    setting, value = described()[name], _in_force(page, name)
    if setting.unit is Unit.SWITCH:
        off, on = setting.switch
        flip = ChangeSetting(name=name, value=off if value == on else on)
        return [switch(page.label(name), page.doing(flip), on=value == on)]
    to = PageName.FORMATS if setting.unit is Unit.FORMAT else name
    return [page.to(f"{page.label(name)}: {_summary(page, name, value)}", to)]


def _in_force(page: PanelPage, name: str, entries: int | None = None) -> Any:
    """Returns a setting's value or, where the draw decides, what that would now be."""
    competition, chosen = page.state.competition, page.tournament.settings
    entries = entries or expected_entries(competition)
    match name:
        case "groups":
            return group_count(entries, chosen.groups)
        case "rounds" if competition.draw:
            planned = competition.planned_rounds
            return planned or competition.draw.round_count(chosen, entries)
    return getattr(chosen, name)


def _summary(page: PanelPage, name: str, value: Any) -> str:
    """Returns the value as a menu's row shows it."""
    setting, competition = described()[name], page.state.competition
    entered = len(competition.ranked)
    if entered >= competition.kind.sizes[0] and (now := _in_force(page, name, entered)) != value:
        return page.t("{now} now, {full} if full", now=now, full=value)
    if setting.rounds:
        return str(len(value) or page.no_value)
    match setting.unit:
        case Unit.TIME:
            return page.time(times.chosen_time(page, name))
        case Unit.FORMAT:
            return format_label(page.t, value) + "…" * bool(page.tournament.settings.round_formats)
        case Unit.LINE:
            return page.text.title if name == "name" else value or page.no_value
        case Unit.TEXT:
            return "✓" if value else page.no_value
    is_unset = value is None or (name, value) == ("finalists", 0)
    if is_unset and name not in ("room_tables", "turn_seconds"):
        return page.no_value
    return _amount(page, setting.unit, value)


def _amount(page: PanelPage, unit: Unit, value: int | None) -> str:
    if unit is Unit.SECONDS:
        return clock_name(page.t, value)
    if unit is Unit.MONEY:
        return page.no_value if value is None else page.text.money(value)
    if value is None:
        return "∞"
    return duration(60 * value) if unit is Unit.MINUTES else str(value)


def _choices(page: PanelPage, name: str) -> list[Sequence[Button]]:
    setting, now = described()[name], _in_force(page, name)
    values: list[Any]
    if callable(setting.choices):
        nearest = sorted(setting.choices(page.state.competition), key=lambda n: abs(n - now))
        values = sorted(nearest[:_MOST_COUNTS])
    elif setting.typed and now not in setting.choices:
        values = sorted([*setting.choices, now], key=lambda n: (n is None, n))
    else:
        values = list(setting.choices)
    buttons = [
        page.choice(
            _amount(page, setting.unit, n), ChangeSetting(name=name, value=n), chosen=n == now
        )
        for n in values
    ]
    if setting.unit is Unit.SECONDS:
        return in_rows(buttons, 3)
    return in_rows(buttons, 4 if setting.typed else 5 if callable(setting.choices) else 6)
