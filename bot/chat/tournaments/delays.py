"""The messages that tell organisers of late matches, for as long as those are late."""

from bot.chat.tournaments.buttons import OpenPage, PageName
from bot.chat.tournaments.text import TournamentText, private_heading
from bot.chat.ui.buttons import Style, button, keyboard
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.services.tournaments.advance import match_at
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import lines
from bot.texts.terms import round_name
from storage.database import Transaction


class Deserted(Screen, kind="deserted", key="deserted:{table}"):
    """This screen says that everyone has left a tournament's table."""

    table: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, table = reader.t, await tx.tables.find(self.table)
        if not (table and table.everyone_is_away and (found := await match_at(tx, table))):
            return None
        tournament, match, _ = found
        text = TournamentText(t, await TournamentState.of(tx, tournament))
        line = text.line_with_round(text.match(match.id))
        words = t("💤 Everyone is away, so this match has paused.\n{match}", match=line)
        page = OpenPage(tournament=tournament.id, page=PageName.MATCH, subject=match.id)
        return _what_now(text, words, page)


class Overdue(Screen, kind="overdue", key="overdue:{tournament}"):
    """This screen lists the rounds that are past their deadline, and not yet decided."""

    tournament: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        overdue = [
            t(
                "📅 {stage}: the deadline has passed. Matches not decided yet: {count}.",
                stage=round_name(t, state.competition.round_at(to_final)),
                count=len(late),
            )
            for to_final, at in state.tournament.settings.round_deadlines.items()
            if at <= reader.now and (late := state.undecided(to_final))
        ]
        if not (overdue and state.tournament.is_live):
            return None
        page = OpenPage(tournament=state.id, page=PageName.MATCHES)
        return _what_now(TournamentText(t, state), lines(*overdue), page, "primary")


def _what_now(
    text: TournamentText, words: str, page: OpenPage, style: Style | None = None
) -> Rendered:
    body = lines(words, private_heading(text.t, text.state.tournament))
    return Rendered(body, keyboard([button(text.t("What now?"), page, style)]), live=True)
