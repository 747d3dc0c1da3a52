"""The names and lines that a tournament's messages have in common."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.screens.table_text import group_title
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.times import time_of_day
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, score
from bot.texts.names import distinct_names
from bot.texts.terms import format_name, kind_name, pair_name, round_name, size_name
from engine.bracket import EntryId, Gap, Origin, Pairing, PlayerId, Role, Status
from engine.match import Format
from storage.tournaments.tournament import FIRST_COMPUTER, Tournament, is_computer

_COMPUTER_NAMES = (
    *("Dora", "Ugo", "Nina", "Tito", "Ada", "Ezio", "Lia", "Nino"),
    *("Rita", "Aldo", "Iris", "Remo", "Olga", "Ivo", "Pia", "Zeno"),
)
_BAR_LENGTH = 8


def computer_name(player: PlayerId) -> str:
    lap, place = divmod(player - FIRST_COMPUTER, len(_COMPUTER_NAMES))
    return _COMPUTER_NAMES[place] + (f" {lap + 1}" if lap else "")


def title_of(t: Texts, tournament: Tournament) -> str:
    return tournament.name or t("Tournament")


def private_heading(t: Texts, tournament: Tournament) -> str:
    return dotted(f"🏆 {bold(title_of(t, tournament))}", group_title(t, tournament.group))


def at_most(t: Texts, count: int, items: Sequence[str]) -> list[str]:
    rest = len(items) - count
    return (
        [*items[:count], t.plural("… and {count} more", "… and {count} more", rest)]
        if rest > 1
        else [*items]
    )


@dataclass(frozen=True)
class TournamentText:
    t: Texts
    sheet: Sheet

    @cached_property
    def _names(self) -> dict[int, str]:
        people = self.sheet.people
        found = distinct_names(list(people.values()), self.t("Player"))
        return dict(zip(people, found, strict=True))

    @property
    def title(self) -> str:
        return title_of(self.t, self.sheet.tournament)

    def bare_name(self, player: PlayerId) -> str:
        if is_computer(player):
            return computer_name(player)
        return self._names.get(player, self.t("Player"))

    def name(self, player: PlayerId) -> str:
        return "🤖" * is_computer(player) + self.bare_name(player)

    def names(self, players: Iterable[PlayerId]) -> str:
        return pair_name(self.t, [self.name(player) for player in players])

    def pair(self, entry: EntryId) -> str:
        return self.names(self.sheet.bracket.standings[entry].entry.players)

    def marked_pair(self, entry: EntryId) -> str:
        return self.pair(entry) + " ↻" * self.sheet.bracket.standings[entry].is_reentry

    def round(self, to_final: int) -> str:
        return round_name(self.t, max(self.sheet.rounds - to_final, 1), to_final)

    def stage(self, pairing: Pairing) -> str:
        if pairing.bout.role is Role.THIRD_PLACE:
            return self.t("Third place")
        if pairing.to_final is None:
            return round_name(self.t, pairing.round, None)
        return self.round(pairing.to_final)

    def time(self, moment: float, now: float) -> str:
        return time_of_day(self.t, moment, self.sheet.tournament.group, now)

    def terms(self) -> str:
        t, bracket = self.t, self.sheet.bracket
        match = format_name(t, Format(self.sheet.tournament.target))
        return dotted(kind_name(t, bracket.kind), size_name(t, bracket.kind, bracket.size), match)

    def own_formats(self) -> list[str]:
        return [
            f"{self.round(to_final)}: {format_name(self.t, Format(target))}"
            for to_final, target in sorted(self.sheet.tournament.round_targets.items())[::-1]
            if to_final < self.sheet.rounds
        ]

    def places(self) -> str:
        t, bracket = self.t, self.sheet.bracket
        if not bracket.is_open:
            return t("🔒 Registration is closed.")
        full = -(-_BAR_LENGTH * len(bracket.entries) // bracket.size)
        bar = ("▰" * min(full, _BAR_LENGTH - 1)).ljust(_BAR_LENGTH, "▱")
        return dotted(
            f"{bar} {t('{entries} of {size}', entries=len(bracket.entries), size=bracket.size)}",
            bold(t.plural("{count} place left", "{count} places left", bracket.places_left)),
            t("{places} held for latecomers", places=bracket.held) if bracket.held else None,
        )

    def gap(self, pairing: Pairing, side: int) -> str:
        """What stands for a side that has no pair."""
        t = self.t
        if pairing.sides[side] is Gap.BYE:
            return t.context("a round without a match", "bye")
        is_free = pairing.bout.sources[side].origin is Origin.OPEN
        return t("free place") if is_free else t("to be decided")

    def score(self, pairing: Pairing) -> tuple[int, int] | None:
        """In the order of the pairing's sides."""
        table = self.sheet.table_of(pairing)
        if table is None or pairing.is_walkover:
            return None
        first, second = map(table.score_of, pairing.entries)
        return first, second

    def match(self, pairing: Pairing) -> str:
        """Both sides, with the score so far and the winner marked."""
        sides = []
        for n, side in enumerate(pairing.sides):
            if isinstance(side, Gap):
                sides.append(italic(self.gap(pairing, n)))
            elif side == pairing.winner:
                sides.append(bold(f"✓ {self.marked_pair(side)}"))
            else:
                sides.append(self.marked_pair(side) + " 🏳" * pairing.bout.forfeits[n])
        totals = self.score(pairing)
        return f"{sides[0]}  {score(totals) if totals else self.t('vs')}  {sides[1]}"

    def staged_match(self, pairing: Pairing) -> str:
        return f"{self.stage(pairing)}: {self.match(pairing)}"

    def margin(self, pairing: Pairing, entry: EntryId) -> str:
        """A decided match's score from that entry's side. A single deal's is its points."""
        table = self.sheet.table_of(pairing)
        if table is None or pairing.status is not Status.PLAYED:
            return self.t("by forfeit")
        totals = table.match.points if table.deals == 1 else table.match.score
        return score(totals, table.entries.index(entry))

    def result(self, pairing: Pairing) -> str:
        """Of a decided match between two pairs."""
        t, winner = self.t, pairing.winner
        if isinstance(winner, Gap):
            outcome = f"{', '.join(map(self.pair, pairing.entries))}: {t('both forfeit')}"
        else:
            loser = next(entry for entry in pairing.entries if entry != winner)
            margin = self.margin(pairing, winner)
            outcome = t(
                "{winners} beat {losers} {margin}",
                winners=bold(self.pair(winner)),
                losers=self.pair(loser),
                margin=margin,
            )
        return f"{self.stage(pairing)}: {outcome}"
