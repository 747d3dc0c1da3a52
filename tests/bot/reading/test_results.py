import pytest

from bot.reading.names import fitting
from bot.reading.results import ResultFault, read_results

ENTRIES = {
    1: ("Mario Rossi", "Niccolò D'Amico"),
    2: ("Mario Verdi", "Luca Rossini"),
    3: ("Anna-Maria De Luca", "Наташа"),
}


@pytest.mark.parametrize(
    "line",
    [
        "Rossi 2-1 De Luca",
        "  Rossi  2 – 1  De Luca.",
        "Rossi2—1De Luca",
        "Rossi 2:1 De Luca",
        "Rossi 2 a 1 De Luca",
        "Rossi - 2-1 - De Luca",
        "1. Rossi 2−1 De Luca",
        "Rossi - De Luca 2-1",
        "Rossi contro De Luca: 2/1",
    ],
)
def test_a_result_by_names(line):
    (result,) = read_results(line)
    assert (result.names, result.score) == (("Rossi", "De Luca"), (2, 1))


@pytest.mark.parametrize(
    "line", ["3 61-59", "3: 61 - 59", "3 - 61-59", "3) 61–59", "Tavolo 3 61-59", "T3 61 a 59"]
)
def test_a_result_by_table(line):
    (result,) = read_results(line)
    assert (result.table, result.score) == (3, (61, 59))


@pytest.mark.parametrize(
    "ending", [" round 4", ", Turno 4.", " (round 4)", " - turno4", " · Round 4"]
)
def test_a_line_may_end_with_its_round(ending):
    named, table = read_results(f"Rossi 2-1 De Luca{ending}\n3 2-1{ending}")
    assert (named.names, named.score, named.round) == (("Rossi", "De Luca"), (2, 1), 4)
    assert (table.table, table.score, table.round) == (3, (2, 1), 4)


def test_a_name_that_ends_like_a_round_is_a_name():
    (result,) = read_results("Rossi 2-1 Saturno 2")
    assert (result.names, result.round) == (("Rossi", "Saturno 2"), None)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Rossi Verdi", ResultFault.NO_SCORE),
        ("3 2 1", ResultFault.NO_SCORE),
        ("Rossi 1,5-1,5 Verdi", ResultFault.NO_SCORE),
        ("Rossi -2-1 Verdi", ResultFault.NO_SCORE),
        ("Rossi 2-1 Verdi 2-0 Neri", ResultFault.SEVERAL_SCORES),
        ("Rossi 2-1", ResultFault.NO_MATCH),
        ("2-1", ResultFault.NO_MATCH),
        ("9" * 5000, ResultFault.TOO_LONG),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_does_not_spoil_the_others(line, fault):
    first, bad, last = read_results(f"1 2-0\r\n\r\n{line}\r\nAnna 2 0-2 Bo")
    assert (first.table, bad.line, bad.fault, last.names) == (1, 3, fault, ("Anna 2", "Bo"))


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("VERDI", [2]),
        ("niccolo'", [1]),
        ("d’amìco", [1]),
        ("rossi", [1]),
        ("ross", [1, 2]),
        ("Mar Rossi", [1]),
        ("Verdi Mario", [2]),
        ("Mario Rossi", [1]),
        ("Rossi & Amico", [1]),
        ("Verdi Rossini", [2]),
        ("deluca", [3]),
        ("наташ", [3]),
        ("Neri", []),
        (" ? ", []),
    ],
)
def test_a_name_fits_none_one_or_several_entries(typed, found):
    assert fitting(typed, ENTRIES) == found
