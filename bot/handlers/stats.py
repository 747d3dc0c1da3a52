"""/stats: a group's ranking, or in private one's own figures."""

from bot.handlers.request import Answer, Request
from bot.screens.afterwards_actions import ShowStats
from bot.screens.stats import Figures


async def stats(request: Request) -> Answer:
    await request.send(Figures())
    return None


async def show_stats(request: Request, action: ShowStats) -> Answer:
    await request.show(Figures(span=action.span, page=action.page))
    return None
