"""All that is known of a tournament, read at once, and what follows from it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Self

from bot.services.errors import CompetitionRefused, TournamentOver
from engine import match as play
from engine.rules import leading_side
from engine.tournament import (
    FIRST_COMPUTER,
    Competition,
    CompetitionError,
    EntryId,
    Match,
    MatchId,
    PlayerId,
    Players,
    Progress,
    Status,
    TeamId,
    is_computer,
)
from engine.tournament.errors import CapReached
from engine.tournament.model import OPEN
from storage.database import Transaction
from storage.people.groups import Membership
from storage.people.people import Person, is_guest
from storage.tournaments.calls import Call
from storage.tournaments.followers import Follower, Invitation
from storage.tournaments.match_tables import MatchTable
from storage.tournaments.substitutions import Substitution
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
    tables: dict[MatchId, MatchTable]
    invitations: dict[int, Invitation]
    substitutions: tuple[Substitution, ...]  # The oldest first.
    teams: dict[TeamId, str]  # Their names, as they were typed.
    calls: dict[MatchId, Call] = field(default_factory=dict)  # With real cards, by table number.

    @classmethod
    async def of(cls, tx: Transaction, tournament: Tournament) -> Self:
        return cls(
            tournament,
            await tx.followers.of(tournament.id),
            await tx.match_tables.of(tournament.id),
            await tx.invitations.of(tournament.id),
            await tx.substitutions.of(tournament.id),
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
        """Returns the state as it would be with that competition, for a preview."""
        changed = self.tournament.model_copy(update={"competition": competition})
        return replace(self, tournament=changed)

    def check_live(self) -> None:
        if not self.tournament.is_live:
            raise TournamentOver

    @contextmanager
    def refusing(self, player: PlayerId | None = None) -> Iterator[None]:
        """Turns the competition's errors into refusals, for that player or else an organiser."""
        try:
            yield
        except CompetitionError as error:
            raise CompetitionRefused(self.tournament, error, player) from None

    def undecided(self, to_final: int) -> list[Match]:
        """Returns that round's matches that have no result yet."""
        matches = self.competition.matches.values()
        return [m for m in matches if m.to_final == to_final and not m.is_decided]

    def medallists(self) -> list[dict[EntryId, tuple[PlayerId, ...]]]:
        """Returns each step's entries and players. Someone in two stands only on the higher."""
        places, steps, seen = self.competition.podium, [], set[PlayerId]()
        for entries in ((places.first,) if places.first else (), places.second, places.third):
            step = {}
            for entry in entries:
                if players := tuple(p for p in self.players_of([entry]) if p not in seen):
                    step[entry] = players
                    seen.update(players)
            steps.append(step)
        return steps

    def is_filler(self, entry: EntryId) -> bool:
        """Returns whether that is a computer player which only fills a table."""
        return entry in self.competition.entries and entry not in self.competition.ranked

    def live_tables(self) -> list[int]:
        return [seated.table for seated in self.tables.values() if not seated.has_ended]

    def players_of(self, entries: Iterable[EntryId]) -> tuple[PlayerId, ...]:
        return tuple(p for entry in entries for p in self.competition.entries[entry].players)

    def players_in(self, matches: Iterable[Match | Call]) -> tuple[PlayerId, ...]:
        return self.players_of(dict.fromkeys(entry for each in matches for entry in each.entries))

    def reachable(self, players: Iterable[PlayerId]) -> tuple[int, ...]:
        """Returns those of the players whom the bot can write to, each once."""
        people = self.people
        return tuple(p for p in dict.fromkeys(players) if p in people and people[p].reachable)

    @property
    def next_opponent(self) -> Progress | None:
        """The pair that the next entry would play at once."""
        if self.competition.before_start or self.tournament.paused or not self.competition.is_open:
            return None
        first = next((m for m in self.competition.matches.values() if OPEN in m.sources), None)
        return self.competition.progress[first.entries[0]] if first and first.entries else None

    @property
    def requests(self) -> list[Invitation]:
        return [invitation for invitation in self.invitations.values() if invitation.agreed]

    @property
    def looking(self) -> list[int]:
        """The people who are looking for a partner, the longest waiting first."""
        return [person for person, invitation in self.invitations.items() if invitation.is_open]

    def invitation_by(self, person_id: int) -> Invitation | None:
        """Returns the person's invitation, which two who seek a third for a trio share."""
        shared = (i for i in self.invitations.values() if i.partner_id == person_id)
        return self.invitations.get(person_id) or next(shared, None)

    def inviters_of(self, person: Person) -> list[int]:
        return [each.inviter_id for each in self.invitations.values() if each.names(person)]

    def party_of(self, person_id: int) -> Players:
        invitation = self.invitation_by(person_id)
        return invitation.party if invitation else (person_id,)

    def request_of(self, person_id: int) -> Invitation | None:
        return next((request for request in self.requests if person_id in request.people), None)

    def table_of(self, match: Match) -> MatchTable | None:
        """Returns the match's table on phones, unless that was for other entries."""
        table = self.tables.get(match.id)
        return table if table and set(table.meeting) == set(match.meeting) else None

    def so_far(self, match: Match) -> play.Match:
        """Returns the match's format and its score on phones, which is nil before it begins."""
        table = self.table_of(match)
        return table.so_far if table else play.Match(self.competition.format_of(match))

    def points_of(self, match: Match, entry: EntryId) -> int | None:
        """Returns an entry's card points, if a single deal on phones decided the match."""
        table = self.table_of(match)
        is_one_deal = table is not None and table.so_far.deals == 1 and not table.so_far.scores
        if not (table and is_one_deal and match.status is Status.PLAYED):
            return None
        points = table.so_far.points
        leaders = () if (side := leading_side(points)) is None else table.meeting[side]
        is_as_played = (
            table.score_of(entry) == self.competition.score(match)[match.position_of(entry)]
        )
        return points[table.side_of(entry)] if is_as_played and leaders == match.winners else None

    def entries_of(self, player: PlayerId) -> list[EntryId]:
        """Returns the entries that the player has been in, as a substitute too, latest last."""
        joined = {
            e.id: (e.id, 0) for e in self.competition.entries.values() if player in e.registered
        }
        for n, change in enumerate(self.substitutions, 1):
            if change.entry_id not in self.competition.progress:
                continue
            if change.joining_id == player:
                joined[change.entry_id] = max(change.after_entry or 0, change.entry_id), n
            elif change.leaving_id == player:
                joined.setdefault(change.entry_id, (change.entry_id, 0))
        return sorted(joined, key=joined.__getitem__)

    def has_played(self, player: PlayerId) -> bool:
        """Returns whether they are, or have been, in an entry."""
        return player in self.competition.entry_counts or any(
            player in (change.joining_id, change.leaving_id)
            and change.entry_id in self.competition.progress
            for change in self.substitutions
        )

    def is_reentry(self, entry: EntryId) -> bool:
        """Returns whether one who registered the entry had played before, if as a substitute."""
        progress = self.competition.progress[entry]
        return progress.is_reentry or any(
            change.joining_id in progress.entry.registered
            and (change.after_entry or entry) < entry
            and change.entry_id in self.competition.progress.keys() - {entry}
            for change in self.substitutions
        )

    def progress_of(self, player: PlayerId) -> Progress | None:
        """Returns the progress of the player's live entry, or else of their last one."""
        if live := self.competition.live_players.get(player):
            return live
        theirs = self.entries_of(player)
        return self.competition.progress[theirs[-1]] if theirs else None

    def was_replaced(self, player: PlayerId) -> bool:
        """Returns whether a substitute took the player's place in their latest entry."""
        progress = self.progress_of(player)
        return progress is not None and player not in progress.entry.players

    def last_partner(self, player: PlayerId) -> PlayerId | None:
        """Returns the player's last partner in a pair, even if the player was replaced."""
        if (progress := self.progress_of(player)) is None or len(progress.entry.players) != 2:
            return None
        if player not in progress.entry.players:
            for change in self.substitutions:
                if (change.entry_id, change.leaving_id) == (progress.entry.id, player):
                    return progress.entry.players[1 - change.position]
        return partners_in(progress, player)[0]

    def partner_to_return_with(self, player: PlayerId) -> PlayerId | None:
        """Returns the player's last partner, if the two could enter again together."""
        partner = None if self.enters_alone else self.last_partner(player)
        return partner if partner and self.is_free(partner) else None

    def is_open_to(self, player: PlayerId) -> bool:
        """Returns whether it is live, and is not one in which the player has had their one go."""
        has_had_go = self.has_played(player) and not self.competition.allows_reentry
        return self.tournament.is_live and not has_had_go

    @property
    def enters_alone(self) -> bool:
        return self.competition.settings.enters_alone

    def needs_organiser(self, *players: PlayerId) -> bool:
        """Returns whether their entry would have to be approved. A latecomer's always has."""
        is_late = self.competition.takes_latecomers or self.needs_held_place(*players)
        return self.tournament.settings.needs_approval or is_late

    def needs_held_place(self, *players: PlayerId) -> bool:
        """Returns whether only a held place is left for them. Those are for newcomers."""
        is_late = not all(map(self.has_played, players))
        return is_late and self.competition.held > 0 and not self.competition.places_left

    def why_not(self, *players: PlayerId) -> CompetitionError | None:
        """Returns why this pair, or this person, could not enter now."""
        try:
            held = self.needs_held_place(*players)
            self.competition.check_entry(*players, held=held, late=True)
        except CompetitionError as error:
            return error
        # The competition does not know of a substitute who was replaced in turn.
        if (cap := self.competition.settings.max_reentries) is not None and self.substitutions:
            return next((CapReached(p) for p in players if len(self.entries_of(p)) > cap), None)
        return None

    def is_ranked(self, player: PlayerId) -> bool:
        """Returns whether the group's ranking counts the player. Edition 1 left guests out."""
        is_left_out = is_guest(player) and self.competition.settings.edition == 1
        return not (is_computer(player) or is_left_out)

    def is_here(self, players: Players) -> bool:
        """Returns whether one of these partners has checked in, or all are computer players."""
        people = [self.people[player] for player in players if player in self.people]
        return not people or any(person.here_at for person in people)

    def organises(self, person_id: int) -> bool:
        """Returns whether they have organised or been appointed, and are still in the group."""
        is_listed = person_id in self.people and self.people[person_id].organises
        return is_listed and not self.has_left_group(person_id)

    def has_left_group(self, person_id: int) -> bool:
        return person_id in self.people and self.people[person_id].membership is not Membership.IN

    def is_free(self, player: PlayerId) -> bool:
        """Returns whether the player could enter now, and has not said that they won't."""
        person = self.people.get(player)
        has_gone = (person.gone_home or not person.is_around) if person else not is_computer(player)
        return not (has_gone or self.request_of(player) or self.why_not(player))

    def could_reenter(self) -> list[int]:
        if not self.competition.allows_reentry:
            return []
        return [p for p in self.people if self.has_played(p) and self.is_free(p)]

    def waiting(self) -> list[Progress]:
        return [each for each in self.competition.progress.values() if each.is_waiting]


def partners_in(progress: Progress, player: PlayerId) -> Players:
    return tuple(other for other in progress.entry.players if other != player)


def computer_name(player: PlayerId) -> str:
    lap, place = divmod(player - FIRST_COMPUTER, len(_COMPUTER_NAMES))
    return _COMPUTER_NAMES[place] + (f" {lap + 1}" if lap else "")
