"""What is stored of a tournament of any kind, and all that can be read from that."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice
from typing import Self

from engine.match import Format
from engine.tournament import errors, teams
from engine.tournament.knock_out import bracket, layout, places
from engine.tournament.model import (
    Activity,
    Entry,
    EntryId,
    Match,
    MatchId,
    PlayerId,
    Players,
    Podium,
    Progress,
    Role,
    Round,
    Scores,
    Stage,
    Status,
    TeamId,
    Wait,
    is_computer,
)
from engine.tournament.results import could_end_on, result_of
from engine.tournament.rounds import reading as rounds
from engine.tournament.rounds.draw import Draw
from engine.tournament.rounds.individual import Chiamata, Mixer
from engine.tournament.rounds.league import Groups, League
from engine.tournament.rounds.swiss import Swiss
from engine.tournament.settings import Kind, Settings
from engine.tournament.standings import Part, Row, Standings, Tie, ties_in

# The kinds that are not here are a knock-out and nothing else.
DRAWS: Mapping[Kind, Draw] = {
    Kind.LEAGUE: League(),
    Kind.GROUPS: Groups(),
    Kind.SWISS: Swiss(),
    Kind.MIXER: Mixer(),
    Kind.CHIAMATA: Chiamata(),
}


@dataclass(frozen=True)
class State:
    """The state is who is in a tournament, who meets whom, and how it went.

    Its fields are all that is stored. `Competition` adds the ways to change it.
    """

    settings: Settings
    held: int = 0  # Places kept for latecomers.
    before_start: bool = False  # It waits for a starting time, or for check-in to end.
    closed: bool = False  # Early. One that is merely full is not `closed`.
    planned_rounds: int = 0  # Before any knock-out. Set by the draw.
    called_round: int = 0
    cut_short: bool = False  # The rounds ended early, because no more could be drawn.
    last_entry_id: EntryId = 0
    last_match_id: MatchId = 0
    entries: Mapping[EntryId, Entry] = field(default_factory=dict)  # In order of id.
    unpaired: Players = ()  # Those who entered alone, and wait for the draw of partners.
    # The rounds, and then the knock-out. Each comes after those that it depends on.
    matches: Mapping[MatchId, Match] = field(default_factory=dict)
    settled_ties: tuple[Tie, ...] = ()  # Those in which the organiser has had a say.

    # The entries

    @property
    def kind(self) -> Kind:
        return self.settings.kind

    @property
    def size(self) -> int:
        return self.settings.size

    @property
    def is_full(self) -> bool:
        return len(self.entries) >= self.size

    @property
    def is_open(self) -> bool:
        """Whether registration goes on, if only for held places."""
        return not self.closed and not self.is_full

    @property
    def at_the_door(self) -> bool:
        """Whether check-in is going on, so that nothing is drawn yet."""
        return self.settings.check_in and self.before_start

    @property
    def places_left(self) -> int:
        """The number of free places, not counting the held ones."""
        return self.size - len(self.entries) - self.held if self.is_open else 0

    @property
    def closing_size(self) -> int:
        """The size after closing now. A knock-out that has not been drawn shrinks to fit."""
        return self.size if self.draw or self.is_drawn else layout.bracket_size(len(self.entries))

    @property
    def allows_reentry(self) -> bool:
        return self.kind is Kind.REENTRY

    @property
    def takes_latecomers(self) -> bool:
        """Whether `enter(late=True)` still works, though play has begun."""
        return self.draw is not None and self.draw.takes_latecomers(self)

    @property
    def can_be_entered(self) -> bool:
        return self.is_open or self.takes_latecomers

    @cached_property
    def entry_counts(self) -> Counter[PlayerId]:
        """How many entries each person has made. Standing in as a substitute is not one."""
        return Counter(player for entry in self.entries.values() for player in entry.registered)

    @cached_property
    def teams(self) -> Mapping[EntryId, TeamId]:
        """The team of each entry that has one."""
        return {n: entry.team for n, entry in self.entries.items() if entry.team is not None}

    @cached_property
    def ranked(self) -> Collection[EntryId]:
        """The entries that compete, which leaves out a computer player that only fills a table."""
        if not self.kind.is_for_individuals:
            return self.entries.keys()
        return {n for n, entry in self.entries.items() if not is_computer(entry.registered[0])}

    @cached_property
    def teams_are_names(self) -> bool:
        """Whether each team has one entry, re-entries aside, and so is only that entry's name."""
        members = {(team, frozenset(self.entries[n].registered)) for n, team in self.teams.items()}
        return self.settings.edition > 1 and 0 < len(members) == len(set(self.teams.values()))

    @property
    def team_wins(self) -> bool:
        """Whether a team wins the tournament, and not an entry."""
        has_rivals = len(set(self.teams.values())) > 1 and not self.teams_are_names
        is_for_all = has_rivals and all(entry in self.teams for entry in self.ranked)
        return self.settings.edition > 1 and is_for_all and not self.knock_out_places

    @cached_property
    def lots(self) -> Mapping[EntryId, int]:
        """Each ranked entry's lot, the lowest first."""
        return {n: lot for lot, n in sorted((self.entries[n].lot, n) for n in self.ranked)}

    @cached_property
    def groups(self) -> Mapping[int | None, list[EntryId]]:
        """Each group's entries, in the order of the lot. With no groups, all are under None."""
        found: dict[int | None, list[EntryId]] = {}
        for entry in self.lots:
            found.setdefault(self.entries[entry].group, []).append(entry)
        return dict(sorted(found.items(), key=lambda item: item[0] or 0))

    @cached_property
    def withdrawn(self) -> Mapping[EntryId, int]:
        """The entries that left the rounds, each with the first round that it forfeits."""
        return {n: e.withdrawn_from for n, e in self.entries.items() if e.withdrawn_from}

    @property
    def field(self) -> list[EntryId]:
        """The entries that the next round is drawn from, in the order of the lot."""
        return [entry for entry in self.lots if entry not in self.withdrawn]

    @cached_property
    def progress(self) -> Mapping[EntryId, Progress]:
        """How far each entry has come."""
        found, seen = rounds.progress(self), set[PlayerId]()
        for entry, later in bracket.progress(self).items():
            earlier = found[entry].wins
            found[entry] = later._replace(wins=earlier + later.wins) if earlier else later
        if self.kind.is_for_individuals and (champion := self.champion):  # Its final may be level.
            found[champion] = found[champion]._replace(activity=Activity.CHAMPION)
        for each in self.entries.values() if self.allows_reentry else ():
            if not seen.isdisjoint(each.registered):
                found[each.id] = found[each.id]._replace(is_reentry=True)
            seen.update(each.registered)
        return found

    @cached_property
    def live_players(self) -> Mapping[PlayerId, Progress]:
        """The progress of each player whose entry has a match to play."""
        return {
            p: each for each in self.progress.values() if each.is_live for p in each.entry.players
        }

    def withdrawn_entry_of(self, players: Players) -> EntryId | None:
        """Returns the entry with which just these players left the rounds, if there is one."""
        return next((n for n in self.withdrawn if {*self.entries[n].players} == {*players}), None)

    def entry(self, entry: EntryId) -> Entry:
        if entry not in self.entries:
            raise errors.UnknownEntry(f"there is no entry {entry}")
        return self.entries[entry]

    def live_progress(self, entry: EntryId) -> Progress:
        """Returns the entry's progress, or raises `NotLive` if it has nothing left to play."""
        progress = self.progress[self.entry(entry).id]
        if not progress.is_live:
            raise errors.NotLive(f"entry {entry} has nothing left to play")
        return progress

    def waiting_for(self, entry: EntryId) -> Wait | None:
        """Returns what the entry is waiting for, or None if it is not waiting."""
        progress = self.progress[self.entry(entry).id]
        if not progress.is_waiting:
            return None
        if (match := progress.match) is None:
            must_fill = self.is_open and not self.allows_reentry
            return Wait(self.before_start, self.size - len(self.entries) if must_fill else 0)
        wait_for = bracket.wait_for if match.stage is Stage.KNOCK_OUT else rounds.wait_for
        return wait_for(self, match)

    # The matches

    @property
    def draw(self) -> Draw | None:
        """The draw of the rounds, if this kind has any."""
        return DRAWS.get(self.kind)

    @property
    def is_at_knock_out(self) -> bool:
        """Whether the present stage is the knock-out, even if it has not been drawn."""
        return self.draw is None or bool(self.bracket)

    @property
    def is_drawn(self) -> bool:
        return bool(self.matches)

    @cached_property
    def in_rounds(self) -> Sequence[Match]:
        """The matches of the rounds."""
        stage = Stage.ROUNDS
        return [match for match in self.matches.values() if match.stage is stage]

    @cached_property
    def bracket(self) -> Mapping[MatchId, Match]:
        """The matches of the knock-out."""
        return dict(islice(self.matches.items(), len(self.in_rounds), None))

    @cached_property
    def unplayed(self) -> Sequence[Match]:
        """The matches of the rounds that are not decided."""
        return [match for match in self.in_rounds if not match.is_decided]

    @cached_property
    def in_play(self) -> tuple[Match, ...]:
        """The matches that are being played, or lack only a table. No entry is in two."""
        undecided = (*self.unplayed, *self.bracket.values())
        return tuple(match for match in undecided if match.status is Status.IN_PLAY)

    @cached_property
    def sitting_out(self) -> Mapping[EntryId, int]:
        """The entries that have no match in the round being played, each with its number."""
        if not self.bracket:
            return rounds.sitting_out(self)
        number = min((match.round for match in self.in_play), default=0)
        byes = (m for m in self.bracket.values() if m.round == number and m.status is Status.BYE)
        return {e: number for match in byes for e in match.entries if self.progress[e].is_waiting}

    @property
    def reportable(self) -> tuple[Match, ...]:
        """The matches that `record` takes. In the rounds, those include the uncalled ones."""
        return tuple(self.unplayed) or self.in_play

    @property
    def present_draw(self) -> Sequence[Match]:
        """The matches among which `swap` works."""
        if self.draw and not self.bracket:
            return self.draw.present(self)
        return [*self.bracket.values()]

    @property
    def final(self) -> Match | None:
        return next((m for m in self.bracket.values() if m.role is Role.FINAL), None)

    @property
    def for_third(self) -> Match | None:
        """The match for third place, if there is one."""
        return next((m for m in self.bracket.values() if m.role is Role.THIRD_PLACE), None)

    @property
    def last_round(self) -> int:
        """The number of the latest round that has been drawn, before any knock-out."""
        return self.in_rounds[-1].round if self.in_rounds else 0

    @property
    def last_called(self) -> int:
        """The number of the latest round whose matches may start."""
        if self.before_start:
            return 0
        return self.called_round if self.settings.called_rounds else self.planned_rounds

    @property
    def round_to_call(self) -> int | None:
        uncalled = (match.round for match in self.unplayed if match.round > self.last_called)
        return None if self.before_start else next(uncalled, None)

    @property
    def round_to_uncall(self) -> int | None:
        """The latest called round, until it has a result that no withdrawal gave it."""
        number = self.called_round if self.settings.called_rounds else 0
        matches = [match for match in self.in_rounds if match.round == number]
        has_begun = any(match.result and not match.result.by_withdrawal for match in matches)
        return None if has_begun or all(match.is_decided for match in matches) else number

    @property
    def rounds_are_over(self) -> bool:
        all_drawn = self.cut_short or self.last_round == self.planned_rounds
        return bool(self.in_rounds) and all_drawn and not self.unplayed

    @property
    def knock_out_places(self) -> int:
        """The number of entries that the knock-out is to have."""
        entries = len(self.entries) if self.is_drawn else self.size
        return self.draw.knock_out_places(self.settings, entries) if self.draw else self.size

    @cached_property
    def knock_out_rounds(self) -> int:
        """The number of rounds that the knock-out has or, before it is drawn, may have."""
        most = self.kind.knock_out_rounds(self.knock_out_places)
        return max((1 + (match.to_final or 0) for match in self.bracket.values()), default=most)

    @property
    def fixed_settings(self) -> set[str]:
        """The fields of `Settings` that play has gone too far to change."""
        fixed = {"size", "twice", "groups"} if self.in_rounds else set()
        if any(match.result for match in self.in_rounds):
            fixed |= {"format", "teammates_meet"}
        has_begun = any(match.is_complete or match.result for match in self.matches.values())
        if has_begun or (self.is_drawn and not self.is_open):
            fixed.add("check_in")
        if self.rounds_are_over:
            fixed |= {"rank_by", "rounds", "qualifiers", "finalists"}
        return fixed

    def match(self, match: MatchId) -> Match:
        if match not in self.matches:
            raise errors.UnknownMatch(f"there is no match {match}")
        return self.matches[match]

    def matches_of(self, entry: EntryId) -> tuple[Match, ...]:
        return tuple(match for match in self.matches.values() if entry in match.entries)

    def round_at(self, to_final: int) -> Round:
        """Returns the round of the knock-out that is so many before the final."""
        return Round(max(self.knock_out_rounds - to_final, 1), to_final)

    def round_of(self, match: Match) -> Round:
        """Returns the round that the match was decided in, or else the one that it is in now."""
        if match.decided_in:
            return match.decided_in
        if match.role is Role.THIRD_PLACE:
            return Round(is_third_place=True)
        if match.stage is Stage.ROUNDS:
            return Round(match.round, group=self.entries[match.entries[0]].group)
        return Round(match.round) if match.to_final is None else self.round_at(match.to_final)

    def format_of(self, match: Match) -> Format:
        chosen = self.settings.format
        if match.stage is Stage.KNOCK_OUT:
            chosen = self.settings.knock_out_format(match.to_final)
        return self.draw.format_of(match, chosen) if self.draw else chosen

    def score(self, match: Match) -> tuple[int, ...]:
        """Returns a decided match's score by side, or nothing if it has none.

        A forfeit counts as the target to nil, and so does a bye in a Swiss.
        """
        if match.result and match.result.scores:
            return match.result.scores
        is_only_rest = match.stage is Stage.KNOCK_OUT or self.kind.is_for_individuals
        if not match.is_decided or len(match.sides) > 2 or (match.has_bye and is_only_rest):
            return ()
        target = self.format_of(match).target
        return tuple(target if side and side == match.winners else 0 for side in match.meeting)

    def is_usual_score(self, match: Match, scores: Scores) -> bool:
        """Returns whether the format can end on these scores. Raises if they cannot be taken."""
        return could_end_on(self.format_of(match), result_of(match, scores).scores)

    # How it went

    @property
    def is_finished(self) -> bool:
        if self.bracket:
            return all(match.is_decided for match in self.bracket.values())
        return self.rounds_are_over

    @cached_property
    def has_played(self) -> frozenset[EntryId]:
        """The entries that have sat at a table. A bye or a forfeit alone does not count."""
        played = (m.entries for m in self.matches.values() if m.status is Status.PLAYED)
        return frozenset(n for n, entry in self.entries.items() if entry.came).union(*played)

    @cached_property
    def parts(self) -> Mapping[EntryId, list[Part]]:
        """What each entry has taken from the rounds."""
        return self.draw.parts(self) if self.draw else {}

    @cached_property
    def standings(self) -> tuple[Standings, ...]:
        """The standings of the rounds: one for each group, or else one. A knock-out has none."""
        return rounds.standings(self, self.draw) if self.draw else ()

    @cached_property
    def order(self) -> list[EntryId]:
        """Every entry of the rounds, best first."""
        return self.draw.order(self) if self.draw else []

    @cached_property
    def team_standings(self) -> tuple[Row, ...]:
        """The teams' rows, over all matches. Once it is finished, the first team has won."""
        return teams.standings(self) if self.teams and not self.teams_are_names else ()

    @cached_property
    def team_podium(self) -> tuple[TeamId, ...]:
        """The best three teams that have played, once it is finished."""
        played = {self.teams.get(entry) for entry in self.has_played}
        rows = self.team_standings if self.is_finished else ()
        return tuple(r.id for r in rows if r.id in played or self.settings.edition == 1)[:3]

    @cached_property
    def ties(self) -> Sequence[Tie]:
        """The ties that may be settled by hand: those of standings that no match can change."""
        found = ties_in(
            self.team_standings if self.is_finished else (), self.settled_ties, of_teams=True
        )
        all_drawn = self.cut_short or self.last_round == self.planned_rounds
        busy = {self.entries[match.entries[0]].group for match in self.unplayed}
        for table in self.standings if all_drawn else ():
            if table.group not in busy:
                found += ties_in(table.rows, self.settled_ties, of_teams=False)
        return found

    def tie_of(self, who: int, *, of_teams: bool) -> Tie | None:
        return next((t for t in self.ties if t.of_teams == of_teams and who in t.members), None)

    @cached_property
    def in_line_for_medals(self) -> list[EntryId]:
        """The entries of the rounds, best first, without any that never played."""
        return [e for e in self.order if e in self.has_played or self.settings.edition == 1]

    @cached_property
    def placings(self) -> Mapping[EntryId, int]:
        """Each entry's place, best first, once it is finished. Equals share the higher one."""
        if not self.is_finished:
            return {}
        found = (
            places.at_final_table(self) if self.kind.is_for_individuals else places.placings(self)
        )
        for entry in self.in_line_for_medals:
            found.setdefault(entry, len(found) + 1)
        idle = [entry for entry in self.order if entry not in found]
        return found | {entry: place for place, entry in enumerate(idle, max(len(found), 3) + 1)}

    @cached_property
    def podium(self) -> Podium:
        first, second, third = (
            tuple(entry for entry, place in self.placings.items() if place == step)
            for step in (1, 2, 3)
        )
        if not self.bracket or self.kind.is_for_individuals:
            return Podium(first[0] if first else None, second, third)
        steps = places.podium(self)
        return steps._replace(third=steps.third or third)

    @property
    def champion(self) -> EntryId | None:
        return self.podium.first

    # The steps that the stages build on. They check nothing, and settle nothing.

    def with_entries(self, *changed: Entry) -> Self:
        """Adds these entries, or replaces those that have their ids."""
        if not changed:
            return self
        entries = {**self.entries, **{entry.id: entry for entry in changed}}
        return replace(self, entries=entries, last_entry_id=max(self.last_entry_id, *entries))

    def without_entries(self, *gone: EntryId) -> Self:
        return replace(self, entries={n: e for n, e in self.entries.items() if n not in gone})

    def with_matches(self, *changed: Match) -> Self:
        """Adds these matches, or replaces those that have their ids."""
        if not changed:
            return self
        last_id = max(self.last_match_id, *(match.id for match in changed))
        matches = {**self.matches, **{match.id: match for match in changed}}
        return replace(self, matches=self._resolved(matches), last_match_id=last_id)

    def without_matches(self, *gone: MatchId) -> Self:
        matches = dict(self.matches)
        for match in gone:
            matches.pop(match, None)
        return replace(self, matches=self._resolved(matches))

    def _resolved(self, matches: dict[MatchId, Match]) -> dict[MatchId, Match]:
        stage = Stage.KNOCK_OUT
        tree = [matches.pop(n) for n in [n for n, m in matches.items() if m.stage is stage]]
        return matches | bracket.resolve(tree, self.before_start) if tree else matches
