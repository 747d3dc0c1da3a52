"""Players who change their minds, or arrive at a dead end."""

import json

from tests.support.club import hand_of, hands_of, turn_of


async def friends_table(club):
    """Its opener, a guest, and the link's value."""
    anna, bruno = await club.people(2)
    await club.tap(anna, anna.chat.find("Play with friends"), "Play with friends")
    ((table, token),) = await club.query("SELECT id, link_token FROM tables")
    await club.say(bruno, bruno.chat, f"/start sit{table}-{token}")
    return anna, bruno, f"sit{table}-{token}"


async def test_leaving_a_private_game_says_once_that_it_is_closed(club):
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/play")

    await club.say(anna, anna.chat, "/leave")

    heading, standing = anna.chat.last.text.splitlines()
    assert heading == "✖️ Table closed · vs the computer"
    assert "0–0" in standing


async def test_a_guest_is_told_what_cancel_and_leave_do(club):
    _, bruno, _ = await friends_table(club)

    await club.say(bruno, bruno.chat, "/cancel")
    assert "/leave gives up your seat" in bruno.chat.last.text
    await club.say(bruno, bruno.chat, "/leave")
    assert bruno.chat.last.text == "You have left the table."


async def test_an_old_invitation_offers_a_newcomer_a_game(club):
    anna, _, link = await friends_table(club)
    await club.say(anna, anna.chat, "/cancel")
    carla = club.person()

    await club.say(carla, carla.chat, f"/start {link}")
    await club.tap(carla, carla.chat.find("That table is closed."), "Play the computer")

    assert hands_of(carla)


async def test_a_computer_gives_way_to_a_smaller_game(club):
    anna, bruno = people = await club.people(2)
    group = club.group(people)
    await club.say(anna, group, "/play")
    lobby = group.last
    await club.tap(bruno, lobby, "🔴 Join")
    await club.tap(anna, lobby, "Computer")

    await club.tap(anna, lobby, "Game")
    await club.tap(anna, lobby, "duel")

    assert await club.query("SELECT players, status FROM tables") == [(2, "playing")]
    assert await club.query("SELECT count(*) FROM seats WHERE level NOT NULL") == [(0,)]


async def test_talk_leaves_the_hand_at_the_foot_of_the_chat_with_the_old_lines_folded(club):
    people, _ = await club.table()
    player = await club.on_turn(people)

    for n in range(3):
        await club.say(player, player.chat, f"Line {n}, which is long enough for two")

    hand = turn_of(player)
    assert player.chat.messages[-1] is hand
    assert hand.text.count("💬") == 3
    assert [entity["type"] for entity in hand.to_json()["entities"]].count("expandable_blockquote")


async def test_erasing_removes_a_hand_that_would_look_alive(club):
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/play duel")
    assert hand_of(anna)

    await club.say(anna, anna.chat, "/privacy")
    await club.tap(anna, anna.chat.last, "Erase")
    await club.tap(anna, anna.chat.last, "Yes")

    assert not hands_of(anna)
    assert "Your data is erased" in anna.chat.last.text


async def test_the_italian_rules_explain_each_signal(club):
    (anna,) = await club.people(1, language="it")
    await club.say(anna, anna.chat, "/regole")

    await club.tap(anna, anna.chat.last, "segni")

    rows = [line.split(" ", 1)[1].split(": ", 1) for line in anna.chat.last.text.splitlines()[3:]]
    explained = [row for row in rows if len(row) == 2]
    assert len(explained) == 12
    assert all(label != meaning for label, meaning in explained)


async def test_a_latecomer_who_becomes_a_substitute_no_longer_waits_for_a_seat(club):
    (anna, _, carla, _), group = await club.table()
    (elena,) = await club.people(1)
    group.members.add(elena)
    await club.tap(elena, group.last, "Join next")
    await club.say(carla, group, "/leave")
    await club.tap(anna, hand_of(anna), "substitute")

    await club.tap(elena, group.find("Take the seat"), "Take the seat")

    assert await club.query("SELECT latecomer_id FROM tables") == [(None,)]
    await club.say(carla, carla.chat, "/privacy")
    await club.tap(carla, carla.chat.last, "Export")
    (handover,) = json.loads(carla.chat.last.document.data)["handovers"]
    assert (handover["seat"], handover["deal"]) == (2, 1)
