"""Messages that are still to be sent or are kept up to date, and what their chats refuse."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from pydantic import BaseModel

from storage.memory import Connection
from storage.sql import Parameters, Store


class Urgency(IntEnum):
    """The order in which Telegram's limits are spent."""

    TURN = 0  # A table waits for this player.
    ANSWER = 1  # To a command or a menu, and notices such as results.
    OWN_HAND = 2  # Of the player who has just played.
    SPARE = 3  # Only from what is left over.
    UNWATCHED = 4  # The group's message of a table whose players are all on pages.


@dataclass(frozen=True, slots=True)
class Stale:
    """A message that no longer shows what is true, or has yet to be sent."""

    key: str
    chat_id: int
    urgency: Urgency
    since: float


@dataclass(frozen=True, slots=True)
class Showing:
    """A request to bring a message up to date, or to send it if there is none."""

    stale: Stale
    thread_id: int | None
    screen: str
    merges: bool = False
    follows_chat: bool = False
    resend: bool = False
    message_id: int | None = None  # A message to take over.
    has_photo: bool = False
    keeps_screen: bool = False  # A message that exists goes on with the screen that it has.


class Message(BaseModel):
    """A stored message: its screen, and what its chat holds now."""

    id: int
    key: str
    chat_id: int
    thread_id: int | None
    screen: str
    merges: bool
    follows_chat: bool
    urgency: Urgency | None
    version: int
    reposts: int
    message_id: int | None
    has_photo: bool
    digest: str | None
    posted_at: float
    buried_by: int


@dataclass(frozen=True, slots=True)
class Shown:
    """What a chat now holds."""

    message_id: int | None
    has_photo: bool
    digest: str | None


@dataclass(frozen=True, slots=True)
class ApiCall:
    """A call that counted against the flood limits or, with no urgency, the end of a 429's wait."""

    at: float
    chat_id: int
    urgency: Urgency | None


