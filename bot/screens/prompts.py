"""What a group sees while a command waits for its sender."""

from bot.screens import actions
from bot.screens.drawing import Drawing, button, keyboard, link
from bot.screens.screen import Reader, Screen
from bot.texts.markup import mention
from bot.texts.names import name_of
from storage.transaction import Transaction

INTENT_LINK = "do-"  # A deep link's value, followed by an intent's token.


class Prompt(Screen, kind="prompt"):
    """Asks a person to press Start or, with no person, asks an anonymous sender who they are."""

    token: str

    @property
    def key(self) -> str:
        return f"prompt:{self.token}"

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing | None:
        intent, words = await tx.intents.find(self.token), reader.t.common
        if intent is None:
            return None
        person = None if intent.person_id is None else await tx.people.find(intent.person_id)
        if person is None:
            me = button(words.it_is_me, actions.ActAsMe(token=self.token), "primary")
            return Drawing(words.who_is_it, keyboard([me]), live=True)
        return Drawing(
            words.press_start(mention(name_of(person, words.nameless), person.id)),
            keyboard(
                [link(words.open_chat, reader.start_link(INTENT_LINK + self.token), "primary")]
            ),
            live=True,
        )
