"""Bring in: the organiser picks where from, unticks whoever is not coming, and confirms."""

from collections.abc import Sequence
from typing import Self

from bot.chat.tournaments.audience import news_for_group, news_for_people
from bot.chat.tournaments.buttons import Bring, BringStep, Register, RegisterWith
from bot.chat.tournaments.news import PlayerNames
from bot.chat.tournaments.panel.page import Content
from bot.chat.tournaments.panel.screen import Panel
from bot.chat.tournaments.secretary.adding import list_answer
from bot.chat.tournaments.text import at_most, private_heading, say_and_more
from bot.chat.ui.buttons import Button, Style, button, in_rows, keyboard, switch
from bot.chat.ui.notice import Choice, Joined, say
from bot.chat.ui.paging import from_offset
from bot.chat.ui.request import Request
from bot.chat.ui.screen import PersonId, Reader, Rendered, Screen, kept_screen
from bot.services import errors
from bot.services.seasons.table import season_table
from bot.services.tournaments import access, bringing
from bot.services.tournaments.bringing import Candidate, Shortlist
from bot.services.tournaments.organiser import Job
from bot.services.tournaments.state import TournamentState
from bot.services.work import Work
from bot.texts import Texts
from bot.texts.markup import bold, dotted, lines
from bot.texts.names import TITLE_LENGTH, clean, distinct_names
from bot.texts.terms import pair_name
from storage.database import Transaction
from storage.people.groups import local_time

_BEST_OF_EACH = (1, 2, 3, 4, 5, 6, 8, 10, 12, 16)
_BEST_OF_SEASON = (2, 4, 5, 6, 8, 10, 12, 16, 20, 24, 32)
_MOST_SOURCES = 12
_MOST_NAMED = 24
_MOST_BUTTONS = 12


class BringIn(Screen, kind="bring_in", key="bring_in:{tournament}"):
    """This screen holds the organiser's choices until they confirm."""

    tournament: int
    step: BringStep = BringStep.CLOSE
    sources: tuple[int, ...] = ()
    of_season: bool = False
    best: int | None = None
    unticked: tuple[PersonId, ...] = ()  # Each candidate's first player.
    offset: int = 0

    def after(self, tap: Bring) -> Self:
        """Returns the screen as that button leaves it."""
        number, changed = tap.number, dict[str, object]()
        match tap.step:
            case BringStep.TICK:
                changed["unticked"] = _with(self.unticked, number, on=not tap.on)
            case BringStep.SOURCE:
                changed["sources"] = _with(self.sources, number, on=tap.on)[-_MOST_SOURCES:]
            case BringStep.BEST:
                changed = {"best": number or None, "of_season": tap.on, "unticked": ()}
                changed |= {"step": BringStep.LIST, "offset": 0}
            case _:
                changed = {"step": tap.step, "offset": number}
        return self.model_copy(update=changed)

    async def shortlist(self, tx: Transaction, state: TournamentState) -> Shortlist:
        season = self.of_season and await tx.seasons.open_or_latest(state.tournament.group.id)
        if not (season and self.best):
            return await bringing.from_tournaments(tx, state, self.sources, self.best)
        rows = (await season_table(tx, season)).rows
        table = [Candidate((row.person,), row.place) for row in rows]
        return await bringing.from_season(tx, state, table, self.best)

    def coming(self, shortlist: Shortlist) -> list[Candidate]:
        return [each for each in shortlist.candidates if each.players[0] not in self.unticked]

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        t, state = reader.t, await TournamentState.load(tx, self.tournament)
        if self.step is BringStep.CLOSE or not state.tournament.can_be_entered:
            return None
        if self.step is BringStep.SOURCES:
            body, rows = await self._sources(tx, t, state)
        elif self.step in (BringStep.HOW_MANY, BringStep.SEASON):
            body, rows = self._how_many(t)
        else:
            body, rows = await self._list(tx, t, state)
        heading = lines(private_heading(t, state.tournament), bold(t("📥 Bring in")))
        return Rendered(lines(heading, body), rows, silent=True, live=True)

    async def _list(self, tx: Transaction, t: Texts, state: TournamentState) -> Content:
        shortlist, cards = await self.shortlist(tx, state), state.tournament.cards
        people, coming = shortlist.people, self.coming(shortlist)
        names = dict(zip(people, distinct_names([*people.values()], t("Player")), strict=True))

        def label(each: Candidate) -> str:
            place = f"{each.place}. " if each.place else ""
            return place + pair_name(t, [names[p] for p in each.players if p in names])

        def some(items: Sequence[str]) -> str:
            return ", ".join(at_most(t, _MOST_NAMED, items))

        level, left_out = some([*map(label, shortlist.level)]), shortlist.left_out
        body = lines(
            await self._origin(tx, t, state),
            "",
            t("Untick whoever is not coming.") if shortlist.candidates else t("I find nobody."),
            t("Partners will be drawn by lot.") if shortlist.needs_lot else None,
            t("⚠️ Level for the last place: {names}.", names=level) if level else None,
            t("Left out: {names}.", names=some([names[p] for p in left_out])) if left_out else None,
            t("⚠️ There is room for only {count}.", count=shortlist.room)
            if cards and len(coming) > shortlist.room
            else None,
        )
        shown, arrows = from_offset(shortlist.candidates, self.offset, self._turn)
        ticks = [self._tick(label(e), BringStep.TICK, e.players[0], on=e in coming) for e in shown]
        count = len(coming)
        go = t("✅ Enter {count}", count=count) if cards else t("✉️ Invite {count}", count=count)
        has_room = len(ticks) + len(arrows) + 3 <= _MOST_BUTTONS
        return body, keyboard(
            *in_rows(ticks, 2 if shortlist.line == 1 else 1),
            arrows,
            [self._button(go, BringStep.CONFIRM, count, "success") if count else None],
            [
                self._button(t("From… ›"), BringStep.SOURCES),
                self._button(t("✖️ Never mind"), BringStep.CLOSE) if has_room else None,
            ],
        )

    async def _origin(self, tx: Transaction, t: Texts, state: TournamentState) -> str:
        if self.of_season:
            return t("The best {count} of the season.", count=self.best)
        labels = await _earlier(tx, t, state)
        return lines(
            t("The best {count} of:", count=self.best) if self.best else t("Everyone from:"),
            *(labels[source] for source in sorted(self.sources) if source in labels),
        )

    async def _sources(self, tx: Transaction, t: Texts, state: TournamentState) -> Content:
        labels = await _earlier(tx, t, state)
        shown, arrows = from_offset([*labels], self.offset, self._turn)
        rows = ([self._tick(labels[n], BringStep.SOURCE, n, on=n in self.sources)] for n in shown)
        has_season = await tx.seasons.open_or_latest(state.tournament.group.id)
        return t("From which tournaments? Tick up to {most}.", most=_MOST_SOURCES), keyboard(
            *rows,
            arrows,
            [self._button(t("🏅 The season's best"), BringStep.SEASON) if has_season else None],
            [self._button(t("Next ›"), BringStep.HOW_MANY)],
        )

    def _how_many(self, t: Texts) -> Content:
        of_season = self.step is BringStep.SEASON
        best = Bring(tournament=self.tournament, step=BringStep.BEST, on=of_season)
        numbers = _BEST_OF_SEASON if of_season else _BEST_OF_EACH
        question = (
            t("How many of the season's best?")
            if of_season
            else t("Everyone, or how many of the best from each?")
        )
        return question, keyboard(
            [None if of_season else button(t("Everyone"), best)],
            *in_rows([button(str(n), best.but(number=n)) for n in numbers], 4),
            [self._button(t("‹ Back"), BringStep.SOURCES)],
        )

    def _turn(self, offset: int) -> Bring:
        return Bring(tournament=self.tournament, step=self.step, number=offset)

    def _button(
        self, label: str, step: BringStep, number: int = 0, style: Style | None = None
    ) -> Button:
        return button(label, Bring(tournament=self.tournament, step=step, number=number), style)

    def _tick(self, label: str, step: BringStep, number: int, *, on: bool) -> Button:
        tap = Bring(tournament=self.tournament, step=step, number=number, on=not on)
        return switch(label, tap, on=on)


