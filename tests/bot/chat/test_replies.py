"""A command is meant for the table that it numbers, or for the message that it replies to."""

import pytest

from tests.support.club import hand_of, said
from tests.support.night import Night


async def two_tables(club):
    people = await club.people(4)
    group, lobbies = club.group(people), []
    for opener in people[1:3]:
        await club.say(opener, group, "/play")
        lobbies.append(group.last)
    return people, group, lobbies


@pytest.mark.parametrize("typed", ["/briscola!", "/briscola?! 🃏", "/play, please", "/play 5!"])
async def test_punctuation_and_manners_do_not_spoil_a_command(club, typed):
    people = await club.people(1)
    await club.say(people[0], club.group(people), typed)
    assert await club.query("SELECT target FROM tables") == [(5,)]


async def test_a_table_is_not_played_to_what_may_be_a_time(club):
    people = await club.people(1)
    group = club.group(people)
    await club.say(people[0], group, "/briscola alle 9")
    assert not await club.query("SELECT 1 FROM tables")
    await club.tap(people[0], group.last, "9 wins")
    assert await club.query("SELECT target FROM tables") == [(9,)]


@pytest.mark.parametrize(
    ("typed", "replied"), [("/join", 1), ("/play", 1), ("/join 2", None), ("/siediti tavolo 2", 0)]
)
async def test_joining_takes_the_table_that_is_pointed_at(club, typed, replied):
    people, group, lobbies = await two_tables(club)
    await club.say(people[3], group, typed, reply_to=None if replied is None else lobbies[replied])
    assert ["Dario" in lobby.text for lobby in lobbies] == [False, True]


@pytest.mark.parametrize("command", ["/cancel", "/leave"])
@pytest.mark.parametrize("by_reply", [False, True])
async def test_pointing_at_another_s_table_does_nothing_to_one_s_own(club, command, by_reply):
    people, group, lobbies = await two_tables(club)
    typed, replied = (command, lobbies[1]) if by_reply else (f"{command} 2", None)
    await club.say(people[1], group, typed, reply_to=replied)
    assert ("Only whoever" if command == "/cancel" else "no seat") in group.last.text

    await club.say(people[2], group, typed, reply_to=replied)
    assert await club.query("SELECT number FROM tables WHERE status = 'open'") == [(1,)]


async def test_a_table_that_has_gone_is_not_swapped_for_another(club):
    people, group, lobbies = await two_tables(club)
    await club.say(people[0], group, "/cancel 2")
    await club.say(people[0], group, "/cancel 2")
    assert "no table with that number" in group.last.text
    await club.restart()
    await club.say(people[3], group, "/join", reply_to=lobbies[1])
    assert "That table is closed" in group.last.text
    assert "Dario" not in lobbies[0].text


async def test_in_private_a_reply_to_a_hand_means_that_table(club):
    people, _ = await club.table("duel")
    anna, first = people[0], hand_of(people[0])
    await club.say(anna, anna.chat, "/play")
    solo = await club.wait_for(lambda: hand_of(anna) is not first and hand_of(anna))
    await club.say(anna, anna.chat, "/leave", reply_to=solo)
    assert await club.query("SELECT group_id FROM tables WHERE status = 'ended'") == [(None,)]


async def test_a_reply_to_a_tournament_s_message_means_the_tournament(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    anna, bruno = night.people
    await club.say(night.organiser, night.group, "/play")
    await club.say(anna, night.group, "/join", reply_to=night.board)
    await club.say(bruno, night.group, "/register", reply_to=night.board)
    assert (await night.count("invitations"), await night.count("seats")) == (2, 1)

    await club.say(night.organiser, night.group, "/cancel", reply_to=night.board)
    assert "Cancel the tournament" in night.group.last.text


async def test_a_reply_to_an_old_tournament_s_news_does_not_enter_the_new_one(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    await night.organise("Pause", "More", "Call it off", "Yes")
    await club.say(night.organiser, night.group, "/tournament 8 fixed 1")
    news = said(night.group, "has paused")[-1]
    await club.say(night.people[0], night.group, "/register", reply_to=news)
    assert "That tournament is over" in night.group.last.text


async def test_registering_in_reply_to_an_invitation_accepts_it(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    anna, bruno = night.people
    await club.say(anna, night.group, "/register @bruno")
    await club.say(bruno, night.group, "/register", reply_to=night.group.last)
    assert "1. Anna & Bruno" in night.board.text
