"""The bracket, as text and as a picture, cut into pages that each fit one message."""

from collections.abc import Iterator
from typing import NamedTuple

from telegram.constants import MessageLimit

from bot.chat.tournaments.buttons import ShowBracket
from bot.chat.tournaments.text import TournamentText
from bot.chat.ui.buttons import button, keyboard
from bot.chat.ui.paging import page_arrows, pages_of
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.pictures.layout import ROUNDS_A_PICTURE
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, italic, length, lines
from bot.texts.terms import cancellation_note
from bot.views.bracket import BracketView, bracket_in_parts, by_round, legend_line, legend_of
from bot.views.entry import entry_view, next_match_to_play
from bot.views.match import MatchView
from bot.views.podium import champions_line
from storage.database import Transaction
from storage.tournaments.tournaments import Phase

# Rounds in a part. The tallest whose text fits a caption is used.
_HEIGHTS = range(ROUNDS_A_PICTURE, 1, -1)
_ENTRIES_A_PAGE = 32
_MATCHES_A_PAGE = 16


class _Shown(NamedTuple):
    """One page's text and picture, its number from 0, and how many pages there are."""

    body: str
    page: int
    pages: int
    picture: BracketView | None = None


class BracketScreen(Screen, kind="bracket", key="bracket:{tournament}"):
    """The entries before the draw, a list of matches before any knock-out, and then its tree."""

    tournament: int
    page: int | None = None  # None for the page that has the entry's place.
    entry: int | None = None  # The entry of whoever asked.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        text, competition = TournamentText(t, state), state.competition
        listing = self._match_list if competition.is_drawn else self._entry_list
        body, page, pages, picture = self._tree(text) if text.has_bracket else listing(text)
        here = ShowBracket(tournament=self.tournament, page=page)
        arrows = page_arrows(page, pages, lambda other: here.but(page=other))
        last = button(t("Last rounds"), here.but(page=pages - 1)) if page < pages - 2 else None
        refresh = None if reader.group else button(t("🔄 Refresh"), here)
        # Only the group's copy is live: editing private ones too would slow down play.
        is_live = reader.group is not None and state.tournament.is_live
        return Rendered(body, keyboard(arrows, [last, refresh]), picture, live=is_live)

    def _page(self, default: int, pages: int) -> int:
        return default if self.page is None else self.page % pages

    def _entry_list(self, text: TournamentText) -> _Shown:
        t, ids = text.t, list(text.state.competition.entries)
        rows = [f"{'👉 ' * (e == self.entry)}{n}. {text.pair(e)}" for n, e in enumerate(ids, 1)]
        pages = pages_of(rows, _ENTRIES_A_PAGE)
        own = ids.index(self.entry) // _ENTRIES_A_PAGE if self.entry in ids else 0
        page = self._page(own, len(pages))
        note = t("The draw has not been made yet.") if ids else t("Nobody has entered yet.")
        return _Shown(lines(_heading(text), "", *pages[page], italic(note)), page, len(pages))

    def _match_list(self, text: TournamentText) -> _Shown:
        pages = pages_of(text.match_ids(), _MATCHES_A_PAGE)
        wanted = next_match_to_play(text, self.entry)
        own = next((n for n, ids in enumerate(pages) if wanted in ids), len(pages) - 1)
        page = self._page(own, len(pages))
        rounds = self._rounds(text, [text.match(match_id) for match_id in pages[page]])
        body = lines(_heading(text), *rounds, "", italic(legend_line(legend_of(text))))
        return _Shown(body, page, len(pages))

    def _tree(self, text: TournamentText) -> _Shown:
        for height in _HEIGHTS:
            parts = bracket_in_parts(text, height, self.entry)
            captions = (self._caption(text, part) for part in parts)
            if all(length(caption) <= MessageLimit.CAPTION_LENGTH for caption in captions):
                break
        competition, entry = text.state.competition, self.entry or 0
        own = entry_view(text, entry).match if entry in competition.progress else None
        mine = (n for n, part in enumerate(parts) if any(m == own for m, _ in part.boxes))
        page = self._page(next(mine, 0 if competition.is_open else len(parts) - 1), len(parts))
        return _Shown(self._caption(text, parts[page]), page, len(parts), parts[page])

    def _caption(self, text: TournamentText, part: BracketView) -> str:
        columns = [[m for m, column in part.boxes if column == n] for n in range(len(part.columns))]
        last = part.boxes[-1].match
        return lines(
            _heading(text, part.part_name),
            *self._rounds(text, *columns, [part.third_place] if part.third_place else []),
            "",
            champions_line(text) if last.is_final and last.is_decided else None,
            italic(legend_line(part.legend)),
        )

    def _rounds(self, text: TournamentText, *columns: list[MatchView]) -> Iterator[str]:
        for name, matches in by_round(*columns).items():
            known = [
                "👉 " * (self.entry in match.entries) + "● " * match.is_live + text.line(match)
                for match in matches
                if match.entries
            ]
            to_come = sum(not match.entries and not match.is_decided for match in matches)
            note = text.t.plural("{count} match to come", "{count} matches to come", to_come)
            yield lines("", bold(name), *known, italic(note) if to_come else None)


def _heading(text: TournamentText, part_name: str | None = None) -> str:
    tournament = text.state.tournament
    is_cancelled = tournament.phase is Phase.CANCELLED
    return lines(
        dotted(f"📊 {bold(text.title)}", part_name),
        text.terms(),
        text.places() if tournament.takes_entries else None,
        cancellation_note(text.t, tournament.cancellation) if is_cancelled else None,
    )
