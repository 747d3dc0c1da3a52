"""A draw is all that one kind of rounds has of its own: who meets whom, and how they are ranked."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from engine.match import Format
from engine.tournament.errors import BadSetting, CompetitionError, PlayHasBegun
from engine.tournament.model import EntryId, Match, Meeting, Side, Stage
from engine.tournament.results import Played, check_untouched
from engine.tournament.settings import RankBy, Settings
from engine.tournament.standings import USUAL_TIE_BREAKS, Part, Scoring, TieBreak, parts_in

if TYPE_CHECKING:
    from engine.tournament.competition import Competition
    from engine.tournament.state import State


class Draw(ABC):
    """A draw follows the entries' stored lots, so it needs no randomness of its own."""

    @abstractmethod
    def round_count(self, settings: Settings, entries: int) -> int:
        """Returns how many rounds so many entries would play."""

    @abstractmethod
    def due(self, competition: Competition) -> Competition:
        """Adds the matches that can be drawn now. Registration has ended."""

    def redraw(self, before: Competition, after: Competition, played: Played) -> Competition:
        """Draws again whatever depended on a result that has changed."""
        return after

    def configure(self, competition: Competition, settings: Settings) -> Competition:
        """Adapts the plan to new settings, or refuses them."""
        return competition

    def follow_teams(self, competition: Competition, played: Played) -> Competition:
        """Adapts the matches that are drawn to a change in who are teammates."""
        return competition

    def takes_latecomers(self, state: State) -> bool:
        return False

    def ready(self, state: State) -> Iterable[Match]:
        """Returns the matches that may start once they are called and their entries are free."""
        return state.unplayed

    def withdraws_from(self, state: State, entry: EntryId) -> int:
        """Returns the first round that the entry would forfeit by withdrawing now."""
        return 1

    def make_way(self, competition: Competition, entry: EntryId, played: Played) -> Competition:
        """Draws again what can be, once an entry has withdrawn."""
        return competition

    def format_of(self, match: Match, chosen: Format) -> Format:
        """Returns the format that a match is played in, given the one chosen for its round."""
        return chosen

    def present(self, state: State) -> Sequence[Match]:
        """Returns the matches among which the organiser may swap entries."""
        return state.in_rounds

    def barred_swaps(self, state: State, one: EntryId) -> dict[EntryId, CompetitionError]:
        """Returns the entries with which this kind of draw does not let one swap, and why."""
        return {}

    def scoring(self, settings: Settings) -> Scoring:
        return scoring_of(settings)

    def parts(self, state: State) -> dict[EntryId, list[Part]]:
        """Returns what each entry has taken from the rounds so far."""
        found: dict[EntryId, list[Part]] = {entry: [] for entry in state.entries}
        for match in state.in_rounds:
            if scores := state.score(match):
                for entry, part in parts_in(match, scores):
                    found[entry].append(part)
        return found

    def qualifiers(self, settings: Settings) -> int:
        """Returns how many go on to the knock-out from each set of standings."""
        return settings.finalists

    def knock_out_places(self, settings: Settings, entries: int) -> int:
        """Returns how many go on to the knock-out in all."""
        return settings.finalists

    def order(self, state: State) -> list[EntryId]:
        """Returns every entry, best first."""
        return [row.id for standings in state.standings for row in standings.rows]


class RoundByRound(Draw):
    """This kind of draw makes each round when the one before has ended."""

    @abstractmethod
    def most_rounds(self, entries: int) -> int:
        """Returns the most rounds that the organiser may choose for so many entries."""

    @abstractmethod
    def meetings(self, state: State) -> list[Meeting] | None:
        """Returns the next round, or None if there can be none. An empty side is a bye."""

    def is_drawn_alike(self, one: State, other: State) -> bool:
        """Returns whether the results that the next round goes by are the same in both."""
        return True

    def due(self, competition: Competition) -> Competition:
        if not competition.planned_rounds:
            planned = self.round_count(competition.settings, len(competition.entries))
            competition = replace(competition, planned_rounds=planned)
        last = competition.last_round
        if competition.unplayed or competition.cut_short or last == competition.planned_rounds:
            return competition
        if (meetings := self.meetings(competition)) is None:
            return replace(competition, cut_short=True)
        return with_meetings(competition, ((last + 1, meeting) for meeting in meetings))

    def redraw(self, before: Competition, after: Competition, played: Played) -> Competition:
        after, latest = replace(after, cut_short=False), self.present(after)
        earlier = after.without_matches(*(match.id for match in latest))
        if earlier.unplayed:
            reopened = earlier.unplayed[0].round
            check_untouched((m for m in after.in_rounds if m.round > reopened), played)
            return earlier
        stands = any(m.id in played or m.result or before.matches[m.id].result for m in latest)
        if stands or self.is_drawn_alike(earlier, before.without_matches(*(m.id for m in latest))):
            return after
        if (meetings := self.meetings(earlier)) is None:
            return earlier
        # A match that is drawn again keeps its id, and so its table.
        new = {frozenset(meeting): meeting for meeting in meetings}
        kept = [match for match in latest if new.pop(frozenset(match.meeting), None)]
        drawn = ((after.last_round, meeting) for meeting in new.values())
        return with_meetings(earlier.with_matches(*kept), drawn)

    def configure(self, competition: Competition, settings: Settings) -> Competition:
        entries = len(competition.ranked) if competition.is_drawn else settings.size
        if settings.rounds == competition.settings.rounds:
            return competition
        if settings.rounds not in (None, *(allowed := range(1, self.most_rounds(entries) + 1))):
            raise BadSetting("rounds", tuple(allowed))
        if competition.is_drawn and not competition.rounds_are_over:
            competition = replace(competition, planned_rounds=self.round_count(settings, entries))
        if competition.planned_rounds < competition.last_round:
            raise PlayHasBegun("more rounds than that have been drawn")
        return competition

    def takes_latecomers(self, state: State) -> bool:
        is_to_come = 0 < state.last_round < state.planned_rounds
        has_room = len(state.ranked) < state.kind.sizes[-1]
        return is_to_come and has_room and not state.cut_short

    def withdraws_from(self, state: State, entry: EntryId) -> int:
        has_played_it = all(entry not in match.entries for match in state.unplayed)
        return state.last_round + has_played_it

    def present(self, state: State) -> Sequence[Match]:
        last = state.last_round
        return [match for match in state.in_rounds if match.round == last]


def scoring_of(settings: Settings, tie_breaks: tuple[TieBreak, ...] = USUAL_TIE_BREAKS) -> Scoring:
    """Returns the usual scoring, which goes first by what the organiser chose."""
    if settings.rank_by is RankBy.WINS:
        return Scoring(TieBreak.WINS, tie_breaks)
    wins_first = (TieBreak.WINS,) if settings.edition > 1 else ()
    return Scoring(TieBreak.SCORE, wins_first + tie_breaks)


def with_meetings(competition: Competition, drawn: Iterable[tuple[int, Meeting]]) -> Competition:
    """Adds a match for each round's number and meeting."""
    return competition.with_matches(
        *(
            Match(match_id, Stage.ROUNDS, tuple(Side.of(*side) for side in meeting), number)
            for match_id, (number, meeting) in enumerate(drawn, competition.last_match_id + 1)
        )
    )
