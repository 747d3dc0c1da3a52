from codecs import BOM_UTF8
from datetime import UTC, datetime

import pytest

from bot.chat.ui.buttons import unpack
from bot.config import Settings
from bot.texts import LOCALES, Texts, read_catalogue, texts_for
from bot.texts.markup import to_html
from tests.support.languages import PSEUDO, add_pseudo_language


@pytest.mark.parametrize(
    ("language", "shown"),
    [
        ("en", ["21:05", "03/09", "03/09 21:05", "3\u00a0Sep", "September 2026", "1061.2", "63%"]),
        ("it", ["21:05", "03/09", "03/09 21:05", "3\u00a0set", "settembre 2026", "1061,2", "63%"]),
    ],
)
def test_dates_and_numbers_follow_the_language(language, shown):
    t, when = texts_for(language), datetime(2026, 9, 3, 21, 5, tzinfo=UTC)
    dates = [form(when) for form in (t.time, t.short_day, t.day_and_time, t.day, t.month)]

    assert [*dates, t.decimal(1061.24), t.percent(0.634)] == shown


def test_a_plural_follows_the_language():
    assert [
        texts_for(language).plural("{count} card left", "{count} cards left", count)
        for language in ("en", "it")
        for count in (1, 2)
    ] == ["1 card left", "2 cards left", "1 carta nel mazzo", "2 carte nel mazzo"]


def test_a_value_is_neither_a_template_nor_markup():
    said = texts_for("en")("<b>Hi</b> {message}", message="<b>{message}")

    assert to_html(said) == "<b>Hi</b> &lt;b&gt;{message}"


@pytest.mark.parametrize("code", [None, "", "zz"])
def test_an_unknown_language_is_english(code):
    assert texts_for(code).language == "en"


def test_a_catalogue_saved_on_windows_reads_the_same(tmp_path):
    saved = tmp_path / "it.po"
    saved.write_bytes(BOM_UTF8 + (LOCALES / "it.po").read_bytes().replace(b"\n", b"\r\n"))

    assert Texts("it", read_catalogue(saved))("Trump: {card}", card="A") == "Briscola: A"


def test_a_language_can_be_chosen_once_it_has_a_catalogue(monkeypatch):
    assert unpack(f"la:{PSEUDO}") is None

    add_pseudo_language(monkeypatch)

    assert unpack(f"la:{PSEUDO}").language == PSEUDO
    assert Settings(token="1:a", language="XX_YY.UTF-8").language == PSEUDO


async def test_a_new_language_has_its_own_commands(club, monkeypatch):
    add_pseudo_language(monkeypatch)
    (anna,) = await club.people(1, language=PSEUDO)

    await club.say(anna, anna.chat, "/helpxx")

    assert "/playxx – ⟦Open a table⟧" in anna.chat.messages[-1].text
