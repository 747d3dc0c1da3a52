"""Which of a table's messages each event makes stale, and how urgently."""

from collections.abc import Collection, Mapping

from bot.chat.tables.buttons import Concede
from bot.chat.tables.hand import Hand
from bot.chat.tables.look_back import CoachReview
from bot.chat.tables.screens import DealResult, GroupTable, MatchResult, SeatOffer
from bot.chat.tables.text import SeatName, SideName, TableName
from bot.chat.ui.notice import News, Notice, confirmation, say
from bot.chat.ui.screen import Destination, Screen, refresh, resend, show, show_privately, showing
from bot.services import events
from bot.services.tables.absence import take_back_first_deal
from bot.services.work import Work
from storage.chat.messages import Urgency
from storage.tables.reviews import Review
from storage.tables.tables import Status, Table

_ATTENTION_SECONDS = 60


async def lobby_changed(work: Work, event: events.LobbyChanged) -> None:
    table = event.table
    await show_in_group(work, table, GroupTable(table=table.id))
    if table.is_for_friends:  # Someone sitting down must not close the opener's menu.
        await _show_table(work, table, dict.fromkeys(table.seats, Urgency.ANSWER))


async def player_removed(work: Work, event: events.PlayerRemoved) -> None:
    words = say("Whoever opened the table has removed you from it.")
    await show_privately(work, Notice(words=words), [event.person.id])


async def talk_changed(work: Work, event: events.TalkChanged) -> None:
    """Shows the talk with what is left of the flood limits, so that no turn waits for it."""
    if event.table.status is not Status.ENDED:
        await refresh(work, hand := Hand(table=event.table.id), Urgency.SPARE)
        if event.said:  # Its speaker is watching for it.
            to = Destination(event.said.person_id)
            own = showing(work, hand, to, Urgency.OWN_HAND, keeps_screen=True)
            await work.tx.messages.show(own)


async def muting_changed(work: Work, event: events.MutingChanged) -> None:
    to = Destination(event.person.id)
    for table in await work.tx.tables.of_person(event.person.id):
        hand = showing(work, Hand(table=table.id), to, Urgency.OWN_HAND, keeps_screen=True)
        await work.tx.messages.show(hand)


async def show_own_place(work: Work, event: events.SatOrStood | events.SeatKept) -> None:
    """Shows the message that will hold their cards, which also tests that their chat is open."""
    await show(work, Hand(table=event.table.id), Destination(event.person.id))


async def rematch_grown(work: Work, event: events.RematchGrown) -> None:
    """Tells those who had sat down for the smaller game, and rewords the others' invitations."""
    table, people = event.table, dict(event.table.people())
    name = SeatName(table=table.id, seat=event.seat, person=people.pop(event.seat).id)
    words = say(
        "🙋 {name} has changed the rematch to the game for {players}. /leave gives up your seat.",
        name=name,
        players=table.players,
    )
    await show_privately(work, Notice(words=words), [person.id for person in people.values()])
    await refresh(work, Hand(table=table.id))


async def latecomer_left_out(work: Work, event: events.LatecomerLeftOut) -> None:
    words = say(
        "The rematch in {title} has started without you. “Join next” asks its players again.",
        title=TableName(table=event.table.id, form="outside"),
    )
    await show_privately(work, Notice(words=words), [event.person_id])


async def kept_seats_freed(work: Work, event: events.KeptSeatsFreed) -> None:
    await refresh(work, Hand(table=event.table.id))
    await show_in_group(work, event.table, GroupTable(table=event.table.id))


async def table_advanced(work: Work, event: events.TableAdvanced) -> None:
    table, turn = event.table, event.turn
    if not event.beginning and table.is_all_on_pages:
        await _show_table(work, table, {}, in_group=Urgency.UNWATCHED)
        return
    resent = set(table.seats) if event.beginning else set()
    urgencies = dict.fromkeys(resent, Urgency.ANSWER)
    if event.played is not None:
        urgencies[event.played] = Urgency.OWN_HAND
    if turn is None and table.status is Status.PLAYING:
        urgencies = dict.fromkeys(table.seats, Urgency.OWN_HAND)
    elif turn is not None and table.awaits_person(turn):
        urgencies[turn] = Urgency.TURN
        if _is_looking_elsewhere(table, turn, work.now):
            resent.add(turn)
    is_new = event.beginning is events.Beginning.NEW_MATCH
    in_group = Urgency.ANSWER if is_new else Urgency.SPARE
    done = table.seats if turn is None else [] if event.played is None else [event.played]
    await _show_table(work, table, urgencies, resent, in_group, menus_closed=done)


