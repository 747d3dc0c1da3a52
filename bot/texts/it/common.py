from bot.texts.en.common import Common
from engine.match import Format
from engine.players.levels import Level


class ItalianCommon(Common):
    nameless = "Giocatore"
    untitled = "Gruppo"
    back = "‹ Indietro"
    yes_close = "Sì, chiudi"
    keep = "No, lascia stare"
    old_button = "Questo pulsante non vale più."
    went_wrong = "Qualcosa è andato storto da parte mia, e non è cambiato nulla. Riprova."
    too_fast = "Troppe cose in una volta. Dammi un minuto."
    only_in_groups = "Questo si fa in un gruppo. Aggiungimi a un gruppo e riprova lì."
    only_admins = "Possono farlo solo gli amministratori del gruppo."
    not_allowed_here = "Questo bot è privato, e non è aperto a questo gruppo."
    open_chat = "▶️ Apri la chat"
    link_expired = "Questo link è scaduto. Richiedilo nel gruppo."
    link_not_yours = "Questo link era per un altro. Per giocare, usa i pulsanti nel tuo gruppo."
    who_is_it = "Non vedo chi l'ha scritto. Tocca il pulsante per farlo a tuo nome."
    it_is_me = "🙋 Sono io"
    done_in_group = "Fatto. Dai un'occhiata nel gruppo."
    to_the_group = "💬 Gruppo"

    def press_start(self, name: str) -> str:
        return f"{name}, le carte arrivano in privato: apri la chat e premi Avvia."

    def format(self, match: Format) -> str:
        if match.counts_points:
            return f"a {match.target} punti"
        return "partita secca" if match.target == 1 else f"a {match.target} vittorie"

    def format_button(self, match: Format) -> str:
        if match.counts_points:
            return f"{match.target} punti"
        return "1 vittoria" if match.target == 1 else f"{match.target} vittorie"

    def level(self, level: Level) -> str:
        return {Level.GOOD: "Esperto", Level.STRONG: "Maestro"}.get(level, "Novizio")

    def pair(self, names: list[str]) -> str:
        return " e ".join(names)

    def table(self, number: int) -> str:
        return f"Tavolo {number}"
