"""Answers that go to the private chat, wherever they were asked for."""

from bot.handlers.request import Answer, Request
from bot.screens.screen import Screen
from bot.services.work import Place


async def send_privately(request: Request, screen: Screen) -> Answer:
    request.require_private_chat()
    await request.work.show(screen, Place(request.person.id), repost=True)
    return (lambda t: t("It's in our private chat.")) if request.group else None
