"""A tournament's tables on phones: they open, end and reopen as its matches require."""

from collections.abc import Iterable
from dataclasses import asdict
from typing import NamedTuple

from bot.services import events
from bot.services.errors import NothingToBeReadyFor
from bot.services.tables import talk
from bot.services.tables.absence import substitute
from bot.services.tables.flow import end_table, has_left, reopen, start_match
from bot.services.tournaments.deadlines import TournamentDeadline
from bot.services.tournaments.state import TournamentState, computer_name
from bot.services.work import Work
from engine.players.levels import Level
from engine.tournament import Changes, EntryId, Match, MatchId, PlayerId, Status, is_computer
from storage.database import Transaction
from storage.deadlines import Deadline
from storage.tables.tables import Ending, Seat, Table
from storage.tournaments.match_tables import MatchTable
from storage.tournaments.tournaments import Tournament

_MOST_AT_ONCE = 4  # Tables opened in one transaction, during which every other table waits.


class Wanted(NamedTuple):
    """The people for whom a match waits."""

    not_ready: tuple[int, ...]
    elsewhere: tuple[int, ...]  # At another tournament's table.


async def playing_elsewhere(tx: Transaction, state: TournamentState) -> set[int]:
    """Returns the players who are at another tournament's table, on phones or in a room."""
    on_phones = await tx.match_tables.playing_elsewhere(state.id)
    return on_phones | await tx.calls.playing_elsewhere(state.id)


async def without_a_table(tx: Transaction, state: TournamentState) -> dict[MatchId, Wanted]:
    """Returns the matches on phones that may be played, and have not begun."""
    tournament = state.tournament
    matches = [m for m in state.competition.in_play if state.table_of(m) is None]
    if tournament.cards or not tournament.is_live or not matches:
        return {}
    busy = await playing_elsewhere(tx, state)
    ready = await tx.readiness.of(state.id) if tournament.settings.waits_for_ready else None
    found = {}
    for match in matches:
        players = state.players_of(match.entries)
        # Nobody waits for a tap from someone whom the button cannot reach.
        asked = (p for p in players if p in state.people and state.people[p].is_around)
        not_ready = () if ready is None else tuple(p for p in asked if (match.id, p) not in ready)
        found[match.id] = Wanted(not_ready, tuple(p for p in players if p in busy))
    return found


async def due(tx: Transaction, state: TournamentState) -> tuple[Match, ...]:
    """Returns the matches that lack nothing but their table."""
    waiting = {} if state.tournament.paused else await without_a_table(tx, state)
    return tuple(state.competition.matches[n] for n, wanted in waiting.items() if not any(wanted))


async def open_tables(work: Work, state: TournamentState, matches: tuple[Match, ...]) -> None:
    """Opens the tables of these due matches, and reopens those of matches that are on again."""
    if len(matches) > _MOST_AT_ONCE:
        await work.schedule(TournamentDeadline.SEATING, state.id, 0)
    else:
        for match in matches:
            await _start(work, state, match)
    # One that is reopened may end at once, and so change the competition, so those come last.
    for match in state.competition.in_play:
        seated = state.tables.get(match.id)
        if seated and seated.has_ended and state.table_of(match):
            await _reopen(work, state, seated)


async def open_more_tables(work: Work, deadline: Deadline) -> None:
    """Opens a few of many, and comes back for the rest."""
    state = await TournamentState.load(work.tx, deadline.subject)
    matches = await due(work.tx, state)
    for match in matches[:_MOST_AT_ONCE]:
        await _start(work, state, match)
    if matches[_MOST_AT_ONCE:]:
        await work.schedule(TournamentDeadline.SEATING, state.id, 0)


async def start_held_matches(work: Work, state: TournamentState) -> None:
    """Starts the matches that are no longer held up. Call it when what held them may have gone."""
    if matches := await due(work.tx, state):
        await work.emit(events.HeldMatchesStarted(state, matches))
        await open_tables(work, state, matches)


async def follow_setting(work: Work, event: events.SettingChanged) -> None:
    state = event.state
    if event.name == "waits_for_ready":
        await start_held_matches(work, state)
    elif event.name == "talk_allowed":
        allowed = state.tournament.settings.talk_allowed
        await talk.allow_in_tournament(work, state.id, allowed=allowed)


async def stop_waiting_for(
    work: Work, event: events.PersonLost | events.PersonLeftGroup | events.PersonErasing
) -> None:
    """Looks at the person's matches again, once it is stored that they have gone."""
    person_id = event.person.id if isinstance(event, events.PersonErasing) else event.person_id
    for tournament_id in await work.tx.tournaments.played_by([person_id]):
        if (await work.tx.tournaments.get(tournament_id)).settings.waits_for_ready:
            await work.schedule(TournamentDeadline.READY, tournament_id, 0)


async def start_without_them(work: Work, deadline: Deadline) -> None:
    await start_held_matches(work, await TournamentState.load(work.tx, deadline.subject))


async def set_ready(
    work: Work, state: TournamentState, person_id: int, match: MatchId, *, ready: bool
) -> None:
    waits_for_ready = state.tournament.settings.waits_for_ready
    is_waiting = waits_for_ready and match in await without_a_table(work.tx, state)
    if not is_waiting or person_id not in state.players_of(state.competition.match(match).entries):
        raise NothingToBeReadyFor
    change = work.tx.readiness.add if ready else work.tx.readiness.remove
    await change(state.id, match, person_id)
    await work.emit(events.ReadinessChanged(state, state.competition.matches[match]))
    await start_held_matches(work, state)


