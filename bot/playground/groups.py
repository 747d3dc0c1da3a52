"""Groups: their members and topics, and what the bot may hear and do in them."""

from bot.playground.errors import Json, bad_request, forbidden
from bot.playground.users import (
    ADMIN,
    KICKED,
    LEFT,
    MEMBER,
    MUTED,
    NO_PHOTOS,
    OWNER,
    User,
    without_none,
)
from bot.playground.world import Chat, Message, World

SUPERGROUP_BASE = -(10**12)
MOST_WITH_LEAVING_NOTICES = 50  # Members. A larger group sends no `left_chat_member`.


class Group(Chat):
    """A group or supergroup. Actions that need an admin are done as the owner."""

    def __init__(
        self, world: World, title: str, owner: User, *, supergroup: bool, forum: bool
    ) -> None:
        self.is_supergroup = supergroup or forum
        super().__init__(world, (SUPERGROUP_BASE if self.is_supergroup else 0) - next(world.ids))
        self.title = title
        self.owner = owner
        self.is_forum = forum
        self.members = {owner}
        self.admins: set[User] = set()
        self.banned: set[User] = set()
        self.anonymous: set[User] = set()
        """Admins whom the bot can see only if it is one too."""
        self.bot_status = LEFT
        self.closed_topics: set[int] = set()
        self.migrated_to: Group | None = None
        self.is_deleted = False
        self._topics: dict[int, Message] = {}
        self._last_bot_to_post: User | None = None

    @property
    def has_bot(self) -> bool:
        return self.bot_status not in (LEFT, KICKED)

    def status(self, user: User) -> Json:
        """Returns this user's ChatMember object, without the user."""
        if user is self.world.bot:
            return self.bot_status
        if user not in self.members:
            return KICKED if user in self.banned else LEFT
        if user in self.anonymous and self.bot_status is not ADMIN:
            return LEFT
        return OWNER if user is self.owner else ADMIN if user in self.admins else MEMBER

    def add(self, user: User) -> None:
        old = self.status(user)
        self.banned.discard(user)
        self.members.add(user)
        self._tell_of_member(user, user, old)
        self._service(user, new_chat_members=[user.to_json()])

    def remove(self, user: User, *, ban: bool = False) -> None:
        """Has the user leave or, with `ban`, be thrown out by the owner."""
        old, by = self.status(user), self.owner if ban else user
        is_announced = user in self.members and len(self.members) <= MOST_WITH_LEAVING_NOTICES
        self.members.discard(user)
        self.admins.discard(user)
        if ban:
            self.banned.add(user)
        self._tell_of_member(user, by, old)
        if is_announced:
            self._service(by, left_chat_member=user.to_json())

    def rename(self, title: str) -> None:
        self.title = title
        self._service(self.owner, new_chat_title=title)

    def add_bot(self, by: User | None = None) -> None:
        self._set_bot_status(MEMBER, by)
        self._service(by or self.owner, new_chat_members=[self.world.bot.to_json()])

    def remove_bot(self) -> None:
        self._service(self.owner, left_chat_member=self.world.bot.to_json())
        self._set_bot_status(KICKED if self.is_supergroup else LEFT)

    def promote_bot(self) -> None:
        """Makes the bot an admin, so that it gets every message whatever its privacy mode."""
        self._set_bot_status(ADMIN)

    def mute_bot(self) -> None:
        self._set_bot_status(MUTED)

    def forbid_photos(self) -> None:
        self._set_bot_status(NO_PHOTOS)

    def unrestrict_bot(self) -> None:
        self._set_bot_status(MEMBER)

    def disband(self) -> None:
        self._set_bot_status(LEFT)
        self.is_deleted = True
        self.clear()

    def migrate(self) -> "Group":
        """Turns a basic group into a supergroup, which is another chat with another id."""
        if self.is_supergroup:
            raise ValueError("only a basic group can migrate: make it with supergroup=False")
        new = Group(self.world, self.title, self.owner, supergroup=True, forum=False)
        new.members, new.admins = set(self.members), set(self.admins)
        new.banned = set(self.banned)
        self.migrated_to = new
        if self.has_bot:  # It hears that it has joined a new chat before it hears why.
            new._set_bot_status(self.bot_status)
        new._service(self.owner, migrate_from_chat_id=self.id)
        self._service(self.owner, migrate_to_chat_id=new.id)
        return new

    def add_topic(self, name: str) -> int:
        if not self.is_forum:
            raise ValueError("only a forum has topics: make it with forum=True")
        topic = self.last_id + 1
        created = {"name": name, "icon_color": 0x6FB9F0}
        self._topics[topic] = self._service(self.owner, topic, forum_topic_created=created)
        return topic

    def close_topic(self, topic: int) -> None:
        self.closed_topics.add(topic)
        self._service(self.owner, topic, forum_topic_closed={})

    def reopen_topic(self, topic: int) -> None:
        self.closed_topics.discard(topic)
        self._service(self.owner, topic, forum_topic_reopened={})

    def delete_topic(self, topic: int) -> None:
        del self._topics[topic]
        for message in self.messages:
            if message.thread == topic:
                self.delete(message)

    def post(self, message: Message) -> Message:
        if message.reply_to and not message.thread and self.is_supergroup:
            root = None if self.is_forum else message.reply_to.id
            message.thread = message.reply_to.thread or root
        elif message.thread and not message.reply_to:
            # To a bot, a plain message in a topic looks like a reply to the topic's first.
            message.reply_to = self._topics.get(message.thread)
        if message.sender.is_bot and not message.sender_chat:
            self._last_bot_to_post = message.sender
        return super().post(message)

    def to_json(self) -> Json:
        kind = "supergroup" if self.is_supergroup else "group"
        return without_none(id=self.id, type=kind, title=self.title, is_forum=self.is_forum or None)

    def check_reachable(self) -> None:
        kind = self.to_json()["type"]
        if self.is_deleted:
            raise forbidden("the group chat was deleted")
        if self.bot_status is KICKED:
            raise forbidden(f"bot was kicked from the {kind} chat")
        if self.bot_status is LEFT:
            raise forbidden(f"bot is not a member of the {kind} chat")

    def check_not_migrated(self) -> None:
        if self.migrated_to:
            raise bad_request(
                "group chat was upgraded to a supergroup chat",
                migrate_to_chat_id=self.migrated_to.id,
            )

    def check_may_send(self, kind: str) -> None:
        """Raises unless the bot may send this `kind`: message, photo or document."""
        if not self.bot_status.get(f"can_send_{kind}s", True):
            what = "text message" if kind == "message" else kind
            raise bad_request(f"not enough rights to send {what}s to the chat")

    def check_topic(self, topic: int) -> None:
        if topic not in self._topics:
            raise bad_request("message thread not found")
        if topic in self.closed_topics:
            raise bad_request("TOPIC_CLOSED")

    def _reaches_bot(self, message: Message) -> bool:
        if not self.has_bot or (message.sender.is_bot and not message.sender_chat):
            return False
        if message.service or self.bot_status is ADMIN:
            return True
        if message.reply_to and message.reply_to.from_bot:
            return True
        return self._is_command_for_bot(message)

    def _is_command_for_bot(self, message: Message) -> bool:
        first = message.entities[0] if message.entities else None
        if not first or first["type"] != "bot_command" or first["offset"]:
            return False
        bot = self.world.bot
        if addressee := message.text[: first["length"]].partition("@")[2]:
            return addressee.lower() == str(bot.username).lower()
        return not self.world.strict_privacy or self._last_bot_to_post is bot

    def _set_bot_status(self, new: Json, by: User | None = None) -> None:
        old, self.bot_status = self.bot_status, new
        self._tell_bot_its_status(by or self.owner, old, new)

    def _tell_of_member(self, user: User, by: User, old: Json) -> None:
        """Tells the bot of a member's change, if it is an admin and asked for such updates."""
        if self.bot_status is ADMIN and "chat_member" in self.world.updates.allowed:
            change = self._status_change(user, by, old, self.status(user))
            self.world.updates.push("chat_member", change, self.id)

    def _service(self, sender: User, thread: int | None = None, **event: object) -> Message:
        return self.post(Message(self, sender, service=event, thread=thread, silent=True))
