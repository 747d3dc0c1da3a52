"""A tournament night, driven as its people would drive it."""

from bot.services.tables.play import Turn, make_move
from tests.support.club import hands_of, said

_NAMES = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Hugo")
_LAST_MOVE = 39

DECIDED = "matches WHERE decided_in NOT NULL"
MEETINGS = """SELECT sides ->> '$[0][0][1]', nullif(sides ->> '$[1][0][1]', 0)
FROM matches WHERE stage = 'rounds'"""
# Each side's score in each decided match, by match and then by entry.
SCORES = """SELECT scores ->> key AS score FROM matches, json_each(sides) WHERE decided_in NOT NULL
ORDER BY matches.id, value ->> '$[0][1]'"""


class Night:
    def __init__(self, club, pairs, **details):
        self.club = club
        self.organiser = club.person("Olivia", username="olivia", **details)
        names = (f"{_NAMES[n % 8]}{n // 8 or ''}" for n in range(2 * pairs))
        self.people = [club.person(name, username=name.lower(), **details) for name in names]
        self.pairs = list(zip(self.people[::2], self.people[1::2], strict=True))
        self.group = club.group([self.organiser, *self.people])

    @classmethod
    async def open(cls, club, arguments, pairs, *, entered=0, **details):
        night = cls(club, pairs, **details)
        for person in (night.organiser, *night.people):
            person.start()
        await club.settle()
        await club.say(night.organiser, night.group, f"/tournament {arguments}")
        await night.enter(*night.pairs[:entered])
        return night

    @property
    def board(self):
        return next(m for m in reversed(self.group.bot_messages) if "⚙️" in " ".join(m.labels))

    @property
    def panel(self):
        return next(m for m in reversed(self.organiser.chat.bot_messages) if m.text[0] == "🏆")

    async def enter(self, *pairs):
        for first, second in pairs:
            first.say(self.group, f"/register @{second.username}")
            second.say(self.group, f"/register @{first.username}")
            await self.club.settle()

    async def reenter(self, pair):
        for person in pair:
            await self.club.tap(person, card_of(person), "↻")

    async def organise(self, *labels):
        """Opens the panel from the group's message, and taps these. Returns the last tap."""
        url = self.board.button("⚙️").url
        self.organiser.start(url.partition("?start=")[2])
        await self.club.settle()
        tap = None
        for label in labels:
            if label == "Settings" and label not in " ".join(self.panel.labels):
                await self.club.tap(self.organiser, self.panel, "More")  # Once the cards are out.
            tap = await self.club.tap(self.organiser, self.panel, label)
        return tap

    async def records(self, label):
        """The CSV and the log are under More while the tournament is live."""
        await self.organise()
        return await self.organise(*["More"] * ("More ›" in self.panel.labels), label)

    async def forfeit(self, pair):
        await self.decide("Matches", names(pair), f"🏳 Forfeit: {names(pair)}")

    async def decide(self, *labels):
        """Like `organise`, for an action that asks first, and says yes."""
        await self.organise(*labels)
        return await self.confirm()

    @property
    def question(self):
        messages = reversed(self.organiser.chat.bot_messages)
        return next(m for m in messages if any(label.startswith("Yes") for label in m.labels))

    async def confirm(self):
        return await self.club.tap(self.organiser, self.question, "Yes")

    async def play_out(self, pair):
        """Plays this pair's one-deal match to its end, and returns the winners and the losers."""
        ((table,),) = await self.club.query(
            """SELECT table_id FROM seats JOIN tables ON tables.id = table_id
            WHERE person_id = ? AND status != 'ended'""",
            pair[0].id,
        )
        while not await self.club.query("SELECT 1 FROM tables WHERE id = ? AND ending > ''", table):
            await self.to_last_card(table)
            await self.club.play_card(await self.seated_at(table))
        seated = await self.seated_at(table)
        ((winner,),) = await self.club.query("SELECT winner FROM tables WHERE id = ?", table)
        return tuple(
            tuple(sorted(seated[side::2], key=self.people.index)) for side in (winner, 1 - winner)
        )

    async def to_last_card(self, table_id):
        """Thirty-nine cards in one transaction, since these tests are not about the cards."""
        await self.club.on_turn(await self.seated_at(table_id))

        async def play(work):
            table = await work.tx.tables.get(table_id)
            while (deal := await work.tx.deals.latest(table)).move < _LAST_MOVE:
                turn, card = Turn(table_id, table.deal_number, deal.move), deal.hand(deal.turn)[0]
                await make_move(work, table.seats[deal.turn].person, turn, card)

        await self.club.app.runner.run(play)
        await self.club.settle()

    async def seated_at(self, table_id):
        rows = await self.club.query(
            "SELECT person_id FROM seats WHERE table_id = ? ORDER BY seat", table_id
        )
        return [self.club.telegram.users[person] for (person,) in rows]

    def playing(self):
        return [pair for pair in self.pairs if hands_of(pair[0])]

    def heard(self, words):
        return said(self.group, words)

    async def count(self, table):
        return (await self.club.query(f"SELECT count(*) FROM {table}"))[0][0]


def names(pair):
    return " & ".join(person.first_name for person in pair)


def card_of(person):
    """The message that says where they stand in the tournament."""
    return next(
        message
        for message in reversed(person.chat.bot_messages)
        if message.text[0] != "🏆" or "champions" in message.text
        if any(label.startswith("📊") for label in message.labels)
    )
