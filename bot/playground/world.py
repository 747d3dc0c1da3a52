"""All that this Telegram knows."""

from __future__ import annotations

from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING

from bot.playground.errors import Json
from bot.playground.faults import Faults
from bot.playground.files import Files
from bot.playground.flood import Flood, FloodLimits
from bot.playground.messages import Change, Message
from bot.playground.taps import Taps
from bot.playground.updates import Updates
from bot.playground.users import User
from bot.playground.webhook import Webhook

if TYPE_CHECKING:
    from bot.playground.chats import Chat

Listener = Callable[[Change, Message], object]

_BOT_ID = 8_000_000_001
_FIRST_ID = 5_000_000_001  # Past 32 bits, as real ids now are.


class World:
    def __init__(
        self, now: Callable[[], float], limits: FloodLimits | None, keep_files: bool
    ) -> None:
        self.now = now
        self.limits = limits
        self.bot = User(_BOT_ID, "Briscola", username="BriscolaBot", is_bot=True)
        self.users: dict[int, User] = {self.bot.id: self.bot}
        self.chats: dict[int, Chat] = {}
        self.ids = count(_FIRST_ID)
        self.message_ids = count(1)
        self.updates = Updates(now)
        self.taps = Taps(now)
        self.files = Files(keep_files)
        self.flood = Flood()
        self.faults = Faults(self.updates)
        self.webhook = Webhook(self.updates, self.faults)
        self.commands: dict[tuple[str, str], list[Json]] = {}
        """Command menus, by scope and language; the language "" is for everyone else."""
        self.descriptions: dict[str, str] = {}
        self.short_descriptions: dict[str, str] = {}
        self.strict_privacy = False
        """Whether a bare /command in a group reaches the bot only if no bot has posted since."""
        self.members_need_admin = False
        """Whether asking about a group's members fails where the bot is no admin."""
        self.listeners: list[Listener] = []
        self.crashes: list[Exception] = []

    def announce(self, change: Change, message: Message) -> None:
        for listener in self.listeners:
            try:
                listener(change, message)
            except Exception as crash:
                # Raised here, a failed check would reach the bot as a 500 and be retried away.
                self.crashes.append(crash)
