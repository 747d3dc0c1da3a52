from storage.preferences import Deck


class Settings:
    language_name = "🇬🇧 English"
    title = "Settings"
    group_note = "Admins can change these. Matches under way are not affected."
    personal_note = "Your language, and the cards that you see."
    club_rules = "🎩 Club rules"
    clock_off = "off"
    only_admins_organise = "Only admins open tournaments"

    def option(self, name: str) -> str:
        return {
            "winner_draws_first": "Winner draws first",
            "show_score": "Show the running score",
            "open_last_hands": "Partners see each other's last hands",
            "signals": "Signals",
        }[name]

    def deck(self, deck: Deck) -> str:
        return {Deck.FRENCH: "French", Deck.ITALIAN: "Italian", Deck.TEXT: "Text only"}[deck]

    def clock(self, duration: str) -> str:
        return f"⏱ Turn clock: {duration}"
