"""/privacy. A button acts on whoever taps it, and the rest happens in their private chat."""

from bot.handlers.privately import send_privately
from bot.handlers.request import Answer, Request
from bot.screens.afterwards_actions import EraseData, ExportData
from bot.screens.notice import Notice
from bot.screens.privacy import ConfirmErasing, Export, WhatIsKept
from bot.services import erasing
from bot.texts import Texts, texts_for


async def privacy(request: Request) -> Answer:
    await request.send(WhatIsKept())
    return None


async def export(request: Request, action: ExportData) -> Answer:
    return await send_privately(request, Export(before_table=action.before_table))


def _erased(t: Texts) -> str:
    return t("Your data is erased. If you write or tap again, I meet you as someone new.")


async def erase(request: Request, action: EraseData) -> Answer:
    if request.group or not action.confirmed:
        return await send_privately(request, ConfirmErasing())
    await erasing.erase(request.work, request.person)
    # Their language has gone with the rest, so the farewell has to carry it.
    own = texts_for(request.person.language) if request.person.language else None
    await request.show(Notice.of(lambda t: _erased(own or t)))
    return None
