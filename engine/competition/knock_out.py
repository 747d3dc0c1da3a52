"""The fixed and re-entry kinds: a `Bracket` behind the common interface."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from random import Random
from typing import Self

from engine import bracket as brackets
from engine.bracket import BoutId, Bracket, EntryId, Pairing, Podium, Standing, Wait
from engine.competition.base import Competition, as_pair
from engine.competition.bracket_changes import part_teammates
from engine.competition.errors import BadSetting
from engine.competition.records import Entrant, Players
from engine.competition.settings import Settings

# A bracket's fields, by where a `Competition` keeps them. Only its kind is left out.
SETTINGS_FIELDS = ("size", "max_reentries", "third_place")
STATE_FIELDS = (
    *("held", "before_start", "closed"),
    *("last_entry_id", "last_bout_id", "entries", "bouts"),
)


class KnockOut(Competition):
    @cached_property
    def bracket(self) -> Bracket:
        return Bracket(
            brackets.Kind(self.kind),
            **{name: getattr(self.settings, name) for name in SETTINGS_FIELDS},
            **{name: getattr(self, name) for name in STATE_FIELDS},
        )

    @property
    def pairings(self) -> Mapping[BoutId, Pairing]:
        return self.bracket.pairings

    @property
    def standings(self) -> Mapping[EntryId, Standing]:
        return self.bracket.standings

    @property
    def is_finished(self) -> bool:
        return self.bracket.is_finished

    @cached_property
    def placings(self) -> Mapping[EntryId, int]:
        return brackets.placings(self.bracket)

    @cached_property
    def podium(self) -> Podium:
        return brackets.podium(self.bracket)

    def podium_given(self, came: Collection[EntryId]) -> Podium:
        return brackets.podium(self.bracket, came)

    def placings_given(self, came: Collection[EntryId]) -> Mapping[EntryId, int]:
        return brackets.placings(self.bracket, came)

    @property
    def champion(self) -> EntryId | None:
        return self.bracket.champion

    @property
    def knock_out_rounds(self) -> int:
        return self.bracket.rounds

    def waiting_for(self, entry: EntryId) -> Wait | None:
        return brackets.waiting_for(self.bracket, entry)

    def postpone(self) -> Self:
        return self._with_bracket(brackets.postpone(self.bracket))

    def enter_all(self, entrants: Iterable[Entrant], lot: Random, *, late: bool = False) -> Self:
        after = super().enter_all(entrants, lot, late=late)
        return after._parted(entry.id for entry in after.entries if entry.id > self.last_entry_id)

    def _check_entry(self, players: Players, held: bool, late: bool) -> None:
        brackets.check_entry(self.bracket, *players, held=held)

    def _enter(self, entrant: Entrant, lot: Random, held: bool) -> Self:
        after = self._with_bracket(
            brackets.enter(self.bracket, as_pair(entrant.players), lot, held=held)
        )
        if entrant.team is not None:
            after = after._with_details({after.last_entry_id: self._new_details(lot, entrant.team)})
        return self._drawing(after)

    def _start(self, lot: Random) -> Self:
        return self._drawing(self._with_bracket(brackets.start(self.bracket, lot)))

    def _close(self, lot: Random, fillers: Iterable[Players]) -> Self:
        closed = brackets.close(self.bracket, lot, map(as_pair, fillers))
        return self._drawing(self._with_bracket(closed))

    def _configure(self, settings: Settings, changed: set[str]) -> Self:
        if "size" in changed:
            raise BadSetting("size")
        return replace(self, settings=settings)._settled()

    def _settled(self) -> Self:
        """A new re-entry bracket is laid out before anyone enters."""
        if self.before_start or self.entries:
            return self
        return self._with_bracket(brackets.start(self.bracket, ()))

    def _with_bracket(self, bracket: Bracket) -> Self:
        settings = self.settings
        if any(getattr(bracket, name) != getattr(settings, name) for name in SETTINGS_FIELDS):
            settings = settings.but(**{n: getattr(bracket, n) for n in SETTINGS_FIELDS})
        kept = {e.id: self.details[e.id] for e in bracket.entries if e.id in self.details}
        state = {name: getattr(bracket, name) for name in STATE_FIELDS}
        return replace(self, settings=settings, details=kept, **state)

    def _drawing(self, after: Self) -> Self:
        """Parts teammates if the lot was drawn between this state and that."""
        return after if self.is_drawn else after._parted(entry.id for entry in after.entries)

    def _parted(self, free: Iterable[EntryId]) -> Self:
        if not self.teams or not self.is_drawn:
            return self
        return self._with_bracket(part_teammates(self.bracket, self.teams, set(free)))
