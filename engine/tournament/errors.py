"""The reasons for which a tournament refuses something, with what a message to a person needs."""

from engine.errors import RuleError
from engine.tournament.model import EntryId, MatchId, PlayerId


class CompetitionError(RuleError):
    """The base of every refusal by a tournament."""


class BadSize(CompetitionError):
    """This kind of tournament has no such size. `nearest` has those on either side of it."""

    def __init__(self, nearest: tuple[int, ...]) -> None:
        super().__init__(f"the nearest size is {' or '.join(map(str, nearest))}")
        self.nearest = nearest


class BadSetting(CompetitionError):
    """A value is outside its range, or this kind of tournament has no such setting."""

    def __init__(self, name: str, allowed: tuple[int, ...] = ()) -> None:
        super().__init__(f"{name} cannot have that value")
        self.name = name
        self.allowed = allowed  # Empty if it cannot be set at all.


class RegistrationClosed(CompetitionError):
    pass


class NoPlaceLeft(CompetitionError):
    """Every place is taken or held."""


class NoHeldPlace(CompetitionError):
    pass


class OwnPartner(CompetitionError):
    """The same person was given twice in one entry."""


class WrongEntrySize(CompetitionError):
    def __init__(self, players: int) -> None:
        super().__init__(f"an entry has {players} player(s) here")
        self.players = players


class AlreadyIn(CompetitionError):
    """The player is in another entry that still has a match to play."""

    def __init__(self, player: PlayerId, entry: EntryId) -> None:
        super().__init__(f"player {player} is still in play, in entry {entry}")
        self.player = player
        self.entry = entry


class CapReached(CompetitionError):
    """The player has used all their re-entries."""

    def __init__(self, player: PlayerId) -> None:
        super().__init__(f"player {player} has no re-entry left")
        self.player = player


class TooFewEntries(CompetitionError):
    pass


class UnknownEntry(CompetitionError):
    pass


class UnknownMatch(CompetitionError):
    pass


class NotLive(CompetitionError):
    """The entry has nothing left to play."""


class NotInEntry(CompetitionError):
    """The player to be replaced is not in that entry."""


class NotInMatch(CompetitionError):
    """An outcome names other entries than the match has."""


class NotInPlay(CompetitionError):
    """The match has not begun, or is already decided."""


class PlayHasBegun(CompetitionError):
    """The setting cannot change, because a match that it affects has begun."""


class NothingToUndo(CompetitionError):
    pass


class AlreadyPlayed(CompetitionError):
    """The change would unmake a match that has a result or a card."""

    def __init__(self, match: MatchId) -> None:
        super().__init__(f"match {match} has been played, and depends on it")
        self.match = match


class BadScore(CompetitionError):
    """A score is outside the range that any match may have."""


class NeedsWinner(CompetitionError):
    """A score is level, in a knock-out."""


class NoRoundToCall(CompetitionError):
    pass


class CannotSwap(CompetitionError):
    """The two are not both in the present draw, or they meet each other in it."""


class Rematch(CannotSwap):
    def __init__(self, first: EntryId, second: EntryId) -> None:
        super().__init__(f"entries {first} and {second} have already met")
        self.entries = (first, second)


class SecondBye(CannotSwap):
    def __init__(self, entry: EntryId) -> None:
        super().__init__(f"entry {entry} has already had a bye")
        self.entry = entry
