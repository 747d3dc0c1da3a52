"""/settings: a person's own in private, and in a group the group's."""

from dataclasses import asdict
from typing import Literal, get_args

from bot.chat.guide import Greeting, auction_options_note
from bot.chat.tables.buttons import MuteTalk, SetTeaching
from bot.chat.ui.buttons import (
    Action,
    Button,
    Keyboard,
    SetLanguage,
    button,
    choice,
    keyboard,
    switch,
)
from bot.chat.ui.notice import say
from bot.chat.ui.request import Alert, Answer, Request
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.events import AppearanceChanged
from bot.services.people import settings as service
from bot.services.people.settings import AuctionOptionName, OptionName
from bot.services.tables.talk import set_muted
from bot.services.tables.teaching import set_teaching
from bot.services.work import Work
from bot.texts import CATALOGUES, Texts
from bot.texts.markup import bold, dotted, lines
from bot.texts.terms import clock_line, clock_name, language_name, option_name
from storage.chat.messages import Urgency
from storage.database import Transaction
from storage.people.groups import TURN_CLOCKS, Group
from storage.people.people import Deck, Teaching

SettingsPage = Literal["main", "clock", "chiamata"]  # A person's own settings have only the first.


class ShowSettings(Action, code="se"):
    page: SettingsPage


class SetDeck(Action, code="de"):
    deck: Deck


class SetOption(Action, code="op"):
    name: OptionName | AuctionOptionName
    on: bool


class UseClubRules(Action, code="cr"):
    pass


class SetClock(Action, code="ck"):
    seconds: int | None = None


class SetOrganisers(Action, code="og"):
    only_admins: bool


class SettingsMenu(Screen, kind="settings"):
    page: SettingsPage = "main"

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, group = reader.t, reader.group
        languages = [
            choice(language_name(other), SetLanguage(language=language), chosen=other is t)
            for language, other in CATALOGUES.items()
        ]
        decks = [
            choice(_deck_name(t, deck), SetDeck(deck=deck), chosen=deck is reader.deck)
            for deck in Deck
        ]
        heading = f"⚙️ {bold(t('Settings'))}"
        if group is None:
            words = lines(heading, t("The first row is your language, and the second your cards."))
            hears = not (reader.person and reader.person.mutes_talk)
            talk = switch(t("Table talk"), MuteTalk(muted=hears, in_settings=True), on=hears)
            learns = bool(reader.person and reader.person.teaching is Teaching.ON)
            tips = switch(
                t("Beginner's tips"), SetTeaching(on=not learns, in_settings=True), on=learns
            )
            return Rendered(words, keyboard(languages, decks, [talk], [tips]))
        note = t("Admins can change these. Matches under way are not affected.")
        back = [button(t("‹ Back"), ShowSettings(page="main"))]
        if self.page == "chiamata":
            options = _switches(t, asdict(group.auction_options))
            words = lines(dotted(heading, "Chiamata"), note, auction_options_note(t))
            return Rendered(words, keyboard(*options, back))
        words = lines(heading, note, clock_line(t, group.turn_seconds))
        if self.page == "clock":
            return Rendered(words, keyboard(*_clock_rows(t, group), back))
        pages = [
            button(t("⏱ Clock…"), ShowSettings(page="clock")),
            button("🎭 Chiamata", ShowSettings(page="chiamata")),
        ]
        club_rules = [button(t("🎩 Club rules"), UseClubRules())]
        options = _switches(t, asdict(group.options))
        words = lines(words, t("The last two rows are the language and the cards."))
        return Rendered(words, keyboard(club_rules, *options, pages, languages, decks))


def _switches(t: Texts, options: dict[str, bool]) -> list[list[Button]]:
    return [
        [
            switch(
                option_name(t, name), SetOption.model_validate({"name": name, "on": not on}), on=on
            )
        ]
        for name, on in options.items()
    ]


def _clock_rows(t: Texts, group: Group) -> Keyboard:
    organisers = SetOrganisers(only_admins=not group.only_admins_organise)
    clocks = [
        choice(clock_name(t, n), SetClock(seconds=n), chosen=n == group.turn_seconds)
        for n in TURN_CLOCKS
    ]
    return keyboard(
        clocks[:3],
        clocks[3:],
        [switch(t("Only admins open tournaments"), organisers, on=group.only_admins_organise)],
    )


def _deck_name(t: Texts, deck: Deck) -> str:
    return {
        Deck.FRENCH: t.context("deck", "French"),
        Deck.ITALIAN: t.context("deck", "Italian"),
        Deck.TEXT: t.context("deck", "Text only"),
    }[deck]


async def settings(request: Request) -> None:
    await request.send(SettingsMenu())


async def mute_talk(request: Request, action: MuteTalk) -> Answer:
    request.check_private()
    await set_muted(request.work, request.person, muted=action.muted)
    if action.in_settings:
        await request.show(SettingsMenu())
        return None
    return Alert(say("Table talk is muted. /settings turns it on again."))


async def set_tips(request: Request, action: SetTeaching) -> Answer:
    request.check_private()
    await set_teaching(request.work, request.person, on=action.on)
    if action.in_settings:
        await request.show(SettingsMenu())
    elif not action.on:
        return say("No more tips. /settings turns them on again.")
    return None


async def show_page(request: Request, action: ShowSettings) -> None:
    await request.show(SettingsMenu(page=action.page))


async def set_language(request: Request, action: SetLanguage) -> None:
    await service.set_language(request.work, request, action.language)
    await request.show(Greeting() if action.greeting else SettingsMenu())


async def set_deck(request: Request, action: SetDeck) -> None:
    await service.set_deck(request.work, request, action.deck)
    await request.show(SettingsMenu())


async def set_option(request: Request, action: SetOption) -> None:
    await service.set_options(request.work, request, {action.name: action.on})
    is_of_auction = action.name in get_args(AuctionOptionName)
    await request.show(SettingsMenu(page="chiamata" if is_of_auction else "main"))


async def use_club_rules(request: Request, action: UseClubRules) -> None:
    await service.use_club_rules(request.work, request)
    await request.show(SettingsMenu())


async def set_clock(request: Request, action: SetClock) -> None:
    await service.set_turn_clock(request.work, request, action.seconds)
    await request.show(SettingsMenu(page="clock"))


async def set_organisers(request: Request, action: SetOrganisers) -> None:
    await service.set_who_organises(request.work, request, only_admins=action.only_admins)
    await request.show(SettingsMenu(page="clock"))


async def appearance_changed(work: Work, event: AppearanceChanged) -> None:
    chat_id = event.owner.chat_id if isinstance(event.owner, Group) else event.owner.id
    await work.tx.messages.refresh_chat(chat_id, Urgency.OWN_HAND, work.now)
