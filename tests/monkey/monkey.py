"""A dozen people in two groups, the single steps that they can take, and the record of a run.

A seed always gives the same run. For that, the bot finishes with one thing before it gets the
next, and no choice depends on a message's id, a token or the order of a set.
"""

import logging
import re
import sqlite3
import traceback
from collections import Counter, defaultdict, deque
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

from engine.players.coach import Hint
from tests.monkey.checks import CHECKS
from tests.monkey.transcript import Transcript, name_of, normalised
from tests.support.club import NAMES, Club, QuickThinker
from tests.support.pages import web_settings
from tests.support.peeking import PeekWatch

_NAMES = (*NAMES, "Irene $IRE", "Luca #juve", "Nicolò", "<b>=Zoe & Co")
_LAST_STEPS = 25
_OLD_BUTTONS = 3000
_MOST_STOPS_IN_A_LEAP = 60
_INSTANT = 0.001
DOUBLE_TAPS = 0.08  # The share of taps, in a chat or on a page.


def code_of(button):
    """Its kind: `j`, or `To:pause` and `Tg:pairs` on the panel, or `link:panel`."""
    if button.web_app:
        return None  # `tests/monkey/pages.py` opens those.
    if button.url:
        link = re.search(r"\?start=([a-z]+)", button.url)
        return link and f"link:{link[1]}"
    code, *fields = button.data.split(":")
    return f"{code}:{fields[1]}" if code in ("To", "Tg") else code


