"""A tournament goes on, whoever erases their data and whenever they do."""

import sqlite3
from contextlib import closing

import pytest

from bot.services.maintenance import EVERY_SECONDS, KEPT_SECONDS
from tests.support.club import hand_of, hands_of, said
from tests.support.night import Night, card_of, names
from tests.support.shortcuts import erase, finish_deal, traces

SEEN = "already seen another hand"


async def test_the_final_opens_with_an_erased_winners_seat_away(club):
    night = await Night.open(club, "4 fixed 1", 4, entered=4)
    winners, losers = await night.play_out(night.pairs[0])
    await erase(club, winners[0])

    await night.play_out(next(p for p in night.pairs if p not in (winners, losers)))

    assert "💤 Player" in hand_of(winners[1]).text
    assert not traces(club, winners[0])


async def test_the_spreadsheet_has_an_erased_entrant(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    await erase(club, night.people[0])

    await night.records("CSV")

    sheet = night.organiser.chat.last.document.data.decode()
    assert '"Player","Bruno"' in sheet
    assert "Anna" not in sheet


async def test_a_forfeited_final_is_undone_after_an_erasure(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    await night.forfeit(night.pairs[0])
    await erase(club, night.people[0])

    await night.decide("Undo", "Player & Bruno")

    assert "💤 Player" in hand_of(night.people[1]).text


@pytest.mark.parametrize("how", ["erases", "leaves", "blocks"])
async def test_reentry_is_not_offered_with_a_partner_who_has_gone(club, how):
    night = await Night.open(club, "8 reentry 1", 2, entered=2)
    _, (gone, partner) = await night.play_out(night.pairs[0])
    old = card_of(partner).button("Re-enter with").data

    if how == "erases":
        await erase(club, gone)
    else:
        gone.block() if how == "blocks" else night.group.remove(gone)
        await club.settle()

    assert not any("Re-enter with" in label for label in card_of(partner).labels)
    partner.tap_data(card_of(partner), old)
    await club.settle()
    assert "looking for a partner" in card_of(partner).text


@pytest.mark.parametrize("who", [0, 1])
async def test_open_calls_for_a_substitute_lose_an_erased_name(club, who):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    await call_substitute(night, *night.pairs[0])
    await night.organise("Pairs", "Anna & Bruno", "Replace Anna", "Ask")
    assert len(night.heard("needs a partner")) == 2

    await erase(club, night.people[who])

    name = night.people[who].first_name
    assert [name in call.text for call in night.heard("needs a partner")] == [False, False]


async def test_an_erased_name_leaves_the_disk_even_during_a_backup(club):
    first, second = club.person("Zenobia"), club.person("Quirino")
    first.start(), second.start()
    await club.table("1 duel", people=[first, second])

    def on_disk(name):
        files = club.database.parent.glob(f"{club.database.name}*")
        return any(name in f.read_bytes() for f in files if not f.name.endswith(("shm", "lock")))

    await erase(club, first)
    assert not on_disk(b"Zenobia")

    with closing(sqlite3.connect(club.database)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM people").fetchall()
        await erase(club, second)
        assert said(second.chat, "Your data is erased")
    await club.people(1)
    assert not on_disk(b"Quirino")


async def call_substitute(night, leaver, partner):
    await night.club.say(leaver, night.group, "/leave")
    await night.club.tap(partner, hand_of(partner), "Find a substitute")


async def take_seat(night, person):
    await night.club.say(person, person.chat, "/start")
    return await night.club.tap(person, night.heard("needs a partner")[-1], "Take the seat")


async def test_erasing_shows_no_second_hand_of_a_deal(club):
    night = await Night.open(club, "2 fixed 3", 3, entered=2)
    anna, bruno, carla, _, elena, _ = night.people
    await call_substitute(night, anna, bruno)
    await erase(club, carla)
    assert not traces(club, carla)
    await club.restart()

    assert SEEN in (await take_seat(night, carla)).text
    await take_seat(night, elena)
    assert hands_of(elena)


async def test_someone_erased_may_take_their_own_seat_again(club):
    night = await Night.open(club, "2 fixed 3", 2, entered=2)
    anna, bruno, *_ = night.people
    await call_substitute(night, anna, bruno)
    await erase(club, anna)

    assert "You're in" in (await take_seat(night, anna)).text


@pytest.mark.parametrize("later", [EVERY_SECONDS, KEPT_SECONDS + EVERY_SECONDS])
async def test_erasing_shows_no_second_hand_after_an_undo(club, later):
    night = await Night.open(club, "2 fixed 3", 2, entered=2)
    anna, bruno, carla, _ = night.people
    await night.forfeit(night.pairs[0])
    await erase(club, carla)
    await club.wait(later, leap=True)
    kept = [(None if later > KEPT_SECONDS else carla.id % 251,)]
    assert await club.query("SELECT remainder FROM erased_hands") == kept
    await night.decide("Undo", names((anna, bruno)))
    await call_substitute(night, anna, bruno)

    assert SEEN in (await take_seat(night, carla)).text


async def test_nothing_is_kept_of_an_erased_hand_after_its_deal(club):
    people, _ = await club.table("3")
    await erase(club, people[0])
    assert await club.query("SELECT 1 FROM erased_hands")

    await finish_deal(club)
    await club.restart()

    assert not await club.query("SELECT 1 FROM erased_hands")


async def test_the_way_back_to_the_group_outlasts_the_tournament(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    board = night.board
    await night.play_out(night.pairs[0])

    for person in night.people:
        assert card_of(person).button("Group").url.endswith(f"/{board.id}")
    # Whichever chat is served first: the board is no longer kept up to date by now.
    link = await club.app.runner.read(lambda tx: tx.messages.newest_in(night.group.id, None))
    assert link == board.id
