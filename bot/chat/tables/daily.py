"""/daily: a person's attempt at the deal of the day, its result, and a group's scores."""

from datetime import date
from typing import Annotated

from pydantic import Field

from bot.chat.tables.buttons import LookBack
from bot.chat.tables.listeners import resend_hand
from bot.chat.ui.buttons import Action, button, in_rows, keyboard
from bot.chat.ui.notice import Notice, say
from bot.chat.ui.paging import from_offset
from bot.chat.ui.request import Answer, Request
from bot.chat.ui.screen import Reader, Rendered, Screen, refresh, show_privately
from bot.services import events, members
from bot.services.errors import NotAvailable
from bot.services.people.settings import group_of
from bot.services.tables import daily as attempts
from bot.services.work import Work
from bot.texts import Texts
from bot.texts.markup import bold, dotted, italic, lines, to_plain
from bot.views.daily import ScoreRow, daily_view, score_rows
from storage.database import Transaction
from storage.people.groups import Group

_ROWS_A_PAGE = 20
_Offset = Annotated[int, Field(ge=0)]


class PlayDaily(Action, code="dy"):
    """Starts or resumes today's deal. In a group, it also puts the person on its table."""


class LeaveScores(Action, code="dy.x"):
    """Takes the person off the group's table of scores."""


class ShowScores(Action, code="dy.g"):
    drifting = ("offset",)
    offset: _Offset


class ShowResult(Action, code="dy.r"):
    drifting = ("offset",)
    day: int
    offset: _Offset


class GroupScores(Screen, kind="daily_scores", key="daily_scores:{group}"):
    """A group's scores for today. It shows no card, and no par."""

    group: int
    offset: int = 0

    async def render(self, tx: Transaction, reader: Reader) -> Rendered:
        t, day = reader.t, attempts.day_at(reader.now)
        listed = await tx.daily.attempts_in(day, self.group)
        shown, arrows = from_offset(
            listed, self.offset, lambda offset: ShowScores(offset=offset), _ROWS_A_PAGE
        )
        words = lines(
            _heading(t, day),
            t("One duel against Master, with the same cards for all. Who takes most points?"),
            "" if shown else None,
            *map(_line, await score_rows(tx, t, day, shown)),
        )
        play = button(t("▶️ Play it"), PlayDaily(), "primary")
        leave = button(t("Take me off"), LeaveScores())
        return Rendered(words, keyboard([play, leave], arrows), live=True)


class DailyResult(Screen, kind="daily_result", key="daily_result:{day}"):
    """A person's score, with par, their run of days and their friends' attempts."""

    day: int
    offset: int = 0

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        assert reader.person is not None
        t, me = reader.t, reader.person.id
        own = await daily_view(tx, t, self.day, me)
        if own.points is None or own.table is None:
            return None
        shown, arrows = from_offset(
            await tx.daily.open_to(self.day, me),
            self.offset,
            lambda offset: ShowResult(day=self.day, offset=offset),
        )
        friends = await score_rows(tx, t, self.day, shown)
        taken = t.plural(
            "You took <b>{count} point</b>.", "You took <b>{count} points</b>.", own.points
        )
        invitation = italic(t("To compare with friends, send /daily in your group."))
        words = lines(
            _heading(t, self.day),
            taken,
            own.verdict,
            dotted(own.run, t("A new deal comes at midnight, Rome time.")),
            "" if friends else None,
            *map(_line, friends),
            None if await tx.daily.groups_of(me) else invitation,
        )
        theirs = [button(to_plain(f"🔎 {row.name}"), LookBack(table=row.table)) for row in friends]
        mine = button(t("🔎 Look back"), LookBack(table=own.table))
        rows = keyboard([mine], *in_rows(theirs, 2), arrows)
        return Rendered(words, rows, silent=True, live=own.par is None)


async def daily(request: Request) -> Answer:
    if request.group is None:
        return await play(request, PlayDaily())
    await _put_on(request, request.group)
    await request.send(GroupScores(group=request.group.id))
    return None


async def play(request: Request, action: PlayDaily) -> Answer:
    work, person = request.work, request.person
    table = await attempts.attempt(work, person)
    if request.group:
        await _put_on(request, request.group)
        await refresh(work, GroupScores(group=request.group.id))
    if table.day and not table.is_under_way:
        return await request.send_privately(DailyResult(day=table.day))
    await resend_hand(work, table, person.id)
    return say("Your cards are in our private chat.") if request.group else None


async def leave_scores(request: Request, action: LeaveScores) -> Answer:
    await attempts.take_off(request.work, group_of(request).id, request.person.id)
    return say("You are off this group's daily scores.")


async def show_scores(request: Request, action: ShowScores) -> None:
    await request.show(GroupScores(group=group_of(request).id, offset=action.offset))


async def show_result(request: Request, action: ShowResult) -> None:
    request.check_private()
    if (await request.work.tx.daily.attempt(action.day, request.person.id)).points is None:
        raise NotAvailable
    await request.show(DailyResult(day=action.day, offset=action.offset))


async def table_ended(work: Work, event: events.TableEnded) -> None:
    table = event.table
    if table.day and table.has_result:
        await show_privately(work, DailyResult(day=table.day), [p.id for _, p in table.people()])


async def par_known(work: Work, event: events.ParKnown) -> None:
    await refresh(work, DailyResult(day=event.day))


async def scores_changed(work: Work, event: events.DailyScoresChanged) -> None:
    await refresh(work, GroupScores(group=event.group_id))


async def master_is_late(work: Work, event: events.MasterIsLate) -> None:
    words = say("Master is still getting ready, and plays as soon as it can. Your deal is safe.")
    people = [person.id for _, person in event.table.people()]
    await show_privately(work, Notice(words=words, silent=True), people)


async def _put_on(request: Request, group: Group) -> None:
    await members.check_actor(request.work, request, group)
    await request.work.tx.daily.put_on(group.id, request.person.id)


def _heading(t: Texts, day: int) -> str:
    return dotted(f"☀️ {bold(t('Deal of the day'))}", t.day(date.fromordinal(day)))


def _line(row: ScoreRow) -> str:
    return dotted(f"{'–' if row.points is None else bold(str(row.points))}  {row.name}", row.run)
