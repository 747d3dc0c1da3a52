import aiohttp
import pytest

from bot.playground import Playground
from tests.operations.shell import Program
from tests.support.club import Club


@pytest.fixture(autouse=True)
def clubs_wait_for_the_webhook(monkeypatch):
    is_idle = Club._is_idle

    def has_all_updates(club):
        webhook = club.telegram.webhook
        is_delivering = webhook.target and not (webhook.last_error or club.telegram.faults.outage)
        return not (is_delivering and club.telegram.updates.unconfirmed)

    monkeypatch.setattr(Club, "_is_idle", lambda club: is_idle(club) and has_all_updates(club))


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
