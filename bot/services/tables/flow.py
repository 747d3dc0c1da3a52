"""What a table does next, from its first deal to its end. It follows from the stored state."""

from enum import StrEnum

from bot.services import events
from bot.services.tables.teaching import note_new_game
from bot.services.work import Work
from engine.deal import Deal
from engine.fingerprint import SALT_DIGITS
from engine.moves import Phase
from engine.players.levels import Level
from engine.players.signalling import signal_to_send
from engine.signals import SentSignal
from engine.view import seat_view
from storage.deadlines import BACKGROUND, Deadline
from storage.people.groups import Membership
from storage.people.people import Person
from storage.tables.tables import Ending, Seat, Status, Table

COMPUTER_SECONDS = 1.3  # Slow enough for a person to follow.
COMPUTER_LEAD_SECONDS = 2.2  # The last trick needs a look too.
STAND_IN_SECONDS = 0.5
UNWATCHED_SECONDS = 0.25  # At a table with no people.
BETWEEN_DEALS_SECONDS = 5.0
OFFLINE_SECONDS = 60  # The longest that a clock is paused for a player whose page is silent.
TIME_OUTS_UNTIL_AWAY = 2
ROLL_CALL_SECONDS = 20  # By then most players have tapped, and need not be asked about.
UNFILLED_SECONDS = 3600
PAUSED_SECONDS = 24 * 3600
CLOCKLESS_SECONDS = 7 * 24 * 3600  # A casual table with no clock closes after this long unplayed.


class TableDeadline(StrEnum):
    TURN = "turn"
    REMINDER = "reminder"
    OFFLINE = "offline"
    COMPUTER = "computer"
    NEXT_DEAL = "next_deal"
    EXPIRY = "expiry"
    FORFEIT = "forfeit"  # Its detail is the side that is away.
    ROLL_CALL = "roll_call"
    MIDNIGHT = "midnight"  # It ends an attempt at the deal of the day.


_OUTLASTING_A_TURN = (TableDeadline.FORFEIT, TableDeadline.ROLL_CALL, TableDeadline.MIDNIGHT)
_ENDING_WITH_A_TURN = tuple(kind for kind in TableDeadline if kind not in _OUTLASTING_A_TURN)


async def start_match(work: Work, table: Table) -> None:
    """Deals the first cards. The table must be full, and stored."""
    if any(seat.level is Level.STRONG for seat in table.seats.values()) or table.is_solo:
        work.thinker.warm_up()
    await note_new_game(work, table)
    table.status = Status.PLAYING
    await proceed(work, table, await _deal_cards(work, table), beginning=events.Beginning.NEW_MATCH)
    await _plan_roll_call(work, table)
    await watch_absent_sides(work, table)


async def start_next_deal(work: Work, table: Table) -> None:
    await proceed(work, table, await _deal_cards(work, table))


async def proceed(
    work: Work,
    table: Table,
    deal: Deal,
    *,
    played: int | None = None,
    beginning: events.Beginning | None = None,
) -> None:
    """Saves the table, and starts its next step afresh: a turn, a new deal, a pause or the end."""
    await work.tx.deadlines.clear(table.id, *_ENDING_WITH_A_TURN)
    if deal.is_over and _ends_now(table):
        await end_table(work, table, Ending.PLAYED, table.match.winner)
        return
    was_paused, table.clock_started = table.status is Status.PAUSED, False
    table.seconds_left, table.clock_paused = None, False
    table.status = Status.PAUSED if table.on_hold or table.everyone_is_away else Status.PLAYING
    if deal.turn is not None:
        await pause_clock_if_offline(work, table, deal.turn, since=work.now)
    await work.tx.tables.save(table)
    if table.status is Status.PAUSED:
        await _pause(work, table, newly=not was_paused)
    elif (turn := deal.turn) is None:
        await plan_next_deal(work, table)
    elif table.awaits_person(turn):
        deal = await _let_computers_signal(work, table, deal, turn)
        if table.turn_seconds is None and table.is_casual:
            await work.schedule(
                TableDeadline.EXPIRY, table.id, CLOCKLESS_SECONDS, players_time=True
            )
    else:
        seconds = _computer_seconds(table.seats[turn], deal)
        await _after(work, table, TableDeadline.COMPUTER, seconds)
    await work.emit(events.TableAdvanced(table, deal.turn, played, beginning, deal))


