"""The stretches of time that figures are kept for."""

from datetime import datetime
from enum import StrEnum
from zoneinfo import ZoneInfo

from storage.groups import Group

DEFAULT_ZONE = "Europe/Rome"  # Until a group chooses its own.


class Span(StrEnum):
    ALL = "all"
    YEAR = "year"
    MONTH = "month"

    def period(self, month: str) -> str:
        """The stored name of the period of this length that holds the month."""
        return {Span.ALL: "", Span.YEAR: month[:4], Span.MONTH: month}[self]


def local_time(time: float, group: Group | None) -> datetime:
    zone = ZoneInfo((group and group.time_zone) or DEFAULT_ZONE)
    return datetime.fromtimestamp(time, zone)


def month_of(time: float, group: Group | None) -> str:
    return f"{local_time(time, group):%Y-%m}"


def periods_of(month: str) -> list[str]:
    return [span.period(month) for span in Span]
