"""Casual tables, a live table and tournaments, played through while the bot is made to suffer."""

import asyncio
import os
import resource
import signal
import sqlite3
import time
from collections import Counter
from contextlib import closing, suppress
from dataclasses import dataclass
from random import Random

from bot.playground import Playground
from tests.chaos.audit import audit
from tests.chaos.players import Players
from tests.support.pages import web_settings
from tests.support.shell import Program, until, webhook_settings

_STALLED_SECONDS = 60
_DISK_SECONDS = 1.5


@dataclass(frozen=True)
class Plan:
    seed: int
    webhook: bool
    entries: int = 4
    casual: tuple[str, ...] = ("duel", "trio", "four", "mixed", "chiamata", "six")
    in_rounds: tuple[str, ...] = ("league", "swiss", "mixer", "chiamata")
    pages: bool = True
    daily: bool = True
    most_between_kills: int = 60  # In changes to the chats, so that a slow machine gets as many.
    failing: float = 0  # The share of calls.
    outage_seconds: float = 0
    disk_trouble: bool = False


class Night:
    def __init__(self, plan, folder):
        self.tally = Counter()
        self._plan = plan
        self._folder = folder
        self._random = Random(plan.seed)
        self._telegram = Playground(limits=None)
        self._players = Players(self._telegram, Random(plan.seed))
        self._web = web_settings() if plan.pages else {}
        self._bot = None

    async def run(self):
        """Raises unless every promise was kept."""
        plan, telegram = self._plan, self._telegram
        async with telegram:
            telegram.faults.at_random(plan.failing, plan.seed)
            settings = self._web | (webhook_settings() if plan.webhook else {})
            self._bot = await Program.start(
                telegram, self._folder, module="tests.chaos.supervisor", **settings
            )
            try:
                await until(lambda: self._bot.out or self._bot.code is not None, None)
                await self._play()
            finally:
                with suppress(ProcessLookupError):
                    os.killpg(self._bot.process.pid, signal.SIGKILL)
                await self._bot.kill()
        with closing(sqlite3.connect(self._folder / "briscola.db")) as db:
            audit(db, self._players, plan.entries)
            self.tally["matches"] = db.execute("SELECT count(*) FROM tables").fetchone()[0]
        errors = [line for line in self._bot.logged("ERROR") if "is unavailable" not in line]
        assert not errors, "\n".join(self._bot.err)
        self.tally["taps"] = len(self._players.cards)
        self.tally["moves on pages"] = len(self._players.page_moves)
        self.tally["failed calls"] = sum(call.fault is not None for call in telegram.calls)
        return self.tally

    async def _play(self):
        plan, players = self._plan, self._players
        players.last_tap_at = time.monotonic()
        async with asyncio.TaskGroup() as tasks:
            troubles = [tasks.create_task(work) for work in (self._harass(), self._watch())]
            await asyncio.gather(
                *map(players.casual_match, plan.casual),
                *map(players.in_rounds, plan.in_rounds),
                *([players.match_on_pages(self._web["web_url"])] if plan.pages else []),
                *([players.deal_of_the_day()] if plan.daily else []),
                players.tournament(plan.entries),
            )
            for trouble in troubles:
                trouble.cancel()

    async def _watch(self):
        while True:
            await asyncio.sleep(0.2)
            quiet = time.monotonic() - self._players.last_tap_at
            is_alive = self._bot.code is None
            assert is_alive, "\n".join(self._bot.err)
            assert quiet < _STALLED_SECONDS + self._plan.outage_seconds, self._last_words()

    async def _harass(self):
        plan, random = self._plan, self._random
        while True:
            await until(lambda: len(self._bot.out) > self.tally["kills"], None)
            pid = int(self._bot.out[-1])
            if random.random() < 0.8:  # Otherwise while it starts up.
                await self._after_changes(random.randint(1, plan.most_between_kills))
            if plan.outage_seconds and not self.tally["outages"] and self._clocks_are_short():
                await self._cut_off()
            if plan.disk_trouble and random.random() < 0.3:
                await random.choice([self._fill_disk, self._lock_database])(pid)
                await self._after_changes(5)
            await asyncio.sleep(random.uniform(0, 0.1))
            os.kill(pid, signal.SIGKILL)
            self.tally["kills"] += 1

    async def _after_changes(self, count):
        enough = self._players.changes + count
        await until(lambda: self._players.changes >= enough, None)

    def _clocks_are_short(self):
        """A first turn gets longer, which would make an outage too easy."""
        return any(move > 8 for *_, move in self._players.cards)

    async def _cut_off(self):
        self._telegram.faults.outage = True
        await asyncio.sleep(self._plan.outage_seconds)
        self._telegram.faults.outage = False
        self.tally["outages"] += 1
        await self._after_changes(20)  # This same process has to recover.

    async def _fill_disk(self, pid):
        """With no size allowed to its files, every write fails."""
        _, most = before = resource.prlimit(pid, resource.RLIMIT_FSIZE)
        await self._after_changes(1)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, most))
        await asyncio.sleep(_DISK_SECONDS)
        resource.prlimit(pid, resource.RLIMIT_FSIZE, before)
        self.tally["full disks"] += 1

    async def _lock_database(self, _):
        await self._after_changes(1)
        path = self._folder / "briscola.db"
        with closing(
            sqlite3.connect(path, 30, isolation_level=None, check_same_thread=False)
        ) as db:
            await asyncio.to_thread(db.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(_DISK_SECONDS)
        self.tally["locks"] += 1

    def _last_words(self):
        chats = (f"{chat.id}: {chat.bot_messages[-2:]}" for chat in self._telegram.chats.values())
        return "\n".join(("Play has stalled.", *self._bot.err[-20:], *chats))
