"""The page's one-click starts."""

from collections.abc import Awaitable, Callable
from functools import partial

from bot.app import App
from bot.demo.cards_night import start_cards_night
from bot.demo.night import start_night
from bot.playground import Chat, Group, Person, Playground
from bot.services.people.profiles import ChatProfile, Profile
from bot.texts import texts_for
from engine.tournament import Kind

_Start = Callable[[App, Profile, ChatProfile], Awaitable[object]]


def add_shortcuts(playground: Playground, group: Group, app: App) -> None:
    async def play_computer(person: Person) -> Chat:
        return person.say(person.chat, "/briscola" if person.language == "it" else "/play").chat

    async def play_tournament(start: _Start, person: Person) -> Chat:
        person.unblock()
        person.chat.started = True
        visitor = Profile(
            id=person.id,
            first_name=person.first_name,
            username=person.username,
            language=texts_for(person.language).language,
        )
        chat = ChatProfile(id=group.id, title=group.title, is_supergroup=True)
        await start(app, visitor, chat)
        return person.chat

    playground.add_shortcut(
        {"en": "🤖 Play against the computer", "it": "🤖 Gioca contro il computer"}, play_computer
    )
    playground.add_shortcut(
        {"en": "↻ A tournament with re-entry", "it": "↻ Un torneo a rientro"},
        partial(play_tournament, partial(start_night, kind=Kind.REENTRY)),
    )
    playground.add_shortcut(
        {"en": "🏆 A fixed tournament", "it": "🏆 Un pre-fissato (eliminazione diretta)"},
        partial(play_tournament, partial(start_night, kind=Kind.FIXED)),
    )
    playground.add_shortcut(
        {"en": "🪑 A night with real cards", "it": "🪑 Una serata con le carte vere"},
        partial(play_tournament, start_cards_night),
    )
