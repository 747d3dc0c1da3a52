"""Reads the settings from the environment, and from a `.env` as people really save it."""

import os
import re
import unicodedata
from contextlib import suppress
from difflib import get_close_matches
from io import StringIO
from pathlib import Path
from typing import TypeVar

from dotenv.parser import parse_stream
from pydantic import ValidationError

from bot.config import PREFIX, BadSetting, Settings, StorageSettings, name_of

_FILE = Path(".env")
_MOST_BYTES = 2**20
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
_MISSING = "is not set. Get a token from @BotFather, and put it in .env or the environment"
_QUOTES = "\"'“”„‘’«»`"
_NAME = re.compile(rf"{PREFIX}[A-Z_]*")

_Model = TypeVar("_Model", bound=StorageSettings)


def read_values() -> dict[str, str]:
    """Returns the settings as text, by field name.

    The environment wins over the file, and an empty value counts as none.
    """
    pairs = [*_read_file(), *os.environ.items()]
    # Docker's --env-file leaves quotes and carriage returns in.
    tidied = [(name.upper(), _visible(text).strip().strip(_QUOTES).strip()) for name, text in pairs]
    return {
        name.removeprefix(PREFIX).lower(): text
        for name, text in tidied
        if name.startswith(PREFIX) and text
    }


def validate(model: type[_Model], values: dict[str, str]) -> _Model:
    """Builds the settings, or raises one `BadSetting` that names every problem."""
    try:
        return model.model_validate(values)
    except ValidationError as error:
        problems = [
            f"{name_of(str(problem['loc'][0]))} {problem.get('ctx', {}).get('error', _MISSING)}."
            for problem in error.errors()
        ]
        raise BadSetting(" ".join([*problems, *unknown_settings(values)])) from None


def unknown_settings(values: dict[str, str]) -> list[str]:
    """Returns a warning for each BRISCOLA_ name that is not a setting.

    These do not stop the bot, since other programs set such names too.
    """
    sentences = []
    for field in sorted(values.keys() - Settings.model_fields.keys()):
        close = get_close_matches(field, Settings.model_fields, 1)
        hint = f" Did you mean {name_of(close[0])}?" if close else ""
        sentences.append(f"{_leading_name(name_of(field))} is not a setting.{hint}")
    return sentences


def _read_file() -> list[tuple[str, str]]:
    try:
        with _FILE.open("rb") as file:
            saved = file.read(_MOST_BYTES + 1)
    except (FileNotFoundError, IsADirectoryError):  # A virtual environment often has this name.
        return []
    except OSError as error:
        raise BadSetting(f"{_FILE} cannot be read ({error.strerror}).") from None
    if len(saved) > _MOST_BYTES:
        raise BadSetting(f"{_FILE} is over 1 MB, so it is not a file of settings.")
    pairs = []
    for binding in parse_stream(StringIO(_visible(_decoded(saved)), newline=None)):
        text = binding.original.string
        if binding.key and binding.value is not None:
            pairs.append((binding.key, binding.value))
        elif (binding.error or binding.key) and PREFIX in text.upper():
            line = binding.original.line + text.removesuffix(text.lstrip()).count("\n")
            name = _leading_name(text.upper())
            raise BadSetting(f"{_FILE}, line {line}: write {name}=value, and close any quote.")
    return pairs


def _decoded(saved: bytes) -> str:
    if b"\0" not in saved:  # UTF-16 has them, and may pass for UTF-8.
        with suppress(UnicodeDecodeError):
            return saved.decode()
    import chardet  # Its models take 30 MB, for as long as the bot runs.

    found = chardet.detect(saved, include_encodings=_ENCODINGS, max_bytes=_MOST_BYTES)
    if found["encoding"] is None:
        raise BadSetting(f"{_FILE} is not plain text. Save it again as UTF-8.")
    return saved.decode(found["encoding"], "replace")


def _leading_name(text: str) -> str:
    """Returns the setting's name alone. After a mistyped `=`, the rest could be the token."""
    found = _NAME.search(text)
    return found[0] if found else PREFIX


def _visible(text: str) -> str:
    """Returns the text without byte order marks, or the zero-width characters of a paste."""
    return "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
