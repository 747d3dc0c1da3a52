"""Garbage that has grown old is collected too, but only once memory has grown."""

import gc
import sys
import weakref

import pytest

from bot.operations.garbage import Collector


class Ring:
    def __init__(self):
        self.itself = self


@pytest.fixture
def collector(monkeypatch):
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 1000)
    thresholds = gc.get_threshold()
    yield Collector()
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def work(collector, jobs):
    for _ in range(jobs):
        collector.note_job()


def test_young_garbage_goes_soon_and_old_garbage_once_memory_has_grown(collector, monkeypatch):
    kept = Ring()
    young, old = weakref.ref(Ring()), weakref.ref(kept)
    work(collector, 100)
    assert young() is None

    del kept
    work(collector, 5000)
    assert old() is not None

    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 2000)
    work(collector, 5000)
    assert old() is None


def test_memory_that_open_sockets_explain_brings_no_full_collection(collector, monkeypatch):
    kept = Ring()
    old = weakref.ref(kept)
    work(collector, 100)
    del kept

    monkeypatch.setattr(sys, "getallocatedblocks", lambda: 20_000)
    collector._sockets = lambda: 100
    work(collector, 5000)
    assert old() is not None

    collector._sockets = lambda: 0
    work(collector, 5000)
    assert old() is None
