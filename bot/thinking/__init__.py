"""The computer's thinking, kept off the event loop."""

from bot.thinking.thinker import Thinker

__all__ = ["Thinker"]
