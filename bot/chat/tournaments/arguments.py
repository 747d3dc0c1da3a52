"""A tournament's terms, times and time zones, as people really type them."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache
from zoneinfo import available_timezones

from bot.chat.ui.arguments import read_format, words_of
from engine.bracket import Kind
from engine.match import Format

_KINDS = dict.fromkeys(
    ("fixed", "fisso", "fissato", "prefissato", "pre-fissato"), Kind.FIXED
) | dict.fromkeys(("reentry", "re-entry", "rientro", "rientri"), Kind.REENTRY)
_SIZE_WORDS = {"pairs", "entries", "places", "coppie", "posti", "iscrizioni", "with", "con", "a"}
_TIME = re.compile(
    r"(?:(?P<word>today|oggi|tomorrow|domani)|(?P<day>\d\d?)[/-](?P<month>\d\d?)\b)?[ ,]*"
    r"(?:(?:at|alle|ore) )*(?P<hour>\d\d?)(?:[:.,h ]?(?P<minute>\d\d))? ?(?P<half>am|pm)?"
)
_ITALIAN_CITIES = {"roma": "rome", "londra": "london", "parigi": "paris", "lisbona": "lisbon"}


@dataclass(frozen=True, slots=True)
class Terms:
    """What /tournament's arguments say. None is for what they leave out."""

    size: int | None
    kind: Kind | None
    match: Format | None


def read_terms(arguments: str) -> Terms:
    """The first number is the size. Raises `BadTarget` if the rest is not a format."""
    words = [word for word in words_of(arguments) if word not in _SIZE_WORDS]
    kind = next((_KINDS[word] for word in words if word in _KINDS), None)
    rest = [word for word in words if kind is None or _KINDS.get(word) is not kind]
    size = int(rest.pop(0)) if rest and rest[0].isdecimal() else None
    return Terms(size, kind, read_format(rest))


def read_time(typed: str, now: datetime) -> datetime | None:
    """A time with no day is the next such time, and a day with no year is the next such day."""
    found = _TIME.fullmatch(" ".join(typed.casefold().split()))
    if found is None:
        return None
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["half"] and hour <= 12:
        hour = hour % 12 + 12 * (found["half"] == "pm")
    with suppress(ValueError):
        when = now.replace(hour=hour, minute=minute, second=0, microsecond=0)
        if found["day"]:
            month, day = int(found["month"]), int(found["day"])
            return when.replace(now.year + ((month, day) < (now.month, now.day)), month, day)
        is_next_day = found["word"] in ("tomorrow", "domani") or (not found["word"] and when <= now)
        return when + timedelta(days=is_next_day)
    return None


def read_zone(typed: str) -> str | None:
    """By its name, or by its city alone."""
    name = "_".join(typed.casefold().split())
    return _zones().get(_ITALIAN_CITIES.get(name, name))


@cache
def _zones() -> dict[str, str]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone)
    return {key.casefold(): zone for zone in zones for key in (zone, zone.rpartition("/")[2])}
