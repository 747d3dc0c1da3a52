"""All that is known of a tournament, read at once."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self

from engine.bracket import (
    BoutId,
    Bracket,
    BracketError,
    Kind,
    Pairing,
    PlayerId,
    Stage,
    Standing,
    check_entry,
)
from engine.bracket.records import OPEN
from engine.match import Match
from storage.tournaments.bout_tables import BoutTable
from storage.tournaments.followers import Follower
from storage.tournaments.invitations import Invitation
from storage.tournaments.tournament import Tournament
from storage.transaction import Transaction


@dataclass(frozen=True)
class Sheet:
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

    @cached_property
    def rounds(self) -> int:
        most = (self.bracket.size - 1).bit_length()
        return max((1 + (p.to_final or 0) for p in self.bracket.pairings.values()), default=most)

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

    def request_of(self, person_id: int) -> Invitation | None:
        return next((request for request in self.requests if person_id in request.people), None)

    def table_of(self, pairing: Pairing) -> BoutTable | None:
        table = self.tables.get(pairing.id)
        return table if table and set(table.entries) == set(pairing.sides) else None

    def match_of(self, pairing: Pairing) -> Match:
        table = self.table_of(pairing)
        return table.match if table else Match(self.tournament.format_of(pairing.to_final))

    def standing_of(self, player: PlayerId) -> Standing | None:
        """Their live entry's, or else their last one's."""
        theirs = (
            s for s in reversed([*self.bracket.standings.values()]) if player in s.entry.players
        )
        return self.bracket.live_players.get(player) or next(theirs, None)

    def was_replaced(self, player: PlayerId) -> bool:
        """In the last entry that they had to do with."""
        theirs = [e for e in self.bracket.entries if player in (*e.registered, *e.players)]
        return bool(theirs) and player not in theirs[-1].players

    def last_partner(self, player: PlayerId) -> PlayerId | None:
        standing = self.standing_of(player)
        return None if standing is None else partner_in(standing, player)

    def needs_held_place(self, *players: PlayerId) -> bool:
        """Held places are for those who have not played yet, once the others have gone."""
        is_late = any(not self.bracket.entry_counts[player] for player in players)
        return is_late and self.bracket.held > 0 and not self.bracket.places_left

    def obstacle(self, *players: PlayerId) -> BracketError | None:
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
        return not (has_gone or self.request_of(player) or self.obstacle(player))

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
