"""What a button does, packed into Telegram's 64 bytes. A client can send any data at all."""

import re
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, ValidationError

_KINDS: dict[str, type["Action"]] = {}
_TOO_BIG_TO_STORE = re.compile("[0-9_]{19}")


class Action(BaseModel):
    """Buttons outlive releases: never reuse a code, and add only fields that have a default."""

    model_config = ConfigDict(frozen=True)
    code: ClassVar[str]

    def __init_subclass__(cls, code: str, **options: Any) -> None:
        super().__init_subclass__(**options)
        if _KINDS.setdefault(code, cls) is not cls:
            raise TypeError(f"two actions have the code {code!r}")
        cls.code = code

    def pack(self) -> str:
        values = self.model_dump(mode="json").values()
        return ":".join((self.code, *map(_spell, values)))


def unpack(data: str) -> Action | None:
    code, *values = data.split(":")
    kind = _KINDS.get(code)
    if kind is None or len(values) > len(kind.model_fields) or _TOO_BIG_TO_STORE.search(data):
        return None
    try:
        return kind.model_validate(
            {name: value for name, value in zip(kind.model_fields, values, strict=False) if value}
        )
    except ValidationError:
        return None


def _spell(value: object) -> str:
    """None is left empty, and so reads back as the field's default."""
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)
