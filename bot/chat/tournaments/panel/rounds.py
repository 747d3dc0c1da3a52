"""The panel's pages about a league, groups or a Swiss: its options, and the dates of its rounds."""

from collections.abc import Iterable

from bot.chat.tournaments.buttons import Page
from bot.chat.tournaments.panel.page import Content, PanelPage
from bot.chat.ui.buttons import Button, in_rows, keyboard
from bot.services.tournaments import settings as actions
from bot.texts import Texts
from bot.texts.markup import bold, lines
from bot.texts.terms import action_name
from engine.competition import RankBy
from engine.competition.estimate import rounds_of
from engine.competition.league import group_count
from engine.competition.swiss import round_count
from storage.tournaments.log import ActionKind

_MOST_NUMBERS = 10


async def options(page: PanelPage) -> Content:
    t, competition = page.t, page.state.competition
    settings, entries = competition.settings, _entries(page)
    groups, rounds = group_count(entries, settings.groups), round_count(entries, settings.rounds)
    rows = {
        "twice": page.toggle(actions.SetTwice, on=settings.twice),
        "groups": page.setting(ActionKind.GROUPS, Page.GROUPS, groups),
        "qualifiers": page.setting(ActionKind.QUALIFIERS, Page.QUALIFIERS, settings.qualifiers),
        "rounds": page.setting(
            ActionKind.ROUNDS, Page.ROUNDS, competition.planned_rounds or rounds
        ),
        "finalists": page.setting(ActionKind.FINALISTS, Page.FINALISTS, settings.finalists or None),
        "called_rounds": page.toggle(actions.SetCalledRounds, on=settings.called_rounds),
    }
    offered = competition.kind.options - competition.fixed_settings
    by_score = page.toggle(actions.SetRankByScore, on=settings.rank_by is RankBy.SCORE)
    dates = len(page.tournament.round_dates) or None
    note = (
        t("Each round waits until you call it, or until its date.")
        if settings.called_rounds
        else t("Matches start by themselves, as soon as they can.")
    )
    return lines(bold(t("📋 Rounds and standings")), note), keyboard(
        *(row for name, row in rows.items() if name in offered),
        page.setting(ActionKind.ROUND_DATE, Page.DATES, dates) * settings.called_rounds,
        by_score * ("rank_by" not in competition.fixed_settings),
        page.back(Page.SETTINGS),
    )


async def groups(page: PanelPage) -> Content:
    entries = _entries(page)
    possible = sorted({group_count(entries, n) for n in range(1, entries + 1)})
    current = group_count(entries, page.state.competition.settings.groups)
    note = page.t("A group has 3 to 6 entries. If fewer enter, there may be fewer groups.")
    return _numbers(page, actions.SetGroups, note, _around(possible, current), current)


async def qualifiers(page: PanelPage) -> Content:
    note = page.t("How many from each group go through to the knock-out?")
    current = page.state.competition.settings.qualifiers
    return _numbers(page, actions.SetQualifiers, note, range(1, 6), current)


async def rounds(page: PanelPage) -> Content:
    competition, entries = page.state.competition, _entries(page)
    drawn = max((fixture.round for fixture in competition.fixtures), default=1)
    current = competition.planned_rounds or round_count(entries, competition.settings.rounds)
    possible = list(range(drawn, round_count(entries, entries) + 1))
    note = page.t("There can be up to half as many rounds as entries.")
    return _numbers(page, actions.SetRounds, note, _around(possible, current), current)


async def finalists(page: PanelPage) -> Content:
    note = page.t("How many of the best play a knock-out at the end? With 0, the standings decide.")
    current = page.state.competition.settings.finalists
    return _numbers(page, actions.SetFinalists, note, (0, 2, 4, 8), current)


async def dates(page: PanelPage) -> Content:
    t, competition, known = page.t, page.state.competition, page.tournament.round_dates
    last = competition.planned_rounds or (
        rounds_of(competition.settings, competition.size) - competition.knock_out_rounds
    )
    shown, arrows = page.paged(range(competition.called_round + 1, last + 1))
    rows = [[page.to(f"{_round(t, n)}: {page.time(known.get(n))}", Page.DATE, n)] for n in shown]
    first = min((n for n in known if n > competition.called_round), default=last)
    weekly = page.do(t("🔁 Then one every week"), actions.RepeatWeekly(first=first, last=last))
    body = lines(
        bold(action_name(t, ActionKind.ROUND_DATE)),
        t("A round is called at its date."),
        *(page.echo(_round(t, n), known.get(n)) for n in shown),
    )
    return body, keyboard(
        *rows, arrows, [weekly if first < last else None], page.back(Page.OPTIONS)
    )


def _round(t: Texts, number: int) -> str:
    return t("Round {number}", number=number)


def _entries(page: PanelPage) -> int:
    competition = page.state.competition
    return competition.size if competition.is_open else len(competition.entries)


def _around(numbers: list[int], current: int) -> list[int]:
    """As many as fit a menu, of those nearest to the current one."""
    return sorted(sorted(numbers, key=lambda n: abs(n - current))[:_MOST_NUMBERS])


def _numbers(
    page: PanelPage, action: type[actions.SetCount], note: str, numbers: Iterable[int], current: int
) -> Content:
    buttons: list[Button] = [
        page.choice(str(n), action(count=n), chosen=n == current) for n in numbers
    ]
    body = lines(bold(action_name(page.t, action.kind)), note)
    return body, keyboard(*in_rows(buttons, 5), page.back(Page.OPTIONS))
