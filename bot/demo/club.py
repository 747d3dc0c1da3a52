"""A group of friends in the playground, with the real bot running for them."""

import asyncio
import signal
import socket
import webbrowser
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from bot.app import App, running
from bot.config import Address, Settings
from bot.demo.partners import offer_partners
from bot.demo.season import add_season
from bot.demo.shortcuts import add_shortcuts
from bot.demo.volunteers import Volunteers
from bot.playground import Playground

_FRIENDS = ("Anna", "Bruno", "Carla", "Dario", "Elena", "Fabio", "Gina", "Luca")


class PortInUse(Exception):
    def __init__(self, errno: int) -> None:
        self.errno = errno


@asynccontextmanager
async def demo_club(ports: Sequence[int]) -> AsyncIterator[tuple[Playground, App]]:
    """Runs the demo on the first of these ports that is free, and keeps nothing afterwards."""
    playground = Playground(log_size=0)
    # With no language of their own, people speak the browser's.
    friends = [playground.add_person(n, username=n.lower(), language=None) for n in _FRIENDS]
    group = playground.add_group("Bar Sport", friends, with_bot=False)
    playground.on_first_visit(lambda visitor: group.add_bot(by=visitor))
    await _listen(playground, ports)
    try:
        with TemporaryDirectory(prefix="briscola-demo-") as folder:
            pages = _free_address()
            # Not validated, so that none of the operator's own settings is read.
            settings = Settings.model_construct(
                token=SecretStr(playground.token),
                db=Path(folder, "demo.db"),
                api_url=playground.url,
                web_url=f"http://{pages}",
                web_listen=pages,
            )
            async with running(settings) as app:
                await add_season(app, group, friends)
                add_shortcuts(playground, group, app)
                app.tasks.spawn(offer_partners(app, group.id))
                app.tasks.spawn(Volunteers(app, playground, group).run())
                yield playground, app
    finally:
        await playground.stop()


async def serve_demo(ports: Sequence[int], *, open_browser: bool) -> None:
    serving = asyncio.current_task()
    assert serving is not None
    with suppress(NotImplementedError):  # On Windows.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, serving.cancel)
    with suppress(asyncio.CancelledError):
        async with demo_club(ports) as (playground, app):
            print(f"Briscola is at {playground.url}/ (Ctrl-C stops it).", flush=True)
            app.runner.thinker.warm_up()
            if open_browser:
                await asyncio.to_thread(webbrowser.open, f"{playground.url}/")
            await app.tasks.watch()


async def _listen(playground: Playground, ports: Sequence[int]) -> None:
    for port in ports:
        try:
            await playground.start(port)
            return
        except OSError as error:
            if port == ports[-1]:
                raise PortInUse(error.errno or 0) from None


def _free_address() -> Address:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return Address(*probe.getsockname())
