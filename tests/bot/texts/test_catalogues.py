"""Every catalogue is whole and right, and the checks that say so can fail."""

import re
from collections import Counter
from gettext import c2py
from io import StringIO
from string import Formatter

import pytest
from babel.messages.pofile import read_po
from typer.testing import CliRunner

from bot.chat.commands import command_named, menu
from bot.texts import CATALOGUES, LOCALES, read_catalogue
from bot.texts.__main__ import app
from bot.texts.extraction import forms_of, template_of, updated, uses_in

FILES = sorted(LOCALES.glob("*.po"))


def placeholders(text):
    """With any format or conversion, so that `{name!r}` is not taken for `{name}`."""
    try:
        fields = [field[1:] for field in Formatter().parse(text) if field[1] is not None]
    except ValueError:
        return {"a stray brace"}
    return {name + spec + (conversion or "") for name, spec, conversion in fields}


def tags(text):
    return re.findall(r"</?\w+>", text)


def faults(catalogue, template):
    numbers_per_form = Counter(map(c2py(catalogue.plural_expr), range(200)))
    for message in [*catalogue, *catalogue.obsolete.values()]:
        if message.id and template.get(message.id, message.context) is None:
            yield "obsolete", message.id
    for source in filter(lambda each: each.id, template):
        message = catalogue.get(source.id, source.context)
        if message is None or not any(forms := forms_of(message.string)):
            yield "missing", source.id
        elif message.fuzzy:
            yield "fuzzy", source.id
        elif forms_of(message.id) != forms_of(source.id) or not all(forms):
            yield "plural", source.id
        else:
            english = forms_of(source.id)[-1]
            for n, form in enumerate(forms):
                # A form that is for one number alone may spell it out.
                spelt = {"count"} if source.pluralizable and numbers_per_form[n] <= 1 else set()
                if placeholders(form) - spelt != placeholders(english) - spelt:
                    yield "placeholder", source.id
                if tags(form) != tags(english):
                    yield "tags", source.id


def wrongly_filled(uses):
    for use in uses:
        given = use.values | ({"count"} if len(use.forms) > 1 else set())
        needed = set().union(*map(placeholders, use.forms))
        if None not in given and not use.values <= needed <= given:
            yield use.place


@pytest.fixture(scope="module")
def template():
    return template_of()


@pytest.mark.parametrize("path", FILES, ids=lambda path: path.name)
def test_a_catalogue_translates_exactly_what_the_source_says(path, template):
    assert list(faults(read_catalogue(path), template)) == [], "Run: python -m bot.texts"


def test_every_message_is_given_the_values_that_it_names():
    assert list(wrongly_filled(uses_in())) == []


@pytest.mark.parametrize("t", CATALOGUES.values(), ids=CATALOGUES)
def test_a_command_has_a_name_of_its_own_that_telegram_accepts(t):
    for english, (spelling, _) in menu(t).items():
        assert re.fullmatch("[a-z0-9_]{1,32}", spelling)
        assert command_named(spelling) == english


SOURCE = """
f"{t('<b>Trump</b>: {card}', card=card)}"
say_plural("One place", "{count} places", n)
"""
GOOD = """
msgid "<b>Trump</b>: {card}"
msgstr "<b>Briscola</b>: {card}"

msgid "One place"
msgid_plural "{count} places"
msgstr[0] "Un posto"
msgstr[1] "{count} posti"
"""


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("", "", []),
        ('"<b>Briscola</b>: {card}"', '""', ["missing"]),
        ('msgid "One place"', 'msgid "A place"', ["obsolete", "missing"]),
        ('msgid "One', '#~ msgid "Old"\n#~ msgstr "Vecchio"\n\nmsgid "One', ["obsolete"]),
        ('msgid "One', '#, fuzzy\nmsgid "One', ["fuzzy"]),
        ("Briscola</b>: {card}", "Briscola</b>: {carta}", ["placeholder"]),
        ("Briscola</b>: {card}", "Briscola</b>: {card", ["placeholder"]),
        ("Briscola</b>: {card}", "Briscola</b>", ["placeholder"]),
        ("{count} posti", "Dei posti", ["placeholder"]),
        ("Briscola</b>", "Briscola", ["tags"]),
        ('msgstr[1] "{count} posti"', "", ["plural"]),
        ("{count} places", "{count} seats", ["plural"]),
    ],
)
def test_each_fault_in_a_catalogue_is_found(tmp_path, old, new, found):
    (tmp_path / "source.py").write_text(SOURCE)
    catalogue = read_po(StringIO(GOOD.replace(old, new)))

    assert [kind for kind, _ in faults(catalogue, template_of(tmp_path))] == found


@pytest.mark.parametrize("call", ['t("{a}")', 'say("a", b=1)', 'x.t.context("c", "{a}", b=1)'])
def test_a_missing_or_spare_value_is_found(tmp_path, call):
    (tmp_path / "source.py").write_text(call)

    assert list(wrongly_filled(uses_in(tmp_path))) == [f"{tmp_path / 'source.py'}:1"]


@pytest.mark.parametrize(
    "source", ['t(f"{a}")', 't("a" if b else "c")', 't("a"); t.plural("a", "b", 2)']
)
def test_a_message_that_no_catalogue_could_hold_is_refused(tmp_path, source):
    (tmp_path / "source.py").write_text(source)

    with pytest.raises(ValueError, match=r"source\.py:1"):
        template_of(tmp_path)


def test_updating_keeps_translations_and_drops_what_is_obsolete(tmp_path):
    (tmp_path / "source.py").write_text('t("Zebra"); t("<b>Trump</b>: {card}")')

    written = updated(read_po(StringIO(GOOD)), template_of(tmp_path)).decode()

    assert written.split("\n\n")[1:] == [
        GOOD.strip().split("\n\n")[0],
        'msgid "Zebra"\nmsgstr ""\n',
    ]


def test_the_command_starts_a_language_with_its_own_plural_forms(tmp_path, template):
    result = CliRunner().invoke(app, ["PL", "--folder", str(tmp_path)])

    started = read_catalogue(tmp_path / "pl.po")
    assert f"{len(template)} to translate" in result.output
    assert len(started.get("{count} place left").string) == started.num_plurals > 2
    assert [kind for kind, _ in faults(started, template)] == ["missing"] * len(template)


@pytest.mark.parametrize("code", ["en", "zz", "spanish"])
def test_the_command_refuses_what_is_not_a_new_language(tmp_path, code):
    result = CliRunner().invoke(app, [code, "--folder", str(tmp_path)])

    assert (result.exit_code, list(tmp_path.iterdir())) == (2, [])
