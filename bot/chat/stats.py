"""/stats: a group's ranking, or in private a person's own figures."""

from collections.abc import Sequence
from datetime import date
from itertools import starmap
from typing import Annotated

from pydantic import Field, NonNegativeInt

from bot.chat.tables.buttons import LookBack
from bot.chat.tables.text import TableText
from bot.chat.ui.arguments import words_of
from bot.chat.ui.buttons import Action, Button, button, command_button, keyboard
from bot.chat.ui.request import Request
from bot.chat.ui.screen import Reader, Rendered, Screen
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, lines, score
from bot.texts.names import distinct_names, name_of
from bot.texts.tables import group_title
from bot.texts.terms import pair_name
from engine.rules import places_by
from storage.database import Transaction
from storage.people.groups import Group, local_time
from storage.people.people import Person
from storage.ratings.ratings import Game, Span
from storage.ratings.stats import EnteredScore, Honours, RankedPerson, RunningTotals
from storage.tables.tables import Table

_PAGE = 10
_PAIRS = 3
_GROUPS = 5
_RECENT = 5
_MOST_BACK = 120
_CHIAMATA = "Chiamata"


class ShowStats(Action, code="a.t"):
    drifting = ("page", "back")
    is_last_optional = True
    span: Span
    page: NonNegativeInt = 0
    game: Game | None = None
    back: Annotated[int, Field(gt=0, le=_MOST_BACK)] | None = None  # Years or months ago.


async def stats(request: Request) -> None:
    wants_chiamata = "chiamata" in words_of(request.arguments)
    await request.send(Figures(game=Game.CHIAMATA if wants_chiamata else Game.BRISCOLA))


async def show_stats(request: Request, action: ShowStats) -> None:
    game, back = action.game or Game.BRISCOLA, action.back or 0
    await request.show(Figures(span=action.span, page=action.page, game=game, back=back))


