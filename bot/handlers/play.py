"""What a player does during a match."""

from bot.handlers.request import Alert, Answer, Quietly, Request
from bot.intake.events import Tap
from bot.screens import actions
from bot.screens.drawing import button, keyboard
from bot.screens.hand import Hand
from bot.screens.notice import Notice
from bot.services import absence, play, signals, solo
from bot.services.refusal import Refusal
from bot.services.showing import resend_hand
from bot.texts.terms import card_name, signal_meaning


async def play_card(request: Request, action: actions.PlayCard) -> Answer:
    if request.group:  # Cards are only ever in private.
        raise Refusal(lambda t: t("That button no longer works."))
    card = await play.play_card(request.work, request.person, action)
    await _remove_stray_copy(request, action.table)
    return lambda t: t("You played {card}", card=card_name(card, request.person.deck))


async def _remove_stray_copy(request: Request, table_id: int) -> None:
    """A send whose answer was lost leaves a hand that we learn of only when it is tapped."""
    kept = await request.work.tx.messages.find(Hand(table=table_id).key, request.person.id)
    if (
        isinstance(request.event, Tap)
        and kept
        and request.event.message_id < (kept.message_id or 0)
    ):
        await request.dismiss()


async def hand(request: Request) -> Answer:
    tables = await request.work.tx.tables.of_person(request.person.id)
    if not tables:
        raise Refusal(lambda t: t("You aren't at any table. /play starts a game."))
    request.require_private_chat()
    here = [table for table in tables if table.group == request.group] if request.group else []
    for table in here or tables:
        await resend_hand(request.work, table, request.person.id)
    return Quietly(lambda t: t("Your cards are in our private chat."))


async def follow_hand_link(request: Request, table_id: str) -> Answer:
    for table in await request.work.tx.tables.of_person(request.person.id):
        if str(table.id) == table_id:
            await resend_hand(request.work, table, request.person.id)
            return None
    raise Refusal(lambda t: t("You aren't playing at that table."))


async def come_back(request: Request, action: actions.ComeBack) -> Answer:
    request.require_private_chat()
    await absence.come_back(request.work, request.person, action.table)
    return lambda t: t("Welcome back.")


async def invite_substitute(request: Request, action: actions.InviteSubstitute) -> Answer:
    await absence.invite_substitute(request.work, request.person, action.table)
    return lambda t: t("I've asked in the group.")


async def take_seat(request: Request, action: actions.TakeSeat) -> Answer:
    request.require_private_chat()
    table = await request.table_here(action.table)
    await absence.answer_call(request.work, request.person, table, action.seat)
    return lambda t: t("You're in. Your cards will arrive in private.")


async def concede(request: Request, action: actions.Concede) -> Answer:
    if action.confirmed:
        await absence.concede(request.work, request.person, action.table)
        await request.dismiss()
        return None
    await absence.seat_without_partner(request.work, request.person, action.table)
    yes = actions.Concede(table=action.table, confirmed=True)
    question = Notice.of(
        lambda t: t("Give the match to the other side?"),
        lambda t: keyboard(
            [button(t("🏳 Yes, concede"), yes, "danger"), button(t("Play on"), actions.Dismiss())]
        ),
    )
    await request.work.tell(question, [request.person.id])
    return None


async def send_signal(request: Request, action: actions.SendSignal) -> Answer:
    await signals.send_signal(request.work, request.person, action.table, action.signal)
    return lambda t: t("Sent to your partner: {meaning}", meaning=signal_meaning(t, action.signal))


async def hint(request: Request, action: actions.AskHint) -> Answer:
    found = await solo.hint(request.work, request.person, action.table)
    return Alert(
        lambda t: t(
            "💡 I'd play {card}. Your chance of winning this deal is about {chance}.",
            card=card_name(found.card, request.person.deck),
            chance=t.percent(found.chance),
        )
    )
