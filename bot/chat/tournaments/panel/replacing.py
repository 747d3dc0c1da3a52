"""The question that a name typed on the Replace page brings, since any word could be a name."""

from bot.chat.tournaments.buttons import AnswerReplacement
from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.buttons import button, keyboard
from bot.chat.ui.notice import Name
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen
from bot.services.tournaments.guests import LONGEST_NAME
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, lines
from bot.texts.names import clean
from storage.database import Transaction


class Replacement(Screen, kind="typed_substitute", key="typed_substitute:{tournament}"):
    """This screen asks whether a typed name is to take over. The name is stored nowhere else."""

    tournament: int
    leaving: PersonId
    name: Name | None = None  # None once it is answered.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        is_open = state.tournament.is_live and self.leaving in state.competition.live_players
        if not (is_open and self.name and self.name.written):
            return None
        question = t(
            "Shall “{name}” take over from {absent}?",
            name=bold(clean(self.name.written, LONGEST_NAME)),
            absent=TournamentText(t, state).name(self.leaving),
        )
        yes, no = (AnswerReplacement(tournament=state.id, accepts=a) for a in (True, False))
        return Rendered(
            lines(question, private_heading(t, state.tournament)),
            keyboard([button(t("Yes, replace"), yes, "danger"), button(t("No"), no)]),
            live=True,
        )
