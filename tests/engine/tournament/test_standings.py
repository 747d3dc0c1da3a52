from engine.match import Format
from engine.tournament import Competition, Kind, RankBy, Settings, TieBreak
from engine.tournament.standings import Part, rank
from tests.engine.tournament.nights import between, night, order, play, play_out, row_of


def table(*matches, by=RankBy.WINS, swiss=False):
    """The lot favours the higher id, so that it cannot be mistaken for the order of entry."""
    results = {entry: [] for match in matches for entry in match[::3]}
    for one, ours, theirs, other in matches:
        results[one].append(Part(other, int(ours > theirs), ours, theirs))
        results[other].append(Part(one, int(ours < theirs), theirs, ours))
    settings = Settings(Kind.SWISS if swiss else Kind.LEAGUE, 8, rank_by=by)
    scoring = Competition.open(settings).draw.scoring(settings)
    rows = rank(results, {entry: -entry for entry in results}, scoring)
    return [(row.id, row.settled_by) for row in rows]


def test_two_who_tie_go_by_their_own_match_before_any_score():
    found = table(
        (1, 3, 2, 2), (2, 3, 0, 3), (2, 3, 0, 4), (1, 3, 2, 3), (4, 3, 0, 1), (3, 3, 2, 4)
    )
    assert found == [(entry, TieBreak.WINS_AMONG_TIED) for entry in (1, 2, 3, 4)]


def test_three_who_tie_go_by_the_difference_among_them():
    found = table(
        (1, 3, 0, 2), (2, 2, 1, 3), (3, 2, 1, 1), (2, 9, 0, 4), (1, 2, 1, 4), (3, 2, 1, 4)
    )
    assert found == [*((entry, TieBreak.DIFFERENCE_AMONG_TIED) for entry in (1, 3, 2)), (4, None)]


def test_three_level_on_difference_go_by_the_score_among_them():
    found = table((1, 5, 4, 2), (2, 3, 2, 3), (3, 1, 0, 1))
    assert found == [(entry, TieBreak.SCORE_AMONG_TIED) for entry in (2, 1, 3)]


def test_those_still_level_start_again_among_themselves():
    # 2 and 3 are both one down. Going on to the score among all three would put 3 ahead.
    found = table((1, 3, 0, 2), (2, 2, 0, 3), (3, 5, 4, 1))
    assert found == [
        (1, TieBreak.DIFFERENCE_AMONG_TIED),
        (2, TieBreak.WINS_AMONG_TIED),
        (3, TieBreak.WINS_AMONG_TIED),
    ]


def test_a_perfect_circle_goes_by_all_matches():
    circle = ((1, 2, 1, 2), (2, 2, 1, 3), (3, 2, 1, 1))
    found = table(*circle, (1, 3, 0, 4), (2, 3, 1, 4), (3, 3, 2, 4))
    assert found[:3] == [(entry, TieBreak.DIFFERENCE) for entry in (1, 2, 3)]
    found = table(*circle, (1, 2, 1, 4), (2, 4, 3, 4), (3, 3, 2, 4))
    assert found[:3] == [(entry, TieBreak.SCORE) for entry in (2, 3, 1)]
    assert table(*circle) == [(entry, TieBreak.LOT) for entry in (3, 2, 1)]


def test_ranking_by_score_puts_it_before_wins():
    matches = ((1, 2, 1, 2), (1, 2, 1, 3), (2, 4, 0, 3))
    assert table(*matches, by=RankBy.SCORE) == [(2, None), (1, None), (3, None)]


def test_a_swiss_goes_first_by_the_opponents_wins():
    found = table((1, 2, 1, 3), (2, 2, 0, 4), (3, 2, 0, 5), (3, 2, 0, 6), swiss=True)
    assert found[1:3] == [(1, TieBreak.BUCHHOLZ), (2, TieBreak.BUCHHOLZ)]


def test_a_swiss_skips_the_matches_among_the_tied_unless_all_have_met():
    square = ((1, 2, 1, 2), (2, 9, 0, 3), (3, 2, 1, 4), (4, 2, 0, 1))
    assert table(*square, swiss=True)[0] == (2, TieBreak.DIFFERENCE)
    circle = ((1, 2, 1, 2), (2, 9, 0, 3), (3, 2, 1, 1))
    assert table(*circle, swiss=True)[0] == (2, TieBreak.DIFFERENCE_AMONG_TIED)


def test_a_draw_is_half_a_win_and_a_double_forfeit_is_two_losses():
    state = play(night("league", 4, format=Format(4, exact=True)), (1, 2, 2, 2))
    state = state.forfeit(between(state, 3, 4), 3, 4).forfeit(between(state, 1, 3), 3)
    one, three = row_of(state, 1), row_of(state, 3)
    assert (one.wins, one.drawn, one.scored, one.conceded) == (1.5, 1, 6, 2)
    assert (three.wins, three.lost, three.scored, three.conceded) == (0, 2, 0, 4)
    assert order(state) == [1, 2, 4, 3]


def test_a_palio_is_decided_by_the_districts_totals():
    districts = [7] * 4 + [8] * 4 + [9] * 4
    eleven = Format(11, exact=True)
    state = night("swiss", 12, teams=districts, rounds=1, format=eleven, rank_by=RankBy.SCORE)
    for match in state.in_play:
        low, high = sorted(match.entries)
        assert state.teams[low] != state.teams[high]
        ours = {(7, 8): 6, (7, 9): 6, (8, 9): 11}[state.teams[low], state.teams[high]]
        state = play(state, (low, ours, 11 - ours, high))
    assert state.is_finished
    totals = [(row.id, row.won, row.scored) for row in state.team_standings]
    assert totals == [(8, 2, 32), (7, 4, 24), (9, 0, 10)]


def test_in_the_first_edition_teams_that_tie_skip_their_own_matches():
    state = play(
        night("league", 3, teams=[7, 8], edition=1), (1, 2, 1, 2), (2, 2, 0, 3), (3, 2, 0, 1)
    )
    assert [(row.id, row.settled_by) for row in state.team_standings] == [
        (8, TieBreak.DIFFERENCE),
        (7, TieBreak.DIFFERENCE),
    ]


def test_a_knock_out_has_a_team_standings_too():
    state = play_out(night("fixed", 4, teams=[7, 8, 8, 7]))
    assert [(row.id, row.won, row.lost) for row in state.team_standings] == [(7, 2, 1), (8, 1, 2)]
