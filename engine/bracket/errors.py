"""Why a bracket refuses something. The attributes carry what a message to a person needs."""

from engine.bracket.records import BoutId, EntryId, PlayerId
from engine.errors import RuleError


class BracketError(RuleError):
    """Something that a bracket does not allow."""


class BadSize(BracketError):
    """A size that is not in `SIZES`. `nearest` holds the allowed ones on either side of it."""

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
    """The same person was given as both players of a pair."""


class AlreadyIn(BracketError):
    """The player is in another entry that still has a match to play."""

    def __init__(self, player: PlayerId, entry: EntryId) -> None:
        super().__init__(f"player {player} is still in play, in entry {entry}")
        self.player = player
        self.entry = entry


class CapReached(BracketError):
    """The player has used all their re-entries."""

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
    """The player to be replaced is not in that entry."""


class NotInBout(BracketError):
    """The entry is not in that match."""


class NotInPlay(BracketError):
    """The match has not begun, or is already decided."""


class PlayHasBegun(BracketError):
    """The setting cannot change, because a match that it affects has begun."""


class NothingToUndo(BracketError):
    pass


class AlreadyPlayed(BracketError):
    """An undo would unmake a match in which cards have been played."""

    def __init__(self, bout: BoutId) -> None:
        super().__init__(f"cards have been played in match {bout}, which depends on it")
        self.bout = bout
