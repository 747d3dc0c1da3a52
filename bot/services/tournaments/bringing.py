"""Fills a tournament from earlier ones, or from the season's table."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.services import errors
from bot.services.tournaments import guests
from bot.services.tournaments.organiser import Job
from bot.services.tournaments.state import TournamentState
from engine.tournament import Entrant, PlayerId, Players
from storage.database import Transaction
from storage.people.groups import Membership
from storage.people.people import Person, is_guest


class Candidate(NamedTuple):
    """A candidate is an earlier entry or one person, with the place that they took."""

    players: Players
    place: int | None = None
    team: str | None = None


@dataclass
class Shortlist:
    """The shortlist is who would be brought in. Nobody is on it twice, or is in already."""

    state: TournamentState
    line: int  # How many people each candidate has.
    candidates: list[Candidate] = field(default_factory=list)
    people: dict[PlayerId, Person] = field(default_factory=dict)  # With those who are left out.
    level: list[Candidate] = field(default_factory=list)  # Tied for a last qualifying place.
    _taken: set[PlayerId] = field(default_factory=set)

    def __post_init__(self) -> None:
        self._taken |= {*self.state.competition.live_players, *self.state.competition.unpaired}

    @property
    def left_out(self) -> list[PlayerId]:
        """The people who cannot come as they were, such as a guest to a tournament on phones."""
        return [player for player in self.people if player not in self._taken]

    @property
    def needs_lot(self) -> bool:
        """Whether people who come alone must be given partners."""
        return self.state.tournament.cards and self.line != guests.names_to_a_line(self.state)

    @property
    def room(self) -> int:
        """The number of candidates that there are places for."""
        return guests.room_for(self.state) * guests.names_to_a_line(self.state) // self.line

    async def add(
        self, tx: Transaction, best_first: Iterable[Candidate], most: int | None = None
    ) -> None:
        """Adds the best `most` who are not on it yet, and any who are level with the last."""
        chosen: list[Candidate] = []
        for each in best_first:
            if most and len(chosen) >= most and each.place != chosen[-1].place:
                break
            parts = [each] if len(each.players) == self.line else _alone(each)
            if free := [part for part in parts if await self._may_come(tx, part.players)]:
                chosen.append(each)
                self.candidates += free
                self._taken.update(player for part in free for player in part.players)
        if most and len(chosen) > most:
            self.level += (each for each in chosen if each.place == chosen[-1].place)

    async def _may_come(self, tx: Transaction, players: Players) -> bool:
        tournament, able = self.state.tournament, 0
        for player in players:
            if player > 0 and (person := await tx.people.find(player)) and person.first_name:
                self.people[player] = person
                is_in = await tx.groups.membership(tournament.group.id, player) is Membership.IN
                able += is_in and (tournament.cards or not is_guest(player))
        is_free = self._taken.isdisjoint(players) and not self.state.why_not(*players)
        return able == len(players) and is_free


async def from_tournaments(
    tx: Transaction, state: TournamentState, sources: Sequence[int], best: int | None
) -> Shortlist:
    """Returns all the entries of these tournaments, or the best of each, the earliest first."""
    earlier = [await tx.tournaments.get(source) for source in sorted(sources)]
    line = guests.names_to_a_line(state)
    stay_together = all(each.settings.entry_size == line for each in earlier)
    shortlist = Shortlist(state, line if stay_together else 1)
    for source in earlier:
        competition, teams = source.competition, await tx.teams.of(source.id)
        places = competition.placings
        ranked = [entry for entry in places if entry in competition.has_played]
        entries = (competition.entries[n] for n in (ranked if best else competition.entries))
        candidates = (
            Candidate(e.players, places.get(e.id) if best else None, teams.get(e.team or 0))
            for e in entries
        )
        await shortlist.add(tx, candidates, best)
    return shortlist


async def from_season(
    tx: Transaction, state: TournamentState, table: Sequence[Candidate], best: int
) -> Shortlist:
    """Returns the best of a season's table. One who has entered already is one of them."""
    shortlist, entered = Shortlist(state, 1), state.competition.live_players
    inside = sum(each.players[0] in entered for each in table[:best])
    if inside < best:
        await shortlist.add(tx, table, best - inside)
    return shortlist


async def enter(job: Job, shortlist: Shortlist, coming: Sequence[Candidate]) -> guests.Added:
    """Enters them all, as a list that can be taken back."""
    work, state, size = job.work, job.state, guests.names_to_a_line(job.state)
    guests.check_takes_guests(state)
    if len(coming) > shortlist.room:
        raise errors.TooManyToBring
    if shortlist.needs_lot:
        if len(coming) % size:
            raise errors.SomeoneLeftOver
        drawn = work.random.sample([each.players[0] for each in coming], len(coming))
        coming = [Candidate(tuple(drawn[n : n + size])) for n in range(0, len(drawn), size)]
    entrants = []
    for players, _, team in coming:
        for player in players:
            await work.tx.followers.add(state.id, player)
        team_id = await work.tx.teams.named(state.id, team) if team else None
        entrants.append(Entrant(players, team_id))
    logged = await guests.enter(job, entrants)
    return guests.Added(dict(enumerate(each.players for each in coming)), logged=logged)


def _alone(entry: Candidate) -> Iterator[Candidate]:
    return (Candidate((player,), entry.place) for player in entry.players)
