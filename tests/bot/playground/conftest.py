from dataclasses import dataclass

import pytest
from telegram import Bot
from telegram.request import HTTPXRequest

from bot.playground import Playground


@dataclass
class Clock:
    time: float = 1_800_000_000

    def __call__(self):
        return self.time


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def playground(clock):
    async with Playground(now=clock, limits=None) as playground:
        yield playground


@pytest.fixture
async def bot(playground):
    # Loading certificates would take most of each test's time, and nothing here uses TLS.
    request = HTTPXRequest(httpx_kwargs={"verify": False, "trust_env": False})
    url = f"{playground.url}/bot"
    async with Bot(playground.token, url, request=request, get_updates_request=request) as bot:
        yield bot


@pytest.fixture
def hear(bot):
    """Fetches the waiting updates, and confirms them."""

    async def hear():
        updates = await bot.get_updates()
        if updates:
            await bot.get_updates(offset=updates[-1].update_id + 1)
        return updates

    return hear


@pytest.fixture
def anna(playground):
    return playground.add_person("Anna", username="anna", language="it", started=True)


@pytest.fixture
def bruno(playground):
    return playground.add_person("Bruno", "Neri")


@pytest.fixture
def group(playground, anna, bruno):
    return playground.add_group("Bar Sport", [anna, bruno])
