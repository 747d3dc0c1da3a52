from dataclasses import replace

from bot.services import routes
from bot.services.tables.flow import TableDeadline
from storage.deadlines import BACKGROUND
from tests.support.night import Night

CARD_SECONDS = 0.125


async def test_tables_of_computers_take_a_third_of_the_time_and_hold_up_no_other(club, monkeypatch):
    play, cards = routes.DEADLINES[TableDeadline.COMPUTER], []

    async def play_slowly(work, deadline):
        cards.append(replace(deadline, due_at=work.now - deadline.due_at))
        club.clock.move_to(club.clock.time + CARD_SECONDS)
        await play(work, deadline)

    night = await Night.open(club, "32 fixed 1", 2, entered=2)
    await night.organise("Close", "🤖")
    monkeypatch.setitem(routes.DEADLINES, TableDeadline.COMPUTER, play_slowly)

    await club.wait(6)
    alone = [card for card in cards if card.detail == BACKGROUND]
    assert 14 <= len(alone) <= 6 / 3 / CARD_SECONDS + 1
    assert len({card.subject for card in alone}) >= 14

    await club.play_cards(night.people, 4)
    lateness = [card.due_at for card in cards if card.detail != BACKGROUND]
    assert max(lateness) <= 2 * CARD_SECONDS
