"""What a table does next. It follows from the stored state alone, whatever changed that."""

from collections.abc import Collection

from bot.services import timers
from bot.services.ending import end_table
from bot.services.events import TableDeserted
from bot.services.showing import show_table
from bot.services.timers import TURN_TIMERS, TableTimer
from bot.services.work import Work
from engine.cards import shuffled
from engine.deal import Deal
from engine.fingerprint import SALT_DIGITS
from engine.players.levels import Level
from engine.players.signalling import signal_to_send
from engine.rules import across_from
from engine.signals import SentSignal
from engine.view import seat_view
from storage.messages import Urgency
from storage.table import Ending, Status, Table


async def start_match(work: Work, table: Table) -> None:
    """The table must be full, and stored."""
    if any(seat.level is Level.STRONG for seat in table.seats.values()) or not table.group:
        work.thinker.warm_up()
    table.status = Status.PLAYING
    deal = await _deal_cards(work, table)
    await proceed(work, table, deal, reposts=range(table.players), in_group=Urgency.ANSWER)
    await watch_absent_sides(work, table)


async def start_next_deal(work: Work, table: Table) -> None:
    await proceed(work, table, await _deal_cards(work, table))


async def proceed(
    work: Work,
    table: Table,
    deal: Deal,
    *,
    played: int | None = None,
    reposts: Collection[int] = (),
    in_group: Urgency = Urgency.SPARE,
) -> None:
    """Starts the next step afresh, saves the table and marks its messages."""
    await work.tx.deadlines.clear(table.id, *TURN_TIMERS)
    winner = table.match.winner
    # In a tournament, the computer never carries a pair that has left into the next round.
    if winner is not None and (table.is_casual or not table.side_is_away(winner)):
        await end_table(work, table, Ending.PLAYED, winner)
        return
    was_paused, table.clock_started = table.status is Status.PAUSED, False
    table.status = Status.PAUSED if table.on_hold or table.everyone_is_away else Status.PLAYING
    await work.tx.tables.save(table)
    urgencies = {} if played is None else {played: Urgency.OWN_HAND}
    if table.status is Status.PAUSED:
        await _pause(work, table, newly=not was_paused)
    elif deal.turn is None:
        if winner is None:
            await work.schedule(TableTimer.NEXT_DEAL, table.id, _between_deals(table))
        urgencies = dict.fromkeys(table.seats, Urgency.OWN_HAND)
    elif table.seats[deal.turn].level or table.seats[deal.turn].away:
        await work.schedule(TableTimer.COMPUTER, table.id, _computer_seconds(table, deal))
    else:
        urgencies[deal.turn] = Urgency.TURN
        await _let_computer_signal(work, table, deal)
        if _needs_a_sound(work, table, deal.turn):
            reposts = {*reposts, deal.turn}
        if table.turn_seconds is None and table.is_casual:
            await work.schedule(TableTimer.EXPIRY, table.id, timers.CLOCKLESS_SECONDS)
    await show_table(work, table, urgencies, reposts=reposts, in_group=in_group)


async def watch_absent_sides(work: Work, table: Table) -> None:
    """In a tournament, a pair that stays away forfeits, unless the other is away too."""
    if table.no_show_seconds is None or not table.is_under_way:
        return
    seconds = max(table.no_show_seconds, table.turn_seconds or 0)
    for side in (0, 1):
        if table.side_is_away(side) and not table.side_is_away(1 - side) and not table.on_hold:
            await work.schedule(
                TableTimer.FORFEIT,
                table.id,
                seconds,
                detail=str(side),
                players_time=True,
                replace=False,
            )
        else:
            await work.tx.deadlines.clear(table.id, TableTimer.FORFEIT, detail=str(side))


async def _deal_cards(work: Work, table: Table) -> Deal:
    table.deal_number += 1
    dealer = table.match.next_dealer(table.players)
    deal = Deal.start(shuffled(work.random), table.players, dealer, table.options)
    await work.tx.deals.add(table, deal, salt=work.random.randbytes(SALT_DIGITS // 2).hex())
    return deal


async def _pause(work: Work, table: Table, *, newly: bool) -> None:
    if table.is_casual:
        await work.schedule(TableTimer.EXPIRY, table.id, timers.PAUSED_SECONDS, players_time=True)
    if newly and not table.on_hold:
        await work.emit(TableDeserted(table))


def _between_deals(table: Table) -> float:
    return timers.BETWEEN_DEALS_SECONDS if any(table.people()) else timers.UNWATCHED_SECONDS


def _computer_seconds(table: Table, deal: Deal) -> float:
    if not any(table.people()):
        return timers.UNWATCHED_SECONDS
    if table.seats[deal.trick.next_seat].away:
        return timers.STAND_IN_SECONDS
    return timers.COMPUTER_SECONDS if deal.trick.cards else timers.COMPUTER_LEAD_SECONDS


def _needs_a_sound(work: Work, table: Table, seat: int) -> bool:
    """An edit makes none, and with a long clock the reminder would come far too late."""
    is_slow = table.turn_seconds is None or table.turn_seconds >= timers.LONG_CLOCK_SECONDS
    tapped_at = table.seats[seat].tapped_at
    return is_slow and (tapped_at is None or work.now - tapped_at > timers.ATTENTION_SECONDS)


async def _let_computer_signal(work: Work, table: Table, deal: Deal) -> None:
    """It signals as its partner's turn comes, so the signal costs no message of its own."""
    if not table.has_signals:
        return
    partner = across_from(deal.trick.next_seat)
    if table.seats[partner].level and (signal := signal_to_send(seat_view(deal, partner))):
        await work.tx.deals.add_signal(table, SentSignal(partner, deal.move, signal))
