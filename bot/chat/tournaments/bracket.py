"""The bracket, as text and as a picture, cut into pages that each fit one message."""

from collections.abc import Iterator
from dataclasses import dataclass

from telegram.constants import MessageLimit

from bot.chat.tournaments.buttons import ShowBracket
from bot.chat.tournaments.text import TournamentText
from bot.chat.ui.buttons import Keyboard, button, keyboard
from bot.chat.ui.paging import page_arrows, pages_of
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.pictures.layout import ROUNDS_A_PICTURE
from bot.pictures.scenes import BracketBox, BracketScene, BracketSide
from bot.services.tournaments.state import TournamentState
from bot.texts.markup import bold, dotted, italic, length, lines
from bot.texts.terms import cancellation_note
from engine.bracket import Bracket, Gap, Origin, Pairing, Role, Status
from storage.database import Transaction
from storage.tournaments.tournaments import Phase

# Rounds in a section. The tallest whose text fits a caption is used.
_HEIGHTS = range(ROUNDS_A_PICTURE, 1, -1)
_ENTRIES_A_PAGE = 32
_MATCHES_A_PAGE = 16


@dataclass(frozen=True, slots=True)
class Section:
    """The part of a bracket that leads to one match, as one page shows it."""

    root: Pairing
    rounds: tuple[tuple[Pairing, ...], ...]  # The earliest first, each from top to bottom.

    @property
    def pairings(self) -> Iterator[Pairing]:
        return (pairing for level in self.rounds for pairing in level)


class BracketScreen(Screen, kind="bracket", key="bracket:{tournament}"):
    tournament: int
    page: int | None = None  # None for the page that has the entry's place.
    entry: int | None = None  # The entry of whoever asked.

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        state = await TournamentState.load(tx, self.tournament)
        standing = state.competition.standings.get(self.entry or 0)
        pages = _Pages(TournamentText(reader.t, state), self.entry)
        own = standing.pairing if standing else None
        # Only the group's copy is live: editing private ones too would slow down play.
        is_live = reader.group is not None and state.tournament.is_live
        if not state.competition.bouts:
            listing = pages.match_list if state.competition.is_drawn else pages.entry_list
            body, page, count = listing(self.page)
            return Rendered(body, self._buttons(reader, page, count), live=is_live)
        parts = pages.fitting_sections()
        mine = (n for n, part in enumerate(parts) if own and own in part.pairings)
        default = next(mine, 0 if state.competition.is_open else len(parts) - 1)
        page = default if self.page is None else self.page % len(parts)
        rows = self._buttons(reader, page, len(parts))
        return Rendered(pages.text_of(parts, page), rows, pages.scene_of(parts, page), live=is_live)

    def _buttons(self, reader: Reader, page: int, count: int) -> Keyboard:
        def to(number: int) -> ShowBracket:
            return ShowBracket(tournament=self.tournament, page=number)

        last_rounds = button(reader.t("Last rounds"), to(count - 1)) if page < count - 2 else None
        refresh = None if reader.group else button(reader.t("🔄 Refresh"), to(page))
        return keyboard(page_arrows(page, count, to), [last_rounds, refresh])


