"""All that is known of a tournament, read at once, and what follows from it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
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
    Role,
    Stage,
    Standing,
    Status,
    check_entry,
)
from engine.bracket.records import OPEN
from engine.match import Match
from storage.database import Transaction
from storage.tables.tables import Round
from storage.tournaments.brackets import FIRST_COMPUTER, BoutTable
from storage.tournaments.followers import Follower, Invitation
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

    @classmethod
    async def of(cls, tx: Transaction, tournament: Tournament) -> Self:
        return cls(
            tournament,
            await tx.followers.of(tournament.id),
            await tx.bout_tables.of(tournament.id),
            await tx.invitations.of(tournament.id),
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
        if pairing.bout.role is Role.THIRD_PLACE:
            return Round(is_third_place=True)
        if pairing.to_final is None:
            return Round(number=pairing.round)
        return self.round_at(pairing.to_final)

    def undecided(self, to_final: int) -> list[Pairing]:
        """That round's matches that have no result yet."""
        pairings = self.bracket.pairings.values()
        return [p for p in pairings if p.to_final == to_final and not p.is_decided]

    def margin(self, pairing: Pairing, entry: EntryId) -> tuple[int, int] | None:
        """A played match's score, that entry's first. A single deal's is its points."""
        table = self.table_of(pairing)
        if table is None or pairing.status is not Status.PLAYED:
            return None
        totals = table.match.points if table.deals == 1 else table.match.score
        side = table.entries.index(entry)
        return totals[side], totals[1 - side]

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

    def standing_of(self, player: PlayerId) -> Standing | None:
        """The standing of the player's live entry, or else of their last one."""
        theirs = (
            s for s in reversed([*self.bracket.standings.values()]) if player in s.entry.players
        )
        return self.bracket.live_players.get(player) or next(theirs, None)

    def was_replaced(self, player: PlayerId) -> bool:
        """Whether a substitute took the player's place in their latest entry."""
        theirs = [e for e in self.bracket.entries if player in (*e.registered, *e.players)]
        return bool(theirs) and player not in theirs[-1].players

    def last_partner(self, player: PlayerId) -> PlayerId | None:
        standing = self.standing_of(player)
        return None if standing is None else partner_in(standing, player)

    def needs_held_place(self, *players: PlayerId) -> bool:
        """Held places are for those who have not played yet, once the others have gone."""
        is_late = any(not self.bracket.entry_counts[player] for player in players)
        return is_late and self.bracket.held > 0 and not self.bracket.places_left

    def why_not(self, *players: PlayerId) -> BracketError | None:
        """Why this pair, or this person, could not enter now."""
        try:
            check_entry(self.bracket, *players, held=self.needs_held_place(*players))
        except BracketError as error:
            return error
        return None

    def is_free(self, player: PlayerId) -> bool:
        """They could enter now, and have not said that they won't."""
        person = self.people.get(player)
        has_gone = person is not None and (person.gone_home or not person.reachable)
        return not (has_gone or self.request_of(player) or self.why_not(player))

    def could_reenter(self) -> list[int]:
        if self.bracket.kind is not Kind.REENTRY:
            return []
        return [p for p in self.people if self.bracket.entry_counts[p] and self.is_free(p)]

    def waiting(self) -> list[Standing]:
        stages = (Stage.UNPLACED, Stage.WAITING)
        return [s for s in self.bracket.standings.values() if s.stage in stages]


def partner_in(standing: Standing, player: PlayerId) -> PlayerId:
    first, second = standing.entry.players
    return second if player == first else first


def computer_name(player: PlayerId) -> str:
    lap, place = divmod(player - FIRST_COMPUTER, len(_COMPUTER_NAMES))
    return _COMPUTER_NAMES[place] + (f" {lap + 1}" if lap else "")
