"""`/tournament again`: opens a tournament like an earlier one, with no entries."""

from bot.chat.tournaments.arguments import typed_time
from bot.chat.tournaments.buttons import Again
from bot.chat.ui.notice import Notice, say
from bot.chat.ui.request import Refused, Request
from bot.chat.ui.times import Moment
from bot.chat.updates import Tap
from bot.services.errors import NotAvailable
from bot.services.people.settings import group_of
from bot.services.tournaments import lifecycle
from bot.services.tournaments.organiser import perform
from bot.services.tournaments.settings import ChangeSetting
from storage.tournaments.tournaments import Tournament

AGAIN = ("again", "ancora")
_SECOND_TAP_SECONDS = 10


async def typed_again(request: Request, when: str) -> None:
    group, starts_at = group_of(request), None
    if when:
        starts_at = typed_time(when, request.work.now, group, lambda at: Again(starts_at=at))
    await again(request, Again(starts_at=starts_at))


async def again(request: Request, action: Again) -> None:
    work, person, group = request.work, request.person, group_of(request)
    if action.like is None:
        await request.dismiss()
    if await just_opened(request):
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


async def just_opened(request: Request) -> list[Tournament]:
    """Returns the tournaments that an earlier tap of this person's opened a moment ago."""
    if not isinstance(request.update, Tap):
        return []
    live = await request.work.tx.tournaments.live_in(group_of(request).id)
    own = (each for each in live if each.opener_id == request.person.id)
    return [each for each in own if request.work.now - each.opened_at < _SECOND_TAP_SECONDS]
