from dataclasses import replace

from bot.views.match import MatchView, SideView
from engine.tournament import Round

BYE = SideView("bye", ("bye",), is_bye=True)


def side(n, **details):
    return SideView(f"P{n}", (f"P{n}",), (n,), n, entries=(n,), **details)


def decided(*sides):
    return MatchView(1, sides, Round(), "Round 1", is_decided=True)


def test_a_margin_starts_with_the_side_that_is_asked_for_however_many_there_are():
    match = decided(*(side(n, score=score) for n, score in enumerate((6, 3, 0, -3, -6), 1)))
    assert match.scores == (6, 3, 0, -3, -6)
    assert match.margin(match.sides[2]) == (0, 6, 3, -3, -6)


def test_a_single_deals_margin_is_its_points_once_it_is_decided():
    match = decided(side(1, score=0, points=50), side(2, score=1, points=70, won=True))
    assert match.margin(match.winner) == (70, 50)
    assert replace(match, is_decided=False).margin(match.winner) == ()


def test_it_is_a_bye_only_if_someone_is_there_and_has_not_forfeited():
    assert decided(side(1), BYE).is_bye
    assert not decided(side(1, forfeits=True), BYE).is_bye
    assert not decided(BYE, BYE).is_bye
