"""The routes of the Bot API: the token, the faults, the method and the log; and downloads."""

import asyncio
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import dataclass
from inspect import isawaitable

from aiohttp import web

from bot.playground.api import chats, intake, profile
from bot.playground.api.params import Params, read_params
from bot.playground.errors import ApiError
from bot.playground.faults import Fault
from bot.playground.world import World

_METHODS: dict[str, Callable[[World, Params], object]] = {
    "getMe": profile.get_me,
    "setMyCommands": profile.set_my_commands,
    "setMyDescription": profile.set_my_description,
    "setMyShortDescription": profile.set_my_short_description,
    "getUpdates": intake.get_updates,
    "setWebhook": intake.set_webhook,
    "deleteWebhook": intake.delete_webhook,
    "getWebhookInfo": intake.get_webhook_info,
    "answerCallbackQuery": intake.answer_callback_query,
    "sendMessage": chats.send_message,
    "sendPhoto": chats.send_photo,
    "sendDocument": chats.send_document,
    "getFile": chats.get_file,
    "editMessageText": chats.edit_message_text,
    "editMessageCaption": chats.edit_message_caption,
    "editMessageMedia": chats.edit_message_media,
    "deleteMessage": chats.delete_message,
    "getChatMember": chats.get_chat_member,
    "getChatAdministrators": chats.get_chat_administrators,
}
_PROPER_NAMES = {name.lower(): name for name in _METHODS}


@dataclass(slots=True)
class Call:
    """One Bot API call, as logged."""

    method: str
    chat_id: int | None
    params: dict[str, str]
    at: float
    error: ApiError | None = None
    fault: Fault | ApiError | None = None
    """The trouble that was injected into this call, if any."""


class Gateway:
    """Checks a call's token, injects any fault, runs the method and logs the call."""

    def __init__(self, world: World, token: str, log_size: int) -> None:
        self._world = world
        self._token = token
        self.calls: deque[Call] = deque(maxlen=log_size)
        self.refused: deque[Call] = deque(maxlen=max(log_size, 100))
        self.counts: Counter[str | int] = Counter()

    async def handle(self, request: web.Request) -> web.Response:
        try:
            if request.match_info["token"] != self._token:
                raise ApiError(401, "Unauthorized")
            params = await read_params(request)
            await self._travel()
            result = await self._call(request, params)
            response = web.json_response({"ok": True, "result": result})
        except ApiError as error:
            response = web.json_response(error.to_json(), status=error.code)
        await self._travel()
        return response

    async def download(self, request: web.Request) -> web.Response:
        file = self._world.files.offered.get(request.match_info["path"])
        if request.match_info["token"] != self._token or not file:
            return web.json_response(ApiError(404, "Not Found").to_json(), status=404)
        return web.Response(body=file.data)

    async def _call(self, request: web.Request, params: Params) -> object:
        name = request.match_info["method"]
        name = _PROPER_NAMES.get(name.lower(), name)
        call = Call(name, params.number("chat_id"), params.values, self._world.now())
        call.fault = self._world.faults.for_call(name, call.chat_id)
        self.counts[name] += 1
        if name != "getUpdates":
            self.calls.append(call)
        if isinstance(call.fault, ApiError):
            raise call.fault.with_traceback(None)
        try:
            return None if call.fault is Fault.DROPPED else await self._run(call, params)
        finally:
            if call.fault:
                await asyncio.sleep(self._world.faults.hang)
                if request.transport:
                    request.transport.abort()

    async def _run(self, call: Call, params: Params) -> object:
        try:
            if call.method not in _METHODS:
                raise ApiError(404, "Not Found")
            result = _METHODS[call.method](self._world, params)
            return await result if isawaitable(result) else result
        except ApiError as error:
            if error.code < 500:  # Anything higher is an outage cutting a long poll short.
                call.error = ApiError(error.code, error.description, **error.parameters)
                self.refused.append(call)
                self.counts[error.code] += 1
            raise

    async def _travel(self) -> None:
        if latency := self._world.faults.latency:
            await asyncio.sleep(latency / 2)
