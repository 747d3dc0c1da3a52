"""The lines that a hand, the group's table and the results have in common."""

from dataclasses import dataclass
from functools import cached_property

from bot.pictures.scenes import DeckStyle, ResultScene, SeatLabel, TableScene
from bot.texts import Texts
from bot.texts.cards import card_name
from bot.texts.markup import bold, code, dotted, lines, score
from bot.texts.names import TITLE_LENGTH, clean, distinct_names, numbered
from engine.cards import Card
from engine.rules import leading_side, side_of
from engine.view import PublicView, SeatView
from storage.groups import Group
from storage.preferences import Deck
from storage.table import Ending, Table

COMPUTER_NAMES = ("Dora", "Ugo", "Nina", "Tito")


def group_title(t: Texts, group: Group) -> str:
    return clean(group.title, TITLE_LENGTH) or t.common.untitled


@dataclass(frozen=True)
class TableText:
    t: Texts
    table: Table
    deck: Deck = Deck.FRENCH
    viewer: int | None = None  # The seat that is "you".

    @cached_property
    def bare_names(self) -> dict[int, str]:
        names = {
            n: seat.computer_name or COMPUTER_NAMES[n]
            for n, seat in self.table.seats.items()
            if seat.level
        }
        people = dict(self.table.people())
        found = distinct_names(list(people.values()), self.t.common.nameless)
        return names | dict(zip(people, found, strict=True))

    @cached_property
    def names(self) -> dict[int, str]:
        seats = sorted(self.bare_names)
        marked = [("🤖" if self.table.seats[n].level else "") + self.bare_names[n] for n in seats]
        return dict(zip(seats, numbered(marked), strict=True))

    @property
    def title(self) -> str:
        """What the table is called in its group."""
        return self.table.stage.get(self.t.language) or self.t.common.table(self.table.number)

    @property
    def place(self) -> str:
        """What the table is called outside its group."""
        if self.table.group is None:
            return self.t.play.against_computer
        return dotted(group_title(self.t, self.table.group), self.table.stage.get(self.t.language))

    def name(self, seat: int) -> str:
        """Without the computer's mark, unless it takes that to tell two players apart."""
        if seat == self.viewer:
            return self.t.play.you
        bare = self.bare_names[seat]
        return bare if list(self.bare_names.values()).count(bare) == 1 else self.names[seat]

    def side(self, side: int) -> str:
        seats = [n for n in range(side, self.table.players, 2) if n in self.names]
        seats.sort(key=lambda seat: seat != self.viewer)
        return self.t.common.pair(
            [self.t.play.you if n == self.viewer else self.names[n] for n in seats]
        )

    def card(self, card: Card) -> str:
        return card_name(card, self.deck)

    def standing(self) -> str:
        first, match = self._own_side, self.table.match
        sides = f"{self.side(first)}  {bold(score(match.score, first))}  {self.side(1 - first)}"
        return dotted(sides, self.t.common.format(match.format))

    def play(self, view: PublicView) -> str:
        """Everything that all can see of a deal."""
        words = self.t.play
        stock = words.cards_left(view.stock) if view.stock else words.no_stock
        points = score(view.points, self._own_side)
        tricks = lines(*self._trick(view), self.last_trick(view))
        return lines(
            dotted(words.trump(self.card(view.face_up)), stock),
            self.standing(),
            f"{words.points_so_far}: {points}" if view.options.show_score else None,
            self._absences(),
            f"\n{tricks}" if tricks else None,
        )

    def last_deal(self) -> str | None:
        points, words = self.table.last_points, self.t.play
        if points is None:
            return None
        side = leading_side(points)
        if self.viewer is not None:
            won = None if side is None else side == self._own_side
            outcome = words.deal_for_you(won, bold(score(points, self._own_side)))
        elif side is None:
            outcome = words.deal_drawn(bold(score(points)))
        else:
            outcome = words.deal_won(self.side(side), bold(score(points, side)), self.table.players)
        return f"{words.deal(self.table.finished_deals)}: {outcome}"

    def deal_news(self) -> str:
        return lines(dotted(f"🏁 {self.title}", self.last_deal()), self.standing())

    def outcome(self) -> str:
        """How a table that has ended did so."""
        table, words = self.table, self.t.play
        assert table.ending is not None
        if table.winner is None:
            return f"{self.title}: {words.ending(table.ending)}"
        names = TableText(self.t, table).side(table.winner)
        return f"{bold(words.match_won(names, table.players))} {self.margin(table.winner)}"

    def margin(self, side: int) -> str:
        """The final score with that side's first, or else how the match was cut short."""
        assert self.table.ending is not None
        if self.table.ending is Ending.PLAYED:
            return score(self.table.match.score, side)
        return f"({self.t.play.ending(self.table.ending)})"

    def fingerprint(self, digits: str) -> str:
        return f"🔒 {self.t.play.shuffle} {code(digits)}"

    def scene(self, view: SeatView | PublicView, style: DeckStyle, banner: str) -> TableScene:
        public = view.public if isinstance(view, SeatView) else view
        return TableScene(
            view=view,
            seats=self.seat_labels(),
            style=style,
            score=self.table.match.score,
            target=self.t.common.format(self.table.match.format),
            points=public.points if public.options.show_score or public.turn is None else None,
            banner=banner,
            last_trick_label=self.t.play.last_trick,
        )

    def result_scene(self, style: DeckStyle, title: str) -> ResultScene | None:
        winner, match = self.table.winner, self.table.match
        if winner is None or self.table.ending is not Ending.PLAYED:
            return None
        names = [self.bare_names[seat] for seat in range(self.table.players)]
        return ResultScene(
            title=title,
            winners=tuple(names[winner::2]),
            losers=tuple(names[1 - winner :: 2]),
            score=(match.score[winner], match.score[1 - winner]),
            subtitle=dotted(self.place, self.t.common.format(match.format)),
            style=style,
        )

    def seat_labels(self) -> tuple[SeatLabel, ...]:
        return tuple(
            SeatLabel(self.bare_names[n], seat.level is not None, seat.away)
            for n, seat in sorted(self.table.seats.items())
        )

    @property
    def _own_side(self) -> int:
        return side_of(self.viewer or 0)

    def _absences(self) -> str | None:
        away = [self.names[n] for n, s in self.table.seats.items() if s.away and n != self.viewer]
        return f"💤 {', '.join(away)}: {self.t.play.away}" if away else None

    def _trick(self, view: PublicView) -> list[str]:
        if not view.trick.cards:
            return []
        winning = view.trick.winner(view.trumps)
        return [
            f"{self.name(seat)}  {bold(self.card(card))}"
            + (f"  {self.t.play.winning}" if seat == winning else "")
            for seat, card in view.trick.plays
        ]

    def last_trick(self, view: PublicView) -> str | None:
        if view.last_trick is None:
            return None
        winner = view.last_trick.winner(view.trumps)
        you = self.t.play.you.lower()
        plays = ", ".join(
            f"{you if seat == self.viewer else self.name(seat)} {self.card(card)}"
            f"{' ✓' * (seat == winner)}"
            for seat, card in view.last_trick.plays
        )
        return f"{self.t.play.last_trick}: {plays}"
