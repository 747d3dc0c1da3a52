"""The computer's moves, hints and reviews. The slow ones are worked out in another process."""

from bot.computer.thinker import Thinker

__all__ = ["Thinker"]
