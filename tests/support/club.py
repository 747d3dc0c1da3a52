"""The real bot, with its real database, against the playground."""

import asyncio
import re
from contextlib import AsyncExitStack
from functools import partial
from itertools import chain, repeat
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import aiohttp

from bot.app import INTAKE, Parts, running
from bot.chat.delivery.painter import Painter
from bot.config import Settings
from bot.playground import FloodLimits, Playground
from engine.players.levels import Level, choose_move
from storage.database import Database
from tests.support.clock import ManualClock
from tests.support.databases import new_database

NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Hugo")
TURN = re.compile(r"\W*(Your turn|Tocca a te)")
BIDDING = re.compile("^(Your cards|In mano): ", re.MULTILINE)
SIZES = {"duel": 2, "trio": 3, "chiamata": 5, "six": 6}
_HUNG_SECONDS = 60
_EAGER_LOOKS = 200  # Turns of the loop. Work that takes more is probably in a thread.
LOOK_SECONDS = 0.75  # What a person needs to take in buttons that their last tap has changed.


class QuickThinker:
    """Spares each test the strong player's process."""

    def warm_up(self):
        pass

    async def choose(self, level, view, seed):
        return choose_move(Level.GOOD, view, Random(seed))

    async def full_strength(self, view, seed):
        return choose_move(Level.GOOD, view, Random(seed))

    async def hint(self, view, seed):
        return None

    async def review(self, turns, seed):
        return None

    async def close(self):
        pass


def _commit_on_the_loop(database):
    """With no sync to wait for, the trip to a thread would cost far more than the commit."""

    async def commit():
        try:
            await asyncio.sleep(0)  # Other tasks still get their turns before it, and after.
        finally:
            database._connection.commit()  # As in a thread, cancelling does not stop it.
        await asyncio.sleep(0)

    database._threaded.commit = commit
    database._quick_seconds = 0  # As with a slow disk, which lets more happen in between.


def card_buttons(message):
    return [button for button in message.buttons if (button.data or "").startswith("c:")]


def move_buttons(message):
    """Its cards or, in chiamata, its bids or suits."""
    return [button for button in message.buttons if (button.data or "").startswith(("c:", "m:"))]


def hands_of(person):
    messages = person.chat.bot_messages
    return [
        message for message in messages if card_buttons(message) or BIDDING.search(message.text)
    ]


def first_move(hand):
    """The data of its first button for a move. In an auction only the ace is bid."""
    found = move_buttons(hand)
    passes = [button for button in found if button.data.endswith(":pass")]
    return (passes if passes and not found[0].data.endswith(":A") else found)[0].data


def hand_of(person):
    return hands_of(person)[-1]


def turn_of(person):
    """The hand in which it is this person's turn, if there is one."""
    return next((hand for hand in reversed(hands_of(person)) if TURN.match(hand.text)), None)


