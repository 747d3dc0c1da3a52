"""Plays re-entry tournaments to their end, and compares what a card costs in each.

The bot is a process of its own, with no flood limits and no pictures. People register, play and
re-enter through the playground, each as soon as they can. Needs Linux, for /proc.
"""

import argparse
import asyncio
import re
import time
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from rich.progress import Progress

from benchmarks.load.report import print_table
from benchmarks.load.trial import cpu_seconds, peak_mb, started
from bot.chat.tables.buttons import PlayCard
from bot.chat.tournaments.buttons import Reenter
from bot.chat.ui.buttons import unpack
from bot.playground import Change, Message, Playground

# Entries and pairs. The second differs from the first in nothing but the bracket's size.
NIGHTS = ((32, 12), (256, 12), (256, 96))

_TURN = re.compile(r"\W*Your turn")
_SILENCE_SECONDS = 60


@dataclass(frozen=True)
class Outcome:
    cards: int
    seconds: float
    cpu_seconds: float
    peak_mb: float


class Crowd:
    def __init__(self, telegram: Playground, pairs: int) -> None:
        self.people = [telegram.add_person(f"P{n}", username=f"p_{n}") for n in range(2 * pairs)]
        self.group = telegram.add_group("Bar Sport", self.people)
        self.cards: set[PlayCard] = set()
        self.results = 0
        self.is_open, self.is_over = asyncio.Event(), asyncio.Event()
        self._telegram = telegram
        self._offers: set[tuple[int, int]] = set()
        telegram.listeners.append(self._notice)

    def open(self, size: int) -> None:
        for person in self.people:
            person.start()
        self.people[0].say(self.group, f"/tournament {size} reentry 1")

    def register(self) -> None:
        for n, person in enumerate(self.people):
            person.say(self.group, f"/register @p_{n ^ 1}")

    def _notice(self, change: Change, message: Message) -> None:
        if change is Change.DELETED or not message.from_bot:
            return
        if message.chat is not self.group:
            self._act(message)
        elif change is Change.SENT:
            self.is_open.set()
            self.results += message.text.count(" beat ")
            if message.text.startswith("🏆 Champions"):
                self.is_over.set()

    def _act(self, message: Message) -> None:
        person, where = self._telegram.users[message.chat.id], (message.chat.id, message.id)
        action = unpack(message.buttons[0].data or "") if message.buttons else None
        if isinstance(action, PlayCard) and _TURN.match(message.text) and action not in self.cards:
            self.cards.add(action)
            person.tap_data(message, action.pack())
        elif isinstance(action, Reenter) and where not in self._offers:
            self._offers.add(where)
            person.tap_data(message, action.pack())


async def play_night(size: int, pairs: int, folder: Path) -> Outcome:
    async with Playground(limits=None, log_size=0, keep_files=False) as telegram:
        crowd = Crowd(telegram, pairs)
        arguments = (telegram.token, telegram.url, folder / "briscola.db", "--unpaced", "--text")
        async with started(["benchmarks.load.ours", *arguments], core=None) as pid:
            crowd.open(size)
            await asyncio.wait_for(crowd.is_open.wait(), _SILENCE_SECONDS)
            began, cpu = time.monotonic(), cpu_seconds(pid)
            crowd.register()
            await _follow(crowd, size)
            seconds, cpu = time.monotonic() - began, cpu_seconds(pid) - cpu
            return Outcome(len(crowd.cards), seconds, cpu, peak_mb(pid))


async def _follow(crowd: Crowd, size: int) -> None:
    """Until the champions are announced, after as many results as the bracket has matches."""
    cards, played_at = 0, time.monotonic()
    with Progress(transient=True) as progress:
        bar = progress.add_task(f"{size} entries", total=size - 1)
        while not crowd.is_over.is_set():
            await asyncio.sleep(0.1)
            progress.update(bar, completed=crowd.results)
            if len(crowd.cards) > cards:
                cards, played_at = len(crowd.cards), time.monotonic()
            elif time.monotonic() - played_at > _SILENCE_SECONDS:
                raise RuntimeError(f"Play stopped after {crowd.results} matches.")
    if crowd.results != size - 1:
        raise RuntimeError(f"The group heard {crowd.results} results, not {size - 1}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--night", nargs=2, type=int, action="append", metavar=("ENTRIES", "PAIRS"))
    rows = []
    for size, pairs in parser.parse_args().night or NIGHTS:
        with TemporaryDirectory() as folder:
            night = asyncio.run(play_night(size, pairs, Path(folder)))
        per_card = f"{1000 * night.cpu_seconds / night.cards:.2f}"
        rows.append(
            (size, pairs, night.cards, f"{night.seconds:.0f}", per_card, f"{night.peak_mb:.0f}")
        )
    print_table(("Entries", "Pairs", "Cards", "Seconds", "CPU ms a card", "Peak MB"), rows)


if __name__ == "__main__":
    main()
