"""Entries that an organiser makes from a list, and the guests in them."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.services import errors, events
from bot.services.tournaments import invitations
from bot.services.tournaments.advance import apply
from bot.services.tournaments.leaving import live_progress
from bot.services.tournaments.organiser import Job, OrganiserAction, ReplacePlayer
from bot.services.tournaments.revisions import Revision
from bot.services.tournaments.state import TournamentState
from engine.tournament import (
    Competition,
    Entrant,
    EntryId,
    PlayerId,
    Players,
    TeamId,
)
from engine.tournament.errors import AlreadyPlayed, CapReached
from storage.database import Transaction
from storage.people.groups import Membership
from storage.people.people import Person, is_guest
from storage.tournaments.accounts import EntryStatus
from storage.tournaments.log import ActionKind, Detail, LoggedAction

LONGEST_NAME = 48


class Listed(NamedTuple):
    """An entry as it was typed. A name like @anna is someone in the group; any other, a guest."""

    names: tuple[str, ...]
    team: str | None = None


class Skipped(StrEnum):
    """Why a listed entry was not made."""

    NO_PLACE = "no_place"
    ALREADY_IN = "already_in"
    NO_REENTRY = "no_reentry"
    UNKNOWN_USERNAME = "unknown_username"


@dataclass
class Added:
    """What became of a list. The keys are positions in it."""

    entered: dict[int, Players] = field(default_factory=dict)
    skipped: dict[int, Skipped] = field(default_factory=dict)
    returning: set[int] = field(default_factory=set)  # Whole entries that had been beaten.
    late: list[int] = field(default_factory=list)  # No place is left, but they could come late.
    logged: int | None = None  # What `TakeBackList` needs.


def check_takes_guests(state: TournamentState) -> None:
    state.check_live()
    if not state.tournament.cards:
        raise errors.GuestsNeedCards
    if not state.competition.can_be_entered:
        raise errors.NoMoreEntries


def names_to_a_line(state: TournamentState) -> int:
    return 1 if state.enters_alone else state.competition.settings.entry_size


async def add(
    job: Job,
    listed: Sequence[Listed],
    identity: Callable[[str], Hashable],
    *,
    beyond_size: bool = False,
) -> Added:
    """Enters as many as there are places for. Names with one `identity` are spellings of one.

    With `beyond_size`, a tournament that takes latecomers grows up to the most that its kind holds.
    """
    work, state, competition = job.work, job.state, job.competition
    check_takes_guests(state)
    held = not (competition.places_left or competition.takes_latecomers)
    room = competition.held if held else _room(competition, beyond_size=beyond_size)
    known = _Known(state, identity)
    added, entrants = Added(), list[Entrant]()
    for n, (names, team) in enumerate(listed):
        members = {name: await _member(job, name) for name in names if name.startswith("@")}
        found = [members[name] if name in members else known.beaten(name) for name in names]
        players = [player for player in found if player]
        if skipped := known.why_not(names, players, has_stranger=None in members.values()):
            added.skipped[n] = skipped
        elif len(entrants) >= room:
            added.skipped[n] = Skipped.NO_PLACE
        else:
            known.note(names, players)
            if len(players) == len(names):
                added.returning.add(n)
            added.entered[n] = tuple(
                [await _follower(job, p, name) for p, name in zip(found, names, strict=True)]
            )
            team_id = await work.tx.teams.named(state.id, team) if team else known.team_of(players)
            entrants.append(Entrant(added.entered[n], team_id))
    after = competition
    with state.refusing():
        for entrant in entrants if held else ():
            after = after.enter(entrant.players, work.random, team=entrant.team, held=True)
        after = after if held else after.enter_all(entrants, work.random, late=True)
    if after.takes_latecomers:
        left_out = [n for n, why in added.skipped.items() if why is Skipped.NO_PLACE]
        added.late = left_out[: _room(after, beyond_size=True)]
        for n in added.late:
            del added.skipped[n]
    if not entrants:
        return added
    everyone = tuple(player for entrant in entrants for player in entrant.players)
    added.logged = await job.log(
        ActionKind.ADD,
        detail=Detail(last_entries=(competition.last_entry_id, after.last_entry_id)),
        players=everyone,
    )
    await invitations.release(work, state, *(p for p in everyone if not is_guest(p)))
    await apply(work, job.tournament, after)
    return added


class _Known:
    """Who is in the tournament already, by name, as a list is worked through."""

    def __init__(self, state: TournamentState, identity: Callable[[str], Hashable]) -> None:
        self._state = state
        self._identity = identity
        self._taken: set[PlayerId] = set(state.competition.unpaired)
        self._live: set[frozenset[Hashable]] = set()
        self._beaten: dict[Hashable, list[PlayerId]] = {}
        for progress in state.competition.progress.values():
            guests = [state.people[p] for p in progress.entry.players if is_guest(p)]
            if progress.is_live and not progress.is_knocked_out:
                self._taken.update(progress.entry.players)
                self._live.add(frozenset(identity(guest.first_name) for guest in guests))
            elif state.competition.allows_reentry or progress.entry.withdrawn_from:
                for guest in guests:
                    self._beaten.setdefault(identity(guest.first_name), []).append(guest.id)

    def beaten(self, name: str) -> PlayerId | None:
        """The guest of that name who went out last, and is not in again."""
        free = reversed(self._beaten.get(self._identity(name), []))
        return next((player for player in free if player not in self._taken), None)

    def why_not(
        self, names: Sequence[str], players: Sequence[PlayerId], *, has_stranger: bool
    ) -> Skipped | None:
        if has_stranger:
            return Skipped.UNKNOWN_USERNAME
        # One name that comes twice may be a namesake. A whole pair that does is not.
        is_repeat = len(names) > 1 and frozenset(map(self._identity, names)) in self._live
        if is_repeat or self._taken.intersection(players) or len(set(players)) < len(players):
            return Skipped.ALREADY_IN
        if error := players and self._state.why_not(*players):
            return Skipped.NO_REENTRY if isinstance(error, CapReached) else Skipped.ALREADY_IN
        return None

    def note(self, names: Sequence[str], players: Sequence[PlayerId]) -> None:
        self._taken.update(players)
        self._live.add(frozenset(map(self._identity, names)))

    def team_of(self, players: Sequence[PlayerId]) -> int | None:
        progress = self._state.progress_of(players[0]) if players else None
        return self._state.competition.teams.get(progress.entry.id) if progress else None


def _room(competition: Competition, *, beyond_size: bool) -> int:
    """How many lines of a list there is room for, without the held places."""
    settings, places = competition.settings, competition.places_left
    if competition.takes_latecomers:
        most = competition.kind.sizes[-1] if beyond_size else competition.size
        places = most - len(competition.entries)
    lines_each = settings.entry_size if settings.enters_alone else 1
    return places * lines_each - len(competition.unpaired)


async def _member(job: Job, name: str) -> PlayerId | None:
    """The person with that @username, if they are known to be in the group."""
    if (person := await job.work.tx.people.with_username(name[1:])) is None:
        return None
    follower = job.state.people.get(person.id)
    told = job.work.ask_membership(job.tournament.group, person.id)
    return person.id if (told or (follower and follower.membership)) is Membership.IN else None


async def _follower(job: Job, player: PlayerId | None, name: str) -> PlayerId:
    player = player or (await job.work.tx.people.add_guest(name)).id
    await job.work.tx.followers.add(job.state.id, player)
    return player


class TakeBackList(Revision):
    """Undoes `add`, with any draw that it led to, until one of those matches has a result."""

    kind = ActionKind.TAKE_BACK_LIST
    logged: int

    async def listed(self, tx: Transaction, state: TournamentState) -> LoggedAction:
        """Returns the list as it was logged."""
        lists = await tx.log.standing(state.id, ActionKind.ADD)
        if (logged := next((each for each in lists if each.id == self.logged), None)) is None:
            raise errors.TournamentMovedOn
        return logged

    async def revised(self, tx: Transaction, state: TournamentState) -> Competition:
        logged, before = await self.listed(tx, state), state.competition
        earlier, latest = logged.detail.last_entries
        # Where partners are drawn by lot, a person's entry may have been made later.
        latest = before.last_entry_id if before.settings.partners_by_lot else latest
        try:
            return before.take_back(logged.players, range(earlier + 1, latest + 1))
        except AlreadyPlayed as error:
            raise errors.ListHasPlayed(state.id, error.match) from None

    async def apply(self, job: Job) -> None:
        work, state, before = job.work, job.state, job.competition
        logged, after = await self.listed(work.tx, state), await self.revised(work.tx, state)
        await work.tx.log.mark_undone(logged)
        await job.log(self.kind, detail=Detail(number=len(logged.players)))
        state = await apply(work, job.tournament, after)
        accounts = await work.tx.accounts.of(state.id)
        for entry in before.progress.keys() - after.progress.keys():
            status = EntryStatus.STRUCK_OFF if accounts[entry].paid else EntryStatus.TAKEN_BACK
            await work.tx.accounts.set_status(state.id, entry, status)
        kept = {p for a in (await work.tx.accounts.of(state.id)).values() for p in a.registered}
        for guest in filter(is_guest, set(logged.players) - kept - after.live_players.keys()):
            await work.tx.privacy.forget_guest(guest)
            await work.tx.followers.remove(state.id, guest)
        for member in (player for player in logged.players if not is_guest(player)):
            await work.tx.privacy.forget_teams_of(member)


class ReenterGuests(OrganiserAction):
    kind = ActionKind.REENTER
    entry: EntryId

    async def apply(self, job: Job) -> None:
        work, state = job.work, job.state
        players = job.competition.entry(self.entry).players
        team = job.competition.teams.get(self.entry)
        if not can_reenter(state, self.entry):
            raise state.why_not(*players) or errors.TournamentMovedOn
        await invitations.release(work, state, *players)
        after = job.competition.enter(players, work.random, team=team)
        await job.log(self.kind, players=players)
        await apply(work, job.tournament, after)


def can_reenter(state: TournamentState, entry: EntryId) -> bool:
    """Whether the organiser may enter it again. One with no guest does that by itself."""
    players = state.players_of([entry])
    is_offered = state.tournament.is_live and state.competition.allows_reentry
    return is_offered and any(map(is_guest, players)) and not state.why_not(*players)


class ReplaceWithGuest(OrganiserAction):
    """A name that the tournament knows means that person, and any other a new guest."""

    kind = ActionKind.SUBSTITUTE
    leaving: int
    name: str

    def whom(self, state: TournamentState) -> PlayerId | None:
        """Returns the person whom the name means, or None for a new guest. It may refuse."""
        if not state.tournament.cards:
            raise errors.GuestsNeedCards
        check_name(self.name)
        known = {person.first_name.casefold(): n for n, person in state.people.items()}
        if joining := known.get(self.name.casefold()):
            entry = live_progress(state, self.leaving).entry
            state.competition.substitute(entry.id, self.leaving, joining)
        return joining

    async def apply(self, job: Job) -> None:
        guest = await _follower(job, self.whom(job.state), self.name)
        job.state.people = await job.work.tx.followers.of(job.state.id)
        await ReplacePlayer(leaving=self.leaving, joining=guest).apply(job)


class RenameGuest(OrganiserAction):
    kind = ActionKind.RENAME_GUEST
    works_after_the_end = True
    guest: int
    name: str

    async def apply(self, job: Job) -> None:
        _check_guest(job.state, self.guest)
        check_name(self.name)
        await job.work.tx.people.save(Person(id=self.guest, first_name=self.name))
        await job.log(self.kind, players=(self.guest,))
        await job.work.emit(events.GuestRenamed(job.state, self.guest))


class EraseGuest(OrganiserAction):
    """The name goes for good. Their entry and results stay."""

    kind = ActionKind.ERASE_GUEST
    works_after_the_end = True
    guest: int

    async def apply(self, job: Job) -> None:
        _check_guest(job.state, self.guest)
        await job.work.tx.privacy.forget_guest(self.guest)
        await job.log(self.kind, players=(self.guest,))
        await job.work.emit(events.GuestRenamed(job.state, self.guest))
        if self.guest in job.competition.unpaired and job.tournament.is_live:
            await apply(job.work, job.tournament, job.competition.without_unpaired(self.guest))


class RenameTeam(OrganiserAction):
    kind = ActionKind.RENAME_TEAM
    works_after_the_end = True
    team: TeamId
    name: str

    async def apply(self, job: Job) -> None:
        _check_team(job.state, self.team)
        check_name(self.name)
        others = (name for team, name in job.state.teams.items() if team != self.team)
        if self.name.casefold() in map(str.casefold, others):
            raise errors.TeamNameTaken
        await job.work.tx.teams.rename(job.state.id, self.team, self.name)
        await job.log(self.kind)
        await job.work.emit(events.TeamRenamed(job.state))


class EraseTeam(OrganiserAction):
    """Erases a team's name for good. Its entries and results stay, under its number."""

    kind = ActionKind.ERASE_TEAM
    works_after_the_end = True
    team: TeamId

    async def apply(self, job: Job) -> None:
        _check_team(job.state, self.team)
        await job.work.tx.privacy.forget_team(job.state.id, self.team)
        await job.log(self.kind)
        await job.work.emit(events.TeamRenamed(job.state))


def _check_team(state: TournamentState, team: TeamId) -> None:
    if team not in state.teams:
        raise errors.NotAvailable


def check_name(name: str) -> None:
    if not 0 < len(name) <= LONGEST_NAME:
        raise errors.BadGuestName


def _check_guest(state: TournamentState, player: PlayerId) -> None:
    if not is_guest(player) or player not in state.people:
        raise errors.NotAvailable