async def deal_ended(work: Work, event: events.DealEnded) -> None:
    """Posts a deal's result in the group, unless it was void: the live messages tell of that."""
    table = event.table
    if table.is_casual and not table.match.is_over and table.deal_number not in table.totals.void:
        await show_in_group(work, table, DealResult.of(table))


async def partner_revealed(work: Work, event: events.PartnerRevealed) -> None:
    table = event.table
    partner, caller = (SideName(table=table.id, seat=n) for n in (event.seat, event.caller))
    if event.seat == event.caller:
        words = say("🎭 The called card falls: <b>{name}</b> is playing alone!", name=caller)
    else:
        words = say(
            "🎭 The called card falls: <b>{partner}</b> is {caller}'s partner!",
            partner=partner,
            caller=caller,
        )
    await show_in_group(work, table, News(words=words, silent=True))
    await refresh(work, Hand(table=table.id), Urgency.OWN_HAND)


async def deal_taken_back(work: Work, event: events.DealTakenBack) -> None:
    await refresh(work, Hand(table=event.table.id))


async def table_ended(work: Work, event: events.TableEnded) -> None:
    table = event.table
    if table.has_result and table.is_casual:
        await show_in_group(work, table, MatchResult(table=table.id))
    if not table.deal_number:  # A rematch's questions go with it.
        await refresh(work, Hand(table=table.id))
    await _show_table(work, table, dict.fromkeys(table.seats, Urgency.ANSWER), (), Urgency.ANSWER)


async def seat_changed(work: Work, event: events.SeatChanged) -> None:
    await _show_table(work, event.table, {event.seat: Urgency.ANSWER})


async def needs_a_sound(work: Work, event: events.SeatEvent) -> None:
    sitter = event.table.seats[event.seat]
    if sitter.person and not sitter.on_page:
        await resend_hand(work, event.table, sitter.person.id)


async def presence_changed(work: Work, event: events.PresenceChanged) -> None:
    """Updates the hand. One that comes back from the page rings if the table waits for it."""
    table, sitter = event.table, event.table.seats[event.seat]
    if sitter.person is None or not sitter.person.reachable:
        return
    hand, to = Hand(table=table.id), Destination(sitter.person.id)
    may_be_awaited = not sitter.on_page and table.awaits_person(event.seat)
    if may_be_awaited and (await work.tx.deals.latest(table)).turn == event.seat:
        await resend(work, hand, to, Urgency.TURN)
    else:
        await show(work, hand, to, Urgency.OWN_HAND)


async def concession_proposed(work: Work, event: events.ConcessionProposed) -> None:
    table, people = event.table, dict(event.table.people())
    name = SeatName(table=table.id, seat=event.by, person=people[event.by].id)
    question = say("{name} would give the match to the other side. Do you agree?", name=name)
    yes = Concede(table=table.id, confirmed=True)
    notice = confirmation(question, say("🏳 Yes, concede"), yes, say("Play on"))
    await show_privately(work, notice, [people[event.seat].id])


async def substitute_invited(work: Work, event: events.SubstituteInvited) -> None:
    table, offer = event.table, SeatOffer(table=event.table.id, seat=event.seat)
    await show_in_group(work, table, offer)
    if table.is_for_friends:
        waiting = [p.id for n, p in table.people() if event.seat in table.missed_by(n)]
        await show_privately(work, offer, filter(table.has_present, waiting))


async def substitute_not_needed(work: Work, event: events.SubstituteNotNeeded) -> None:
    await refresh(work, SeatOffer(table=event.table.id, seat=event.seat))


async def seat_handed_over(work: Work, event: events.SeatHandedOver) -> None:
    """Refreshes every hand, including that of the player who gave up the seat."""
    await refresh(work, Hand(table=event.table.id), Urgency.OWN_HAND)


