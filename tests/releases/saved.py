"""Opens what a release left behind: its database, and its messages in people's chats.

Each release saved one town (see town.py and town_4.py) in three states:

- quiet: every message has been delivered, and deadlines are running;
- restored: a backup of that, which the bot had opened but not yet resumed;
- busy: screens wait to be sent, and updates to be handled. In schema 4, one of each kind.
"""

import gzip
import json
import re
from functools import cache
from itertools import count
from pathlib import Path

import pytest

from bot.playground import Change, Fault
from bot.playground.buttons import keyboard_json, parse_keyboard
from bot.playground.groups import SUPERGROUP_BASE
from bot.playground.text import Text
from bot.playground.world import Content, Message
from engine.players.coach import Hint, Mistake
from tests.support.club import QuickThinker
from tests.support.databases import upgraded_database

RELEASES = sorted(Path(__file__).parent.glob("schema-*"))


def _each_of(releases):
    return pytest.mark.parametrize("release", releases, ids=lambda folder: folder.name)


each_release = _each_of(RELEASES)
schemas_4_and_5 = _each_of(RELEASES[:3])
schema_4 = _each_of(RELEASES[:1])
since_schema_5 = _each_of(RELEASES[1:])
since_schema_6 = _each_of(RELEASES[3:])

_YES = re.compile(r"\W*Yes\b")


class Coach(QuickThinker):
    """Has a hint for any hand and, unless it is busy, finds fault with trick 5."""

    is_busy = False
    has_master = True

    async def full_strength(self, view, seed):
        return await super().full_strength(view, seed) if self.has_master else None

    async def hint(self, view, seed):
        return Hint(view.hand[0], 0.73)

    async def review(self, turns, seed):
        view, played = turns[4]
        better = next(card for card in view.hand if card != played)
        return None if self.is_busy else (Mistake(5, played, better, 0.2),)


class Town:
    """A club that runs on a release's database. People go by first name, and groups by title."""

    def __init__(self, club, saved):
        self.club = club
        self.buttons = saved["buttons"]
        self.links = saved["links"]
        self._named = _restore_chats(club.telegram, saved)
        self.tapped = None  # The message of the last tap.
        self._changed = []
        club.telegram.listeners.append(self._note)

    def __getitem__(self, name):
        return self._named[name]

    async def tap(self, name, *, confirm=True):
        """Taps a button that the release sent, and says yes if the bot asks whether to go on."""
        kept = self.buttons[name]
        await self.club.wait(1, leap=True)  # So that it is no double tap.
        self._changed.clear()
        person = self[kept["person"]]
        self.tapped = _restore_message(self.club.telegram, kept["message"])
        tap = person.tap_data(self.tapped, kept["data"])
        await self.club.settle()
        if confirm:
            await self.confirm(person, self.tapped.chat)
        return tap

    async def say(self, name, where, text):
        self._changed.clear()
        await self.club.say(self[name], self._chat_of(where), text)
        await self.confirm(self[name], self._chat_of(where))

    async def confirm(self, person, chat):
        """Taps a new button whose label starts with Yes, if there is one."""
        for message in self.new_in(person.chat, chat):
            if yes := next(filter(_YES.match, message.labels), None):
                await self.club.wait(1, leap=True)
                await self.club.tap(person, message, yes)
                return

    async def follow(self, name):
        """Follows a deep link that the release sent."""
        self._changed.clear()
        self[self.links[name]["person"]].start(self.links[name]["value"])
        await self.club.settle()

    async def wait(self, seconds):
        self._changed.clear()
        await self.club.wait(seconds, leap=True)

    def new_in(self, *chats):
        """What the bot has sent or edited there since the last tap, link, command or wait."""
        return [m for m in dict.fromkeys(self._changed) if m.chat in chats and not m.deleted]

    def shown(self, name):
        """The same for one person or group, as one text with its labels and files' names."""
        return "\n".join(
            "\n".join((m.text, *m.labels, m.document.name if m.document else ""))
            for m in self.new_in(self._chat_of(name))
        )

    def offered(self, name):
        """The data of those messages' buttons."""
        return [b.data for m in self.new_in(self._chat_of(name)) for b in m.buttons if b.data]

    def has(self, name, pattern):
        """Whether the pattern is in what was shown or offered there."""
        return bool(re.search(pattern, "\n".join([self.shown(name), *self.offered(name)])))

    async def has_played(self, name):
        """Whether the card of this button was played, at its table, deal and move."""
        return await self.value(
            "SELECT count(*) FROM moves WHERE (table_id, deal, move, card) = (?, ?, ?, ?)",
            *self.buttons[name]["data"].split(":")[1:],
        )

    async def value(self, sql, *parameters):
        ((value,),) = await self.club.query(sql, *parameters)
        return value

    async def newest(self, table, title, column="id"):
        """A column of the group's newest row in `tables` or `tournaments`."""
        return await self.value(
            f"""SELECT {column} FROM {table} WHERE group_id =
            (SELECT id FROM groups WHERE title = ?) ORDER BY id DESC LIMIT 1""",
            title,
        )

    async def at_table(self, name, column="id"):
        """A column of the person's newest table, or of their seat there."""
        return await self.value(
            f"""SELECT {column} FROM tables JOIN seats ON table_id = id WHERE person_id = ?
            ORDER BY id DESC LIMIT 1""",
            self[name].id,
        )

    def _chat_of(self, name):
        return self.club.telegram.chats[self[name].id]

    def _note(self, change, message):
        if message.from_bot and change is not Change.DELETED:
            self._changed.append(message)


