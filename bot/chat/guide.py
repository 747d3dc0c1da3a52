"""The greeting, /help and /rules."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from bot.chat.commands import menu
from bot.chat.tables.buttons import OpenForFriends, PickSolo
from bot.chat.tables.signals import signals_page
from bot.chat.tables.terms import games_named
from bot.chat.ui.buttons import (
    Action,
    Keyboard,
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
from bot.texts.markup import bold, dotted, lines
from bot.texts.terms import clock_line, game_label, language_name, option_name, rank_name
from engine.cards import Rank
from engine.rules import Options
from engine.variants import CHIAMATA, DUEL, SIX, TRIO, VARIANTS
from storage.database import Transaction

# After the four pages that are read in turn come those for the other games, and the signals'.
_GAME_PAGES = {DUEL: 4, TRIO: 5, CHIAMATA: 6, SIX: 7}
_SIGNALS_PAGE = 8


class ShowRules(Action, code="ru"):
    drifting = ("page",)
    page: Annotated[int, Field(ge=0, le=_SIGNALS_PAGE)]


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
        if self.page >= len(pages):
            words = [*_game_pages(t), signals_page(t)][self.page - len(pages)]
            return Rendered(words, keyboard([button(t("‹ Back"), ShowRules(page=0))]), order)
        games = [button(game_label(t, game), ShowRules(page=n)) for game, n in _GAME_PAGES.items()]
        signals = button(t("😉 Signals"), ShowRules(page=_SIGNALS_PAGE))
        return Rendered(pages[self.page], keyboard(turns, *in_rows(games, 2), [signals]), order)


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
    if reader.group:
        play = command_button(t("🃏 Open a table"), "play", "primary")
        return keyboard([play], [command_button(t("🏆 Tournament"), "tournament")], common)
    solo = button(t("🤖 Play the computer"), PickSolo(target=SOLO_TARGET, players=4), "primary")
    add = link(t("👥 Add me to a group"), f"https://t.me/{reader.bot_username}?startgroup=new")
    friends = button(t("📨 Play with friends"), OpenForFriends(), "primary")
    return keyboard([solo], [friends], [add], common)


def _game_pages(t: Texts) -> list[str]:
    """In the order of `_GAME_PAGES`."""
    return [
        t("<b>For two</b>\nThe same game, one against one: twenty tricks, and no signals."),
        t(
            "<b>For three</b>\n"
            "Each plays alone. One two is left out, which makes 39 cards and 13 tricks.\n"
            "The most points win the deal. If two tie for first, nobody does.\n"
            "The match goes on while the top two are level."
        ),
        t(
            "<b>For five: chiamata</b>\n"
            "Everyone gets eight cards, and there is no draw.\n"
            "In turn, bid a rank weaker than the last bid (A 3 K Q J 7 6 5 4 2), or pass for good. "
            "After the two, bid points: 62, 63 and so on.\n"
            "The last bidder names a suit, which is trumps. Whoever holds the called card is the "
            "secret partner, and is known only when that card falls.\n"
            "The two need 61 points, or as many as were bid. Then the caller scores +2, the "
            "partner +1 and the others −1. If they fail, it is the reverse. A caller who holds "
            "the card plays alone, for 4.\n"
            "Scores are ×2 from a bid of 71, ×3 from 81 and so on, and double for taking all 120.\n"
            "The best total after the agreed deals wins."
        ),
        t(
            "<b>For six</b>\n"
            "Three against three, in alternate seats. The twos are left out, which makes 36 cards "
            "and 6 tricks.\n"
            "The rest is as for four. A signal reaches both your partners."
        ),
    ]


def auction_options_note(t: Texts) -> str:
    return t(
        "• <b>Giro morto</b>: the caller names the suit only after the first trick.\n"
        "• <b>Flat scores</b>: nothing is multiplied.\n"
        "• <b>A monte</b>: a hand of 4 points or fewer may cancel the deal. The next counts double."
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
