import pytest

from bot.playground import Fault
from engine.players.plain import plain_card
from tests.support.cards_night import with_button
from tests.support.club import hand_of, hands_of, said, turn_of
from tests.support.night import Night
from tests.support.shortcuts import end, undo

DAY = 24 * 3600


async def moves(club):
    return (await club.query("SELECT count(*) FROM moves"))[0][0]


async def status(club):
    return (await club.query("SELECT status FROM tables"))[0][0]


async def assert_time_runs_out_in(club, seconds):
    before = await moves(club)
    await club.wait(seconds - 1)
    assert await moves(club) == before
    await club.wait(1)
    assert await moves(club) == before + 1


async def table_with_clock(club, label):
    people = await club.people(2)
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    await club.tap(people[0], group.last, "Clock")
    await club.tap(people[0], group.last, label)
    return await club.table("1 duel", people=people, group=group)


async def test_a_first_turn_gets_twice_the_clock_and_later_ones_the_clock(club):
    people, _ = await club.table("1 duel")

    await assert_time_runs_out_in(club, 120)
    await club.play_card(people)

    await assert_time_runs_out_in(club, 60)


async def test_the_computer_stands_in_at_the_plain_level(club):
    await club.table()

    async def view(tx):
        return (await tx.deals.seen_from(await tx.tables.get(1), 1))[0]

    expected = plain_card(await club.app.runner.read(view))
    await club.wait(120)

    assert await club.query("SELECT card, by_computer FROM moves") == [(str(expected), 1)]


async def test_half_way_the_hand_comes_again_with_a_sound_and_the_clock_runs_on(club):
    (_, bruno), _ = await club.table("1 duel")
    old = turn_of(bruno)

    await club.wait(60)

    assert old.deleted
    assert not turn_of(bruno).silent
    await assert_time_runs_out_in(club, 60)


@pytest.mark.parametrize("clock", ["5 min", "24 h", "off"])
async def test_with_a_long_clock_a_turn_makes_a_sound_unless_the_player_just_tapped(club, clock):
    (anna, bruno), _ = await table_with_clock(club, clock)
    first = hand_of(anna)
    await club.wait(61)

    await club.play_card([bruno])
    assert first.deleted
    assert not turn_of(anna).silent
    hands = hand_of(anna), hand_of(bruno)
    await club.play_cards([anna, bruno], 3)

    assert (hand_of(anna), hand_of(bruno)) == hands


async def test_with_a_short_clock_a_casual_card_rewrites_no_seat(club):
    people, _ = await club.table("1 duel")
    await club.play_cards(people, 2)
    seats = await club.query("SELECT * FROM seats")
    await club.wait(5)
    await club.play_cards(people, 2)
    assert await club.query("SELECT * FROM seats") == seats


async def test_the_clock_starts_only_when_telegram_has_accepted_the_turn(club):
    (anna, bruno), _ = await club.table("1 duel")
    club.telegram.faults.retry_after = 137
    club.telegram.faults.fail_next(Fault.FLOOD, "editMessageText", anna.id)

    await club.play_card([bruno])
    await club.wait(137)

    assert turn_of(anna)
    await assert_time_runs_out_in(club, 120)


async def test_nobody_loses_time_while_the_bot_is_down(club):
    await club.table("1 duel")
    await club.wait(100)

    await club.stop()
    club.clock.move_to(club.clock.time + 3600)
    await club.start()

    await assert_time_runs_out_in(club, 20)


async def test_nobody_loses_time_while_telegram_is_down(club):
    await club.table("1 duel")
    await club.wait(100)

    club.telegram.faults.outage = True
    await club.wait(300)
    club.telegram.faults.outage = False

    await club.wait(19)
    assert await moves(club) == 0
    await club.wait(15)
    assert await moves(club) == 1


async def test_two_time_outs_in_a_row_make_a_seat_away_until_the_player_is_back(club):
    (anna, bruno), _ = await club.table("1 duel")

    await club.play_until([anna], lambda: "You are away" in hand_of(bruno).text, 200)
    assert (await club.query("SELECT sum(by_computer) FROM moves")) == [(2,)]
    began = club.clock.time
    await club.play_cards([anna], 3)
    assert club.clock.time - began < 3
    await club.tap(bruno, hand_of(bruno), "I'm back")

    await club.play_until([anna], lambda: turn_of(bruno))


@pytest.mark.parametrize("how", ["command", "block", "group"])
async def test_a_player_who_leaves_is_away_at_once_and_can_come_back(club, how):
    people, group = await club.table()
    bruno, others = people[1], [people[0], *people[2:]]

    {
        "command": lambda: bruno.say(group, "/leave"),
        "block": bruno.block,
        "group": lambda: group.remove(bruno),
    }[how]()
    await club.wait(1)
    assert turn_of(people[2])
    assert "Bruno: away" in hand_of(people[0]).text
    bruno.start()
    await club.settle()
    await club.tap(bruno, hand_of(bruno), "I'm back")

    await club.play_until(others, lambda: turn_of(bruno))


