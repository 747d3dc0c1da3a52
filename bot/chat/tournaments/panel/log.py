"""The panel's page that lists what the organisers did."""

from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.tournaments.zones import city_of
from bot.chat.ui.buttons import keyboard
from bot.texts.markup import bold, dotted, duration, lines, score
from bot.texts.terms import action_name, entrants_count
from storage.people.groups import local_time
from storage.tournaments.log import ActionKind, Detail, LoggedAction, LoggedScore, NewValue
from storage.tournaments.settings import Menu, Unit, described
from storage.tournaments.substitutions import Substitution

_LOG_LENGTH = 20
_ON, _OFF = "✓", "–"


async def log(page: PanelPage) -> Content:
    """Lists the organisers' actions, and the substitutes who stepped in by themselves."""
    t, text, changes = page.t, page.text, page.state.substitutions

    def swap(change: Substitution) -> str:
        return f"{text.name(change.leaving_id)} → {text.name(change.joining_id)}"

    swaps = {change.action_id: swap(change) for change in changes}
    found = [
        (change.made_at, dotted(action_name(t, ActionKind.SUBSTITUTE), swap(change)))
        for change in reversed(changes)
        if change.made_at and change.action_id is None
    ]
    for logged in await page.tx.log.latest(page.state.id, _LOG_LENGTH):
        if logged.detail.setting:
            what = _new_value(page, logged.detail.setting)
        else:
            detail = swaps.get(logged.id) or _detail(page, logged.detail)
            team = text.team(logged.detail.team) if logged.detail.team else None
            what = dotted(action_name(t, logged.action), _whom(page, logged), team, detail)
        found.append((logged.made_at, dotted(text.name(logged.person_id), what)))
    latest = sorted(found, key=lambda line: -line[0])[:_LOG_LENGTH]
    logged_lines = (dotted(text.time(at, page.now), line) for at, line in latest)
    return lines(bold(t("📜 Log")), *logged_lines), keyboard(page.back())


def _whom(page: PanelPage, logged: LoggedAction) -> str | None:
    players = logged.players
    if logged.action is ActionKind.START_HERE:  # Its players are all those who were left out.
        return None
    if logged.action is ActionKind.ADD:
        return entrants_count(page.t, 1, len(players))
    if logged.action in (ActionKind.RESULT, ActionKind.CORRECT, ActionKind.CLEAR):
        totals = (len(each.score) for each in logged.detail.scores if each.score)
        each = max(len(players) // next(totals, 2), 1)
        sides = (players[n : n + each] for n in range(0, len(players) or 1, each))
        return page.text.against(map(page.text.names, sides))
    return page.text.names(players) if players else None


def _detail(page: PanelPage, detail: Detail) -> str:
    return dotted(
        None if detail.on is None else _ON if detail.on else _OFF,
        None if detail.number is None else str(detail.number),
        " → ".join(map(page.text.money, detail.amounts, detail.currencies)),
        detail.zone and city_of(detail.zone),
        "🤖" if detail.with_computers else None,
        " → ".join(map(_score, detail.scores)),
    )


def _score(logged: LoggedScore) -> str:
    if logged.score is None:
        return "?"
    return score(logged.score) + "🏳" * logged.by_forfeit


def _new_value(page: PanelPage, new: NewValue) -> str:
    setting, label, value = described()[new.name], page.label(new.name), _value(page, new)
    if setting.menu is Menu.GAME:
        return dotted(page.t("Game options"), f"{label} {value}")
    if setting.unit is Unit.FORMAT and new.value and new.value["exact"]:
        label = page.t("Deals in a match")
    return dotted(label, value)


def _value(page: PanelPage, new: NewValue) -> str:
    setting, value = described()[new.name], new.value
    if value is None:
        return _OFF
    match setting.unit:
        case Unit.SWITCH:
            return _ON if setting.switch.index(value) else _OFF
        case Unit.TEXT:
            return _ON if value else _OFF
        case Unit.SECONDS:
            return duration(value)
        case Unit.MINUTES:
            return f"{value} min"
        case Unit.MONEY:
            return f"{value / 100:.2f} {new.currency}"
        case Unit.TIME:
            return page.t.day_and_time(local_time(value, page.tournament.group))
        case Unit.FORMAT:
            return str(value["target"])
    return str(value)
