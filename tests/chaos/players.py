"""People who see only their chats, tap once, and never repeat a tap or a command."""

import asyncio
import time

import aiohttp

from bot.playground import Change
from bot.playground.mini_app import init_data
from tests.chaos.pages import stay_at_table
from tests.support.club import TURN, card_buttons, hands_of, move_buttons, said
from tests.support.shell import until

# Each kind of casual match: its people, and what its opener types.
_CASUAL = {
    "duel": (2, "1 duel"),
    "trio": (3, "1 trio"),
    "four": (4, "2"),
    "mixed": (3, "1"),
    "chiamata": (5, "2 chiamata"),
    "six": (6, "1 six"),
}
# Each tournament in rounds: its people, what follows its size, and how many matches it takes.
_IN_ROUNDS = {
    "league": (4, "league 1 singles", 6),
    "swiss": (4, "swiss 1 singles", 4),
    "mixer": (5, "mixer 1 3 rounds", 3),
    "chiamata": (6, "chiamata 1 2 rounds", 4),
}


class Players:
    def __init__(self, telegram, random):
        self.cards = {}  # By table, deal and move: the tap that was made.
        self.page_moves = {}  # Likewise: the move that was made on a page.
        self.changes = 0
        self.last_tap_at = time.monotonic()
        self.casual_groups = []
        self.hall = None
        self.daily = []  # Those who play the deal of the day.
        self.rounds = []  # Each tournament in rounds: its group, and how many matches it takes.
        self._telegram = telegram
        self._random = random
        self._may_reenter = set()  # Once for each match played.
        self._count = 0
        telegram.listeners.append(self._look)

    async def casual_match(self, kind):
        """Opened by command, and filled by commands or by taps."""
        people, arguments = _CASUAL[kind]
        opener, *others = people = self._arrive(people)
        group = self._telegram.add_group("Bar Sport", people)
        self.casual_groups.append((group, len(people)))
        opener.say(group, f"/play {arguments}")
        lobby = await _seen(lambda: next((m for m in group.bot_messages if m.buttons), None))
        if kind == "mixed":  # Were this tap to act twice, somebody would be left standing.
            opener.tap(lobby, next(label for label in lobby.labels if "🤖" in label))
        for person in others:
            person.say(group, "/join")
        await _seen(lambda: said(group, "🏆") and _all_put_away(people))

    async def match_on_pages(self, url):
        """Two of the four sit at the live table. They tap in the chat too, if it asks first."""
        opener, *others = people = self._arrive(4)
        group = self._telegram.add_group("Bar Centrale", people)
        self.casual_groups.append((group, len(people)))
        opener.say(group, "/play 1")
        await _seen(lambda: any(message.buttons for message in group.bot_messages))
        for person in others:
            person.say(group, "/join")
        await _seen(lambda: all(map(hands_of, people)))
        async with aiohttp.ClientSession() as http, asyncio.TaskGroup() as tasks:
            signed = (init_data(self._telegram.token, each.to_json()) for each in people[:2])
            pages = [tasks.create_task(stay_at_table(http, url, s, self._choose)) for s in signed]
            await _seen(lambda: said(group, "🏆"))
            for page in pages:
                page.cancel()

    async def in_rounds(self, kind):
        """A tournament in rounds, which people enter alone. It is the whole of a season."""
        size, terms, matches = _IN_ROUNDS[kind]
        people = self._arrive(size)
        group = self._telegram.add_group("Oratorio", people)
        self.rounds.append((group, matches))
        group.owner.say(group, "/season new Winter")
        people[0].say(group, f"/tournament {size} {terms}")
        await _seen(lambda: said(group, "places"))  # Or a webhook may bring an entry first.
        for person in people:
            person.say(group, "/register")
        await _seen(lambda: said(group, "Champion") and _all_put_away(people))
        group.owner.say(group, "/season end")
        await _seen(lambda: any("➕ New season" in m.labels for m in group.bot_messages))

    async def deal_of_the_day(self):
        """Each joins the group's scores, plays Master, and waits to be told par."""
        self.daily = people = self._arrive(2)
        group = self._telegram.add_group("Dopolavoro", people)
        for person in people:
            person.say(group, "/daily")
            person.say(person.chat, "/daily")
        await _seen(lambda: all(said(person.chat, "from your seat") for person in people))

    async def tournament(self, size):
        """With too few pairs to fill it, unless those that lose come back."""
        people = self._arrive(2 * size.bit_length())
        self.hall = hall = self._telegram.add_group("Circolo", people)
        people[0].say(hall, f"/tournament {size} reentry 1")
        for first, second in zip(people[::2], people[1::2], strict=True):
            first.say(hall, f"/register @{second.username}")
            second.say(hall, f"/register @{first.username}")
        await _seen(lambda: said(hall, "Champions") and _all_put_away(people))

    def _arrive(self, count):
        numbers = range(self._count, self._count + count)
        self._count += count
        people = [self._telegram.add_person(f"P{n:02}", username=f"player{n}") for n in numbers]
        for person in people:
            person.start()
        return people

    def _choose(self, turn, moves):
        """A page sends its move again if the bot died with it, as the real page does."""
        if turn in self.cards:
            return None
        self.changes += 1
        self.last_tap_at = time.monotonic()
        return self.page_moves.setdefault(turn, self._random.choice(moves))

    def _look(self, change, message):
        self.changes += 1
        if change is Change.DELETED or not message.from_bot or message.chat.id < 0:
            return
        person = message.chat.user
        if TURN.match(message.text) and (buttons := move_buttons(message)):
            buttons += [b for b in buttons if b.data.endswith(":pass")] * 2  # Short auctions.
            data = self._random.choice(buttons).data
            turn = tuple(map(int, data.split(":")[1:4]))
            if turn not in self.cards and turn not in self.page_moves:
                self.cards[turn] = person.tap_data(message, data)
                self._may_reenter.add(person)
                self.last_tap_at = time.monotonic()
        if person in self._may_reenter and any("Re-enter" in label for label in message.labels):
            self._may_reenter.remove(person)
            person.tap(message, "Re-enter")


def _all_put_away(people):
    """An older hand may stay for ever: one sent just before a kill has an id that nobody knows."""
    return not any(card_buttons(person.chat.last) for person in people)


async def _seen(condition):
    return await until(condition, seconds=None)
