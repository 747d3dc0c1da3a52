from engine.signals import Signal


class Talk:
    """Signals between partners, and the coach's hints."""

    hint = "💡 Hint"
    signals_off = "This match is played without signals."
    enough_signals = "That's enough signals for this trick."
    no_hints = "Hints are only for private games against the computer."
    coach_busy = "The coach is still warming up. Ask again in a moment."

    def short(self, signal: Signal) -> str:
        """For four buttons in a row."""
        return {
            Signal.ACE: "Ace",
            Signal.THREE: "Three",
            Signal.KING: "King",
            Signal.QUEEN: "Queen",
            Signal.JACK: "Jack",
            Signal.SMALL_TRUMP: "Small",
            Signal.NO_TRUMP: "None",
            Signal.HIGH_OFF_TRUMPS: "High",
            Signal.CARICO: "Points!",
            Signal.LISCIO: "Low!",
            Signal.BRISCOLA: "Trump!",
            Signal.PRENDO_IO: "Mine!",
        }[signal]

    def meaning(self, signal: Signal) -> str:
        return {
            Signal.ACE: "Trump ace",
            Signal.THREE: "Trump three",
            Signal.KING: "Trump king",
            Signal.QUEEN: "Trump queen",
            Signal.JACK: "Trump jack",
            Signal.SMALL_TRUMP: "Small trump",
            Signal.NO_TRUMP: "No trump",
            Signal.HIGH_OFF_TRUMPS: "An ace or three off trumps",
            Signal.CARICO: "Give points",
            Signal.LISCIO: "Play low",
            Signal.BRISCOLA: "Trump it",
            Signal.PRENDO_IO: "I'll take it",
        }[signal]

    def gesture(self, signal: Signal) -> str:
        return {
            Signal.ACE: "purses their lips",
            Signal.THREE: "twists their mouth",
            Signal.KING: "looks up",
            Signal.QUEEN: "shrugs",
            Signal.JACK: "shows the tip of their tongue",
            Signal.SMALL_TRUMP: "winks",
            Signal.NO_TRUMP: "shuts their eyes",
            Signal.HIGH_OFF_TRUMPS: "puffs their cheeks",
        }.get(signal, "whispers")

    def sent(self, meaning: str) -> str:
        return f"Sent to your partner: {meaning}"

    def advice(self, card: str, chance: float) -> str:
        return f"💡 I'd play {card}. Your chance of winning this deal is about {chance:.0%}."
