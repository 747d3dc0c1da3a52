"""Accounts as a bot sees them, and their statuses in a chat as ChatMember objects."""

from dataclasses import dataclass

from bot.playground.errors import Json

_ADMIN_RIGHTS = (
    "can_manage_chat can_delete_messages can_manage_video_chats can_restrict_members "
    "can_promote_members can_change_info can_invite_users can_post_stories can_edit_stories "
    "can_delete_stories"
)
_MEMBER_RIGHTS = (
    "can_send_messages can_send_audios can_send_documents can_send_photos can_send_videos "
    "can_send_video_notes can_send_voice_notes can_send_polls can_send_other_messages "
    "can_add_web_page_previews can_change_info can_invite_users can_pin_messages "
    "can_manage_topics can_edit_tag can_react_to_messages"
)

OWNER: Json = {"status": "creator", "is_anonymous": False}
ADMIN: Json = {
    "status": "administrator",
    "can_be_edited": False,
    "is_anonymous": False,
    **dict.fromkeys(_ADMIN_RIGHTS.split(), True),
}
MEMBER: Json = {"status": "member"}
LEFT: Json = {"status": "left"}
KICKED: Json = {"status": "kicked", "until_date": 0}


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
        return without_none(
            first_name=self.first_name, last_name=self.last_name, username=self.username
        )

    def to_json(self) -> Json:
        return without_none(
            id=self.id, is_bot=self.is_bot, language_code=self.language, **self.names()
        )


def without_none(**fields: object) -> Json:
    """Returns these fields, less those that are None. The Bot API never sends null."""
    return {name: value for name, value in fields.items() if value is not None}


ANONYMOUS_ADMIN = User(1087968824, "Group", username="GroupAnonymousBot", is_bot=True)
CHANNEL = User(136817688, "Channel", username="Channel_Bot", is_bot=True)
CHANNEL_FORWARD = User(777000, "Telegram")


def _restricted(allowed: bool) -> Json:
    rights = dict.fromkeys(_MEMBER_RIGHTS.split(), allowed)
    return {"status": "restricted", "is_member": True, "until_date": 0, **rights}


MUTED = _restricted(allowed=False)
NO_PHOTOS = _restricted(allowed=True) | {"can_send_photos": False}
