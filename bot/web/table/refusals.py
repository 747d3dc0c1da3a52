"""The page's words for the services' refusals."""

from bot.services import errors
from bot.texts import Texts
from bot.texts.refusals import REFUSALS, wording

_WORDS = REFUSALS | {
    errors.Unreachable: wording("Open the chat with the bot and press Start first."),
    errors.CompetitionRefused: wording("The tournament has moved on since that button."),
    errors.StaleMove: wording("The table has moved on."),
}


def explain(t: Texts, refusal: errors.Refusal) -> str:
    message, values = _WORDS.get(type(refusal)) or wording("That can't be done now.")
    return t(message, **values)
