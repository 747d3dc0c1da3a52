"""The names and lines that a hand, the group's table and the results have in common."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.chat.ui.notice import Words, say_plural
from bot.chat.ui.screen import PersonId, Reader
from bot.pictures.scenes import DeckStyle, ResultScene, SeatLabel, TableScene
from bot.texts import Texts
from bot.texts.markup import bold, code, dotted, lines, score
from bot.texts.names import TITLE_LENGTH, clean, distinct_names, numbered
from bot.texts.terms import card_name, format_name, pair_name, round_name, signal_meaning
from engine.cards import Card
from engine.rules import leading_side, side_of
from engine.signals import Signal
from engine.view import PublicView, SeatView
from storage.database import Transaction
from storage.people.groups import Group
from storage.people.people import Deck
from storage.tables.tables import Ending, Seat, Table

COMPUTER_NAMES = ("Dora", "Ugo", "Nina", "Tito")


def group_title(t: Texts, group: Group) -> str:
    return clean(group.title, TITLE_LENGTH) or t("Group")


def deal_name(t: Texts, number: int) -> str:
    return t("Deal {number}", number=number)


@dataclass(frozen=True)
class TableText:
    """A table's names and lines, for one reader."""

    t: Texts
    table: Table
    deck: Deck = Deck.FRENCH
    viewer: int | None = None  # The seat that is "you".

    @cached_property
    def bare_names(self) -> dict[int, str]:
        seats = self.table.seats
        names = {n: seats[n].computer_name or COMPUTER_NAMES[n] for n in seats if seats[n].level}
        people = dict(self.table.people())
        found = distinct_names(list(people.values()), self.t("Player"))
        return names | dict(zip(people, found, strict=True))

    @cached_property
    def names(self) -> dict[int, str]:
        seats = sorted(self.bare_names)
        labels = [("🤖" if self.table.seats[n].level else "") + self.bare_names[n] for n in seats]
        return dict(zip(seats, numbered(labels), strict=True))

    @property
    def round(self) -> str | None:
        return round_name(self.t, self.table.round) if self.table.round else None

    @property
    def title(self) -> str:
        """What the table is called in its group."""
        return self.round or self.t("Table {number}", number=self.table.number)

    @property
    def place(self) -> str:
        """What the table is called outside its group."""
        if self.table.group is None:
            return self.t("vs the computer")
        return dotted(group_title(self.t, self.table.group), self.round)

    def name(self, seat: int) -> str:
        """Without the 🤖, unless it is needed to tell two players apart."""
        if seat == self.viewer:
            return self.t("You")
        bare = self.bare_names[seat]
        return bare if list(self.bare_names.values()).count(bare) == 1 else self.names[seat]

    def side(self, side: int) -> str:
        seats = [n for n in range(side, self.table.players, 2) if n in self.names]
        seats.sort(key=lambda seat: seat != self.viewer)
        names = [self.t("You") if n == self.viewer else self.names[n] for n in seats]
        return pair_name(self.t, names)

    def card(self, card: Card) -> str:
        return card_name(card, self.deck)

    def trumps_line(self, face_up: Card, stock: int) -> str:
        t = self.t
        left = t.plural("{count} card left", "{count} cards left", stock)
        return dotted(
            t("Trump: {card}", card=self.card(face_up)), left if stock else t("last cards")
        )

    def score_line(self, totals: tuple[int, int], first: int) -> str:
        """The score between the two sides' names."""
        return f"{self.side(first)}  {bold(score(totals, first))}  {self.side(1 - first)}"

    def standing(self) -> str:
        match = self.table.match
        return dotted(
            self.score_line(match.score, self._own_side), format_name(self.t, match.format)
        )

    def play(self, view: PublicView) -> str:
        """Everything that all can see of a deal."""
        points = score(view.points, self._own_side)
        tricks = lines(*self._trick(view), self.last_trick(view))
        return lines(
            self.trumps_line(view.face_up, view.stock),
            self.standing(),
            f"{self.t('Points so far')}: {points}" if view.options.show_score else None,
            self._absences(),
            f"\n{tricks}" if tricks else None,
        )

    def last_trick(self, view: PublicView) -> str | None:
        if view.last_trick is None:
            return None
        winner = view.last_trick.winner(view.trumps)
        you = self.t("You").lower()
        plays = ", ".join(
            f"{you if seat == self.viewer else self.name(seat)} {self.card(card)}"
            f"{' ✓' * (seat == winner)}"
            for seat, card in view.last_trick.plays
        )
        return f"{self.t('Last trick')}: {plays}"

    def last_deal(self) -> str | None:
        if (points := self.table.last_points) is None:
            return None
        return f"{deal_name(self.t, self.table.finished_deals)}: {self._deal_outcome(points)}"

    def outcome(self) -> str:
        """Who won the match, or why the table closed without a winner."""
        t, table = self.t, self.table
        assert table.ending is not None
        if table.winner is None:
            return f"{self.title}: {_ending_name(t, table.ending)}"
        names = TableText(self.t, table).side(table.winner)
        won = t.plural(
            "{names} wins the match", "{names} win the match", table.players // 2, names=names
        )
        return f"{bold(won)} {self.margin(table.winner)}"

    def margin(self, side: int) -> str:
        """The final score with that side's first, or else how the match was cut short."""
        assert self.table.ending is not None
        if self.table.ending is Ending.PLAYED:
            return score(self.table.match.score, side)
        return f"({_ending_name(self.t, self.table.ending)})"

    def fingerprint(self, digits: str) -> str:
        return f"🔒 {self.t.context('noun', 'Shuffle')} {code(digits)}"

    def scene(self, view: SeatView | PublicView, style: DeckStyle, banner: str) -> TableScene:
        public = view.public if isinstance(view, SeatView) else view
        return TableScene(
            view=view,
            seats=self.seat_labels(),
            style=style,
            score=self.table.match.score,
            target=format_name(self.t, self.table.match.format),
            points=public.points if public.options.show_score or public.turn is None else None,
            banner=banner,
            last_trick_label=self.t("Last trick"),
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
            subtitle=dotted(self.place, format_name(self.t, match.format)),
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

    def _deal_outcome(self, points: tuple[int, int]) -> str:
        t, winner = self.t, leading_side(points)
        own = bold(score(points, self._own_side))
        if winner is None:
            return t("a draw, {points}", points=own)
        if self.viewer is None:
            return t.plural(
                "{names} takes it {points}",
                "{names} take it {points}",
                self.table.players // 2,
                names=self.side(winner),
                points=bold(score(points, winner)),
            )
        if winner == self._own_side:
            return t("you won {points}", points=own)
        return t("you lost {points}", points=own)

    def _absences(self) -> str | None:
        away = [self.names[n] for n, s in self.table.seats.items() if s.away and n != self.viewer]
        return f"💤 {', '.join(away)}: {self.t.context('player', 'away')}" if away else None

    def _trick(self, view: PublicView) -> list[str]:
        if not view.trick.cards:
            return []
        winning = view.trick.winner(view.trumps)
        return [
            f"{self.name(seat)}  {bold(self.card(card))}"
            + (f"  {self.t('← winning')}" if seat == winning else "")
            for seat, card in view.trick.plays
        ]


def _ending_name(t: Texts, ending: Ending) -> str:
    return {
        Ending.PLAYED: t.context("how a match ended", "played out"),
        Ending.CONCEDED: t.context("how a match ended", "conceded"),
        Ending.FORFEITED: t.context("how a match ended", "by forfeit"),
        Ending.CANCELLED: t.context("how a match ended", "closed"),
        Ending.EXPIRED: t.context("how a match ended", "closed, as nobody was playing"),
    }[ending]


def first_to(wins: int) -> Words:
    return say_plural("🎯 Play to {count} win", "🎯 Play to {count} wins", wins)


class TableName(Words, kind="table"):
    """A table's title, its title with its players, or what it is called outside its group."""

    table: int
    form: Literal["title", "with_players", "outside"] = "title"

    async def text(self, tx: Transaction, reader: Reader) -> str:
        text = TableText(reader.t, await tx.tables.get(self.table))
        if self.form == "with_players":
            return dotted(text.title, ", ".join(text.names.values()))
        return text.title if self.form == "title" else text.place


class SeatName(Words, kind="seat"):
    """A person's name as it reads, or used to read, in that seat."""

    table: int
    seat: int
    person: PersonId

    async def text(self, tx: Transaction, reader: Reader) -> str:
        table = await tx.tables.get(self.table)
        table.seats[self.seat] = Seat(person=await tx.people.find(self.person))
        return TableText(reader.t, table).name(self.seat)


class SideName(Words, kind="side"):
    """The names of those who play on that seat's side."""

    table: int
    seat: int

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return TableText(reader.t, await tx.tables.get(self.table)).side(side_of(self.seat))


class SignalMeaning(Words, kind="signal"):
    signal: Signal

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return signal_meaning(reader.t, self.signal)


class Percent(Words, kind="percent"):
    share: float

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return reader.t.percent(self.share)
