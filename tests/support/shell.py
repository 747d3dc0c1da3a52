"""The `briscola` program as a real process, which can reach nothing but a playground."""

import asyncio
import os
import socket
import sys
from contextlib import suppress
from pathlib import Path
from random import SystemRandom

from tests.support.forks import Fork

ROOT = Path(__file__).parents[2]
PATIENCE = 60


def free_port():
    """Below those that the system hands out, which any connection could take meanwhile."""
    while True:
        port = SystemRandom().randrange(12_000, 32_000)
        with suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port


def webhook_settings():
    port = free_port()
    return {"webhook_url": f"http://127.0.0.1:{port}/hook", "webhook_listen": str(port)}


async def until(condition, seconds=PATIENCE):
    """Waits in real time, for what another process does."""
    async with asyncio.timeout(seconds):
        while not (found := condition()):  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    return found


class Program:
    def __init__(self, process):
        self.process = process
        self.out, self.err = [], []
        self._reading = asyncio.gather(
            _collect(process.stdout, self.out), _collect(process.stderr, self.err)
        )

    @classmethod
    async def start(cls, telegram, folder, *arguments, module="bot", forked=False, **settings):
        settings = {"token": telegram.token, "api_url": telegram.url} | settings
        assert settings["api_url"].startswith("http://127.0.0.1:")
        inherited = {name: text for name, text in os.environ.items() if "BRISCOLA_" not in name}
        ours = {f"BRISCOLA_{name.upper()}": str(value) for name, value in settings.items()}
        arguments, environment = (
            [*map(str, arguments)],
            inherited | ours | {"PYTHONPATH": str(ROOT)},
        )
        if forked:
            return cls(await Fork.start(arguments, folder, environment))
        process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *arguments),
            cwd=folder,
            env=environment,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.PIPE,
        )
        return cls(process)

    @property
    def code(self):
        return self.process.returncode

    def logged(self, words):
        return [line for line in self.err if words in line]

    async def logs(self, words):
        await until(lambda: self.logged(words) or self._reading.done())
        assert self.logged(words), "\n".join(self.err)
        return self

    async def ended(self):
        async with asyncio.timeout(PATIENCE):
            await self.process.wait()
            await self._reading
        return self

    async def kill(self):
        with suppress(ProcessLookupError):
            self.process.kill()
        await self.ended()


async def _collect(stream, lines):
    async for line in stream:
        lines.append(line.decode().rstrip("\n"))
