"""The settings, and what each may be. No message here repeats a value: it could be the token."""

import hmac
import os
import re
from ipaddress import ip_address
from pathlib import Path
from typing import Annotated, NamedTuple
from urllib.parse import urlsplit

from pydantic import BaseModel, BeforeValidator, ConfigDict, SecretStr

from bot.texts import CATALOGUES
from storage.people.people import Language

PREFIX = "BRISCOLA_"

_TOKEN = re.compile(r"(?:bot)?(\d+:[\w-]+)", re.ASCII)
_ADDRESS = re.compile(r"(?:(\[[\da-fA-F:]+\]|[\w.-]*):)?(\d{1,5})", re.ASCII)
_GROUP_ID = re.compile(r"[-−–]([1-9][0-9]{0,17})")
_LANGUAGE = re.compile(r"([a-z]{2})(?:alian[oa]?|glish|[-_].*)?")
_WEB_PLACE = re.compile(r"[\w.:\[\]-]+(/[\w.~-]+)*/*", re.ASCII)
_LOOPBACK = "127.0.0.1"


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def _token(text: str) -> str:
    if not (found := _TOKEN.fullmatch(text)):
        raise ValueError("is not a token. Copy it whole from @BotFather: digits, a colon, letters")
    return found[1]


def _path(text: str | Path) -> Path:
    if not str(text).isprintable() or text == ":memory:" or _TOKEN.fullmatch(str(text)):
        raise ValueError("must be a file's path. Backslashes need single quotes, or none")
    try:
        return Path(os.fsdecode(os.fsencode(text))).expanduser()
    except UnicodeError:
        raise ValueError("has letters that need a UTF-8 locale, such as LANG=C.UTF-8") from None
    except RuntimeError:
        raise ValueError("starts with the home of a user who does not exist") from None


def _url(text: str) -> str:
    try:
        parts = urlsplit(text)
        is_valid = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
    except ValueError:
        is_valid = False
    if not is_valid or " " in text or not text.isprintable():
        raise ValueError("must be an address that starts with https:// or http://")
    return parts.geturl()


def _api_url(text: str) -> str:
    return _url(text).rstrip("/").removesuffix("/bot")


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


def _web_url(text: str) -> str:
    parts = urlsplit(url := _url(text))
    if parts.scheme != "https" and not is_loopback(url):
        raise ValueError("must start with https://, since Telegram opens no other kind of page")
    if not _WEB_PLACE.fullmatch(parts.netloc + parts.path) or parts.query or parts.fragment:
        raise ValueError("must be a plain address such as https://cards.example.org/briscola")
    return f"{parts.scheme}://{parts.netloc.lower()}{parts.path.rstrip('/')}"


def _language(text: str) -> str:
    found = _LANGUAGE.fullmatch(text.lower())
    if not found or found[1] not in CATALOGUES:
        raise ValueError(f"must be {' or '.join(CATALOGUES)}")
    return found[1]


def _groups(text: str) -> frozenset[int]:
    found = [_GROUP_ID.fullmatch(word) for word in re.findall(r"[^\s,;\[\]\"']+", text)]
    if not found or not all(found):
        raise ValueError("must be groups' ids with commas between. Each starts with a minus")
    return frozenset(-int(each[1]) for each in found if each)


def _address(text: str) -> Address:
    found = _ADDRESS.fullmatch(text)
    if not found or not 0 < int(found[2]) < 2**16:
        raise ValueError("must be a port from 1 to 65535, or HOST:PORT as in 0.0.0.0:8080")
    return Address((found[1] or _LOOPBACK).strip("[]"), int(found[2]))


class StorageSettings(BaseModel):
    """The settings that a backup needs."""

    model_config = ConfigDict(frozen=True, hide_input_in_errors=True)

    db: Annotated[Path, BeforeValidator(_path)] = Path("briscola.db")


class Settings(StorageSettings):
    token: Annotated[SecretStr, BeforeValidator(_token)]
    api_url: Annotated[str, BeforeValidator(_api_url)] = "https://api.telegram.org"
    language: Annotated[Language, BeforeValidator(_language)] = "en"
    groups: Annotated[frozenset[int] | None, BeforeValidator(_groups)] = None  # None allows all.
    webhook_url: Annotated[str | None, BeforeValidator(_url)] = None
    webhook_listen: Annotated[Address, BeforeValidator(_address)] = Address(_LOOPBACK, 8080)
    health_listen: Annotated[Address | None, BeforeValidator(_address)] = None
    web_url: Annotated[str | None, BeforeValidator(_web_url)] = None
    web_listen: Annotated[Address | None, BeforeValidator(_address)] = None

    @property
    def webhook_secret(self) -> str:
        return self._derived("webhook")

    @property
    def links_secret(self) -> str:
        return self._derived("links")

    @property
    def web_proof(self) -> str:
        """What the web server answers to `briscola doctor`. It is no secret."""
        return self._derived("web proof")

    @property
    def web_address(self) -> Address:
        return self.web_listen or self.webhook_listen

    @property
    def web_shares_webhook_port(self) -> bool:
        return bool(self.web_url and self.webhook_url) and self.web_address == self.webhook_listen

    def _derived(self, purpose: str) -> str:
        """Returns a secret made from the token, which is never missing and outlasts a restart."""
        key = self.token.get_secret_value().encode()
        return hmac.new(key, purpose.encode(), "sha256").hexdigest()


def name_of(field: str) -> str:
    return PREFIX + field.upper()


class CannotRun(Exception):
    """Why the bot cannot run. The message is one line that names the cause and the cure."""

    exit_code = 1


class BadSetting(CannotRun):
    """A setting is missing or wrong."""

    exit_code = 2


def rejected_token() -> BadSetting:
    """Returns the error that replaces PTB's `InvalidToken`, whose message holds the token."""
    return BadSetting(
        "BRISCOLA_TOKEN was rejected. Copy it again from @BotFather, "
        "and check BRISCOLA_API_URL if you have set that."
    )
