"""Who is asking. The only proof is Telegram's signed initData."""

import hmac
from dataclasses import dataclass
from typing import Annotated
from urllib.parse import parse_qsl

from pydantic import BaseModel, Field

VALID_SECONDS = 2 * 24 * 3600  # Telegram may reopen a page with the initData of a day before.
_AHEAD_SECONDS = 3600  # This machine's clock may be behind Telegram's.


class _User(BaseModel):
    id: Annotated[int, Field(gt=0, lt=2**63)]
    language_code: str = ""


@dataclass(frozen=True, slots=True)
class Visitor:
    """A visitor is someone whom Telegram vouches for. The bot may never have met them."""

    id: int
    language: str
    start_param: str


def identify(init_data: str, token: str, now: float) -> Visitor | None:
    """Returns the visitor, or None if the proof is malformed, forged, altered or expired."""
    try:
        pairs = parse_qsl(init_data, keep_blank_values=True, strict_parsing=True, errors="strict")
        fields = dict(pairs)
        if len(fields) < len(pairs):
            return None
        offered = fields.pop("hash").encode()
        signed = "\n".join(f"{key}={value}" for key, value in sorted(fields.items()))
        key = hmac.digest(b"WebAppData", token.encode(), "sha256")
        if not hmac.compare_digest(
            offered, hmac.digest(key, signed.encode(), "sha256").hex().encode()
        ):
            return None
        if not -_AHEAD_SECONDS <= now - int(fields["auth_date"]) <= VALID_SECONDS:
            return None
        user = _User.model_validate_json(fields["user"])
    except (KeyError, ValueError):
        return None
    language = user.language_code.lower().partition("-")[0]
    return Visitor(user.id, language, fields.get("start_param", ""))
