"""A match of a tournament, as every list, bracket, sheet and wall shows it."""

from dataclasses import dataclass

from engine.tournament import Round


@dataclass(frozen=True, slots=True)
class SideView:
    """A side is those who share a score, or the words that stand in while there are none."""

    name: str  # All of them on one line, with a sign before a computer player.
    names: tuple[str, ...]  # One for each player, with no sign.
    players: tuple[int, ...] = ()
    entry: int | None = None  # The first of its entries.
    is_reentry: bool = False
    is_bye: bool = False
    score: int | None = None
    points: int | None = None  # The card points, in a match of a single deal.
    figure: str = ""  # What its box holds: the score, or a letter for a forfeit.
    won: bool = False
    forfeits: bool = False
    entries: tuple[int, ...] = ()  # Two, when partners change each round.

    @property
    def is_empty(self) -> bool:
        return not self.players

    @property
    def label(self) -> str:
        """The side's name, with a sign if it is a re-entry."""
        return self.name + " ↻" * self.is_reentry


@dataclass(frozen=True, slots=True)
class MatchView:
    """A match with its sides. Once it is decided, it keeps the players and round that it had."""

    id: int
    sides: tuple[SideView, ...]
    round: Round
    round_name: str
    note: str = ""  # How it is played, if that is not as the tournament's terms say.
    is_decided: bool = False
    is_in_play: bool = False  # It is being played, or lacks only a table.
    is_live: bool = False  # It is in play, and the tournament has not been called off.
    is_knock_out: bool = False
    is_final: bool = False
    next: int | None = None  # The match that its winner goes to.
    table_id: int | None = None  # On phones, once the cards are dealt.
    table_number: int | None = None  # In the room.
    ends_at: int | None = None  # When its time is up.
    seconds_left: int | None = None  # In place of `ends_at`, during a pause.

    @property
    def is_full(self) -> bool:
        """Whether every side has its players."""
        return not any(side.is_empty for side in self.sides)

    @property
    def is_bye(self) -> bool:
        """Whether someone sits this round out, or goes through without playing."""
        has_bye = bool(self.entries) and any(side.is_bye for side in self.sides)
        return has_bye and not any(side.forfeits for side in self.sides)

    @property
    def entries(self) -> tuple[int, ...]:
        return tuple(entry for side in self.sides for entry in side.entries)

    @property
    def winner(self) -> SideView | None:
        return next((side for side in self.sides if side.won), None)

    @property
    def scores(self) -> tuple[int, ...]:
        """The sides' scores so far, in their order. It is empty if they have none."""
        return tuple(side.score for side in self.sides if side.score is not None)

    def margin(self, first: SideView) -> tuple[int, ...]:
        """Returns a played match's score, that side's first. For one deal it is card points."""
        sides = sorted(self.sides, key=lambda side: side != first) if self.is_decided else ()
        return tuple(
            s.score if s.points is None else s.points for s in sides if s.score is not None
        )
