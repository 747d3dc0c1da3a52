"""An imitation of Telegram on loopback: a strict Bot API server, and people to talk to the bot."""

from bot.playground.buttons import Button, Tap
from bot.playground.errors import ApiError
from bot.playground.faults import Fault
from bot.playground.flood import FloodLimits
from bot.playground.groups import Group
from bot.playground.people import Person
from bot.playground.server import Playground
from bot.playground.world import Change, Chat, Message, PrivateChat

__all__ = [
    "ApiError",
    "Button",
    "Change",
    "Chat",
    "Fault",
    "FloodLimits",
    "Group",
    "Message",
    "Person",
    "Playground",
    "PrivateChat",
    "Tap",
]
