"""The web server's routes, and the headers that go with every answer."""

from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from bot.config import Settings, is_loopback
from bot.web import assets
from bot.web.table.sockets import Sockets
from bot.web.wall.walls import Walls

PROOF_PATH = "/this-bot"
SOCKET_PATH = "/table/socket"

_FOLDER = Path(__file__).parent
_TELEGRAM_WEB = " ".join(f"https://{app}.telegram.org" for app in ("web", "webk", "weba", "webz"))
_PLAYGROUND = "http://127.0.0.1:* http://localhost:*"


def add_pages(
    application: web.Application, settings: Settings, sockets: Sockets, walls: Walls
) -> None:
    """Adds the pages to an application, which may be the webhook's."""
    assert settings.web_url is not None
    headers, files = _headers(settings.web_url), assets.files_in(_FOLDER)

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)

    async def close_sockets(_: web.Application) -> None:
        sockets.close_all()
        walls.close_all()

    async def to_table(_: web.Request) -> web.Response:
        """The Main Mini App's address. A browser carries the signed hash over by itself."""
        raise web.HTTPFound(f"{_prefix(settings)}/table/")

    routes = [
        web.get("/", to_table),
        _proof(settings),
        web.get("/cards/{deck:french|italian}.svg", assets.serve_cards),
        web.get("/words/{language}.json", assets.serve_words),
        web.get("/files/{version}/{page}/{name}", files.serve),
        web.get("/version", files.serve_version),
        web.get("/table/", files.page("table").serve),
        web.get(SOCKET_PATH, sockets.serve),
        *walls.routes(files.page("wall").plain),
    ]
    _add_routes(application, settings, routes)
    if prefix := _prefix(settings):
        application.router.add_get(prefix, to_table)
    application.on_response_prepare.append(add_headers)
    application.on_shutdown.append(close_sockets)


def proof_application(settings: Settings) -> web.Application:
    """Answers `briscola doctor`'s own check of the public address, while no bot is running."""

    async def open_and_close(request: web.Request) -> web.WebSocketResponse:
        await (socket := web.WebSocketResponse()).prepare(request)
        return socket

    application = web.Application()
    _add_routes(application, settings, [_proof(settings), web.get(SOCKET_PATH, open_and_close)])
    return application


def _proof(settings: Settings) -> web.RouteDef:
    async def answer(_: web.Request) -> web.Response:
        return web.Response(text=settings.web_proof)

    return web.get(PROOF_PATH, answer)


def _prefix(settings: Settings) -> str:
    return urlsplit(settings.web_url or "").path


def _add_routes(
    application: web.Application, settings: Settings, routes: list[web.RouteDef]
) -> None:
    """Adds the routes with and without the public address's path, which a proxy may take off."""
    for prefix in dict.fromkeys((_prefix(settings), "")):
        application.add_routes(web.route(r.method, prefix + r.path, r.handler) for r in routes)


def _headers(url: str) -> dict[str, str]:
    """Returns the headers. There is no `X-Frame-Options`, since Telegram Web frames the page."""
    parts = urlsplit(url)
    socket = f"{parts.scheme.replace('http', 'ws')}://{parts.netloc}"  # For Safari before 15.4.
    framers = f"{_TELEGRAM_WEB} {_PLAYGROUND}" if is_loopback(url) else _TELEGRAM_WEB
    policy = (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
        f"media-src 'self'; font-src 'self'; connect-src 'self' {socket}; "
        f"base-uri 'none'; form-action 'none'; frame-ancestors {framers}"
    )
    return {
        "Content-Security-Policy": policy,
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
    }