async def bring(request: Request, tap: Bring) -> None:
    request.check_private()
    tx, state = request.work.tx, await access.as_organiser(request.work, request, tap.tournament)
    if not state.tournament.can_be_entered:
        raise errors.NoMoreEntries
    earlier = [each.id for each in await tx.tournaments.to_bring_from(state.tournament)]
    closed = BringIn(tournament=state.id)
    if tap.step is BringStep.OPEN:
        await request.send(BringIn(tournament=state.id, step=BringStep.LIST, sources=earlier[:1]))
        return
    screen = await kept_screen(tx, closed, request.person.id) or closed
    is_unknown = tap.step is BringStep.SOURCE and tap.number not in earlier
    if screen.step is BringStep.CLOSE or is_unknown:
        raise errors.TournamentMovedOn
    if tap.step is BringStep.CONFIRM:
        await request.show(closed)
        await _confirm(request, state, screen, tap.number)
    else:
        await request.show(screen.after(tap))


async def _confirm(request: Request, state: TournamentState, screen: BringIn, count: int) -> None:
    shortlist = await screen.shortlist(request.work.tx, state)
    if not 0 < count == len(coming := screen.coming(shortlist)):
        raise errors.TournamentMovedOn
    if state.tournament.cards:
        added = await bringing.enter(Job(request.work, state, request.person), shortlist, coming)
        await request.send(list_answer(state, added))
    else:
        await _invite(request.work, state, coming)
    await request.send(Panel.of(state.id))


async def _invite(work: Work, state: TournamentState, coming: Sequence[Candidate]) -> None:
    """Tells each in private, with a button to register as they were, and tells the group."""
    for player in (player for each in coming for player in each.players):
        await work.tx.followers.add(state.id, player)
    state = await TournamentState.of(work.tx, state.tournament)
    for each in coming:
        for player in each.players:
            partner = next((other for other in each.players if other != player), None)
            words = say("✉️ You are invited to play.")
            if partner:
                name = PlayerNames.of(state.id, partner)
                words = say("✉️ You are invited to play, with {partner}.", partner=name)
            yes = Choice.of(say("✍️ Register"), RegisterWith(tournament=state.id, partner=partner))
            await news_for_people(work, state, [player], words, yes)
    names = [PlayerNames.of(state.id, *each.players) for each in coming[:_MOST_NAMED]]
    more = say_and_more(len(coming) - len(names))
    words = say("✉️ Invited to play: {names}.", names=Joined(parts=(*names, *more), separator=", "))
    register = Choice.of(say("✍️ Register"), Register(tournament=state.id))
    await news_for_group(work, state, words, register)


async def _earlier(tx: Transaction, t: Texts, state: TournamentState) -> dict[int, str]:
    """Returns the label of each tournament that people can be brought from, the latest first."""
    return {
        each.id: dotted(
            t.day_and_time(local_time(each.opened_at, state.tournament.group)),
            clean(each.name, TITLE_LENGTH),
            None if each.is_finished else t("not finished"),
        )
        for each in await tx.tournaments.to_bring_from(state.tournament)
    }


def _with(items: tuple[int, ...], item: int, *, on: bool) -> tuple[int, ...]:
    return (*(other for other in items if other != item), *[item] * on)
