import pytest

from tests.support.club import hand_of, hands_of, said
from tests.support.shortcuts import erase, finish_deal, played_match, traces


async def asked_for(club):
    people, group, result = await played_match(club)
    await club.tap(people[1], result, "Rematch")
    (stranger,) = await club.people(1)
    return people, group, group.last, stranger


async def test_the_seats_are_kept_and_each_player_is_asked_in_private(club):
    (anna, bruno, carla, dario), group, lobby, stranger = await asked_for(club)
    assert "waiting for Carla, Dario, Anna" in lobby.text
    assert "Bruno asks for a rematch in Bar Sport" in anna.chat.last.text
    assert not anna.chat.last.silent

    assert "same players" in (await club.tap(stranger, lobby, "Rematch")).text
    assert "same players" in (await club.tap_data(stranger, lobby, "j:2:0")).text
    assert "same players" in (await club.tap_data(bruno, lobby, "ac:2:good")).text
    await club.say(stranger, group, "/join")
    assert "same players" in group.last.text

    await club.say(anna, group, "/join")
    await club.tap(carla, lobby, "Rematch")
    assert "waiting for Dario." in lobby.text
    await club.tap(dario, dario.chat.last, "Rematch")
    assert "You & Carla  0–0  Bruno & Dario" in hand_of(anna).text
    assert not said(anna.chat, "asks for a rematch")


async def test_a_seat_that_is_given_up_is_the_only_one_that_others_can_take(club):
    (anna, _, carla, dario), group, _, stranger = await asked_for(club)

    await club.tap(carla, carla.chat.last, "Not this time")
    await club.say(stranger, group, "/join")
    for person in (anna, dario):
        await club.tap(person, person.chat.last, "Rematch")

    assert "You & Elena  0–0  Bruno & Dario" in hand_of(anna).text
    assert not said(carla.chat, "asks for a rematch")
    assert not hands_of(carla)


async def test_only_those_seated_can_free_the_seats(club):
    (anna, bruno, *_), _, lobby, stranger = await asked_for(club)

    assert (await club.tap(stranger, lobby, "Free the seats")).text == "Take a seat first."
    await club.tap(bruno, lobby, "Free the seats")
    await club.tap(stranger, lobby, "Join Bruno")

    assert "Bruno · Elena" in lobby.text
    assert not said(anna.chat, "asks for a rematch")


async def test_nobody_waits_for_someone_who_blocks_or_erases(club):
    (anna, _, carla, _), _, lobby, _ = await asked_for(club)

    anna.block()
    await erase(club, carla)

    assert "waiting for Dario." in lobby.text
    assert not traces(club, carla)


async def test_the_question_goes_when_the_table_closes(club):
    (anna, *_), *_ = await asked_for(club)

    await club.wait(3601, leap=True)

    assert not said(anna.chat, "asks for a rematch")


async def test_join_passes_over_a_rematch_for_a_table_with_room(club):
    _, group, _, stranger = await asked_for(club)
    (opener,) = await club.people(1)

    await club.say(opener, group, "/play duel")
    await club.say(opener, group, "/play 3")  # It stays a duel.
    await club.say(stranger, group, "/join")

    assert "You  0–0  Fabio" in hand_of(stranger).text
    assert "first to 3" in hand_of(stranger).text


async def duel_with_a_latecomer(club):
    people, group = await club.table("1 duel")
    (carla,) = await club.people(1)
    group.members.add(carla)
    await club.tap(carla, group.last, "Join next")
    return (*people, carla), group


async def result_in(club, people, group):
    while not said(group, "🏆"):
        await club.on_turn(people)
        await finish_deal(club)
    return said(group, "🏆")[-1]


async def test_the_game_for_one_more_can_be_chosen_after_a_plain_rematch(club):
    (anna, bruno, carla), group = await duel_with_a_latecomer(club)
    result = await result_in(club, [anna, bruno], group)
    await club.tap(anna, result, "Rematch")

    await club.tap(bruno, result, "Play with 3")

    assert said(anna.chat, "Bruno has changed the rematch to the game for 3")
    assert "For 3: trio" in carla.chat.last.text
    assert "already have a seat" in (await club.tap(bruno, result, "Play with 3")).text
    await club.tap(carla, carla.chat.last, "Rematch")
    assert all(map(hands_of, (anna, bruno, carla)))
    assert not said(carla.chat, "without you")


async def test_whoever_asked_for_the_rematch_can_still_choose_one_more(club):
    (anna, bruno, carla), group = await duel_with_a_latecomer(club)
    result = await result_in(club, [anna, bruno], group)
    await club.tap(anna, result, "Rematch")

    await club.tap(anna, result, "Play with 3")

    assert all("For 3: trio" in person.chat.last.text for person in (bruno, carla))
    assert "game for 3" in (await club.tap(bruno, result, "Rematch")).text


async def test_a_latecomer_is_told_when_the_rematch_starts_without_them(club):
    (anna, bruno, carla), group = await duel_with_a_latecomer(club)
    result = await result_in(club, [anna, bruno], group)

    for person in (anna, bruno):
        await club.tap(person, result, "Rematch")

    assert "The rematch in Bar Sport has started without you" in carla.chat.last.text
    assert await club.query("SELECT latecomer_id FROM tables WHERE id = 2") == [(None,)]


@pytest.mark.parametrize("how", ["blocks", "is banned"])
async def test_a_latecomer_who_has_gone_blocks_nobody(club, how):
    (*_, carla), group = await duel_with_a_latecomer(club)
    table, (dario,) = group.find("Join next"), await club.people(1)
    group.members.add(dario)

    carla.block() if how == "blocks" else group.remove(carla, ban=True)
    await club.settle()

    assert "the game for 3" in (await club.tap(dario, table, "Join next")).text
