"""The program as a fork of a process that has already imported it, which saves half a second."""

import asyncio
import multiprocessing
import os
import sys


class Fork:
    """A fork offers what tests use of an `asyncio` subprocess."""

    def __init__(self, process, stdout, stderr):
        self._process, self.stdout, self.stderr = process, stdout, stderr
        self.terminate, self.kill = process.terminate, process.kill

    @classmethod
    async def start(cls, arguments, folder, environment):
        forks = multiprocessing.get_context("forkserver")
        forks.set_forkserver_preload(["bot.cli", "bot.cli.process"])
        (out, its_out), (err, its_err) = forks.Pipe(duplex=False), forks.Pipe(duplex=False)
        with its_out, its_err:
            given = arguments, folder, environment, its_out, its_err
            (process := forks.Process(target=_run, args=given)).start()
        return cls(process, await _reader(out), await _reader(err))

    @property
    def returncode(self):
        return self._process.exitcode

    async def wait(self):
        while self.returncode is None:  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def _reader(pipe):
    reader = asyncio.StreamReader()
    with pipe:
        file = os.fdopen(os.dup(pipe.fileno()), "rb")
    await asyncio.get_running_loop().connect_read_pipe(
        lambda: asyncio.StreamReaderProtocol(reader), file
    )
    return reader


def _run(arguments, folder, environment, out, err):
    from bot.cli import main

    os.dup2(out.fileno(), 1)
    os.dup2(err.fileno(), 2)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(environment)
    sys.argv = ["briscola", *arguments]
    main()
