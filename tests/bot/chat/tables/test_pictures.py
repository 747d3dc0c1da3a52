"""What the chat asks to have drawn."""

import pytest

from bot.pictures import render
from bot.pictures.scenes import DeckStyle, ResultScene, TableScene
from engine.view import SeatView
from tests.support.club import card_buttons, hand_of
from tests.support.shortcuts import played_match


@pytest.fixture
async def club(new_club):
    return await new_club(pictures=True)


@pytest.fixture
def drawn(monkeypatch):
    scenes, draw = [], render.render
    monkeypatch.setattr(render, "render", lambda scene: scenes.append(scene) or draw(scene))
    return scenes


async def test_the_groups_deck_reaches_only_the_picture_of_whoever_chose_none(club, drawn):
    anna, bruno = people = await club.people(2)
    group = club.group(people)
    await club.say(anna, group, "/settings")
    await club.tap(anna, group.last, "Italian")
    await club.say(bruno, bruno.chat, "/settings")
    await club.tap(bruno, bruno.chat.last, "French")
    drawn.clear()

    await club.table("1 duel", people=people, group=group)

    hands = [s for s in drawn if isinstance(s, TableScene) and isinstance(s.view, SeatView)]
    assert {(scene.seats[scene.view.seat].name, scene.style) for scene in hands} == {
        (anna.first_name, DeckStyle.ITALIAN),
        (bruno.first_name, DeckStyle.FRENCH),
    }
    assert [len(button.label) for button in card_buttons(hand_of(anna))] == [2, 2, 2]


async def test_the_losers_see_no_trophy(club, drawn):
    await played_match(club)

    results = {(s.title, s.trophy) for s in drawn if isinstance(s, ResultScene)}
    assert results == {("You won!", True), ("You lost", False), ("Match over", True)}
