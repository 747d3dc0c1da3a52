"""The greeting, /help and /rules."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from bot.chat.commands import menu
from bot.chat.tables.buttons import PickSolo
from bot.chat.ui.buttons import (
    Action,
    Keyboard,
    SetLanguage,
    button,
    command_button,
    keyboard,
    link,
)
from bot.chat.ui.request import Request
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.pictures.scenes import CardOrderScene
from bot.services.tables.lobby import SOLO_TARGET
from bot.texts import CATALOGUES
from bot.texts.markup import bold, dotted, lines
from bot.texts.terms import clock_line, language_name, option_name, rank_name
from engine.cards import Rank
from engine.rules import Options
from storage.database import Transaction


class ShowRules(Action, code="ru"):
    drifting = ("page",)
    page: Annotated[int, Field(ge=0, le=3)]


class Greeting(Screen, kind="greeting"):
    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t = reader.t
        languages = [
            button(language_name(other), SetLanguage(language=language, greeting=True))
            for language, other in CATALOGUES.items()
            if other is not t
        ]
        if reader.group:
            words = t("🃏 <b>Briscola</b> is here. Open a table, and your cards arrive in private.")
        else:
            words = t("🃏 <b>Briscola</b>: play the computer now, or your friends in a group.")
        return Rendered(words, keyboard(*_main_buttons(reader), languages))


class Help(Screen, kind="help"):
    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t = reader.t
        commands = (f"/{spelling} – {description}" for spelling, description in menu(t).values())
        words = lines(t("Every step has a button. These are the shortcuts:"), *commands)
        return Rendered(words, _main_buttons(reader))


class Rules(Screen, kind="rules"):
    page: int = 0

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t = reader.t
        ranks = (f"{bold(rank_name(r, reader.deck))} ({r.points})" for r in reversed(Rank))
        pages = [
            t(
                "<b>The cards</b>\n"
                "Forty cards, four suits, 120 points. Strongest first, with their points:\n"
                "{order}\n"
                "Whoever takes 61 points wins the deal. 60–60 is a draw.",
                order=dotted(*ranks),
            ),
            t(
                "<b>A trick</b>\n"
                "You hold three cards. One more lies face up: its suit is trumps, the briscola.\n"
                "In turn, play any card you like: nobody has to follow suit.\n"
                "The best trump on the table wins. If nobody trumps, the best card in the first "
                "card's suit wins.\n"
                "Everyone draws a card, and the trick's winner leads the next."
            ),
            t(
                "<b>A match</b>\n"
                "Partners sit opposite each other and add up their points. Deals go on until a "
                "side has the wins, or the points, agreed at the start.\n"
                "Throw your aces and threes on your partner's tricks, and keep your trumps for "
                "the other side's.\n"
                "If your time runs out, the computer plays that card for you."
            ),
            _options_page(reader),
        ]
        turns = [
            button(f"{arrow} {page + 1}/{len(pages)}", ShowRules(page=page))
            for arrow, page in (("◀️", self.page - 1), ("▶️", self.page + 1))
            if 0 <= page < len(pages)
        ]
        order = CardOrderScene(reader.style, t("Strongest first"), t("points"))
        return Rendered(pages[self.page], keyboard(turns), order)


async def show_help(request: Request) -> None:
    await request.send(Help())


async def rules(request: Request) -> None:
    await request.send(Rules())


async def turn_page(request: Request, action: ShowRules) -> None:
    await request.show(Rules(page=action.page))


async def greet(request: Request, text: str) -> bool:
    """Answers private text that nothing else was waiting for."""
    await request.send(Greeting())
    return True


def _main_buttons(reader: Reader) -> Keyboard:
    t = reader.t
    common = [command_button(t("📖 Rules"), "rules"), command_button(t("⚙️ Settings"), "settings")]
    if reader.group:
        play = command_button(t("🃏 Open a table"), "play", "primary")
        return keyboard([play], [command_button(t("🏆 Tournament"), "tournament")], common)
    solo = button(t("🤖 Play the computer"), PickSolo(target=SOLO_TARGET, players=4), "primary")
    add = link(t("👥 Add me to a group"), f"https://t.me/{reader.bot_username}?startgroup=new")
    return keyboard([solo], [add], common)


def _options_page(reader: Reader) -> str:
    t, group = reader.t, reader.group
    options = asdict(group.options if group else Options())
    return lines(
        bold(t("This group plays with") if group else t("Games against the computer use")),
        *(f"{option_name(t, name)}: {t('yes') if on else t('no')}" for name, on in options.items()),
        clock_line(t, group.turn_seconds if group else None),
    )
