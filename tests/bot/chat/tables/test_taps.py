import pytest

from bot import limits
from bot.playground import Change
from bot.services.tables import play
from tests.support.club import card_buttons, hand_of, hands_of, said, turn_of
from tests.support.peeking import PeekWatch


async def moves(club):
    return (await club.query("SELECT count(*) FROM moves"))[0][0]


async def test_a_double_tap_plays_one_card_and_says_why_not_the_other(club):
    (_, bruno, *_), _ = await club.table()
    hand = turn_of(bruno)

    taps = [bruno.tap(hand, label) for label in (hand.labels[0], *hand.labels[:2])]
    await club.settle()

    assert await moves(club) == 1
    assert taps[0].text.startswith("You played")
    assert [tap.text for tap in taps[1:]] == ["It isn't your turn."] * 2


async def test_an_old_button_plays_nothing_even_on_the_players_turn(club):
    people, _ = await club.table()
    old = {person: card_buttons(hand_of(person))[-1].data for person in people}
    await club.play_cards(people, 4)
    person = await club.on_turn(people)

    tap = person.tap_data(hand_of(person), old[person], inaccessible=True)
    await club.settle()

    assert "moved on" in tap.text
    assert await moves(club) == 4


async def test_a_tap_after_the_match_says_that_it_is_over(club):
    (anna, bruno), group = await club.table("1 duel")
    hand, data = turn_of(bruno), card_buttons(turn_of(bruno))[0].data
    await club.say(anna, group, "/cancel")
    await club.tap(anna, group.last, "Yes")

    tap = bruno.tap_data(hand, data)
    await club.settle()

    assert tap.text == "That match is over."


async def test_a_forged_card_gets_the_same_answer_whoever_holds_it(club):
    (anna, bruno, carla, _), _ = await club.table()
    hand = turn_of(bruno)
    prefix = card_buttons(hand)[0].data.rpartition(":")[0]
    ((deck,),) = await club.query("SELECT deck FROM deals")
    cards = [card_buttons(hand_of(person))[0].data[-2:] for person in (anna, carla)]

    taps = [bruno.tap_data(hand, f"{prefix}:{card}") for card in (*cards, deck[-2:], "Zz")]
    await club.settle()

    assert {tap.text for tap in taps} == {"You don't hold that card."}
    assert await moves(club) == 0


async def test_forged_data_is_refused_and_changes_nothing(club):
    (_, bruno, *_), group = await club.table()
    (stranger,) = await club.people(1)
    elsewhere = club.group([stranger])
    await club.say(stranger, elsewhere, "/help")
    card = card_buttons(turn_of(bruno))[0].data
    nonsense = ["", ":", "zz:1", "c:1", "c:x:1:0:Ac", f"c:{'9' * 30}:1:0:Ac", "f:1:0:4", "cmd:no"]
    before = await club.query("SELECT * FROM tables")

    taps = [stranger.tap_data(elsewhere.last, data) for data in (*nonsense, "j:1:0", "cl:1:1")]
    taps += [stranger.tap_data(stranger.chat.last, card), bruno.tap_data(group.last, card)]
    await club.settle()

    assert {tap.text for tap in taps} == {
        "That button no longer works.",
        "You aren't playing at that table.",
    }
    assert await club.query("SELECT * FROM tables") == before
    assert await moves(club) == 0


async def test_forged_menu_data_cannot_draw_over_or_delete_another_message(club):
    (anna, *_), group = await club.table()
    await club.say(anna, group, "/help")
    before = {message: message.text for message in group.bot_messages}

    for message in before:
        anna.tap_data(message, "ru:1")
        anna.tap_data(message, "x")
    await club.settle()

    assert {message: message.text for message in group.bot_messages[:2]} == before


async def test_each_groups_table_has_a_hand_of_its_own(club):
    people = await club.people(2)
    for title in ("North", "South"):
        await club.table("1 duel", people=people, group=club.group(people, title))
    north, south = hands_of(people[1])

    await club.tap(people[1], south, south.labels[0])

    assert north.text.startswith("🟢 Your turn · North")
    assert south.text.startswith("⏳ Anna to play · South")


