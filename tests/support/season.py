"""A club that plays evening after evening with real cards."""

import re

from tests.support.cards_night import CardsNight, with_button

WEEK = 7 * 24 * 3600
_ROW = re.compile(r"^(\d+)\. (.+?) · ([\d.,]+) · (.*)$", re.MULTILINE)


def rows_in(text):
    """Each line of a season's table, as its place, name, points and results."""
    return _ROW.findall(text)


class Season(CardsNight):
    @classmethod
    async def begin(cls, club, arguments="Winter", **details):
        season = cls(club, pairs=1, **details)
        for person in (season.organiser, *season.people):
            person.start()
        await club.settle()
        if arguments is not None:
            await season.type(f"/season new {arguments}")
        return season

    @property
    def last(self):
        return self.group.bot_messages[-1]

    async def evening(self, *entries, kind="league", opener=None):
        """Plays a tournament in which each entry beats those after it."""
        await self.open_evening(*entries, kind=kind, opener=opener)
        await self.finish(*entries)

    async def open_evening(self, *entries, kind="league", opener=None):
        await self.club.wait(60)
        singles = "" if "&" in entries[0] else "singles"
        command = f"/tournament {len(entries)} {kind} 1 cards {singles}"
        await self.club.say(opener or self.organiser, self.group, command)
        await self.add(entries)

    async def finish(self, *entries):
        def score(first, second):
            return "1-0" if entries.index(first) < entries.index(second) else "0-1"

        while await self.club.query("SELECT 1 FROM tournaments WHERE phase = 'live'"):
            await self.play_tables(score)

    async def points(self):
        return {name: points for _, name, points, _ in rows_in(await self.type("/season"))}

    async def press(self, *labels, person=None, chat=None):
        """Taps each label on the latest message that has it. Returns the last tap."""
        for label in labels:
            message = with_button(chat or self.group, label)
            tap = await self.club.tap(person or self.organiser, message, label)
        return tap
