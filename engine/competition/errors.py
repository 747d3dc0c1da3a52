"""Refusals beyond the bracket's own. All are `BracketError`s, so one handler catches both."""

from engine.bracket import BracketError, EntryId


class BadSetting(BracketError):
    """A value outside its range, or a setting that this kind of tournament does not have."""

    def __init__(self, name: str, allowed: tuple[int, ...] = ()) -> None:
        super().__init__(f"{name} cannot have that value")
        self.name = name
        self.allowed = allowed  # Empty if it cannot be set at all.


class WrongEntrySize(BracketError):
    def __init__(self, players: int) -> None:
        super().__init__(f"an entry has {players} player(s) here")
        self.players = players


class BadScore(BracketError):
    """A number below nought or past `MOST_SCORE`."""


class NeedsWinner(BracketError):
    """A level score in a knock-out."""


class NoRoundToCall(BracketError):
    pass


class CannotSwap(BracketError):
    """The two are not both in the present draw, or they meet each other in it."""


class Rematch(CannotSwap):
    def __init__(self, first: EntryId, second: EntryId) -> None:
        super().__init__(f"entries {first} and {second} have already met")
        self.entries = (first, second)


class SecondBye(CannotSwap):
    def __init__(self, entry: EntryId) -> None:
        super().__init__(f"entry {entry} has already had a bye")
        self.entry = entry
