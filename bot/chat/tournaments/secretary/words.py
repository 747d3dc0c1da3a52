"""What the secretary's notices are made of."""

from bot.chat.tournaments.news import TournamentWords
from bot.chat.tournaments.room.tables import table_line
from bot.chat.tournaments.text import TournamentText, and_more
from bot.chat.ui.screen import PersonId
from bot.texts.markup import bold, length, lines, score
from engine.bracket import BoutId, EntryId

_LIST_LENGTH = 2200  # Of a message's 4096 characters. The rest is for what was left out.


class ScoreLine(TournamentWords, kind="score"):
    """A score that is not a result yet."""

    entries: tuple[EntryId, EntryId]
    totals: tuple[int, int]

    def of(self, text: TournamentText, now: float) -> str:
        known = text.state.competition.standings
        first, second = (text.pair(entry) if entry in known else "?" for entry in self.entries)
        return f"{first} {bold(score(self.totals))} {second}"


class CalledTables(TournamentWords, kind="called_tables"):
    """Those of these matches that are still at their tables when it is sent."""

    matches: tuple[BoutId, ...]

    def of(self, text: TournamentText, now: float) -> str:
        called = (text.match(n) for n in text.state.calls if n in self.matches)
        return lines(*(table_line(text, match, now) for match in called))


class EnteredList(TournamentWords, kind="entered_list"):
    """A list's entries, as many as a message has room for."""

    entries: tuple[tuple[PersonId, ...], ...]

    def of(self, text: TournamentText, now: float) -> str:
        state, found, used = text.state, list[str](), 0
        for n, players in enumerate(self.entries, 1):
            standing = state.competition.live_players.get(players[0])
            team = state.competition.teams.get(standing.entry.id) if standing else None
            sign = " ↻" * bool(standing and state.is_reentry(standing.entry.id))
            line = f"{n}. {text.names(players)}{sign}" + (f" ({text.team(team)})" if team else "")
            if (used := used + length(line)) > _LIST_LENGTH:
                rest = len(self.entries) - len(found)
                found.append(and_more(text.t, rest))
                break
            found.append(line)
        return lines(*found)
