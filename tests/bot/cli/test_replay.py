import json

import pytest
import typer
from typer.testing import CliRunner

from bot.cli.replay import replay
from engine.fingerprint import fingerprint
from engine.record import write_record
from engine.record_schema import MAX_BYTES
from tests.engine.helpers import chiamata, played, stages

SALT = "5a" * 16
DEALS = [played(1), played(2)]


def run(*arguments):
    app = typer.Typer()
    app.command()(replay)
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def record(tmp_path):
    path = tmp_path / "match.json"
    path.write_text(write_record([(deal, SALT) for deal in DEALS]))
    return path


def test_json_gives_each_deals_trick_winners_points_and_fingerprint(record):
    result = run(record, "--json")
    assert result.exit_code == 0
    assert json.loads(result.stdout)["deals"] == [
        {
            "trick_winners": [trick.leader for trick in (*deal.tricks[1:], deal.trick)],
            "points": list(deal.points),
            "fingerprint": fingerprint(deal.deck, SALT),
        }
        for deal in DEALS
    ]


def test_the_account_has_every_trick_and_the_totals(record):
    result = run(record)
    totals = [sum(deal.points[side] for deal in DEALS) for side in (0, 1)]
    assert result.exit_code == 0
    assert result.stdout.count(" takes ") == 20
    assert f"points {totals[0]}-{totals[1]}." in result.stdout
    assert "Fingerprints checked: 2 of 2." in result.stdout


def test_a_deal_without_a_fingerprint_is_not_counted_as_checked(record):
    record.write_text(record.read_text().replace('"fingerprint"', '"unknown"', 1))
    assert "Fingerprints checked: 1 of 2." in run(record).stdout


@pytest.mark.parametrize(
    ("spoil", "why"),
    [
        (lambda path: path.unlink(), "cannot be read"),
        (lambda path: path.unlink() or path.mkdir(), "cannot be read"),
        (lambda path: path.write_bytes(bytes(range(256))), "not valid JSON"),
        (lambda path: path.write_bytes(b" " * (MAX_BYTES + 1)), "larger than the limit"),
        (
            lambda path: path.write_text(path.read_text().replace("Ac", "A\\nx")),
            "deal 1, deck card",
        ),
    ],
)
@pytest.mark.parametrize("flags", [(), ("--json",)])
def test_a_bad_file_exits_1_with_one_line_on_stderr(record, spoil, why, flags):
    spoil(record)
    result = run(record, *flags)
    assert (result.exit_code, result.stdout) == (1, "")
    [line] = result.stderr.splitlines()
    assert line.startswith(f"{record}: ")
    assert why in line


@pytest.mark.parametrize(("players", "totals"), [(3, 3), (5, 5), (6, 2)])
def test_points_are_by_seat_with_three_and_five_and_by_side_with_six(record, players, totals):
    record.write_text(write_record([(stages(1, players)[-1], SALT)]))
    [deal] = json.loads(run(record, "--json").stdout)["deals"]
    assert (len(deal["points"]), sum(deal["points"])) == (totals, 120)
    assert ("scores" in deal) == (players == 5)
    assert f"points {'-'.join(map(str, deal['points']))}" in run(record).stdout


def test_chiamata_gives_the_caller_the_partner_and_the_scores(record):
    deal = chiamata({1: "Ac 3c Kc Qc Jc 7c 6c 2c"}, "pass 2:71 pass pass pass suit:c")
    while not deal.is_over:
        deal = deal.after(deal.hand(deal.turn)[:1])
    record.write_text(write_record([(deal, SALT)]))
    [result] = json.loads(run(record, "--json").stdout)["deals"]
    assert (result["caller"], result["partner"], result["scores"]) == (1, 1, [-4, 16, -4, -4, -4])
    assert "Seat 1, alone, takes 120 of the 71 promised and wins." in run(record).stdout
