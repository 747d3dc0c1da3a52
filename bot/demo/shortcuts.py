"""The page's one-click starts."""

from bot.app import App
from bot.playground import Chat, Group, Person, Playground


def add_shortcuts(playground: Playground, group: Group, app: App) -> None:
    async def play_computer(person: Person) -> Chat:
        return person.say(person.chat, "/briscola" if person.language == "it" else "/play").chat

    playground.add_shortcut(
        {"en": "🤖 Play against the computer", "it": "🤖 Gioca contro il computer"}, play_computer
    )
