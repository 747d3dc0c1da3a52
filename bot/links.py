"""The links that lead to a table: a friend's way in, and the addresses of the web pages."""

import hmac
from dataclasses import dataclass, field

from storage.tables.tables import Status, Table

WATCH_LINK = "watch"  # A deep link's value, followed by a token.
FRIENDS_LINK = "sit"  # Likewise.


@dataclass(frozen=True, slots=True)
class WebLinks:
    url: str  # With no slash at its end.
    secret: str = field(repr=False)
    has_main_mini_app: bool = False

    @property
    def home(self) -> str:
        return f"{self.url}/table/"

    def table(self, table_id: int) -> str:
        return f"{self.url}/table/?table={table_id}"

    def wall(self, token: str) -> str:
        return f"{self.url}/wall/{token}"

    def watch(self, table: Table) -> str:
        return f"{self.url}/table/?watch={self.watch_token(table)}"

    def watch_from_group(self, table: Table, bot_username: str) -> str:
        """Returns a link for watching that goes through Telegram, as a group's button must."""
        way = "startapp" if self.has_main_mini_app else "start"
        return f"https://t.me/{bot_username}?{way}={WATCH_LINK}{self.watch_token(table)}"

    def watch_token(self, table: Table) -> str:
        """Returns a signed token. The opening time tells apart tables that reuse an id."""
        signed = f"watch {table.id} {int(table.opened_at)}".encode()
        return f"{table.id}-{hmac.new(self.secret.encode(), signed, 'sha256').hexdigest()[:32]}"

    def may_watch(self, table: Table, token: str) -> bool:
        is_right = token.isascii() and hmac.compare_digest(token, self.watch_token(table))
        return is_right and table.status is not Status.ENDED and not table.day


def friends_start_value(table: Table) -> str:
    """Returns the deep link's value that gives a seat at this table for friends."""
    return f"{FRIENDS_LINK}{table.id}-{table.link_token}"


def table_in(token: str) -> int | None:
    """Returns the id of the table that a link's token claims to be for."""
    digits = token.partition("-")[0]
    return int(digits) if digits.isascii() and digits.isdigit() and len(digits) < 19 else None
