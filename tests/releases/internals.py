"""All that these tests know of the bot's insides. When code moves, only this file follows it."""

import json
import math
from contextlib import contextmanager
from dataclasses import replace
from typing import get_args
from unittest.mock import AsyncMock, patch

from bot.chat.intake.inbox import Dispatcher
from bot.chat.routes import ROUTES
from bot.chat.tournaments.buttons import _PACKING, OFFERED_ZONES, Organise, PageName
from bot.chat.ui.buttons import _KINDS as BUTTONS
from bot.chat.ui.buttons import unpack
from bot.chat.ui.notice import _KINDS as WORDS
from bot.chat.ui.notice import Notice, say
from bot.chat.ui.screen import _KINDS as SCREENS
from bot.chat.ui.screen import unpack_screen
from bot.chat.updates import Update, unpack_update
from bot.services.people import ranking
from bot.services.routes import DEADLINES
from bot.services.seasons.table import SeasonDeadline
from bot.services.tournaments.settings import SetZone
from bot.sweeper import Sweeper
from storage.opening import RESTORED, prepare
from storage.tournaments.log import ActionKind
from storage.tournaments.settings import described


def names_in_program():
    """Every name that this program can store or send, by what it names."""
    return {
        "buttons": set(BUTTONS),
        "pages": set(map(str, PageName)),
        "organiser_actions": set(map(str, ActionKind)),
        "screens": set(SCREENS),
        "words": set(WORDS),
        "deadlines": {*map(str, DEADLINES), RESTORED.kind},
        "events": {event.model_fields["kind"].default for event in get_args(Update)},
        "links": set(ROUTES.links),
    }


def read_button(data):
    """Its fields by name, in their order. None if it is refused."""
    button = unpack(data)
    return button and button.model_dump(mode="json")


def upgraded(stored):
    """A stored screen, as schema 6 renames its fields."""
    return stored.replace('"bout":', '"match":')


def read_screen(stored):
    return unpack_screen(upgraded(stored)).model_dump(mode="json")


def read_event(stored):
    return unpack_update(stored).model_dump(mode="json")


def read_words(stored):
    words = unpack_screen(f'notice.2 {{"words": {upgraded(stored)}}}').words
    return words.model_dump(mode="json")


def read_organiser_action(data):
    """What a button's two numbers stand for."""
    return unpack(data).action().model_dump(mode="json")


READERS = {
    "buttons": read_button,
    "organiser_actions": read_organiser_action,
    "screens": read_screen,
    "words": read_words,
    "events": read_event,
}

# The rest is only for making fixtures.

SOME_WORDS = say("{count} of them", count=2)


def packed(samples):
    """The samples of every model, as this program would store or send them, by their sort."""

    def of_each(models):
        return [sample for model in models for sample in samples(model)]

    actions = [
        *of_each(_PACKING),
        *(SetZone(zone=zone) for zone in OFFERED_ZONES),
    ]
    changes = (
        Organise(tournament=99, kind=name, subject=None if each.rounds is None else 1, value=3)
        for name, each in described().items()
    )
    notices = (Notice(words=words).model_dump(mode="json") for words in of_each(WORDS.values()))
    return {
        "buttons": [button.pack() for button in of_each(BUTTONS.values())],
        "organiser_actions": [
            *(Organise.of(99, action).pack() for action in actions),
            *(change.pack() for change in changes),
        ],
        "screens": [screen.pack() for screen in of_each(SCREENS.values())],
        "words": [json.dumps(notice["words"]) for notice in notices],
        "events": [update.model_dump_json() for update in of_each(get_args(Update))],
    }


def begin_restoring(backup):
    """Leaves the file as a bot does that is killed just after opening a backup."""
    prepare(backup)


async def restart_with_limits(club):
    club._parts = replace(club._parts, paced=True)
    await club.restart()


async def leave_first_evening_unkept(club):
    """Leaves it as a bot does that is killed just after the upgrade to schema 6."""

    async def forget(work):
        await work.tx.tables._run(
            "DELETE FROM evenings WHERE tournament_id = (SELECT min(tournament_id) FROM evenings)"
        )
        await work.schedule(SeasonDeadline.PAST_EVENINGS, 0, 0)

    await club.app.runner.run(forget)


def one_match_rated_at_once():
    return patch.object(ranking, "_RATED_AT_ONCE", 1)


@contextmanager
def updates_left_unhandled():
    with patch.object(Dispatcher, "add"):
        yield


@contextmanager
def deadlines_left_due():
    with patch.object(Sweeper, "_sweep", AsyncMock(return_value=math.inf)):
        yield
