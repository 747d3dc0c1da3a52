"""Whole minutes of play. The simulation raises if a call would get a 429."""

from itertools import pairwise

import pytest

from bot.playground import FloodLimits
from storage.chat.messages import Urgency
from tests.bot.chat.delivery.simulation import START, Simulation

STRICT = FloodLimits(private_per_minute=20)


def seat_tables(simulation, tables, group=None, **details):
    for n in range(1, tables + 1):
        simulation.seat(group or -n, [10 * n + seat for seat in range(4)], **details)


def most_of(delays):
    return delays[int(len(delays) * 0.95)]


@pytest.mark.parametrize("seed", range(12))
def test_no_schedule_breaks_a_limit_even_across_a_crash_and_all_gets_delivered(seed):
    one_way = [(0, 0.01), (0, 0.4), (0.025, 0.03), (0.02, 0.1)][seed % 4]
    simulation = Simulation(seed, one_way=one_way, drawing=(0, 0.2))
    random = simulation.random
    chats = [n * sign for n in range(1, random.choice([2, 5, 60])) for sign in (1, -1)]
    last_marked = {}
    crash_at = random.randrange(60)
    for step in range(60):
        for _ in range(random.choice([1, 5, 80])):
            chat, key = random.choice(chats), str(random.randrange(6))
            simulation.mark(chat, random.choice(list(Urgency)[chat < 0 :]), key)
            last_marked[key, chat] = simulation.now
        simulation.run(random.choice([0.01, 0.3, 1, 4]))
        if step == crash_at:
            simulation.crash(1)
    simulation.run(600)

    shown = {(each.stale.key, each.stale.chat_id): each.at for each in simulation.deliveries}
    assert all(shown[message] > marked_at for message, marked_at in last_marked.items())


@pytest.mark.parametrize("seed", range(3))
def test_four_players_stay_within_twenty_a_minute_and_no_turn_waits_for_it(seed):
    simulation = Simulation(seed, STRICT)
    seat_tables(simulation, 4)
    simulation.run(400)

    assert max(simulation.delays(Urgency.TURN)) < 0.2
    assert most_of(simulation.delays(Urgency.OWN_HAND)) < 1


def test_a_quiet_table_feels_live():
    simulation = Simulation(limits=STRICT)
    seat_tables(simulation, 1, thinking=(4, 15))
    simulation.run(900)

    assert most_of(simulation.delays(Urgency.SPARE)) < 2


@pytest.mark.parametrize(("computers", "thinking"), [(3, (1, 2)), (1, (1.5, 4)), (1, (1, 8))])
def test_the_quickest_games_keep_within_twenty_a_minute_too(computers, thinking):
    simulation = Simulation(limits=STRICT)
    simulation.seat(None, [1], thinking, computers)
    simulation.run(600)

    assert max(simulation.delays(Urgency.TURN)) < 1


@pytest.mark.parametrize("thinking", [(2, 4), (1, 8)])
def test_a_quick_player_against_the_computer_sees_the_card_leave_the_hand(thinking):
    simulation = Simulation(limits=STRICT)
    simulation.seat(None, [1], thinking, computers=3)
    simulation.run(600)

    turns = len(simulation.delays(Urgency.TURN))
    prompt = [delay for delay in simulation.delays(Urgency.OWN_HAND) if delay < 1.5]
    assert len(prompt) > 0.9 * turns


def test_sixty_tables_spend_nothing_that_a_turn_needs():
    simulation = Simulation()
    seat_tables(simulation, 60)
    simulation.run(60)

    assert most_of(simulation.delays(Urgency.TURN)) < 0.1
    assert len(simulation.delays(Urgency.SPARE)) > 100


@pytest.mark.parametrize(
    ("one_way", "least"), [((0.025, 0.026), 29.4), ((0, 0.05), 28), ((0.01, 0.2), 23)]
)
def test_turns_get_nearly_all_of_the_limit_and_less_only_for_jitter(one_way, least):
    simulation = Simulation(one_way=one_way)
    for person in range(1, 200):
        simulation.seat(None, [person], thinking=(1, 2))
    simulation.run(60)

    assert len(simulation.deliveries) / 60 > least


def test_tables_that_share_a_group_take_turns_at_its_messages():
    simulation = Simulation()
    seat_tables(simulation, 8, group=-1)
    simulation.run(300)

    for table in range(1, 9):
        times = [each.at for each in simulation.deliveries if each.stale.key == f"table:{table}0"]
        assert max(b - a for a, b in pairwise([START, *times, simulation.now])) < 60


def test_nothing_starves_when_turns_alone_are_more_than_the_limit():
    simulation = Simulation()
    for person in range(1, 200):
        simulation.seat(None, [person], thinking=(1, 2))
    simulation.run(5)
    simulation.mark(-1, Urgency.ANSWER, "result")
    simulation.mark(-2, Urgency.SPARE, "table")
    simulation.run(10)

    assert [len(simulation.delays(each)) for each in (Urgency.ANSWER, Urgency.SPARE)] == [1, 1]


def test_chats_whose_calls_hang_slow_no_other():
    simulation = Simulation()
    simulation.hanging = set(range(1000, 1012))
    for chat in simulation.hanging:
        simulation.mark(chat, Urgency.TURN)
    seat_tables(simulation, 5)
    simulation.run(60)

    assert max(simulation.delays(Urgency.TURN)) < 0.2
    assert most_of(simulation.delays(Urgency.OWN_HAND)) < 1
