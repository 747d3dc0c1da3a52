import re

import pytest

from engine.cards import parse_card
from tests.support.club import card_buttons, hand_of, hands_of, said, turn_of
from tests.support.shortcuts import played_match


async def test_four_friends_play_a_whole_match_within_the_flood_limits(new_club):
    club = await new_club(paced=True, pictures=True)
    people, group = await club.table("2")

    (result,) = await club.play_until(people, lambda: said(group, "win the match"))
    await club.wait(30)

    assert re.search(r"2–[01]", result.text)
    assert result.photo
    assert result.labels == ["🔁 Rematch", "🔎 Look back", "📄 Record"]
    assert [person.chat.last.text.split(" · ")[0] for person in people].count("🏆 You won!") == 2
    assert not any(map(hands_of, people))
    assert list(club.telegram.refused) == []


@pytest.mark.parametrize(
    ("language", "turn", "trump"),
    [("en", "🟢 Your turn", "Trump: "), ("it", "🟢 Tocca a te", "Briscola: ")],
)
async def test_a_hand_names_the_players_the_trump_and_whose_turn_it_is(club, language, turn, trump):
    people, _ = await club.table(people=await club.people(4, language=language))

    assert [hand_of(person).text.startswith(turn) for person in people] == [0, 1, 0, 0]
    for person in people:
        hand = hand_of(person)
        assert re.search(trump + "[A2-7JQK][♥♦♣♠]", hand.text)
        assert all(other.first_name in hand.text for other in people if other is not person)
        assert len(card_buttons(hand)) == 3
        assert not hand.silent


async def test_a_new_card_fills_the_gap_left_by_the_last(club):
    people, _ = await club.table()
    bruno = people[1]
    hand, before = hand_of(bruno), hand_of(bruno).labels[:3]

    await club.tap(bruno, hand, before[1])
    await club.play_cards(people, 3)

    after = hand.labels[:3]
    assert (after[0], after[2]) == (before[0], before[2])
    assert f"You drew {after[1]}" in hand.text


async def test_a_deals_result_goes_to_the_group_and_stays_through_the_next_first_trick(club):
    people, group = await club.table("3")
    await club.play_cards(people, 40)
    first, second = map(int, re.search(r"(\d+)–(\d+)", said(group, "Deal 1:")[0].text).groups())

    await club.play_cards(people, 3)
    assert first + second == 120
    for person in people:
        assert re.search(f"Deal 1: .*({first}–{second}|{second}–{first})", hand_of(person).text)
    await club.play_card(people)
    assert "Deal 1:" not in hand_of(people[0]).text


async def test_a_restart_in_mid_deal_loses_nothing(club):
    people, group = await club.table()
    await club.play_cards(people, 7)
    person = await club.on_turn(people)

    await club.stop()
    person.tap(turn_of(person), turn_of(person).labels[0])
    await club.start()

    assert await club.query("SELECT count(*) FROM moves") == [(8,)]
    await club.play_until(people, lambda: said(group, "win the match"))


async def test_private_play_deals_against_the_computer(club):
    (anna,) = await club.people(1)

    await club.say(anna, anna.chat, "/play 1")

    assert hand_of(anna).text.count("🤖") == 3
    await club.play_until([anna], lambda: said(anna.chat, "win the match"))
    await club.tap(anna, anna.chat.last, "Rematch")
    assert len(card_buttons(anna.chat.last)) == 3


async def test_two_people_play_a_duel(club):
    people, group = await club.table("1 duel")

    assert "34 cards left" in hand_of(people[0]).text
    await club.play_until(people, lambda: said(group, "wins the match"))


async def test_a_rematch_keeps_the_pairs_and_waits_for_each_player(club):
    people, group = await club.table()
    (result,) = await club.play_until(people, lambda: said(group, "win the match"))
    anna, bruno, carla, dario = people
    (stranger,) = await club.people(1)

    assert "that table's players" in (await club.tap(stranger, result, "Rematch")).text
    for person in (dario, bruno, anna):
        await club.tap(person, result, "Rematch")
    assert not hands_of(anna)
    await club.tap(carla, carla.chat.last, "Rematch")

    assert "You & Carla  0–0  Dario & Bruno" in hand_of(anna).text


async def test_a_matchs_last_trick_stays_in_the_group_and_in_each_hand(club):
    people, group, _ = await played_match(club)
    last_cards = await club.query("SELECT card FROM moves ORDER BY deal DESC, move DESC LIMIT 4")

    (position,) = said(group, "Match over")
    assert not position.buttons
    for message in (position, *(person.chat.last for person in people)):
        last_trick = message.text.partition("Last trick: ")[2]
        assert all(parse_card(card).label in last_trick for (card,) in last_cards)
    assert people[0].chat.last.button("Group").url.endswith(f"/{position.id}")


async def test_an_old_hand_cannot_open_a_table_in_a_group_that_its_player_may_have_left(club):
    (anna, bruno), group = await club.table("1 duel")
    (result,) = await club.play_until([anna, bruno], lambda: said(group, "wins the match"))
    await club.wait(3601, leap=True)

    assert "in the group" in (await club.tap(anna, anna.chat.last, "Rematch")).text
    await club.tap(bruno, result, "Rematch")
    await club.tap(anna, anna.chat.last, "Rematch")

    assert hands_of(anna)
