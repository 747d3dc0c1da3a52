"""Text with entities, measured as Telegram measures it: in UTF-16 code units."""

import re
from dataclasses import dataclass

from bot.playground.errors import Json
from bot.playground.users import User

_COMMAND = re.compile(r"(?<![\w/<>])/[A-Za-z0-9_]{1,64}(?:@[A-Za-z0-9_]{3,32})?(?![\w/<>])")
_MENTION = re.compile(r"(?<!\w)@[A-Za-z0-9_]{3,32}(?!\w)")


@dataclass(frozen=True, slots=True)
class Text:
    plain: str = ""
    entities: tuple[Json, ...] = ()


def utf16_length(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def trimmed(plain: str, entities: list[Json]) -> Text:
    """Drops the white space at both ends, and the entities that are left with nothing."""
    kept = plain.strip(" \n")
    shift = len(plain) - len(plain.lstrip(" \n"))
    size = utf16_length(kept)
    moved = []
    for entity in entities:
        start = max(entity["offset"] - shift, 0)
        end = min(entity["offset"] + entity["length"] - shift, size)
        if end > start:
            moved.append(entity | {"offset": start, "length": end - start})
    moved.sort(key=lambda entity: (entity["offset"], -entity["length"]))
    return Text(kept, tuple(moved))


def typed(plain: str, mention: User | None = None) -> Text:
    """What a person's app makes of typed text. `mention` is someone picked by first name."""

    def entity(kind: str, start: int, words: str) -> Json:
        return {"type": kind, "offset": utf16_length(plain[:start]), "length": utf16_length(words)}

    entities = [
        entity(kind, found.start(), found[0])
        for kind, pattern in (("bot_command", _COMMAND), ("mention", _MENTION))
        for found in pattern.finditer(plain)
    ]
    if mention:
        name = entity("text_mention", plain.rindex(mention.first_name), mention.first_name)
        entities.append(name | {"user": mention.to_json()})
    return trimmed(plain, entities)
