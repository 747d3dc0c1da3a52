"""Times of day, in a group's time zone."""

from bot.texts import Texts
from storage.groups import Group
from storage.periods import DEFAULT_ZONE, local_time

# Buttons name them by position, so add only at the end.
OFFERED_ZONES = (
    "Europe/Rome",
    "Europe/London",
    "America/New_York",
    "America/Los_Angeles",
    "America/Argentina/Buenos_Aires",
    "Australia/Sydney",
)


def zone_of(group: Group) -> str:
    return group.time_zone or DEFAULT_ZONE


def city_of(zone: str) -> str:
    return zone.rpartition("/")[2].replace("_", " ")


def time_of_day(t: Texts, moment: float, group: Group, now: float) -> str:
    """With its date, unless that is today's."""
    when = local_time(moment, group)
    return t.time(when) if when.date() == local_time(now, group).date() else t.day_and_time(when)
