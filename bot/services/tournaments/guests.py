"""Entries that an organiser makes from a list, and the guests in them."""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from bot.services import errors, events
from bot.services.tournaments import invitations, merging
from bot.services.tournaments.advance import apply
from bot.services.tournaments.known_names import KnownNames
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
from storage.people.guests import Regular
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
    namesakes: list[int] = field(default_factory=list)  # Not made: one of its names is in already.
    slips: dict[int, int] = field(default_factory=dict)  # A new guest, and whom they may really be.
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
    job: Job, listed: Sequence[Listed], *, beyond_size: bool = False, as_namesakes: bool = False
) -> Added:
    """Enters as many as there are places for. A name that the group knows means that regular.

    With `beyond_size`, a tournament that takes latecomers grows up to the most that its kind holds.
    With `as_namesakes`, the name of someone who is in already means another person.
    """
    work, state = job.work, job.state
    check_takes_guests(state)
    room = room_for(state, beyond_size=beyond_size)
    known = _Known(job, KnownNames(await work.tx.guests.of(job.tournament.group.id)))
    added, entrants = Added(), list[Entrant]()
    for n, (names, team) in enumerate(listed):
        members = {name: await _member(job, name) for name in names if name.startswith("@")}
        found = await known.meant(names, members)
        players = [player for player in found if player]
        if skipped := known.why_not(names, members, players):
            added.skipped[n] = skipped
        elif known.has_one_of(names) and not as_namesakes:
            added.namesakes.append(n)
        elif len(entrants) >= room and not job.competition.withdrawn_entry_of(tuple(players)):
            added.skipped[n] = Skipped.NO_PLACE
        else:
            added.entered[n] = await known.take(names, found)
            team_id = await work.tx.teams.named(state.id, team) if team else known.team_of(players)
            entrants.append(Entrant(added.entered[n], team_id))
    added.logged = await enter(job, entrants) if entrants else None
    added.slips = await merging.likely_the_same(work.tx, known.names, known.new)
    if not job.competition.can_be_entered:  # There is nothing left to ask about them.
        added.skipped |= dict.fromkeys(added.namesakes, Skipped.NO_PLACE)
        added.namesakes = []
    if job.competition.takes_latecomers:
        left_out = [n for n, why in added.skipped.items() if why is Skipped.NO_PLACE]
        added.late = left_out[: room_for(state, beyond_size=True)]
        for n in added.late:
            del added.skipped[n]
    return added


async def enter(job: Job, entrants: Sequence[Entrant]) -> int:
    """Enters followers for whom there is room, as one list. Returns its id in the log."""
    work, before = job.work, job.competition
    await work.give_way()
    after, held = before, _has_only_held_places(before)
    with job.state.refusing():
        for entrant in entrants if held else ():
            after = after.enter(entrant.players, work.random, team=entrant.team, held=True)
        after = after if held else after.enter_all(entrants, work.random, late=True)
    everyone = tuple(player for entrant in entrants for player in entrant.players)
    detail = Detail(last_entries=(before.last_entry_id, after.last_entry_id))
    logged = await job.log(ActionKind.ADD, detail=detail, players=everyone)
    await invitations.release(work, job.state, *(p for p in everyone if not is_guest(p)))
    await apply(work, job.tournament, after)
    return logged


class _Known:
    """This tracks whom the group knows and who is entered, as a list is worked through."""

    def __init__(self, job: Job, names: KnownNames) -> None:
        self._job, self._state = job, job.state
        self.names = names
        self.new: list[Regular] = []
        self._taken: set[PlayerId] = set(job.competition.unpaired)
        self._live: set[Hashable] = set()
        self._name_of = dict(names.regulars)
        for progress in job.competition.progress.values():
            if progress.is_live and not progress.is_knocked_out:
                self._note(progress.entry.players)

    async def meant(
        self, names: Sequence[str], members: dict[str, PlayerId | None]
    ) -> list[PlayerId | None]:
        """Returns whom each name of a line means, or None for a new guest."""
        found: list[PlayerId | None] = []
        for name in names:
            found.append(members[name] if name in members else await self._free(name, found))
        return found

    async def _free(self, name: str, partners: Sequence[PlayerId | None]) -> PlayerId | None:
        """Returns the latest regular of that name or, if one is in already, a known namesake."""
        same, evenings = self.names.called(name), self._job.work.tx.guests.evenings
        busy = [player for player in same if player in self._taken or player in partners]
        for player in (player for player in same if player not in busy):
            if not busy or await evenings(player) & await evenings(busy[0]):
                return player
        return None

    def has_one_of(self, names: Iterable[str]) -> bool:
        typed = (name for name in names if not name.startswith("@"))
        return any(self._taken.intersection(self.names.called(name)) for name in typed)

    def why_not(
        self, names: Sequence[str], members: dict[str, PlayerId | None], players: list[PlayerId]
    ) -> Skipped | None:
        if None in members.values():
            return Skipped.UNKNOWN_USERNAME
        latest = (members.get(name) or next(iter(self.names.called(name)), 0) for name in names)
        is_repeat = self._by_name(latest) in self._live or (
            len(names) == 1 and self.has_one_of(names)
        )
        if is_repeat or self._taken.intersection(players) or len(set(players)) < len(players):
            return Skipped.ALREADY_IN
        if error := players and self._state.why_not(*players):
            return Skipped.NO_REENTRY if isinstance(error, CapReached) else Skipped.ALREADY_IN
        return None

    async def take(self, names: Sequence[str], found: Sequence[PlayerId | None]) -> Players:
        """Returns a line's players, of whom those who were not found are new guests."""
        players = [await _follower(self._job, *each) for each in zip(found, names, strict=True)]
        for player, name in zip(players, names, strict=True):
            if player not in found:
                if not self.names.called(name):
                    self.new.append(Regular(player, name))
                self.names.add(Regular(player, name))
                self._name_of[player] = name
        self._note(players)
        return tuple(players)

    def _note(self, players: Sequence[PlayerId]) -> None:
        self._taken.update(players)
        self._live.add(self._by_name(players))

    def _by_name(self, players: Iterable[PlayerId]) -> Hashable:
        """Returns what two entries share if they have the same names."""
        names = self._name_of
        return tuple(sorted(self.names.called(names[p])[0] if p in names else p for p in players))

    def team_of(self, players: Sequence[PlayerId]) -> int | None:
        progress = self._state.progress_of(players[0]) if players else None
        return self._state.competition.teams.get(progress.entry.id) if progress else None


