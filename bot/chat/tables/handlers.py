"""A table's commands and buttons, from opening it to its last card."""

from bot.chat.tables import buttons
from bot.chat.tables.choosing import tables_named, tables_replied_to
from bot.chat.tables.friends import close_lobby_menu
from bot.chat.tables.hand import Hand
from bot.chat.tables.listeners import resend_hand, show_in_group
from bot.chat.tables.screens import GroupTable, SoloMenu
from bot.chat.tables.teaching import ReasonWords
from bot.chat.tables.terms import read_terms
from bot.chat.tables.text import MoveName, Percent, SideName, SignalMeaning, TableName
from bot.chat.ui.arguments import words_of
from bot.chat.ui.notice import Joined, confirmation, say, say_plural
from bot.chat.ui.request import Alert, Answer, Quietly, Refused, Request
from bot.chat.ui.screen import Destination, show, show_privately
from bot.chat.updates import Tap
from bot.services.errors import MoveNotAllowed, NotYourCard, NotYourTable
from bot.services.people.settings import group_of
from bot.services.tables import absence, lobby, play
from bot.texts.terms import card_name
from engine.cards import DECK, Card
from engine.errors import UnknownMove
from engine.match import DEFAULT_FORMAT
from engine.players.levels import Level
from engine.variants import PAIRS
from storage.people.people import Teaching
from storage.tables.tables import Status, Table

_CARDS = {str(card): card for card in DECK}
_SEATED = say("You're in. Your cards will arrive in private.")
_CLOSED = say("The table is closed.")


async def open_table(request: Request) -> Answer:
    """Handles /play. With arguments, it changes the table that its sender is still filling.

    In reply to a table that is filling, it joins that one or, with arguments, changes it.
    """
    work, person, group = request.work, request.person, request.group
    if group is None:
        target, players = read_terms(request.arguments, lobby.SOLO_TARGET, PAIRS.players)
        return await _start_solo(request, target, players, person.level)
    table = next((t for t in await tables_replied_to(request) if t.status is Status.OPEN), None)
    has_terms = bool(words_of(request.arguments))
    if table and not has_terms:
        await lobby.join(work, person, table)
        return Quietly(_SEATED)
    if has_terms and (table := table or await lobby.filling_for(work, person, group)):
        terms = read_terms(request.arguments, table.target, table.players)
        await lobby.set_format(work, person, table, *terms)
        return None
    terms = read_terms(request.arguments, DEFAULT_FORMAT.target, PAIRS.players)
    await lobby.open_table(work, person, group, request.origin.thread_id, *terms)
    return Quietly(_SEATED)


async def join_table(request: Request) -> Answer:
    """Handles /join, for the table or tournament that it points at, or else the oldest table."""
    group, thread_id = group_of(request), request.origin.thread_id
    if tables := [table for table in await tables_named(request) if table.is_casual]:
        table = min(tables, key=lambda table: table.status is not Status.OPEN)
        offered = [n for n, seat in table.seats.items() if seat.substitute_invited]
        if offered and table.is_under_way:
            return await take_seat(request, buttons.TakeSeat(table=table.id, seat=offered[0]))
        await lobby.join(request.work, request.person, table)
        return Quietly(_SEATED)
    if (await request.replied_about()).tournaments:
        return await request.routes.commands["register"](request)
    await lobby.join_oldest(request.work, request.person, group, thread_id)
    return Quietly(_SEATED)


async def join(request: Request, action: buttons.Join) -> Answer:
    table = await lobby.table_for(request.work, request, action.table)
    side = await lobby.join(request.work, request.person, table, action.side)
    if side != action.side and table.variant.sides == 2:
        return say("That side was full, so you're on the other one.")
    return Quietly(_SEATED) if table.group else None


async def join_next(request: Request, action: buttons.JoinNext) -> Answer:
    table = await lobby.table_for(request.work, request, action.table)
    await lobby.ask_for_next_match(request.work, request.person, table)
    words = say(
        "When this match ends, I'll offer its players the game for {players}.",
        players=table.players + 1,
    )
    return Alert(words)


async def add_computer(request: Request, action: buttons.AddComputer) -> None:
    table = await lobby.table_for(request.work, request, action.table)
    await lobby.add_computer(request.work, request.person, table, action.level)


