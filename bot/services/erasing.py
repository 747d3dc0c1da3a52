"""Erasing a person. What they played stays in other people's histories, under no name."""

import re
from dataclasses import replace

from bot.screens.drawing import Keyboard
from bot.screens.notice import Notice
from bot.screens.prompts import Prompt
from bot.screens.screen import unpack_screen
from bot.services.absence import leave_all
from bot.services.ending import end_table
from bot.services.events import PersonErasing
from bot.services.showing import show_table
from bot.services.work import Work
from bot.texts import texts_for
from bot.texts.markup import mention
from bot.texts.names import clean
from storage.people import Person
from storage.table import Ending


async def erase(work: Work, person: Person) -> None:
    await _leave_everything(work, person)
    for token in await work.tx.privacy.drop_intents(person):
        await work.refresh(Prompt(token=token))
    messages = await work.tx.privacy.messages_near(person.id)
    nameless_id = await work.tx.privacy.forget(person)
    for message_id, stored in messages:
        screen = unpack_screen(stored)
        if isinstance(screen, Notice):
            await work.tx.privacy.reword(message_id, _without(person, screen).pack(), None)
        # Other screens get their names from the store, but may hold the id.
        elif fields := [name for name, value in screen if value == person.id and name != "table"]:
            screen = screen.model_copy(update=dict.fromkeys(fields, nameless_id))
            await work.tx.privacy.reword(message_id, screen.pack(), screen.key)
            if screen.key:
                await work.refresh(screen)


async def _leave_everything(work: Work, person: Person) -> None:
    await work.emit(PersonErasing(person))
    for table in await work.tx.tables.of_person(person.id):
        if table.group is None:
            await end_table(work, table, Ending.CANCELLED)
        else:
            await show_table(work, table)  # Even if they were away already, the name changes.
    await leave_all(work, person.id)


def _without(person: Person, notice: Notice) -> Notice:
    names = {clean(name) for name in (person.first_name, person.last_name)} | {person.username}
    spellings = sorted((re.escape(name) for name in names if name), key=len, reverse=True)
    any_mention = re.escape(mention("NAME", person.id)).replace("NAME", ".*?")
    named = re.compile("|".join([any_mention, *(rf"(?<!\w){s}(?!\w)" for s in spellings)]))

    def buttons(rows: Keyboard, stand_in: str) -> Keyboard:
        kept = (
            tuple(
                replace(button, label=named.sub(stand_in, button.label))
                for button in row
                if str(person.id) not in (button.data or "").split(":")
            )
            for row in rows
        )
        return tuple(filter(None, kept))

    words = {}
    for language, (text, rows) in notice.words.items():
        t = texts_for(language)
        stand_in = t("Player")
        words[language] = (named.sub(stand_in, text), buttons(rows, stand_in))
    fallback = tuple(n for n in notice.fallback if n != person.id)
    return notice.model_copy(update={"words": words, "fallback": fallback})
