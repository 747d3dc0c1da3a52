import math

import pytest

from bot.chat.delivery.send_queue import Attempt, SendQueue
from storage.chat.messages import ApiCall, Stale, Urgency

NOW = 1_800_000_000.0


def backlog_of(*marks, paced=True):
    queue = SendQueue(paced=paced)
    for chat_id, urgency in marks:
        queue.add(Stale("hand", chat_id, urgency, NOW))
    return queue


def deliver_all(queue, now):
    """Calls take no time. Returns what could go at that moment."""
    delivered = []
    while isinstance(attempt := queue.take(now), Attempt):
        queue.note_calling(attempt, now)
        queue.note_called(attempt, now)
        queue.release(attempt, now)
        delivered.append(attempt.stale)
    return delivered


def chats(delivered):
    return [stale.chat_id for stale in delivered]


def test_the_most_urgent_goes_first():
    queue = backlog_of(*enumerate(reversed(Urgency), 1))

    assert [stale.urgency for stale in deliver_all(queue, NOW)] == list(Urgency)


def test_a_backlog_of_live_tables_groups_delays_nobody_in_the_chat():
    queue = backlog_of(*((-group, Urgency.UNWATCHED) for group in range(1, 2501)))
    queue.add(Stale("hand", 1, Urgency.SPARE, NOW + 110))
    queue.add(Stale("hand", 2, Urgency.OWN_HAND, NOW + 110))

    assert {1, 2} <= set(chats(deliver_all(queue, NOW + 110))[:3])


def test_many_changes_cost_one_message_at_the_greatest_urgency():
    queue = backlog_of((1, Urgency.SPARE), (1, Urgency.TURN), (1, Urgency.OWN_HAND))

    assert [stale.urgency for stale in deliver_all(queue, NOW)] == [Urgency.TURN]
    assert queue.take(NOW) == math.inf


def test_a_chat_has_one_call_at_a_time():
    queue = backlog_of((1, Urgency.TURN))
    attempt = queue.take(NOW)
    queue.add(attempt.stale)

    assert queue.take(NOW) == math.inf
    queue.release(attempt, NOW)
    assert queue.take(NOW).stale == attempt.stale


@pytest.mark.parametrize(
    ("urgency", "most"), [(Urgency.TURN, 30), (Urgency.ANSWER, 26), (Urgency.SPARE, 22)]
)
def test_what_is_less_urgent_leaves_part_of_each_second(urgency, most):
    queue = backlog_of(*((chat, urgency) for chat in range(1, 100)))

    assert len(deliver_all(queue, NOW)) == most
    assert len(deliver_all(queue, NOW + 0.9)) == 0
    assert len(deliver_all(queue, NOW + 1)) == most


def test_a_turn_is_drawn_a_little_early_but_its_call_waits_for_room():
    queue = backlog_of(*((chat, Urgency.TURN) for chat in range(1, 32)))
    deliver_all(queue, NOW)

    attempt = queue.take(queue.take(NOW))
    assert attempt.taken_at < attempt.call_from == NOW + 1


def test_a_message_that_needed_no_call_costs_nothing():
    queue = backlog_of(*((chat, Urgency.TURN) for chat in range(1, 61)))
    for _ in range(30):
        queue.release(queue.take(NOW), NOW)

    assert len(deliver_all(queue, NOW)) == 30


def test_what_can_wait_is_drawn_one_at_a_time_with_rests_that_no_turn_waits_for():
    queue = backlog_of((1, Urgency.SPARE), (2, Urgency.SPARE), paced=False)
    attempt = queue.take(NOW)
    assert not isinstance(queue.take(NOW), Attempt)

    queue.note_rendered(attempt, NOW + 0.125)
    queue.add(Stale("hand", 3, Urgency.TURN, NOW))
    assert chats(deliver_all(queue, NOW + 0.125)) == [3]
    assert chats(deliver_all(queue, NOW + 0.375)) == [2]


def test_a_429_holds_up_its_own_chat_only_and_slows_it_afterwards():
    queue = backlog_of((1, Urgency.TURN), (2, Urgency.TURN))
    queue.note_flood(1, until=NOW + 30)

    assert chats(deliver_all(queue, NOW)) == [2]
    assert queue.take(NOW) == NOW + 30
    assert chats(deliver_all(queue, NOW + 30)) == [1]
    for chat in (1, 2):
        queue.add(Stale("hand", chat, Urgency.TURN, NOW + 30))
    assert chats(deliver_all(queue, NOW + 31)) == [2]
    assert chats(deliver_all(queue, NOW + 32)) == [1]


def test_a_failing_chat_is_tried_ever_more_rarely_until_it_works():
    queue = backlog_of((1, Urgency.TURN))
    waits = []
    for _ in range(8):
        queue.note_failure(1, NOW)
        waits.append(backlog_wait(queue))
    queue.note_success(1)

    assert waits == [0.25, 0.5, 1, 2, 4, 8, 10, 10]
    assert not queue.has_failed(1)


def backlog_wait(queue):
    ready_at = queue.take(NOW)
    attempt = queue.take(ready_at)
    queue.release(attempt, ready_at)
    queue.add(attempt.stale)
    return ready_at - NOW


def test_a_restart_remembers_a_full_minute_and_a_429():
    calls = [ApiCall(NOW - 40 + n, -1, Urgency.ANSWER) for n in range(20)] + [
        ApiCall(NOW + 9, 1, None)
    ]
    queue = SendQueue(paced=True)
    queue.restore([Stale("news", chat, Urgency.ANSWER, NOW) for chat in (-1, 1, 2)], calls, NOW)

    assert chats(deliver_all(queue, NOW)) == [2]
    assert chats(deliver_all(queue, NOW + 19)) == [1]
    assert chats(deliver_all(queue, NOW + 21)) == [-1]
