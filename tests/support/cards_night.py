"""A night with real cards, driven as its secretary and its players would drive it."""

import re

from tests.support.night import Night

SURNAMES = [
    start + end
    for start in ("Bal", "Cor", "Dan", "Fer", "Gal", "Lom", "Mar", "Pel")
    for end in ("etti", "oni", "ucci", "aro", "ese", "ini")
]
PLAYING_SECONDS = 181  # Long enough for a called match to have been played.
TOTALS = {4: "2-1", 5: "6 3 0 -3 -6", 6: "6 3 1 -1 -3 -6"}  # By the players at a table.
_TABLE = re.compile(r"^Table (\d+): (.+?) vs (.+?) · ", re.MULTILINE)


def guest_pairs(count):
    return [f"{SURNAMES[2 * n]} & {SURNAMES[2 * n + 1]}" for n in range(count)]


class CardsNight(Night):
    async def type(self, text, chat=None, **details):
        """The organiser's message. Returns the bot's new ones in that chat, as one text."""
        chat = chat or self.group
        await self.club.wait(4)  # Nobody types more than twenty commands a minute.
        sent = await self.club.say(self.organiser, chat, text, **details)
        return "\n".join(message.text for message in chat.bot_messages if message.id > sent.id)

    async def answer(self, text, *labels):
        """Opens a page of the panel, and types the answer to its question."""
        await self.organise(*labels)
        return await self.type(text, self.organiser.chat)

    async def tap_listed(self, label, *labels):
        """Turns the pages of one of the panel's lists until it has that button."""
        if labels:
            await self.organise(*labels)
        while not any(label in each for each in self.panel.labels):
            await self.club.tap(self.organiser, self.panel, "▶️")
        await self.club.tap(self.organiser, self.panel, label)

    async def add(self, lines):
        return await self.type("\n".join(["/add", *lines]))

    async def tables(self):
        """The two entries at each table, as /tables gives them."""
        found = _TABLE.findall(await self.type("/tables"))
        return {int(number): (first, second) for number, first, second in found}

    async def play_tables(self, score_of):
        """Types a result for every table. Returns the matches that were there."""
        tables = await self.tables()
        await self.club.wait(PLAYING_SECONDS, leap=True)
        lines = (f"{number} {score_of(*entries)}" for number, entries in tables.items())
        assert f"✅ {len(tables)} result" in await self.type("/result " + "\n".join(lines))
        return list(tables.values())

    async def phase(self):
        return (await self.club.query("SELECT phase FROM tournaments"))[0][0]


async def tables_of(night):
    """The players at each table, in the order of /tables."""
    found = re.findall(r"^Table (\d+): (.+?) · ", await night.type("/tables"), re.MULTILINE)
    return {int(number): re.split(", | & | vs ", names) for number, names in found}


async def play_round(night):
    tables = await tables_of(night)
    await night.club.wait(PLAYING_SECONDS, leap=True)
    lines = (f"{number} {TOTALS[len(names)]}" for number, names in tables.items())
    assert f"✅ {len(tables)} result" in await night.type("/result " + "\n".join(lines))
    return tables


def with_button(chat, label):
    return next(m for m in reversed(chat.bot_messages) if any(label in b for b in m.labels))


def last_file(chat):
    """The panel follows a file, so that is not the chat's last message."""
    return next(m for m in reversed(chat.bot_messages) if m.document)
