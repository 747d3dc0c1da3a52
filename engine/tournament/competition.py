"""All that can be done to a tournament of any kind."""

from __future__ import annotations

from collections.abc import Collection, Container, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice, starmap
from random import Random
from typing import Protocol

from engine.tournament import errors
from engine.tournament.knock_out import layout, relayout
from engine.tournament.knock_out import play as knock_out
from engine.tournament.model import (
    Entrant,
    Entry,
    EntryId,
    Forfeit,
    Match,
    MatchId,
    Outcome,
    PlayerId,
    Players,
    Result,
    Stage,
    Status,
    TeamId,
)
from engine.tournament.results import Played, check_untouched, result_of
from engine.tournament.rounds import play as rounds
from engine.tournament.settings import Settings
from engine.tournament.standings import Tie
from engine.tournament.state import DRAWS, State

_LOT_BITS = 62  # Fits SQLite's integer.


class _StagePlay(Protocol):
    """The changes that each stage makes in its own way."""

    def correct(
        self, before: Competition, match: Match, result: Result, played: Played
    ) -> Competition: ...
    def clear(self, before: Competition, match: Match, played: Played) -> Competition: ...
    def withdraw(self, competition: Competition, entry: EntryId, played: Played) -> Competition: ...
    def reinstate(self, before: Competition, entry: EntryId, played: Played) -> Competition: ...
    def swap(
        self, competition: Competition, one: EntryId, other: EntryId, played: Played
    ) -> Competition: ...


_STAGES: Mapping[Stage, _StagePlay] = {Stage.ROUNDS: rounds, Stage.KNOCK_OUT: knock_out}