async def remove_computers(request: Request, action: buttons.RemoveComputers) -> None:
    table = await lobby.table_for(request.work, request, action.table)
    await lobby.remove_computers(request.work, request.person, table)
    await close_lobby_menu(request, table)


async def show_formats(request: Request, action: buttons.ShowFormats) -> None:
    table = await lobby.table_for(request.work, request, action.table)
    lobby.check_may_arrange(request.person, table)
    await show_in_group(request.work, table, GroupTable(table=table.id, formats_shown=action.shown))


async def set_format(request: Request, action: buttons.SetFormat) -> None:
    table = await lobby.table_for(request.work, request, action.table)
    await lobby.set_format(request.work, request.person, table, action.target, action.players)
    await close_lobby_menu(request, table)


async def rematch(request: Request, action: buttons.Rematch) -> Answer:
    old = await lobby.table_for(request.work, request, action.table)
    new = await lobby.rematch(request.work, request, old, one_more=bool(action.one_more))
    if new.players != old.players + bool(action.one_more):
        return Alert(say("You're in. This rematch is the game for {players}.", players=new.players))
    return _still_waiting(new)


async def answer_rematch(request: Request, action: buttons.AnswerRematch) -> Answer:
    work, person = request.work, request.person
    table = await lobby.answer_rematch(work, person, action.table, accepts=action.accepts)
    return _still_waiting(table) if action.accepts else say("Your seat is free for someone else.")


async def free_seats(request: Request, action: buttons.FreeSeats) -> None:
    table = await lobby.table_for(request.work, request, action.table)
    lobby.check_may_arrange(request.person, table)
    await lobby.free_kept_seats(request.work, table)


async def pick_solo(request: Request, action: buttons.PickSolo) -> Answer:
    """Shows the menu for a private game. A newcomer could not choose, so theirs starts at once."""
    request.check_private()
    if request.person.teaching is Teaching.NEW:
        return await _start_solo(request, action.target, action.players, request.person.level)
    lobby.check_terms(action.target, action.players)
    shown = bool(action.formats_shown)
    await request.show(SoloMenu(target=action.target, players=action.players, formats_shown=shown))
    return None


async def start_solo(request: Request, action: buttons.StartSolo) -> Answer:
    request.check_private()
    await request.dismiss()
    return await _start_solo(request, action.target, action.players, action.level)


async def set_solo_level(request: Request, action: buttons.SetSoloLevel) -> None:
    await lobby.set_solo_level(request.work, request.person, action.table, action.level)


async def leave(request: Request, action: buttons.Leave) -> Answer:
    table = await lobby.table_for(request.work, request, action.table)
    await request.dismiss()
    await absence.leave_table(request.work, request.person, table)
    if table.is_solo:
        return Quietly(_CLOSED)  # The hand says so.
    if table.is_under_way:
        return say("You have left. The computer plays your cards until you tap “I'm back”.")
    left = say("You have left the table.")
    return Quietly(left) if request.group else left


async def close(request: Request, action: buttons.Close) -> Answer:
    table = await lobby.table_for(request.work, request, action.table)
    if await lobby.close(request.work, request, table, confirmed=action.confirmed):
        await request.dismiss()
        return _CLOSED if table.group else Quietly(_CLOSED)
    question = say("{table} is in play. Close it for everyone?", table=TableName(table=table.id))
    yes = action.but(confirmed=True)
    await request.show(confirmation(question, say("Yes, close it"), yes, say("No, keep it")))
    return None


async def play_card(request: Request, action: buttons.PlayCard) -> Answer:
    request.check_private()
    if (card := _CARDS.get(action.card)) is None:
        raise NotYourCard
    turn = play.Turn(action.table, action.deal, action.move)
    await play.make_move(request.work, request.person, turn, card)
    await _remove_stray_copy(request, action.table)
    return say("You played {card}", card=card_name(card, request.person.deck))


async def speak(request: Request, action: buttons.Speak) -> Answer:
    request.check_private()
    try:
        move = action.read()
    except UnknownMove:
        raise MoveNotAllowed from None
    turn = play.Turn(action.table, action.deal, action.move)
    await play.make_move(request.work, request.person, turn, move)
    await _remove_stray_copy(request, action.table)
    return say("You said: {move}", move=MoveName(move=str(move)))


async def show_in_hand(request: Request, action: buttons.ShowInHand) -> None:
    request.check_private()
    await play.own_seat(request.work, request.person, action.table)
    menu = Hand(table=action.table, signals=action.signals, pad=action.pad)
    await show(request.work, menu, Destination(request.person.id))


