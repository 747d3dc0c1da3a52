"""Users' text never becomes a link, in any message."""

from types import SimpleNamespace

import pytest

from bot.texts import texts_for
from bot.views.tournament import title_of
from tests.support.club import said
from tests.support.night import Night
from tests.support.shortcuts import played_match

NAMES = ("Luca #juve", "$LUCA", "🍕.ws", "1.1.1.1")
OURS = ("bot_command", "bold", "italic", "code", "expandable_blockquote", "text_mention")


@pytest.fixture
def links(club):
    """The links in all that the bot sends or edits from now on, but for its own commands."""
    found = []

    def note(_, message):
        if message.from_bot:
            found.extend((e, message.text) for e in message.entities if e["type"] not in OURS)

    club.telegram.listeners.append(note)
    return found


async def test_names_and_titles_stay_text_through_a_match(club, links):
    people = [club.person(name) for name in NAMES]
    for person in people:
        person.start()
    group = club.group(people, "#bar 🍺.it")

    _, _, result = await played_match(club, people=people, group=group)
    await club.tap(people[0], result, "Look back")
    await club.say(people[0], group, "/stats")

    assert all(name in group.last.text.replace("\u2060", "") for name in NAMES)
    assert not links


async def test_guests_stay_text_in_a_tournament(club, links):
    night = await Night.open(club, "4 fixed 1 cards", 0)

    await club.say(night.organiser, night.group, "/add Luca #juve & $LUCA\nAnna a.ws & Ugo #inter")
    await club.say(night.organiser, night.group, "/result #milan 1-0 $ROMA")
    await club.say(night.organiser, night.group, "/bracket")

    assert said(night.group, "juve")
    assert not links


def test_a_tournaments_name_stays_text_however_it_was_stored():
    tournament = SimpleNamespace(settings=SimpleNamespace(name="Coppa #estate"))

    assert title_of(texts_for("en"), tournament) == "Coppa #\u2060estate"
