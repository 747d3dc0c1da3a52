from bot.services import routes
from bot.services.tables.flow import TableDeadline
from bot.services.tournaments.advance import apply
from bot.services.tournaments.lifecycle import computer_pair
from storage.deadlines import BACKGROUND
from tests.support.night import Night

CARD_SECONDS = 0.125


async def test_tables_of_computers_take_a_third_of_the_time_and_hold_up_no_other(club, monkeypatch):
    play, cards = routes.DEADLINES[TableDeadline.COMPUTER], []

    async def play_slowly(work, deadline):
        cards.append((deadline, work.now - deadline.due_at))
        club.clock.move_to(club.clock.time + CARD_SECONDS)
        await play(work, deadline)

    async def enter_computers(work):
        for pair in map(computer_pair, range(29)):
            tournament = await work.tx.tournaments.get(1)
            await apply(work, tournament, tournament.competition.enter(pair, work.random))

    night = await Night.open(club, "64 reentry 1", 1, entered=1)
    await club.app.runner.run(enter_computers)
    await club.settle()
    monkeypatch.setitem(routes.DEADLINES, TableDeadline.COMPUTER, play_slowly)

    await club.wait(6)
    alone = [card for card, _ in cards if card.detail == BACKGROUND]
    assert 14 <= len(alone) <= 6 / 3 / CARD_SECONDS + 1
    assert len({card.subject for card in alone}) >= 14

    await club.play_cards(night.people, 3)
    lateness = [late for card, late in cards if card.detail != BACKGROUND]
    assert max(lateness) <= 2 * CARD_SECONDS
