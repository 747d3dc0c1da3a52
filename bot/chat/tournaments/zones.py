"""Time zones as people name them: by a city, a country, an abbreviation or an offset."""

import re
from functools import cache
from zoneinfo import available_timezones

from babel import Locale, localedata
from babel.core import get_global

from bot.chat.ui.arguments import folded
from bot.texts import CATALOGUES

_OFFSET = re.compile(r"(?:utc|gmt)? ?([-+]) ?(\d\d?)(?:[:.]?(\d\d))?")
# The time zone database has plain offsets only for whole hours. These keep theirs all year.
_PART_HOURS = {
    "+3:30": "Asia/Tehran",
    "+4:30": "Asia/Kabul",
    "+5:30": "Asia/Kolkata",
    "+5:45": "Asia/Kathmandu",
    "+6:30": "Asia/Yangon",
    "+9:30": "Australia/Darwin",
}
# Whoever says CET in July means the clock on their wall, so each stands for a place.
_OTHER_NAMES = {
    "Etc/UTC": "utc, gmt",
    "Europe/London": "bst, uk, england, inghilterra, scotland, manchester, edinburgh",
    "Europe/Lisbon": "wet, west, portugal, portogallo, porto",
    "Europe/Athens": "eet, eest",
    "Europe/Berlin": "germany, germania, munich, monaco di baviera, frankfurt, francoforte",
    "Europe/Madrid": "spain, spagna, barcelona, barcellona",
    "Europe/Zurich": "lugano, geneva, ginevra, bern, berna",
    "America/New_York": "et, est, edt, boston, washington, miami, philadelphia",
    "America/Chicago": "ct, cdt",
    "America/Los_Angeles": "pt, pst, pdt, san francisco, seattle",
    "America/Argentina/Buenos_Aires": "argentina",
    "Australia/Sydney": "aest, aedt",
    "Europe/Rome": (
        "cet, cest, ora italiana, milano, milan, napoli, naples, torino, turin, palermo, genova, "
        "genoa, bologna, firenze, florence, bari, catania, venezia, venice, verona, messina, "
        "padova, trieste, brescia, parma, taranto, prato, modena, reggio calabria, reggio emilia, "
        "perugia, ravenna, livorno, cagliari, foggia, rimini, salerno, ferrara, sassari, latina, "
        "monza, siracusa, bergamo, pescara, trento, vicenza, bolzano, ancona, udine, lecce, pisa, "
        "piacenza, treviso, catanzaro, l'aquila, potenza, campobasso, aosta, sicilia, sardegna"
    ),
}


def read_zone(typed: str) -> str | None:
    """Returns the zone's name. The first call reads many files, so make it in a thread."""
    name = _plain(typed)
    if (offset := _OFFSET.fullmatch(name)) is None:
        return _zones().get(name) or _zones().get(name.partition(",")[0])
    sign, hours, minutes = offset[1], int(offset[2]), int(offset[3] or 0)
    if minutes:
        return _PART_HOURS.get(f"{sign}{hours}:{minutes}")
    return _zones().get(f"etc/gmt{_reversed(sign)}{hours}" if hours else "utc")


def city_of(zone: str) -> str:
    """Returns a zone's city or, if it has none, its offset as people write it."""
    if offset := re.fullmatch(r"Etc/GMT([-+])(\d+)", zone):
        return f"UTC{_reversed(offset[1])}{offset[2]}"
    return zone.rpartition("/")[2].replace("_", " ")


def _reversed(sign: str) -> str:
    """Returns the other sign, since the database's Etc/GMT-1 is an hour ahead of Greenwich."""
    return "-" if sign == "+" else "+"


def _plain(name: str) -> str:
    return folded(name.replace("_", " ")).strip(".!? ")


@cache
def _zones() -> dict[str, str]:
    known = sorted(zone for zone in available_timezones() if "/" in zone)
    names: dict[str, str] = {}
    for locale in map(Locale, filter(localedata.exists, CATALOGUES)):
        for country, zones in get_global("territory_zones").items():
            if len(zones) == 1 and country in locale.territories:
                names[locale.territories[country]] = zones[0]
        names |= {data["city"]: zone for zone, data in locale.time_zones.items() if "city" in data}
    names |= {name: zone for zone in known for name in (zone, zone.rpartition("/")[2])}
    names |= {name: zone for zone, others in _OTHER_NAMES.items() for name in others.split(", ")}
    return {_plain(name): zone for name, zone in names.items() if zone in known}
