"""The question about the lines of a list for which a Swiss has no place left."""

from bot.chat.tournaments.buttons import EnterLate
from bot.chat.tournaments.text import typed_names
from bot.chat.ui.buttons import button, keyboard
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments.guests import Listed
from bot.texts.markup import lines
from bot.texts.terms import and_more
from storage.database import Transaction

_MOST_NAMED = 6


class Latecomers(Screen, kind="latecomers", key="latecomers:{tournament}"):
    """Asks whether to enter these lines as well. They are stored nowhere else."""

    tournament: int
    listed: tuple[Listed, ...] = ()  # Empty once it is answered.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, tournament = reader.t, await tx.tournaments.get(self.tournament)
        competition = tournament.competition
        if not (self.listed and tournament.is_live and competition.takes_latecomers):
            return None
        question = t.plural(
            "All {size} places are taken. Enter {count} more, from the next round?",
            "All {size} places are taken. Enter {count} more, from the next round?",
            len(self.listed),
            size=competition.size,
        )
        shown, rest = self.listed[:_MOST_NAMED], len(self.listed[_MOST_NAMED:])
        names = (typed_names(each.names) for each in shown)
        yes, no = (EnterLate(tournament=self.tournament, accepts=a) for a in (True, False))
        return Rendered(
            lines(question, *names, and_more(t, rest)),
            keyboard([button(t("Yes, enter them"), yes, "success"), button(t("No"), no)]),
            live=True,
        )
