import asyncio
import gc
import logging
import os

import aiohttp
import pytest
from pytest_asyncio import is_async_test

from bot.cli.process import new_event_loop
from bot.operations.garbage import collect_seldom
from bot.playground import Playground
from tests.support import browser
from tests.support.club import Club
from tests.support.memory import check_memory
from tests.support.peeking import PeekWatch
from tests.support.shell import Program
from tests.support.short_cut import take_short_cut


def pytest_configure():
    collect_seldom()
    # Or else each program that a test starts would compile every module that it imports.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # The workers already fill every core.


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than there are cores, since tests also wait for a browser, a program or the disk."""
    return (yield) + 1


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """The players' tests go first, so that every later process finds their kernel compiled."""
    items.sort(key=lambda item: not item.nodeid.startswith("tests/engine/players/"))


def pytest_collection_finish():
    gc.freeze()  # Or else each full collection would walk through every module and test.


def pytest_asyncio_loop_factories():
    return {"the program's own": new_event_loop}


@pytest.fixture(autouse=True)
def _clean_loop(request):
    if is_async_test(request.node):
        gc.collect()  # Or else what an earlier test left open would log its error during this one.
        gc.freeze()
        request.getfixturevalue("_own_tasks")


@pytest.fixture
async def _own_tasks(_browser):
    """Cancels whatever a test leaves running, since the next has the same loop."""
    before = asyncio.all_tasks()
    yield
    left = asyncio.all_tasks() - before - _browser.tasks - {asyncio.current_task()}
    for task in left:
        task.cancel()
    await asyncio.gather(*left, return_exceptions=True)


@pytest.fixture(scope="session")
async def _browser():
    yield browser.SHARED
    await browser.SHARED.close()


@pytest.fixture
async def new_club(tmp_path, caplog, request, monkeypatch):
    """Every test also checks that nobody peeked, the memory is true, and no error was logged."""
    clubs = []
    take_short_cut(monkeypatch, lambda: [club.telegram for club, _ in clubs])

    async def start(*, profile=False, **options):
        club = Club(tmp_path / f"club{len(clubs)}.db", profile=profile, **options)
        club.peeking = PeekWatch(club)
        clubs.append((club, club.peeking))
        await club.start()
        return club

    yield start
    for club, watch in clubs:
        if club.app and not club.app.runner._database._damage:
            await club.app.runner.read(check_memory)
        await club.stop()
        await club.telegram.stop()
        watch.check()
    if not request.node.get_closest_marker("logs_errors"):
        errors = [r for r in caplog.get_records("call") if r.levelno >= logging.ERROR]
        assert not errors, "\n".join(map(logging.Formatter().format, errors))


@pytest.fixture
async def club(new_club):
    """With no flood limits, no pictures and no command menus, which is quickest."""
    return await new_club()


@pytest.fixture
async def telegram():
    async with Playground(limits=None) as playground:
        yield playground


@pytest.fixture
async def briscola(telegram, tmp_path):
    """Starts the program in the test's folder. No run may print the token."""
    programs = []

    async def start(*arguments, **settings):
        programs.append(await Program.start(telegram, tmp_path, *arguments, **settings))
        return programs[-1]

    yield start
    for program in programs:
        await program.kill()
        assert telegram.token.split(":")[1] not in "".join(program.out + program.err)


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session
