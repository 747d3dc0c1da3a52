"""Tables that need no group."""

import pytest

from tests.support.club import hand_of, hands_of, said, turn_of
from tests.support.friends import follow, friends_table, link_in, open_for_friends
from tests.support.pages import Page, web_settings
from tests.support.shortcuts import end, erase, finish_deal


def labels(message):
    return " ".join(button.label for button in message.buttons)


@pytest.mark.parametrize("players", [2, 3, 4, 5, 6])
async def test_a_link_fills_a_table_for_any_game(club, players):
    people, link = await friends_table(club, players)

    assert all("Anna's table" in hand_of(person).text for person in people)
    person = await club.on_turn(people)
    assert "Hint" not in labels(turn_of(person))
    assert "Rookie" not in labels(turn_of(person))
    assert "only for private games" in (await club.tap_data(person, turn_of(person), "h:1")).text
    await club.play_cards(people, players)
    assert "full" in (await follow(club, club.person(), link)).text


async def test_the_opener_arranges_the_table_from_small_menus(club):
    anna, bruno = await club.people(2)
    lobby = await open_for_friends(club, anna)
    theirs = await follow(club, bruno, link_in(lobby))
    assert "Bruno" in lobby.text
    assert "Only whoever opened" in (await club.tap_data(bruno, theirs, "ac:1:good")).text
    await club.tap(bruno, theirs, "Change sides")
    assert "Anna · Bruno" in lobby.text

    assert len(lobby.buttons) <= 6
    rules = ("Options", "Winner draws first", "⏱", "30", "Options", "🎯", "Back")
    for label in (*rules, "👥", "For 3", "Computer"):
        assert len(lobby.buttons) <= 12
        await club.tap(anna, lobby, label)

    assert await club.query("SELECT status, players, turn_seconds FROM tables") == [
        ("playing", 3, 30)
    ]
    table = await club.app.runner.read(lambda tx: tx.tables.get(1))
    assert table.options.winner_draws_first
    assert hands_of(bruno)


async def test_asking_twice_opens_one_table_and_following_twice_takes_one_seat(club):
    anna, bruno = await club.people(2)
    link = link_in(await open_for_friends(club, anna))
    assert link_in(await open_for_friends(club, anna)) == link
    for person in (bruno, bruno, anna):
        assert "Anna's table" in (await follow(club, person, link)).text
    assert await club.query("SELECT count(*) FROM seats") == [(2,)]


async def test_a_link_is_useless_if_wrong_or_once_its_table_has_ended(club):
    anna, bruno = await club.people(2)
    lobby = await open_for_friends(club, anna)
    link = link_in(lobby)
    for wrong in ("sit1", "sit1-", link[:-1], "sit1-None", link.replace("sit1", "sit2"), "sit-1"):
        assert (await follow(club, bruno, wrong)).text == "That table is closed."
    assert "no longer works" in (await club.tap_data(bruno, bruno.chat.last, "j:1:1")).text

    await club.tap(anna, lobby, "Close")

    assert (await follow(club, bruno, link)).text == "That table is closed."
    assert await club.query("SELECT count(*) FROM seats") == [(1,)]


async def test_someone_who_is_removed_is_told_and_cannot_come_back(club):
    anna, bruno, carla = await club.people(3)
    lobby = await open_for_friends(club, anna)
    link = link_in(lobby)
    theirs, carlas = await follow(club, bruno, link), await follow(club, carla, link)
    assert "Only whoever" in (await club.tap_data(carla, carlas, f"fr:1:{bruno.id}")).text

    await club.tap(anna, lobby, "Game")
    await club.tap(anna, lobby, "Remove a player")
    await club.tap(anna, lobby, "Remove Bruno")

    assert theirs.deleted
    assert "Bruno" not in lobby.text + carlas.text
    await follow(club, bruno, link)
    assert len(said(bruno.chat, "has removed you")) == 2
    await erase(club, bruno)
    assert not await club.query("SELECT * FROM removed_players")


