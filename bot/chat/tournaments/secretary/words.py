"""The words of the secretary's notices: scores, called tables and entered lists."""

from collections.abc import Sequence
from itertools import accumulate

from bot.chat.tournaments.news import TournamentWords
from bot.chat.tournaments.room.tables import table_line
from bot.chat.tournaments.text import TournamentText
from bot.chat.ui.screen import PersonId
from bot.texts.markup import dotted, length, lines
from bot.texts.terms import and_more
from engine.tournament import EntryId, MatchId

_LIST_LENGTH = 2200  # Of a message's 4096 characters. The rest is for what was left out.


class ScoreLine(TournamentWords, kind="score"):
    """A score as it was given, after its match's table and round."""

    entries: tuple[EntryId, ...]  # The sides' ids.
    totals: tuple[int, ...]
    match: MatchId | None = None
    table_number: int | None = None

    def of(self, text: TournamentText, now: float) -> str:
        return ": ".join(filter(None, (self.place(text), self.outcome(text))))

    def place(self, text: TournamentText) -> str:
        match = text.state.competition.matches.get(self.match or 0)
        table = text.t("Table {number}", number=self.table_number) if self.table_number else None
        return dotted(table, text.round_of(match) if match else None)

    def outcome(self, text: TournamentText) -> str:
        competition = text.state.competition
        match = competition.matches.get(self.match or 0)
        names = [
            text.side_name(match, entry) if entry in competition.entries else "?"
            for entry in self.entries
        ]
        return text.scored(names, self.totals)


class EnteredScores(TournamentWords, kind="entered_scores"):
    """How many results were entered, and as many of them as a message has room for."""

    scores: tuple[ScoreLine, ...]

    def of(self, text: TournamentText, now: float) -> str:
        count = len(self.scores)
        heading = text.t.plural("✅ {count} result entered.", "✅ {count} results entered.", count)
        shown = that_fit([each.of(text, now) for each in self.scores])
        return lines(heading, *shown, and_more(text.t, count - len(shown)))


def that_fit(parts: Sequence[str]) -> Sequence[str]:
    """Returns as many of the first parts as a list in a message has room for, and at least one."""
    count = sum(used <= _LIST_LENGTH for used in accumulate(map(length, parts)))
    return parts[: max(count, 1)]


class CalledTables(TournamentWords, kind="called_tables"):
    """These words list the called matches that are still at their tables when they are sent."""

    matches: tuple[MatchId, ...]

    def of(self, text: TournamentText, now: float) -> str:
        called = (text.match(n) for n in text.state.calls if n in self.matches)
        return lines(*(table_line(text, match, now) for match in called))


class EnteredList(TournamentWords, kind="entered_list"):
    """A list's entries, as many as a message has room for."""

    entries: tuple[tuple[PersonId, ...], ...]

    def of(self, text: TournamentText, now: float) -> str:
        shown = that_fit([f"{n}. {_entry(text, each)}" for n, each in enumerate(self.entries, 1)])
        return lines(*shown, and_more(text.t, len(self.entries) - len(shown)))


def _entry(text: TournamentText, players: Sequence[int]) -> str:
    state, names = text.state, text.player_names(players)
    if (progress := state.competition.live_players.get(players[0])) is None:
        return names
    team = state.competition.teams.get(progress.entry.id)
    names += " ↻" * state.is_reentry(progress.entry.id)
    return f"{names} ({text.team(team)})" if team else names