def _has_only_held_places(competition: Competition) -> bool:
    return not (competition.places_left or competition.takes_latecomers)


def room_for(state: TournamentState, *, beyond_size: bool = False) -> int:
    """Returns how many lines of a list there is room for. Held places count once no other does."""
    if _has_only_held_places(competition := state.competition):
        return competition.held
    settings, places = competition.settings, competition.places_left
    if competition.takes_latecomers:
        most = competition.kind.sizes[-1] if beyond_size else competition.size
        places = most - len(competition.ranked)
    lines_each = settings.entry_size if settings.enters_alone else 1
    return places * lines_each - len(competition.unpaired)


async def _member(job: Job, name: str) -> PlayerId | None:
    """Returns the person with that @username, if they are known to be in the group."""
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
            await work.tx.followers.remove(state.id, guest)
            if not await work.tx.guests.evenings(guest):
                await work.tx.privacy.forget_guest(guest)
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
    """Returns whether the organiser may re-enter an entry. One with no guest does that itself."""
    players = state.players_of([entry])
    is_offered = state.tournament.is_live and state.competition.allows_reentry
    return is_offered and any(map(is_guest, players)) and not state.why_not(*players)


class ReplaceWithGuest(OrganiserAction):
    """This action puts in a substitute by name: a regular, or else a new guest."""

    kind = ActionKind.SUBSTITUTE
    leaving: int
    name: str

    async def whom(self, tx: Transaction, state: TournamentState) -> PlayerId | None:
        """Returns the person whom the name means, or None for a new guest. It may refuse."""
        if not state.tournament.cards:
            raise errors.GuestsNeedCards
        check_name(self.name)
        here = [Regular(n, person.first_name) for n, person in state.people.items()]
        known = KnownNames([*here, *await tx.guests.of(state.tournament.group.id)])
        if joining := next(iter(known.called(self.name)), None):
            entry = live_progress(state, self.leaving).entry
            state.competition.substitute(entry.id, self.leaving, joining)
        return joining

    async def apply(self, job: Job) -> None:
        known = await self.whom(job.work.tx, job.state)
        guest = await _follower(job, known, self.name)
        job.state.people = await job.work.tx.followers.of(job.state.id)
        await ReplacePlayer(leaving=self.leaving, joining=guest).apply(job)
        if not known:
            await merging.offer_merge(job, Regular(guest, self.name))


class RenameGuest(OrganiserAction):
    kind = ActionKind.RENAME_GUEST
    works_after_the_end = True
    guest: int
    name: str

    async def apply(self, job: Job) -> None:
        merging.named_guest(job.state, self.guest)
        check_name(self.name)
        await job.work.tx.people.save(Person(id=self.guest, first_name=self.name))
        await job.log(self.kind, players=(self.guest,))
        await job.work.emit(events.GuestRenamed(job.state, self.guest))
        await merging.offer_merge(job, Regular(self.guest, self.name))


class EraseGuest(OrganiserAction):
    """Erases a guest's name for good, from every evening. Their entries and results stay."""

    kind = ActionKind.ERASE_GUEST
    works_after_the_end = True
    guest: int

    async def apply(self, job: Job) -> None:
        work, group = job.work, job.tournament.group
        guest = merging.named_guest(job.state, self.guest)
        erased = {guest.id, *await merging.earlier_copies(work.tx, group.id, guest)}
        await job.log(self.kind, players=(guest.id,))
        for each in erased:
            await work.tx.privacy.forget_guest(each)
            await work.emit(events.GuestRenamed(job.state, each))
        for live in await work.tx.tournaments.live_in(group.id):
            if erased.intersection(live.competition.unpaired):
                await apply(work, live, live.competition.without_unpaired(*erased))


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
