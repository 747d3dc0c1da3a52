"""A club that plays evening after evening with real cards."""

from tests.support.cards_night import CardsNight, with_button


class Regulars(CardsNight):
    async def evening(self, lines, terms=None):
        """Opens a knock-out for these entries, and plays it out with the earlier ones winning."""
        await self.type(f"/tournament {terms or f'{len(lines)} fixed 1'} cards")
        answer = await self.add(lines)
        await self.play_all(lines)
        return answer

    async def play_all(self, best_first):
        """Plays every match that is called, until none is."""

        def rank(entry):
            return next(n for n, line in enumerate(best_first) if entry.startswith(line))

        while await self.tables():
            await self.play_tables(lambda one, other: "1-0" if rank(one) < rank(other) else "0-1")

    async def press(self, *labels, chat=None, person=None):
        """Taps each label on the latest message that has it. Returns the last tap."""
        for label in labels:
            message = with_button(chat or self.organiser.chat, label)
            tap = await self.club.tap(person or self.organiser, message, label)
        return tap

    async def totals(self):
        """Returns the group's ranking, pairs and honours by name, with ratings to six places."""
        name = "(SELECT first_name FROM people WHERE id = {})".format
        queries = (
            f"""SELECT {name("person_id")}, period, matches, wins, round(mu, 6), round(sigma, 6)
            FROM standings""",
            f"""SELECT {name("person_id")}, {name("partner_id")}, period, matches, wins
            FROM partnerships""",
            f"SELECT {name('person_id')}, period, tournaments, firsts, seconds FROM honours",
        )
        where = " WHERE group_id = (SELECT id FROM groups WHERE chat_id = ?)"
        return [sorted(await self.club.query(sql + where, self.group.id)) for sql in queries]


async def regulars(club, pairs=0):
    night = Regulars(club, pairs)
    for person in (night.organiser, *night.people):
        person.start()
    await club.settle()
    return night
