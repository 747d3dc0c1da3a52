"""Pictures, drawn off the event loop and never waited for long."""

import asyncio
import logging
from concurrent.futures import ThreadPoolExecutor

from bot.pictures.scenes import Scene

_log = logging.getLogger(__name__)


class Painter:
    def __init__(self, *, patient: bool = False) -> None:
        """A patient one waits however long a picture takes, as tests need."""
        self._patient = patient
        self._thread = ThreadPoolExecutor(1, "painter")

    async def warm_up(self) -> None:
        try:
            await asyncio.wrap_future(self._thread.submit(_warm_up))
        except Exception:
            _log.exception("Pictures cannot be drawn, so messages go out as text.")

    async def paint(self, scene: Scene, patience: float) -> bytes | None:
        """None if it fails or takes longer than that many seconds."""
        try:
            async with asyncio.timeout(None if self._patient else patience):
                return await asyncio.wrap_future(self._thread.submit(_render, scene))
        except TimeoutError:
            return None
        except Exception as error:  # Its message might name a card.
            _log.error("A %s could not be drawn: %s", type(scene).__name__, type(error).__name__)
            return None

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)


# Pillow is imported in the thread, so that start-up does not wait for it.
def _warm_up() -> None:
    from bot.pictures.render import warm_up

    warm_up()


def _render(scene: Scene) -> bytes:
    from bot.pictures.render import render

    return render(scene)
