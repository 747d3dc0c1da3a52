"""An organiser at work. Whatever they do is logged."""

from dataclasses import dataclass

from bot.screens.tournament.sheet import Sheet
from bot.screens.tournament.text import TournamentText
from bot.services.tournament.showing import Tell
from bot.services.work import Work
from bot.texts.markup import dotted
from bot.texts.terms import deed_name
from engine.bracket import Bracket, EntryId
from storage.people import Person
from storage.tournaments.logbook import Deed, Logged
from storage.tournaments.tournament import Tournament


@dataclass(frozen=True, slots=True)
class Organising:
    work: Work
    sheet: Sheet
    organiser: Person

    @property
    def tournament(self) -> Tournament:
        return self.sheet.tournament

    @property
    def bracket(self) -> Bracket:
        return self.sheet.bracket

    async def log(self, deed: Deed, entry: EntryId | None = None, detail: object = "") -> None:
        await self.work.tx.logbook.add(
            Logged(
                tournament_id=self.sheet.id,
                person_id=self.organiser.id,
                action=deed,
                entry_id=entry,
                detail=str(detail),
                made_at=self.work.now,
            )
        )

    async def rule(self, deed: Deed, *entries: EntryId) -> Tell:
        """Logs something that changes results, and returns how to tell the group of it."""
        pairs = [self.bracket.standing(entry).entry.players for entry in entries]
        for entry in entries or (None,):
            await self.log(deed, entry)

        def tell(text: TournamentText) -> str:
            what = dotted(deed_name(text.t, deed), ", ".join(map(text.names, pairs)))
            return text.t(
                "⚖️ {name}, as organiser: {what}", name=text.name(self.organiser.id), what=what
            )

        return tell
