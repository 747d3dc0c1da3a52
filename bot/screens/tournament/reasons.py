"""Why a bracket says no, in words."""

from bot.screens.tournament.text import TournamentText
from engine.bracket import errors


def reason(text: TournamentText, error: errors.BracketError, reader_id: int) -> str:
    words, organiser, bracket = text.t.entry, text.t.organiser, text.sheet.bracket
    match error:
        case errors.AlreadyIn(player=player):
            return words.still_in if player == reader_id else words.already_in(text.name(player))
        case errors.CapReached(player=player):
            return words.own_cap if player == reader_id else words.cap_reached(text.name(player))
        case errors.AlreadyPlayed(bout=bout):
            return organiser.already_played(text.staged_match(bracket.pairing(bout)))
    simple: dict[type, str] = {
        errors.NoPlaceLeft: words.only_held if bracket.held else words.no_place,
        errors.RegistrationClosed: words.closed,
        errors.OwnPartner: words.own_partner,
        errors.TooFewEntries: organiser.too_few,
        errors.PlayHasBegun: organiser.too_late,
    }
    return simple.get(type(error), organiser.moved_on)