class Competition(State):
    """A competition is a tournament's state, with the ways to change it.

    Every change returns a new one, with whatever has fallen due already drawn and started, or
    raises a `CompetitionError`.
    """

    @classmethod
    def open(cls, settings: Settings) -> Competition:
        """Returns a competition with no entries, ready for registration."""
        if draw := DRAWS.get(settings.kind):
            draw.configure(cls(Settings(settings.kind, settings.size)), settings)
        return cls(settings, before_start=settings.check_in)._drawn_if_due(Random())

    # Registration

    def check_entry(self, *players: PlayerId, held: bool = False, late: bool = False) -> None:
        """Raises whatever `enter` would raise for these players, who may be part of an entry."""
        if len(players) > self.settings.entry_size:
            raise errors.WrongEntrySize(self.settings.entry_size)
        if len(set(players)) < len(players):
            raise errors.OwnPartner("an entry's players are different people")
        for player in players:
            live = self.live_players.get(player)
            # Whoever only waits for the match for third place may give that up.
            if live and not (live.is_knocked_out and live.is_waiting and not self.draw):
                raise errors.AlreadyIn(player, live.entry.id)
        self._check_place(held, late)
        if (cap := self.settings.max_reentries) is None:
            return
        for player in players:
            # Whoever has played as a substitute is not entering for the first time.
            if sum(player in (*e.registered, *e.players) for e in self.entries.values()) > cap:
                raise errors.CapReached(player)

    def enter(
        self,
        players: Players,
        lot: Random,
        *,
        team: TeamId | None = None,
        held: bool = False,
        late: bool = False,
    ) -> Competition:
        """Makes an entry, whose id is the new `last_entry_id`. Only an organiser may say `late`.

        Where partners are drawn by lot, one player alone joins `unpaired` instead. Players who
        withdrew from the rounds get their old entry back.
        """
        self.check_entry(*players, held=held, late=late)
        if old := self.withdrawn_entry_of(players):
            return rounds.bring_back(self, old).without_unpaired(*players)._settled(self)
        after = replace(self, held=self.held - 1) if held else self
        if self.settings.partners_by_lot and len(players) == 1:
            return self if players[0] in self.unpaired else after._enter_alone(players[0], lot)
        return after._add([Entrant(players, team)], lot)._drawn_if_due(lot)._settled(self)

    def enter_all(
        self, entrants: Iterable[Entrant], lot: Random, *, late: bool = False
    ) -> Competition:
        """Enters all or none. Unlike `enter`, it can part teammates in a re-entry bracket."""
        after, entrants = self, list(entrants)
        if self._has_plain_places_for(entrants):
            for entrant in entrants:
                self.check_entry(*entrant.players)
            after = self._add(entrants, lot)._drawn_if_due(lot)._settled(self)
        else:
            for players, team in entrants:
                after = after.enter(players, lot, team=team, late=late)
        new = after.entries.keys() - self.entries.keys()
        return layout.part_teammates(after, new)._settled(after)

    def draw_partners(self, lot: Random) -> Competition:
        """Makes entries of the `unpaired`. The last to come are the ones left over, if any are."""
        each, waiting = self.settings.entry_size, []
        for player in self.unpaired:
            # Since they came, a correction may have put them back in, or a cap been set.
            with suppress(errors.AlreadyIn, errors.CapReached):
                with suppress(errors.NoPlaceLeft, errors.RegistrationClosed):
                    self.check_entry(player, late=True)
                waiting.append(player)
        count = len(waiting) // each
        if not self.takes_latecomers:
            count = min(count, self.places_left)
        drawn = lot.sample(waiting[: count * each], count * each)
        entrants = (Entrant(tuple(drawn[n : n + each])) for n in range(0, len(drawn), each))
        return replace(self, unpaired=tuple(waiting)).enter_all(entrants, lot, late=True)

    def without_unpaired(self, *players: PlayerId) -> Competition:
        kept = tuple(player for player in self.unpaired if player not in players)
        return self if kept == self.unpaired else replace(self, unpaired=kept)

    def take_back(self, players: Collection[PlayerId], among: Container[EntryId]) -> Competition:
        """Removes these players' entries, if they are `among` those given, and any draw with them.

        Partners that the lot gave them wait for another. A result that is in the way refuses it.
        """
        leaving, after = set(players), self
        gone = [e for n, e in self.entries.items() if n in among and leaving & set(e.registered)]
        theirs = [match for entry in gone for match in self.matches_of(entry.id)]
        check_untouched(sorted(theirs, key=lambda match: match.id), ())
        if gone and self.allows_reentry and self.closed:
            raise errors.RegistrationClosed("the bracket has been laid out again around them")
        if theirs and (self.before_start or not self.allows_reentry):
            check_untouched(self.matches.values(), ())
            after = replace(self._undrawn(), closed=False, called_round=0)
        for entry in gone:
            after = knock_out.take_out(after, entry.id)
        for n in after.field if after.in_rounds else ():
            if leaving.issuperset(after.entries[n].registered):
                after = rounds.send_away_again(after, n)
        freed = (p for entry in gone for p in entry.players if self.settings.partners_by_lot)
        waiting = tuple(player for player in (*freed, *self.unpaired) if player not in leaving)
        return replace(after, unpaired=waiting)._settled(self)

    def substitute(self, entry: EntryId, leaving: PlayerId, joining: PlayerId) -> Competition:
        """Replaces one player of an entry. The substitute takes the same position in it."""
        old = self.live_progress(entry).entry
        if leaving not in old.players:
            raise errors.NotInEntry(f"player {leaving} is not in entry {entry}")
        if live := self.live_players.get(joining):
            raise errors.AlreadyIn(joining, live.entry.id)
        players = tuple(joining if player == leaving else player for player in old.players)
        return self.with_entries(replace(old, players=players)).without_unpaired(joining)

    def set_team(self, entry: EntryId, team: TeamId | None, played: Played = ()) -> Competition:
        """Puts an entry in a team or, with None, in none."""
        after = self.with_entries(replace(self.entry(entry), team=team))
        return (self.draw.follow_teams(after, played) if self.draw else after)._settled(self)

    def note_presence(self, *entries: EntryId) -> Competition:
        """Notes that these entries came to a table, so that a forfeit costs them no medal."""
        return self.with_entries(*(replace(self.entries[entry], came=True) for entry in entries))

    def hold_places(self, held: int) -> Competition:
        """Sets how many places are kept for latecomers, in all."""
        self._check_not_closed()
        if held < 0:
            raise errors.BadSetting("held")
        if held > max(self.size - len(self.entries), 0):
            raise errors.NoPlaceLeft("there are not that many places left to hold")
        return replace(self, held=held)

    def configure(self, settings: Settings) -> Competition:
        """Changes the settings. Raises `PlayHasBegun` for one that it is too late to change."""
        changed = self.settings.differences(settings)
        if never := changed & ({"kind"} if self.draw else {"kind", "size"}):
            raise errors.BadSetting(min(never))
        if changed & {"entry_size", "partners_by_lot"} and (self.entries or self.unpaired):
            raise errors.PlayHasBegun("people have already entered")
        third = self.for_third
        is_too_late = self.is_finished or (
            third and third.status in (Status.IN_PLAY, Status.PLAYED)
        )
        if "third_place" in changed and self.bracket and is_too_late:
            raise errors.PlayHasBegun("it is too late to change the match for third place")
        after = self.draw.configure(self, settings) if self.draw else self
        if late := changed & self.fixed_settings:
            raise errors.PlayHasBegun(f"it is too late to change {min(late)}")
        if "size" in changed and settings.size < len(self.entries) + self.held:
            raise errors.NoPlaceLeft("more places than that are taken or held")
        # Rounds that are under way when calling begins count as called.
        begun = [self.called_round, *(match.round for match in self.unplayed if match.started)]
        after = replace(after, settings=settings, called_round=max(begun))
        if "check_in" in changed and settings.check_in:
            after = after.postpone()
        if "third_place" in changed:
            after = layout.fit_third_place(after, third)
        return after._settled(self)

    def postpone(self) -> Competition:
        """Holds back all play until `start`, for when a starting time has been set."""
        if self.before_start:
            return self
        if not self.is_open or any(m.is_complete or m.result for m in self.matches.values()):
            raise errors.PlayHasBegun("a match has already begun")
        return replace(self._undrawn(), before_start=True)

    def start(self, lot: Random) -> Competition:
        """Lets play begin. Only a re-entry bracket starts without being full or closed."""
        paired = self.draw_partners(lot)
        after = replace(paired, before_start=False).with_matches(*paired.bracket.values())
        return after._drawn_if_due(lot)._settled(paired)

    def start_without(self, absent: Collection[PlayerId], lot: Random) -> Competition:
        """Ends check-in, and leaves out these players' entries. Only re-entry stays open."""
        gone = (n for n, entry in self.entries.items() if entry.players[0] in absent)
        after = self.without_entries(*gone).without_unpaired(*absent)
        after = replace(after, closed=False).draw_partners(lot)
        if len(after.entries) < self.kind.sizes[0]:
            raise errors.TooFewEntries("too few are here")
        if after.is_open and (self.closed or not self.allows_reentry):
            return replace(after, before_start=False).close(lot)
        return after.start(lot)

    def back_to_the_door(self, size: int, played: Played = ()) -> Competition:
        """Takes back the draw that ended check-in, and restores the `size` from before it."""
        check_untouched(self.matches.values(), played)
        after = replace(self._undrawn(), before_start=True, closed=False, called_round=0)
        return replace(after, settings=self.settings.but(size=size))

    def close(self, lot: Random, fillers: Iterable[Players] = ()) -> Competition:
        """Ends registration early. `fillers` are computer entries, which are taken as needed.

        A knock-out fills its empty places, and rounds make up the fewest entries that can play or
        else an even number.
        """
        if not self.is_open:
            raise errors.RegistrationClosed("registration has already ended")
        after = paired = replace(self, held=0).draw_partners(lot)
        if not after.is_open:
            return after
        count, fewest = len(after.entries), self.kind.sizes[0]
        if not count:
            raise errors.TooFewEntries("nobody has entered")
        if after.closing_size < after.size:
            after = replace(after, settings=after.settings.but(size=after.closing_size))
        wanted = max(fewest - count, count % 2) if self.draw else after.places_left
        # Where people enter alone, the draw brings in computer players by itself.
        for players in islice(fillers, 0 if self.kind.is_for_individuals else wanted):
            after.check_entry(*players)
            after = after._add([Entrant(players)], lot)
        if len(after.entries) < fewest:
            raise errors.TooFewEntries(f"this kind of tournament needs {fewest} entries")
        after = replace(after, closed=True)._drawn_if_due(lot)
        return (
            relayout.lay_out_again(after) if relayout.needs_new_layout(after) else after
        )._settled(paired)

    # Play

    def call_round(self) -> Competition:
        if self.round_to_call is None:
            raise errors.NoRoundToCall("no round is waiting to be called")
        return replace(self, called_round=self.round_to_call)._settled(self)

    def uncall_round(self, played: Played = ()) -> Competition:
        """Takes back the latest call. It raises `AlreadyPlayed` for a match in `played`."""
        if self.round_to_uncall is None:
            raise errors.NothingToUndo("no call can be taken back")
        return rounds.uncall(self, self.round_to_uncall, played)._settled(self)

    def record(self, match_id: MatchId, outcome: Outcome) -> Competition:
        """Gives a match its first result."""
        return self.record_all({match_id: outcome})

    def record_all(self, outcomes: Mapping[MatchId, Outcome]) -> Competition:
        """Gives each of these matches its first result. All of them must be in play already."""
        return self.with_matches(*starmap(self.with_result, outcomes.items()))._settled(self)

    def with_result(self, match_id: MatchId, outcome: Outcome) -> Match:
        """Returns the match as `record` would leave it, or raises what that would."""
        match = self.match(match_id)
        if match.is_decided or not (match.started or match.stage is Stage.ROUNDS):
            raise errors.NotInPlay(f"match {match_id} is not in play")
        return replace(match, result=result_of(match, outcome))

    def forfeit(self, match_id: MatchId, *entries: EntryId) -> Competition:
        return self.record(match_id, Forfeit(entries))

    def set_result(
        self, match_id: MatchId, outcome: Outcome | None, played: Played = ()
    ) -> Competition:
        """Enters, corrects or, with None, clears a result, and changes whatever depended on it.

        It raises `AlreadyPlayed` if that would unmake a match that has a result or is in `played`.
        """
        match = self.match(match_id)
        stage = _STAGES[match.stage]
        if outcome is None:
            if match.result is None:
                raise errors.NothingToUndo(f"match {match_id} has no result")
            after = stage.clear(self, match, played)
        elif match.is_decided:
            after = stage.correct(self, match, result_of(match, outcome), played)
        else:
            return self.record(match_id, outcome)
        return after._settled(self)._with_nobody_in_twice()

    def withdraw(self, entry: EntryId, played: Played = ()) -> Competition:
        """Takes an entry out. One that has had no opponent yet is removed, and frees its place."""
        self.live_progress(entry)
        results = (match.result for match in self.matches.values() if match.result)
        if self.before_start and not self.closed and all(each.by_withdrawal for each in results):
            # The draw is made afresh when it fills again.
            return self._undrawn().without_entries(entry)._settled(self)
        if self.final and self.kind.is_for_individuals:  # The next best takes the seat.
            if self.final.id in played:
                raise errors.PlayHasBegun("the final table is played out by those who began it")
            return rounds.withdraw(self.without_matches(self.final.id), entry, ())._settled(self)
        stage = _STAGES[Stage.KNOCK_OUT if self.bracket else Stage.ROUNDS]
        return stage.withdraw(self, entry, played)._settled(self)

    def reinstate(self, entry: EntryId, played: Played = ()) -> Competition:
        """Takes back the withdrawal of an entry that was not removed."""
        stage = _STAGES[Stage.ROUNDS if self.entry(entry).withdrawn_from else Stage.KNOCK_OUT]
        return stage.reinstate(self, entry, played)._settled(self)._with_nobody_in_twice()

    def swap(self, one: EntryId, other: EntryId, played: Played = ()) -> Competition:
        """Gives each of two entries the other's place in the present draw."""
        self.entry(one), self.entry(other)
        stage = _STAGES[Stage.ROUNDS if self.in_rounds and not self.bracket else Stage.KNOCK_OUT]
        return stage.swap(self, one, other, played)._settled(self)

    def settle_tie(self, tie: Tie, by_hand: tuple[int, ...], played: Played = ()) -> Competition:
        """Puts these members first in one of the `ties`. With none, the usual rules settle it."""
        if tie not in self.ties or len(tie.members.intersection(by_hand)) < len(by_hand):
            raise errors.UnknownEntry("those are not tied")
        settled = tuple(other for other in self.settled_ties if other != tie)
        if by_hand:
            settled += (tie._replace(by_hand=by_hand[: len(tie.members) - 1]),)
        if tie.of_teams:
            return replace(self, settled_ties=settled)
        return rounds.reorder(self, settled, played)._settled(self)

    def _has_plain_places_for(self, entrants: Sequence[Entrant]) -> bool:
        """Whether none of these depends on those before it, so that all can enter in one step."""
        players = [player for entrant in entrants for player in entrant.players]
        are_whole = len(set(players)) == len(players) == len(entrants) * self.settings.entry_size
        are_new = self.live_players.keys().isdisjoint(players) and not self.in_rounds
        return are_whole and are_new and 0 < len(entrants) <= self.places_left

    def _add(self, entrants: Sequence[Entrant], lot: Random) -> Competition:
        if any(len(entrant.players) != self.settings.entry_size for entrant in entrants):
            raise errors.WrongEntrySize(self.settings.entry_size)
        entries = [
            Entry(n, players, players, lot.getrandbits(_LOT_BITS), team)
            for n, (players, team) in enumerate(entrants, self.last_entry_id + 1)
        ]
        everyone = (player for entry in entries for player in entry.players)
        return knock_out.take_in(self, entries).without_unpaired(*everyone)

    def _enter_alone(self, player: PlayerId, lot: Random) -> Competition:
        after = replace(self, unpaired=(*self.unpaired, player))
        if self.at_the_door:
            if len(after.unpaired) > after.places_left * self.settings.entry_size:
                raise errors.NoPlaceLeft("every place is taken or held")
            return after
        is_under_way = self.is_drawn and bool(self.entries) and not self.before_start
        fills_it = len(after.unpaired) >= after.places_left * self.settings.entry_size
        return after.draw_partners(lot) if is_under_way or fills_it else after

    def _drawn_if_due(self, lot: Random) -> Competition:
        return self if self.draw or self.at_the_door else layout.draw_if_due(self, lot)

    def _undrawn(self) -> Competition:
        ungrouped = (replace(entry, group=None) for entry in self.entries.values() if entry.group)
        after = replace(self, planned_rounds=0, matches={}).with_entries(*ungrouped)
        return after.without_entries(*(self.entries.keys() - self.ranked))

    def _settled(self, before: Competition) -> Competition:
        """Ends a change: does what has fallen due, and notes who played in what was decided."""
        after = rounds.settle(self) if self.draw and not self.at_the_door else self
        standing = tuple(tie for tie in after.settled_ties if tie in after.ties)
        if standing != after.settled_ties:
            after = replace(after, settled_ties=standing)
        old = before.matches
        noted = {
            n: after._noted(m, old.get(n)) for n, m in after.matches.items() if m is not old.get(n)
        }
        if all(match is after.matches[n] for n, match in noted.items()):
            return after
        return replace(after, matches={**after.matches, **noted})

    def _noted(self, match: Match, was: Match | None) -> Match:
        """Returns the match with the players and the round that it keeps once it is decided."""
        lineups: Iterable[Players]
        if not match.is_decided:
            which, lineups = None, [()] * len(match.sides)
        elif was and was.is_decided and was.meeting == match.meeting:
            which, lineups = was.decided_in, (side.players for side in was.sides)
        else:
            which = self.round_of(replace(match, decided_in=None))
            lineups = (sum((self.entries[e].players for e in side), ()) for side in match.meeting)
        sides = tuple(s._replace(players=p) for s, p in zip(match.sides, lineups, strict=True))
        is_same = (which, sides) == (match.decided_in, match.sides)
        return match if is_same else replace(match, decided_in=which, sides=sides)

    def _check_place(self, held: bool, late: bool) -> None:
        if held and not self.held:
            raise errors.NoHeldPlace("no place is being held")
        if not (late and self.takes_latecomers):
            self._check_not_closed()
            if not held and not self.places_left:
                raise errors.NoPlaceLeft("every place is taken or held")

    def _check_not_closed(self) -> None:
        if self.closed:
            raise errors.RegistrationClosed("registration is closed")

    def _with_nobody_in_twice(self) -> Competition:
        """Returns it unchanged, or refuses if a player who is back has joined another entry."""
        for progress in self.progress.values():
            for player in progress.entry.players if progress.is_live else ():
                if (other := self.live_players[player]) is not progress:
                    raise errors.AlreadyIn(player, other.entry.id)
        return self
