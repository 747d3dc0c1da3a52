"""/notify: one private message when a table or a tournament next opens in a group."""

from bot.chat.tournaments.buttons import Register
from bot.chat.tournaments.text import private_heading
from bot.chat.ui.buttons import Action, button, keyboard
from bot.chat.ui.notice import say
from bot.chat.ui.request import Answer, Quietly, Request
from bot.chat.ui.screen import Destination, Reader, Rendered, Screen, refresh, resend
from bot.services import events
from bot.services.errors import NeedsGroup, NotAvailable, TableClosed
from bot.services.people import notify as waiting
from bot.services.tables import lobby
from bot.services.work import Work
from bot.texts.markup import bold, dotted, lines
from bot.texts.tables import group_title, seat_names
from bot.texts.terms import format_name, game_label
from storage.database import Transaction


class StopWaiting(Action, code="nf.x"):
    group: int


class JoinTable(Action, code="nf.j"):
    """Takes a seat at a group's table from the private chat."""

    table: int


class JoinTournament(Action, code="nf.t"):
    """Registers for a group's tournament from the private chat."""

    tournament: int


class Waiting(Screen, kind="notify", key="notify:{group}"):
    """Says that the reader will be told. It goes when their wait ends."""

    group: int

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        assert reader.person is not None
        if self.group not in await tx.notify_requests.awaited_by(reader.person.id, reader.now):
            return None
        t = reader.t
        words = t(
            "🔔 I'll tell you when a table or a tournament next opens in {title}, "
            "if that is within a day.",
            title=bold(group_title(t, await tx.groups.get(self.group))),
        )
        stop = button(t("🔕 Don't tell me"), StopWaiting(group=self.group))
        return Rendered(words, keyboard([stop]), silent=True, live=True)


class Opened(Screen, kind="notify_opened", key="notify:{group}"):
    """Tells of the table or the tournament that has opened, in place of `Waiting`."""

    group: int
    table: int | None = None
    tournament: int | None = None

    async def render(self, tx: Transaction, reader: Reader) -> Rendered | None:
        assert reader.person is not None
        if not await tx.notify_requests.has_asked(self.group, reader.person.id):
            return None  # They have gone from the group meanwhile.
        t = reader.t
        if self.tournament:
            heading = private_heading(t, await tx.tournaments.get(self.tournament))
            join = button(t("✍️ Register"), JoinTournament(tournament=self.tournament), "primary")
            return Rendered(lines(t("🔔 A tournament has opened."), heading), keyboard([join]))
        if (table := await tx.tables.find(self.table or 0)) is None or table.ending:
            return None
        title = bold(group_title(t, await tx.groups.get(self.group)))
        words = lines(
            t("🔔 A table has opened in {title}.", title=title),
            dotted(game_label(t, table.variant), format_name(t, table.format)),
            ", ".join(seat_names(t, table).values()),
        )
        join = button(t("🪑 Take a seat"), JoinTable(table=table.id), "primary")
        return Rendered(words, keyboard([join]))


async def notify(request: Request) -> Answer:
    """Handles /notify. In private, it shows the groups in which the person is waiting."""
    work, person = request.work, request.person
    if request.group:
        await waiting.ask(work, person, request.group)
        await request.send_privately(Waiting(group=request.group.id))
        return Quietly(say("I'll tell you in private."))
    if not (groups := await work.tx.notify_requests.awaited_by(person.id, work.now)):
        raise NeedsGroup
    for group_id in groups:
        await request.send(Waiting(group=group_id))
    return None


async def stop_waiting(request: Request, action: StopWaiting) -> Answer:
    await request.work.tx.notify_requests.stop_waiting(action.group, request.person.id)
    await refresh(request.work, Waiting(group=action.group))
    return say("All right, I won't tell you.")


async def join_table(request: Request, action: JoinTable) -> None:
    table = await request.work.tx.tables.find(action.table)
    if table is None or table.group is None:
        raise TableClosed
    await waiting.check_may_join(request.work, request.person, table.group)
    await lobby.join(request.work, request.person, table)
    await request.dismiss()


async def join_tournament(request: Request, action: JoinTournament) -> Answer:
    work, person = request.work, request.person
    if (tournament := await work.tx.tournaments.find(action.tournament)) is None:
        raise NotAvailable
    await waiting.check_may_join(work, person, tournament.group)
    await work.tx.followers.add(tournament.id, person.id)
    return await request.routes.act(request, Register(tournament=tournament.id))


async def notify_due(work: Work, event: events.NotifyDue) -> None:
    news = Opened(group=event.group.id, table=event.table_id, tournament=event.tournament_id)
    await resend(work, news, Destination(event.person_id))


async def wait_ended(work: Work, event: events.WaitEnded) -> None:
    await refresh(work, Waiting(group=event.group_id))
