import pytest
from telegram.error import Forbidden, NetworkError, RetryAfter, TimedOut

from bot.playground import ApiError, Fault, FloodLimits

pytestmark = pytest.mark.filterwarnings("ignore:.*retry_after.*")


@pytest.fixture
def passes(bot):
    async def passes(chat):
        try:
            await bot.send_message(chat.id, "a")
        except (RetryAfter, NetworkError):
            return False
        return True

    return passes


async def test_a_chat_takes_a_burst_of_three_then_one_a_second(playground, passes, anna, clock):
    playground.limits = FloodLimits()
    assert [await passes(anna) for _ in range(4)] == [True, True, True, False]
    clock.time += 1
    assert [await passes(anna) for _ in range(2)] == [True, False]
    playground.limits = None
    assert await passes(anna)


async def test_edits_count_against_the_limit_and_deletions_do_not(bot, playground, anna):
    playground.limits = FloodLimits()
    first, second = [await bot.send_message(anna.id, text) for text in "ab"]
    await second.delete()
    await first.edit_text("c")
    with pytest.raises(RetryAfter):
        await first.edit_text("d")
    await first.delete()


@pytest.mark.parametrize(("private_limit", "private_passes"), [(None, True), (20, False)])
async def test_a_group_takes_twenty_in_any_minute(
    playground, passes, group, anna, clock, private_limit, private_passes
):
    playground.limits = FloodLimits(private_per_minute=private_limit)
    for _ in range(20):
        assert await passes(group)
        assert await passes(anna)
        clock.time += 1
    assert not await passes(group)
    assert playground.refused[0].error.parameters == {"retry_after": 40}
    assert await passes(anna) == private_passes
    clock.time += 40
    assert [await passes(group) for _ in range(2)] == [True, False]


async def test_the_bot_sends_thirty_in_any_second(playground, passes, anna, clock):
    playground.limits = FloodLimits()
    for _ in range(30):
        assert await passes(playground.add_person("A", started=True))
    clock.time += 0.99
    assert not await passes(anna)
    clock.time += 0.01
    assert await passes(anna)


@pytest.mark.parametrize(
    ("fault", "error", "delivered"),
    [
        (Fault.BAD_GATEWAY, NetworkError, 0),
        (Fault.DROPPED, NetworkError, 0),
        (Fault.REPLY_LOST, NetworkError, 1),
        (Fault.FLOOD, RetryAfter, 0),
        (ApiError(403, "Forbidden: no"), Forbidden, 0),
    ],
)
async def test_a_scripted_fault_hits_the_matching_call_once(
    bot, playground, passes, anna, group, fault, error, delivered
):
    playground.faults.fail_next(fault, "sendMessage", anna.id)
    assert await passes(group)
    with pytest.raises(error):
        await bot.send_message(anna.id, "a")
    assert len(anna.chat.messages) == delivered
    assert await passes(anna)
    assert not playground.refused


async def test_a_hanging_call_times_out(bot, playground, anna):
    playground.faults.hang = 60
    playground.faults.fail_next(Fault.DROPPED)
    with pytest.raises(TimedOut):
        await bot.send_message(anna.id, "a", read_timeout=0.01)


async def test_the_same_seed_gives_the_same_faults(playground, passes, anna):
    runs = []
    for _ in range(2):
        playground.faults.at_random(0.5, seed=1)
        runs.append([await passes(anna) for _ in range(12)])
    assert runs[0] == runs[1]
    assert set(runs[0]) == {True, False}


async def test_updates_wait_out_an_outage(bot, playground, anna):
    playground.faults.outage = True
    anna.start()
    with pytest.raises(NetworkError, match="Bad Gateway"):
        await bot.get_updates()
    playground.faults.outage = False
    assert len(await bot.get_updates()) == 1
