import pytest

pytest.importorskip("resource", reason="It forks, and kills by signal.")

from tests.chaos.night import Night, Plan


@pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
async def test_kills_and_failing_calls_lose_no_tap_and_stall_no_table(tmp_path, webhook):
    casual = ("trio", "mixed") if webhook else ("duel", "chiamata")
    left_out = {"in_rounds": (), "pages": False, "daily": False}
    plan = Plan(1, webhook, casual=casual, most_between_kills=120, failing=0.01, **left_out)

    tally = await Night(plan, tmp_path).run()

    assert tally["kills"] >= 3
    assert tally["failed calls"] >= 1
