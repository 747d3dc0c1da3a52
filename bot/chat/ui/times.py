"""Times as people type them, in English and Italian, and as the bot says them back.

Libraries for this guess: dateparser takes "sabato 21" for the 21st, and "21 e 30" for 2030.
"""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo

from babel.dates import get_day_names, get_month_names

from bot.chat.ui.arguments import folded
from bot.chat.ui.notice import Words
from bot.chat.ui.screen import Reader
from bot.texts import Texts
from bot.texts.markup import duration
from storage.database import Transaction

_LANGUAGES = ("en", "it")
_HOUR, _DAY = 3600, 24 * 3600
_JUST_GONE = timedelta(days=90)  # A date this recent is a slip, and does not mean next year's.
_SAME_NIGHT_SECONDS = 6 * _HOUR  # A time this near needs no question, even if it is past midnight.

_NUMBERS = {
    word: str(n)
    for words in (
        "one two three four five six seven eight nine ten eleven twelve",
        "una due tre quattro cinque sei sette otto nove dieci undici dodici tredici quattordici "
        "quindici sedici diciassette diciotto diciannove venti ventuno ventidue ventitre",
    )
    for n, word in enumerate(words.split(), 1)
} | {"un": "1", "an": "1", "trenta": "30", "thirty": "30"}
# Each pattern is rewritten, in this order, which leaves few forms to read.
_REWRITES = (
    (r"(?<=\d) ?([ap])\.?m\b\.?", r" \1m"),
    (r"(?<=\d)(st|nd|rd|th)\b", ""),
    (r"\b(\d\d?),(\d\d)$", r"\1:\2"),
    (r"[,!?'@]|\.(?!\d)", " "),
    (r"\b(mezz ?ora|half 1 hour)\b", "30 min"),
    (r"\b1 quarto d ora\b", "15 min"),
    (r"\be mezz[ao]\b", "e 30"),
    (r"\b(1 |a )?(quarto|quarter)\b", "15"),
    (r"\b3 quarti\b", "45"),
    (r"\bhalf past\b", "30 past"),
    (r"\b(\d\d?) past (\d\d?)\b", r"\2 e \1"),
    (r"\b(\d\d?) to (\d\d?)\b", r"\2 meno \1"),
    (r"\b(mezzanotte|midnight)\b", "24"),
    (r"\b(mezzogiorno|noon|midday)\b", "12 pm"),
    (r"\b(stasera|questa sera|tonight|this evening)\b", "today evening"),
    (r"\b(stanotte|questa notte)\b", "today night"),
    (r"\b(stamattina|stamani|this morning)\b", "today am"),
    (r"\b(questo pomeriggio|this afternoon)\b", "today pm"),
    (r"\bdomattina\b", "tomorrow am"),
    (r"\b(dopo ?domani|day after tomorrow)\b", "dopodomani"),
    (r"\b(in the )?(mattin[ao]|morning)\b", "am"),
    (r"\b(in the )?(pomeriggio|afternoon)\b", "pm"),
    (r"\b(in the )?(sera|evening|notte|night)\b", "night"),
    (r"\bprossim[ao]\b", "next"),
)
_FILLERS = re.compile(
    r"\b(at|on|the|of|this|by|from|o clock|sharp|a|alle|all|dalle|le|l|il|ore|h|di|del|della|per"
    r"|entro|verso|quest[ao]|in punto)\b"
)
_DAYS_AHEAD = {"yesterday": -1, "ieri": -1, "today": 0, "oggi": 0}
_DAYS_AHEAD |= {"tomorrow": 1, "domani": 1, "dopodomani": 2}
_FROM_NOW = re.compile(
    r"(?:in|tra|fra) (?:(?P<hours>\d\d?) ?(?:h|or[ae]|hours?)(?: e| and)? ?)?"
    r"(?:(?P<minutes>\d{1,3})(?: ?(?:m|mins?|minut[oie]s?))?)?"
)
_CLOCK = re.compile(
    r"(?P<hour>\d\d?)(?:[:.h ]?(?P<minute>\d\d)(?::00)?|h| e (?P<past>\d\d?)| meno (?P<to>\d\d?))?"
)
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)\b",
    r"(?P<day>\d\d?)[/-](?P<month>\d\d?)(?:[/-](?P<year>\d{4}|\d\d))?\b",
    r"(?P<day>\d\d?)\.(?P<month>\d\d?)\.(?P<year>\d{4}|\d\d)\b",
    r"^(?P<day>\d\d?)\.(?P<month>\d\d?)(?= \d)",
    r"(?P<day>\d\d?) (?P<month>[a-z]{3,})(?: (?P<year>20\d\d)\b)?",
    r"(?P<month>[a-z]{3,}) (?P<day>\d\d?)(?: (?P<year>20\d\d))?(?= |$)",
)


