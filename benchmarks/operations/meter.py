"""Times every route in the route tables, and every turn that the event loop gives the bot."""

import asyncio
import gc
import types
from collections import defaultdict
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import get_ident
from time import thread_time
from typing import get_args
from unittest.mock import patch

from aiohttp import web

from bot import app
from bot.chat.delivery import painter, sender
from bot.chat.routes import ROUTES
from bot.chat.ui.screen import _KINDS
from bot.pictures.scenes import PrintScene, Scene
from bot.services.routes import DEADLINES
from bot.web import server
from bot.web.table import frames, handlers
from bot.web.table.sockets import Sockets
from storage import sql


@dataclass
class Cost:
    """The most that one run of an operation took, in seconds of CPU."""

    cpu: float = 0
    hold: float = 0
    scene: str = ""  # Where it held the loop for longest.
    # Every run by its scene, without the garbage collections that happened to fall in it.
    runs: dict = field(default_factory=lambda: defaultdict(list))


class Meter:
    def __init__(self):
        self.costs = defaultdict(Cost)
        self.routes = set()
        self.reached = set()  # A refusal does not count.
        self.scene = "start"
        self._in_this_turn = {}
        self._collecting = defaultdict(float)  # Seconds so far, by thread.

    @contextmanager
    def installed(self):
        with ExitStack() as stack:
            gc.callbacks.append(self._note_collection)
            stack.callback(gc.callbacks.remove, self._note_collection)
            for each in (*self._chat(), *self._pages(), *self._threads(), self._loop()):
                stack.enter_context(each)
            yield self

    @contextmanager
    def paused(self):
        costs, self.costs = self.costs, defaultdict(Cost)
        yield
        self.costs = costs

    def _note_collection(self, phase, _):
        self._collecting[get_ident()] += thread_time() * (1 if phase == "stop" else -1)

    def _own_time(self):
        return thread_time() - self._collecting[get_ident()]

    def _chat(self):
        for table, name_of in (
            (ROUTES.commands, "/{}".format),
            (ROUTES.actions, lambda action: f"button {action.__name__}"),
            (ROUTES.links, "link {}".format),
            (DEADLINES, "deadline {}".format),
        ):
            yield patch.dict(table, {k: self._route(name_of(k), run) for k, run in table.items()})
        readers = [self._route(f"text {_name(read)}", read) for read in ROUTES.text_readers]
        yield patch.dict(vars(ROUTES), text_readers=tuple(readers))
        for screen in _KINDS.values():  # Files are screens too.
            yield patch.object(
                screen, "render", self._timed(f"screen {screen.kind}", screen.render)
            )

    def _pages(self):
        kinds = {kind: f"frame {kind.__name__}" for kind in _frames(frames.Frame)}
        jobs = {kind: self._timed(kinds[kind], run) for kind, run in handlers.HANDLERS.items()}
        yield patch.dict(handlers.HANDLERS, jobs)
        greet = self._route(kinds.pop(frames.Hello), Sockets._greet)
        answers = {kind: self._route(name, Sockets._handle) for kind, name in kinds.items()}
        yield patch.object(Sockets, "_greet", greet)
        yield patch.object(Sockets, "_handle", lambda *given: answers[type(given[-1])](*given))

        def add_routes(application, settings, routes, add=server._add_routes):
            timed = [web.get(r.path, self._route(f"GET {r.path}", r.handler)) for r in routes]
            add(application, settings, timed)

        yield patch.object(server, "_add_routes", add_routes)

    def _threads(self):
        for module, function, word, scenes in (
            (painter, "_render", "picture", Scene),
            (sender, "print_pdf", "sheet", PrintScene),
        ):
            names = {kind: f"{word} {kind.__name__}" for kind in get_args(scenes)}
            self.routes.update(names.values())
            draw = getattr(module, function)
            yield patch.object(
                module, function, self._in_thread(draw, lambda x, n=names: n[type(x)])
            )
        made = self._in_thread(sender._made, lambda file: f"file {Path(file.name).suffix}")
        yield patch.object(sender, "_made", made)
        fetch = self._in_thread(sql.Store._run_known, lambda _: "statement in a thread")

        async def run_aside(store, *given, run=sql.Store._run_aside):
            with patch.object(store, "_run_known", partial(fetch, store)):
                return await run(store, *given)

        yield patch.object(sql.Store, "_run_aside", run_aside)

    def _loop(self):
        run = asyncio.Handle._run

        def timed(handle):
            self._in_this_turn, began = {}, thread_time()
            run(handle)
            held = thread_time() - began
            # Jobs share turns, so the turn is put down to the one that took most of it.
            name = max(self._in_this_turn, key=self._in_this_turn.get, default=None)
            if (name := name or _task_of(handle)) and held > (cost := self.costs[name]).hold:
                cost.hold, cost.scene = held, self.scene

        return patch.object(asyncio.Handle, "_run", timed)

    def _route(self, name, handler):
        self.routes.add(name)
        return self._timed(name, handler)

    def _timed(self, name, handler):
        async def timed(*given):
            try:
                answer = await self._step_through(name, handler(*given))
            except web.HTTPFound:
                self.reached.add(name)
                raise
            if answer is not False:  # A reader of text says so when the text is not its own.
                self.reached.add(name)
            return answer

        return timed

    @types.coroutine
    def _step_through(self, name, coroutine):
        """Runs the coroutine, and counts none of the time that others have while it waits."""
        cpu, resume, given = 0, coroutine.send, None
        (runs := self.costs[name].runs[self.scene]).append(0)
        run = len(runs) - 1
        while True:
            began, own_began = thread_time(), self._own_time()
            try:
                awaited = resume(given)
            except StopIteration as end:
                return end.value
            finally:
                cpu += (step := thread_time() - began)
                runs[run] += self._own_time() - own_began
                self._in_this_turn[name] = step
                self.costs[name].cpu = max(self.costs[name].cpu, cpu)
            try:
                resume, given = coroutine.send, (yield awaited)
            except BaseException as error:
                resume, given = coroutine.throw, error

    def _in_thread(self, function, name_of):
        def timed(subject, *more):
            name, began, own_began = name_of(subject), thread_time(), self._own_time()
            made = function(subject, *more)
            self.costs[name].runs[self.scene].append(self._own_time() - own_began)
            self.costs[name].cpu = max(self.costs[name].cpu, thread_time() - began)
            self.reached.add(name)
            return made

        return timed


def _name(function):
    return f"{function.__module__.removeprefix('bot.chat.')}.{function.__name__}"


def _frames(kind):
    for each in kind.__subclasses__():
        if "type" in each.model_fields:
            yield each
        yield from _frames(each)


_OURS = tuple(app.__file__.removesuffix("bot/app.py") + each for each in ("bot/", "storage/"))


def _task_of(handle):
    """Names the bot's task that had the turn. The playground's turns and the tour's get None."""
    task = getattr(handle._callback, "__self__", None)
    code = task.get_coro().cr_code if isinstance(task, asyncio.Task) else None
    if code and code.co_filename.startswith(_OURS) and "playground" not in code.co_filename:
        return f"task {code.co_qualname}"
    return None
