"""Finds which of several tournaments a command means, and asks only when it must."""

from collections.abc import Callable

from bot.chat.tournaments.news import TournamentName
from bot.chat.ui.buttons import Action
from bot.chat.ui.notice import Choice, say
from bot.chat.ui.request import Refused, Request
from bot.services.tournaments import access
from storage.tournaments.tournaments import Tournament

Test = Callable[[Tournament], object]


async def candidates(request: Request, *tests: Test) -> list[Tournament]:
    """Returns the tournaments of the message that the command replies to, or else those nearby.

    Each test in turn narrows them down, unless none would be left.
    """
    replied = sorted((await request.replied_about()).tournaments, reverse=True)
    found = [await access.tournament_for(request.work, request, n) for n in replied]
    found = found or await access.meant(request.work, request)
    for test in tests:
        found = list(filter(test, found)) or found
    return found


async def which(
    request: Request, *tests: Test, button: Callable[[Tournament], Action] | None = None
) -> Tournament:
    """Returns the tournament meant. Of several it offers each `button`, or asks for a reply."""
    found = await candidates(request, *tests)
    if len(found) == 1:
        return found[0]
    if button is None:
        raise Refused(say("Which tournament? Send that again, as a reply to its message."))
    choices = (Choice.of(TournamentName(tournament=each.id), button(each)) for each in found)
    raise Refused(say("Which tournament?"), *choices, in_column=True)
