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
        words = reader.t.privacy
        return Drawing(
            words.what_is_kept,
            keyboard([button(words.export, ExportData()), button(words.erase, EraseData())]),
        )


class ConfirmErasing(Screen, kind="confirm_erasing"):
    @property
    def key(self) -> str:
        return "confirm_erasing"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        words = reader.t.privacy
        yes = button(words.yes_erase, EraseData(confirmed=True), "danger")
        return Drawing(words.confirm, keyboard([yes, button(words.keep, Dismiss())]))


class Export(Screen, kind="export"):
    before_table: int | None = None

    @property
    def key(self) -> str:
        return "export"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        person, words = reader.person, reader.t.privacy
        assert person is not None
        found = await tx.privacy.matches(person.id, self.before_table, MATCHES_IN_A_FILE + 1)
        matches = found[:MATCHES_IN_A_FILE]
        data: dict[str, object] = {"format": 1, "you": person.model_dump(mode="json")}
        if self.before_table is None:
            data |= await tx.privacy.summary(person.id)
        data["matches"] = matches
        older = None
        if len(found) > len(matches):
            older = button(words.older_matches, ExportData(before_table=matches[-1]["match"]))
        part = f"-before-{self.before_table}" if self.before_table else ""
        content = json.dumps(data, ensure_ascii=False, indent=1).encode()
        return Drawing(
            words.exported, keyboard([older]), file=File(f"briscola-data{part}.json", content)
        )
