"""Commands and taps that wait for their sender to press Start, or to say who they are."""

from dataclasses import replace
from secrets import token_urlsafe

from bot.chat.guide import Greeting
from bot.chat.refusals import explain
from bot.chat.tables.listeners import resend_hand
from bot.chat.ui.buttons import Action, RunCommand, button, keyboard, link
from bot.chat.ui.notice import Choice, Notice, say
from bot.chat.ui.request import Answer, Refused, Request, words_in
from bot.chat.ui.screen import Reader, Rendered, Screen, group_link, refresh
from bot.chat.updates import Command, Tap, unpack_update
from bot.services import members
from bot.services.errors import NotAvailable, Refusal
from bot.services.people.profiles import meet_group
from bot.services.work import Work
from bot.texts.markup import mention
from bot.texts.names import name_of
from storage.database import Transaction

INTENT_LINK = "do-"  # A deep link's value, followed by an intent's token.
# Some apps drop a deep link's value, so a bare Start this soon after counts as following it.
_JUST_ASKED_SECONDS = 600


class ActAsMe(Action, code="me"):
    """Runs an anonymous sender's command as whoever taps."""

    token: str


class Prompt(Screen, kind="prompt", key="prompt:{token}"):
    """Asks a person to press Start or, with no person, asks an anonymous sender who they are."""

    token: str

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, intent = reader.t, await tx.intents.find(self.token)
        if intent is None:
            return None
        person = None if intent.person_id is None else await tx.people.find(intent.person_id)
        if person is None:
            me = button(t("🙋 It's me"), ActAsMe(token=self.token), "primary")
            words = t("I can't see who sent that. Tap the button to do it as yourself.")
            return Rendered(words, keyboard([me]), live=True)
        name = mention(name_of(person, t("Player")), person.id)
        words = t(
            "{name}, I must write to you in private: open the chat and press Start.", name=name
        )
        start = link(t("▶️ Open the chat"), reader.start_link(INTENT_LINK + self.token), "primary")
        return Rendered(words, keyboard([start]), live=True)


async def put_off(work: Work, update: Command | Tap) -> str:
    """Stores the update as an intent, and returns its token. A repeat gets the same token."""
    is_command = isinstance(update, Command)
    unique = {"message_id": None, "sent_at": None} if is_command else {"query_id": ""}
    stored = update.model_copy(update=unique).model_dump_json()
    person_id = update.user.id if update.user else None
    return await work.tx.intents.add(token_urlsafe(12), person_id, stored, work.now)


async def start(request: Request) -> Answer:
    """Handles /start: it follows a deep link or a waiting intent, or else greets."""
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
        raise Refused(say("That link has expired. Ask again in the group."))
    if intent.person_id != request.person.id:
        raise Refused(
            say("That link was for someone else. To play, tap the buttons in your group.")
        )
    earlier = len(work.tx.messages.made_stale)
    resumed = await _resume(request, token, intent.event)
    try:
        if resumed.group:
            await members.check_actor(work, request, resumed.group)
        answer = await request.routes.dispatch(resumed)
    except Refusal as refusal:
        refused = explain(refusal, in_group=True)

        async def anyway(work: Work) -> None:
            await _use_up(work, token)
            if refused.anyway:
                await refused.anyway(work)

        raise Refused(refused.words, anyway=anyway) from None  # Its buttons were for the group.
    if any(stale.chat_id == request.person.id for stale in work.tx.messages.made_stale[earlier:]):
        return None  # The handler has already sent something to this chat.
    url = await group_link(work.tx, resumed.group, resumed.origin.thread_id)
    back = (Choice(label=say("💬 Group"), url=url),) if url else ()
    words = words_in(answer) or say("Done. Have a look in the group.")
    await request.send(Notice(words=words, choices=(back,)))
    return None


async def act_as_me(request: Request, action: ActAsMe) -> Answer:
    intent = await request.work.tx.intents.find(action.token)
    if intent is None or intent.person_id is not None:
        raise NotAvailable
    resumed = await _resume(request, action.token, intent.event)
    if resumed.group != request.group:
        raise NotAvailable
    return await request.routes.dispatch(resumed)


async def run_command(request: Request, action: RunCommand) -> Answer:
    tap = request.update
    if action.name not in request.routes.commands or not isinstance(tap, Tap):
        raise NotAvailable
    command = Command(
        chat=tap.chat,
        user=tap.user,
        thread_id=tap.thread_id,
        name=action.name,
        arguments=action.arguments,
    )
    return await request.routes.dispatch(replace(request, update=command))


async def _resume(request: Request, token: str, stored: str) -> Request:
    work, update = request.work, unpack_update(stored)
    assert isinstance(update, Command | Tap)
    await _use_up(work, token)
    update.user = request.update.user
    return replace(request, group=await meet_group(work, update.chat), update=update)


async def _use_up(work: Work, token: str) -> None:
    await work.tx.intents.remove(token)
    await refresh(work, Prompt(token=token))
