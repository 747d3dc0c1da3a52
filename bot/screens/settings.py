"""A group's settings, and a person's."""

from dataclasses import asdict
from typing import get_args

from bot.screens import actions
from bot.screens.drawing import Button, Drawing, Keyboard, button, choice, keyboard, switch
from bot.screens.screen import Reader, Screen
from bot.texts import CATALOGUES, Texts
from bot.texts.markup import bold, duration, lines
from bot.texts.terms import language_name, option_name
from storage.groups import Group
from storage.preferences import Deck
from storage.transaction import Transaction

TURN_CLOCKS = (30, 60, 300, 24 * 3600, None)


def clock_name(t: Texts, seconds: int | None) -> str:
    return duration(seconds) if seconds else t.context("turn clock", "off")


class SettingsMenu(Screen, kind="settings"):
    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t, group = reader.t, reader.group
        languages = [
            choice(
                language_name(other),
                actions.SetLanguage(language=language),
                chosen=other is t,
            )
            for language, other in CATALOGUES.items()
        ]
        decks = [
            choice(_deck_name(t, deck), actions.SetDeck(deck=deck), chosen=deck is reader.deck)
            for deck in Deck
        ]
        return Drawing(
            lines(
                f"⚙️ {bold(t('Settings'))}",
                t("Admins can change these. Matches under way are not affected.")
                if group
                else t("Your language, and the cards that you see."),
                t("⏱ Turn clock: {duration}", duration=clock_name(t, group.turn_seconds))
                if group
                else None,
            ),
            keyboard(*(_group_rows(t, group) if group else ()), languages, decks),
        )


def _group_rows(t: Texts, group: Group) -> Keyboard:
    options = asdict(group.options)
    organisers = actions.SetOrganisers(only_admins=not group.only_admins_organise)
    clocks: list[Button] = [
        choice(clock_name(t, n), actions.SetClock(seconds=n), chosen=n == group.turn_seconds)
        for n in TURN_CLOCKS
    ]
    return keyboard(
        clocks[:3],
        clocks[3:],
        [button(t("🎩 Club rules"), actions.UseClubRules())],
        *(
            [switch(option_name(t, n), actions.SetOption(name=n, on=not options[n]), on=options[n])]
            for n in get_args(actions.OptionName)
        ),
        [switch(t("Only admins open tournaments"), organisers, on=group.only_admins_organise)],
    )


def _deck_name(t: Texts, deck: Deck) -> str:
    return {
        Deck.FRENCH: t.context("deck", "French"),
        Deck.ITALIAN: t.context("deck", "Italian"),
        Deck.TEXT: t.context("deck", "Text only"),
    }[deck]
