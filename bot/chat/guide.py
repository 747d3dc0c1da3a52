"""The greeting, /help and /rules."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from bot import limits
from bot.chat.commands import menu
from bot.chat.tables.buttons import OpenForFriends, PickSolo
from bot.chat.tables.signals import signals_page
from bot.chat.tables.terms import games_named
from bot.chat.ui.buttons import (
    Action,
    Keyboard,
    PageButton,
    SetLanguage,
    button,
    command_button,
    in_rows,
    keyboard,
    link,
)
from bot.chat.ui.request import Request
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.pictures.scenes import CardOrderScene
from bot.services.tables.lobby import SOLO_TARGET
from bot.texts import CATALOGUES, Texts
from bot.texts.markup import bold, code, dotted, lines
from bot.texts.tables import place_name, table_title
from bot.texts.terms import clock_line, game_label, language_name, option_name, rank_name
from bot.views.rules import basic_rules, game_rules
from engine.cards import Rank
from engine.rules import Options
from engine.variants import CHIAMATA, DUEL, SIX, TRIO, VARIANTS
from storage.database import Transaction

# After the four pages that are read in turn come the other games, the signals and the seals.
_GAME_PAGES = {DUEL: 4, TRIO: 5, CHIAMATA: 6, SIX: 7}
_SIGNALS_PAGE = 8
_SEALS_PAGE = 9
_MOST_SEALS = limits.TABLES_PER_PERSON  # More would not fit a caption.


class ShowRules(Action, code="ru"):
    drifting = ("page",)
    page: Annotated[int, Field(ge=0, le=_SEALS_PAGE)]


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
            words = t("🃏 <b>Briscola</b>: play the computer or your friends, here or in a group.")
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
        pages = [*basic_rules(t, dotted(*ranks)), _options_page(reader)]
        turns = [
            button(f"{arrow} {page + 1}/{len(pages)}", ShowRules(page=page))
            for arrow, page in (("◀️", self.page - 1), ("▶️", self.page + 1))
            if 0 <= page < len(pages)
        ]
        order = CardOrderScene(reader.style, t("Strongest first"), t("points"))
        if self.page >= len(pages):
            others = [*game_rules(t).values(), signals_page(t), await _seals_page(tx, reader)]
            words = others[self.page - len(pages)]
            return Rendered(words, keyboard([button(t("‹ Back"), ShowRules(page=0))]), order)
        games = [button(game_label(t, game), ShowRules(page=n)) for game, n in _GAME_PAGES.items()]
        signals = button(t("😉 Signals"), ShowRules(page=_SIGNALS_PAGE))
        seals = button(t("🔒 Fair shuffle"), ShowRules(page=_SEALS_PAGE))
        rows = keyboard(turns, *in_rows([*games, signals, seals], 2))
        return Rendered(pages[self.page], rows, order)


async def show_help(request: Request) -> None:
    await request.send(Help())


async def rules(request: Request) -> None:
    named, _ = games_named(request.arguments)
    await request.send(Rules(page=_GAME_PAGES.get(VARIANTS[min(named)], 0) if named else 0))


async def turn_page(request: Request, action: ShowRules) -> None:
    await request.show(Rules(page=action.page))


async def greet(request: Request, text: str) -> bool:
    """Answers private text that nothing else was waiting for."""
    await request.send(Greeting())
    return True


def _main_buttons(reader: Reader) -> Keyboard:
    t = reader.t
    common = [command_button(t("📖 Rules"), "rules"), command_button(t("⚙️ Settings"), "settings")]
    daily = command_button(t("☀️ Daily deal"), "daily")
    if reader.group:
        play = command_button(t("🃏 Open a table"), "play", "primary")
        club = [
            command_button(t("🏆 Tournament"), "tournament"),
            command_button(t("📅 Season"), "season"),
        ]
        notify = command_button(t("🔔 Notify me"), "notify")
        return keyboard([play], club, [daily, notify], common)
    solo = button(t("🤖 Play the computer"), PickSolo(target=SOLO_TARGET, players=4), "primary")
    add = link(t("👥 Add me to a group"), f"https://t.me/{reader.bot_username}?startgroup=new")
    friends = button(t("📨 Play with friends"), OpenForFriends(), "primary")
    home = PageButton(t("🎴 Open the app"), url=reader.links.home) if reader.links else None
    return keyboard([solo], [friends], [daily], [home], [add], common)


def auction_options_note(t: Texts) -> str:
    return t(
        "• <b>Giro morto</b>: the caller names the suit only after the first trick.\n"
        "• <b>Flat scores</b>: nothing is multiplied.\n"
        "• <b>A monte</b>: a hand of 4 points or fewer may cancel the deal. The next counts double."
    )


async def _seals_page(tx: Transaction, reader: Reader) -> str:
    """Returns the page with the seals of the group's deals in play, or else the reader's own."""
    t, seals = reader.t, []
    if reader.group:
        tables = await tx.tables.casual_in(reader.group.id)
    else:
        tables = await tx.tables.of_person(reader.person.id) if reader.person else []
    for table in [table for table in tables if table.is_under_way][:_MOST_SEALS]:
        name = table_title(t, table) if reader.group else place_name(t, table)
        seals.append(dotted(name, code((await tx.deals.seen_by_all(table))[1])))
    return lines(
        bold(t("Fair-shuffle seal")),
        t(
            "Each deck is sealed before the first card. The match's record has the same seal, "
            "which proves that no card was moved."
        ),
        "",
        *(seals or [t("No deal is on at the moment.")]),
    )


def _options_page(reader: Reader) -> str:
    t, group = reader.t, reader.group
    options = asdict(group.options if group else Options())
    in_chiamata = (
        [name for name, on in asdict(group.auction_options).items() if on] if group else []
    )
    return lines(
        bold(t("This group plays with") if group else t("Games against the computer use")),
        *(f"{option_name(t, name)}: {t('yes') if on else t('no')}" for name, on in options.items()),
        *(f"Chiamata: {option_name(t, name)}" for name in in_chiamata),
        clock_line(t, group.turn_seconds if group else None),
    )
