"""Everything that the bot says. English is written where it is used, and `locales` translates it.

A message is a literal string, so that `python -m bot.texts` can find it. It may hold
`{placeholders}` and `<b>bold</b>` words.
"""

from codecs import BOM_UTF8
from collections.abc import Callable
from datetime import date, datetime
from decimal import Decimal
from gettext import GNUTranslations, NullTranslations, c2py
from io import BytesIO
from pathlib import Path

from babel import Locale, dates, localedata, numbers
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from bot.texts.markup import from_tags

ENGLISH = "en"
LOCALES = Path(__file__).with_name("locales")


class Texts:
    """One language's messages, dates and numbers. What it does not translate stays in English."""

    def __init__(self, language: str, catalogue: Catalog | None = None) -> None:
        self.language = language
        self._locale = Locale(language if localedata.exists(language) else ENGLISH)
        self._translations = NullTranslations() if catalogue is None else _compiled(catalogue)
        self._catalogue = catalogue or Catalog(ENGLISH)
        self.plural_form: Callable[[int], int] = c2py(self._catalogue.plural_expr)

    def __call__(self, message: str, /, **values: object) -> str:
        return _filled(self._translations.gettext(message), values)

    def plural(self, one: str, many: str, count: int, /, **values: object) -> str:
        """Returns the form that suits `count`, which is also the value of `{count}`."""
        return _filled(self._translations.ngettext(one, many, count), {**values, "count": count})

    def context(self, context: str, message: str, /, **values: object) -> str:
        """Translates English that has two meanings, or is too short to do without a hint."""
        return _filled(self._translations.pgettext(context, message), values)

    def translation(self, message: str, context: str | None) -> tuple[str, ...]:
        """Returns a message's translated forms, for a page to fill in. It may have none."""
        found = self._catalogue.get(message, context)
        if found is None or found.fuzzy or not found.string:
            return ()
        forms = (found.string,) if isinstance(found.string, str) else tuple(found.string)
        return forms if all(forms) else ()

    def time(self, when: datetime) -> str:
        return self._date(when, self.context("date pattern", "HH:mm"))

    def short_day(self, day: date) -> str:
        return self._date(day, self.context("date pattern", "dd/MM"))

    def day_and_time(self, when: datetime) -> str:
        return self._date(when, self.context("date pattern", "dd/MM HH:mm"))

    def weekday_and_time(self, when: datetime, *, with_year: bool) -> str:
        if with_year:
            return self._date(when, self.context("date pattern", "EEEE d MMM y, HH:mm"))
        return self._date(when, self.context("date pattern", "EEEE d MMM, HH:mm"))

    def day(self, day: date) -> str:
        return self._date(day, self.context("date pattern", "d\u00a0MMM"))

    def day_and_year(self, day: date) -> str:
        return self._date(day, self.context("date pattern", "dd/MM/y"))

    def month(self, day: date) -> str:
        return self._date(day, self.context("date pattern", "LLLL y"))

    def decimal(self, number: float) -> str:
        """Returns the number to one decimal place."""
        return numbers.format_decimal(Decimal(f"{number:.1f}"), "0.0", self._locale)

    def amount(self, hundredths: int) -> str:
        """Returns an amount of money, with decimals only if it has any."""
        pattern = "0.00" if hundredths % 100 else "0"
        return numbers.format_decimal(Decimal(hundredths) / 100, pattern, self._locale)

    def percent(self, share: float) -> str:
        return numbers.format_percent(Decimal(round(share * 100)) / 100, locale=self._locale)

    def _date(self, when: date, pattern: str) -> str:
        return dates.parse_pattern(pattern).apply(when, self._locale)


def _filled(template: str, values: dict[str, object]) -> str:
    # Tags are read before the values go in, so that a value is never taken for markup.
    return from_tags(template).format_map(values)


def _compiled(catalogue: Catalog) -> GNUTranslations:
    compiled = BytesIO()
    write_mo(compiled, catalogue)
    compiled.seek(0)
    return GNUTranslations(compiled)


def read_catalogue(path: Path) -> Catalog:
    """Reads a `.po` file, whose name is its language's code."""
    content = path.read_bytes().removeprefix(BOM_UTF8)  # Some Windows editors add one.
    try:
        return read_po(BytesIO(content), path.stem, abort_invalid=True)
    except (PoFileError, ValueError) as error:
        raise ValueError(f"{path} is not a valid .po file: {error}") from error


CATALOGUES = {ENGLISH: Texts(ENGLISH)} | {
    path.stem: Texts(path.stem, read_catalogue(path)) for path in sorted(LOCALES.glob("*.po"))
}


def texts_for(code: str | None) -> Texts:
    """Returns a language's texts, or the English ones if it has no catalogue."""
    return CATALOGUES.get(code or ENGLISH, CATALOGUES[ENGLISH])