@dataclass(frozen=True)
class _Pages:
    text: TournamentText
    own_entry: int | None

    def entry_list(self, page: int | None) -> tuple[str, int, int]:
        """Before the draw: the text, its page, and how many pages there are."""
        t, ids = self.text.t, list(self.text.state.competition.standings)
        rows = [
            f"{'👉 ' * (entry == self.own_entry)}{n}. {self.text.pair(entry)}"
            for n, entry in enumerate(ids, 1)
        ]
        pages = pages_of(rows, _ENTRIES_A_PAGE)
        own = ids.index(self.own_entry) // _ENTRIES_A_PAGE if self.own_entry in ids else 0
        page = own if page is None else page % len(pages)
        note = t("The draw has not been made yet.") if ids else t("Nobody has entered yet.")
        return lines(self._heading(None), "", *pages[page], italic(note)), page, len(pages)

    def match_list(self, page: int | None) -> tuple[str, int, int]:
        """Like `entry_list`, for the rounds that come before any knock-out."""
        pages = pages_of([*self.text.state.competition.pairings.values()], _MATCHES_A_PAGE)
        to_play = [(n, p) for n, some in enumerate(pages) for p in some if not p.is_decided]
        own = [n for n, pairing in to_play if self.own_entry in pairing.entries]
        first = (*own, *(n for n, _ in to_play), len(pages) - 1)[0]
        page = first if page is None else page % len(pages)
        rounds = self._by_round(tuple(pages[page]))
        listed = (f"\n{self._round(name, level)}" for name, level in rounds.items())
        return lines(self._heading(None), *listed, "", italic(self._legend)), page, len(pages)

    @property
    def _bracket(self) -> Bracket:
        assert self.text.state.competition.bracket is not None
        return self.text.state.competition.bracket

    def fitting_sections(self) -> list[Section]:
        for height in _HEIGHTS:
            parts = sections(self._bracket, self._bracket.rounds, height)
            if all(
                length(self.text_of(parts, n)) <= MessageLimit.CAPTION_LENGTH
                for n in range(len(parts))
            ):
                break
        return parts

    def text_of(self, parts: list[Section], page: int) -> str:
        bracket, part = self._bracket, parts[page]
        is_last = part.root.bout.role is Role.FINAL
        third = [(bracket.for_third,)] if is_last and bracket.for_third else []
        rounds = self._by_round(*part.rounds, *third)
        return lines(
            self._heading(self._part_name(parts, page)),
            *(f"\n{self._round(name, matches)}" for name, matches in rounds.items()),
            "",
            self.text.champions() if is_last and part.root.is_decided else None,
            italic(self._legend),
        )

    def scene_of(self, parts: list[Section], page: int) -> BracketScene:
        t, text, part = self.text.t, self.text, parts[page]
        third = self._bracket.for_third if part.root.bout.role is Role.FINAL else None
        return BracketScene(
            title=text.title,
            subtitle=self._part_name(parts, page) or text.terms(),
            columns=tuple(" / ".join(self._by_round(level)) for level in part.rounds),
            boxes=tuple(self._box(p, n) for n, level in enumerate(part.rounds) for p in level),
            legend=self._legend,
            third_place=self._box(third, 0) if third else None,
            third_place_label=t("Third place"),
        )

    @property
    def _legend(self) -> str:
        t, competition = self.text.t, self.text.state.competition
        return dotted(t("↻ re-entry") if competition.allows_reentry else None, t("● live"))

    def _heading(self, part: str | None) -> str:
        text, phase = self.text, self.text.state.tournament.phase
        return lines(
            dotted(f"📊 {bold(text.title)}", part),
            text.terms(),
            text.places() if text.state.tournament.takes_entries else None,
            cancellation_note(text.t, text.state.tournament.cancellation)
            if phase is Phase.CANCELLED
            else None,
        )

    def _part_name(self, parts: list[Section], page: int) -> str | None:
        t = self.text.t
        if len(parts) == 1:
            return None
        names = {0: t("Last rounds"), None: t("Early matches")}
        number = t("Part {number} of {parts}", number=page + 1, parts=len(parts))
        return dotted(number, names.get(parts[page].root.to_final))

    def _by_round(self, *levels: tuple[Pairing, ...]) -> dict[str, list[Pairing]]:
        """By name. After an early close, a level may hold matches decided in different rounds."""
        rounds: dict[str, list[Pairing]] = {}
        for level in levels:
            for pairing in sorted(
                level, key=lambda p: -(self.text.state.round_of(p).to_final or 0)
            ):
                rounds.setdefault(self.text.round_of(pairing), []).append(pairing)
        return rounds

    def _round(self, name: str, level: list[Pairing]) -> str:
        known = [self._line(pairing) for pairing in level if pairing.entries]
        to_come = sum(not pairing.entries and not pairing.is_decided for pairing in level)
        note = self.text.t.plural("{count} match to come", "{count} matches to come", to_come)
        return lines(bold(name), *known, italic(note) if to_come else None)

    def _line(self, pairing: Pairing) -> str:
        signs = "👉 " * (self.own_entry in pairing.entries) + "● " * self._is_live(pairing)
        return signs + self.text.match(pairing)

    def _is_live(self, pairing: Pairing) -> bool:
        return pairing.status is Status.IN_PLAY and self.text.state.tournament.is_live

    def _box(self, pairing: Pairing, column: int) -> BracketBox:
        sides = (self._side(pairing, 0), self._side(pairing, 1))
        return BracketBox(pairing.id, column, sides, pairing.next, self._is_live(pairing))

    def _side(self, pairing: Pairing, side: int) -> BracketSide:
        entry, text = pairing.sides[side], self.text
        if isinstance(entry, Gap):
            return BracketSide((text.gap(pairing, side),), placeholder=True)
        players, totals = text.state.side_in(pairing, entry).players, text.score(pairing)
        forfeit = text.t.context("short for forfeit", "F") * pairing.bout.forfeits[side]
        return BracketSide(
            names=tuple(map(text.bare_name, players)),
            score=str(totals[side]) if totals else forfeit,
            reentry=text.state.is_reentry(entry),
            won=entry == pairing.winner,
            highlight=entry == self.own_entry,
        )


def whole_scene(text: TournamentText) -> BracketScene:
    """Every round that leads to the final, however many there are."""
    bracket = text.state.competition.bracket
    assert bracket is not None
    final = sections(bracket, bracket.rounds, len(bracket.bouts))[-1]
    return _Pages(text, None).scene_of([final], 0)


def sections(bracket: Bracket, rounds: int, height: int) -> list[Section]:
    """Trees of at most `height` rounds. The last has the final, and may overlap the others."""
    pairings = [p for p in bracket.pairings.values() if p.bout.role is not Role.THIRD_PLACE]
    # An early close cuts off the matches that sent nobody onward.
    cut_off = [p for p in pairings if p.to_final is None and p.next is None]
    found = [tree for root in cut_off for tree in _whole(bracket, root, height)]
    for to_final in (*range(rounds - height, 0, -height), 0):
        found += (_tree(bracket, p, height) for p in pairings if p.to_final == to_final)
    return found


def _tree(bracket: Bracket, root: Pairing, height: int) -> Section:
    levels: list[tuple[Pairing, ...]] = []
    level: tuple[Pairing, ...] = (root,)
    while level and len(levels) < height:
        levels.insert(0, level)
        level = _feeders(bracket, level)
    return Section(root, tuple(levels))


def _whole(bracket: Bracket, root: Pairing, height: int) -> Iterator[Section]:
    """All that leads to `root`, in as many trees as it takes."""
    tree = _tree(bracket, root, height)
    for feeder in _feeders(bracket, tree.rounds[0]):
        yield from _whole(bracket, feeder, height)
    yield tree


def _feeders(bracket: Bracket, level: tuple[Pairing, ...]) -> tuple[Pairing, ...]:
    sources = (source for pairing in level for source in pairing.bout.sources)
    return tuple(bracket.pairings[s.ref] for s in sources if s.origin is Origin.WINNER)
