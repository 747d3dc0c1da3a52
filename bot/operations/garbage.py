"""Collects garbage at moments of our choosing, since each collection holds up play.

Python collects once objects have become more numerous. A card only replaces a table's objects, so
many thousands of young ones would pile up for a single pause.
"""

import gc
import sys
from collections.abc import Callable

_JOBS_A_COLLECTION = 64
_JOBS_A_COUNT = 64 * _JOBS_A_COLLECTION  # Counting the memory's blocks takes time too.
_MOST_GROWTH = 1.5
_BLOCKS_A_SOCKET = 200  # About, with its share of a table.
_MOST_YOUNG = 50_000  # Python's own limit, for what grows without jobs.


def collect_seldom() -> None:
    """Raises Python's own limit. Imports make little garbage, and take a third less time so."""
    gc.set_threshold(_MOST_YOUNG)


class Collector:
    """Collects young objects every few jobs, and all of them only once memory has grown.

    Growth that open sockets explain does not count: a full collection would stop them all in vain.
    """

    def __init__(self, sockets: Callable[[], int] = lambda: 0) -> None:
        gc.freeze()  # Or else each full collection would walk through every module.
        collect_seldom()
        self._jobs = 0
        self._sockets = sockets
        self._least = self._blocks = sys.getallocatedblocks()

    def note_job(self) -> None:
        self._jobs += 1
        if self._jobs % _JOBS_A_COUNT == 0 and self._has_grown():
            gc.collect()
            self._blocks = max(self._least, sys.getallocatedblocks() - self._of_sockets())
        elif self._jobs % _JOBS_A_COLLECTION == 0:
            gc.collect(1)

    def _has_grown(self) -> bool:
        return sys.getallocatedblocks() > _MOST_GROWTH * (self._blocks + self._of_sockets())

    def _of_sockets(self) -> int:
        return _BLOCKS_A_SOCKET * self._sockets()
