import gzip
import re
from importlib.resources import files
from itertools import product
from xml.etree import ElementTree

import pytest

from bot.pictures import deck, sprites
from bot.pictures.scenes import DeckStyle
from engine.cards import DECK, Card, Rank, Suit

ITALIAN = (files("bot.pictures") / "art" / "italian.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("width", sprites.WIDTHS)
def test_all_eighty_faces_and_both_backs_differ(width):
    faces = [sprites.face(card, style, width) for card, style in product(DECK, DeckStyle)]
    backs = [sprites.back(style, width) for style in DeckStyle]
    assert len({image.tobytes() for image in faces + backs}) == 82


@pytest.mark.parametrize("style", DeckStyle)
def test_no_suit_is_told_by_colour_alone(style):
    def outline(suit):
        sign = sprites.token(suit, style).convert("L").crop((22, 22, 94, 94))
        return [level < 240 for level in sign.tobytes()]

    for one, other in product(Suit, Suit):
        unlike = sum(a != b for a, b in zip(outline(one), outline(other), strict=True))
        assert one is other or unlike > 500


@pytest.mark.parametrize(
    ("style", "letters"), [(DeckStyle.FRENCH, "24567JQK3A"), (DeckStyle.ITALIAN, "24567FCR3A")]
)
def test_the_indices_are_those_of_the_buttons(style, letters):
    assert "".join(deck.index(rank, style) for rank in Rank) == letters


@pytest.mark.parametrize(("style", "suit"), list(product(DeckStyle, Suit)))
def test_a_number_shows_that_many_pips_besides_the_corner_sign(style, suit):
    for rank in (rank for rank in Rank if rank.letter.isdigit()):
        face = deck.face(Card(rank, suit), style)
        signs = re.findall(f'href="#{style}-{suit.letter}(?:-long)?"', face)
        assert len(signs) == int(rank.letter) + 1


@pytest.mark.parametrize("card", DECK, ids=repr)
def test_an_italian_card_has_its_own_index_and_no_other_suit(card):
    face = deck.face(card, DeckStyle.ITALIAN)
    letter = deck.index(card.rank, DeckStyle.ITALIAN)
    colour = deck.ink(card.suit, DeckStyle.ITALIAN)
    assert re.findall(r'href="#italian-index-(.)" color="(.+?)"', face) == [(letter, colour)]
    assert set(re.findall(r'href="#italian-([cdfs])(?:-long)?"', face)) == {card.suit.letter}


def test_the_italian_deck_is_one_small_file_of_plain_shapes():
    elements = list(ElementTree.fromstring(ITALIAN).iter())
    plain = {"svg", "defs", "symbol", "g", "use", "path", "circle", "rect"}
    assert {element.tag.partition("}")[2] for element in elements} <= plain
    assert not any("style" in element.attrib for element in elements)
    assert len(gzip.compress(ITALIAN.encode())) < 35_000


def test_every_italian_part_is_named_once_and_used():
    cards = {f"italian-{card!r}" for card in DECK}
    used = set(re.findall(r'href="#(.+?)"', ITALIAN))
    assert sorted(re.findall(r' id="(.+?)"', ITALIAN)) == sorted(cards | used)
