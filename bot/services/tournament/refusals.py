"""A bracket's refusals, as the bot's."""

from collections.abc import Iterator
from contextlib import contextmanager

from bot.screens.tournament.reasons import reason
from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText
from bot.services.refusal import Refusal
from engine.bracket import BracketError
from storage.tournaments.tournament import Tournament


def refusal(sheet: Sheet, error: BracketError, reader_id: int) -> Refusal:
    return Refusal(lambda t: reason(TournamentText(t, sheet), error, reader_id))


@contextmanager
def explained(sheet: Sheet, reader_id: int) -> Iterator[None]:
    try:
        yield
    except BracketError as error:
        raise refusal(sheet, error, reader_id) from None


def check_live(tournament: Tournament) -> None:
    if not tournament.is_live:
        raise Refusal(lambda t: t("That tournament is over."))