async def test_removing_someone_changes_the_link(club):
    anna, bruno, carla, dario = await club.people(4)
    lobby = await open_for_friends(club, anna)
    old = link_in(lobby)
    await follow(club, bruno, old)
    await follow(club, carla, old)

    await club.tap(anna, lobby, "Game")
    await club.tap(anna, lobby, "Remove a player")
    assert "new link" in (await club.tap(anna, lobby, "Remove Bruno")).text
    await erase(club, bruno)

    for person in (bruno, dario):
        assert "has a new link" in (await follow(club, person, old)).text
    assert await club.query("SELECT count(*) FROM seats") == [(2,)]
    assert link_in(await follow(club, carla, old)) == link_in(lobby) != old
    assert "Anna's table" in (await follow(club, dario, link_in(lobby))).text


async def test_someone_removed_from_a_rematch_cannot_ask_their_way_back(club):
    (anna, bruno, _), _ = await friends_table(club, 3)
    await finish_deal(club)
    result = bruno.chat.last
    await club.tap(anna, anna.chat.last, "Rematch")
    await club.tap(bruno, result, "Rematch")
    await club.tap_data(anna, anna.chat.last, f"fr:2:{bruno.id}")

    assert "has removed you" in (await club.tap(bruno, result, "Rematch")).text
    await erase(club, bruno)
    assert "no longer works" in (await club.tap_data(bruno, bruno.chat.last, "r:1")).text


async def test_it_is_no_private_game(club):
    (anna, bruno), _ = await friends_table(club)
    await club.wait(121)
    assert await club.query("SELECT count(*) FROM moves") == [(1,)]  # The clock runs.
    await club.say(anna, anna.chat, "/play")
    assert said(anna.chat, "vs the computer")

    await club.say(bruno, bruno.chat, "/leave")
    assert "You are away" in hand_of(bruno).text
    await club.tap(bruno, hand_of(bruno), "I'm back")
    await erase(club, anna)

    assert await club.query("SELECT status FROM tables") == [("playing",), ("ended",)]
    assert "Anna" not in hand_of(bruno).text


async def test_the_link_brings_a_substitute_only_when_one_is_invited(club):
    (anna, _, carla, _), link = await friends_table(club, 4)
    elena = club.person()
    await club.say(carla, carla.chat, "/leave")
    assert "full" in (await follow(club, elena, link)).text

    await club.tap(anna, hand_of(anna), "Find a substitute")
    offer = said(anna.chat, "Carla is away")[0]
    await follow(club, elena, link_in(offer))

    assert hands_of(elena)
    assert offer.deleted
    assert said(anna.chat, "Elena takes over from Carla")


async def test_a_rematch_keeps_the_seats_under_a_new_link(club):
    (anna, bruno), link = await friends_table(club)
    await finish_deal(club)
    assert await club.query("SELECT ending FROM tables") == [("played",)]
    assert not await club.query("SELECT * FROM practice")

    await club.tap(bruno, bruno.chat.last, "Rematch")
    assert "closed" in (await follow(club, club.person(), link)).text
    await club.tap(anna, said(anna.chat, "Bruno asks for a rematch")[0], "Rematch")

    assert "Bruno's table" in hand_of(anna).text
    assert await club.query("SELECT count(DISTINCT link_token) FROM tables") == [(2,)]


async def test_with_listed_groups_only_their_members_open_one(club):
    anna, bruno = await club.people(2)
    group = club.group([anna])
    await club.say(anna, group, "/help")
    club._settings["groups"] = str(group.id)
    await club.restart()

    await club.say(bruno, bruno.chat, "/start")
    assert "private" in (await club.tap(bruno, bruno.chat.last, "Play with friends")).text
    await friends_table(club, people=[anna, bruno])
    await end(club)
    assert "private" in (await club.tap(bruno, bruno.chat.last, "Rematch")).text
    assert await club.query("SELECT count(*) FROM tables") == [(1,)]


async def test_a_page_shares_the_link_and_removes_a_player(new_club):
    club = await new_club(**web_settings())
    anna, bruno = await club.people(2)
    link = link_in(await open_for_friends(club, anna))
    await follow(club, bruno, link)
    opener, guest = await Page.open(club, anna), await Page.open(club, bruno)
    assert opener.me["invitation"] == link
    assert not opener.view["table"]["private"]
    assert "remove" in set(opener.me["can"]) - set(guest.me["can"])
    assert (await guest.ask("remove", seat=0))["code"] == "OpenerArranges"

    await opener.ask("remove", seat=1)

    assert guest.view is None
    assert opener.me["invitation"] != link
    assert opener.me["invitation"] not in str(guest.frames)
    assert opener.view["table"]["seats"][1] is None
