import asyncio
import os
import time
from functools import partial
from random import Random

import pytest

from bot.computer import Thinker
from bot.computer import thinker as limits
from bot.computer.worker import Worker
from engine.players.coach import hint_for, mistake_in
from engine.players.good import good_card
from engine.players.levels import Level, choose_card
from engine.players.loading import load_strong
from engine.variants import VARIANTS
from engine.view import seat_view
from tests.engine.helpers import played, stages

FOR_EVER = partial(time.sleep, 3600)
DEALS = [played(3, players=2, moves=moves) for moves in range(41)]
TURNS = [(seat_view(d, 0), DEALS[d.move + 1].plays[-1]) for d in DEALS if d.turn == 0]
VIEWS = [view for view, _ in TURNS]


@pytest.fixture(scope="module")
async def thinker():
    load_strong()  # Compiles at this process's priority, for the worker to find in the cache.
    thinker = Thinker()
    assert await thinker.ready()
    yield thinker
    await thinker.close()


@pytest.fixture(autouse=True)
def _no_hurry(monkeypatch):
    for deadline in ("MOVE_SECONDS", "HINT_SECONDS", "REVIEW_SECONDS"):
        monkeypatch.setattr(limits, deadline, 300)


async def assert_falls_back(thinker):
    for view in VIEWS:
        assert await thinker.choose(Level.STRONG, view, 1) == good_card(view)
    assert await thinker.hint(VIEWS[0], 1) is None
    assert await thinker.review(TURNS, 1) is None
    await thinker.close()


@pytest.mark.parametrize("level", Level)
async def test_each_level_plays_its_own_card(thinker, level):
    cards = await asyncio.gather(*(thinker.choose(level, view, 5) for view in VIEWS))
    assert cards == [choose_card(level, view, Random(5)) for view in VIEWS]
    assert (cards == [good_card(view) for view in VIEWS]) == (level is Level.GOOD)


async def test_a_hint_comes_from_the_coach(thinker):
    assert await thinker.hint(VIEWS[9], 5) == hint_for(VIEWS[9], Random(5))


async def test_a_review_names_the_two_costliest_cards_worst_first(thinker):
    mistakes = [mistake_in(view, card, Random(5)) for view, card in TURNS]
    costs = sorted((mistake.cost for mistake in mistakes if mistake), reverse=True)
    assert len(costs) > 2
    assert [mistake.cost for mistake in await thinker.review(TURNS, 5)] == costs[:2]


async def test_a_review_with_nothing_to_fault_is_empty(thinker):
    assert await thinker.review(TURNS[-1:], 5) == []


async def test_moves_overtake_reviews_and_too_many_reviews_are_refused(thinker):
    reviews = [
        asyncio.create_task(thinker.review(TURNS[-8:], 5)) for _ in range(limits.MOST_COACHED)
    ]
    await asyncio.sleep(0)
    assert await thinker.review(TURNS, 5) is None
    await thinker.choose(Level.STRONG, VIEWS[0], 5)
    assert not any(review.done() for review in reviews)
    assert None not in await asyncio.gather(*reviews)


async def test_the_uncompiled_kernel_plays_and_hints_while_the_other_loads(monkeypatch):
    monkeypatch.setattr(limits, "LOADING_SECONDS", 300)
    thinker, early = Thinker(Worker(FOR_EVER, time.monotonic)), VIEWS[:12]  # Before any search.

    cards = [await thinker.choose(Level.STRONG, view, 1) for view in early]
    assert cards == [choose_card(Level.STRONG, view, Random(1)) for view in early]
    assert cards != [good_card(view) for view in early]
    for players in VARIANTS:
        deal = stages(players, players)[-12]
        view = seat_view(deal, deal.turn)
        assert (await thinker.hint(view, 1)).move in view.legal_moves
    assert await thinker.full_strength(VIEWS[0], 1) is None
    await thinker.close()


async def test_the_stand_in_goes_once_the_worker_has_loaded_and_loses_no_move(monkeypatch):
    monkeypatch.setattr(limits, "LOADING_SECONDS", 300)
    stand_in = Worker(FOR_EVER, time.monotonic)
    thinker = Thinker(stand_in=stand_in)

    card = await thinker.choose(Level.STRONG, VIEWS[15], 5)

    assert card == choose_card(Level.STRONG, VIEWS[15], Random(5))
    assert card == await thinker.full_strength(VIEWS[15], 5)
    assert not await stand_in.ready()
    await thinker.close()


async def test_good_plays_when_strong_cannot_load():
    thinker = Thinker(*(Worker(partial(int, "broken"), time.monotonic) for _ in range(2)))
    assert not await thinker.ready()
    await assert_falls_back(thinker)


async def test_good_plays_when_strong_is_too_slow(monkeypatch):
    for deadline in ("MOVE_SECONDS", "HINT_SECONDS", "REVIEW_SECONDS"):
        monkeypatch.setattr(limits, deadline, 0)
    worker = Worker(os.getpid, time.monotonic)
    assert await worker.ready()
    blocker = asyncio.create_task(worker.run(FOR_EVER))
    await asyncio.sleep(0)
    blocker.cancel()
    await assert_falls_back(Thinker(worker))


async def test_the_other_levels_start_no_process(monkeypatch):
    monkeypatch.setattr(Worker, "start", lambda _: pytest.fail("started"))
    for level in (Level.RANDOM, Level.PLAIN, Level.GOOD):
        assert await Thinker().choose(level, VIEWS[0], 1) in VIEWS[0].hand
