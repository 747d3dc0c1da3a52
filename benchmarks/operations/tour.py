"""A club's people, who try every kind of button that they are shown."""

import re
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from unittest.mock import patch

from benchmarks.operations import history
from bot.chat.tournaments.buttons import Organise
from bot.chat.ui.buttons import split_owner, unpack
from bot.links import friends_start_value
from bot.operations.garbage import Collector
from bot.pictures.render import warm_up
from bot.services.people.ranking import RATE_MORE
from bot.services.routes import DEADLINES
from bot.services.tournaments.advance import apply
from bot.services.tournaments.settings import ChangeSetting
from engine.tournament import Entrant
from engine.tournament.knock_out.layout import bracket_size
from tests.monkey.monkey import _QuickCoach, code_of
from tests.monkey.moves import ANSWERS
from tests.support.club import Club, first_move, turn_of
from tests.support.pages import web_settings

# These would cut a scene short, so they are tapped only where a scene asks for them.
_ENDING = {"c", "m", "l", "cl", "co", "a.e", "x", "la", "ss", "fo", "de", "dy"}
_ENDING |= {"Tw", "Tp", "TA", "To:cancel", "To:pause"}
_ON_SCREEN = 4


class Tour:
    def __init__(self, club, meter, entries, seed):
        self.club = club
        self.meter = meter
        self.entries = entries
        self.bracket_size = bracket_size(entries)
        self.random = Random(seed)
        everyone = history.names(4 * entries + 1, Random(1))
        self.guests = everyone[: 2 * entries]
        self.members = [
            club.person(name, username=f"player{n}", started=True)
            for n, name in enumerate(everyone[2 * entries :])
        ]
        self.organiser, *self.players = self.members
        self.group = club.group(self.members)
        self._touched = {}
        club.telegram.listeners.append(lambda _, message: self._touched.setdefault(message))

    async def value(self, sql, *parameters):
        return (await self.club.query(sql, *parameters))[0][0]

    async def wait(self, seconds=0.01):
        """Returns the bot's messages that have changed since the last wait."""
        await self.club.wait(seconds, leap=True)
        touched, self._touched = self._touched, {}
        return [message for message in touched if message.from_bot and not message.deleted]

    async def say(self, text, person=None, chat=None, **details):
        (person or self.organiser).say(chat or self.group, text, **details)
        return await self.wait()

    async def tell(self, text, person=None, **details):
        """Says it in private."""
        return await self.say(text, person, (person or self.organiser).chat, **details)

    async def tap(self, person, message, data):
        person.tap_data(message, data)
        return await self.wait()

    async def do(self, person, *actions, chat=None):
        """Taps these buttons, without going through the menus that lead to them."""
        for action in actions:
            changed = await self.tap(person, (chat or person.chat).bot_messages[-1], action.pack())
        return changed

    async def set(self, tournament, name, value, which_round=None):
        change = ChangeSetting(name=name, value=value, round=which_round)
        await self.do(self.organiser, Organise.of(tournament, change))

    async def until(self, deadline):
        """Lets time pass until the first deadline of that kind."""
        if due := await self.value("SELECT min(due_at) FROM deadlines WHERE kind = ?", deadline):
            await self.wait(due - self.club.clock.time + 0.01)
        await self.wait(1)

    async def latest_table(self):
        return await self.value("SELECT max(id) FROM tables")

    async def link_to(self, table):
        return friends_start_value(await self.club.app.runner.read(lambda tx: tx.tables.get(table)))

    async def press(self, person, *codes):
        """Taps, for each code in turn, the latest such button that the person can see."""
        for code in codes:
            found = (
                (message, button)
                for chat in (person.chat, self.group)
                for message in reversed(chat.bot_messages[-3 * _ON_SCREEN :])
                for button in message.buttons
                if button.data
                and (f"{button.data}:".startswith(f"{code}:") or code_of(button) == code)
            )
            if (first := next(found, None)) is None:
                print(f"{person.first_name} sees no button {code}.")
                return []
            changed = await self.tap(person, first[0], first[1].data)
        return changed

    async def explore(self, messages, person=None, *, but=()):
        """Taps one button of each kind on these messages, and on those that this brings up."""
        person, tapped = person or self.organiser, set()

        async def visit(messages):
            mine = [message for message in messages if message.chat in (person.chat, self.group)]
            for message, button in [(m, b) for m in mine[-_ON_SCREEN:] for b in m.buttons]:
                code = button.data and code_of(button)
                if not code or {code, code.partition(":")[0]} & {*_ENDING, *but}:
                    continue
                if (kind := _kind_of(button)) not in tapped:
                    tapped.add(kind)
                    await visit(await self.tap(person, message, button.data))
                    if code in ANSWERS and code not in but:
                        await self.tap(person, message, button.data)
                        await visit(await self.tell(ANSWERS[code][0], person))

        await visit(messages)

    async def play(self, people, cards):
        for _ in range(cards):
            if not any(map(turn_of, people)):
                await self.wait(3)
            if person := next(filter(turn_of, people), None):
                await self.tap(person, hand := turn_of(person), first_move(hand))

    async def open(self, terms, person=None, chat=None):
        await self.say(f"/tournament {terms}", person, chat)
        return await self.value("SELECT max(id) FROM tournaments")

    async def competition(self, tournament):
        return await self.club.app.runner.read(lambda tx: tx.competitions.get(tournament))

    async def skip(self, tournament, is_enough):
        """Enters many results at once, which no user can, and so it is not timed."""

        async def play(work):
            stored = await work.tx.tournaments.get(tournament)
            after = history.played_on(stored.competition, self.random, is_enough)
            await apply(work, stored, after)

        with self.meter.paused():
            await self.club.app.runner.run(play)
            await self.wait()

    async def enter(self, tournament, people):
        """Enters many pairs at once. That is not timed either."""

        async def enter(work):
            stored = await work.tx.tournaments.get(tournament)
            for person in people:
                await work.tx.followers.add(tournament, person.id)
            pairs = (Entrant((a.id, b.id)) for a, b in zip(people[::2], people[1::2], strict=True))
            await apply(work, stored, stored.competition.enter_all(pairs, self.random))

        with self.meter.paused():
            await self.club.app.runner.run(enter)
            await self.wait()

    async def follow_links(self, messages, person):
        for url in [button.url or "" for message in messages for button in message.buttons]:
            if found := re.search(r"\?start(?:app)?=(.+)", url):
                await self.tell(f"/start {found[1]}", person)

    async def cancel(self, tournament):
        if await self.value("SELECT phase = 'live' FROM tournaments WHERE id = ?", tournament):
            await self.tell(f"/start panel-{tournament}")
            await self.do(self.organiser, Organise.to_cancel(tournament))
            await self.press(self.organiser, "To:cancel")


