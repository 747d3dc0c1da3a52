"""`/tournament again`: opens a tournament like an earlier one, with no entries."""

from bot.chat.tournaments.buttons import Again
from bot.chat.ui.notice import Choice, Notice, say
from bot.chat.ui.request import Refused, Request
from bot.chat.ui.times import Moment, read_time
from bot.chat.updates import Tap
from bot.services.errors import NotAvailable, TimeHasPassed
from bot.services.people.settings import group_of
from bot.services.tournaments import lifecycle
from bot.services.tournaments.organiser import perform
from bot.services.tournaments.settings import ChangeSetting
from storage.people.groups import local_time
from storage.tournaments.tournaments import Tournament

AGAIN = ("again", "ancora")
SECOND_TAP_SECONDS = 10


async def typed_again(request: Request, when: str) -> None:
    group = group_of(request)
    if not when:
        await again(request, Again())
        return
    if (reading := read_time(when, local_time(request.work.now, group))) is None:
        raise Refused(say("I can't read that time. Try 21:30, tomorrow 21:30 or 27/12 21:30."))
    if not reading.moments:
        raise TimeHasPassed
    if not reading.is_sure:
        times = (Moment(at=at, zone=group.zone) for at in reading.moments)
        choices = (Choice.of(time, Again(starts_at=int(time.at))) for time in times)
        raise Refused(say("Which do you mean?"), *choices, in_column=True)
    await again(request, Again(starts_at=reading.moments[0]))


async def again(request: Request, action: Again) -> None:
    work, person, group = request.work, request.person, group_of(request)
    if action.like is None:
        await request.dismiss()
    if isinstance(request.update, Tap) and any(
        each.opener_id == person.id and work.now - each.opened_at < SECOND_TAP_SECONDS
        for each in await work.tx.tournaments.live_in(group.id)
    ):
        return
    await lifecycle.check_may_open(work, request)
    if (like := action.like or await work.tx.tournaments.last_opened(group.id)) is None:
        raise Refused(say("This group has had no tournament yet. /tournament opens the first."))
    if (earlier := await work.tx.tournaments.find(like)) is None or earlier.group.id != group.id:
        raise NotAvailable
    opened = await lifecycle.open_again(work, person, earlier, request.origin.thread_id)
    await set_start(request, opened, action.starts_at)


async def set_start(request: Request, opened: Tournament, starts_at: int | None) -> None:
    """Gives a new tournament the starting time that was typed, if one was, and echoes it."""
    if starts_at:
        change = ChangeSetting(name="starts_at", value=starts_at)
        await perform(request.work, request, opened.id, change)
        words = say("🕘 Play starts: {time}", time=Moment(at=starts_at, zone=opened.group.zone))
        await request.send(Notice(words=words, tournament=opened.id))