class Monkey:
    def __init__(self, club, database, seed, transcript):
        self.club = club
        self.seed = seed
        self.random = Random(seed)
        self.transcript = Transcript(club.telegram, transcript)
        self.peeking = PeekWatch(club)
        self.people = [
            club.person(name, username=f"player{n}", language="it" if n % 3 == 2 else "en")
            for n, name in enumerate(_NAMES)
        ]
        self.groups = [
            club.group(self.people[:10], "Bar Sport"),
            club.group(self.people[:1:-1], "Circolo", supergroup=False),
        ]
        self.groups[0].admins.add(self.people[5])
        self.steps = 0
        self.faults = {}  # The first report of each kind.
        self.offered = set()
        self.tapped = Counter()
        self.old_buttons = deque(maxlen=_OLD_BUTTONS)
        self.without_a_page = {}  # Since when, for each seat that counts as on one.
        self.hands_seen = defaultdict(set)
        self._database = database
        self._began = club.clock.time
        self._last_steps = deque(maxlen=_LAST_STEPS)

    def sql(self, query, **parameters):
        return self._database.execute(query, parameters).fetchall()

    def column(self, query, **parameters):
        return [value for (value,) in self.sql(query, **parameters)]

    def members(self, group):
        return [person for person in self.people if person in group.members]

    def fault(self, kind, details):
        if kind not in self.faults:
            heading = f"Seed {self.seed}, step {self.steps}: {kind}"
            self.faults[kind] = "\n".join((heading, str(details), "Last steps:", *self._last_steps))

    async def step(self, words, act, *, at_once=False):
        """Returns the messages that it changed. People take most of a second over each step."""
        await self._pass(0.25 if at_once else self.random.uniform(0.75, 0.95))
        self._begin(words)
        act()
        return await self._settle()

    async def on_page(self, words, act, *, at_once=False):
        """A step that has to be awaited. Returns what it did."""
        await self._pass(0 if at_once else self.random.uniform(0.2, 0.9))
        self._begin(words)
        result = await act()
        await self._settle()
        return result

    async def say(self, person, chat, text, **details):
        if chat is person.chat and chat.blocked:
            await self.step(f"{person.first_name} unblocks the bot", person.unblock)
        if chat is not person.chat and person not in chat.members:
            await self.step(f"{person.first_name} joins {chat.title}", lambda: chat.add(person))
        how = "".join(f" ({detail})" for detail in details)
        words = f"{person.first_name} in {name_of(chat)}{how}: {text}"
        return await self.step(words, lambda: person.say(chat, text, **details))

    async def tap(self, person, message, button, *, twice=False):
        """A link to the bot is followed, whether it is the button or the answer to it."""
        self.tapped[code_of(button)] += 1
        if button.url:
            return await self.say(person, person.chat, f"/start {button.url.partition('=')[2]}")
        chat, keyboard = message.chat, message.buttons
        before = set(self.transcript.messages(chat))
        is_in_sight = button in keyboard and not message.deleted
        tap, changed = await self._press(person, message, button)
        if tap.start_value and self.random.random() < 0.9:
            return await self.say(person, person.chat, f"/start {tap.start_value}")
        if is_in_sight and (twice or self.random.random() < DOUBLE_TAPS):
            new = [each for each in changed if each.chat is chat and each not in before]
            changed += await self._tap_again(person, message, button, keyboard.index(button), new)
        return changed

    async def _tap_again(self, person, message, first, place, new):
        """It hits whatever has come under the finger. On a new message, that must do nothing."""
        under = [(each, button) for each in new for button in each.buttons if button.data]
        if not under:
            self.tapped["twice:same message"] += 1
            second = next((b for b in message.buttons[place : place + 1] if b.data), first)
            return (await self._press(person, message, second, at_once=True))[1]
        self.tapped["twice:new message"] += 1
        message, second = self.random.choice(under)
        _, changed = await self._press(person, message, second, at_once=True)
        if changed and code_of(second) != code_of(first):
            self.fault("a double tap acted on a message that had just come", (first, second))
        return changed

    async def _press(self, person, message, button, *, at_once=False):
        taps, where = [], self.transcript.label(message)
        changed = await self.step(
            f"{person.first_name} taps [{button.label} | {button.data}] on {where}",
            lambda: taps.append(person.tap_data(message, button.data)),
            at_once=at_once,
        )
        (tap,) = taps
        if not tap.answered:
            self.fault("a tap got no answer", button)
        if tap.text or tap.url:
            self._note(f"  {'alert' if tap.show_alert else 'pop-up'}: {tap.text or tap.url}")
        return tap, changed

    async def wait(self, seconds):
        self._begin(f"{seconds:.1f} s pass")
        await self._pass(seconds)

    async def leap(self, seconds):
        """It stops for each timer that is no player's, as those would race with the players'."""
        self._begin(f"the clock leaps by up to {seconds} s")
        clock = self.club.clock
        end = clock.time + seconds
        for _ in range(_MOST_STOPS_IN_A_LEAP):
            due = min(self.next_timer(), end)
            await self._move_to(due - _INSTANT)
            await self._move_to(due)
            if due == end:
                break

    async def restart(self, seconds, meanwhile=None):
        """`meanwhile` is a person, a chat and a text. It is left out if a timer would race it."""
        back_at = self.club.clock.time + seconds
        self._begin(f"the bot is off for {seconds} s")
        await self.club.stop()
        if meanwhile and self.next_timer() > back_at:
            person, chat, text = meanwhile
            self._note(f"  meanwhile {person.first_name} in {name_of(chat)}: {text}")
            person.say(chat, text)
        self.club.clock.move_to(back_at)
        self.without_a_page = {}
        await self.club.start()
        await self._settle()

    def next_timer(self):
        """When the bot next acts by itself, other than on a player's time."""
        due = self.column("SELECT due_at FROM deadlines WHERE counted_from IS NULL")
        return min(due, default=float("inf"))

    async def _pass(self, seconds):
        clock = self.club.clock
        end = clock.time + seconds
        while clock.time < clock.next_waking <= end:
            await self._move_to(clock.next_waking)
        clock.move_to(end)

    async def _move_to(self, moment):
        if moment > self.club.clock.time:
            self.club.clock.move_to(moment)
            await self._settle()

    async def _settle(self):
        await self.club.settle()
        changed = self.transcript.catch_up(self.club.clock.time - self._began)
        for message in changed:
            for button in filter(code_of, message.buttons):
                self.offered.add(code_of(button))
                self.old_buttons.append((message, button))
        for check in CHECKS:
            for kind, details in check(self, changed):
                self.fault(kind, details)
        return changed

    def _begin(self, words):
        self.steps += 1
        self._note(f"{self.steps}. {words}")

    def _note(self, line):
        self._last_steps.append(normalised(line))
        self.transcript.write(line)


class _QuickCoach(QuickThinker):
    """Has an answer, so that hints and reviews get shown."""

    async def hint(self, view, seed):
        return Hint(view.hand[0], 0.5)

    async def review(self, turns, seed):
        return []


class _LoggedErrors(logging.Handler):
    def __init__(self, monkey):
        super().__init__(logging.ERROR)
        self._monkey = monkey

    def emit(self, record):
        kind = record.msg
        if record.exc_info and (frames := traceback.extract_tb(record.exc_info[2])):
            kind = f"{record.exc_info[0].__name__} in {Path(frames[-1].filename).name}"
            kind += f", {frames[-1].name}"
        self._monkey.fault(f"an error was logged: {kind}", self.format(record))


@asynccontextmanager
async def new_monkey(folder, seed, transcript=None):
    club = Club(folder / f"monkey{seed}.db", thinker=_QuickCoach(), **web_settings())
    await club.start()
    with closing(sqlite3.connect(club.database)) as database:
        monkey = Monkey(club, database, seed, transcript)
        logging.getLogger().addHandler(errors := _LoggedErrors(monkey))
        try:
            yield monkey
        finally:
            await club.stop()
            logging.getLogger().removeHandler(errors)
            await club.telegram.stop()
