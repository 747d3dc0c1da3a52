"""The shape of a record's JSON, and the one-line errors for JSON of another shape."""

import json
import re
from typing import Annotated, TypeVar

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError

from engine.errors import RuleError
from engine.fingerprint import FINGERPRINT_DIGITS, SALT_DIGITS

FORMAT = 1  # For two and four players.
NEWEST_FORMAT = 2
MAX_MEGABYTES = 5
MAX_BYTES = MAX_MEGABYTES * 1_000_000

_COUNTED = {"deals": "deal", "deck": "deck card", "plays": "play", "bids": "bid"}
_REASONS = {
    "missing": "is missing",
    "model_type": "must be an object, in { }",
    "list_type": "must be a list, in [ ]",
    **dict.fromkeys(
        ("int_type", "int_parsing", "int_from_float", "finite_number"), "must be a whole number"
    ),
    "int_parsing_size": "is too large",
    "bool_type": "must be true or false, without quotes",
    "string_type": "must be text, in quotes",
    "too_short": "is empty",
}


class BadRecord(RuleError):
    """A record that cannot be read or written. The message is one line: where, and why."""


def _hex_digits(count: int) -> AfterValidator:
    def tidy(text: str) -> str:
        digits = "".join(text.split()).lower()
        if not re.fullmatch(f"[0-9a-f]{{{count}}}", digits):
            raise ValueError(f"must be {count} hex digits")
        return digits

    return AfterValidator(tidy)


def _not_a_boolean(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(_REASONS["int_type"])
    return value


# Other programs write 4 as 4.0 or "4".
_Whole = Annotated[int, Field(strict=False), BeforeValidator(_not_a_boolean)]


class _Strict(BaseModel):
    model_config = ConfigDict(strict=True)


class OptionsJson(_Strict):
    winner_draws_first: bool = False
    show_score: bool = False
    open_last_hands: bool = False
    signals: bool = False


class DealJson(_Strict):
    dealer: _Whole
    # Failing fast keeps a huge list of wrong things from becoming a huge list of errors.
    deck: list[str] = Field(fail_fast=True)
    plays: list[str] = Field(fail_fast=True)
    salt: Annotated[str, _hex_digits(SALT_DIGITS)] | None = None
    fingerprint: Annotated[str, _hex_digits(FINGERPRINT_DIGITS)] | None = None


class _Header(_Strict):
    format: _Whole


class RecordJson(_Header):
    players: _Whole
    options: OptionsJson = OptionsJson()
    deals: list[DealJson] = Field(min_length=1, fail_fast=True)


class OptionsJson2(OptionsJson):
    suit_after_first_trick: bool = False
    flat_scores: bool = False
    a_monte: bool = False


class DealJson2(DealJson):
    bids: list[str] | None = Field(default=None, fail_fast=True)
    called: str | None = None
    doubled: bool = False


class RecordJson2(_Header):
    players: _Whole
    options: OptionsJson2 = OptionsJson2()
    deals: list[DealJson2] = Field(min_length=1, fail_fast=True)


def parse_record(data: bytes) -> RecordJson | RecordJson2:
    """Checks a file's size, format and shape, but not its cards. Raises `BadRecord`."""
    if len(data) > MAX_BYTES:
        raise BadRecord(f"the record is larger than the limit of {MAX_MEGABYTES} MB")
    # A stray byte is either in a field that we ignore, or spoils one that we check.
    text = data.decode(json.detect_encoding(data), errors="replace")
    if not text.strip():
        raise BadRecord("the record is empty")
    # The format comes first: a newer one may have any other shape.
    found = _validate(_Header, text).format
    if found > NEWEST_FORMAT:
        why = f"newer than the {NEWEST_FORMAT} that this version reads; upgrade it"
        raise BadRecord(f"format: {why}")
    if found < FORMAT:
        raise BadRecord(f"format: must be {FORMAT} or {NEWEST_FORMAT}")
    return _validate(RecordJson, text) if found == FORMAT else _validate(RecordJson2, text)


def describe_place(path: tuple[int | str, ...]) -> str:
    """Returns a path in words: `("deals", 1, "plays", 0)` is `deal 2, play 1`."""
    parts: list[str] = []
    for step in path:
        parts.append(f"{_COUNTED[parts.pop()]} {step + 1}" if isinstance(step, int) else step)
    return ", ".join(parts) or "the record"


_Model = TypeVar("_Model", bound=BaseModel)


def _validate(model: type[_Model], text: str) -> _Model:
    try:
        return model.model_validate_json(text)
    except ValidationError as invalid:
        error = invalid.errors(include_input=False)[0]
    cause = str(error.get("ctx", {}).get("error", error["msg"]))
    if error["type"] != "json_invalid":
        raise BadRecord(f"{describe_place(error['loc'])}: {_REASONS.get(error['type'], cause)}")
    if "recursion limit exceeded" in cause:
        raise BadRecord(cause.replace("recursion limit exceeded", "nested too deeply"))
    raise BadRecord(f"not valid JSON: {cause}")
