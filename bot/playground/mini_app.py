"""What Telegram hands a Mini App as it opens: the signed initData, in the address's hash."""

import hmac
import json
import time
from urllib.parse import quote, urlencode

from bot.playground.errors import Json
from bot.playground.users import without_none


def init_data(
    token: str, user: Json, start_param: str | None = None, now: float | None = None
) -> str:
    fields = without_none(
        user=json.dumps(user, ensure_ascii=False, separators=(",", ":")).replace("/", "\\/"),
        start_param=start_param,
        auth_date=int(time.time() if now is None else now),
        signature="playground",  # Telegram's is for third parties, but counts in the hash.
    )
    signed = "\n".join(f"{name}={value}" for name, value in sorted(fields.items()))
    key = hmac.digest(b"WebAppData", token.encode(), "sha256")
    fields["hash"] = hmac.digest(key, signed.encode(), "sha256").hex()
    return urlencode(fields, quote_via=quote)


def launch_url(
    url: str,
    token: str,
    user: Json,
    start_param: str | None = None,
    theme: Json | None = None,
    now: float | None = None,
) -> str:
    details = {
        "tgWebAppData": init_data(token, user, start_param, now),
        "tgWebAppVersion": "8.0",
        "tgWebAppPlatform": "weba",
        "tgWebAppThemeParams": json.dumps(theme or {}),
    }
    return f"{url}#{urlencode(details, quote_via=quote)}"
