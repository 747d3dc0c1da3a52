import pytest

from bot.reading.meanings import KnownEntrant, KnownMatch, meanings
from bot.reading.results import read_results

NOW = 1000
ROSSI, ROSSINI, VERDI = ENTRANTS = [
    KnownEntrant(1, entry, names)
    for entry, names in enumerate([("Rossi", "Gallo"), ("Rossini", "Costa"), ("Verdi", "Neri")])
]
FIRST_LEG = KnownMatch(1, (ROSSI, VERDI), round=1, table=1, is_decided=True, score=(2, 1))
RETURN_LEG = KnownMatch(2, (VERDI, ROSSI), round=4, table=1)


def meant(text, *matches):
    (line,) = read_results(text)
    return [match.id for match in meanings(line, matches, ENTRANTS, NOW)]


@pytest.mark.parametrize("line", ["Gallo 2-1 Verdi", "Verdi 2-0 Gallo", "1 2-1"])
@pytest.mark.parametrize(
    ("called_at", "found"), [(None, [2, 1]), (NOW, [2, 1]), (NOW - 180, [2, 1]), (NOW - 181, [2])]
)
def test_a_decided_match_is_a_meaning_until_the_open_one_could_be_over(line, called_at, found):
    assert meant(line, RETURN_LEG._replace(called_at=called_at), FIRST_LEG) == found


@pytest.mark.parametrize("line", ["Gallo 2-0 Verdi", "1 2-0"])
@pytest.mark.parametrize(("number", "found"), [(1, [1]), (4, [2]), (2, [])])
def test_a_round_says_which_match_is_meant(line, number, found):
    assert meant(f"{line} round {number}", RETURN_LEG._replace(called_at=0), FIRST_LEG) == found


def test_a_round_does_not_choose_between_two_of_its_matches_at_one_table():
    next_one = KnownMatch(3, (ROSSINI, VERDI), round=1, table=1, called_at=NOW)
    assert meant("1 2-1 round 1", next_one, FIRST_LEG) == [3, 1]


def test_a_whole_word_wins_even_if_its_entry_has_no_match():
    other = KnownMatch(3, (ROSSINI, VERDI), round=2, called_at=0)
    assert meant("Rossi 2-0 Verdi", other, FIRST_LEG) == [1]
    assert meant("Rossi 2-0 Verdi", other) == []


def test_of_two_open_meetings_the_next_is_meant():
    assert meant("Gallo 2-0 Verdi", KnownMatch(1, (ROSSI, VERDI), round=1), RETURN_LEG) == [1]


def test_of_two_decided_meetings_the_one_with_that_score_is_meant_or_else_the_latest():
    played = RETURN_LEG._replace(is_decided=True, score=(2, 0))
    assert meant("Verdi 1-2 Gallo", played, FIRST_LEG) == [1]
    assert meant("Verdi 2-1 Gallo", played, FIRST_LEG) == [2]
