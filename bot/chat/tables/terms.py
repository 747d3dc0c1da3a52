"""What follows /play: the game, and the length of the match."""

import re

from bot.chat.tables.text import first_to
from bot.chat.ui.arguments import may_be_a_time, read_format, words_of
from bot.chat.ui.buttons import RunCommand
from bot.chat.ui.notice import Choice, say
from bot.chat.ui.request import Refused
from bot.services.tables.lobby import target_for
from engine.errors import BadTarget
from engine.variants import VARIANTS

_GAMES = {
    2: r"duel|duello|1vs?1|in due",
    3: r"trio|in tre",
    4: r"pairs|coppie|2 vs? 2|in quattro",
    5: r"chiamata|in cinque",
    6: r"six|in sei|3 vs? 3",
}
_PLAYERS = "players|people|giocatori|persone"
_DEALS = {"deal", "deals", "mano", "mani", "smazzata", "smazzate"}


def games_named(arguments: str) -> tuple[set[int], list[str]]:
    """Returns the games that are named, by their numbers of players, and the other words."""
    typed, named = " ".join(words_of(arguments)), set()
    for size, names in _GAMES.items():
        by_number = rf"(in|for) {size}( ({_PLAYERS}))?|{size} ({_PLAYERS})"
        typed, count = re.subn(rf"(?<!\S)({names}|{by_number})(?!\S)", "", typed)
        if count:
            named.add(size)
    return named, typed.split()


def read_terms(arguments: str, target: int, players: int) -> tuple[int, int]:
    """Returns the target and the number of players. What is not typed stays as given, if it can."""
    named, words = games_named(arguments)
    variant = VARIANTS[max(named, default=players)]
    words = [word for word in words if not (variant.has_auction and word in _DEALS)]
    try:
        if len(named) > 1:
            raise BadTarget("two games are named")
        match = read_format(words)
        target = match.target if match else target_for(variant.players, target, players)
        variant.format(target)
    except BadTarget:
        if variant.has_auction:
            raise Refused(say("Try /play 5 chiamata: any of 1 to 15 deals.")) from None
        usage = say(
            "Try /play 5: any of 1 to 15 wins, or 100 to 5000 points. "
            "Add duel, trio, chiamata or six for 2, 3, 5 or 6 players."
        )
        raise Refused(usage) from None
    if match and not match.counts_points and may_be_a_time(words):
        play = RunCommand(name="play", arguments=f"{target}{f' {variant.name}' * bool(named)}")
        question = say("A table starts as soon as it is full, not at a set time. Open one now?")
        label = say("🃏 Open a table") if variant.has_auction else first_to(target)
        raise Refused(question, Choice.of(label, play))
    return target, variant.players