@dataclass(frozen=True, slots=True)
class PossibleTimes:
    """The moments to come that a typed time could mean, soonest first. Empty if it has passed."""

    moments: tuple[int, ...]
    is_sure: bool  # Otherwise ask, even if there is only one.


def read_time(typed: str, now: datetime) -> PossibleTimes | None:
    """Returns what a typed time could mean in the zone of `now`, or None if it is unreadable."""
    text = re.sub("[a-z]+", lambda word: _NUMBERS.get(word[0], word[0]), folded(typed))
    for pattern, plain in _REWRITES:
        text = " ".join(re.sub(pattern, plain, text).split())
    if (ahead := _FROM_NOW.fullmatch(text)) and (ahead["minutes"] or ahead["hours"]):
        seconds = _HOUR * int(ahead["hours"] or 0) + 60 * int(ahead["minutes"] or 0)
        has_unit = ahead["hours"] or not text[-1].isdecimal()
        return PossibleTimes((int(now.timestamp()) + seconds,), is_sure=True) if has_unit else None
    words = _FILLERS.sub(" ", text).split()
    part = next((word for word in words if word in ("am", "pm", "night")), None)
    with suppress(ValueError, OverflowError):
        days, clock = _read_days([word for word in words if word != part], now.date())
        return _reading(days, clock, part, now)
    return None


def _reading(days: list[date] | None, clock: str, part: str | None, now: datetime) -> PossibleTimes:
    found = _CLOCK.fullmatch(clock)
    if found is None:
        raise ValueError("no time of day")
    hour, minute = int(found["hour"]), int(found["minute"] or found["past"] or found["to"] or 0)
    if hour > 24 or minute > 59:
        raise ValueError("no such time of day")
    minute *= -1 if found["to"] else 1
    today = now.date()

    def to_come(day: date, hour: int) -> list[int]:
        when = datetime.combine(day, time(), now.tzinfo) + timedelta(hours=hour, minutes=minute)
        # The two differ in the hour that is skipped or repeated when the clocks change.
        moments = {int(when.replace(fold=fold).timestamp()) for fold in (0, 1)}
        return [moment for moment in moments if moment > now.timestamp()]

    is_plainly_today = days == [today] or (days is None and to_come(today, hour))
    is_24_hour = clock[0] == "0" or (found["minute"] and (hour >= 10 or is_plainly_today))
    hours = _hours(hour, part, is_24_hour=bool(is_24_hour))
    if days is None:
        tomorrow = today + timedelta(days=1)
        moments = [at for h in hours for at in to_come(today, h) or to_come(tomorrow, h)]
    else:
        moments = [at for day in days for h in hours for at in to_come(day, h)]
    is_sure = len(moments) == 1
    if is_sure and days is None and not to_come(today, hours[0]):
        is_sure = moments[0] - now.timestamp() <= _SAME_NIGHT_SECONDS
    return PossibleTimes(tuple(sorted(moments)), is_sure)


def _hours(hour: int, part: str | None, *, is_24_hour: bool) -> list[int]:
    """Returns the hours after midnight that it could mean. A night's small hours are past 24."""
    if hour > 12:
        return [hour]
    if part == "night":
        return [hour % 12 + (24 if hour % 12 < 5 else 12)]
    if part:
        return [hour % 12 + 12 * (part == "pm")]
    return [hour] if is_24_hour or hour == 12 else [hour, hour + 12]


