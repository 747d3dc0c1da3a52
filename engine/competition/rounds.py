"""What leagues, groups and a Swiss share: rounds of fixtures, tables, and a knock-out to end."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import Self

from engine import bracket as brackets
from engine.bracket import (
    BoutId,
    Bracket,
    Entry,
    EntryId,
    Origin,
    Pairing,
    Podium,
    Stage,
    Standing,
    Wait,
    errors,
)
from engine.bracket.third_place import fit_third_place
from engine.competition import seeding
from engine.competition.base import Competition, Played, as_pair
from engine.competition.bracket_changes import check_untouched, move
from engine.competition.errors import CannotSwap
from engine.competition.records import (
    NO_FORFEITS,
    Entrant,
    Fixture,
    Outcome,
    Players,
    RoundName,
)
from engine.competition.scores import Score, forfeit_score
from engine.competition.settings import Settings
from engine.competition.standings import LeagueTable, Result, results_of
from engine.match import Format


class Rounds(Competition):
    """Every draw follows the entries' stored lots, so none needs randomness of its own."""

    # What each kind supplies

    @abstractmethod
    def _drawn(self) -> Self:
        """With the first draw made."""

    @property
    @abstractmethod
    def league_tables(self) -> tuple[LeagueTable, ...]: ...

    @abstractmethod
    def _withdraws_from(self, entry: EntryId) -> int:
        """The first round that the entry would forfeit by withdrawing now."""

    @abstractmethod
    def _swappable(self, one: EntryId, other: EntryId) -> Sequence[Fixture]:
        """The fixtures of the present draw, if these two may change places in it."""

    @property
    def _knock_out_places(self) -> int:
        """How many are to go on to a knock-out."""
        return self.settings.finalists

    @property
    def _order(self) -> list[EntryId]:
        """Everyone, best first."""
        return [row.id for table in self.league_tables for row in table.rows]

    def _with_next_round(self) -> Self:
        """With another round drawn, if one is due."""
        return self

    def _redrawn(self, before: Self, played: Played) -> Self:
        """With any round drawn again that depended on a result which has changed."""
        return self

    def _ready(self, unplayed: Sequence[Fixture]) -> Iterable[Fixture]:
        """Those that may start once they are called and their entries are free."""
        return unplayed

    # Reading

    @cached_property
    def _fixtures(self) -> Mapping[BoutId, Fixture]:
        """With the forfeits of those who have withdrawn, which are not stored."""
        found, gone = {fixture.id: fixture for fixture in self.fixtures}, self.withdrawn
        for f in self.fixtures if gone else ():
            if not f.is_decided and (f.first in gone or f.second in gone):
                first, second = (e in gone and gone[e] <= f.round for e in f.entries)
                found[f.id] = replace(f, forfeits=(first, second))
        return found

    @cached_property
    def _unplayed(self) -> Sequence[Fixture]:
        return [fixture for fixture in self._fixtures.values() if not fixture.is_decided]

    @cached_property
    def _last_round(self) -> int:
        """The latest that has been drawn."""
        return self.fixtures[-1].round if self.fixtures else 0

    @property
    def _rounds_are_over(self) -> bool:
        all_drawn = self.cut_short or self._last_round == self.planned_rounds
        return bool(self.fixtures) and all_drawn and not self._unplayed

    @property
    def _called(self) -> int:
        if self.before_start:
            return 0
        return self.called_round if self.settings.called_rounds else self.planned_rounds

    @cached_property
    def _lots(self) -> Mapping[EntryId, int]:
        """In the order of the lot."""
        return dict(sorted(((e, d.lot) for e, d in self.details.items()), key=lambda e: e[::-1]))

    @cached_property
    def _results(self) -> Mapping[EntryId, list[Result]]:
        found: dict[EntryId, list[Result]] = {entry.id: [] for entry in self.entries}
        match_format = self.settings.format
        for f in self._fixtures.values():
            if f.second is None:
                found[f.first].append(Result(None, 1, match_format.target, 0))
            elif f.has_result:
                score = f.score or forfeit_score(match_format, f.forfeits)
                ours, theirs = results_of(f.first, f.second, score, both_forfeit=all(f.forfeits))
                found[f.first].append(ours)
                found[f.second].append(theirs)
        return found

    def _all_results(self) -> Iterable[tuple[EntryId, Iterable[Result]]]:
        return [*self._results.items(), *super()._all_results()]

    def _best(self, ranked: Iterable[EntryId], count: int) -> tuple[EntryId, ...]:
        return tuple(islice((entry for entry in ranked if entry not in self.withdrawn), count))

    @property
    def _seeds(self) -> list[EntryId]:
        qualifying = {entry for table in self.league_tables for entry in table.qualifying}
        return [entry for entry in self._order if entry in qualifying]

    @cached_property
    def bracket(self) -> Bracket | None:
        if not self.bouts:
            return None
        ids = {s.ref for bout in self.bouts for s in bout.sources if s.origin is Origin.ENTRY}
        return Bracket(
            brackets.Kind.FIXED,
            seeding.bracket_size(len(ids)),
            third_place=self.settings.third_place,
            before_start=self.before_start,
            closed=True,
            last_entry_id=self.last_entry_id,
            last_bout_id=self.last_bout_id,
            entries=tuple(entry for entry in self.entries if entry.id in ids),
            bouts=self.bouts,
        )

    @property
    def knock_out_rounds(self) -> int:
        if self.bracket:
            return self.bracket.rounds
        return max(self._knock_out_places - 1, 0).bit_length()

    @cached_property
    def pairings(self) -> Mapping[BoutId, Pairing]:
        called = self._called
        found = {
            f.id: f.pairing if f.round <= called else f.uncalled_pairing
            for f in self._fixtures.values()
        }
        return {**found, **self.bracket.pairings} if self.bracket else found

    @cached_property
    def standings(self) -> Mapping[EntryId, Standing]:
        shown = {entry: f for f in self._fixtures.values() for entry in f.entries}
        shown |= {entry: f for f in reversed(self._unplayed) for entry in f.entries}
        playing = {entry: f for f in self._unplayed if f.started for entry in f.entries}
        shown |= playing
        later = self.bracket.standings if self.bracket else {}
        are_over, champion = self._rounds_are_over, self.champion
        winners = Counter([f.pairing.winner for f in self._fixtures.values() if f.is_decided])
        found = {}
        for entry in self.entries:
            wins = winners[entry.id]
            if entry.id in later:
                found[entry.id] = replace(later[entry.id], wins=wins + later[entry.id].wins)
                continue
            if are_over or entry.id in self.withdrawn:
                stage = Stage.CHAMPION if entry.id == champion else Stage.OUT
            elif entry.id in playing:
                stage = Stage.PLAYING
            else:
                stage = Stage.WAITING if self.fixtures else Stage.UNPLACED
            pairing = self.pairings[shown[entry.id].id] if entry.id in shown else None
            found[entry.id] = Standing(entry, stage, pairing, wins, is_reentry=False)
        return found

    def waiting_for(self, entry: EntryId) -> Wait | None:
        standing = self.standing(entry)
        if standing.stage not in (Stage.UNPLACED, Stage.WAITING):
            return None
        if self.bracket:
            return brackets.waiting_for(self.bracket, entry)
        upcoming = standing.pairing
        sides = upcoming.entries if upcoming and not upcoming.is_decided else ()
        busy = (self.standings[e] for e in sides if self.standings[e].stage is Stage.PLAYING)
        missing = 0 if self.is_drawn else self.size - len(self.entries)
        return Wait(
            self.before_start, missing, None, tuple(s.pairing.id for s in busy if s.pairing)
        )

    @property
    def is_open(self) -> bool:
        return not self.closed and not self.is_drawn

    @property
    def reportable(self) -> tuple[Pairing, ...]:
        return tuple(self.pairings[fixture.id] for fixture in self._unplayed) or self.in_play

    @property
    def round_to_call(self) -> int | None:
        if self.before_start:
            return None
        return next((f.round for f in self._unplayed if f.round > self._called), None)

    def round_name(self, bout: BoutId) -> RoundName:
        if fixture := self._fixtures.get(bout):
            return RoundName(fixture.round, self.details[fixture.first].group)
        return super().round_name(bout)

    def format_of(self, bout: BoutId) -> Format:
        return self.settings.format if bout in self._fixtures else super().format_of(bout)

    def score(self, bout: BoutId) -> Score | None:
        fixture = self._fixtures.get(bout)
        if fixture and fixture.second is None:
            return self.settings.format.target, 0
        return (fixture and fixture.score) or super().score(bout)

    @property
    def is_finished(self) -> bool:
        return self.bracket.is_finished if self.bracket else self._rounds_are_over

    @cached_property
    def placings(self) -> Mapping[EntryId, int]:
        if not self.is_finished:
            return {}
        # Whoever is in the knock-out has played for that place.
        places = brackets.placings(self.bracket, self.details) if self.bracket else {}
        rest = (entry for entry in self._order if entry not in places)
        return places | {entry: place for place, entry in enumerate(rest, len(places) + 1)}

    @cached_property
    def podium(self) -> Podium:
        first, second, third = (
            tuple(entry for entry, place in self.placings.items() if place == step)
            for step in (1, 2, 3)
        )
        if self.bracket is None:
            return Podium(first[0] if first else None, second, third)
        steps = brackets.podium(self.bracket, self.details)
        return replace(steps, third=steps.third or third)

    # Registration

    def _check_entry(self, players: Players, held: bool, late: bool) -> None:
        if len(set(players)) < len(players):
            raise errors.OwnPartner("an entry's players are different people")
        for player in players:
            if live := self.live_players.get(player):
                raise errors.AlreadyIn(player, live.entry.id)
        if held and not self.held:
            raise errors.NoHeldPlace("no place is being held")
        if late and self.takes_latecomers:
            return
        if self.closed:
            raise errors.RegistrationClosed("registration is closed")
        if not held and not self.places_left:
            raise errors.NoPlaceLeft("every place is taken or held")

    def _enter(self, entrant: Entrant, lot: Random, held: bool) -> Self:
        players = as_pair(entrant.players)
        entry = Entry(self.last_entry_id + 1, players, players)
        return replace(
            self,
            entries=(*self.entries, entry),
            details={**self.details, entry.id: self._new_details(lot, entrant.team)},
            last_entry_id=entry.id,
            held=self.held - held,
        )._settled()

    def postpone(self) -> Self:
        if self.is_drawn and not self.before_start:
            raise errors.PlayHasBegun("the draw has been made")
        return replace(self, before_start=True)

    def _start(self, lot: Random) -> Self:
        return replace(self, before_start=False)._settled()

    def _close(self, lot: Random, fillers: Iterable[Players]) -> Self:
        """Fillers make up the fewest entries that can play, or else an even number."""
        count, fewest, after = len(self.entries), self.kind.sizes[0], self
        if not count:
            raise errors.TooFewEntries("nobody has entered")
        for players in islice(fillers, max(fewest - count, count % 2 * (count >= fewest))):
            after = after.enter(players, lot)
        if len(after.entries) < fewest:
            raise errors.TooFewEntries(f"this kind of tournament needs {fewest} entries")
        return replace(after, closed=True)._settled()

    @property
    def fixed_settings(self) -> set[str]:
        fixed = {"size", "twice", "groups"} if self.is_drawn else set()
        if any(fixture.has_result for fixture in self._fixtures.values()):
            fixed.add("format")
        if self._rounds_are_over:
            fixed |= {"rank_by", "rounds", "qualifiers", "finalists"}
        return fixed

    def _configure(self, settings: Settings, changed: set[str]) -> Self:
        if late := changed & self.fixed_settings:
            raise errors.PlayHasBegun(f"it is too late to change {min(late)}")
        if "size" in changed and settings.size < len(self.entries) + self.held:
            raise errors.NoPlaceLeft("more places than that are taken or held")
        # Rounds that are under way when calling begins count as called.
        begun = [self.called_round, *(f.round for f in self._unplayed if f.started)]
        return replace(self, settings=settings, called_round=max(begun))._settled()

    # Play

    def record(self, bout: BoutId, outcome: Outcome) -> Self:
        if bout not in self._fixtures:
            return super().record(bout, outcome)
        if self._fixtures[bout].is_decided:
            raise errors.NotInPlay(f"match {bout} is already decided")
        return self._with_outcome(bout, outcome)._settled()

    def correct(self, bout: BoutId, outcome: Outcome, played: Played = ()) -> Self:
        if bout not in self._fixtures:
            return super().correct(bout, outcome, played)
        self._check_correctable(bout)
        return self._with_outcome(bout, outcome)._revised(self, played)

    def undo(self, bout: BoutId, played: Played = ()) -> Self:
        if bout not in self._fixtures:
            return super().undo(bout, played)
        self._check_correctable(bout)
        fixture, gone = self._fixtures[bout], self.withdrawn
        marks: dict[EntryId, int | None]
        if any(f.id == bout and f.has_result for f in self.fixtures):
            # Whoever has withdrawn since cannot play it again.
            marks = {e: min(gone[e], fixture.round) for e in fixture.entries if e in gone}
        else:
            marks = dict.fromkeys(self.pairings[bout].forfeited)
        cleared = replace(fixture, started=False, score=None, forfeits=NO_FORFEITS)
        return self._with_fixtures([cleared])._with_withdrawals(marks)._revised(self, played)

    def withdraw(self, entry: EntryId) -> Self:
        self.live_standing(entry)
        if self.bracket:
            return super().withdraw(entry)
        has_results = any(fixture.has_result for fixture in self.fixtures)
        if self.before_start and not self.closed and not has_results:
            # The draw is made afresh when it fills again.
            ungrouped = {e: replace(d, group=None) for e, d in self.details.items()}
            undrawn = replace(self, fixtures=(), planned_rounds=0, details=ungrouped)
            return undrawn._without(entry)._settled()
        if not self.matches_of(entry):
            return self._without(entry)
        stopped = (replace(f, started=False) for f in self._unplayed if entry in f.entries)
        after = self._with_fixtures(stopped)
        return after._with_withdrawals({entry: self._withdraws_from(entry)})._settled()

    def reinstate(self, entry: EntryId, played: Played = ()) -> Self:
        if entry in self.withdrawn:
            return self._with_withdrawals({entry: None})._revised(self, played)
        if self.bracket and entry in self.bracket.standings:
            return super().reinstate(entry, played)
        self.standing(entry)
        raise errors.NothingToUndo(f"entry {entry} has not withdrawn")

    def swap(self, one: EntryId, other: EntryId, played: Played = ()) -> Self:
        if self.bracket or not self.fixtures:
            return super().swap(one, other, played)
        self.live_standing(one), self.live_standing(other)
        if one == other:
            raise CannotSwap("a swap takes two entries")
        moves = {one: other, other: one}
        theirs = [f for f in self._swappable(one, other) if f.first in moves or f.second in moves]
        check_untouched((self.pairings[fixture.id] for fixture in theirs), played)
        after = self._with_fixtures(
            replace(
                f,
                first=moves.get(f.first, f.first),
                second=None if f.second is None else moves.get(f.second, f.second),
            )
            for f in theirs
        )
        return after._with_details(
            {e: replace(self.details[e], group=self.details[to].group) for e, to in moves.items()}
        )

    # Steps

    def _settled(self) -> Self:
        after = self
        if not after.fixtures and (after.closed or after.is_full):
            after = after._drawn()
        after = after._with_next_round()._with_matches_started()
        if after._knock_out_places and not after.bouts and after._rounds_are_over:
            places = seeding.seeded_places(after._seeds, after.details)
            bouts = seeding.bouts_for(places, after.last_bout_id + 1)
            after = replace(after, bouts=bouts, last_bout_id=bouts[-1].id)
            after = after._with_bracket(fit_third_place(after._knock_out))
        return after

    def _with_matches_started(self) -> Self:
        """The earliest rounds go first."""
        busy = {entry for f in self._unplayed if f.started for entry in f.entries}
        called, starting = self._called, []
        for fixture in self._ready(self._unplayed):
            if fixture.round <= called and busy.isdisjoint(fixture.entries):
                busy.update(fixture.entries)
                starting.append(replace(fixture, started=True))
        return self._with_fixtures(starting) if starting else self

    def _revised(self, before: Self, played: Played) -> Self:
        """With whatever depended on a changed result changed too."""
        after = self._redrawn(before, played)._with_next_round()
        if before.bracket:
            after = after._reseeded(before, played)
        return after._settled()._checked()

    def _reseeded(self, before: Self, played: Played) -> Self:
        old, new = before._seeds, self._seeds
        if not self._rounds_are_over or len(old) != len(new):
            check_untouched(before._knock_out.pairings.values(), played)
            return replace(self, bouts=())
        if old == new:
            return self
        # Moving entries, and not drawing afresh, keeps the organiser's swaps.
        layouts = (seeding.seeded_places(seeds, self.details) for seeds in (old, new))
        return self._with_bracket(move(before._knock_out, seeding.moves_between(*layouts), played))

    def _with_bracket(self, bracket: Bracket) -> Self:
        return replace(self, bouts=bracket.bouts, last_bout_id=bracket.last_bout_id)

    def _with_outcome(self, bout: BoutId, outcome: Outcome) -> Self:
        score, forfeits = self._read(bout, outcome)
        return self._with_fixtures([replace(self._fixtures[bout], score=score, forfeits=forfeits)])

    def _with_fixtures(self, changed: Iterable[Fixture]) -> Self:
        by_id = {fixture.id: fixture for fixture in changed}
        return replace(self, fixtures=tuple([by_id.get(f.id, f) for f in self.fixtures]))

    def _with_new_fixtures(self, drawn: Iterable[tuple[int, EntryId, EntryId | None]]) -> Self:
        new = [Fixture(n, *fields) for n, fields in enumerate(drawn, self.last_bout_id + 1)]
        last_id = self.last_bout_id + len(new)
        return replace(self, fixtures=(*self.fixtures, *new), last_bout_id=last_id)

    def _with_withdrawals(self, marks: Mapping[EntryId, int | None]) -> Self:
        return self._with_details(
            {entry: replace(self.details[entry], withdrawn_from=n) for entry, n in marks.items()}
        )

    def _without(self, entry: EntryId) -> Self:
        return replace(
            self,
            entries=tuple(kept for kept in self.entries if kept.id != entry),
            details={kept: details for kept, details in self.details.items() if kept != entry},
        )
