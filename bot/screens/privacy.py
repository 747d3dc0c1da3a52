"""What is kept about a person: in words, and as a file."""

import json

from bot.screens.actions import Dismiss
from bot.screens.afterwards_actions import EraseData, ExportData
from bot.screens.drawing import Drawing, File, button, keyboard
from bot.screens.screen import Reader, Screen
from storage.transaction import Transaction

MATCHES_IN_A_FILE = 100  # Every table waits while a file is read from the store.


class WhatIsKept(Screen, kind="privacy"):
    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t = reader.t
        return Drawing(
            t(
                "🔐 <b>What I keep about you</b>\n"
                "• Your Telegram id, name, username, language and settings.\n"
                "• Your matches with every card played, your ratings and the coach's reviews.\n"
                "• Your tournament entries, invitations and placings, and what you did as an "
                "organiser.\n\n"
                "I keep no chat, phone number or photo. Your groups see your name and results, "
                "and whoever runs this bot can read its database.\n\n"
                "It all stays until you erase it."
            ),
            keyboard([button(t("📦 Export"), ExportData()), button(t("🗑 Erase"), EraseData())]),
        )


class ConfirmErasing(Screen, kind="confirm_erasing"):
    @property
    def key(self) -> str:
        return "confirm_erasing"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t = reader.t
        yes = button(t("Yes, erase it"), EraseData(confirmed=True), "danger")
        return Drawing(
            t(
                "🗑 <b>Erase your data for good?</b>\n"
                "You leave your tables and tournaments, and lose your ratings, titles and "
                "settings. In other people's histories you become “Player”. Messages already "
                "sent stay in their chats."
            ),
            keyboard([yes, button(t.context("personal data", "No, keep it"), Dismiss())]),
        )


class Export(Screen, kind="export"):
    before_table: int | None = None

    @property
    def key(self) -> str:
        return "export"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t, person = reader.t, reader.person
        assert person is not None
        found = await tx.privacy.matches(person.id, self.before_table, MATCHES_IN_A_FILE + 1)
        matches = found[:MATCHES_IN_A_FILE]
        data: dict[str, object] = {"format": 1, "you": person.model_dump(mode="json")}
        if self.before_table is None:
            data |= await tx.privacy.summary(person.id)
        data["matches"] = matches
        older = None
        if len(found) > len(matches):
            older = button(t("📦 Older matches"), ExportData(before_table=matches[-1]["match"]))
        part = f"-before-{self.before_table}" if self.before_table else ""
        content = json.dumps(data, ensure_ascii=False, indent=1).encode()
        return Drawing(
            t("📦 Your data. A deal's cards are in it once that deal has been played to the end."),
            keyboard([older]),
            file=File(f"briscola-data{part}.json", content),
        )
