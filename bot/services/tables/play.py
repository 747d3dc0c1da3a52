"""A turn at a table: the move, by a person or the computer; its clock; signals and hints."""

from dataclasses import dataclass

from bot import limits
from bot.services import errors, members
from bot.services.events import (
    ClockChanged,
    DealEnded,
    MasterIsLate,
    PartnerRevealed,
    ReminderDue,
    SeatTimedOut,
    SignalReceived,
)
from bot.services.tables.flow import (
    TIME_OUTS_UNTIL_AWAY,
    TableDeadline,
    proceed,
    start_next_deal,
    stop_inviting,
    watch_absent_sides,
)
from bot.services.tables.teaching import is_taught, note_rule_read
from bot.services.work import Work
from engine.cards import Card
from engine.deal import Deal
from engine.moves import Move, Phase
from engine.players.coach import Hint
from engine.players.levels import Level, choose_move
from engine.players.plain import absent_move
from engine.players.reasons import Reason, reason_for
from engine.signals import SentSignal, Signal
from engine.view import SeatView, public_view, seat_view
from storage.deadlines import Deadline
from storage.people.groups import Group, Membership
from storage.people.people import Person
from storage.tables.tables import Status, Table

LEAST_SECONDS_LEFT = 5.0  # For a turn that comes back from a page: time to find the chat.
_MASTER_RETRY_SECONDS = 2
_MASTER_TRIES_UNTIL_LATE = 5


@dataclass(frozen=True, slots=True)
class Turn:
    """One turn of one deal. A move names its turn, so that a late or repeated one plays nothing."""

    table: int
    deal: int
    move: int


async def own_seat(work: Work, person: Person, table_id: int) -> tuple[Table, int]:
    """Returns the person's seat at a match under way, unless they were removed from its group."""
    table = await work.tx.tables.find(table_id)
    seat = table.seat_of(person.id) if table else None
    if table is None or seat is None or table.status is Status.OPEN:
        raise errors.NotYourTable
    if not table.is_under_way:
        raise errors.MatchOver
    if table.group and table.seats[seat].away:
        membership = await members.look_up(work, table.group, person.id)
        if membership is not Membership.LEFT:  # Leaving the group need not mean leaving the match.
            members.check_membership(table.group, person.id, membership)
    return table, seat


async def check_table_limit(work: Work, person: Person, group: Group | None) -> None:
    """Refuses someone who is present at too many casual tables, or at one in that group."""
    tables = await work.tx.tables.of_person(person.id)
    casual = [table for table in tables if table.is_casual and not table.day]
    present = [table for table in casual if table.has_present(person.id)]
    if group and any(table.group and table.group.id == group.id for table in present):
        raise errors.SeatedElsewhere
    if len(present) >= limits.TABLES_PER_PERSON:
        raise errors.TooManyTables


async def note_presence(work: Work, table: Table, seat: int) -> None:
    """Marks the seat's person as here, since they have acted. The caller saves the table."""
    sitter = table.seats[seat]
    if sitter.away and sitter.person and table.is_casual:  # They may have sat down elsewhere.
        await check_table_limit(work, sitter.person, table.group)
    sitter.away, sitter.time_outs, sitter.offline = False, 0, False
    if table.minds_taps:
        sitter.tapped_at = work.now
    await stop_inviting(work, table, seat)


async def make_move(work: Work, person: Person, turn: Turn, move: Move) -> None:
    """Makes this person's move: a card, a bid, a pass, a monte or a suit.

    Raises `NotYourTurn`, `StaleMove`, `NotYourCard`, `MoveNotAllowed` or the like.
    """
    table, seat = await own_seat(work, person, turn.table)
    deal = await work.tx.deals.latest(table)
    if table.on_hold:
        raise errors.MatchPaused
    if deal.turn != seat:
        raise errors.NotYourTurn
    if (turn.deal, turn.move) != (table.deal_number, deal.move):
        raise errors.StaleMove
    if isinstance(move, Card) and deal.phase is Phase.PLAY:
        if move not in deal.hand(seat):
            raise errors.NotYourCard
    elif move not in seat_view(deal, seat).legal_moves:
        raise errors.MoveNotAllowed
    if is_taught(table, seat):
        await note_rule_read(work, table, seat_view(deal, seat))
    was_away = table.seats[seat].away
    await note_presence(work, table, seat)
    await _make(work, table, deal, seat, move, by_computer=False)
    if was_away:
        await watch_absent_sides(work, table)


async def ask_for_deal(work: Work, person: Person, table_id: int, after: int) -> None:
    """Deals again for a lone player. Asking twice after the same deal deals once."""
    table, _ = await own_seat(work, person, table_id)
    if after < table.deal_number:
        return
    if not table.may_ask_for_deal:
        raise errors.NotAvailable
    await start_next_deal(work, table)


async def has_made(work: Work, person: Person, turn: Turn, move: Move) -> bool:
    """Returns whether that very move has been made from this person's seat, in that turn."""
    table = await work.tx.tables.find(turn.table)
    if table is None or not 1 <= turn.deal <= table.deal_number:
        return False
    deal = (await work.tx.deals.get(table, turn.deal)).deal
    if turn.move >= deal.move or deal.moves[turn.move] != move:
        return False
    return deal.before(turn.move).turn == table.seat_of(person.id)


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
    for partner in table.variant.teammates(seat):
        await work.emit(SignalReceived(table, partner, has_turn=view.public.turn == partner))


