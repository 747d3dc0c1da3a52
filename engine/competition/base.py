"""The one interface to a tournament of any kind, and the rules that all kinds share."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Self, cast

from engine import bracket as brackets
from engine.bracket import (
    Bout,
    BoutId,
    Bracket,
    Entry,
    EntryId,
    Pair,
    Pairing,
    PlayerId,
    Podium,
    Role,
    Standing,
    Status,
    Wait,
    errors,
)
from engine.competition import bracket_changes
from engine.competition.errors import BadSetting, CannotSwap, NoRoundToCall, WrongEntrySize
from engine.competition.records import (
    NO_FORFEITS,
    Details,
    Entrant,
    Fixture,
    Forfeit,
    Outcome,
    Players,
    RoundName,
    TeamId,
    has_result,
)
from engine.competition.scores import Score, check_score, could_end_on, forfeit_score
from engine.competition.settings import Kind, Settings
from engine.competition.standings import LeagueTable, Result, Row, rank, results_of
from engine.match import Format

Played = Collection[BoutId]  # The matches in which a card has been played.

_LOT_BITS = 62  # Fits SQLite's integer.


@dataclass(frozen=True)
class Competition(ABC):
    """Who is in a tournament, who meets whom, and how it went. Its fields are all that is stored.

    Every change returns a new one, with whatever has fallen due already drawn and started.
    """

    settings: Settings
    held: int = 0  # Places kept for latecomers.
    before_start: bool = False  # A starting time is set, and has not come.
    closed: bool = False  # Early. One that is merely full is not `closed`.
    planned_rounds: int = 0  # Before any knock-out. Set by the draw.
    called_round: int = 0
    cut_short: bool = False  # A Swiss ended early, because no pairing was left.
    last_entry_id: EntryId = 0
    last_bout_id: BoutId = 0
    entries: tuple[Entry, ...] = ()  # By id.
    details: Mapping[EntryId, Details] = field(default_factory=dict)
    unpaired: Players = ()  # Those who entered alone, and wait for the draw of partners.
    fixtures: tuple[Fixture, ...] = ()  # By id.
    bouts: tuple[Bout, ...] = ()  # The knock-out's, by id.
    bout_scores: Mapping[BoutId, Score] = field(default_factory=dict)

    # Entries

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
        """Registration goes on, if only for held places."""
        return not self.closed and not self.is_full

    @property
    def places_left(self) -> int:
        """Those that anyone may take."""
        return self.size - len(self.entries) - self.held if self.is_open else 0

    @property
    def allows_reentry(self) -> bool:
        return self.kind is Kind.REENTRY

    @property
    def takes_latecomers(self) -> bool:
        """Play has begun, but `enter(late=True)` still works."""
        return False

    @property
    def can_be_entered(self) -> bool:
        return self.is_open or self.takes_latecomers

    @cached_property
    def entry_counts(self) -> Counter[PlayerId]:
        """How many entries each person has made. Standing in as a substitute is not one."""
        return Counter(player for entry in self.entries for player in entry.registered)

    @cached_property
    def teams(self) -> Mapping[EntryId, TeamId]:
        return {entry: d.team for entry, d in self.details.items() if d.team is not None}

    @cached_property
    def withdrawn(self) -> Mapping[EntryId, int]:
        """Those that left before any knock-out, each with the first round that it forfeits."""
        return {e: d.withdrawn_from for e, d in self.details.items() if d.withdrawn_from}

    @property
    @abstractmethod
    def standings(self) -> Mapping[EntryId, Standing]:
        """Each entry's stage, and its present match, or else its next, or else its last."""

    @cached_property
    def live_players(self) -> Mapping[PlayerId, Standing]:
        return {p: s for s in self.standings.values() if s.is_live for p in s.entry.players}

    def standing(self, entry: EntryId) -> Standing:
        if entry not in self.standings:
            raise errors.UnknownEntry(f"there is no entry {entry}")
        return self.standings[entry]

    def live_standing(self, entry: EntryId) -> Standing:
        standing = self.standing(entry)
        if not standing.is_live:
            raise errors.NotLive(f"entry {entry} has nothing left to play")
        return standing

    @abstractmethod
    def waiting_for(self, entry: EntryId) -> Wait | None:
        """None unless the entry is waiting."""

    # Matches

    @property
    @abstractmethod
    def pairings(self) -> Mapping[BoutId, Pairing]:
        """Every match drawn so far, each after those that it depends on."""

    @property
    @abstractmethod
    def bracket(self) -> Bracket | None:
        """The knock-out, to be drawn as a picture. None if there is none, or none yet."""

    @property
    def is_drawn(self) -> bool:
        return bool(self.fixtures or self.bouts)

    @property
    @abstractmethod
    def knock_out_rounds(self) -> int:
        """How many the knock-out has or, before it is drawn, may have."""

    @cached_property
    def in_play(self) -> tuple[Pairing, ...]:
        """Those that are being played, or lack only a table. No entry is in two."""
        playing = Status.IN_PLAY
        return tuple(p for p in self.pairings.values() if p.status is playing)

    @property
    def reportable(self) -> tuple[Pairing, ...]:
        """Those that `record` takes: in a league, also the ones that have not been called."""
        return self.in_play

    @property
    def present_draw(self) -> tuple[Pairing, ...]:
        """The matches among which `swap` works."""
        return tuple((self.bracket or self).pairings.values())

    @property
    def fixed_settings(self) -> set[str]:
        """The fields of `Settings` that play has gone too far to change."""
        return set()

    @property
    def round_to_call(self) -> int | None:
        return None

    def pairing(self, bout: BoutId) -> Pairing:
        if bout not in self.pairings:
            raise errors.UnknownBout(f"there is no match {bout}")
        return self.pairings[bout]

    def matches_of(self, entry: EntryId) -> tuple[Pairing, ...]:
        return tuple(p for p in self.pairings.values() if entry in p.sides)

    def round_name(self, bout: BoutId) -> RoundName:
        pairing = self.pairing(bout)
        if pairing.to_final is None:
            return RoundName(pairing.round)
        number = max(self.knock_out_rounds - pairing.to_final, 1)
        return RoundName(number, None, pairing.to_final, pairing.bout.role is Role.THIRD_PLACE)

    def format_of(self, bout: BoutId) -> Format:
        return self.settings.knock_out_format(self.pairing(bout).to_final)

    def score(self, bout: BoutId) -> Score | None:
        """A decided match's, in the order of its sides."""
        pairing = self.pairing(bout)
        if pairing.status is Status.FORFEITED and len(pairing.entries) == 2:
            return forfeit_score(self.format_of(bout), pairing.bout.forfeits)
        return self.bout_scores.get(bout)

    def is_usual_score(self, bout: BoutId, scores: Mapping[EntryId, int]) -> bool:
        """False if the format could not end on it: ask again. Raises if it cannot be taken."""
        score, _ = self._read(bout, scores)
        return score is not None and could_end_on(self.format_of(bout), score)

    # How it went

    @property
    @abstractmethod
    def is_finished(self) -> bool: ...

    @property
    @abstractmethod
    def placings(self) -> Mapping[EntryId, int]:
        """Each entry's place, best first, once it is finished. Equals share the higher one."""

    @property
    @abstractmethod
    def podium(self) -> Podium: ...

    def podium_given(self, came: Collection[EntryId]) -> Podium:
        """In a knock-out, an entry that only ever forfeited has a place if it `came` to a table."""
        return self.podium

    def placings_given(self, came: Collection[EntryId]) -> Mapping[EntryId, int]:
        return self.placings

    @property
    def champion(self) -> EntryId | None:
        return self.podium.first

    @property
    def league_tables(self) -> tuple[LeagueTable, ...]:
        """One for a league or a Swiss, one for each group, and none for a knock-out."""
        return ()

    @cached_property
    def team_table(self) -> tuple[Row, ...]:
        """Over all matches, the knock-out's too. Once it is finished, the first team has won."""
        results: dict[TeamId, list[Result]] = {team: [] for team in self.teams.values()}
        if not results:
            return ()
        for entry, own in self._all_results():
            if entry in self.teams:
                results[self.teams[entry]] += [Result(None, *result[1:]) for result in own]
        # The lot of a team's first entry, so that a large team has no better chance.
        lots = {t: self.details[e].lot for e, t in sorted(self.teams.items(), reverse=True)}
        return rank(results, lots, self.settings.rank_by)

    # Registration

    def check_entry(self, *players: PlayerId, held: bool = False, late: bool = False) -> None:
        """Raises whatever `enter` would. Takes all of an entry's players, or some."""
        if len(players) > self.settings.entry_size:
            raise WrongEntrySize(self.settings.entry_size)
        self._check_entry(players, held, late)

    def enter(
        self,
        players: Players,
        lot: Random,
        *,
        team: TeamId | None = None,
        held: bool = False,
        late: bool = False,
    ) -> Self:
        """The entry's id is the result's `last_entry_id`. Only an organiser may say `late`.

        Where partners are drawn by lot, one player alone joins `unpaired` instead.
        """
        self.check_entry(*players, held=held, late=late)
        if self.settings.partners_by_lot and len(players) == 1:
            return self._enter_alone(players[0], lot, held)
        if len(players) != self.settings.entry_size:
            raise WrongEntrySize(self.settings.entry_size)
        return self.without_unpaired(*players)._enter(Entrant(players, team), lot, held)

    def enter_all(self, entrants: Iterable[Entrant], lot: Random, *, late: bool = False) -> Self:
        """All or none. Unlike one by one, it can part teammates in a re-entry bracket."""
        after = self
        for players, team in entrants:
            after = after.enter(players, lot, team=team, late=late)
        return after

    def draw_partners(self, lot: Random) -> Self:
        """Makes entries of the `unpaired`. The last to come are the ones left over, if any are."""
        each, waiting = self.settings.entry_size, []
        for player in self.unpaired:
            # Since they came, a correction may have put them back in, or a cap been set.
            with suppress(errors.AlreadyIn, errors.CapReached):
                with suppress(errors.NoPlaceLeft, errors.RegistrationClosed):
                    self._check_entry((player,), held=False, late=True)
                waiting.append(player)
        count = len(waiting) // each
        if not self.takes_latecomers:
            count = min(count, self.places_left)
        drawn = lot.sample(waiting[: count * each], count * each)
        entrants = (Entrant(tuple(drawn[n : n + each])) for n in range(0, len(drawn), each))
        return replace(self, unpaired=tuple(waiting)).enter_all(entrants, lot, late=True)

    def without_unpaired(self, *players: PlayerId) -> Self:
        kept = tuple(player for player in self.unpaired if player not in players)
        return self if kept == self.unpaired else replace(self, unpaired=kept)

    def substitute(self, entry: EntryId, leaving: PlayerId, joining: PlayerId) -> Self:
        """The substitute takes the same position in the entry."""
        old = self.live_standing(entry).entry
        if leaving not in old.players:
            raise errors.NotInEntry(f"player {leaving} is not in entry {entry}")
        if live := self.live_players.get(joining):
            raise errors.AlreadyIn(joining, live.entry.id)
        players = tuple(joining if player == leaving else player for player in old.players)
        new = replace(old, players=as_pair(players))
        entries = tuple(new if other.id == entry else other for other in self.entries)
        return replace(self, entries=entries).without_unpaired(joining)

    def hold_places(self, held: int) -> Self:
        """Sets how many places are held, in all."""
        if self.closed:
            raise errors.RegistrationClosed("registration is closed")
        if held < 0:
            raise errors.BadCount("a number of held places cannot be negative")
        if held > max(self.size - len(self.entries), 0):
            raise errors.NoPlaceLeft("there are not that many places left to hold")
        return replace(self, held=held)

    def configure(self, settings: Settings) -> Self:
        """Raises `PlayHasBegun` for a setting that it is too late to change."""
        changed = self.settings.differences(settings)
        if "kind" in changed:
            raise BadSetting("kind")
        if changed & {"entry_size", "partners_by_lot"} and (self.entries or self.unpaired):
            raise errors.PlayHasBegun("people have already entered")
        after = self
        if "third_place" in changed and self.bracket:
            after = self._with_bracket(brackets.set_third_place(self.bracket, settings.third_place))
        return after._configure(settings, changed)

    @abstractmethod
    def postpone(self) -> Self:
        """A starting time has been set: nothing is played until `start`."""

    def start(self, lot: Random) -> Self:
        """The starting time has come. Only a re-entry bracket starts without being full."""
        return self.draw_partners(lot)._start(lot)

    def close(self, lot: Random, fillers: Iterable[Players] = ()) -> Self:
        """Ends registration early. `fillers` are computer entries, taken only as needed."""
        if not self.is_open:
            raise errors.RegistrationClosed("registration has already ended")
        after = replace(self, held=0).draw_partners(lot)
        return after._close(lot, fillers) if after.is_open else after

    # Play

    def call_round(self) -> Self:
        if self.round_to_call is None:
            raise NoRoundToCall("no round is waiting to be called")
        return replace(self, called_round=self.round_to_call)._settled()

    def record(self, bout: BoutId, outcome: Outcome) -> Self:
        """Takes any score that `is_usual_score` does not raise for."""
        if self.pairing(bout).status is not Status.IN_PLAY:
            raise errors.NotInPlay(f"match {bout} is not in play")
        score, forfeits = self._read(bout, outcome)
        decided = bracket_changes.decide(self._knock_out, bout, score, forfeits)
        return self._with_bracket(decided)._with_bout_score(bout, score)

    def forfeit(self, bout: BoutId, *entries: EntryId) -> Self:
        return self.record(bout, Forfeit(entries))

    def correct(self, bout: BoutId, outcome: Outcome, played: Played = ()) -> Self:
        """Replaces a result. Raises `AlreadyPlayed` if a later match stands in the way."""
        self._check_correctable(bout)
        score, forfeits = self._read(bout, outcome)
        corrected = bracket_changes.correct(self._knock_out, bout, score, forfeits, played)
        return self._with_bracket(corrected)._with_bout_score(bout, score)._checked()

    def undo(self, bout: BoutId, played: Played = ()) -> Self:
        """Takes back a result, a forfeit, or the withdrawal that caused one."""
        self.pairing(bout)
        undone = brackets.undo_result(self._knock_out, bout, played).bracket
        return self._with_bracket(undone)._with_bout_score(bout, None)._checked()

    def withdraw(self, entry: EntryId) -> Self:
        """An entry that has no match yet is removed. Any other keeps its results."""
        self.live_standing(entry)
        return self._with_bracket(brackets.withdraw(self._knock_out, entry))

    def reinstate(self, entry: EntryId, played: Played = ()) -> Self:
        """Takes back the withdrawal of an entry that was not removed."""
        last = self.standing(entry).pairing
        if last is None or entry not in last.forfeited:
            raise errors.NothingToUndo(f"entry {entry} has not withdrawn")
        return self.undo(last.id, played)

    def swap(self, one: EntryId, other: EntryId, played: Played = ()) -> Self:
        """Each takes the other's place in the present draw. The matches keep their ids."""
        self.standing(one), self.standing(other)
        if self.bracket is None:
            raise CannotSwap("there has been no draw")
        return self._with_bracket(bracket_changes.swap(self.bracket, one, other, played))

    # What each kind supplies

    @abstractmethod
    def _check_entry(self, players: Players, held: bool, late: bool) -> None: ...

    @abstractmethod
    def _enter(self, entrant: Entrant, lot: Random, held: bool) -> Self: ...

    @abstractmethod
    def _start(self, lot: Random) -> Self: ...

    @abstractmethod
    def _close(self, lot: Random, fillers: Iterable[Players]) -> Self: ...

    @abstractmethod
    def _configure(self, settings: Settings, changed: set[str]) -> Self: ...

    @abstractmethod
    def _with_bracket(self, bracket: Bracket) -> Self: ...

    @abstractmethod
    def _settled(self) -> Self:
        """With whatever has fallen due drawn and started."""

    def _all_results(self) -> Iterable[tuple[EntryId, Iterable[Result]]]:
        for pairing in self.bracket.pairings.values() if self.bracket else ():
            if pairing.is_decided and (score := self.score(pairing.id)):
                first, second = pairing.entries
                both = results_of(first, second, score, both_forfeit=all(pairing.bout.forfeits))
                yield from ((first, both[:1]), (second, both[1:]))

    # Shared steps

    @property
    def _knock_out(self) -> Bracket:
        assert self.bracket is not None
        return self.bracket

    def _enter_alone(self, player: PlayerId, lot: Random, held: bool) -> Self:
        if player in self.unpaired:
            return self
        after = replace(self, unpaired=(*self.unpaired, player), held=self.held - held)
        is_under_way = self.is_drawn and bool(self.entries) and not self.before_start
        fills_it = len(after.unpaired) >= after.places_left * self.settings.entry_size
        return after.draw_partners(lot) if is_under_way or fills_it else after

    def _read(self, bout: BoutId, outcome: Outcome) -> tuple[Score | None, tuple[bool, bool]]:
        """The score and the forfeits, in the order of the match's sides."""
        entries = self.pairing(bout).entries
        named = set(outcome.entries if isinstance(outcome, Forfeit) else outcome)
        if len(entries) == 2 and named and named <= set(entries):
            first, second = entries
            if isinstance(outcome, Forfeit):
                return None, (first in named, second in named)
            if len(named) == 2:
                score = (outcome[first], outcome[second])
                is_knock_out = self.bracket is not None and bout in self.bracket.pairings
                check_score(score, knock_out=is_knock_out)
                return score, NO_FORFEITS
        raise errors.NotInBout(f"those are not the entries of match {bout}")

    def _check_correctable(self, bout: BoutId) -> None:
        pairing = self.pairing(bout)
        if not (pairing.is_decided and has_result(pairing)):
            raise errors.NothingToUndo(f"match {bout} has no result")

    def _checked(self) -> Self:
        """Someone who went out, and is now back, may since have joined another entry."""
        for standing in self.standings.values():
            for player in standing.entry.players if standing.is_live else ():
                if (other := self.live_players[player]) is not standing:
                    raise errors.AlreadyIn(player, other.entry.id)
        return self

    def _with_bout_score(self, bout: BoutId, score: Score | None) -> Self:
        others = {other: kept for other, kept in self.bout_scores.items() if other != bout}
        return replace(self, bout_scores=others if score is None else {**others, bout: score})

    def _with_details(self, changed: Mapping[EntryId, Details]) -> Self:
        return replace(self, details={**self.details, **changed})

    @staticmethod
    def _new_details(lot: Random, team: TeamId | None = None) -> Details:
        return Details(lot.getrandbits(_LOT_BITS), team)


def as_pair(players: Players) -> Pair:
    """`Entry` is typed for two players, but holds one or three just as well."""
    return cast(Pair, players)
