import json
from pathlib import Path

import pytest

from engine.cards import DECK
from engine.fingerprint import fingerprint
from engine.record import read_record, write_record
from engine.record_schema import MAX_BYTES, BadRecord
from tests.engine.helpers import CLUB, TABLES, played

SALT = "0123456789abcdef" * 2
DEALS = [played(1), played(2)]
TEXT = write_record([(deal, SALT) for deal in DEALS])
OUTSIDE_SAMPLE = Path(__file__).parents[3] / "shared" / "sample-record.json"
REMOVE = object()


def deals_in(data):
    return [recorded.deal for recorded in read_record(data)]


def edited(*path, to):
    record = holder = json.loads(TEXT)
    for step in path[:-1]:
        holder = holder[step]
    if to is REMOVE:
        del holder[path[-1]]
    else:
        holder[path[-1]] = to
    return json.dumps(record).encode()


@pytest.mark.parametrize(("players", "options"), TABLES)
def test_a_record_reads_back_as_the_deals_that_were_played(players, options):
    deals = [played(seed, players, options) for seed in range(10)]
    assert deals_in(write_record([(deal, SALT) for deal in deals]).encode()) == deals


@pytest.mark.skipif(not OUTSIDE_SAMPLE.exists(), reason="no record from another engine is at hand")
def test_another_engines_deals_have_the_results_that_it_gave():
    data = OUTSIDE_SAMPLE.read_bytes()
    results = [
        {"trick_winners": [t.winner(deal.trumps) for t in deal.tricks], "points": [*deal.points]}
        for deal in deals_in(data)
    ]
    assert results == [deal["expected"] for deal in json.loads(data)["deals"]]


@pytest.mark.parametrize(
    ("deals", "why"),
    [
        ([], "at least one deal"),
        ([played(1), played(2, moves=39)], "deal 2: still in play"),
        ([played(1), played(2, options=CLUB)], "deal 2: its players or options differ"),
    ],
)
def test_only_one_matchs_finished_deals_are_written(deals, why):
    with pytest.raises(BadRecord, match=why):
        write_record([(deal, SALT) for deal in deals])


SAVED_OTHERWISE = {
    "with a BOM": TEXT.encode("utf-8-sig"),
    "with Windows line ends": TEXT.replace("\n", "\r\n").encode(),
    "as UTF-16": TEXT.encode("utf-16"),
    "in lower case": TEXT.lower().encode(),
    "with 1 for the ace": TEXT.replace('"A', '"1').encode(),
    "with a suit's sign": TEXT.replace('"Ac"', '"A♥"').encode(),
    "with a salt in capitals": edited("deals", 0, "salt", to=f" {SALT.upper()} "),
    "with an unknown field": edited("deals", 0, "note", to={"by": [None]}),
    "with a stray byte in an unknown field": b'{"note":"caff\xe8",' + TEXT[1:].encode(),
    "with a number as 4.0": edited("players", to=4.0),
    "with a number in quotes": edited("format", to="1"),
    "without options": edited("options", to=REMOVE),
    "without a fingerprint": edited("deals", 0, "fingerprint", to=REMOVE),
}


@pytest.mark.parametrize("how", SAVED_OTHERWISE)
def test_a_record_reads_the_same_however_it_was_saved(how):
    assert deals_in(SAVED_OTHERWISE[how]) == DEALS


FAULTS = {
    "the record is empty": b" \n",
    "the record is larger than the limit of 5 MB": TEXT.encode() + b" " * MAX_BYTES,
    "not valid JSON: EOF": TEXT[:100].encode(),
    "nested too deeply": b'{"note":' + b"[" * 100_000,
    "the record: must be an object": b"[]",
    "format: is missing": edited("format", to=REMOVE),
    "format: newer": b'{"format": 3}',
    "format: must be 1": edited("format", to=0),
    "players: must be 2 or 4": edited("players", to=3),
    "players: must be a whole number": edited("players", to=True),
    "format: must be a whole number": edited("format", to=float("nan")),
    "deal 1, dealer: must be a whole number": edited("deals", 0, "dealer", to=1.5),
    "options, signals: must be true or false": edited("options", "signals", to="no"),
    "deals: is empty": edited("deals", to=[]),
    "deal 2: the dealer must be a seat from 0 to 3": edited("deals", 1, "dealer", to=4),
    "deal 2, deck card 3: '8c' is not a card": edited("deals", 1, "deck", 2, to="8c"),
    "deal 2, play 1: must be text": edited("deals", 1, "plays", 0, to=7),
    "deal 1: the deck has 39 cards": edited("deals", 0, "deck", 0, to=REMOVE),
    "deal 1, plays: has 41 cards": edited("deals", 0, "plays", to=["Ac"] * 41),
    "deal 1: unfinished, with 39": edited("deals", 0, "plays", 39, to=REMOVE),
    r"deal 1, play 1: seat \d does not hold": edited(
        "deals", 0, "plays", 0, to=str(DEALS[0].face_up)
    ),
    "deal 1, salt: is missing": edited("deals", 0, "salt", to=REMOVE),
    "deal 1, salt: must be 32 hex digits": edited("deals", 0, "salt", to="salt"),
    r"deal 1, fingerprint: \w+ does not match": edited("deals", 0, "salt", to="0" * 32),
    r"deal 2, fingerprint: \w+ does not match": edited("deals", 1, "deck", to=[*map(str, DECK)]),
}


@pytest.mark.parametrize("why", FAULTS)
def test_a_faulty_record_gets_one_line_that_says_where_and_why(why):
    with pytest.raises(BadRecord, match=f"^{why}[^\n]*$"):
        read_record(FAULTS[why])


def test_a_fingerprint_is_the_start_of_what_sha256sum_gives_for_the_salt_and_the_deck():
    assert fingerprint(DECK, SALT) == "1a4a987808572195"


def test_swapping_any_two_neighbours_in_the_deck_changes_the_fingerprint():
    decks = [DECK, *((*DECK[:n], DECK[n + 1], DECK[n], *DECK[n + 2 :]) for n in range(39))]
    assert len({fingerprint(deck, SALT) for deck in decks}) == 40
