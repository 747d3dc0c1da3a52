import pytest

from bot.texts.markup import bold, duration, length, mention, to_html, to_plain
from bot.texts.names import clean


def test_only_our_own_formatting_becomes_markup():
    text = f"{bold('<i>')} & {mention('a>b', 7)}"

    assert to_html(text) == '<b>&lt;i&gt;</b> &amp; <a href="tg://user?id=7">a&gt;b</a>'
    assert to_plain(text) == "<i> & a>b"


def test_length_is_counted_as_telegram_counts_it():
    assert length(bold("è😀")) == 3


@pytest.mark.parametrize(
    ("seconds", "words"),
    [(30, "30 s"), (60, "60 s"), (300, "5 min"), (3600, "1 h"), (4500, "1 h 15 min")],
)
def test_a_duration_uses_the_units_that_people_would(seconds, words):
    assert duration(seconds) == words


@pytest.mark.parametrize(
    ("name", "shown"),
    [("/leave", "/|leave"), ("@anna", "@|anna"), ("bar.it", "bar.|it"), ("G.B. Re", "G.B. Re")],
)
def test_a_name_never_becomes_a_link(name, shown):
    assert clean(name) == shown.replace("|", "\u2060")