class Messages(Store):
    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self.made_stale: list[Stale] = []  # In this transaction, for delivery once it commits.

    async def show(self, *showings: Showing) -> None:
        """Writes nothing for a message that is stale already, unless it has been read since."""
        self.made_stale += [showing.stale for showing in showings]
        if not (news := [showing for showing in showings if not self._is_asked_for(showing)]):
            return
        await self._run_many(
            """INSERT INTO messages (key, chat_id, urgency, stale_since, thread_id, screen,
                merges, follows_chat, reposts, message_id, has_photo)
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
            ON CONFLICT (key, chat_id) DO UPDATE SET
                screen = iif(?, screen, excluded.screen),
                thread_id = excluded.thread_id,
                version = version + 1,
                reposts = reposts + excluded.reposts,
                urgency = min(coalesce(urgency, excluded.urgency), excluded.urgency),
                stale_since = coalesce(stale_since, excluded.stale_since)""",
            [
                (
                    *(s.stale.key, s.stale.chat_id, s.stale.urgency, s.stale.since, s.thread_id),
                    *(s.screen, s.merges, s.follows_chat, s.resend, s.message_id, s.has_photo),
                    s.keeps_screen,
                )
                for s in news
            ],
        )
        for showing in news:
            self._memory.unread_messages.put((showing.stale.key, showing.stale.chat_id), showing)

    def _is_asked_for(self, new: Showing) -> bool:
        old: Showing | None
        old = self._memory.unread_messages.values.get((new.stale.key, new.stale.chat_id))
        if old is None or new.resend or new.stale.urgency < old.stale.urgency:
            return False
        has_its_screen = new.keeps_screen or (new.screen == old.screen and not old.keeps_screen)
        return has_its_screen and new.thread_id == old.thread_id

    async def refresh(self, key: str, urgency: Urgency, now: float) -> None:
        """Makes the message with this key stale, in every chat that has one."""
        await self._make_stale("key = :key", {"key": key}, urgency, now)

    async def refresh_chat(self, chat_id: int, urgency: Urgency, now: float) -> None:
        await self._make_stale("chat_id = :chat", {"chat": chat_id}, urgency, now)

    async def find(self, key: str, chat_id: int) -> Message | None:
        found = await self._load("key = ? AND chat_id = ?", (key, chat_id))
        return found[0] if found else None

    async def shown_as(self, chat_id: int, message_id: int) -> Message | None:
        found = await self._load("chat_id = ? AND message_id = ?", (chat_id, message_id))
        return found[0] if found else None

    async def posted_in(self, chat_id: int) -> list[tuple[int, bool]]:
        """The id of each message that is kept up to date there, and whether it is a photo."""
        found = await self._load("chat_id = ? AND message_id NOT NULL", (chat_id,))
        return [(each.message_id or 0, each.has_photo) for each in found]

    async def mergeable_with(self, message: Message, limit: int) -> list[Message]:
        """Oldest first, the message itself included."""
        return await self._load(
            "chat_id = ? AND thread_id IS ? AND merges AND urgency IS NOT NULL ORDER BY id LIMIT ?",
            (message.chat_id, message.thread_id, limit),
        )

    async def stop_merging(self, stale: Stale) -> bool:
        """False if it went out alone already."""
        return bool(
            await self._run(
                """UPDATE messages SET merges = 0 WHERE key = ? AND chat_id = ? AND merges
                RETURNING 1""",
                (stale.key, stale.chat_id),
            )
        )

    async def all_stale(self) -> list[Stale]:
        rows = await self._run(
            "SELECT key, chat_id, urgency, stale_since FROM messages WHERE urgency IS NOT NULL"
        )
        return [Stale(key, chat, Urgency(urgency), since) for key, chat, urgency, since in rows]

    async def newest_in(self, chat_id: int, thread_id: int | None) -> int | None:
        """The id of the latest message there that is kept up to date, or else that was."""
        message_id: int | None = await self._value(
            """SELECT coalesce(max(message_id), (
                SELECT message_id FROM last_posts WHERE chat_id = ?1 AND thread_id = ifnull(?2, 0)
            )) FROM messages WHERE chat_id = ?1 AND thread_id IS ?2 AND follows_chat""",
            (chat_id, thread_id),
        )
        return message_id

    async def settle(self, message: Message, shown: Shown, now: float, *, forget: bool) -> None:
        """Records a delivery. A message that changed again meanwhile stays stale."""
        if forget and message.follows_chat and (last := shown.message_id or message.message_id):
            await self._run(
                "INSERT OR REPLACE INTO last_posts VALUES (?, ?, ?)",
                (message.chat_id, message.thread_id or 0, last),
            )
        if forget and await self._run(
            # With its key and chat, since a deleted row's id may have been used again.
            "DELETE FROM messages WHERE (id, key, chat_id, version) = (?, ?, ?, ?) RETURNING 1",
            (message.id, message.key, message.chat_id, message.version),
        ):
            return
        await self._run(
            """UPDATE messages SET
                urgency = iif(version = :version, NULL, urgency),
                stale_since = iif(version = :version, NULL, :now),
                reposts = reposts - :reposts,
                posted_at = iif(message_id IS :message, posted_at, :now),
                buried_by = iif(message_id IS :message, buried_by, 0),
                message_id = :message, has_photo = :photo, digest = :digest
            WHERE id = :id AND key = :key AND chat_id = :chat""",
            {
                "id": message.id,
                "key": message.key,
                "chat": message.chat_id,
                "version": message.version,
                "reposts": message.reposts,
                "now": now,
                "message": shown.message_id,
                "photo": shown.has_photo,
                "digest": shown.digest,
            },
        )

    async def amend(self, message: Message, shown: Shown) -> None:
        """Corrects what the chat is thought to hold, and leaves the message out of date."""
        await self._run(
            """UPDATE messages SET message_id = ?, has_photo = ?, digest = ?
            WHERE key = ? AND chat_id = ?""",
            (shown.message_id, shown.has_photo, shown.digest, message.key, message.chat_id),
        )

    async def bury(self, chat_id: int, newest_id: int | None, depth: int, now: float) -> None:
        """Counts a newer message in the chat, and makes those stale that now lie `depth` deep.

        Only a supergroup numbers its messages in a row. Elsewhere, give no id.
        """
        parameters = {"chat": chat_id, "newest": newest_id, "depth": depth}
        following = "chat_id = :chat AND follows_chat AND message_id IS NOT NULL"
        await self._run(
            f"""UPDATE messages SET
                buried_by = max(buried_by, coalesce(:newest - message_id, buried_by + 1))
            WHERE {following}""",
            parameters,
        )
        buried = f"{following} AND buried_by >= :depth AND urgency IS NULL"
        await self._make_stale(buried, parameters, Urgency.SPARE, now)

    async def move_below(self, message: Message, now: float) -> None:
        """Has a private chat's message posted again without a sound, since a newer one hides it."""
        await self._update("messages", {"id": message.id, "buried_by": 1})
        await self._make_stale("id = :id", {"id": message.id}, Urgency.ANSWER, now)

    async def move_chat(self, old: int, new: int, now: float) -> None:
        """The old chat's messages cannot be edited, so each is sent again in the new one."""
        self._memory.clear()
        await self._run(
            """UPDATE OR REPLACE messages SET
                chat_id = ?, message_id = NULL, has_photo = 0, digest = NULL
            WHERE chat_id = ?""",
            (new, old),
        )
        await self.refresh_chat(new, Urgency.ANSWER, now)

    async def add_call(self, call: ApiCall) -> None:
        await self._run(
            "INSERT INTO recent_calls VALUES (?, ?, ?)", (call.at, call.chat_id, call.urgency)
        )

    async def calls_since(self, time: float) -> list[ApiCall]:
        rows = await self._run("SELECT * FROM recent_calls WHERE at > ? ORDER BY at", (time,))
        return [ApiCall(at, chat, None if was is None else Urgency(was)) for at, chat, was in rows]

    async def forget_calls(self, before: float) -> None:
        await self._run("DELETE FROM recent_calls WHERE at < ?", (before,))

    async def _load(self, condition: str, parameters: Parameters) -> list[Message]:
        rows = await self._run(f"SELECT * FROM messages WHERE {condition}", parameters)
        for row in rows:  # It may now be rendered, and a later change must outdate that.
            self._memory.unread_messages.forget((row["key"], row["chat_id"]))
        return [Message.model_validate(dict(row)) for row in rows]

    async def _make_stale(
        self, condition: str, parameters: Mapping[str, object], urgency: Urgency, now: float
    ) -> None:
        rows = await self._run(
            f"""UPDATE messages SET
                version = version + 1,
                urgency = min(coalesce(urgency, :urgency), :urgency),
                stale_since = coalesce(stale_since, :now)
            WHERE {condition} RETURNING key, chat_id, stale_since""",
            {**parameters, "urgency": urgency, "now": now},
        )
        self.made_stale += (Stale(key, chat, urgency, since) for key, chat, since in rows)


class Restriction(StrEnum):
    """What Telegram has refused in a chat, so that it is not tried again for a while."""

    NO_MESSAGES = "messages"
    NO_PHOTOS = "photos"


class Restrictions(Store):
    async def add(
        self, chat_id: int, thread_id: int | None, kind: Restriction, until: float
    ) -> None:
        await self._run(
            "INSERT OR REPLACE INTO obstacles VALUES (?, ?, ?, ?)",
            (chat_id, thread_id or 0, kind, until),
        )

    async def at(self, chat_id: int, thread_id: int | None, now: float) -> set[Restriction]:
        rows = await self._run(
            "SELECT kind FROM obstacles WHERE chat_id = ? AND thread_id = ? AND until > ?",
            (chat_id, thread_id or 0, now),
        )
        return {Restriction(kind) for (kind,) in rows}

    async def clear(self, chat_id: int, *kinds: Restriction) -> None:
        await self._run_many(
            "DELETE FROM obstacles WHERE chat_id = ? AND kind = ?",
            [(chat_id, kind) for kind in kinds],
        )

    async def remove_old(self, now: float) -> None:
        await self._run("DELETE FROM obstacles WHERE until < ?", (now,))
