import json

import pytest

from engine.record import read_record, write_record
from engine.record_schema import BadRecord
from tests.engine.helpers import GAMES, chiamata, stages

SALT = "5a" * 16


def called_deal():
    deal = chiamata({}, "7 5 2 pass pass 2:65 pass pass suit:d")
    while not deal.is_over:
        deal = deal.after(deal.hand(deal.turn)[:1])
    return deal


def edited(**changes):
    record = json.loads(write_record([(called_deal(), SALT)]))
    deal = record["deals"][0] | changes
    return json.dumps(record | {"deals": [{k: v for k, v in deal.items() if v is not None}]})


@pytest.mark.parametrize("game", GAMES)
def test_a_record_reads_back_as_the_deals_that_counted(game):
    deals = [stages(seed, *game, doubled=seed == 3)[-1] for seed in range(12)]
    text = write_record([(deal, SALT) for deal in deals])
    assert json.loads(text)["format"] == (1 if game[0] in (2, 4) else 2)
    assert [read.deal for read in read_record(text.encode())] == [d for d in deals if d.plays]


def test_a_deal_of_chiamata_has_its_bids_and_the_called_card():
    [deal] = json.loads(edited())["deals"]
    assert deal["bids"] == ["7", "5", "2", "pass", "pass", "2:65", "pass", "pass"]
    assert (deal["called"], "doubled" in deal) == ("2d", False)


def test_deals_that_nobody_called_make_no_record():
    with pytest.raises(BadRecord, match="one deal that had a caller"):
        write_record([(chiamata({}, "pass " * 5), SALT)])


def test_four_players_may_come_in_format_2():
    deal = stages(0, 4)[-1]
    text = write_record([(deal, SALT)]).replace('"format":1', '"format":2')
    assert read_record(text.encode())[0].deal == deal


FAULTS = {
    "deal 1, bids: is missing": edited(bids=None),
    "deal 1, bid 2: K does not outbid 7": edited(bids=["7", "K"]),
    "deal 1, bid 1: 'K:70' is not a bid: only a bid of the two": edited(bids=["K:70"]),
    "deal 1, bid 1: '2:121' is not a bid: a bid promises 61 to 120": edited(bids=["2:121"]),
    "deal 1, bid 1: 'passo' is not a move": edited(bids=["passo"]),
    "deal 1, bid 1: monte is neither a bid nor a pass": edited(bids=["monte"]),
    "deal 1, bid 1: must be text": edited(bids=[7]),
    "deal 1, bid 2: the auction is already over": edited(bids=["2:120", "pass"]),
    "deal 1, bids: unfinished, with seat 2 still": edited(bids=["2", "pass"]),
    "deal 1, bids: everyone passes": edited(bids=["pass"] * 5),
    "deal 1, called: is missing": edited(called=None),
    "deal 1, called: Kd is not of the rank that won the auction, 2": edited(called="Kd"),
    "deal 1, called: '2x' is not a card": edited(called="2x"),
    "deal 1, doubled: must be true or false": edited(doubled="yes"),
    "deal 1: unfinished, with 0 of its 40 plays": edited(plays=[]),
    "players: must be 2 to 6": edited().replace('"players": 5', '"players": 7'),
    "deal 1, deck: has 40 cards, not 36": edited().replace('"players": 5', '"players": 6'),
}


@pytest.mark.parametrize("why", FAULTS)
def test_a_faulty_record_gets_one_line_that_says_where_and_why(why):
    with pytest.raises(BadRecord, match=f"^{why}[^\n]*$"):
        read_record(FAULTS[why].encode())
