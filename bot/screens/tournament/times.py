"""Times of day, in a group's time zone."""

from datetime import datetime
from zoneinfo import ZoneInfo

from storage.groups import Group

# The first is a group's until it chooses. Buttons name them by position, so add only at the end.
OFFERED_ZONES = (
    "Europe/Rome",
    "Europe/London",
    "America/New_York",
    "America/Los_Angeles",
    "America/Argentina/Buenos_Aires",
    "Australia/Sydney",
)


def zone_of(group: Group) -> ZoneInfo:
    return ZoneInfo(group.time_zone or OFFERED_ZONES[0])


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def local(moment: float, group: Group) -> datetime:
    return datetime.fromtimestamp(moment, zone_of(group))


def time_of_day(moment: float, group: Group, now: float) -> str:
    """With its date, unless that is today's."""
    when = local(moment, group)
    return when.strftime("%H:%M" if when.date() == local(now, group).date() else "%d/%m %H:%M")