async def hand(request: Request) -> Answer:
    tables = await request.work.tx.tables.of_person(request.person.id)
    if not tables:
        raise Refused(say("You aren't at any table. /play starts a game."))
    lobby.check_reachable(request.person)
    here = [table for table in tables if table.group == request.group] if request.group else []
    named = {table.id for table in await tables_named(request)}
    about = await request.replied_about()
    meant = [
        t for t in tables if t.id in named or (not named and t.tournament_id in about.tournaments)
    ]
    for table in meant or here or tables:
        await resend_hand(request.work, table, request.person.id)
    return Quietly(say("Your cards are in our private chat."))


async def follow_hand_link(request: Request, table_id: str) -> Answer:
    for table in await request.work.tx.tables.of_person(request.person.id):
        if str(table.id) == table_id:
            await resend_hand(request.work, table, request.person.id)
            return None
    raise NotYourTable


async def come_back(request: Request, action: buttons.ComeBack) -> Answer:
    await absence.come_back(request.work, request.person, action.table)
    return say("Welcome back.")


async def invite_substitute(request: Request, action: buttons.InviteSubstitute) -> Answer:
    await absence.invite_substitute(request.work, request.person, action.table)
    table = await request.work.tx.tables.get(action.table)
    return say("I've asked in the group.") if table.group else say("Send a friend the link.")


async def take_seat(request: Request, action: buttons.TakeSeat) -> Answer:
    lobby.check_reachable(request.person)
    table = await lobby.table_for(request.work, request, action.table)
    await absence.take_seat(request.work, request.person, table, action.seat)
    return _SEATED


async def concede(request: Request, action: buttons.Concede) -> Answer:
    if action.confirmed:
        is_over = await absence.concede(request.work, request.person, action.table)
        await request.dismiss()
        return None if is_over else Alert(say("I've asked your partner, who must agree too."))
    table, seat = await absence.seat_to_concede(request.work, request.person, action.table)
    pair = SideName(table=table.id, seat=seat)
    question = Joined(
        parts=(say("Give the match to the other side?"), say("🏳 {pair} forfeit", pair=pair))
    )
    yes = action.but(confirmed=True)
    notice = confirmation(question, say("🏳 Yes, concede"), yes, say("Play on"))
    await show_privately(request.work, notice, [request.person.id])
    return None


async def send_signal(request: Request, action: buttons.SendSignal) -> Answer:
    await play.send_signal(request.work, request.person, action.table, action.signal)
    await show(request.work, Hand(table=action.table), Destination(request.person.id))
    table = await request.work.tx.tables.get(action.table)
    return say_plural(
        "Sent to your partner: {meaning}",
        "Sent to your partners: {meaning}",
        len(table.variant.teammates(0)),
        meaning=SignalMeaning(signal=action.signal),
    )


async def hint(request: Request, action: buttons.AskHint) -> Answer:
    found, reason = await play.hint(request.work, request.person, action.table)
    move, chance = MoveName(move=str(found.move)), Percent(share=found.chance)
    why = ReasonWords(reason=reason)
    if not isinstance(found.move, Card):
        return Alert(say("💡 I'd say: {move}. {reason}", move=move, reason=why))
    advice = say(
        "💡 I'd play {card}. {reason} Your chance of winning this deal is about {chance}.",
        card=move,
        reason=why,
        chance=chance,
    )
    return Alert(advice)


def _still_waiting(table: Table) -> Answer:
    if not (free := len(table.free_seats)):
        return None
    return say_plural("Waiting for one more player.", "Waiting for {count} more players.", free)


async def _start_solo(request: Request, target: int, players: int, level: Level) -> Answer:
    if game := await lobby.solo_game_of(request.work, request.person):
        await resend_hand(request.work, game, request.person.id)
        return say("You already have a game going: here it is. /leave ends it.")
    await lobby.start_solo(request.work, request.person, target, players, level)
    return None


async def _remove_stray_copy(request: Request, table_id: int) -> None:
    """Removes an older copy of the hand, left behind when Telegram's reply to a send was lost."""
    tap = request.update
    kept = await request.work.tx.messages.find(Hand(table=table_id).key, request.person.id)
    if isinstance(tap, Tap) and kept and tap.message_id < (kept.message_id or 0):
        await request.dismiss()
