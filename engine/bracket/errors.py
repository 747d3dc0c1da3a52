"""Why a bracket refuses something. The attributes carry what a message to a person needs."""

from engine.bracket.records import BoutId, EntryId, PlayerId
from engine.errors import RuleError


class BracketError(RuleError):
    pass


class BadSize(BracketError):
    def __init__(self, nearest: tuple[int, ...]) -> None:
        super().__init__(f"a size is a power of two, such as {' or '.join(map(str, nearest))}")
        self.nearest = nearest


class BadCount(BracketError):
    """A negative cap or number of held places, or too few pairs to plan for."""


class BadLot(BracketError):
    """An explicit order that does not name each entry once."""


class RegistrationClosed(BracketError):
    pass


class NoPlaceLeft(BracketError):
    """Every place is taken or held."""


class NoHeldPlace(BracketError):
    pass


class OwnPartner(BracketError):
    pass


class AlreadyIn(BracketError):
    def __init__(self, player: PlayerId, entry: EntryId) -> None:
        super().__init__(f"player {player} is still in play, in entry {entry}")
        self.player = player
        self.entry = entry


class CapReached(BracketError):
    def __init__(self, player: PlayerId) -> None:
        super().__init__(f"player {player} has no re-entry left")
        self.player = player


class TooFewEntries(BracketError):
    pass


class UnknownEntry(BracketError):
    pass


class UnknownBout(BracketError):
    pass


class NotLive(BracketError):
    """The entry has nothing left to play."""


class NotInEntry(BracketError):
    pass


class NotInBout(BracketError):
    pass


class NotInPlay(BracketError):
    """The match has not begun, or is already decided."""


class PlayHasBegun(BracketError):
    """Too late for this setting."""


class NothingToUndo(BracketError):
    pass


class AlreadyPlayed(BracketError):
    """An undo would unmake a match in which cards have been played."""

    def __init__(self, bout: BoutId) -> None:
        super().__init__(f"cards have been played in match {bout}, which depends on it")
        self.bout = bout
