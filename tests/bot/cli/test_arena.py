import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.arena import arena
from bot.cli.arena_runner import Matchup, run_arena
from engine.players.levels import Level
from tests.engine.helpers import CLUB

app = typer.Typer()
app.command()(arena)


def run(*words):
    return CliRunner().invoke(app, words)


def result_of(*words):
    ran = run(*words, "--json")
    assert ran.exit_code == 0
    result = json.loads(ran.stdout)
    assert all(ms >= 0 for ms in result.pop("ms_per_move").values())
    return result


@pytest.mark.parametrize("players", ["2", "4"])
def test_the_json_has_the_deals_and_the_first_players_share(players):
    result = result_of("plain", "random", "--players", players, "--deals", "40")
    assert (result["deals"], result["players"]) == (40, int(players))
    assert 0.5 < result["interval"][0] < result["share"] < result["interval"][1] <= 1
    assert result["points"][0] > 60
    assert sum(result["points"]) == pytest.approx(120)


def test_the_same_seed_gives_the_same_result():
    first, again, other = (
        result_of("strong", "random", "--deals", "6", "--seed", seed) for seed in "112"
    )
    assert first == again
    assert first["points"] != other["points"]


def test_the_result_does_not_depend_on_the_number_of_cores():
    matchup = Matchup((Level.GOOD, Level.RANDOM) * 2, CLUB, seed=1)
    one, two = (run_arena(matchup, 45, cores)._replace(ms_per_move={}) for cores in (1, 2))
    assert one == two


def test_names_may_be_in_any_case_and_a_pair_may_be_mixed():
    result = result_of(" Good + PLAIN", "plain+plain", "--deals", "10")
    assert (result["a"], result["b"]) == ("good+plain", "plain")
    assert result["points"] != result_of("good", "plain", "--deals", "10")["points"]


def test_club_rules_change_the_game():
    usual, club = (result_of("good", "plain", "--deals", "4", *f) for f in ([], ["--club-rules"]))
    assert usual["points"] != club["points"]


def test_an_odd_number_of_deals_is_rounded_up():
    assert result_of("plain", "plain", "--deals", "1")["deals"] == 2


def test_the_report_gives_the_share_the_points_and_the_time():
    lines = run("plain", "plain", "--deals", "20").stdout.splitlines()
    assert lines[:3] == [
        "plain against plain: 4 players, 20 deals, seed 0",
        "Share of deals: 50.0% (95% interval 23.7% to 76.3%)",
        "Average points: 60.0 to 60.0",
    ]
    assert lines[3].startswith("Time per move:  plain ")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("genius plain", "'genius' is not a player"),
        ("plain good+", "'good+' is not a player"),
        ("good+plain plain --players 2", "too many"),
        ("plain plain --players 7", "--players must be 2 to 6"),
        ("good+plain plain --players 5", "too many"),
        ("good+plain plain --players 6", "too few"),
        ("plain plain --deals 0", "--deals must be from 1"),
        ("plain plain --deals 99999999999999999999", "--deals must be from 1"),
    ],
)
def test_bad_input_gets_one_line_that_names_the_cause(words, cause):
    ran = run(*words.split())
    assert (ran.exit_code, ran.stdout, ran.stderr.count("\n")) == (2, "", 1)
    assert cause in ran.stderr


@pytest.mark.parametrize(("players", "deals", "share"), [(3, 21, 1 / 3), (6, 20, 1 / 2)])
def test_equals_share_the_deals_evenly(players, deals, share):
    result = result_of("plain", "plain", "--players", str(players), "--deals", "20")
    assert (result["deals"], result["share"]) == (deals, pytest.approx(share))
    assert result["points"] == pytest.approx([120 * share] * 2)
    assert "score" not in result


def test_chiamata_gives_the_mean_score_of_the_deals_that_had_a_caller():
    words = "plain", "plain", "--players", "5", "--deals", "100"
    result = result_of(*words)
    assert 0 < result["called_deals"] < result["deals"] == 100
    assert result["score"] == pytest.approx(0)
    assert "Average score:  +0.00" in run(*words).stdout
    assert result_of("random", *words[1:])["score_interval"][1] < 0