class Club:
    def __init__(
        self, database, *, paced=False, pictures=False, profile=True, thinker=None, **settings
    ):
        self.clock = ManualClock()
        self.telegram = Playground(lambda: self.clock.time, FloodLimits() if paced else None)
        self.database = database
        self.app = None
        self.commits_in_a_thread = False  # As the program does. Tests are quicker without.
        self._settings = settings
        painter = partial(Painter, patient=True) if pictures else None
        self._parts = Parts(
            self.clock,
            Random(1),
            thinker or QuickThinker(),
            paced,
            painter,
            publishes_profile=profile,
        )
        self._stack = AsyncExitStack()
        self._named = 0
        self.web_url = settings.get("web_url")
        self.pages = []  # Those of `tests.support.pages` that are open.
        self._last_taps = {}
        self._last_in_chats = {}

    async def start(self):
        if not self.telegram.url:
            await self.telegram.start()
        settings = {"token": self.telegram.token, "db": self.database, "api_url": self.telegram.url}
        if not self.database.exists():
            self.database.write_bytes(new_database())
        bot = running(Settings(**settings | self._settings), self._parts)
        unlimited = aiohttp.TCPConnector(limit=0)
        self.http = await self._stack.enter_async_context(
            aiohttp.ClientSession(connector=unlimited)
        )
        with patch("bot.app.Database", SimpleNamespace(open=self._open_database)):
            self.app = await self._stack.enter_async_context(bot)
        await self.settle()

    async def _open_database(self, path):
        database = await Database.open(path)
        database._connection.execute("PRAGMA synchronous = OFF")  # No test cuts the power.
        if not self.commits_in_a_thread:
            _commit_on_the_loop(database)
        return database

    async def stop(self):
        for page in self.pages:
            await page._socket.close()
        self.pages.clear()
        await self._stack.aclose()
        self.app = None

    async def restart(self):
        await self.stop()
        await self.start()

    async def settle(self):
        """Returns once the bot has done all that it can without time passing."""
        await self._come_to_rest()
        while self.pages:
            await self._catch_up_pages()
            await self._come_to_rest()
            if not [page for page in self.pages if await page.keep_up()]:
                break

    async def _catch_up_pages(self):
        for page in self.pages:
            await page.catch_up()
        self.pages = [page for page in self.pages if page.close_code is None]

    async def _come_to_rest(self):
        pauses = chain(repeat(0, _EAGER_LOOKS), repeat(0.001))
        async with asyncio.timeout(_HUNG_SECONDS):
            while self.app and not (self._is_idle() and await self._stays_idle()):  # noqa: ASYNC110
                await asyncio.sleep(next(pauses))

    async def wait(self, seconds, *, leap=False):
        """Lets time pass. A leap skips the moments in between, which is quicker for hours."""
        end = self.clock.time + seconds
        await self.settle()
        while self.clock.time < end:
            self.clock.move_to(end if leap else min(end, self.clock.next_waking))
            await self.settle()

    async def wait_for(self, condition, most_seconds=120):
        """Lets time pass until `condition()` gives something, and returns that."""
        end = self.clock.time + most_seconds
        await self.settle()
        while not (found := condition()):
            assert self.clock.next_waking <= end, f"nothing came of waiting {most_seconds} s"
            self.clock.move_to(self.clock.next_waking)
            await self.settle()
        return found

    def person(self, name=None, **details):
        if name is None:
            lap, place = divmod(self._named, len(NAMES))
            name = NAMES[place] + (str(lap + 1) if lap else "")
            self._named += 1
        return self.telegram.add_person(name, **details)

    async def people(self, count, **details):
        """People who have pressed Start."""
        people = [self.person(**details) for _ in range(count)]
        for person in people:
            person.start()
        await self.settle()
        return people

    def group(self, members, title="Bar Sport", **details):
        """The first member is its admin."""
        return self.telegram.add_group(title, members, **details)

    async def say(self, person, chat, text, **details):
        message = person.say(chat, text, **details)
        await self.settle()
        return message

    async def tap(self, person, message, label):
        await self.look_at(person, message)
        self._note_tap(person, message)
        tap = person.tap(message, label)
        await self.settle()
        return tap

    async def tap_data(self, person, message, data):
        await self.look_at(person, message)
        self._note_tap(person, message)
        tap = person.tap_data(message, data)
        await self.settle()
        return tap

    async def look_at(self, person, message):
        """Pauses if its buttons or its chat have changed since the person tapped a moment ago."""
        at, ids = self._last_in_chats.get((person, message.chat.id), (0, None))
        since = self.clock.steady() - at
        if ids not in (None, list(message.chat.by_id)) and 0 < since < LOOK_SECONDS:
            await self.wait(LOOK_SECONDS - since)
        at, buttons = self._last_taps.get((person, message.chat.id, message.id), (0, None))
        # Where calls fail, the last tap may have reached the bot only just now.
        is_late = self.telegram.faults._rate and buttons is not None
        left = LOOK_SECONDS if is_late else at + LOOK_SECONDS - self.clock.steady()
        if buttons not in (None, list(message.buttons)) and left > 0:
            await self.wait(left)

    def _note_tap(self, person, message):
        tapped = (self.clock.steady(), list(message.buttons))
        self._last_taps[person, message.chat.id, message.id] = tapped
        self._last_in_chats[person, message.chat.id] = (tapped[0], list(message.chat.by_id))

    async def table(self, arguments="1", *, people=None, group=None, **details):
        """A full table, seated in the order given. Returns its people and its group."""
        size = next((size for game, size in SIZES.items() if game in arguments), 4)
        people = people or await self.people(size)
        group = group or self.group(people)
        people[0].say(group, f"/play {arguments}", **details)
        for person in people[1:]:
            person.say(group, "/join", **details)
        await self.wait_for(lambda: all(map(hands_of, people)))
        return people, group

    async def on_turn(self, people):
        """Waits for one of them to have the turn, and returns who."""
        person = await self.wait_for(lambda: next(filter(turn_of, people), None))
        await self.look_at(person, turn_of(person))
        return person

    async def play_card(self, people):
        """Whoever has the turn, or gets it next, plays their first card. Returns who."""
        person = await self.on_turn(people)
        hand = turn_of(person)
        data = first_move(hand)
        await self.tap_data(person, hand, data)
        await self.wait_for(lambda: hand.deleted or data not in [b.data for b in hand.buttons])
        return person

    async def play_cards(self, people, count):
        for _ in range(count):
            await self.play_card(people)

    async def play_until(self, people, condition, most_seconds=120):
        """Everyone plays on, at all their tables, until `condition()` gives something."""
        tapped = set()

        def fresh_turns():
            turns = ((p, h) for p in people for h in hands_of(p) if TURN.match(h.text))
            return [(p, h) for p, h in turns if first_move(h) not in tapped]

        while not (found := condition()):
            await self.wait_for(lambda: condition() or fresh_turns(), most_seconds)
            looked_at = None
            while looked_at != self.clock.time:  # One player's pause may change another's chat.
                looked_at = self.clock.time
                for person, hand in [] if condition() else fresh_turns():
                    await self.look_at(person, hand)
            for person, hand in [] if condition() else fresh_turns():
                tapped.add(data := first_move(hand))
                self._note_tap(person, hand)
                person.tap_data(hand, data)
            await self.settle()
        return found

    async def query(self, sql, *parameters):
        rows = await self.app.runner.read(lambda tx: tx.tables._run(sql, parameters))
        return [tuple(row) for row in rows]

    def _is_idle(self):
        if self.app.tasks._failure:
            raise self.app.tasks._failure
        if self.telegram.webhook.is_busy:
            return False
        return all(
            self.clock.is_asleep(task) or (task.get_name() == INTAKE and self._is_polling())
            for task in self.app.tasks.running
        )

    def _is_polling(self):
        poller = self.telegram.updates._poller
        return poller is not None and not poller.done()

    async def _stays_idle(self):
        await asyncio.sleep(0)
        return self._is_idle()


def said(chat, words):
    """The bot's messages in the chat that have these words."""
    return [message for message in chat.bot_messages if words in message.text]
