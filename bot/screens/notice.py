"""Words that are settled when something happens, and wait to be sent."""

from collections.abc import Callable, Iterable
from typing import Self

from bot.screens.drawing import Drawing, Keyboard
from bot.screens.screen import Reader, Screen
from bot.texts import CATALOGUES, Say, Texts
from storage.preferences import Language
from storage.transaction import Transaction


class Notice(Screen, kind="notice"):
    """Kept in every language, so that whoever writes one need not know who reads it."""

    words: dict[Language, tuple[str, Keyboard]]
    fallback: tuple[int, ...] = ()

    @classmethod
    def of(
        cls,
        say: Say,
        buttons: Callable[[Texts], Keyboard] = lambda _: (),
        *,
        fallback: Iterable[int] = (),
    ) -> Self:
        words = {language: (say(t), buttons(t)) for language, t in CATALOGUES.items()}
        return cls(words=words, fallback=tuple(fallback))

    @property
    def private_fallback(self) -> tuple[int, ...]:
        return self.fallback

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        return Drawing(*self.words[reader.t.language])


class News(Notice, kind="news"):
    """A notice that goes out in one message with others, when several wait for the same chat."""

    merges = True


class Gone(Screen, kind="gone"):
    """Removes the message that it takes over."""

    async def draw(self, tx: Transaction, reader: Reader) -> None:
        return None
