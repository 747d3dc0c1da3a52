"""A turn at a table: the card, by a person or the computer; its clock; signals and hints."""

from dataclasses import dataclass

from bot import limits
from bot.services import errors, members
from bot.services.events import DealEnded, ReminderDue, SeatTimedOut, SignalReceived
from bot.services.tables.flow import (
    TIME_OUTS_UNTIL_AWAY,
    TableDeadline,
    proceed,
    stop_inviting,
    watch_absent_sides,
)
from bot.services.work import Work
from engine.cards import Card
from engine.deal import Deal
from engine.players.coach import Hint
from engine.players.levels import Level, choose_card
from engine.rules import across_from
from engine.signals import SentSignal, Signal
from engine.view import seat_view
from storage.deadlines import Deadline
from storage.people.groups import Group, Membership
from storage.people.people import Person
from storage.tables.tables import Status, Table


@dataclass(frozen=True, slots=True)
class Turn:
    """One turn of one deal. A move names its turn, so that a late or repeated one plays nothing."""

    table: int
    deal: int
    move: int


async def own_seat(work: Work, person: Person, table_id: int) -> tuple[Table, int]:
    """The person's seat at a match that is under way. Being removed from its group ends that."""
    table = await work.tx.tables.find(table_id)
    seat = table.seat_of(person.id) if table else None
    if table is None or seat is None or table.status is Status.OPEN:
        raise errors.NotYourTable
    if not table.is_under_way:
        raise errors.MatchOver
    if table.group and table.seats[seat].away:
        membership = await members.look_up(work, table.group, person.id)
        if membership is not Membership.LEFT:  # Leaving the group need not mean leaving the match.
            members.check_in(table.group, person.id, membership)
    return table, seat


async def check_has_room(work: Work, person: Person, group: Group | None) -> None:
    """Refuses someone who is present at too many casual tables, or at one in that group."""
    tables = await work.tx.tables.of_person(person.id)
    present = [table for table in tables if table.is_casual and table.has_present(person.id)]
    if group and any(table.group and table.group.id == group.id for table in present):
        raise errors.SeatedElsewhere
    if len(present) >= limits.TABLES_PER_PERSON:
        raise errors.TooManyTables


async def note_presence(work: Work, table: Table, seat: int) -> None:
    """The seat's person has acted, so they are here. The caller saves the table."""
    sitter = table.seats[seat]
    if sitter.away and sitter.person and table.is_casual:  # They may have sat down elsewhere.
        await check_has_room(work, sitter.person, table.group)
    sitter.away, sitter.time_outs, sitter.tapped_at = False, 0, work.now
    await stop_inviting(work, table, seat)


async def play_card(work: Work, person: Person, turn: Turn, card: Card) -> None:
    """Plays this person's card. Raises `NotYourTurn`, `StaleMove`, `NotYourCard` or the like."""
    table, seat = await own_seat(work, person, turn.table)
    deal = await work.tx.deals.latest(table)
    if table.on_hold:
        raise errors.MatchPaused
    if deal.turn != seat:
        raise errors.NotYourTurn
    if (turn.deal, turn.move) != (table.deal_number, deal.move):
        raise errors.StaleMove
    if card not in deal.hand(seat):
        raise errors.NotYourCard
    was_away = table.seats[seat].away
    await note_presence(work, table, seat)
    await _play(work, table, deal, card, by_computer=False)
    if was_away:
        await watch_absent_sides(work, table)


async def send_signal(work: Work, person: Person, table_id: int, signal: Signal) -> None:
    table, seat = await own_seat(work, person, table_id)
    if not table.has_signals:
        raise errors.SignalsOff
    view, _ = await work.tx.deals.seen_from(table, seat)
    began = view.public.trick_began
    already = sum(sent.seat == seat and sent.move >= began for sent in view.signals)
    if view.public.turn is None or already >= limits.SIGNALS_PER_TRICK:
        raise errors.TooManySignals
    await work.tx.deals.add_signal(table, SentSignal(seat, view.public.move, signal))
    partner = across_from(seat)
    await work.emit(SignalReceived(table, partner, has_turn=view.public.turn == partner))


async def hint(work: Work, person: Person, table_id: int) -> Hint:
    """The card that the strong player would choose, in a private game."""
    table, seat = await own_seat(work, person, table_id)
    if table.group:
        raise errors.NoHints
    view, _ = await work.tx.deals.seen_from(table, seat)
    if not view.has_turn:
        raise errors.NotYourTurn
    turn = (table.id, table.deal_number, view.public.move)
    found = work.outside(turn, lambda: work.thinker.hint(view, seed=hash(turn)))
    if found is None:
        raise errors.CoachBusy
    return found


async def start_clock(work: Work, turn: Turn) -> None:
    """The turn has been shown to its player, so their time starts, unless it has already."""
    table = await work.tx.tables.get(turn.table)
    if table.status is not Status.PLAYING or table.clock_started or table.deal_number != turn.deal:
        return
    deal = await work.tx.deals.latest(table)
    seconds = table.seconds_for_turn(deal.trick.next_seat)
    if deal.move != turn.move or seconds is None or table.seats[deal.trick.next_seat].away:
        return
    await work.tx.tables.start_clock(table)
    await work.schedule(TableDeadline.TURN, table.id, seconds, players_time=True)
    await work.schedule(TableDeadline.REMINDER, table.id, seconds / 2, players_time=True)


async def remind(work: Work, deadline: Deadline) -> None:
    table = await work.tx.tables.get(deadline.subject)
    await work.emit(ReminderDue(table, (await work.tx.deals.latest(table)).trick.next_seat))


async def time_runs_out(work: Work, deadline: Deadline) -> None:
    table = await work.tx.tables.get(deadline.subject)
    deal = await work.tx.deals.latest(table)
    view = seat_view(deal, deal.trick.next_seat)
    sitter = table.seats[view.seat]
    # With the clock off only the no-show time can run out, and no second time-out would follow.
    sitter.time_outs += 1 if table.turn_seconds else TIME_OUTS_UNTIL_AWAY
    sitter.away = sitter.time_outs >= TIME_OUTS_UNTIL_AWAY
    await _play(work, table, deal, choose_card(Level.PLAIN, view, work.random), by_computer=True)
    if sitter.away and table.is_under_way:
        await work.emit(SeatTimedOut(table, view.seat))
        await watch_absent_sides(work, table)


async def computer_plays(work: Work, deadline: Deadline) -> None:
    table = await work.tx.tables.get(deadline.subject)
    deal = await work.tx.deals.latest(table)
    view = seat_view(deal, deal.trick.next_seat)
    level = table.seats[view.seat].level or Level.PLAIN  # So that leaving never pays.
    if level is Level.STRONG:
        seed = work.random.getrandbits(32)
        card = work.outside(deal.move, lambda: work.thinker.choose(level, view, seed))
    else:
        card = choose_card(level, view, work.random)
    await _play(work, table, deal, card, by_computer=True)


async def _play(work: Work, table: Table, deal: Deal, card: Card, *, by_computer: bool) -> None:
    seat = deal.trick.next_seat
    await work.tx.deals.add_move(table, deal.move, card, by_computer)
    table.seats[seat].has_had_turn = True
    deal = deal.play(seat, card)
    if deal.is_over:
        table.count_deal(deal.points)
        if table.has_signals:
            await work.tx.deals.file_signals(table)
        await work.emit(DealEnded(table))
    await proceed(work, table, deal, played=seat)
