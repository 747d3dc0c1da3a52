"""A made-up language, for tests that show that a catalogue is all that a language needs."""

from functools import cache
from io import BytesIO

from babel.messages import Catalog
from babel.messages.pofile import read_po

from bot.texts import CATALOGUES, Texts
from bot.texts.extraction import forms_of, template_of, updated

PSEUDO = "xx"


def add_pseudo_language(monkeypatch):
    """Until the test ends, the bot speaks `PSEUDO`: ⟦English in brackets⟧, and /playxx."""
    texts = Texts(PSEUDO, read_po(BytesIO(_pseudo_catalogue())))
    monkeypatch.setitem(CATALOGUES, PSEUDO, texts)
    return texts


@cache
def _pseudo_catalogue():
    catalogue = Catalog(locale=PSEUDO)
    template = template_of()
    for message in filter(lambda each: each.id, template):
        forms = tuple(_translated(form, message.context) for form in forms_of(message.id))
        string = forms if message.pluralizable else forms[0]
        catalogue.add(message.id, string, context=message.context)
    return updated(catalogue, template)


def _translated(english, context):
    if context == "command":
        return english + PSEUDO
    return english if english == "," else f"⟦{english}⟧"  # A spreadsheet's separator is one sign.
