"""/season, and the buttons under a season's table."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from bot.chat.seasons import buttons
from bot.chat.seasons.arguments import read_season
from bot.chat.seasons.buttons import POINT_LISTS, Part
from bot.chat.seasons.managing import SeasonMenu, SeasonQuestion, SeasonWallLink
from bot.chat.seasons.table import SeasonScreen
from bot.chat.ui.arguments import is_way_back
from bot.chat.ui.buttons import Action, RunCommand
from bot.chat.ui.notice import Choice, Notice, say
from bot.chat.ui.request import Answer, Refused, Request
from bot.chat.ui.screen import Destination, show
from bot.services import errors
from bot.services.people.settings import check_admin, group_of
from bot.services.seasons import running
from bot.texts.names import TITLE_LENGTH, clean
from engine.season import SeasonRules
from storage.people.groups import Group, local_time

_MOST_GROUPS = 8


async def season(request: Request) -> None:
    word, *rest = request.arguments.split(maxsplit=1) or [""]
    if word.casefold() in ("new", "nuova", "nuovo"):
        await _open(request, "".join(rest))
    elif word.casefold() in ("end", "fine") and not rest:
        await _end(request)
    elif word:
        raise Refused(
            say("Try /season, /season new Winter points 9 6 4 3 2 1 best 6 or /season end.")
        )
    else:
        await _show_latest(request)


async def _show_latest(request: Request) -> None:
    async def latest(group: Group) -> Action | None:
        found = await request.work.tx.seasons.open_or_latest(group.id)
        return buttons.ShowSeason(season=found.id) if found else None

    if not await in_own_group(request, latest):
        about = say(
            "There is no season yet. A season adds up each person's points over a group's "
            "tournaments, and an admin opens it there."
        )
        new = Choice.of(say("➕ New season"), RunCommand(name="season", arguments="new"))
        past = Choice.of(say("📜 History"), RunCommand(name="history"))
        await request.send(Notice(words=about, choices=((new, past),) if request.group else ()))


async def in_own_group(
    request: Request, action_for: Callable[[Group], Awaitable[Action | None]]
) -> bool:
    """Acts for this group or, in private, for the person's own, asking if they have several.

    Returns False if no group has an action.
    """
    tx, found = request.work.tx, []
    ids = [request.group.id] if request.group else await tx.evenings.groups_of(request.person.id)
    for group in [await tx.groups.get(n) for n in ids[:_MOST_GROUPS]]:
        if action := await action_for(group):
            found.append((group, action))
    if len(found) > 1:
        rows = ((Choice.of(clean(g.title, TITLE_LENGTH) or "…", action),) for g, action in found)
        await request.send(Notice(words=say("Which group?"), choices=tuple(rows)))
    elif found:
        await request.routes.act(request, found[0][1])
    return bool(found)


async def _open(request: Request, text: str) -> None:
    work, group = request.work, group_of(request)
    check_admin(request, group)
    name, rules = read_season(text, SeasonRules())
    name = name or str(local_time(work.now, group).year)
    opened = await running.open_season(work, group, name, rules)
    await request.send(SeasonScreen(season=opened.id))


async def _end(request: Request) -> None:
    group = group_of(request)
    check_admin(request, group)
    if (found := await request.work.tx.seasons.open_in(group.id)) is None:
        raise errors.NoOpenSeason
    await set_open(request, buttons.SetSeasonOpen(season=found.id, is_open=False))


async def set_open(request: Request, action: buttons.SetSeasonOpen) -> None:
    work = request.work
    found = await running.as_admin(work, request, action.season)
    table = SeasonScreen(season=found.id)
    if action.is_open != found.is_open:
        await (running.reopen_season if action.is_open else running.end_season)(work, found)
        if request.group is None and not action.is_open:  # The group hears who has won.
            await show(work, table, Destination((await work.tx.groups.get(found.group_id)).chat_id))
    await request.show(table)


async def show_season(request: Request, action: buttons.ShowSeason) -> None:
    await running.season_for(request.work, request, action.season)
    screen = SeasonScreen(season=action.season, page=action.page or 0, form=action.form)
    is_file = action.form in (buttons.Form.PDF, buttons.Form.CSV)
    await (request.send(screen) if action.page is None or is_file else request.show(screen))


async def manage(request: Request, action: buttons.ManageSeason) -> Answer:
    await running.as_admin(request.work, request, action.season)
    if action.part is Part.TYPE:
        return await request.send_privately(SeasonQuestion(season=action.season))
    await request.work.tx.questions.remove(request.person.id)
    await request.show(SeasonMenu(**dict(action)))
    return None


async def read_answer(request: Request, text: str) -> bool:
    if not isinstance(question := await request.open_question(), SeasonQuestion):
        return False
    found = await running.as_admin(request.work, request, question.season)
    if not any(map(str.isalpha, text)) and len(text.split()) > 2:
        text = f"points {text}"
    if not is_way_back(text):
        name, found.rules = read_season(text, found.rules)
        found.name = name or found.name
        await running.save(request.work, found)
    await request.work.tx.questions.remove(request.person.id)
    await request.send(SeasonMenu(season=found.id))
    return True


async def set_rule(request: Request, action: buttons.SetSeasonRule) -> None:
    found = await running.as_admin(request.work, request, action.season)
    if action.points is not None:
        found.rules = replace(found.rules, points=POINT_LISTS[action.points])
    if action.for_taking_part is not None:
        found.rules = replace(found.rules, for_taking_part=action.for_taking_part)
    if action.best is not None:
        found.rules = replace(found.rules, best=action.best or None)
    await running.save(request.work, found)
    part = Part.POINTS if action.best is None else Part.BEST
    await request.show(SeasonMenu(season=found.id, part=part))


async def count_evening(request: Request, action: buttons.CountEvening) -> None:
    found = await running.as_admin(request.work, request, action.season)
    await running.set_counts(request.work, found, action.evening, counts=action.counts)
    await request.show(SeasonMenu(season=found.id, part=Part.EVENINGS, offset=action.offset))


async def wall(request: Request, action: buttons.SeasonWall) -> None:
    if action.on is None:
        await running.season_for(request.work, request, action.season)
    else:
        found = await running.as_admin(request.work, request, action.season)
        await running.set_wall(request.work, found, on=action.on)
    await request.show(SeasonWallLink(season=action.season))
