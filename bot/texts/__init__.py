"""Everything that the bot says: one typed catalogue per language, in one section per subject."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.texts.en.afterwards import Afterwards
from bot.texts.en.common import Common
from bot.texts.en.entry import Entry
from bot.texts.en.guide import Guide
from bot.texts.en.lobby import Lobby
from bot.texts.en.organiser import Organiser
from bot.texts.en.play import Play
from bot.texts.en.privacy import Privacy
from bot.texts.en.settings import Settings
from bot.texts.en.stats import Stats
from bot.texts.en.talk import Talk
from bot.texts.en.tournament import Tournament
from bot.texts.it.afterwards import ItalianAfterwards
from bot.texts.it.common import ItalianCommon
from bot.texts.it.entry import ItalianEntry
from bot.texts.it.guide import ItalianGuide
from bot.texts.it.lobby import ItalianLobby
from bot.texts.it.organiser import ItalianOrganiser
from bot.texts.it.play import ItalianPlay
from bot.texts.it.privacy import ItalianPrivacy
from bot.texts.it.settings import ItalianSettings
from bot.texts.it.stats import ItalianStats
from bot.texts.it.talk import ItalianTalk
from bot.texts.it.tournament import ItalianTournament
from storage.preferences import Language


@dataclass(frozen=True)
class Texts:
    language: Language
    common: Common
    guide: Guide
    lobby: Lobby
    play: Play
    settings: Settings
    talk: Talk
    privacy: Privacy
    stats: Stats
    afterwards: Afterwards
    tournament: Tournament
    entry: Entry
    organiser: Organiser


CATALOGUES = {
    Language.ENGLISH: Texts(
        Language.ENGLISH,
        Common(),
        Guide(),
        Lobby(),
        Play(),
        Settings(),
        Talk(),
        Privacy(),
        Stats(),
        Afterwards(),
        Tournament(),
        Entry(),
        Organiser(),
    ),
    Language.ITALIAN: Texts(
        Language.ITALIAN,
        ItalianCommon(),
        ItalianGuide(),
        ItalianLobby(),
        ItalianPlay(),
        ItalianSettings(),
        ItalianTalk(),
        ItalianPrivacy(),
        ItalianStats(),
        ItalianAfterwards(),
        ItalianTournament(),
        ItalianEntry(),
        ItalianOrganiser(),
    ),
}

# Something to say, before it is known in which language.
Say = Callable[[Texts], str]
