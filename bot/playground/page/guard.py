"""Keeps other sites out of the page. Loopback alone does not: a browser lets any site call it."""

from aiohttp import web
from aiohttp.typedefs import Handler

from bot.playground.webhook import is_loopback

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; frame-ancestors 'none'; base-uri 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


def guarded(handler: Handler) -> Handler:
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
