"""/privacy: what is kept about a person, their export, and their erasure from waiting messages."""

import json
from dataclasses import asdict

from bot.chat.intents import Prompt
from bot.chat.ui.buttons import Action, Dismiss, button, keyboard
from bot.chat.ui.notice import Notice, say
from bot.chat.ui.request import Answer, Request
from bot.chat.ui.screen import File, Gone, Reader, Rendered, Screen, refresh, showing, unpack_screen
from bot.services.events import GuestMerged, PersonErased, PersonErasing
from bot.services.people import profiles
from bot.services.work import Work
from storage.chat.messages import Urgency
from storage.database import Transaction

MATCHES_IN_A_FILE = 100  # Every table waits while a file is read from the store.


class ExportData(Action, code="a.x"):
    before_table: int | None = None  # For the parts after the first.


class EraseData(Action, code="a.e"):
    confirmed: bool = False


class WhatIsKept(Screen, kind="privacy"):
    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t = reader.t
        return Rendered(
            t(
                "🔐 <b>What I keep about you</b>\n"
                "• Your Telegram id, name, username, language and settings.\n"
                "• Your matches with every card played, your ratings and the coach's reviews.\n"
                "• Your tournament entries, invitations and placings, and what you did as an "
                "organiser.\n\n"
                "I keep table talk until its match ends, and no other chat, phone number or "
                "photo. Your groups see your name and results, "
                "and whoever runs this bot can read its database.\n\n"
                "It all stays until you erase it."
            ),
            keyboard([button(t("📦 Export"), ExportData()), button(t("🗑 Erase"), EraseData())]),
        )


class ConfirmErasing(Screen, kind="confirm_erasing", key="confirm_erasing"):
    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t = reader.t
        yes = button(t("Yes, erase it"), EraseData(confirmed=True), "danger")
        return Rendered(
            t(
                "🗑 <b>Erase your data for good?</b>\n"
                "You leave your tables and tournaments, and lose your ratings, titles and "
                "settings. Where your pair has begun, the computer plays your cards. In other "
                "people's histories you become “Player”. Messages already "
                "sent stay in their chats."
            ),
            keyboard([yes, button(t.context("personal data", "No, keep it"), Dismiss())]),
        )


class Export(Screen, kind="export", key="export"):
    """A person's data, as a JSON file."""

    before_table: int | None = None

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, person = reader.t, reader.person
        assert person is not None
        found = await tx.privacy.matches(person.id, self.before_table, MATCHES_IN_A_FILE + 1)
        matches = found[:MATCHES_IN_A_FILE]
        data: dict[str, object] = {"format": 1, "you": asdict(person)}
        if self.before_table is None:
            data |= await tx.privacy.summary(person.id)
        data["matches"] = matches
        older = None
        if len(found) > len(matches):
            older = button(t("📦 Older matches"), ExportData(before_table=matches[-1]["match"]))
        part = f"-before-{self.before_table}" if self.before_table else ""
        return Rendered(
            t("📦 Your data. A deal's cards are in it once that deal has been played to the end."),
            keyboard([older]),
            file=File(
                f"briscola-data{part}.json",
                lambda: json.dumps(data, ensure_ascii=False, indent=1).encode(),
            ),
        )


async def privacy(request: Request) -> None:
    await request.send(WhatIsKept())


async def export(request: Request, action: ExportData) -> Answer:
    return await request.send_privately(Export(before_table=action.before_table))


async def erase(request: Request, action: EraseData) -> Answer:
    if request.group or not action.confirmed:
        return await request.send_privately(ConfirmErasing())
    work, me = request.work, request.person.id
    posted = await work.tx.messages.posted_in(me)
    await profiles.erase(work, request.person)
    # Nothing will keep them up to date any more, and a hand would look as if it were in play.
    await work.tx.messages.show(
        *(showing(work, Gone(), request.origin, takes_over=m) for m in posted)
    )
    # Their language has gone with the rest, so the farewell has to carry it.
    farewell = say("Your data is erased. If you write or tap again, I meet you as someone new.")
    await request.show(Notice(words=farewell, language=request.person.language))
    return None


async def person_erasing(work: Work, event: PersonErasing) -> None:
    for chat_id in await work.tx.privacy.chats_near(event.person.id):
        await work.tx.messages.refresh_chat(chat_id, Urgency.SPARE, work.now)
    for token in await work.tx.privacy.drop_intents(event.person):
        await refresh(work, Prompt(token=token))


async def guest_merged(work: Work, event: GuestMerged) -> None:
    """Gives the guest's stored screens the id of the person whom they were merged into."""
    await person_erased(work, PersonErased(event.guest, event.into))


async def person_erased(work: Work, event: PersonErased) -> None:
    """Replaces the person's id in stored screens. Those hold no names."""
    for message_id, stored in await work.tx.privacy.messages_about(event.person):
        if (screen := unpack_screen(stored, event)) != unpack_screen(stored):
            await work.tx.privacy.rewrite(message_id, screen.pack(), screen.key)
            if screen.key:
                await refresh(work, screen)
