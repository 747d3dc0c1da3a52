"""To replay a failure: `python -m benchmarks.monkey --seed N --runs 1 --transcript FILE`."""

from collections import Counter
from io import StringIO

from tests.monkey.run import run

SEEDS = (2, 8, 15)
STEPS = 500


async def test_nothing_that_people_do_breaks_the_bot(tmp_path):
    tapped, endings, organiser_actions = Counter(), Counter(), Counter()
    for seed in SEEDS:
        outcome = await run(tmp_path, seed, STEPS)
        assert not outcome.faults, "\n\n".join(outcome.faults.values())
        tapped += outcome.tapped
        endings += outcome.endings
        organiser_actions += outcome.organiser_actions
    # A monkey that gets nowhere would pass too.
    assert len(tapped) >= 60
    assert tapped["page:move"] >= 10
    assert tapped["twice:new message"]
    assert tapped["twice:page:move"]
    assert len(organiser_actions) >= 10
    assert endings["tournament table played"]
    assert endings["fixed tournament finished"] or endings["reentry tournament finished"]


async def test_a_seed_always_gives_the_same_transcript(tmp_path_factory):
    first, second = StringIO(), StringIO()
    for transcript in (first, second):
        folder = tmp_path_factory.mktemp("monkey")
        await run(folder, 3, 80, transcript=transcript, past_faults=True)
    assert "sent with a sound" in first.getvalue()
    assert first.getvalue().splitlines() == second.getvalue().splitlines()
