"""Runs a command or a tap: now, or once its sender has pressed Start or said who they are."""

from dataclasses import replace
from secrets import token_urlsafe

from bot.handlers.request import Answer, Request, words_in
from bot.intake.events import Command, PrivateText, Tap, unpack_event
from bot.screens import actions
from bot.screens.action import unpack
from bot.screens.drawing import keyboard, link
from bot.screens.guide import Greeting
from bot.screens.notice import Notice
from bot.screens.prompts import Prompt
from bot.screens.screen import group_link
from bot.services import chats
from bot.services.refusal import Refusal
from bot.services.showing import resend_hand
from bot.services.work import Work

# Some apps drop a deep link's value, so a bare Start this soon after counts as following it.
_JUST_ASKED_SECONDS = 600


async def run_request(request: Request) -> Answer:
    match request.event:
        case Command(name=name):
            return await request.routes.commands[name](request)
        case Tap(data=data):
            return await request.routes.act(request, unpack(data))
        case PrivateText(text=text):
            for read in request.routes.text_readers:
                if await read(request, text):
                    return None
            await request.send(Greeting())
            return None


async def put_off(work: Work, event: Command | Tap) -> str:
    """Returns the token that runs it. Asking ten times gives the same one."""
    unique = {"message_id": None} if isinstance(event, Command) else {"query_id": ""}
    stored = event.model_copy(update=unique).model_dump_json()
    return await work.tx.intents.add(
        token_urlsafe(12), event.user.id if event.user else None, stored, work.now
    )


async def start(request: Request) -> Answer:
    work, value = request.work, request.arguments
    if request.group:
        await request.send(Greeting())
        return None
    for prefix, follow in request.routes.links.items():
        if value.startswith(prefix):
            return await follow(request, value.removeprefix(prefix))
    if token := await work.tx.intents.latest_of(request.person.id, work.now - _JUST_ASKED_SECONDS):
        return await follow_intent(request, token)
    await request.send(Greeting())
    for table in await work.tx.tables.of_person(request.person.id):
        await resend_hand(work, table, request.person.id)
    return None


async def follow_intent(request: Request, token: str) -> Answer:
    work = request.work
    intent = await work.tx.intents.find(token)
    if intent is None:
        raise Refusal(lambda t: t("That link has expired. Ask again in the group."))
    if intent.person_id != request.person.id:
        raise Refusal(
            lambda t: t("That link was for someone else. To play, tap the buttons in your group.")
        )
    marked = len(work.tx.messages.made_stale)
    resumed = await _resume(request, token, intent.event)
    try:
        answer = await run_request(resumed)
    except Refusal as refusal:  # Its buttons were meant for the group.
        raise Refusal(refusal.say, anyway=lambda work: _use_up(work, token)) from None
    if any(stale.chat_id == request.person.id for stale in work.tx.messages.made_stale[marked:]):
        return None  # Something has come in this chat already.
    back = await group_link(work.tx, resumed.group, resumed.place.thread_id)
    await request.send(
        Notice.of(
            words_in(answer) or (lambda t: t("Done. Have a look in the group.")),
            lambda t: keyboard([link(t("💬 Group"), back)]),
        )
    )
    return None


async def act_as_me(request: Request, action: actions.ActAsMe) -> Answer:
    intent = await request.work.tx.intents.find(action.token)
    if intent is None or intent.person_id is not None:
        raise Refusal(lambda t: t("That button no longer works."))
    resumed = await _resume(request, action.token, intent.event)
    if resumed.group != request.group:
        raise Refusal(lambda t: t("That button no longer works."))
    return await run_request(resumed)


async def run_command(request: Request, action: actions.RunCommand) -> Answer:
    tap = request.event
    if action.name not in request.routes.commands or not isinstance(tap, Tap):
        raise Refusal(lambda t: t("That button no longer works."))
    command = Command(chat=tap.chat, user=tap.user, thread_id=tap.thread_id, name=action.name)
    return await run_request(replace(request, event=command))


async def _resume(request: Request, token: str, stored: str) -> Request:
    work, event = request.work, unpack_event(stored)
    assert isinstance(event, Command | Tap)
    await _use_up(work, token)
    event.user = request.event.user
    return replace(request, group=await chats.meet_group(work, event.chat), event=event)


async def _use_up(work: Work, token: str) -> None:
    await work.tx.intents.remove(token)
    await work.refresh(Prompt(token=token))