def _read_days(words: list[str], today: date) -> tuple[list[date] | None, str]:
    """Returns the days that the words could mean, or None if they name none, and the rest."""
    weekdays = _weekdays()
    day, text = _read_date(" ".join(word for word in words if word != "next"), today)
    name = next((word for word in text.split() if word in weekdays or word in _DAYS_AHEAD), None)
    if name is None:
        return [day] if day else None, text
    rest = text.split()
    rest.remove(name)
    if name in _DAYS_AHEAD:
        days = [today + timedelta(days=_DAYS_AHEAD[name])]
    else:
        first = today + timedelta(days=(weekdays[name] - today.weekday()) % 7)
        weeks = [first + timedelta(weeks=n) for n in range(9)]
        dated = {str(other.day): other for other in weeks}
        then = _CLOCK.fullmatch(" ".join(rest[1:]))
        # "Saturday 16 at 21" has a date, and "Saturday 16 30" has none.
        if not day and then and int(then["hour"]) <= 24 and rest[0] in dated:
            day = dated[rest.pop(0)]
        elif (
            not day and then and int(then["hour"]) in range(13, 25) and rest[1] not in ("15", "20")
        ):
            raise ValueError("that weekday does not fall on that date")
        if day and day.weekday() == first.weekday():
            days = [day]
        elif "next" in words:
            days = weeks[first == today : 2]
        else:
            days = weeks[: 2 if first == today else 1]
    return sorted({*days, day} if day else days), " ".join(rest)


def _read_date(text: str, today: date) -> tuple[date | None, str]:
    """Returns the date in the text, if it has one, and the rest of the text.

    The day comes first.
    """
    for pattern in _DATES:
        for found in re.finditer(rf"(?<![\w:.]){pattern}", text):
            month = found["month"]
            if not month.isdecimal() and month not in _months():
                continue
            day, month = int(found["day"]), _months().get(month) or int(month)
            rest = " ".join(f"{text[: found.start()]} {text[found.end() :]}".split())
            if year := found.groupdict().get("year"):
                return date(int(year) + 2000 * (len(year) == 2), month, day), rest
            for year in range(today.year - 1, today.year + 2):
                with suppress(ValueError):
                    if date(year, month, day) >= today - _JUST_GONE:
                        return date(year, month, day), rest
            raise ValueError("no such date")
    return None, text


def is_month(word: str) -> bool:
    return folded(word) in _months()


@cache
def _weekdays() -> dict[str, int]:
    return _numbers_of(get_day_names)


@cache
def _months() -> dict[str, int]:
    """Returns the months' numbers by name, without "mar", which in Italian is Tuesday too."""
    months = _numbers_of(get_month_names)
    return {name: n for name, n in months.items() if name not in _weekdays()}


def _numbers_of(names_in: Callable[..., Mapping[int, str]]) -> dict[str, int]:
    return {
        folded(name): n
        for language in _LANGUAGES
        for width in ("wide", "abbreviated")
        for n, name in names_in(width, locale=language).items()
    }


def spelt_out(t: Texts, at: float, zone: str, now: float) -> str:
    """Returns a time with its weekday, its year unless that is this one, and how far off it is."""
    when, today = (datetime.fromtimestamp(moment, ZoneInfo(zone)) for moment in (at, now))
    written = t.weekday_and_time(when, with_year=when.year != today.year)
    if at <= now:
        return written
    if at - now < 2 * _HOUR:
        wait = duration(max(at - now, 1))
    elif at - now < 2 * _DAY:  # Whole hours, so that it fits on a button.
        wait = duration(_HOUR * round((at - now) / _HOUR))
    else:
        wait = t.plural("{count} day", "{count} days", (when.date() - today.date()).days)
    return t("{time} (in {wait})", time=written, wait=wait)


class Moment(Words, kind="moment"):
    """A time, spelt out so that a wrong one is noticed."""

    at: float
    zone: str

    async def text(self, tx: Transaction, reader: Reader) -> str:
        return spelt_out(reader.t, self.at, self.zone, reader.now)
