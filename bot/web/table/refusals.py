"""The page's words for the services' refusals."""

from bot.services import errors
from bot.texts import Texts
from bot.texts.refusals import REFUSALS
from storage.tournaments.settings import Wording

_WORDS = REFUSALS | {
    errors.Unreachable: Wording("Open the chat with the bot and press Start first."),
    errors.CompetitionRefused: Wording("The tournament has moved on since that button."),
    errors.StaleMove: Wording("The table has moved on."),
}


def explain(t: Texts, refusal: errors.Refusal) -> str:
    words = _WORDS.get(type(refusal)) or Wording("That can't be done now.")
    return t(words.message, **words.values)
