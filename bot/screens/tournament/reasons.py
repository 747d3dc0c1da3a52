"""Why a bracket says no, in words."""

from bot.screens.tournament.text import TournamentText
from engine.bracket import errors


def reason(text: TournamentText, error: errors.BracketError, reader_id: int) -> str:
    t, bracket = text.t, text.sheet.bracket
    match error:
        case errors.AlreadyIn(player=player):
            return (
                t("You are still in the tournament, so you can't enter again yet.")
                if player == reader_id
                else t("{name} is already in the tournament.", name=text.name(player))
            )
        case errors.CapReached(player=player):
            return (
                t("You have used all your re-entries.")
                if player == reader_id
                else t("{name} has used all their re-entries.", name=text.name(player))
            )
        case errors.AlreadyPlayed(bout=bout):
            return t(
                "Too late to undo: a card has been played in a later match. {match}",
                match=text.staged_match(bracket.pairing(bout)),
            )
    simple: dict[type, str] = {
        errors.NoPlaceLeft: t("The places that are left are held for latecomers.")
        if bracket.held
        else t("The last place has gone: registration is closed."),
        errors.RegistrationClosed: t("Registration is closed."),
        errors.OwnPartner: t("You can't be your own partner. Name someone else, or tap Register."),
        errors.TooFewEntries: t("A tournament needs at least two pairs."),
        errors.PlayHasBegun: t("It's too late for that: play has gone too far."),
    }
    return simple.get(type(error), t("The tournament has moved on since that button."))