async def plan_next_deal(work: Work, table: Table) -> None:
    """Times the next deal, if one is to come. A lone player's waits for a tap on the page."""
    if not table.is_between_deals:
        return
    if table.may_ask_for_deal and any(seat.on_page for seat in table.seats.values()):
        await work.tx.deadlines.clear(table.id, TableDeadline.NEXT_DEAL)
        await work.schedule(TableDeadline.EXPIRY, table.id, CLOCKLESS_SECONDS, players_time=True)
    else:
        await _after(work, table, TableDeadline.NEXT_DEAL, BETWEEN_DEALS_SECONDS)


async def pause_clock_if_offline(work: Work, table: Table, turn: int, since: float) -> None:
    """Keeps a stopped clock from starting while its player is offline. The caller saves."""
    sitter = table.seats[turn]
    if sitter.offline and table.awaits_person(turn) and table.may_pause_clock(turn):
        table.clock_paused, sitter.paused_in_deal = True, table.deal_number
        seconds = since + OFFLINE_SECONDS - work.now
        await work.schedule(TableDeadline.OFFLINE, table.id, seconds, players_time=True)


async def watch_absent_sides(work: Work, table: Table) -> None:
    """Times the forfeit of a tournament's side that is away, unless the other is away too."""
    if table.no_show_seconds is None or not table.is_under_way:
        return
    kind, seconds = TableDeadline.FORFEIT, max(table.no_show_seconds, table.turn_seconds or 0)
    for side in (0, 1):
        if table.side_is_away(side) and not table.side_is_away(1 - side) and not table.on_hold:
            await work.schedule(
                kind, table.id, seconds, detail=str(side), players_time=True, replace=False
            )
        else:
            await work.tx.deadlines.clear(table.id, kind, detail=str(side))


async def set_hold(work: Work, table: Table, *, on_hold: bool) -> None:
    """Stops a match for an organiser, or lets it go on with a whole new clock for the turn."""
    if table.is_under_way and table.on_hold != on_hold:
        table.on_hold = on_hold
        table.status = Status.PLAYING  # One deserted meanwhile then pauses anew, and says so.
        await proceed(work, table, await work.tx.deals.latest(table))
        await watch_absent_sides(work, table)


async def end_table(work: Work, table: Table, ending: Ending, winner: int | None = None) -> None:
    table.status, table.ending, table.winner = Status.ENDED, ending, winner
    table.ended_at = work.now
    for seat in table.seats:
        await stop_inviting(work, table, seat)
    await work.tx.tables.save(table)
    await work.tx.deadlines.clear(table.id, *TableDeadline)
    await work.emit(events.TableEnded(table))


async def reopen(work: Work, table: Table) -> None:
    """Goes on with a match that ended before it was played out. Only those who left stay away."""
    table.status, table.ending, table.winner, table.ended_at = Status.PLAYING, None, None, None
    for seat, person in table.people():
        sitter = table.seats[seat]
        sitter.away = has_left(sitter) or not await is_around(work, table, person)
        sitter.time_outs, sitter.has_had_turn = 0, False
    await work.emit(events.TableReopened(table))
    await _plan_roll_call(work, table)
    await proceed(
        work, table, await work.tx.deals.latest(table), beginning=events.Beginning.RESUMED
    )
    await watch_absent_sides(work, table)


def has_left(seat: Seat) -> bool:
    """Returns whether the seat's person went away, rather than only running out of time."""
    return seat.away and seat.time_outs < TIME_OUTS_UNTIL_AWAY


