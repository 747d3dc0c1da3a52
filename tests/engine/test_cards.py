import pytest

from engine.cards import DECK, Card, Rank, Suit, parse_card, parse_cards, spell
from engine.errors import UnknownCard


def test_the_deck_has_forty_different_cards_worth_120_points():
    assert len(set(DECK)) == 40
    assert sum(card.points for card in DECK) == 120
    assert [card.index for card in DECK] == list(range(40))


def test_ranks_have_their_strength_and_points():
    ranks = [(rank.letter, rank.points) for rank in sorted(Rank, reverse=True)]
    assert ranks == list(zip("A3KQJ76542", [11, 10, 4, 3, 2, 0, 0, 0, 0, 0], strict=True))


@pytest.mark.parametrize(
    "text", ["Ac", "1c", "ac", "AC", "A♥", "1♥", " A c\t", "A♥\ufe0f", "A\u00a0♥", "A♡", "Ａｃ"]
)
def test_the_ace_of_hearts_may_be_spelt_in_many_ways(text):
    assert parse_card(text) == Card(Rank.ACE, Suit.CUORI)


@pytest.mark.parametrize("text", ["", "A", "8c", "10c", "11c", "Ah", "cA", "Ac Ad"])
def test_what_is_not_a_card_is_refused(text):
    with pytest.raises(UnknownCard):
        parse_card(text)


def test_every_card_is_read_as_it_is_written():
    assert parse_cards(spell(DECK)) == DECK
    assert tuple(parse_card(card.label) for card in DECK) == DECK
    assert [card.label for card in parse_cards("Ac 7d Qf Ks")] == ["A♥", "7♦", "Q♣", "K♠"]
