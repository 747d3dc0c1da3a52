"""The greeting, the list of commands and the rules."""

from dataclasses import asdict

from bot.commands import MENU
from bot.pictures.scenes import CardOrderScene
from bot.screens import actions
from bot.screens.drawing import Button, Drawing, Keyboard, button, keyboard, link
from bot.screens.screen import Reader, Screen
from bot.screens.settings import clock_name
from bot.texts import CATALOGUES
from bot.texts.cards import rank_name
from bot.texts.markup import bold, dotted, lines
from engine.cards import Rank
from engine.rules import Options
from storage.transaction import Transaction

SOLO_TARGET = 2


def command_button(label: str, name: str) -> Button:
    return button(label, actions.RunCommand(name=name))


class Greeting(Screen, kind="greeting"):
    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        words = reader.t.guide
        languages = [
            button(t.settings.language_name, actions.SetLanguage(language=language, greeting=True))
            for language, t in CATALOGUES.items()
            if t is not reader.t
        ]
        return Drawing(
            words.hello_group if reader.group else words.hello_person,
            keyboard(*_main_buttons(reader), languages),
        )


class Help(Screen, kind="help"):
    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        t = reader.t
        commands = (f"/{c.spelt_in(t.language)} – {t.guide.command(c.english)}" for c in MENU)
        return Drawing(lines(t.guide.help_title, *commands), _main_buttons(reader))


def _main_buttons(reader: Reader) -> Keyboard:
    t, words = reader.t, reader.t.guide
    if reader.group:
        play = button(t.lobby.open_one, actions.RunCommand(name="play"), "primary")
        second: Button | None = command_button(words.tournament, "tournament")
    else:
        solo = actions.PickSolo(target=SOLO_TARGET, players=4)
        play = button(words.play_computer, solo, "primary")
        second = link(words.add_to_group, f"https://t.me/{reader.bot_username}?startgroup=new")
    return keyboard(
        [play],
        [second],
        [command_button(words.rules, "rules"), command_button(words.settings, "settings")],
    )


class Rules(Screen, kind="rules"):
    page: int = 0

    async def draw(self, tx: Transaction, reader: Reader) -> Drawing:
        words = reader.t.guide
        ranks = (f"{bold(rank_name(r, reader.deck))} ({r.points})" for r in reversed(Rank))
        pages = [
            words.cards_page(dotted(*ranks)),
            words.trick_page(),
            words.match_page(),
            _options_page(reader),
        ]
        turns = [
            button(f"{arrow} {page + 1}/{len(pages)}", actions.ShowRules(page=page))
            for arrow, page in (("◀️", self.page - 1), ("▶️", self.page + 1))
            if 0 <= page < len(pages)
        ]
        order = CardOrderScene(reader.style, words.card_order, words.points)
        return Drawing(pages[self.page], keyboard(turns), order)


def _options_page(reader: Reader) -> str:
    t, group, words = reader.t, reader.group, reader.t.guide
    return lines(
        bold(words.group_plays_with if group else words.private_games_use),
        *(
            f"{t.settings.option(name)}: {words.on if is_on else words.off}"
            for name, is_on in asdict(group.options if group else Options()).items()
        ),
        t.settings.clock(clock_name(t, group.turn_seconds if group else None)),
    )
