"""Tournaments that an earlier release counted as idle."""

from tests.releases.saved import open_town, schemas_4_and_5
from tests.support.club import said

DAY = 24 * 3600
STALLED = """(SELECT max(tournaments.id) FROM tournaments JOIN groups ON groups.id = group_id
    WHERE title = 'Stalled')"""
GIVEN_UP = f"""
    UPDATE tournaments SET phase = 'cancelled', ended_at = opened_at WHERE id = {STALLED};
    DELETE FROM deadlines WHERE subject = {STALLED} AND kind LIKE 'tournament%';
    UPDATE entries SET paid = 1 WHERE tournament_id = {STALLED};"""
CALLED_OFF = f"""INSERT INTO organiser_actions (tournament_id, person_id, action, detail, made_at)
    SELECT id, opener_id, 'cancel', '', opened_at FROM tournaments WHERE id = {STALLED};"""

pytestmark = schemas_4_and_5


async def test_one_that_it_cancelled_for_that_is_offered_to_its_organiser(new_club, release):
    town = await open_town(new_club, release, sql=GIVEN_UP)
    name = await town.value(
        "SELECT first_name FROM people JOIN tournaments ON opener_id = people.id "
        f"WHERE tournaments.id = {STALLED}"
    )
    (offer,) = said(town[name].chat, "put aside")

    await town.club.tap(town[name], offer, "Take it up again")

    assert await town.newest("tournaments", "Stalled", "phase") == "live"


async def test_one_that_its_organiser_cancelled_is_not(new_club, release):
    town = await open_town(new_club, release, sql=GIVEN_UP + CALLED_OFF)

    assert await town.newest("tournaments", "Stalled", "cancellation") == "organiser"


async def test_the_time_between_two_releases_does_not_count(new_club, release):
    earlier = f"""UPDATE hearing SET heard_at = heard_at - {30 * DAY};
        UPDATE deadlines SET due_at = due_at - {30 * DAY} WHERE kind = 'tournament_expiry';"""

    town = await open_town(new_club, release, sql=earlier)

    assert await town.newest("tournaments", "Stalled", "phase") == "live"
