"""Loads the strong player in advance, so that its first move is not slow."""

from importlib import import_module
from random import Random

from engine.deal import Deal
from engine.players.coach import hint_for
from engine.rules import Options
from engine.variants import VARIANTS
from engine.view import seat_view


def import_strong() -> None:
    """Imports the kernel, which is all the loading that it needs if it is to run uncompiled."""
    import_module("engine.players.strong")


def load_strong() -> None:
    """Reads the weights, and compiles the kernel or finds it in numba's cache."""
    for players, variant in VARIANTS.items():
        deal = Deal.start(variant.deck, players, 0, Options())
        hint_for(seat_view(deal, deal.trick.next_seat), Random(0))
