"""`briscola run` in a hurry, started again whenever it is killed. It prints each process's id.

Each is forked from here, which saves a second of imports a kill. It differs from the real thing in
sending text without pictures, keeping no flood limits, making short pauses in play, taking cards
faster than a person could tap them, and playing the deal of the day without Master's search.
"""

import asyncio
import os
import signal
import sys
import traceback
from random import Random

from bot.app import Parts
from bot.cli.process import run_until_stopped
from bot.computer import Thinker
from bot.config import Settings
from bot.operations.environment import read_values, validate
from bot.services.tables import flow
from engine.players.levels import Level, choose_move

PAUSES = ("COMPUTER_SECONDS", "COMPUTER_LEAD_SECONDS", "BETWEEN_DEALS_SECONDS")


class _HastyMaster(Thinker):
    """Master's own process takes longer to start than the bot lives."""

    async def full_strength(self, view, seed):
        await asyncio.sleep(0.005)  # So that some kills come while it thinks.
        return choose_move(Level.PLAIN, view, Random(seed))


def run_bot():
    try:
        parts = Parts(thinker=_HastyMaster(), paced=False, new_painter=None, guards_taps=False)
        run_until_stopped(validate(Settings, read_values()), parts)
    except Exception:
        traceback.print_exc()
        os._exit(1)
    os._exit(0)


def supervise():
    for pause in PAUSES:
        assert getattr(flow, pause)
        setattr(flow, pause, 0.02)
    os.setpgid(0, 0)  # So that one signal ends this and the bot.
    while True:
        pid = os.fork() or run_bot()
        print(pid, flush=True)
        code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
        if code != -signal.SIGKILL:
            sys.exit(f"The bot ended by itself, with {code}.")


if __name__ == "__main__":
    supervise()
