"""Settings: a person's own in private, and in a group the group's, which admins change."""

from dataclasses import replace

from bot.handlers.request import Answer, Request
from bot.screens import actions
from bot.screens.guide import Greeting
from bot.screens.screen import Screen
from bot.screens.settings import TURN_CLOCKS, SettingsMenu
from bot.services.chats import redraw_chat
from bot.services.refusal import Refusal
from storage.groups import Group


async def settings(request: Request) -> Answer:
    await request.send(SettingsMenu())
    return None


async def set_language(request: Request, action: actions.SetLanguage) -> Answer:
    if request.group is None:
        request.person.chosen_language = action.language
    else:
        _group_to_change(request).language = action.language
    await redraw_chat(request.work, request.place.chat_id)
    return await _save(request, Greeting() if action.greeting else None)


async def set_deck(request: Request, action: actions.SetDeck) -> Answer:
    (_group_to_change(request) if request.group else request.person).deck = action.deck
    await redraw_chat(request.work, request.place.chat_id)
    return await _save(request)


async def set_option(request: Request, action: actions.SetOption) -> Answer:
    group = _group_to_change(request)
    group.options = replace(group.options, **{action.name: action.on})
    return await _save(request)


async def use_club_rules(request: Request, action: actions.UseClubRules) -> Answer:
    group = _group_to_change(request)
    group.options = replace(
        group.options, winner_draws_first=True, open_last_hands=True, signals=True
    )
    return await _save(request)


async def set_clock(request: Request, action: actions.SetClock) -> Answer:
    if action.seconds not in TURN_CLOCKS:
        raise Refusal(lambda t: t("That button no longer works."))
    _group_to_change(request).turn_seconds = action.seconds
    return await _save(request)


async def set_organisers(request: Request, action: actions.SetOrganisers) -> Answer:
    _group_to_change(request).only_admins_organise = action.only_admins
    return await _save(request)


def _group_to_change(request: Request) -> Group:
    group = request.require_group()
    request.require_admin(group)
    return group


async def _save(request: Request, menu: Screen | None = None) -> Answer:
    if request.group:
        await request.work.tx.groups.save(request.group)
    else:
        await request.work.tx.people.save(request.person)
    await request.show(menu or SettingsMenu())
    return None