class Figures(Screen, kind="stats"):
    """A page of the group's ranking or, in private, the person's own figures."""

    span: Span = Span.ALL
    page: int = 0
    game: Game = Game.BRISCOLA
    back: int = 0

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, period = reader.t, self._period(reader, self.back)
        if reader.group:
            title = t("Ranking")
            sections, buttons = await self._of_group(tx, t, reader.group, period)
        else:
            assert reader.person is not None
            title = t("Your figures")
            sections, buttons = await _of_person(tx, t, reader.person, self.game, period)
        is_chiamata = self.game is Game.CHIAMATA
        heading = dotted(f"📊 {bold(title)}", _CHIAMATA * is_chiamata, _period_name(t, period))
        spans = [
            button(
                _span_name(t, s),
                self._show(span=s, back=None),
                "primary" if s is self.span else None,
            )
            for s in Span
        ]
        other = self._show(game=None if is_chiamata else Game.CHIAMATA)
        other_game = button("🃏 Briscola" if is_chiamata else f"🎭 {_CHIAMATA}", other)
        # In Italian, a ranking and a tournament's standings are both "classifica".
        is_on = await _has_live_tournament(tx, reader)
        standings = (
            command_button(t("🏆 The tournament's standings"), "standings") if is_on else None
        )
        club = [(t("📅 Season"), "season"), (t("📜 History"), "history")] if reader.group else []
        rows = (spans, self._period_buttons(reader), [other_game], starmap(command_button, club))
        text = "\n\n".join(filter(None, [heading, *sections]))
        return Rendered(text, keyboard([standings], buttons, *rows))

    def _period_buttons(self, reader: Reader) -> list[Button]:
        def turn(label: str, back: int) -> Button:
            name = _period_name(reader.t, self._period(reader, back))
            return button(label.format(name), self._show(back=back or None))

        neighbours = (
            () if self.span is Span.ALL else (("‹ {}", self.back + 1), ("{} ›", self.back - 1))
        )
        return [turn(label, back) for label, back in neighbours if 0 <= back <= _MOST_BACK]

    def _period(self, reader: Reader, back: int) -> str:
        """Returns the stored name of the period that is so many before the present one."""
        today = local_time(reader.now, reader.group)
        months = 12 * today.year + today.month - 1 - back * (12 if self.span is Span.YEAR else 1)
        return self.span.period(f"{months // 12}-{months % 12 + 1:02}")

    def _show(self, **changed: object) -> ShowStats:
        game = None if self.game is Game.BRISCOLA else self.game
        return ShowStats(span=self.span, game=game, back=self.back or None).but(**changed)

    async def _of_group(
        self, tx: Transaction, t: Texts, group: Group, period: str
    ) -> tuple[list[str], list[Button]]:
        players = await tx.stats.ranked_players(group.id, self.game, period)
        page = min(self.page, max(players - 1, 0) // _PAGE)
        ranking = await tx.stats.ranking(group.id, self.game, period, page * _PAGE, _PAGE)
        pairs, honours = [], []
        if self.game is Game.BRISCOLA:
            pairs = [] if page else await tx.stats.best_pairs(group.id, period, _PAIRS)
            honours = await tx.stats.honours(group.id, period, page * _PAGE, _PAGE)
        people = [ranked.person for ranked in ranking]
        people += [person for pair in pairs for person in pair.people]
        names = _names(t, people + [person for person, _ in honours])
        places = [_ranked_line(t, names[s.person.id], s) for s in ranking]
        best_pairs = [
            dotted(pair_name(t, [names[person.id] for person in p.people]), _totals(t, p.totals))
            for p in pairs
        ]
        titles = [f"{names[person.id]}  {_honours(t, won)}" for person, won in honours]
        legend = italic(t("Rating · matches won · points a deal"))
        nobody = t("Nobody is ranked yet. A match counts when every seat is a person's: /play")
        is_stale = (group.id, self.game) in await tx.ratings.stale()
        sections = [
            _under_way(t) if is_stale else "",
            lines(*places, legend) if places else nobody,
            _section("🤝", t("Best pairs"), best_pairs),
            _section("🏆", t("Tournaments"), titles),
        ]
        return sections, self._page_buttons(page, players)

    def _page_buttons(self, page: int, players: int) -> list[Button]:
        def turn(label: str, to: int) -> Button:
            places = f"{to * _PAGE + 1}–{min(players, (to + 1) * _PAGE)}"
            return button(label.format(places), self._show(page=to))

        neighbours = (("‹ {}", page - 1), ("{} ›", page + 1))
        return [turn(label, to) for label, to in neighbours if 0 <= to * _PAGE < players]


async def _has_live_tournament(tx: Transaction, reader: Reader) -> bool:
    if reader.group:
        return bool(await tx.tournaments.live_in(reader.group.id))
    assert reader.person is not None
    return any(each.is_live for each in await tx.tournaments.followed_by(reader.person.id))


async def _of_person(
    tx: Transaction, t: Texts, person: Person, game: Game, period: str
) -> tuple[list[str], list[Button]]:
    ranked = await tx.stats.ranked_totals(person.id, game, period)
    practice = await tx.stats.practice_totals(person.id, game, period)
    friendly = await tx.stats.friends_totals(person.id, game, period)
    honours = await tx.stats.honours_of(person.id, period)
    with_people = [_totals(t, ranked)] if ranked.matches else []
    with_friends = [_totals(t, friendly)] if friendly.matches else []
    with_computer = [_totals(t, practice)] if practice.matches else []
    titles = [_honours(t, honours)] if honours.tournaments and game is Game.BRISCOLA else []
    places = await tx.stats.places_of(person.id, game, period, _GROUPS)
    for found in places:
        place = t(
            "{group}: #{place} of {players} · rating <b>{rating}</b>",
            group=group_title(t, await tx.groups.get(found.group_id)),
            place=found.place,
            players=found.players,
            rating=found.rating,
        )
        with_people.append(place)
    if (await tx.ratings.stale()).keys() & {(found.group_id, game) for found in places}:
        with_people.append(_under_way(t))
    if game is Game.BRISCOLA and (pair := await tx.stats.best_pair_of(person.id, period)):
        partner = name_of(pair.people[1], t("Player"))
        with_people.append(dotted(t("Best partner: {name}", name=partner), _totals(t, pair.totals)))
    recent, buttons = [], []
    for n, match in enumerate(await tx.stats.recent_matches(person.id, _RECENT), 1):
        table = await tx.tables.get(match.table_id) if match.table_id else None
        if match.entered:
            result = _entered(t, match.entered)
        else:
            assert table is not None
            result = _played(t, table, (await tx.handovers.holders(table)).seat_of(person.id) or 0)
        group = table.group if table else await tx.groups.get(match.group_id or 0)
        recent.append(f"{n}. {dotted(result, t.day(local_time(match.ended_at, group)))}")
        if table and table.counted_deals:
            buttons.append(button(f"🔎 {n}", LookBack(table=table.id, deal=table.counted_deals[0])))
    sections = [
        _section("👥", t("With people"), with_people),
        _section("📨", t("With friends"), with_friends),
        _section("🤖", t("With the computer"), with_computer),
        _section("🏆", t("Tournaments"), titles),
    ]
    if not any(sections) and recent:
        sections = [t("No matches of this game in this period.")]
    elif not any(sections):
        sections = [t("No matches yet. Start one with /play.")]
    return [*sections, _section("🕓", t("Recent matches"), recent)], buttons


def _under_way(t: Texts) -> str:
    return t("⏳ I am working the ratings out again after a change. Look again soon.")


def _names(t: Texts, people: Sequence[Person]) -> dict[int, str]:
    by_id = {person.id: person for person in people}
    return dict(zip(by_id, distinct_names(list(by_id.values()), t("Player")), strict=True))


def _section(icon: str, title: str, rows: Sequence[str]) -> str:
    return lines(f"{icon} {bold(title)}", *rows) if rows else ""


def _ranked_line(t: Texts, name: str, ranked: RankedPerson) -> str:
    """Returns a person's line in the ranking, in bare figures so that it fits a phone."""
    totals = ranked.totals
    return dotted(
        f"{ranked.place}. {name}  {bold(str(ranked.rating))}",
        f"{totals.wins}/{totals.matches}",
        None if totals.average is None else t.decimal(totals.average),
    )


def _totals(t: Texts, totals: RunningTotals) -> str:
    won = t("won {wins}/{matches}", wins=totals.wins, matches=totals.matches)
    if totals.average is None:
        return won
    return dotted(won, t("{points} points a deal", points=t.decimal(totals.average)))


def _honours(t: Texts, honours: Honours) -> str:
    counts = zip("🥇🥈🥉", (honours.firsts, honours.seconds, honours.thirds), strict=True)
    medals = " ".join(f"{medal}{count}" for medal, count in counts if count)
    return dotted(medals, t.plural("{count} played", "{count} played", honours.tournaments))


def _played(t: Texts, table: Table, seat: int) -> str:
    text, side = TableText(t, table), table.variant.side_of(seat)
    return _result(t, table.places, side, text.margin(side), text.side(1 if side == 0 else 0))


def _entered(t: Texts, entered: EnteredScore) -> str:
    opponents = pair_name(t, distinct_names(entered.opponents, t("Player")))
    places = places_by(entered.scores)
    return _result(t, places, entered.side, score(entered.scores, entered.side), opponents)


def _result(t: Texts, places: Sequence[int], side: int, margin: str, opponents: str) -> str:
    if len(places) > 2:
        place = t("Place {place} of {players}", place=places[side], players=len(places))
        return f"{bold(place)} {margin}"
    if max(places) == 1:
        return t("<b>Drew</b> {margin} vs {opponents}", margin=margin, opponents=opponents)
    if places[side] == 1:
        return t("<b>Won</b> {margin} vs {opponents}", margin=margin, opponents=opponents)
    return t("<b>Lost</b> {margin} vs {opponents}", margin=margin, opponents=opponents)


def _span_name(t: Texts, span: Span) -> str:
    return {Span.ALL: t("All time"), Span.YEAR: t("Year"), Span.MONTH: t("Month")}[span]


def _period_name(t: Texts, period: str) -> str:
    year, _, month = period.partition("-")
    return t.month(date(int(year), int(month), 1)) if month else year or t("all time")
