from itertools import product

import pytest

from bot.pictures import deck, sprites
from bot.pictures.scenes import DeckStyle
from engine.cards import DECK, Card, Rank, Suit


@pytest.mark.parametrize("width", [sprites.LARGE, sprites.MEDIUM, sprites.SMALL, sprites.TINY])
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
        signs = deck.face(Card(rank, suit), style).count(f'href="#{style}-{suit.letter}"')
        assert signs == int(rank.letter) + 1
