import pytest

from tests.support.club import card_buttons, hand_of, hands_of, said, turn_of
from tests.support.shortcuts import end


@pytest.mark.parametrize("how", ["I'm back", "a card"])
async def test_nobody_comes_back_while_at_another_table_in_the_group(club, how):
    (_, bruno, *_), group = await club.table()
    hand = turn_of(bruno)
    await club.say(bruno, group, "/leave")
    await club.say(bruno, group, "/play")
    label = card_buttons(hand)[0].label if how == "a card" else how

    assert "already have a seat" in (await club.tap(bruno, hand, label)).text
    assert "You are away" in hand.text

    await club.say(bruno, group, "/leave")
    await club.tap(bruno, hand, label)
    assert "You are away" not in hand.text


async def test_two_tables_of_one_group_are_told_apart_in_private(club):
    (anna, *_), group = await club.table()
    await club.say(anna, group, "/leave")
    await club.say(anna, group, "/play")

    await club.say(anna, anna.chat, "/cancel")

    assert anna.chat.last.labels == ["Bar Sport · Table 1", "Bar Sport · Table 2"]


async def test_unblocking_brings_the_hand_up_to_date(club):
    (_, bruno, *_), _ = await club.table()
    bruno.block()
    await club.wait(2)
    assert turn_of(bruno)

    bruno.unblock()
    await club.settle()

    assert not turn_of(bruno)
    assert (await club.tap(bruno, hand_of(bruno), "I'm back")).text == "Welcome back."


async def test_unblocking_after_the_match_shows_how_it_ended(club):
    (_, bruno, *_), _ = await club.table()
    bruno.block()
    await club.settle()
    await end(club)

    bruno.unblock()
    await club.settle()

    assert not hands_of(bruno)
    assert said(bruno.chat, "You lost")


@pytest.mark.parametrize("pictures", [False, True])
async def test_a_hand_too_old_to_delete_is_emptied(new_club, pictures):
    club = await new_club(pictures=pictures, paced=True)
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/play duel")
    await club.on_turn([anna])
    await club.wait(5)
    old = turn_of(anna)
    picture = old.photo
    await club.wait(49 * 3600, leap=True)

    await club.say(anna, anna.chat, "/hand")
    await club.wait(10)

    assert (old.text, old.labels) == ("This message is out of date.", [])
    assert (old.photo != picture) == pictures
    assert turn_of(anna) is anna.chat.last
