from bot.texts.en.afterwards import Afterwards
from bot.texts.markup import code


class ItalianAfterwards(Afterwards):
    look_back = "🔎 Rivedi"
    record = "📄 Referto"
    review = "🎓 Analisi"
    close = "Chiudi"
    sent_in_private = "Ti ho scritto in privato."
    not_finished = "Le carte di una partita restano segrete finché non è giocata fino in fondo."
    record_title = "Referto dello scontro"
    unfinished_left_out = "La partita non finita è esclusa."
    thinking = "Il maestro sta riguardando le tue carte…"
    still_thinking = "Il maestro ci sta ancora pensando."
    no_cards_of_yours = "In quella partita le tue carte le ha scelte tutte il computer."
    no_mistakes = "Nessun errore evidente. Ben giocata!"
    judged_fairly = "Conta solo quello che potevi vedere in quel momento."

    def record_seats(self, names: str) -> str:
        return f"Posti, a partire da 0: {names}"

    def how_to_check(self, file_name: str) -> str:
        return f"Per verificare i mazzi: {code(f'briscola replay {file_name}')}"

    def trick_of(self, trick: int, tricks: int) -> str:
        return f"presa {trick} di {tricks}"

    def keeps(self, cards: str) -> str:
        return f"(tiene {cards})"

    def taken(self, name: str, points: int) -> str:
        return f"✓ Prende {name}: {points} punti"

    def review_title(self, deal: int) -> str:
        return f"Analisi della partita {deal}"

    def mistake(self, trick: int, played: str, better: str, cost: float) -> str:
        return (
            f"Presa {trick}: hai giocato {played}.\n"
            f"Con {better} vinceresti circa {round(cost * 100)} partite in più su 100."
        )

    def see_trick(self, trick: int) -> str:
        return f"🔎 Presa {trick}"

    def coach_gave_up(self, deal: int) -> str:
        return f"🔎 Ora il maestro non riesce ad analizzare la partita {deal}. Riprova più tardi."
