"""The computer's thinking, kept off the event loop."""

from bot.computer.thinker import Thinker

__all__ = ["Thinker"]
