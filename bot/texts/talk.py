"""A line of table talk, as its reader gets it in the chat or on the page."""

from bot import limits
from bot.texts import Texts
from bot.texts.names import clean
from storage.tables.talk import Line, SetPhrase


def spoken(t: Texts, line: Line) -> str:
    if line.phrase is None:
        return clean(line.text, limits.TALK_LENGTH) or "…"
    return {
        SetPhrase.HELLO: t("Hello!"),
        SetPhrase.WELL_PLAYED: t("Well played!"),
        SetPhrase.THANKS: t("Thanks!"),
        SetPhrase.OOPS: t("Oops!"),
        SetPhrase.LUCKY: t("What luck!"),
        SetPhrase.ONE_MOMENT: t("One moment"),
    }[line.phrase]