async def test_a_deleted_hand_comes_again_by_the_next_turn(club):
    people, _ = await club.table()
    carla = people[2]
    carla.chat.clear()

    await club.play_card(people)

    assert turn_of(carla)


@pytest.mark.parametrize("how", ["private", "group", "button"])
async def test_the_hand_is_sent_again_in_private_and_the_old_one_removed(club, how):
    (anna, *_), group = await club.table()
    old, table = hand_of(anna), group.last

    if how == "button":
        anna.start(table.button("My cards").url.partition("=")[2])
    else:
        anna.say(group if how == "group" else anna.chat, "/mano")
    await club.settle()

    assert old.deleted
    assert hands_of(anna) == [anna.chat.messages[-1]]
    assert group.bot_messages == [table]


async def test_an_update_that_comes_twice_acts_once_even_after_a_restart(club):
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/help")

    club.telegram.updates.redeliver()
    await club.restart()
    club.telegram.updates.redeliver()
    await club.settle()

    assert len(said(anna.chat, "/play – ")) == 1


async def test_update_ids_may_start_again_after_a_week_of_silence(club):
    (anna,) = await club.people(1)
    await club.wait(7 * 24 * 3600, leap=True)
    club.telegram.updates.restart_ids()

    await club.say(anna, anna.chat, "/help")

    assert len(said(anna.chat, "/play – ")) == 1


async def test_a_persons_updates_act_in_order_when_one_has_to_ask_telegram(club):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, group, "/settings")

    anna.tap(group.last, "Italiano")
    anna.tap_data(group.last, "ck:30")
    anna.say(group, "/play")
    await club.settle()

    assert await club.query("SELECT turn_seconds FROM tables") == [(30,)]


@pytest.mark.logs_errors
async def test_a_crashing_handler_is_reported_and_the_next_update_still_works(
    club, monkeypatch, caplog
):
    people, _ = await club.table()
    hand = turn_of(people[1])

    with monkeypatch.context() as broken:
        broken.setattr(play, "proceed", None)
        tap = await club.tap(people[1], hand, hand.labels[0])

    assert "went wrong" in tap.text
    assert "A tap update failed" in caplog.text
    assert await moves(club) == 0
    await club.play_card(people)
    assert await moves(club) == 1


async def test_a_tap_answered_too_late_still_counts(club):
    (_, bruno), _ = await club.table("1 duel")
    await club.stop()
    tap = bruno.tap(turn_of(bruno), turn_of(bruno).labels[0])
    club.clock.move_to(club.clock.time + 100)

    await club.start()

    assert not tap.answered
    assert await moves(club) == 1


async def test_a_flood_of_commands_gets_one_refusal_and_slows_nobody_else(new_club):
    club = await new_club(paced=True)
    people, _ = await club.table()
    (noisy,) = await club.people(1)
    await club.wait(60)
    began = club.clock.time

    for _ in range(500):
        noisy.say(noisy.chat, "/help")
    await club.play_card(people)
    await club.on_turn(people)
    assert club.clock.time == began
    await club.wait(55)

    assert 1 <= len(said(noisy.chat, "/play – ")) <= limits.COMMANDS_A_MINUTE_PER_PERSON
    assert len(said(noisy.chat, "too much at once")) == 1
    assert not club.telegram.refused


async def test_a_crowd_asking_for_the_same_thing_does_not_bury_a_group_in_answers(new_club):
    club = await new_club(paced=True)
    crowd = [club.person() for _ in range(100)]
    group = club.group(crowd)

    for person in crowd:
        person.say(group, "/help")
    await club.wait(5)

    assert len(club.app.queue) == 0
    assert len(group.bot_messages) <= 4


async def test_the_peek_watch_sees_a_card_shown_to_the_wrong_person(club):
    (anna, bruno, *_), _ = await club.table()
    watch, leak = PeekWatch(club), hand_of(anna)
    leak.content = hand_of(bruno).content

    club.telegram.listeners[-1](Change.EDITED, leak)

    assert len(watch.leaks) == 1
