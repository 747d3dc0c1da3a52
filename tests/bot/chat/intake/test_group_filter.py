import logging

import pytest

from tests.support.club import said

PRIVATE = "This bot is private"


async def allow(club, *chat_ids):
    club._settings = {"groups": ",".join(map(str, chat_ids))}
    await club.restart()


async def test_an_unlisted_group_is_told_once_and_nothing_of_it_is_kept(club, caplog):
    caplog.set_level(logging.INFO)
    people = await club.people(2)
    ours, theirs = club.group(people), club.group(people, "Theirs", with_bot=False)
    await allow(club, ours.id)

    theirs.add_bot()
    for _ in range(3):
        await club.say(people[0], theirs, "/play")
    await club.table("1 duel", people=people, group=ours)

    assert theirs.bot_messages == said(theirs, PRIVATE) == [theirs.last]
    assert await club.query("SELECT chat_id FROM groups") == [(ours.id,)]
    assert f"Group {theirs.id} was turned away" in caplog.text


async def test_in_a_group_taken_off_the_list_buttons_stop_and_matches_go_on(club):
    people, group = await club.table("1 duel")
    opener, latecomer = await club.people(2)
    await club.say(opener, group, "/play")
    lobby = group.last
    await allow(club, -1)

    tap = latecomer.tap_data(lobby, next(button.data for button in lobby.buttons if button.data))
    await club.play_cards(people, 2)

    assert PRIVATE in tap.text
    assert await club.query("SELECT count(*) FROM moves") == [(2,)]


@pytest.mark.parametrize("has_played", [False, True])
async def test_a_listed_group_stays_allowed_as_a_supergroup(club, has_played):
    anna, bruno = await club.people(2)
    group = club.group([anna, bruno], supergroup=False)
    await allow(club, group.id)
    if has_played:
        await club.say(anna, group, "/play")

    supergroup = group.migrate()
    await club.say(bruno, supergroup, "/play")
    await club.restart()
    await club.say(bruno, supergroup, "/rules")

    assert not said(supergroup, PRIVATE)
    assert said(supergroup, "Bruno")
