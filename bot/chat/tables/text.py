"""The names and lines that a hand, the group's table and the results have in common."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from bot.chat.tables import picture_words
from bot.chat.ui.notice import Words, say_plural
from bot.chat.ui.screen import PersonId, Reader
from bot.pictures.scenes import DeckStyle, ResultRow, ResultScene, SeatLabel, TableScene
from bot.texts import Texts
from bot.texts.markup import bold, code, dotted, figure, lines, score
from bot.texts.names import numbered
from bot.texts.tables import match_length, place_name, seat_names, table_title
from bot.texts.terms import card_name, format_name, move_name, pair_name, round_name, signal_meaning
from engine.cards import Card
from engine.match import Match
from engine.moves import Phase, parse_move
from engine.result import CallResult
from engine.rules import leading_side
from engine.signals import Signal
from engine.view import PublicView, SeatView
from storage.database import Transaction
from storage.people.people import Deck
from storage.tables.tables import Ending, Seat, Table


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
        return seat_names(self.t, self.table)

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
        return table_title(self.t, self.table)

    @property
    def place(self) -> str:
        """What the table is called outside its group."""
        return place_name(self.t, self.table)

    def name(self, seat: int) -> str:
        """Returns a seat's name, with the 🤖 only if that is needed to tell two players apart."""
        if seat == self.viewer:
            return self.t("You")
        bare = self.bare_names[seat]
        return bare if list(self.bare_names.values()).count(bare) == 1 else self.names[seat]

    def side(self, side: int) -> str:
        seats = [n for n in self.table.variant.seats_of(side) if n in self.names]
        seats.sort(key=lambda seat: seat != self.viewer)
        names = [self.t("You") if n == self.viewer else self.names[n] for n in seats]
        return pair_name(self.t, names)

    def card(self, card: Card) -> str:
        return card_name(card, self.deck)

    def figures(self, totals: Sequence[int]) -> str:
        """Returns each side's total, the reader's first. More than two have their names."""
        if len(totals) == 2:
            return score(totals, self._own_side)
        return self.score_line(totals, self._own_side)

    def score_line(self, totals: Sequence[int], first: int, *, signed: bool = False) -> str:
        """Returns the totals with the sides' names, starting with that side."""
        if len(totals) == 2:
            return f"{self.side(first)}  {bold(score(totals, first))}  {self.side(1 - first)}"
        sides = ((first + n) % len(totals) for n in range(len(totals)))
        return ", ".join(f"{self.name(n)} {bold(figure(totals[n], signed=signed))}" for n in sides)

    def standing(self) -> str:
        t, table, match = self.t, self.table, self.table.match
        return dotted(
            self.score_line(match.score, self._own_side, signed=bool(match.scores)),
            self.length,
            t("the decider") if table.ending is None and _is_at_decider(match) else None,
        )

    @property
    def length(self) -> str:
        """The match's format. A match of chiamata says how far it has come."""
        match = self.table.match
        if _is_at_decider(match):  # The standing says so, which explains an extra deal.
            return format_name(self.t, match.format)
        if not match.scores or self.table.deal_number <= self.table.finished_deals:
            return match_length(self.t, self.table)
        return self.t("deal {number} of {deals}", number=match.deals + 1, deals=match.format.target)

    def waiting_for(self, view: PublicView) -> str:
        """Returns who has the turn, and what for."""
        assert view.turn is not None
        t, name = self.t, self.bare_names[view.turn]
        if self.table.clock_paused:
            return t("{name} is offline: clock paused", name=name)
        if view.phase is Phase.AUCTION:
            return t("{name} to bid", name=name)
        if view.phase is Phase.NAMING:
            return t("{name} names the suit", name=name)
        return t("{name} to play", name=name)

    def last_deal(self, finished: PublicView | None) -> str | None:
        """Returns how the latest finished deal came out."""
        if finished is None or (result := finished.result) is None:
            return None
        if finished.auction and not result.counts:
            return self._void_deal(finished.auction.cancelled_by)
        name = deal_name(self.t, self.table.match.deals)
        if result.call:
            return f"{name}: {self._call_outcome(result.call, result.scores)}"
        return f"{name}: {self._deal_outcome(result.points)}"

    def outcome(self) -> str:
        """Returns who won the match, or why the table closed without a result."""
        t, table = self.t, self.table
        assert table.ending is not None
        if not table.has_result:
            return f"{self.title}: {_ending_name(t, table.ending)}"
        neutral = TableText(t, table)
        firsts = [side for side, place in enumerate(table.places) if place == 1]
        names = pair_name(t, [neutral.side(side) for side in firsts])
        if len(firsts) == len(table.places):
            words = t("The match is drawn")
        elif len(firsts) > 1:
            words = t("{names} share the match", names=names)
        else:
            words = t.plural(
                "{names} wins the match", "{names} win the match", self.side_size, names=names
            )
        return f"{bold(words)} {self.margin(firsts[0])}"

    def margin(self, side: int) -> str:
        """Returns the final score with that side's first, or else how the match was cut short.

        With more than two sides it is that side's total alone, since it names nobody.
        """
        table, match = self.table, self.table.match
        assert table.ending is not None
        if table.ending is not Ending.PLAYED:
            return f"({_ending_name(self.t, table.ending)})"
        total = match.score[side]
        if len(match.score) == 2:
            return score(match.score, side)
        if match.scores:
            return f"({figure(total)})"
        if match.format.counts_points:
            return f"({self.t.plural('{count} point', '{count} points', total)})"
        return f"({self.t.plural('{count} win', '{count} wins', total)})"

    @property
    def side_size(self) -> int:
        return self.table.players // self.table.variant.sides

    def fingerprint(self, digits: str) -> str:
        return self.t("🔒 Fair-shuffle seal {digits}", digits=code(digits))

    def scene(self, view: SeatView | PublicView, style: DeckStyle, banner: str) -> TableScene:
        public = view.public if isinstance(view, SeatView) else view
        return TableScene(
            view=view,
            seats=self.seat_labels(),
            style=style,
            score=self.table.match.score,
            target=self.length,
            points=public.points if public.options.show_score or public.turn is None else None,
            banner=banner,
            notes=picture_words.notes(self.t, public, self.bare_names),
            words=picture_words.table_words(self.t),
        )

    def result_scene(self, style: DeckStyle, title: str) -> ResultScene | None:
        """Returns the match's result. A reader who lost is shown no trophy."""
        match, variant = self.table.match, self.table.variant
        if not match.is_over or self.table.ending is not Ending.PLAYED:
            return None
        totals = match.points if self.table.day else match.score
        rows = (
            ResultRow(
                side,
                tuple(self.bare_names[seat] for seat in variant.seats_of(side)),
                figure(totals[side], signed=variant.has_auction),
                won=side in match.winners,
            )
            for side in sorted(
                range(variant.sides), key=lambda n: (-match.score[n], -match.points[n])
            )
        )
        return ResultScene(
            title=title,
            rows=tuple(rows),
            subtitle=dotted(self.place, match_length(self.t, self.table)),
            style=style,
            joiner=pair_name(self.t, ("", "")),
            trophy=self.viewer is None or variant.side_of(self.viewer) in match.winners,
        )

    def seat_labels(self) -> tuple[SeatLabel, ...]:
        return tuple(
            SeatLabel(self.bare_names[n], seat.level is not None, seat.away)
            for n, seat in sorted(self.table.seats.items())
        )

    @property
    def _own_side(self) -> int:
        return self.table.variant.side_of(self.viewer or 0)

    def _deal_outcome(self, points: Sequence[int]) -> str:
        """Returns who took a deal, and the points: the reader's first, or else the winner's."""
        t, winner = self.t, leading_side(tuple(points))
        own = self._points(points, self._own_side)
        if winner is None:
            return t("a draw, {points}", points=own)
        if self.viewer is None:
            return t.plural(
                "{names} takes it {points}",
                "{names} take it {points}",
                self.side_size,
                names=self.side(winner),
                points=self._points(points, winner),
            )
        if winner == self._own_side:
            return t("you won {points}", points=own)
        return t("you lost {points}", points=own)

    def _points(self, points: Sequence[int], first: int) -> str:
        if len(points) == 2:
            return bold(score(points, first))
        return f"({self.score_line(points, first)})"

    def _call_outcome(self, call: CallResult, scores: Sequence[int]) -> str:
        t, calling = self.t, dict.fromkeys((call.caller, call.partner))
        verdict = t("The call succeeds") if call.is_made else t("The call fails")
        other = next(seat for seat in range(len(scores)) if seat not in calling)
        changes = [f"{self.name(seat)} {bold(figure(scores[seat]))}" for seat in calling]
        if call.is_alone:
            changes[0] += f" ({t.context('a caller', 'alone')})"
        return lines(
            dotted(
                bold(verdict),
                t("bid {bid}", bid=move_name(t, call.bid, self.deck)),
                t.plural("{count} point taken", "{count} points taken", call.taken),
                t("cappotto") if call.is_cappotto else None,
                picture_words.times(call.multiplier),
            ),
            ", ".join([*changes, t("the others {score}", score=bold(figure(scores[other])))]),
        )

    def _void_deal(self, cancelled_by: int | None) -> str:
        t = self.t
        if cancelled_by is None:
            return t("Nobody bid, so that deal doesn't count.")
        return t("{name} cancelled that deal: a monte.", name=self.names[cancelled_by])


def _is_at_decider(match: Match) -> bool:
    """Returns whether whoever wins the next deal takes a match that is level."""
    target = match.format.target
    if match.is_over or match.scores or match.format.counts_points or not any(match.wins):
        return False
    if not match.format.exact:
        return min(match.wins) == target - 1
    counted = match.deals if match.format.ties_stand else sum(match.wins)
    return leading_side(match.wins) is None and counted >= target - 1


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
        table = await tx.tables.get(self.table)
        return TableText(reader.t, table).side(table.variant.side_of(self.seat))


class MoveName(Words, kind="move"):
    move: str

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return move_name(reader.t, parse_move(self.move), reader.deck)


class SignalMeaning(Words, kind="signal"):
    signal: Signal

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return signal_meaning(reader.t, self.signal)


class Percent(Words, kind="percent"):
    share: float

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return reader.t.percent(self.share)
