from bot.texts.en.talk import Talk
from engine.signals import Signal


class ItalianTalk(Talk):
    hint = "💡 Consiglio"
    signals_off = "In questo scontro si gioca senza segni."
    enough_signals = "Per questa mano basta segni."
    no_hints = "I consigli valgono solo nelle partite in privato contro il computer."
    coach_busy = "Il maestro si sta ancora scaldando. Riprova tra un attimo."

    def short(self, signal: Signal) -> str:
        return {
            Signal.ACE: "Asso",
            Signal.THREE: "Tre",
            Signal.KING: "Re",
            Signal.QUEEN: "Cav.",
            Signal.JACK: "Fante",
            Signal.SMALL_TRUMP: "Bassa",
            Signal.NO_TRUMP: "Nulla",
            Signal.HIGH_OFF_TRUMPS: "Carico",
            Signal.CARICO: "Carico!",
            Signal.LISCIO: "Liscio!",
            Signal.BRISCOLA: "Briscola!",
            Signal.PRENDO_IO: "Prendo!",
        }[signal]

    def meaning(self, signal: Signal) -> str:
        return {
            Signal.ACE: "Ho l'asso di briscola",
            Signal.THREE: "Ho il tre di briscola",
            Signal.KING: "Ho il re di briscola",
            Signal.QUEEN: "Ho il cavallo di briscola",
            Signal.JACK: "Ho il fante di briscola",
            Signal.SMALL_TRUMP: "Briscolina",
            Signal.NO_TRUMP: "Senza briscola",
            Signal.HIGH_OFF_TRUMPS: "Ho un carico",
            Signal.CARICO: "Carico!",
            Signal.LISCIO: "Liscio!",
            Signal.BRISCOLA: "Briscola!",
            Signal.PRENDO_IO: "Prendo io!",
        }[signal]

    def gesture(self, signal: Signal) -> str:
        return {
            Signal.ACE: "stringe le labbra",
            Signal.THREE: "storce la bocca",
            Signal.KING: "alza gli occhi",
            Signal.QUEEN: "alza la spalla",
            Signal.JACK: "mostra la punta della lingua",
            Signal.SMALL_TRUMP: "strizza l'occhio",
            Signal.NO_TRUMP: "chiude gli occhi",
            Signal.HIGH_OFF_TRUMPS: "gonfia le guance",
        }.get(signal, "sussurra")

    def sent(self, meaning: str) -> str:
        return f"Segno fatto: {meaning}"

    def advice(self, card: str, chance: float) -> str:
        return f"💡 Io giocherei {card}. Hai circa il {chance:.0%} di vincere questa partita."