async def is_around(work: Work, table: Table, person: Person) -> bool:
    """Returns whether the bot can write to them, and they have not left the table's group."""
    if table.group and await work.tx.groups.membership(table.group.id, person.id) != Membership.IN:
        return False
    return person.reachable


async def stop_inviting(work: Work, table: Table, seat: int) -> None:
    """Ends the seat's invitation to a substitute, if it has one. The caller saves the table."""
    if table.seats[seat].substitute_invited:
        table.seats[seat].substitute_invited = False
        await work.emit(events.SubstituteNotNeeded(table, seat))


def forget_concessions(table: Table) -> None:
    """Drops the offers to concede, at a new deal or a change of players. The caller saves."""
    for seat in table.seats.values():
        seat.concedes = False


async def deal_again(work: Work, deadline: Deadline) -> None:
    await start_next_deal(work, await work.tx.tables.get(deadline.subject))


async def expire(work: Work, deadline: Deadline) -> None:
    await end_table(work, await work.tx.tables.get(deadline.subject), Ending.EXPIRED)


async def forfeit_absent_side(work: Work, deadline: Deadline) -> None:
    table = await work.tx.tables.get(deadline.subject)
    await end_table(work, table, Ending.FORFEITED, winner=1 - int(deadline.detail))


def _ends_now(table: Table) -> bool:
    """In a tournament, the computer never carries a pair that has left into the next round."""
    match = table.match
    return match.is_over and (table.is_casual or not all(map(table.side_is_away, match.winners)))


async def _plan_roll_call(work: Work, table: Table) -> None:
    """Plans to ask whether a tournament's players, who entered long ago, are still in the group."""
    if not table.is_casual and any(table.people()):
        await work.schedule(TableDeadline.ROLL_CALL, table.id, ROLL_CALL_SECONDS)


async def _deal_cards(work: Work, table: Table) -> Deal:
    table.deal_number += 1
    of_the_day = await work.tx.daily.deck(table.day) if table.day else None
    match, deck = table.match, of_the_day or table.variant.shuffled(work.random)
    rules = table.options, table.auction_options, match.doubled
    deal = Deal.start(deck, table.players, match.next_dealer(table.players), *rules)
    forget_concessions(table)
    await work.tx.deals.add(table, deal, salt=work.random.randbytes(SALT_DIGITS // 2).hex())
    return deal


async def _pause(work: Work, table: Table, *, newly: bool) -> None:
    if table.is_casual:
        await work.schedule(TableDeadline.EXPIRY, table.id, PAUSED_SECONDS, players_time=True)
    if newly and not table.on_hold:
        await work.emit(events.TableDeserted(table))


async def _after(work: Work, table: Table, step: TableDeadline, seconds: float) -> None:
    """Schedules the next step. Computers alone do not pause, but give way to tables with people."""
    if any(table.people()):
        await work.schedule(step, table.id, seconds)
    else:
        await work.schedule(step, table.id, UNWATCHED_SECONDS, detail=BACKGROUND)


def _computer_seconds(seat: Seat, deal: Deal) -> float:
    """Returns the computer's pause, which depends only on what all can see."""
    if seat.away:
        return STAND_IN_SECONDS
    is_leading = deal.phase is Phase.PLAY and not deal.trick.cards
    return COMPUTER_LEAD_SECONDS if is_leading else COMPUTER_SECONDS


async def _let_computers_signal(work: Work, table: Table, deal: Deal, turn: int) -> Deal:
    """Sends the computers' signals as a partner's turn comes, so that they cost no message."""
    for partner in table.variant.teammates(turn) if table.has_signals else ():
        if table.seats[partner].level and (signal := signal_to_send(seat_view(deal, partner))):
            sent = SentSignal(partner, deal.move, signal)
            await work.tx.deals.add_signal(table, sent)
            deal = deal.with_signals(sent)
    return deal
