"""Playing a card: by a tap, by the computer, or because time ran out."""

from bot.screens.actions import PlayCard
from bot.screens.drawing import TurnShown
from bot.screens.notice import News
from bot.screens.table_text import TableText
from bot.services import timers
from bot.services.events import DealEnded
from bot.services.flow import proceed, start_next_deal, watch_absent_sides
from bot.services.refusal import Refusal
from bot.services.showing import casual_place, resend_hand, withdraw_call
from bot.services.timers import TableTimer
from bot.services.work import Work
from engine.cards import Card
from engine.deal import Deal
from engine.players.levels import Level, choose_card
from engine.view import seat_view
from storage.deadlines import Deadline
from storage.people import Person
from storage.table import Status, Table


async def own_seat(work: Work, person: Person, table_id: int) -> tuple[Table, int]:
    """The person's seat at a match that is under way."""
    table = await work.tx.tables.find(table_id)
    seat = table.seat_of(person.id) if table else None
    if table is None or seat is None or table.status is Status.OPEN:
        raise Refusal(lambda t: t("You aren't playing at that table."))
    if not table.is_under_way:
        raise Refusal(lambda t: t("That match is over."))
    return table, seat


async def note_presence(work: Work, table: Table, seat: int) -> None:
    """The seat's person has tapped, so they are here. The caller saves the table."""
    sitter = table.seats[seat]
    sitter.away, sitter.time_outs, sitter.tapped_at = False, 0, work.now
    await withdraw_call(work, table, seat)


async def play_card(work: Work, person: Person, tap: PlayCard) -> Card:
    table, seat = await own_seat(work, person, tap.table)
    deal = await work.tx.deals.latest(table)
    if table.on_hold:
        raise Refusal(lambda t: t("The match is paused."))
    if deal.turn != seat:
        raise Refusal(lambda t: t("It isn't your turn."))
    if (tap.deal, tap.move) != (table.deal_number, deal.move):
        raise Refusal(
            lambda t: t("The table has moved on since that button. Use your newest cards.")
        )
    card = next((card for card in deal.hand(seat) if str(card) == tap.card), None)
    if card is None:
        raise Refusal(lambda t: t("You don't hold that card."))
    was_away = table.seats[seat].away
    await note_presence(work, table, seat)
    await _play(work, table, deal, card, by_computer=False)
    if was_away:
        await watch_absent_sides(work, table)
    return card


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


async def time_runs_out(work: Work, deadline: Deadline) -> None:
    table = await work.tx.tables.get(deadline.subject)
    deal = await work.tx.deals.latest(table)
    view = seat_view(deal, deal.trick.next_seat)
    sitter = table.seats[view.seat]
    sitter.time_outs += 1
    sitter.away = sitter.time_outs >= timers.TIME_OUTS_UNTIL_AWAY
    await _play(work, table, deal, choose_card(Level.PLAIN, view, work.random), by_computer=True)
    if sitter.away and sitter.person and table.is_under_way:
        await resend_hand(work, table, sitter.person.id)
        await watch_absent_sides(work, table)


async def start_clock(work: Work, turn: TurnShown) -> None:
    """Telegram has accepted the message that shows this turn."""
    table = await work.tx.tables.get(turn.table)
    if table.status is not Status.PLAYING or table.clock_started or table.deal_number != turn.deal:
        return
    deal = await work.tx.deals.latest(table)
    seconds = table.seconds_for_turn(deal.trick.next_seat)
    if deal.move != turn.move or seconds is None or table.seats[deal.trick.next_seat].away:
        return
    await work.tx.tables.start_clock(table)
    await work.schedule(TableTimer.TURN, table.id, seconds, players_time=True)
    await work.schedule(TableTimer.REMINDER, table.id, seconds / 2, players_time=True)


async def remind(work: Work, deadline: Deadline) -> None:
    table = await work.tx.tables.get(deadline.subject)
    person = table.seats[(await work.tx.deals.latest(table)).trick.next_seat].person
    assert person is not None
    await resend_hand(work, table, person.id)


async def deal_again(work: Work, deadline: Deadline) -> None:
    await start_next_deal(work, await work.tx.tables.get(deadline.subject))


async def _play(work: Work, table: Table, deal: Deal, card: Card, *, by_computer: bool) -> None:
    seat = deal.trick.next_seat
    await work.tx.deals.add_move(table, deal.move, card, by_computer)
    table.seats[seat].has_had_turn = True
    deal = deal.play(seat, card)
    if deal.is_over:
        await _count(work, table, deal)
    await proceed(work, table, deal, played=seat)


async def _count(work: Work, table: Table, deal: Deal) -> None:
    table.count_deal(deal.points)
    await work.tx.deals.forget_signals(table)
    await work.emit(DealEnded(table))
    if table.match.winner is None and (place := casual_place(table)):
        await work.show(News.of(lambda t: TableText(t, table).deal_news()), place)
