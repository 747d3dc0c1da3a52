"""All that these tests know of the bot's insides. When code moves, only this file follows it."""

from contextlib import contextmanager
from dataclasses import replace
from typing import get_args
from unittest.mock import patch

from bot.chat.intake.inbox import Dispatcher
from bot.chat.routes import ROUTES
from bot.chat.tournaments.buttons import Page
from bot.chat.ui.buttons import _KINDS as BUTTONS
from bot.chat.ui.buttons import unpack
from bot.chat.ui.screen import _KINDS as SCREENS
from bot.chat.ui.screen import unpack_screen
from bot.chat.updates import Update, unpack_update
from bot.services.routes import DEADLINES
from storage.opening import RESTORED, prepare
from storage.tournaments.log import ActionKind


def names_in_program():
    """Every name that this program can store or send, by what it names."""
    return {
        "buttons": set(BUTTONS),
        "pages": set(map(str, Page)),
        "organiser_actions": set(map(str, ActionKind)),
        "screens": set(SCREENS),
        "deadlines": {*map(str, DEADLINES), RESTORED.kind},
        "events": {event.model_fields["kind"].default for event in get_args(Update)},
        "links": set(ROUTES.links),
    }


def read_button(data):
    """Its fields by name, in their order. None if it is refused."""
    button = unpack(data)
    return button and button.model_dump(mode="json")


def read_screen(stored):
    return unpack_screen(stored).model_dump(mode="json")


def read_event(stored):
    return unpack_update(stored).model_dump(mode="json")


# The rest is only for making fixtures.


def begin_restoring(backup):
    """Leaves the file as a bot does that is killed just after opening a backup."""
    prepare(backup)


async def restart_with_limits(club):
    club._parts = replace(club._parts, paced=True)
    await club.restart()


@contextmanager
def updates_left_unhandled():
    with patch.object(Dispatcher, "add"):
        yield
