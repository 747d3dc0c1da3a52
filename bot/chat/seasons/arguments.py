"""Reads a season's name and rules, as in `Winter 2027 points 9 6 4 3 2 1 best 6`."""

import re
from dataclasses import replace

from bot.chat.seasons.buttons import MOST_BEST, MOST_POINTS
from bot.chat.ui.notice import say
from bot.chat.ui.request import Refused
from engine.season import SeasonRules

_LONGEST_NAME = 64
_LONGEST_LIST = 64
# With other words after it, such as in "The best year", the word is part of the name.
_RULE = re.compile(r"(?:^|\s)(points|punti|best|migliori)(?=[\s:]*(?:$|[-+]?\d)):?", re.IGNORECASE)
_NUMBERS = re.compile(r"[0-9]{1,4}((,? |; ?)[0-9]{1,4})*|[0-9]{1,4}([-,][0-9]{1,4}){2,}")


def read_season(text: str, rules: SeasonRules) -> tuple[str, SeasonRules]:
    """Returns the name, which may be empty, and these rules as the text changes them."""
    name, *rest = _RULE.split(" ".join(text.split()))
    if len(name) > _LONGEST_NAME:
        raise Refused(say("Send me a name of at most {most} characters.", most=_LONGEST_NAME))
    for word, typed in zip(rest[::2], rest[1::2], strict=True):
        is_clear = _NUMBERS.fullmatch(typed.strip(" ,."))
        numbers = [int(n) for n in re.findall("[0-9]+", typed)] if is_clear else []
        if word.lower() in ("best", "migliori"):
            rules = replace(rules, best=_best(numbers))
        else:
            rules = replace(rules, points=_points(numbers))
    return name.rstrip(","), rules


def _best(numbers: list[int]) -> int:
    if len(numbers) != 1 or not 1 <= numbers[0] <= MOST_BEST:
        raise Refused(
            say(
                "After “best”, write how many results count, from 1 to {most}: best 6. "
                "The name comes first.",
                most=MOST_BEST,
            )
        )
    return numbers[0]


def _points(numbers: list[int]) -> tuple[int, ...]:
    is_falling = numbers == sorted(numbers, reverse=True)
    if not (is_falling and 0 < len(numbers) <= _LONGEST_LIST and 0 < numbers[0] <= MOST_POINTS):
        raise Refused(
            say(
                "After “points”, write up to {count} whole numbers, the highest first and none "
                "over {most}: points 9 6 4 3 2 1. The name comes first.",
                count=_LONGEST_LIST,
                most=MOST_POINTS,
            )
        )
    return tuple(numbers)