def _kind_of(button):
    """Buttons are of one kind if they differ only in numbers."""
    values = unpack(split_owner(button.data)[0]).model_dump().values()
    return code_of(button), *(int if type(value) is int else str(value) for value in values)


@asynccontextmanager
async def new_tour(folder, meter, entries, matches, seed):
    warm_up()  # As the bot does when it starts.
    club = Club(folder / "club.db", pictures=True, thinker=_QuickCoach(), **web_settings())
    club.commits_in_a_thread = True
    club._parts = replace(club._parts, guards_taps=False)
    tour = Tour(club, meter, entries, seed)
    with meter.paused():
        await history.copy_to(club.database, tour.group, tour.members, tour.guests, matches)
    collector = Collector()
    await club.start()
    club.app.runner.on_commit.append(lambda _: collector.note_job())
    for person in tour.members[:16]:
        await tour.tell("/start", person)
    rate_more = DEADLINES[RATE_MORE]

    async def rate_slowly(work, deadline):
        """Time must pass, or else the bot would not rest, and all else would wait for the end."""
        club.clock.time += 0.1
        await rate_more(work, deadline)

    try:
        with patch.dict(DEADLINES, {RATE_MORE: rate_slowly}):
            yield tour
    finally:
        await club.stop()
        await club.telegram.stop()
