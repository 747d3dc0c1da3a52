"""Acts for a town's people by name. Buttons are found by their data, since labels get reworded."""

import re

from tests.releases.saved import message_json


class Recorder:
    """Acts for people by name, and keeps the buttons and links that the tests will use."""

    def __init__(self, club, coach):
        self.club, self.coach = club, coach
        self.people, self.groups = {}, {}
        self.buttons, self.links = {}, {}
        self.records, self.points = {}, {}  # By the number of players.
        self.all_data = set()
        club.telegram.listeners.append(self._note)

    def chat(self, name):
        return self.groups.get(name) or self.people[name].chat

    def named(self, names):
        return [self.people[name] for name in names.split()]

    def id(self, name):
        return self.people[name].id

    async def add_people(self, names, *, started=True):
        for name in names.split():
            assert name not in self.people
            self.people[name] = self.club.person(name, username=name.lower())
            if started:
                self.people[name].start()
        await self.club.settle()

    async def add_group(self, title, names, **details):
        """The first is its admin. Its turns have no clock, so that it stays as it is left."""
        await self.add_people(names)
        self.groups[title] = self.club.group(self.named(names), title, **details)
        await self.say(names.split()[0], title, "/settings")
        for pattern in ("se:clock", "ck:"):
            await self.press(names.split()[0], title, pattern)

    async def say(self, who, where, text, **details):
        await self.club.say(self.people[who], self.chat(where), text, **details)

    async def press(self, who, where, pattern):
        return await self.club.tap_data(self.people[who], *self._find(where, pattern))

    def keep(self, name, who, where, pattern):
        message, data = self._find(where, pattern)
        assert name not in self.buttons
        self.buttons[name] = {"person": who, "message": message_json(message), "data": data}

    def keep_link(self, name, who, where, prefix):
        self.links[name] = {"person": who, "value": self._link(where, prefix)}

    async def seat(self, title, names, arguments):
        await self.club.table(arguments, people=self.named(names), group=self.groups[title])

    async def pair_up(self, title, names):
        names = names.split()
        for first, second in zip(names[::2], names[1::2], strict=True):
            await self.say(first, title, f"/register @{second.lower()}")
            await self.say(second, title, f"/register @{first.lower()}")

    async def open_tournament(self, title, arguments):
        panel = Panel(self, self.groups[title].owner.first_name)
        await self.say(panel.who, title, f"/tournament {arguments}")
        link = self._link(title, "panel-")
        await self.say(panel.who, panel.who, f"/start {link}")
        panel.id = int(link.removeprefix("panel-"))
        return panel

    def _find(self, where, pattern):
        for message in reversed(self.chat(where).bot_messages):
            for button in message.buttons:
                if re.fullmatch(pattern, button.data or ""):
                    return message, button.data
        raise LookupError(f"no button is {pattern!r} in {self.chat(where).bot_messages}")

    def _link(self, where, prefix):
        urls = (b.url or "" for m in reversed(self.chat(where).bot_messages) for b in m.buttons)
        return next(url.partition("?start=")[2] for url in urls if f"?start={prefix}" in url)

    def _note(self, _, message):
        self.all_data.update(button.data for button in message.buttons if button.data)


class Panel:
    """An organiser's panel. It goes straight to a button, wherever the pages have put it."""

    def __init__(self, recorder, who):
        self.r, self.who, self.id = recorder, who, None

    async def do(self, *orders):
        """Each is an action with its two numbers, as in "paid:3:1", and must reach the log."""
        for order in orders:
            await self._tap(f"To:{self.id}:{order}")
            await self._check_logged(order.partition(":")[0])

    async def answer(self, page, text):
        await self._tap(f"Tg:{self.id}:{page}")
        await self.r.say(self.who, self.who, text)
        await self._check_logged(page.partition(":")[0])

    async def _tap(self, data):
        person = self.r.people[self.who]
        panel = next(m for m in reversed(person.chat.bot_messages) if "Tg:" in str(m.buttons))
        await self.r.club.tap_data(person, panel, data)
        last = person.chat.last
        if yes := next((label for label in last.labels if label.startswith("Yes")), None):
            await self.r.club.tap(person, last, yes)

    async def _check_logged(self, action):
        logged = """SELECT 1 FROM organiser_actions
            WHERE tournament_id = ? AND ? IN (action, detail ->> '$.setting.name')"""
        assert await self.r.club.query(logged, self.id, action), f"{action} was not done"
