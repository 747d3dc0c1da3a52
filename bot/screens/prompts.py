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
        t, intent = reader.t, await tx.intents.find(self.token)
        if intent is None:
            return None
        person = None if intent.person_id is None else await tx.people.find(intent.person_id)
        if person is None:
            me = button(t("🙋 It's me"), actions.ActAsMe(token=self.token), "primary")
            return Drawing(
                t("I can't see who sent that. Tap the button to do it as yourself."),
                keyboard([me]),
                live=True,
            )
        return Drawing(
            t(
                "{name}, your cards arrive in private: open the chat and press Start.",
                name=mention(name_of(person, t("Player")), person.id),
            ),
            keyboard(
                [link(t("▶️ Open the chat"), reader.start_link(INTENT_LINK + self.token), "primary")]
            ),
            live=True,
        )
