from random import Random

import pytest

from bot.playground.links import find_links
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
    [
        ("/leave", "/|leave"),
        ("@anna", "@|anna"),
        ("bar.it", "bar.|it"),
        ("G.B. Re", "G.B. Re"),
        ("Luca #juve", "Luca #|juve"),
        ("$LUCA", "$|LUCA"),
        ("🍕.ws", "🍕.|ws"),
        ("1.1.1.1", "1.|1.|1.|1"),
        ("4111111111111111", "|".join("4111111111111111")),
        ("#️⃣ Anna 1990", "#️⃣ Anna 1990"),
        ("IT60X05428111010", "IT60X05428111010"),
    ],
)
def test_a_name_never_becomes_a_link(name, shown):
    assert clean(name) == shown.replace("|", "\u2060")


def test_no_mixture_of_signs_becomes_a_link():
    random = Random(1)
    pieces = [*"./@#$:-_+ 1é🍕\u200d\u2060", "it", "LUCA", "1.1", "tg", "://", "4111111", "рф"]
    texts = ["".join(random.choices(pieces, k=random.randint(2, 9))) for _ in range(5000)]

    assert len({kind for text in texts for kind, _, _ in find_links(text)}) >= 6
    assert [kind for kind, _, _ in find_links("4111 1111 1111 1111")] == ["card"]
    assert not [text for text in texts if list(find_links(clean(text, 40)))]
