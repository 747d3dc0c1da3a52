"""A knock-out's matches as a tree, whole or in parts."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from bot.texts.markup import dotted
from bot.views.match import MatchView
from bot.views.tournament import TournamentView
from engine.tournament import Competition, Match, Origin, Role

_Tree = list[tuple[Match, ...]]  # Its rounds, the earliest first. The last has one match.


class Mark(StrEnum):
    """A sign in a bracket that its legend explains."""

    REENTRY = "↻"
    LIVE = "●"


Legend = tuple[tuple[Mark, str], ...]


class Box(NamedTuple):
    """A match and its column in a bracket, from 0."""

    match: MatchView
    column: int


@dataclass(frozen=True, slots=True)
class BracketView:
    """A bracket, or the part of one that leads to its last box."""

    title: str
    subtitle: str
    columns: tuple[str, ...]
    boxes: tuple[Box, ...]  # Of two that feed one box, the earlier is drawn above.
    legend: Legend
    third_place: MatchView | None = None
    part_name: str | None = None  # None for a whole bracket.
    own_entry: int | None = None  # It is highlighted.


def whole_bracket(view: TournamentView) -> BracketView:
    """Returns every round that leads to the final, however many there are."""
    competition = view.state.competition
    return _view_of(view, _trees(competition, len(competition.bracket))[-1], None, None)


def bracket_in_parts(view: TournamentView, height: int, own_entry: int | None) -> list[BracketView]:
    """Parts of at most `height` rounds. The last has the final, and may overlap the others."""
    t, trees, parts = view.t, _trees(view.state.competition, height), []
    names = {0: t("Last rounds"), None: t("Early matches")}
    for n, tree in enumerate(trees, 1):
        number = t("Part {number} of {parts}", number=n, parts=len(trees))
        name = dotted(number, names.get(tree[-1][0].to_final)) if len(trees) > 1 else None
        parts.append(_view_of(view, tree, name, own_entry))
    return parts


def legend_of(view: TournamentView) -> Legend:
    t = view.t
    reentry = (Mark.REENTRY, t.context("in a bracket's legend", "re-entry"))
    live = (Mark.LIVE, t.context("in a bracket's legend", "live"))
    return (reentry, live) if view.state.competition.allows_reentry else (live,)


def legend_line(legend: Legend) -> str:
    return dotted(*(f"{mark} {meaning}" for mark, meaning in legend))


def by_round(*columns: Iterable[MatchView]) -> dict[str, list[MatchView]]:
    """Returns the matches by their round's name. An early close may mix rounds in a column."""
    rounds: dict[str, list[MatchView]] = {}
    for column in columns:
        for match in sorted(column, key=lambda match: -(match.round.to_final or 0)):
            rounds.setdefault(match.round_name, []).append(match)
    return rounds


def _view_of(view: TournamentView, tree: _Tree, name: str | None, own: int | None) -> BracketView:
    columns = [[view.match(match.id) for match in column] for column in tree]
    third = view.state.competition.for_third if columns[-1][0].is_final else None
    return BracketView(
        title=view.title,
        subtitle=name or view.terms(),
        columns=tuple(" / ".join(by_round(column)) for column in columns),
        boxes=tuple(Box(match, n) for n, column in enumerate(columns) for match in column),
        legend=legend_of(view),
        third_place=view.match(third.id) if third else None,
        part_name=name,
        own_entry=own,
    )


def _trees(competition: Competition, height: int) -> list[_Tree]:
    matches = [m for m in competition.bracket.values() if m.role is not Role.THIRD_PLACE]
    # An early close cuts off the matches that sent nobody onward.
    cut_off = [m for m in matches if m.to_final is None and m.next is None]
    found = [tree for root in cut_off for tree in _all_trees(competition, root, height)]
    for to_final in (*range(competition.knock_out_rounds - height, 0, -height), 0):
        found += (_tree(competition, m, height) for m in matches if m.to_final == to_final)
    return found


def _tree(competition: Competition, root: Match, height: int) -> _Tree:
    tree: _Tree = [(root,)]
    while len(tree) < height and (feeders := _feeders(competition, tree[0])):
        tree.insert(0, feeders)
    return tree


def _all_trees(competition: Competition, root: Match, height: int) -> Iterator[_Tree]:
    """Yields all that leads to `root`, in as many trees as it takes."""
    tree = _tree(competition, root, height)
    for feeder in _feeders(competition, tree[0]):
        yield from _all_trees(competition, feeder, height)
    yield tree


def _feeders(competition: Competition, column: tuple[Match, ...]) -> tuple[Match, ...]:
    sources = (source for match in column for source in match.sources)
    return tuple(competition.matches[s.ref] for s in sources if s.origin is Origin.WINNER)