async def who_came(
    tx: Transaction, tournament: Tournament, decided: Iterable[Match]
) -> list[EntryId]:
    """Returns the entries that had come to the table of a match that is now forfeited."""
    came = list[EntryId]()
    for match in (match for match in decided if match.forfeits):
        seated = await tx.match_tables.of_match(tournament.id, match.id)
        if seated and set(seated.meeting) == set(match.meeting):
            table = await tx.tables.get(seated.table)
            seats = (n for n, seat in table.seats.items() if seat.tapped_at or seat.level)
            came += (entry for n in seats for entry in seated.meeting[table.variant.side_of(n)])
    return came


async def rename_rounds(work: Work, state: TournamentState) -> None:
    """Tells each table in play its round, which a new layout may have brought nearer the final."""
    for match in state.competition.in_play:
        if seated := state.table_of(match):
            await work.tx.tables.set_round(seated.table, state.competition.round_of(match))


async def end_tables(work: Work, state: TournamentState, change: Changes) -> None:
    """Ends the tables whose match has been decided away from the table, or unmade."""
    touched = {m.id for m in (*change.decided, *change.corrected, *change.unmade)}
    for seated in filter(None, map(state.tables.get, sorted(touched))):
        match = state.competition.matches.get(seated.match)
        if match is None or state.table_of(match) is None:
            await work.tx.match_tables.remove(seated.table)
            await _end(work, seated, Ending.CANCELLED, None)
        elif match.status is Status.FORFEITED:
            side = seated.side_of(match.winners[0]) if match.winners else None
            if not seated.has_ended or seated.winner != side:
                await _end(work, seated, Ending.FORFEITED, side)
        elif not seated.has_ended and match.status is not Status.IN_PLAY:
            await work.tx.match_tables.remove(seated.table)
            await _end(work, seated, Ending.CANCELLED, None)


async def _start(work: Work, state: TournamentState, match: Match) -> None:
    """Opens a match's table. The lot decides who deals first, and who sits after whom."""
    tournament = state.tournament
    meeting = tuple(work.random.sample(match.meeting, len(match.sides)))
    sides = [work.random.sample(own, len(own)) for own in map(state.players_of, meeting)]
    players = [player for across in zip(*sides, strict=True) for player in across]
    gone = [person for entry in match.entries for person in await _who_left(work, state, entry)]
    table = Table(
        group=tournament.group,
        thread_id=tournament.thread_id,
        tournament_id=tournament.id,
        round=state.competition.round_of(match),
        seats={seat: _seat(state, player, gone) for seat, player in enumerate(players)},
        players=len(players),
        **asdict(state.competition.format_of(match)),
        options=tournament.settings.options,
        auction_options=tournament.group.auction_options,
        turn_seconds=tournament.settings.turn_seconds,
        # Where each plays alone, the computer plays for whoever is away, and the others play on.
        no_show_seconds=None if match.sides[2:] else tournament.settings.no_show_seconds,
        talk_allowed=tournament.settings.talk_allowed,
        opened_at=work.now,
    )
    await work.tx.tables.add(table)
    await work.tx.match_tables.add(tournament.id, match.id, table.id, meeting)
    if tournament.settings.waits_for_ready:
        await work.tx.readiness.clear(tournament.id, [match.id])
    await start_match(work, table)


async def _who_left(work: Work, state: TournamentState, entry: EntryId) -> list[int]:
    """Returns those who walked out of the entry's last match, for whom nobody should wait."""
    earlier = [seated.table for seated in state.tables.values() if entry in sum(seated.meeting, ())]
    # After a round that was called, or a tap on Ready, an earlier day says nothing.
    settings = state.tournament.settings
    if not earlier or settings.waits_for_ready or settings.called_rounds:
        return []
    table = await work.tx.tables.get(max(earlier))
    return [person.id for seat, person in table.people() if has_left(table.seats[seat])]


def _seat(state: TournamentState, player: PlayerId, gone: list[int]) -> Seat:
    if is_computer(player):
        return Seat(level=Level.GOOD, computer_name=computer_name(player))
    person = state.people[player]
    return Seat(person=person, away=player in gone or not person.is_around)


async def _end(work: Work, seated: MatchTable, ending: Ending, winner: int | None) -> None:
    table = await work.tx.tables.get(seated.table)
    if seated.has_ended:
        await work.emit(events.TableReopened(table))  # So that its former ending leaves no trace.
    await end_table(work, table, ending, winner)


async def _reopen(work: Work, state: TournamentState, seated: MatchTable) -> None:
    table = await work.tx.tables.get(seated.table)
    table.on_hold = state.tournament.paused
    await reopen(work, table)
    # A pair may have taken a substitute since the table ended.
    for side, players in enumerate(map(state.players_of, seated.meeting)):
        own = table.variant.seats_of(side)
        gone = [n for n, person in table.people() if n in own and person.id not in players]
        new = [p for p in players if not is_computer(p) and table.seat_of(p) is None]
        for seat, player in zip(gone, new, strict=True):
            if table.is_under_way:
                await substitute(work, table, seat, state.people[player])