async def test_one_players_leaving_does_not_restart_anothers_clock(club):
    (anna, *_), group = await club.table()
    await club.wait(100)

    await club.say(anna, group, "/leave")

    await assert_time_runs_out_in(club, 20)


async def test_the_computer_never_plays_on_alone_and_a_paused_table_closes_after_a_day(club):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, group, "/play")
    for _ in range(3):
        await club.tap(anna, group.last, "Computer")

    await club.wait(200)
    played = await moves(club)
    assert (await status(club), played <= 8) == ("paused", True)
    await club.wait(DAY - 100, leap=True)
    assert (await status(club), await moves(club)) == ("paused", played)
    await club.wait(100, leap=True)

    assert await status(club) == "ended"


async def test_a_paused_table_goes_on_when_someone_comes_back(club):
    people, group = await club.table("1 duel")
    for person in people:
        await club.say(person, group, "/leave")
    assert await status(club) == "paused"

    await club.tap(people[0], hand_of(people[0]), "I'm back")

    assert await club.on_turn(people) is people[0]


async def test_a_table_with_no_clock_closes_after_a_week_unplayed(club):
    await table_with_clock(club, "off")

    await club.wait(7 * DAY - 1, leap=True)
    assert (await status(club), await moves(club)) == ("playing", 0)
    await club.wait(2)

    assert await status(club) == "ended"


async def test_a_player_whose_partner_is_away_may_invite_a_substitute_who_takes_the_hand(club):
    (anna, bruno, carla, _), group = await club.table()
    cards = hand_of(carla).labels[:3]
    await club.say(carla, group, "/leave")
    await club.tap(anna, hand_of(anna), "Find a substitute")
    call, elena = group.last, club.person()

    assert "can't take another seat" in (await club.tap(bruno, call, "Take the seat")).text
    elena.start((await club.tap(elena, call, "Take the seat")).start_value)
    await club.settle()

    assert hand_of(elena).labels[:3] == cards
    assert not hands_of(carla)
    assert call.deleted
    assert said(group, "Elena takes over from Carla")


async def test_whoever_gave_up_a_hand_cannot_take_another_at_that_table(club):
    (anna, bruno, carla, dario), group = await club.table()
    (elena,) = await club.people(1)
    for leaver, partner, taker in ((carla, anna, elena), (dario, bruno, carla)):
        await club.say(leaver, group, "/leave")
        await club.tap(partner, hand_of(partner), "Find a substitute")
        tap = await club.tap(taker, group.last, "Take the seat")

    assert "can't take another seat" in tap.text
    assert not hands_of(carla)


async def test_a_player_whose_partner_is_away_may_concede(club):
    (anna, _, carla, _), group = await club.table()
    await club.say(carla, group, "/leave")

    await club.tap(anna, hand_of(anna), "Concede")
    await club.tap(anna, anna.chat.last, "Yes, concede")

    assert said(group, "Bruno & Dario win the match (conceded)")


async def test_playing_a_card_is_coming_back_and_withdraws_the_call_for_a_substitute(club):
    (anna, bruno, carla, _), group = await club.table()
    await club.say(carla, group, "/leave")
    await club.tap(anna, hand_of(anna), "Find a substitute")
    call = group.last
    await club.play_card([bruno])

    await club.tap(carla, hand_of(carla), hand_of(carla).labels[0])

    assert await club.query("SELECT count(*), sum(by_computer) FROM moves") == [(2, 0)]
    assert call.deleted
    assert await club.query("SELECT sum(substitute_invited) FROM seats") == [(0,)]


async def test_a_call_for_a_substitute_ends_with_its_match_even_if_that_is_undone(club):
    (anna, _, carla, _), group = await club.table()
    await club.say(carla, group, "/leave")
    await club.tap(anna, hand_of(anna), "Find a substitute")
    call = group.last

    await undo(club, await end(club))

    assert call.deleted
    assert await club.query("SELECT sum(substitute_invited) FROM seats") == [(0,)]


async def test_a_tournament_table_deserted_during_a_pause_is_reported_when_play_resumes(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    await night.organise("Pause")
    for person in night.people:
        await club.say(person, person.chat, "/leave")

    await night.organise("Resume")

    assert len(said(night.organiser.chat, "Everyone is away, so this match has paused")) == 1


async def test_the_notice_of_a_deserted_match_goes_when_someone_is_back(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    for person in night.people:
        await club.say(person, person.chat, "/leave")
    (notice,) = said(night.organiser.chat, "Everyone is away, so")

    anna = night.people[0]
    await club.tap(anna, with_button(anna.chat, "I'm back"), "I'm back")

    assert notice.deleted
