"""A season's table, and the group's history of tournaments and seasons."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Self

from bot.services.seasons.table import season_table
from bot.services.tournaments.state import computer_name
from bot.texts import Texts
from bot.texts.markup import bold, dotted
from bot.texts.names import TITLE_LENGTH, clean, distinct_names
from bot.texts.tables import group_title
from bot.texts.terms import pair_name
from bot.views.standings import StandingsRow, StandingsTable, StandingsView
from engine.season import SeasonRow, SeasonTable
from engine.tournament import PlayerId, is_computer
from storage.database import Transaction
from storage.people.groups import Group, local_time
from storage.seasons.evenings import HistoryItem
from storage.seasons.seasons import Season

_MOST_RESULTS = 16  # Beside a name. The spreadsheet has them all.
_RESULTS_LENGTH = 90  # So that a page of them fits one message.
_MOST_NAMED = 4
_LISTED_NAME_LENGTH = 40


def season_title(t: Texts, season: Season) -> str:
    return clean(season.name, len(season.name)) or t("Season")


@lru_cache(maxsize=4096)
def points_text(t: Texts, points: float) -> str:
    """Returns the points with at most two decimals, since a shared place may bring any fraction."""
    hundredths = round(100 * points)
    return t.decimal(points) if hundredths % 100 and not hundredths % 10 else t.amount(hundredths)


@lru_cache(maxsize=4096)
def _result(t: Texts, points: float, is_dropped: bool) -> str:
    return f"({points_text(t, points)})" if is_dropped else points_text(t, points)


def rules_line(t: Texts, season: Season) -> str:
    rules, listed = season.rules, " ".join(map(str, season.rules.points))
    return dotted(
        t("points {points}", points=listed) if listed else t("1 point for last, 1 more a place"),
        t("+{points} for taking part", points=rules.for_taking_part)
        if rules.for_taking_part
        else None,
        t.plural("the best result counts", "the best {count} count", rules.best)
        if rules.best
        else None,
    )


@dataclass(frozen=True)
class SeasonView:
    """A season as it is shown in one language."""

    t: Texts
    season: Season
    group: Group
    table: SeasonTable
    evenings: Sequence[HistoryItem]
    names: dict[PlayerId, str]

    @classmethod
    async def load(cls, tx: Transaction, t: Texts, season: Season) -> Self:
        table = await season_table(tx, season)
        names = await _names(tx, t, (row.person for row in table.rows))
        evenings = await tx.evenings.listed_in(season.id)
        return cls(t, season, await tx.groups.get(season.group_id), table, evenings, names)

    @property
    def title(self) -> str:
        return season_title(self.t, self.season)

    @cached_property
    def subtitle(self) -> str:
        count = self.t.plural("{count} evening", "{count} evenings", len(self.evenings))
        return dotted(group_title(self.t, self.group), count)

    def leaders_line(self) -> str | None:
        """Returns who leads the season or has won it, or None if nobody has played."""
        if not (leaders := self.table.leaders):
            return None
        t, count = self.t, len(leaders)
        names = bold(_some(t, [self.names[person] for person in leaders]))
        values = {"names": names, "points": points_text(t, self.table.rows[0].points)}
        if self.season.is_open:
            return t.plural(
                "{names} leads with {points}", "{names} lead with {points}", count, **values
            )
        return t.plural("{names} wins with {points}", "{names} win with {points}", count, **values)

    def standings(self, rows: Sequence[SeasonRow] | None = None) -> StandingsView:
        """Returns these rows of the table, or else all of them."""
        t = self.t
        columns = (t.context("short for points", "Pts"), t.context("short for evenings", "Ev"))
        table = StandingsTable("", columns, tuple(map(self._row, rows or self.table.rows)))
        legend = (t("Ev: evenings played"), self.legend, rules_line(t, self.season))
        return StandingsView(self.title, self.subtitle, (table,), legend=legend)

    @property
    def legend(self) -> str:
        """The words that explain a row's results."""
        dropped = self.t("(dropped)") if self.season.rules.best else None
        return dotted(self.t("Each evening's points"), dropped)

    def _results(self, person: PlayerId) -> str:
        """Returns the person's points on their latest evenings, the dropped ones in brackets."""
        results, dropped = self.table.results(person), self.table.dropped(person)
        found = [_result(self.t, results[n], n in dropped) for n in [*results][-_MOST_RESULTS:]]
        while len(line := " ".join(found)) > _RESULTS_LENGTH:
            del found[0]
        return "… " * (len(found) < len(results)) + line

    def _row(self, row: SeasonRow) -> StandingsRow:
        figures = (points_text(self.t, row.points), row.played)
        return StandingsRow(
            row.place, self.names[row.person], figures, (self._results(row.person),)
        )


async def season_after(tx: Transaction, t: Texts, tournament_id: int) -> SeasonView | None:
    """Returns the latest season in which the tournament counts, if there is one."""
    seasons = await tx.seasons.counting(tournament_id)
    return await SeasonView.load(tx, t, seasons[0]) if seasons else None


def podium_line(view: SeasonView | None) -> Iterator[str]:
    """Yields the line under an evening's podium that says who leads its season."""
    if view and (leaders := view.leaders_line()):
        yield f"📅 {view.title}: {leaders}"


def _listed_name(t: Texts, listed: HistoryItem) -> str:
    unnamed = t("Season") if listed.is_season else t("Tournament")
    return clean(listed.name, _LISTED_NAME_LENGTH) or unnamed


def dated_name(t: Texts, group: Group, listed: HistoryItem) -> str:
    return f"{t.day_and_year(local_time(listed.at, group))} {_listed_name(t, listed)}"


async def history_line(tx: Transaction, t: Texts, group: Group, listed: HistoryItem) -> str:
    """Returns the date, the name and the winners of a finished tournament or season."""
    team = None if listed.is_season else await tx.evenings.winning_team(listed.id)
    if team is None:
        names = await _names(tx, t, await tx.evenings.winners(listed))
        winners = _some(t, list(names.values()))
    else:
        name = clean((await tx.teams.of(listed.id)).get(team, ""), TITLE_LENGTH)
        winners = name or t("Team {number}", number=team)
    name = _listed_name(t, listed)
    return dotted(
        t.day_and_year(local_time(listed.at, group)),
        f"📅 {bold(name)}" if listed.is_season else name,
        winners and f"🏆 {bold(winners)}",
    )


def _some(t: Texts, names: Sequence[str]) -> str:
    if len(names) > _MOST_NAMED:
        names = [*names[: _MOST_NAMED - 1], f"+{len(names) - _MOST_NAMED + 1}"]
    return pair_name(t, names) if names else ""


async def _names(tx: Transaction, t: Texts, players: Iterable[PlayerId]) -> dict[PlayerId, str]:
    """Returns the names, in the same order. No username stands in, since a wall shows them."""
    names = {n: "🤖" + computer_name(n) if is_computer(n) else "" for n in players}
    people = await tx.people.named(list(names))
    found = distinct_names(people, t("Player"))
    return names | {person.id: name for person, name in zip(people, found, strict=True)}
