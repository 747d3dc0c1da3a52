"""/help and /rules."""

from bot.handlers.request import Answer, Request
from bot.screens import actions
from bot.screens.guide import Help, Rules


async def show_help(request: Request) -> Answer:
    await request.send(Help())
    return None


async def rules(request: Request) -> Answer:
    await request.send(Rules())
    return None


async def turn_page(request: Request, action: actions.ShowRules) -> Answer:
    await request.show(Rules(page=action.page))
    return None
