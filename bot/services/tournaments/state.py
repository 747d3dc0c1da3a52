"""All that is known of a tournament, read at once, and what follows from it."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

from bot.services.errors import BracketRefused, TournamentOver
from engine.bracket import (
    BoutId,
    BracketError,
    EntryId,
    Pairing,
    PlayerId,
    Podium,
    Stage,
    Standing,
)
from engine.bracket.errors import CapReached
from engine.bracket.records import OPEN
from engine.competition import Competition, Players, TeamId
from engine.match import Match
from storage.database import Transaction
from storage.people.groups import Membership
from storage.tables.tables import Round
from storage.tournaments.bout_tables import FIRST_COMPUTER, BoutTable, is_computer
from storage.tournaments.calls import Call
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
    teams: dict[TeamId, str]  # Their names, as they were typed.
    calls: dict[BoutId, Call] = field(default_factory=dict)  # With real cards, by table number.

    @classmethod
    async def of(cls, tx: Transaction, tournament: Tournament) -> Self:
        return cls(
            tournament,
            await tx.followers.of(tournament.id),
            await tx.bout_tables.of(tournament.id),
            await tx.invitations.of(tournament.id),
            await tx.histories.of(tournament.id),
            await tx.teams.of(tournament.id)
            if tournament.cards or tournament.competition.teams
            else {},
            await tx.calls.of(tournament.id) if tournament.cards else {},
        )

    @classmethod
    async def load(cls, tx: Transaction, tournament_id: int) -> Self:
        return await cls.of(tx, await tx.tournaments.get(tournament_id))

    @property
    def id(self) -> int:
        return self.tournament.id

    @property
    def competition(self) -> Competition:
        return self.tournament.competition

    def with_competition(self, competition: Competition) -> Self:
        """The state as it would be with that competition, for a preview."""
        changed = self.tournament.model_copy(update={"competition": competition})
        return replace(self, tournament=changed)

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
        return Round(number=max(self.competition.knock_out_rounds - to_final, 1), to_final=to_final)

    def round_of(self, pairing: Pairing) -> Round:
        """A decided match keeps the round that it was decided in."""
        result = self.history.results.get(pairing.id)
        return (result and result.round) or self.laid_out_round(pairing)

    def laid_out_round(self, pairing: Pairing) -> Round:
        """The match's round as the draw now stands."""
        number, group, to_final, is_third_place = self.competition.round_name(pairing.id)
        if is_third_place:
            return Round(is_third_place=True)
        return Round(number=number, to_final=to_final, group=group)

    def undecided(self, to_final: int) -> list[Pairing]:
        """That round's matches that have no result yet."""
        pairings = self.competition.pairings.values()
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
        return self.competition.podium_given(self.history.came)

    @property
    def placings(self) -> Mapping[EntryId, int]:
        return self.competition.placings_given(self.history.came)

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
        return tuple(
            p for entry in entries for p in self.competition.standings[entry].entry.players
        )

    def reachable(self, players: Iterable[PlayerId]) -> tuple[int, ...]:
        """Those of them whom the bot can write to, each once."""
        people = self.people
        return tuple(p for p in dict.fromkeys(players) if p in people and people[p].reachable)

    @property
    def next_opponent(self) -> Standing | None:
        """The pair that the next entry would play at once."""
        if self.competition.before_start or self.tournament.paused or not self.competition.is_open:
            return None
        first = next(
            (p for p in self.competition.pairings.values() if OPEN in p.bout.sources), None
        )
        return self.competition.standings[first.entries[0]] if first and first.entries else None

    @property
    def requests(self) -> list[Invitation]:
        return [invitation for invitation in self.invitations.values() if invitation.agreed]

    @property
    def looking(self) -> list[int]:
        """Those who are looking for a partner, the longest waiting first."""
        return [person for person, invitation in self.invitations.items() if invitation.is_open]

    def invitation_by(self, person_id: int) -> Invitation | None:
        """Their own, or that of the two who are to be a trio with a third."""
        shared = (i for i in self.invitations.values() if i.partner_id == person_id)
        return self.invitations.get(person_id) or next(shared, None)

    def party_of(self, person_id: int) -> Players:
        invitation = self.invitation_by(person_id)
        return invitation.party if invitation else (person_id,)

    def request_of(self, person_id: int) -> Invitation | None:
        return next((request for request in self.requests if person_id in request.people), None)

    def table_of(self, pairing: Pairing) -> BoutTable | None:
        table = self.tables.get(pairing.id)
        return table if table and table.entries in (pairing.sides, pairing.sides[::-1]) else None

    def match_of(self, pairing: Pairing) -> Match:
        table = self.table_of(pairing)
        return table.match if table else Match(self.competition.format_of(pairing.id))

    def entries_of(self, player: PlayerId) -> list[EntryId]:
        """Those that the player has been in, as a substitute too, the latest last."""
        joined = {e.id: (e.id, 0) for e in self.competition.entries if player in e.registered}
        for n, change in enumerate(self.history.substitutions, 1):
            if change.entry_id not in self.competition.standings:
                continue
            if change.joining_id == player:
                joined[change.entry_id] = max(change.after_entry or 0, change.entry_id), n
            elif change.leaving_id == player:
                joined.setdefault(change.entry_id, (change.entry_id, 0))
        return sorted(joined, key=joined.__getitem__)

    def has_played(self, player: PlayerId) -> bool:
        """Whether they are, or have been, in an entry."""
        return player in self.competition.entry_counts or any(
            player in (change.joining_id, change.leaving_id)
            and change.entry_id in self.competition.standings
            for change in self.history.substitutions
        )

    def is_reentry(self, entry: EntryId) -> bool:
        """Whether one of those who registered it had played before, if only as a substitute."""
        standing = self.competition.standings[entry]
        return standing.is_reentry or any(
            change.joining_id in standing.entry.registered
            and (change.after_entry or entry) < entry
            and change.entry_id in self.competition.standings.keys() - {entry}
            for change in self.history.substitutions
        )

    def standing_of(self, player: PlayerId) -> Standing | None:
        """The standing of the player's live entry, or else of their last one."""
        if live := self.competition.live_players.get(player):
            return live
        theirs = self.entries_of(player)
        return self.competition.standings[theirs[-1]] if theirs else None

    def was_replaced(self, player: PlayerId) -> bool:
        """Whether a substitute took the player's place in their latest entry."""
        standing = self.standing_of(player)
        return standing is not None and player not in standing.entry.players

    def last_partner(self, player: PlayerId) -> PlayerId | None:
        """In a pair. For someone who was replaced, it is whoever plays beside their substitute."""
        if (standing := self.standing_of(player)) is None or len(standing.entry.players) != 2:
            return None
        if player not in standing.entry.players:
            for change in self.history.substitutions:
                if (change.entry_id, change.leaving_id) == (standing.entry.id, player):
                    return standing.entry.players[1 - change.position]
        return partners_in(standing, player)[0]

    @property
    def enters_alone(self) -> bool:
        return self.competition.settings.enters_alone

    def needs_organiser(self, *players: PlayerId) -> bool:
        """Whether their entry would have to be approved. A latecomer's always has."""
        is_late = self.competition.takes_latecomers or self.needs_held_place(*players)
        return self.tournament.settings.needs_approval or is_late

    def needs_held_place(self, *players: PlayerId) -> bool:
        """Held places are for those who have not played yet, once the others have gone."""
        is_late = not all(map(self.has_played, players))
        return is_late and self.competition.held > 0 and not self.competition.places_left

    def why_not(self, *players: PlayerId) -> BracketError | None:
        """Why this pair, or this person, could not enter now."""
        try:
            held = self.needs_held_place(*players)
            self.competition.check_entry(*players, held=held, late=True)
        except BracketError as error:
            return error
        # The bracket does not know of a substitute who was replaced in turn.
        if (
            cap := self.competition.settings.max_reentries
        ) is not None and self.history.substitutions:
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
        if not self.competition.allows_reentry:
            return []
        return [p for p in self.people if self.has_played(p) and self.is_free(p)]

    def waiting(self) -> list[Standing]:
        stages = (Stage.UNPLACED, Stage.WAITING)
        return [s for s in self.competition.standings.values() if s.stage in stages]


def partners_in(standing: Standing, player: PlayerId) -> Players:
    return tuple(other for other in standing.entry.players if other != player)


def computer_name(player: PlayerId) -> str:
    lap, place = divmod(player - FIRST_COMPUTER, len(_COMPUTER_NAMES))
    return _COMPUTER_NAMES[place] + (f" {lap + 1}" if lap else "")
