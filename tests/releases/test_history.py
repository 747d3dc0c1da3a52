"""What schema 4 knew of a tournament's past is carried into its history."""

from bot.services.tournaments.state import TournamentState
from engine.tournament import Status
from tests.releases.saved import RELEASES, open_town

# Gives an entry that has won a match a substitute, as schema 4 did, and logs a deleted entry.
LATER = """
CREATE TEMP TABLE chosen AS SELECT bout_tables.tournament_id, iif(winner, entry_1, entry_0) AS entry
FROM bout_tables JOIN tables ON tables.id = table_id WHERE ending = 'played' LIMIT 1;
UPDATE entry_players SET person_id = (SELECT id FROM people WHERE first_name = 'Wanda')
WHERE (tournament_id, entry_id) IN chosen AND position = 0;
INSERT INTO organiser_actions (tournament_id, person_id, action, entry_id, detail, made_at)
SELECT tournament_id, opener_id, column1, 99, column2, 1
FROM chosen JOIN tournaments ON id = tournament_id, (VALUES ('paid', '✓'), ('withdraw', ''));
"""


async def test_results_substitutes_and_payments_are_recovered(new_club):
    town = await open_town(new_club, RELEASES[0], sql=LATER)
    read, played = town.club.app.runner.read, 0

    for (n,) in await town.club.query("SELECT id FROM tournaments"):
        state = await read(lambda tx, n=n: TournamentState.load(tx, n))
        for match in state.competition.matches.values():
            if match.status is Status.PLAYED:
                played += 1
                for entry in match.entries:
                    side, n = match.side_of(entry), match.position_of(entry)
                    seated = state.table_of(match)
                    seats = await town.club.query(
                        "SELECT person_id FROM seats WHERE table_id = ? AND seat % 2 = ?",
                        seated.table,
                        seated.side_of(entry),
                    )
                    assert set(side.players) == {person for (person,) in seats}
                    assert town["Wanda"].id not in side.players
                    assert match.result.scores[n] == seated.score_of(entry)
                assert match.decided_in

    assert played
    assert (town["Wanda"].id,) in await town.club.query("SELECT joining_id FROM substitutions")
    deleted = "SELECT paid, status, removed FROM entries WHERE id = 99"
    assert await town.club.query(deleted) == [(1, "withdrawn", 1)]
    assert await town.club.query("PRAGMA foreign_key_check") == []
