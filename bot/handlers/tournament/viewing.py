"""/bracket."""

from bot.handlers.request import Answer, Request
from bot.handlers.tournament.finding import meant, tournament_here
from bot.screens.tournament.actions import ShowBracket
from bot.screens.tournament.bracket import BracketView
from bot.screens.tournament.sheet import Sheet


async def bracket(request: Request) -> Answer:
    for tournament in await meant(request):
        await show_bracket(request, ShowBracket(tournament=tournament.id))
    return None


async def show_bracket(request: Request, action: ShowBracket) -> Answer:
    sheet = await Sheet.of(request.work.tx, await tournament_here(request, action.tournament))
    standing = sheet.standing_of(request.person.id)
    entry = standing.entry.id if standing else None
    view = BracketView(tournament=sheet.id, page=action.page, entry=entry)
    await (request.send(view) if action.page is None else request.show(view))
    return None
