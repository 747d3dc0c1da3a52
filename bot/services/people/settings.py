"""Settings: a person's own or, when they ask in a group, the group's, which only admins change."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal, get_args

from bot.services.errors import NeedsGroup, NotAdmin, NotAvailable
from bot.services.events import AppearanceChanged
from bot.services.work import Actor, Work
from storage.people.groups import TURN_CLOCKS, Group
from storage.people.people import Deck

OptionName = Literal["winner_draws_first", "show_score", "open_last_hands", "signals"]
AuctionOptionName = Literal["suit_after_first_trick", "flat_scores", "a_monte"]


def group_of(actor: Actor) -> Group:
    """Returns the group in which they ask, or refuses in private."""
    if actor.group is None:
        raise NeedsGroup
    return actor.group


def check_admin(actor: Actor, group: Group) -> None:
    if not actor.is_admin(group):
        raise NotAdmin


async def set_language(work: Work, actor: Actor, language: str) -> None:
    if actor.group:
        await _change_group(work, actor, language=language)
    else:
        actor.person.chosen_language = language
        await work.tx.people.save(actor.person)
    await work.emit(AppearanceChanged(actor.group or actor.person))


async def set_deck(work: Work, actor: Actor, deck: Deck) -> None:
    if actor.group:
        await _change_group(work, actor, deck=deck)
    else:
        actor.person.deck, actor.person.has_chosen_deck = deck, True
        await work.tx.people.save(actor.person)
    await work.emit(AppearanceChanged(actor.group or actor.person))


async def set_options(work: Work, actor: Actor, options: Mapping[str, bool]) -> None:
    group = group_of(actor)
    of_play = {name: on for name, on in options.items() if name in get_args(OptionName)}
    of_auction = {name: on for name, on in options.items() if name not in of_play}
    await _change_group(
        work,
        actor,
        options=replace(group.options, **of_play),
        auction_options=replace(group.auction_options, **of_auction),
    )


async def use_club_rules(work: Work, actor: Actor) -> None:
    """Turns on the options that most Italian clubs play with."""
    await set_options(
        work, actor, {"winner_draws_first": True, "open_last_hands": True, "signals": True}
    )


async def set_turn_clock(work: Work, actor: Actor, seconds: int | None) -> None:
    if seconds not in TURN_CLOCKS:
        raise NotAvailable
    await _change_group(work, actor, turn_seconds=seconds)


async def set_who_organises(work: Work, actor: Actor, *, only_admins: bool) -> None:
    await _change_group(work, actor, only_admins_organise=only_admins)


async def _change_group(work: Work, actor: Actor, **changes: Any) -> None:
    group = group_of(actor)
    check_admin(actor, group)
    await work.tx.groups.save(replace(group, **changes))
