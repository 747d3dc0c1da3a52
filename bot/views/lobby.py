"""A table that is filling. The chat's lobby and the page's both lay out exactly this."""

from dataclasses import asdict, dataclass, replace
from typing import Generic, TypeVar

from bot.services.tables.lobby import target_for
from bot.texts import Texts
from bot.texts.tables import seat_names
from bot.texts.terms import clock_name, format_label, game_label, level_name, option_name
from bot.views.seat import OFFERED_LEVELS, OfferedLevel
from engine.players.levels import Level
from engine.variants import VARIANTS
from storage.people.groups import TURN_CLOCKS
from storage.people.people import Person
from storage.tables.tables import Seat, Table

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Pick(Generic[_T]):
    """One of several alternatives, or a switch."""

    label: str
    value: _T
    chosen: bool = False


@dataclass(frozen=True, slots=True)
class Terms:
    """A game and a match's length."""

    players: int
    target: int


@dataclass(frozen=True, slots=True)
class LobbySeat:
    """A seat that is taken, or kept for someone by a rematch."""

    name: str
    level: str | None  # A computer player's.
    is_kept: bool


@dataclass(frozen=True, slots=True)
class LobbyView:
    """Who sits at a table that is filling, what they will play, and what the viewer may change."""

    seats: tuple[LobbySeat | None, ...]
    open_sides: tuple[int, ...]  # Those with a seat that anyone may take.
    other_side: int | None  # The side to which the viewer could move.
    games: tuple[Pick[Terms], ...]
    lengths: tuple[Pick[Terms], ...]
    levels: tuple[Pick[OfferedLevel], ...]  # Empty unless a computer player could sit down.
    clocks: tuple[Pick[int | None], ...]
    options: tuple[Pick[str], ...]
    may_arrange: bool  # The game, the length and the computer's seats.
    may_set_rules: bool  # The clock and the options. In a group, they are the group's.

    @property
    def keeps_seats(self) -> bool:
        return any(seat and seat.is_kept for seat in self.seats)

    @property
    def has_computers(self) -> bool:
        return any(seat and seat.level for seat in self.seats)


def lobby_view(t: Texts, table: Table, kept: dict[int, Person], viewer: int | None) -> LobbyView:
    everyone, variant = with_kept_seats(table, kept), table.variant
    names = seat_names(t, everyone)
    seats = {
        n: LobbySeat(names[n], level_name(t, seat.level) if seat.level else None, n in kept)
        for n, seat in everyone.seats.items()
    }
    open_sides = sorted(set(map(variant.side_of, everyone.free_seats)))
    is_opener = viewer is not None and viewer == table.seat_of(table.opener_id or 0)
    other_side = None
    if viewer is not None and not is_opener and variant.sides == 2:
        other_side = next((n for n in open_sides if n != variant.side_of(viewer)), None)
    terms, rules = Terms(table.players, table.target), table.group or table
    options = asdict(rules.options) | asdict(rules.auction_options)
    return LobbyView(
        seats=tuple(map(seats.get, range(table.players))),
        open_sides=tuple(open_sides),
        other_side=other_side,
        games=game_picks(t, terms),
        lengths=length_picks(t, terms),
        levels=level_picks(t, Level.GOOD) if open_sides else (),
        clocks=tuple(Pick(clock_name(t, n), n, n == rules.turn_seconds) for n in TURN_CLOCKS),
        options=tuple(
            Pick(option_name(t, name), name, on)
            for name, on in options.items()
            if name in variant.option_names
        ),
        may_arrange=is_opener if table.is_for_friends else viewer is not None,
        may_set_rules=is_opener and table.is_for_friends,
    )


def with_kept_seats(table: Table, kept: dict[int, Person]) -> Table:
    """Returns the table as it will be if everyone takes the seat that a rematch keeps for them."""
    expected = table.seats | {seat: Seat(person=person) for seat, person in kept.items()}
    return replace(table, seats=expected)


def game_picks(t: Texts, terms: Terms) -> tuple[Pick[Terms], ...]:
    return tuple(
        Pick(
            game_label(t, variant),
            Terms(n, target_for(n, terms.target, terms.players)),
            n == terms.players,
        )
        for n, variant in VARIANTS.items()
    )


def length_picks(t: Texts, terms: Terms) -> tuple[Pick[Terms], ...]:
    """Returns the usual lengths of that game, and the present one if it was typed."""
    variant = VARIANTS[terms.players]
    targets = sorted({terms.target, *(match.target for match in variant.offered_formats)})
    return tuple(
        Pick(format_label(t, variant.format(n)), Terms(terms.players, n), n == terms.target)
        for n in targets
    )


def level_picks(t: Texts, chosen: Level) -> tuple[Pick[OfferedLevel], ...]:
    return tuple(Pick(level_name(t, level), level, level is chosen) for level in OFFERED_LEVELS)
