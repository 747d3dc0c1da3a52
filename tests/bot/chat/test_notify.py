"""/notify: one private message when a table or a tournament next opens."""

import pytest

from tests.support.club import hands_of, said

DAY = 24 * 3600


@pytest.fixture
async def waiting(club):
    """Anna, who waits to be told; Bruno; and their group."""
    bruno, anna = await club.people(2)
    group = club.group([bruno, anna])
    await club.say(anna, group, "/notify")
    await club.wait(1)
    return anna, bruno, group


def calls(person):
    return said(person.chat, "has opened")


async def test_one_message_outlives_a_restart_and_its_button_takes_a_seat(club, waiting):
    anna, bruno, group = waiting
    await club.say(anna, group, "/avvisami")
    assert len(said(anna.chat, "I'll tell you")) == 1
    await club.restart()
    await club.say(bruno, group, "/play 1 duel")
    (call,) = calls(anna)
    assert "Bar Sport" in call.text
    assert not said(anna.chat, "I'll tell you")

    await club.tap(anna, call, "Take a seat")
    await club.wait_for(lambda: hands_of(anna))
    await club.say(bruno, group, "/tournament 4 fixed 1")
    assert not calls(anna)


async def test_a_tournament_is_joined_from_the_private_chat(club, waiting):
    anna, bruno, group = waiting
    await club.say(bruno, group, "/tournament 4 fixed 1 singles")
    await club.tap(anna, calls(anna)[0], "Register")
    assert await club.query("SELECT person_id FROM entry_players") == [(anna.id,)]


async def test_it_can_be_cancelled(club, waiting):
    anna, bruno, group = waiting
    await club.say(anna, anna.chat, "/notify")
    await club.tap(anna, anna.chat.last, "Don't tell me")
    await club.say(bruno, group, "/play")
    assert not said(anna.chat, "🔔")


@pytest.mark.parametrize(("seconds", "told"), [(DAY - 60, 1), (DAY + 1, 0)])
async def test_it_lapses_after_a_day(club, waiting, seconds, told):
    anna, bruno, group = waiting
    await club.wait(seconds, leap=True)
    await club.say(bruno, group, "/play")
    assert len(said(anna.chat, "🔔")) == len(calls(anna)) == told


async def test_the_button_works_for_someone_who_has_not_pressed_start(club):
    (bruno,), carla = await club.people(1), club.person()
    group = club.group([bruno, carla])
    await club.say(bruno, group, "/join")
    tap = await club.tap(carla, group.last, "Notify me")
    carla.start(tap.url.partition("=")[2])
    await club.wait(1)
    await club.say(bruno, group, "/play")
    assert len(calls(carla)) == 1


@pytest.mark.parametrize("ban", [False, True])
@pytest.mark.parametrize("is_heard", [False, True])
async def test_nothing_reaches_someone_who_has_gone(club, waiting, ban, is_heard):
    anna, bruno, group = waiting
    group.promote_bot()
    await club.settle()
    group.remove(anna, ban=ban)
    await club.settle()
    if not is_heard:  # As if Telegram had not said so.
        await club.query("DELETE FROM departures")
        row = (anna.id, club.clock.time)
        await club.query("INSERT INTO notify_requests VALUES (1, ?, ?, TRUE)", *row)
    await club.say(bruno, group, "/play")
    assert not said(anna.chat, "🔔")


async def test_the_button_seats_neither_a_stranger_nor_someone_banned_since(club, waiting):
    anna, bruno, group = waiting
    (stranger,) = await club.people(1)
    await club.say(bruno, group, "/play")
    group.remove(anna, ban=True)
    await club.wait(1)
    await club.tap(anna, calls(anna)[0], "Take a seat")
    await club.tap_data(stranger, stranger.chat.last, "nf.j:1")
    assert await club.query("SELECT person_id FROM seats") == [(bruno.id,)]


async def test_neither_ones_own_table_nor_another_groups_is_news(club, waiting):
    anna, bruno, group = waiting
    await club.say(bruno, club.group([bruno, anna], "Circolo"), "/play")
    assert said(anna.chat, "I'll tell you")
    await club.say(anna, group, "/play")
    assert not said(anna.chat, "🔔")
