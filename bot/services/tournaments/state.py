"""All that is known of a tournament, read at once, and what follows from it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Self

from bot.services.errors import BracketRefused, TournamentOver
from engine.bracket import (
    BoutId,
    Bracket,
    BracketError,
    EntryId,
    Kind,
    Pairing,
    PlayerId,
    Podium,
    Role,
    Stage,
    Standing,
    check_entry,
    placings,
    podium,
)
from engine.bracket.errors import CapReached
from engine.bracket.records import OPEN
from engine.match import Match
from storage.database import Transaction
from storage.people.groups import Membership
from storage.tables.tables import Round
from storage.tournaments.brackets import FIRST_COMPUTER, BoutTable, is_computer
from storage.tournaments.followers import Follower, Invitation
from storage.tournaments.history import History, ResultSide
from storage.tournaments.tournaments import Tournament

_COMPUTER_NAMES = (
    *("Dora", "Ugo", "Nina", "Tito", "Ada", "Ezio", "Lia", "Nino"),
    *("Rita", "Aldo", "Iris", "Remo", "Olga", "Ivo", "Pia", "Zeno"),
)


@dataclass
class TournamentState:
    """A tournament with its followers, tables and invitations, as one transaction sees them."""

    tournament: Tournament
    people: dict[int, Follower]
    tables: dict[BoutId, BoutTable]
    invitations: dict[int, Invitation]
    history: History

    @classmethod
    async def of(cls, tx: Transaction, tournament: Tournament) -> Self:
        return cls(
            tournament,
            await tx.followers.of(tournament.id),
            await tx.bout_tables.of(tournament.id),
            await tx.invitations.of(tournament.id),
            await tx.histories.of(tournament.id),
        )

    @classmethod
    async def load(cls, tx: Transaction, tournament_id: int) -> Self:
        return await cls.of(tx, await tx.tournaments.get(tournament_id))

    @property
    def id(self) -> int:
        return self.tournament.id

    @property
    def bracket(self) -> Bracket:
        return self.tournament.bracket

    def with_bracket(self, bracket: Bracket) -> Self:
        """The state as it would be with that bracket, for a preview."""
        return replace(self, tournament=self.tournament.model_copy(update={"bracket": bracket}))

    def check_live(self) -> None:
        if not self.tournament.is_live:
            raise TournamentOver

    @contextmanager
    def refusing(self, player: PlayerId | None = None) -> Iterator[None]:
        """Turns the bracket's errors into refusals, for that player or else for an organiser."""
        try:
            yield
        except BracketError as error:
            raise BracketRefused(self.tournament, error, player) from None

    def round_at(self, to_final: int) -> Round:
        """The round that is so many before the final."""
        return Round(number=max(self.bracket.rounds - to_final, 1), to_final=to_final)

    def round_of(self, pairing: Pairing) -> Round:
        """A decided match keeps the round that it was decided in."""
        result = self.history.results.get(pairing.id)
        return (result and result.round) or self.laid_out_round(pairing)

    def laid_out_round(self, pairing: Pairing) -> Round:
        """The match's round in the bracket as it is now."""
        if pairing.bout.role is Role.THIRD_PLACE:
            return Round(is_third_place=True)
        if pairing.to_final is None:
            return Round(number=pairing.round)
        return self.round_at(pairing.to_final)

    def undecided(self, to_final: int) -> list[Pairing]:
        """That round's matches that have no result yet."""
        pairings = self.bracket.pairings.values()
        return [p for p in pairings if p.to_final == to_final and not p.is_decided]

    def side_in(self, pairing: Pairing, entry: EntryId) -> ResultSide:
        """The entry's players and score in a decided match. In any other, its present players."""
        result = self.history.results.get(pairing.id)
        return result.sides[entry] if result else ResultSide(self.players_of([entry]))

    def margin(self, pairing: Pairing, entry: EntryId) -> tuple[int, int] | None:
        """A played match's score, that entry's first. A single deal's is its points."""
        sides = (self.side_in(pairing, e) for e in sorted(pairing.entries, key=entry.__ne__))
        totals = [s.score if s.points is None else s.points for s in sides if s.score is not None]
        return (totals[0], totals[1]) if totals else None

    @property
    def podium(self) -> Podium:
        return podium(self.bracket, self.history.came)

    @property
    def placings(self) -> dict[EntryId, int]:
        return placings(self.bracket, self.history.came)

    def medallists(self) -> list[dict[EntryId, tuple[PlayerId, ...]]]:
        """The entries and players on each step. Someone in two stands only on the higher."""
        places, steps, seen = self.podium, [], set[PlayerId]()
        for entries in ((places.first,) if places.first else (), places.second, places.third):
            step = {}
            for entry in entries:
                if players := tuple(p for p in self.players_of([entry]) if p not in seen):
                    step[entry] = players
                    seen.update(players)
            steps.append(step)
        return steps

    def live_tables(self) -> list[int]:
        return [seated.table for seated in self.tables.values() if not seated.has_ended]

    def players_of(self, entries: Iterable[EntryId]) -> tuple[PlayerId, ...]:
        return tuple(p for entry in entries for p in self.bracket.standings[entry].entry.players)

    def reachable(self, players: Iterable[PlayerId]) -> tuple[int, ...]:
        """Those of them whom the bot can write to, each once."""
        people = self.people
        return tuple(p for p in dict.fromkeys(players) if p in people and people[p].reachable)

    @property
    def next_opponent(self) -> Standing | None:
        """The pair that the next entry would play at once."""
        if self.bracket.before_start or self.tournament.paused or not self.bracket.is_open:
            return None
        first = next((p for p in self.bracket.pairings.values() if OPEN in p.bout.sources), None)
        return self.bracket.standings[first.entries[0]] if first and first.entries else None

    @property
    def requests(self) -> list[Invitation]:
        return [invitation for invitation in self.invitations.values() if invitation.agreed]

    @property
    def looking(self) -> list[int]:
        """Those who are looking for a partner, the longest waiting first."""
        return [person for person, invitation in self.invitations.items() if invitation.is_open]

    def request_of(self, person_id: int) -> Invitation | None:
        return next((request for request in self.requests if person_id in request.people), None)

    def table_of(self, pairing: Pairing) -> BoutTable | None:
        table = self.tables.get(pairing.id)
        return table if table and set(table.entries) == set(pairing.sides) else None

    def match_of(self, pairing: Pairing) -> Match:
        table = self.table_of(pairing)
        return table.match if table else Match(self.tournament.format_of(pairing.to_final))

    def entries_of(self, player: PlayerId) -> list[EntryId]:
        """Those that the player has been in, as a substitute too, the latest last."""
        joined = {e.id: (e.id, 0) for e in self.bracket.entries if player in e.registered}
        for n, change in enumerate(self.history.substitutions, 1):
            if change.entry_id not in self.bracket.standings:
                continue
            if change.joining_id == player:
                joined[change.entry_id] = max(change.after_entry or 0, change.entry_id), n
            elif change.leaving_id == player:
                joined.setdefault(change.entry_id, (change.entry_id, 0))
        return sorted(joined, key=joined.__getitem__)

    def has_played(self, player: PlayerId) -> bool:
        """Whether they are, or have been, in an entry."""
        return player in self.bracket.entry_counts or any(
            player in (change.joining_id, change.leaving_id)
            and change.entry_id in self.bracket.standings
            for change in self.history.substitutions
        )

    def is_reentry(self, entry: EntryId) -> bool:
        """Whether one of those who registered it had played before, if only as a substitute."""
        standing = self.bracket.standings[entry]
        return standing.is_reentry or any(
            change.joining_id in standing.entry.registered
            and (change.after_entry or entry) < entry
            and change.entry_id in self.bracket.standings.keys() - {entry}
            for change in self.history.substitutions
        )

    def standing_of(self, player: PlayerId) -> Standing | None:
        """The standing of the player's live entry, or else of their last one."""
        if live := self.bracket.live_players.get(player):
            return live
        theirs = self.entries_of(player)
        return self.bracket.standings[theirs[-1]] if theirs else None

    def was_replaced(self, player: PlayerId) -> bool:
        """Whether a substitute took the player's place in their latest entry."""
        standing = self.standing_of(player)
        return standing is not None and player not in standing.entry.players

    def last_partner(self, player: PlayerId) -> PlayerId | None:
        """For someone who was replaced, it is whoever now plays beside their substitute."""
        if (standing := self.standing_of(player)) is None:
            return None
        if player not in standing.entry.players:
            for change in self.history.substitutions:
                if (change.entry_id, change.leaving_id) == (standing.entry.id, player):
                    return partner_in(standing, standing.entry.players[change.position])
        return partner_in(standing, player)

    def needs_held_place(self, *players: PlayerId) -> bool:
        """Held places are for those who have not played yet, once the others have gone."""
        is_late = not all(map(self.has_played, players))
        return is_late and self.bracket.held > 0 and not self.bracket.places_left

    def why_not(self, *players: PlayerId) -> BracketError | None:
        """Why this pair, or this person, could not enter now."""
        try:
            check_entry(self.bracket, *players, held=self.needs_held_place(*players))
        except BracketError as error:
            return error
        # The bracket does not know of a substitute who was replaced in turn.
        if (cap := self.bracket.max_reentries) is not None and self.history.substitutions:
            return next((CapReached(p) for p in players if len(self.entries_of(p)) > cap), None)
        return None

    def has_left_group(self, person_id: int) -> bool:
        return person_id in self.people and self.people[person_id].membership is not Membership.IN

    def is_free(self, player: PlayerId) -> bool:
        """They could enter now, and have not said that they won't."""
        person = self.people.get(player)
        has_gone = (person.gone_home or not person.is_around) if person else not is_computer(player)
        return not (has_gone or self.request_of(player) or self.why_not(player))

    def could_reenter(self) -> list[int]:
        if self.bracket.kind is not Kind.REENTRY:
            return []
        return [p for p in self.people if self.has_played(p) and self.is_free(p)]

    def waiting(self) -> list[Standing]:
        stages = (Stage.UNPLACED, Stage.WAITING)
        return [s for s in self.bracket.standings.values() if s.stage in stages]


def partner_in(standing: Standing, player: PlayerId) -> PlayerId:
    first, second = standing.entry.players
    return second if player == first else first


def computer_name(player: PlayerId) -> str:
    lap, place = divmod(player - FIRST_COMPUTER, len(_COMPUTER_NAMES))
    return _COMPUTER_NAMES[place] + (f" {lap + 1}" if lap else "")
