"""The web server's routes, and the headers that go with every answer."""

from collections.abc import Iterable
from pathlib import Path
from urllib.parse import urlsplit

from aiohttp import web

from bot.config import Settings, is_loopback
from bot.web import assets
from bot.web.table.sockets import Sockets

_TELEGRAM_WEB = "https://web.telegram.org"
_PLAYGROUND = "http://127.0.0.1:* http://localhost:*"


def add_pages(application: web.Application, settings: Settings, sockets: Sockets) -> None:
    """Adds the pages to an application, which may be the webhook's."""
    assert settings.web_url is not None
    headers = _headers(settings.web_url)

    async def add_headers(_: web.Request, response: web.StreamResponse) -> None:
        response.headers.update(headers)

    async def close_sockets(_: web.Application) -> None:
        sockets.close_all()

    async def to_table(request: web.Request) -> web.Response:
        """The Main Mini App's address. A browser carries the signed hash over by itself."""
        raise web.HTTPFound(f"{urlsplit(settings.web_url or '').path}/table/")

    async def prove_identity(_: web.Request) -> web.Response:
        return web.Response(text=settings.web_proof)

    routes = [
        web.get("/", to_table),
        web.get("/this-bot", prove_identity),
        web.get("/cards/{deck:french|italian}.svg", assets.serve_cards),
        web.get("/words/{language}.json", assets.serve_words),
        web.get("/table/socket", sockets.serve),
        *assets.files_in(Path(__file__).with_name("table") / "static", "/table/"),
    ]
    application.add_routes(routes)
    if prefix := urlsplit(settings.web_url).path:  # A proxy may take it off, or leave it on.
        application.add_routes([web.get(prefix, to_table), *_under(prefix, routes)])
    application.on_response_prepare.append(add_headers)
    application.on_shutdown.append(close_sockets)


def _under(prefix: str, routes: Iterable[web.RouteDef]) -> list[web.RouteDef]:
    return [web.route(route.method, prefix + route.path, route.handler) for route in routes]


def _headers(url: str) -> dict[str, str]:
    """There is no `X-Frame-Options`, since Telegram Web shows the page in a frame."""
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
