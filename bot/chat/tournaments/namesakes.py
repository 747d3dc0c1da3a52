"""The question about the lines of a list that name someone who is already in."""

from bot.chat.tournaments.text import TournamentText, typed_names
from bot.chat.ui.buttons import Action, button, keyboard
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments.guests import Listed
from bot.services.tournaments.known_names import KnownNames
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, lines
from storage.database import Transaction


class AnswerNamesake(Action, code="TN"):
    """Answers about the first of the lines that are left, or skips them all."""

    tournament: int
    left: int
    enters: bool = False
    skips_all: bool = False


class Namesakes(Screen, kind="namesakes", key="namesakes:{tournament}"):
    """Asks about these lines, one at a time. They are stored nowhere else."""

    tournament: int
    listed: tuple[Listed, ...] = ()

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        if not (self.listed and state.tournament.can_be_entered):
            return None
        text, names, left = TournamentText(t, state), self.listed[0].names, len(self.listed)
        known = KnownNames(await tx.guests.of(state.tournament.group.id))
        live = state.competition.live_players
        entries = (live[p].entry.id for name in names for p in known.called(name) if p in live)
        line = bold(typed_names(names))
        body = lines(
            t("❓ {line}: one of these names is already in. Is this a namesake?", line=line),
            *(t("Already in: {pair}", pair=text.pair(entry)) for entry in dict.fromkeys(entries)),
        )
        no = AnswerNamesake(tournament=self.tournament, left=left)
        skip_all = button(t("Skip all {count} lines", count=left), no.but(skips_all=True))
        answers = button(t("Yes, a namesake"), no.but(enters=True)), button(t("No, skip it"), no)
        return Rendered(body, keyboard(answers, [skip_all if left > 1 else None]), live=True)
