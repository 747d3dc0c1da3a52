"""Accounts as a bot sees them."""

from dataclasses import dataclass

from bot.playground.errors import Json


@dataclass(eq=False)
class User:
    id: int
    first_name: str
    last_name: str | None = None
    username: str | None = None
    language: str | None = None
    is_bot: bool = False

    @property
    def full_name(self) -> str:
        return f"{self.first_name} {self.last_name}" if self.last_name else self.first_name

    def names(self) -> Json:
        return present(first_name=self.first_name, last_name=self.last_name, username=self.username)

    def to_json(self) -> Json:
        return present(id=self.id, is_bot=self.is_bot, language_code=self.language, **self.names())


def present(**fields: object) -> Json:
    """The Bot API leaves out what it does not have; it never sends null."""
    return {name: value for name, value in fields.items() if value is not None}


ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
CHANNEL = User(136817688, "Channel", username="Channel_Bot", is_bot=True)
CHANNEL_FORWARD = User(777000, "Telegram")
