from bot.texts.en.settings import Settings
from storage.preferences import Deck


class ItalianSettings(Settings):
    language_name = "🇮🇹 Italiano"
    title = "Impostazioni"
    group_note = "Le cambiano gli amministratori. Uno scontro già iniziato tiene le sue regole."
    personal_note = "La tua lingua, e le carte che vedi."
    club_rules = "🎩 Regole da circolo"
    clock_off = "libero"
    only_admins_organise = "Solo gli admin aprono i tornei"

    def option(self, name: str) -> str:
        return {
            "winner_draws_first": "Chi prende pesca per primo",
            "show_score": "Punti sempre in vista",
            "open_last_hands": "Ultime carte viste dal compagno",
            "signals": "Segni",
        }[name]

    def deck(self, deck: Deck) -> str:
        return {Deck.FRENCH: "Francesi", Deck.ITALIAN: "Italiane", Deck.TEXT: "Solo testo"}[deck]

    def clock(self, duration: str) -> str:
        return f"⏱ Tempo per giocare: {duration}"
