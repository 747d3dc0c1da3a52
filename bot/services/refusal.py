"""Saying no. The transaction is rolled back, and the person is told why."""

from collections.abc import Awaitable, Callable

from bot.screens.drawing import Keyboard
from bot.services.work import Work
from bot.texts import Say, Texts


class Refusal(Exception):
    """A pop-up for a tap. For a command it is a message, which may offer `buttons`.

    `anyway` is work that is to be committed with the refusal.
    """

    def __init__(
        self,
        say: Say,
        buttons: Callable[[Texts], Keyboard] = lambda _: (),
        *,
        anyway: Callable[[Work], Awaitable[None]] | None = None,
    ) -> None:
        self.say = say
        self.buttons = buttons
        self.anyway = anyway


class NeedsPrivateChat(Exception):
    """The sender is asked to press Start, after which their command or tap is run again."""
