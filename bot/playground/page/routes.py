"""The page's files, and the socket that carries actions in and the person's chats out."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

from aiohttp import WSCloseCode, WSMsgType, web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from bot.playground.page.session import Action, Session, Shortcut, people
from bot.playground.people import Person
from bot.playground.webhook import is_loopback
from bot.playground.world import World

_STATIC = {path.name: path for path in (Path(__file__).parent / "static").iterdir()}
# Not left to `mimetypes`: on Windows it may call a script plain text, which no browser runs.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_FRAME = 0.04
_LOOK_AGAIN = 1.0
_MAX_ACTION_BYTES = 8 * 2**20  # Room for the 5 MB that the page lets one attach, in base64.

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; "
        "frame-src https: http://127.0.0.1:* http://localhost:*"  # For Mini Apps.
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class ChatPageRoutes:
    """Adds the chat page's routes to the playground's server."""

    def __init__(self, world: World, token: str, app: web.Application) -> None:
        self._world = world
        self._token = token
        self.welcomes: list[Callable[[Person], None]] = []
        self._visited = False
        self.shortcuts: list[Shortcut] = []
        app.router.add_get("/", guarded(self._static))
        app.router.add_get("/page/socket", guarded(self._socket))
        app.router.add_get("/page/files/{id}", guarded(self._file))
        app.router.add_get("/page/{name}", guarded(self._static))

    async def _static(self, request: web.Request) -> web.StreamResponse:
        path = _STATIC.get(request.match_info.get("name", "index.html"))
        if not path:
            raise web.HTTPNotFound
        kind = _TYPES.get(path.suffix, "image/svg+xml")
        return web.FileResponse(path, headers={"Content-Type": f"{kind}; charset=utf-8"})

    async def _file(self, request: web.Request) -> web.Response:
        file = self._world.files.get(request.match_info["id"])
        if not file:
            raise web.HTTPNotFound
        if file.kind == "photo":
            kind = "image/png" if file.data.startswith(b"\x89PNG") else "image/jpeg"
            return web.Response(body=file.data, content_type=kind)
        download = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        return web.Response(body=file.data, headers={"Content-Disposition": download})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        session = Session(self._world, self._token, self.shortcuts, self._visitor(request))
        socket = web.WebSocketResponse(max_msg_size=_MAX_ACTION_BYTES)
        try:
            await socket.prepare(request)
        except ConnectionError:  # The page was reloaded or closed before this answer.
            return web.Response()
        await _Connection(self._world, session, socket).serve()
        return socket

    def _visitor(self, request: web.Request) -> Person:
        """Returns the page's person. The first visit gives people the browser's language."""
        everyone = people(self._world)
        if not everyone:
            raise web.HTTPServiceUnavailable(text="The playground has no people yet.")
        wanted = request.query.get("person")
        person = next((each for each in everyone if str(each.id) == wanted), everyone[0])
        asked = request.query.get("lang")
        if not self._visited:
            self._visited = True
            for each in everyone:
                if each is person or each.language is None:
                    each.language = asked or request.query.get("browser", "en")
            for welcome in self.welcomes:
                welcome(person)
        elif asked:
            person.language = asked
        return person


class _Connection:
    """One open socket: performs its actions, and sends its state whenever that changes."""

    def __init__(self, world: World, session: Session, socket: web.WebSocketResponse) -> None:
        self._world = world
        self._session = session
        self._socket = socket
        self._changed = asyncio.Event()
        self._shown: object = None

    async def serve(self) -> None:
        self._world.listeners.append(self._on_change)
        tasks = {asyncio.create_task(self._keep_showing())}
        try:
            async for frame in self._socket:
                data = frame.data if frame.type is WSMsgType.TEXT else ""
                task = asyncio.create_task(self._perform(Action.model_validate_json(data)))
                tasks.add(task)
                task.add_done_callback(tasks.discard)
        except ValidationError:
            await self._socket.close(code=WSCloseCode.UNSUPPORTED_DATA, message=b"not an action")
        finally:
            self._world.listeners.remove(self._on_change)
            for task in tasks:
                task.cancel()

    def _on_change(self, *_: object) -> None:
        self._changed.set()

    async def _keep_showing(self) -> None:
        """Sends the state as it changes, and now and then, since a new menu brings no message."""
        while True:
            self._changed.clear()
            await self._show()
            await asyncio.sleep(_FRAME)
            with suppress(TimeoutError):
                async with asyncio.timeout(_LOOK_AGAIN):
                    await self._changed.wait()

    async def _show(self) -> None:
        state = self._session.state()
        if state != self._shown:
            self._shown = state
            await self._send({"state": state})

    async def _perform(self, action: Action) -> None:
        try:
            result = await self._session.perform(action)
        except (LookupError, ValueError) as error:
            result = {"error": str(error)}
        await self._show()
        await self._send({"id": action.id, "result": result})

    async def _send(self, frame: object) -> None:
        with suppress(ConnectionError):
            await self._socket.send_json(frame)


def guarded(handler: Handler) -> Handler:
    """Refuses requests from other sites, which a browser allows even to loopback."""

    async def handle(request: web.Request) -> web.StreamResponse:
        if not _is_our_own(request):
            raise web.HTTPForbidden(text="The playground answers only its own page, on loopback.")
        response = await handler(request)
        if not response.prepared:
            response.headers.update(_HEADERS)
        return response

    return handle


def _is_our_own(request: web.Request) -> bool:
    own_origin = f"http://{request.host}"
    site = request.headers.get("Sec-Fetch-Site", "none")
    try:
        host = request.url.host
    except ValueError:
        return False
    return (
        is_loopback(host)
        and request.headers.get("Origin", own_origin) == own_origin
        and (site in ("none", "same-origin") or request.path == "/")
    )