async def seat_taken(work: Work, event: events.SeatTaken) -> None:
    table, seat = event.table, event.seat
    name = SeatName(table=table.id, seat=seat, person=dict(table.people())[seat].id)
    absent = SeatName(table=table.id, seat=seat, person=event.leaving.id)
    words = say("🔄 {name} takes over from {absent}.", name=name, absent=absent)
    await show_in_group(work, table, News(words=words))
    if table.is_for_friends:
        others = [p.id for n, p in table.people() if n != seat and not table.seats[n].on_page]
        await show_privately(work, News(words=words, silent=True), others)


async def signal_received(work: Work, event: events.SignalReceived) -> None:
    sitter = event.table.seats[event.seat]
    if (person := sitter.person) and person.reachable and not sitter.on_page:
        # A signal is shown in their hand, and is less urgent than any turn.
        urgency = Urgency.ANSWER if event.has_turn else Urgency.OWN_HAND
        hand, to = Hand(table=event.table.id), Destination(person.id)
        await work.tx.messages.show(showing(work, hand, to, urgency, keeps_screen=True))


async def review_ready(work: Work, event: events.ReviewReady) -> None:
    await _show_review(work, event.review, CoachReview(review=event.review.id))


async def review_failed(work: Work, event: events.ReviewFailed) -> None:
    deal = (await work.tx.tables.get(event.review.table_id)).ordinal(event.review.deal)
    sorry = say(
        "🔎 The coach is too busy to review deal {deal} now. Please ask again later.", deal=deal
    )
    await _show_review(work, event.review, Notice(words=sorry))


async def _show_review(work: Work, review: Review, screen: Screen) -> None:
    table = await work.tx.tables.get(review.table_id)
    seat = table.seat_of(review.person_id)
    if seat is None or not table.seats[seat].on_page:
        await show_privately(work, screen, [review.person_id])


async def person_reachable(work: Work, event: events.PersonReachable) -> None:
    """Brings their chat up to date, which it was not while they had the bot blocked."""
    await work.tx.messages.refresh_chat(event.person_id, Urgency.ANSWER, work.now)
    for table in await work.tx.tables.of_person(event.person_id):
        await show(work, Hand(table=table.id), Destination(event.person_id))


async def person_lost(work: Work, event: events.PersonLost) -> None:
    """Reopens each table at which this person's first cards could not be delivered."""
    for table in await work.tx.tables.of_person(event.person_id):
        hand = await work.tx.messages.find(Hand(table=table.id).key, event.person_id)
        if hand and hand.message_id is None:
            await take_back_first_deal(work, table)


async def show_in_group(work: Work, table: Table, screen: Screen) -> None:
    if table.group:
        await show(work, screen, Destination(table.group.chat_id, table.thread_id))


async def resend_hand(work: Work, table: Table, person_id: int) -> None:
    is_awaited = table.status is Status.PLAYING
    is_awaited = is_awaited and (await work.tx.deals.latest(table)).turn == table.seat_of(person_id)
    urgency = Urgency.TURN if is_awaited else Urgency.ANSWER
    await resend(work, Hand(table=table.id), Destination(person_id), urgency)


async def _show_table(
    work: Work,
    table: Table,
    urgencies: Mapping[int, Urgency],
    resent: Collection[int] = (),
    in_group: Urgency = Urgency.SPARE,
    menus_closed: Collection[int] = (),
) -> None:
    """Shows every hand, by default as something that can wait, and the group's message.

    Another player's move must not close a menu that is open in a hand.
    """
    showings = [
        showing(
            work,
            Hand(table=table.id),
            Destination(p.id),
            urgencies.get(n, Urgency.SPARE),
            resend=n in resent,
            keeps_screen=n not in menus_closed,
        )
        for n, p in table.people()
        if p.reachable and not table.seats[n].on_page
    ]
    if table.group and table.is_casual:  # A tournament has its own messages in the group.
        to = Destination(table.group.chat_id, table.thread_id)
        showings.append(showing(work, GroupTable(table=table.id), to, in_group))
    await work.tx.messages.show(*showings)


def _is_looking_elsewhere(table: Table, seat: int, now: float) -> bool:
    """Returns whether a turn needs a sound, since the reminder of a long clock comes too late."""
    tapped_at = table.seats[seat].tapped_at
    return table.has_slow_clock and (tapped_at is None or now - tapped_at > _ATTENTION_SECONDS)