async def hint(work: Work, person: Person, table_id: int) -> tuple[Hint, Reason]:
    """Returns the move that the strong player would choose in a private game, and why."""
    table, seat = await own_seat(work, person, table_id)
    if not table.is_solo:
        raise errors.NoDailyHints if table.day else errors.NoHints
    view, _ = await work.tx.deals.seen_from(table, seat)
    if not view.has_turn:
        raise errors.NotYourTurn
    turn = (table.id, table.deal_number, view.public.move)
    found = work.outside(turn, lambda: work.thinker.hint(view, seed=hash(turn)))
    if found is None:
        raise errors.CoachBusy
    return found, reason_for(view, found.move)


def seconds_to_start_with(table: Table, seat: int) -> float | None:
    """Returns the time that the seat's clock will start with, or None if there is no clock."""
    seconds = table.seconds_for_turn(seat)
    if seconds is None or table.seconds_left is None:
        return seconds
    return max(table.seconds_left, LEAST_SECONDS_LEFT)


async def start_clock(work: Work, turn: Turn, seconds_ago: float = 0) -> None:
    """Starts the clock of a turn that has been shown to its player, unless it is running."""
    table = await work.tx.tables.get(turn.table)
    if table.status is not Status.PLAYING or table.clock_started or table.deal_number != turn.deal:
        return
    deal = await work.tx.deals.latest(table)
    if deal.turn is None or deal.move != turn.move or table.seats[deal.turn].away:
        return
    if table.clock_paused or (seconds := seconds_to_start_with(table, deal.turn)) is None:
        return
    seconds -= seconds_ago
    await work.tx.tables.start_clock(table)
    await work.emit(ClockChanged(table, work.now + seconds))
    await work.schedule(TableDeadline.TURN, table.id, seconds, players_time=True)
    # A page needs no reminder, and a turn that came back from one has just rung.
    if table.seconds_left is None and not table.seats[deal.turn].on_page:
        await work.schedule(TableDeadline.REMINDER, table.id, seconds / 2, players_time=True)


async def remind(work: Work, deadline: Deadline) -> None:
    table, _, view = await _turn_at(work, deadline.subject)
    await work.emit(ReminderDue(table, view.seat))


async def time_runs_out(work: Work, deadline: Deadline) -> None:
    table, deal, view = await _turn_at(work, deadline.subject)
    sitter = table.seats[view.seat]
    # With the clock off only the no-show time can run out, and no second time-out would follow.
    sitter.time_outs += 1 if table.turn_seconds else TIME_OUTS_UNTIL_AWAY
    sitter.away = sitter.time_outs >= TIME_OUTS_UNTIL_AWAY
    await _make(work, table, deal, view.seat, absent_move(view), by_computer=True)
    if sitter.away and table.is_under_way:
        await work.emit(SeatTimedOut(table, view.seat))
        await watch_absent_sides(work, table)


async def computer_plays(work: Work, deadline: Deadline) -> None:
    table, deal, view = await _turn_at(work, deadline.subject)
    level = table.seats[view.seat].level
    if level is None:  # It stands in for a person, so plainly that leaving never pays.
        move = absent_move(view)
    elif day := table.day:
        found = work.outside(deal.move, lambda: work.thinker.full_strength(view, seed=day))
        if found is None:
            await _wait_for_master(work, table, tries=int(deadline.detail or 0) + 1)
            return
        move = found
    elif level is Level.STRONG:
        seed = work.random.getrandbits(32)
        move = work.outside(deal.move, lambda: work.thinker.choose(level, view, seed))
    else:
        move = choose_move(level, view, work.random)
    await _make(work, table, deal, view.seat, move, by_computer=True)


async def _wait_for_master(work: Work, table: Table, tries: int) -> None:
    """Tries the turn again later, since no weaker level may play the deal of the day."""
    await work.schedule(TableDeadline.COMPUTER, table.id, _MASTER_RETRY_SECONDS, detail=str(tries))
    if tries == _MASTER_TRIES_UNTIL_LATE:
        await work.emit(MasterIsLate(table))


async def _turn_at(work: Work, table_id: int) -> tuple[Table, Deal, SeatView]:
    """Returns the table, its deal in play, and the view of the seat that has the turn."""
    table = await work.tx.tables.get(table_id)
    deal = await work.tx.deals.latest(table)
    assert deal.turn is not None
    return table, deal, seat_view(deal, deal.turn)


async def _make(
    work: Work, table: Table, deal: Deal, seat: int, move: Move, *, by_computer: bool
) -> None:
    before, deal = deal, await work.tx.deals.add_move(table, move, by_computer)
    table.seats[seat].has_had_turn = True
    if result := deal.result:
        table.count_deal(result)
        if table.has_signals:
            await work.tx.deals.file_signals(table)
        await work.emit(DealEnded(table))
    elif deal.auction and (caller := deal.auction.caller) is not None:
        partner = public_view(deal).called_partner
        if partner is not None and public_view(before).called_partner is None:
            await work.emit(PartnerRevealed(table, partner, caller))
    await proceed(work, table, deal, played=seat)
