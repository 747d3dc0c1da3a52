"""The commands that people type, in the order of the menu."""

from dataclasses import dataclass

from storage.preferences import Language


@dataclass(frozen=True, slots=True)
class CommandName:
    english: str
    italian: str
    in_private: bool = True  # Whether a private chat's menu lists it.

    def spelt_in(self, language: Language) -> str:
        return self.italian if language is Language.ITALIAN else self.english


MENU = (
    CommandName("play", "briscola"),
    CommandName("join", "siediti", in_private=False),
    CommandName("hand", "mano"),
    CommandName("leave", "esci"),
    CommandName("cancel", "annulla", in_private=False),
    CommandName("tournament", "torneo", in_private=False),
    CommandName("register", "iscrivi", in_private=False),
    CommandName("reenter", "rientra"),
    CommandName("bracket", "tabellone"),
    CommandName("stats", "classifica"),
    CommandName("rules", "regole"),
    CommandName("settings", "impostazioni"),
    CommandName("privacy", "privacy"),
    CommandName("help", "aiuto"),
)

# Every spelling, with the English name that stands for it everywhere else.
SPELLINGS = {"start": "start"} | {
    command.spelt_in(language): command.english for command in MENU for language in Language
}
