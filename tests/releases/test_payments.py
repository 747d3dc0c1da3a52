"""Payments that an earlier release ticked."""

from tests.releases.saved import RELEASES, open_town


async def test_a_tick_takes_the_fee_as_it_stands_and_its_taker_from_the_log(new_club):
    town = await open_town(new_club, RELEASES[2], sql="UPDATE tournaments SET fee = 750;")
    payments = await town.club.query(
        "SELECT DISTINCT fee, paid_at NOT NULL, taker_id NOT NULL FROM entries WHERE paid"
    )
    assert payments == [(750, 1, 1)]