async def open_town(new_club, release, state="quiet", *, sql="", sending=True, **options):
    """Starts today's bot at the moment when the release stopped. `sql` runs before it does."""
    saved = _read_chats(release)
    club = await new_club(thinker=Coach(), **options)
    await club.stop()
    club.database.write_bytes(upgraded_database(release / f"{state}.sqlite.gz", sql))
    town = Town(club, saved)
    club.telegram.updates.restart_ids()  # Or they would be taken for those that it has seen.
    club.clock.move_to(saved["time"])
    if not sending:
        refuse_messages(club.telegram)
    await club.start()
    return town


async def town_with_every_screen(new_club, language=None, release=RELEASES[0], **options):
    """Schema 4's town, where a screen of each of its kinds has just been sent in this language.

    Its `club` is running, and `tap` reaches each page of the panel: "Tg main", "Tg log".
    """
    sql = f"UPDATE people SET chosen_language = '{language}';"
    sql += f"UPDATE groups SET language = '{language}';"
    return await open_town(new_club, release, "busy", sql=sql if language else "", **options)


def refuse_messages(telegram):
    for method in ("sendMessage", "sendDocument", "editMessageText", "deleteMessage"):
        telegram.faults.fail_next(Fault.BAD_GATEWAY, method, times=10**6)


def message_json(message):
    return {
        "chat": message.chat.id,
        "id": message.id,
        "at": message.sent_at,
        "text": message.text,
        "keyboard": keyboard_json(message.keyboard),
    }


def chats_json(telegram, people, groups):
    """Chats with the bot's messages as plain text, which is all that a tap needs."""
    return {
        "people": [
            {"id": p.id, "name": p.first_name, "username": p.username, "started": p.chat.started}
            for p in people
        ],
        "groups": [
            {
                "id": group.id,
                "name": name,
                "title": group.title,
                "owner": group.owner.first_name,
                "members": sorted(member.first_name for member in group.members),
            }
            for name, group in groups.items()
        ],
        "messages": [message_json(m) for c in telegram.chats.values() for m in c.bot_messages],
        "last_message": max(chat.last_id for chat in telegram.chats.values()),
    }


@cache
def _read_chats(release):
    return json.loads(gzip.decompress((release / "chats.json.gz").read_bytes()))


def _restore_chats(telegram, saved):
    named, numbers = {}, []
    for person in saved["people"]:
        numbers.append(person["id"])
        telegram.ids = count(numbers[-1])
        named[person["name"]] = telegram.add_person(
            person["name"], username=person["username"], started=person["started"]
        )
    for group in saved["groups"]:
        is_supergroup = group["id"] < SUPERGROUP_BASE
        numbers.append(SUPERGROUP_BASE * is_supergroup - group["id"])
        telegram.ids = count(numbers[-1])
        members = [named[name] for name in (group["owner"], *group["members"])]
        named[group["name"]] = telegram.add_group(group["title"], members, supergroup=is_supergroup)
    telegram.ids = count(max(numbers) + 1)
    telegram.message_ids = count(saved["last_message"] + 1)
    for message in saved["messages"]:
        _restore_message(telegram, message)
    for chat in telegram.chats.values():
        chat.last_id = saved["last_message"]
    return named


def _restore_message(telegram, saved):
    """As the release sent it, even if it has been edited or deleted since."""
    chat = telegram.chats[saved["chat"]]
    if saved["id"] not in chat.by_id:
        chat.by_id[saved["id"]] = Message(chat, telegram.bot, id=saved["id"], sent_at=saved["at"])
        chat.by_id = dict(sorted(chat.by_id.items()))
    message = chat.by_id[saved["id"]]
    keyboard = parse_keyboard({"inline_keyboard": saved["keyboard"]})
    message.content = Content(Text(saved["text"]), keyboard)
    return message
