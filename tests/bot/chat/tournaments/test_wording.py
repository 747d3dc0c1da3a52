"""A tournament's words agree with the size of its entries, and its pictures with its captions."""

import pytest

from bot.chat.tournaments import standings
from bot.pictures.scenes import joined
from tests.support.night import Night, card_of


async def in_italian(club, arguments, **numbers):
    night = await Night.open(club, arguments, language="it", **numbers)
    await club.say(night.organiser, night.group, "/impostazioni")
    await club.tap(night.organiser, night.group.last, "Italiano")
    return night


async def closed_with_three(club, arguments, *, alone):
    night = await in_italian(club, arguments, pairs=3, entered=0 if alone else 3)
    for person in night.people[: 3 * alone]:
        await club.say(person, night.group, "/iscrivi")
    await night.organise("Chiudi le iscrizioni", "🔒")
    return night


@pytest.mark.parametrize(
    ("entrants", "words"), [("", "passano il turno"), ("singolo", "passa il turno")]
)
async def test_a_bye_is_not_an_opponent(club, entrants, words):
    night = await closed_with_three(club, f"4 fisso 1 {entrants}", alone=bool(entrants))
    await club.say(night.organiser, night.group, "/tabellone")
    assert words in night.group.last.text
    assert "riposo" not in night.group.last.text


async def test_one_player_who_loses_is_told_in_the_singular(club):
    night = await Night.open(club, "2 fisso 1 singolo", pairs=1, language="it")
    for person in night.people:
        await club.say(person, night.group, "/iscrivi")
    await night.organise("Scontri", "Anna", "🏳 Forfait di Anna")
    await club.tap(night.organiser, night.organiser.chat.last, "Sì")
    assert "Hai perso a tavolino contro Bruno." in card_of(night.people[0]).text


async def test_the_standings_picture_joins_partners_as_its_caption_does(club, monkeypatch):
    scenes, cut = [], standings.standings_parts
    monkeypatch.setattr(standings, "standings_parts", lambda s: scenes.append(s) or cut(s))
    night = await in_italian(club, "3 girone 1", pairs=3, entered=3)
    await club.say(night.organiser, night.group, "/graduatoria")
    drawn = [row.name for row in scenes[-1].tables[0].rows]
    assert "Anna e Bruno" in drawn
    assert all(names in night.group.last.text for names in drawn)


def test_three_partners_are_a_list():
    assert joined(("Anna", "Bruno", "Carla"), " e ") == "Anna, Bruno e Carla"
    assert joined(("Anna",), " e ") == "Anna"
