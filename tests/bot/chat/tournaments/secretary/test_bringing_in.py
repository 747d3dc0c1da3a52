from tests.support.cards_night import guest_pairs, with_button
from tests.support.club import said
from tests.support.regulars import regulars

PAIRS = guest_pairs(24)


async def latest(club):
    async def load(tx):
        return await tx.tournaments.get(await tx.tournaments.last_opened(1))

    return await club.app.runner.read(load)


async def seated(night):
    return {entry for table in (await night.tables()).values() for entry in table}


async def test_last_week_again_without_two_takes_eight_taps_at_most(club):
    night = await regulars(club)
    await night.type("/tournament 12 swiss 1 cards 1 round")
    await night.organise("Settings", "Registration", "Check-in")
    await night.add(PAIRS[:12])
    await night.organise("The door", "All here")
    await night.organise("Start with", "Yes")
    await night.play_all(PAIRS)
    await club.wait(7 * 24 * 3600, leap=True)

    await night.type("/tournament again")
    taps = ("Bring in", PAIRS[2], "▶️", PAIRS[9], "Enter 10", "Start with", "All here", "Yes")
    await night.press(*taps)

    assert len(taps) <= 8
    assert await seated(night) == {*PAIRS[:12]} - {PAIRS[2], PAIRS[9]}


async def test_again_copies_the_settings_and_co_organisers_but_no_date(club):
    night = await regulars(club, 1)
    assert "no tournament yet" in await night.type("/tournament again")
    await night.type("/tournament 8 fixed 2 cards tomorrow 21:00")
    await night.answer("Bar Sport, a ham", "Settings", "Venue")
    await night.answer("7.50", "Settings", "Entry fee")
    await night.add(PAIRS[:2])
    await club.app.runner.run(lambda work: work.tx.followers.appoint(1, night.people[0].id))
    first = await latest(club)
    assert "can't read that time" in await night.type("/tournament again soon")

    await night.type("/torneo ancora")

    second = await latest(club)
    assert second.settings == first.settings.but(starts_at=None)
    assert (second.id, second.co_organisers) == (2, (night.people[0].id,))
    assert not second.competition.entries
    assert "21:30" in await night.type("/tournament again tomorrow 21:30")
    assert (await latest(club)).settings.starts_at == first.settings.starts_at + 1800


async def test_again_offers_the_places_that_a_knock_out_had_before_it_shrank(club):
    night = await regulars(club)
    await night.type("/tournament 32 fixed 1 cards")
    await night.add(PAIRS[:3])
    await night.organise("Close registration", "with byes")
    assert (await latest(club)).settings.size == 4
    await night.play_all(PAIRS)

    await night.type("/tournament again")

    assert (await latest(club)).settings.size == 32


async def test_a_reply_to_an_old_evening_corrects_that_evening(club):
    night = await regulars(club)
    await night.evening(PAIRS[:2])
    over = with_button(night.group, "Another like this")
    await club.wait(30 * 24 * 3600, leap=True)
    await night.evening(PAIRS[:2])

    await night.type(f"/result {PAIRS[1]} 1-0 {PAIRS[0]}", reply_to=over)
    await night.press("Yes, correct", chat=night.group)

    corrected = "SELECT tournament_id FROM organiser_actions WHERE action = 'correct'"
    assert await club.query(corrected) == [(1,)]


async def test_the_buttons_for_again_open_one_tournament_for_two_taps(club):
    night = await regulars(club)
    await night.evening(PAIRS[:2])
    over = with_button(night.group, "Another like this")
    for _ in range(2):
        night.organiser.tap(over, "Another like this")
    await club.settle()
    assert await night.count("tournaments") == 2
    assert not over.deleted

    await club.wait(20)
    await night.type("/tournament new")
    await night.press("Like the last one", chat=night.group)
    assert (await latest(club)).id == 3


async def test_a_final_takes_the_best_two_of_five_evenings_with_no_name_typed(club):
    night = await regulars(club)
    for n in range(5):
        await night.evening([PAIRS[3 * n + k] for k in range(3)], "3 league 1")
    await night.type("/tournament 10 swiss 1 cards")

    await night.press("Bring in", "From…")
    await night.press(*with_button(night.organiser.chat, "Next").labels[1:5], "Next", "2")
    await night.press("Enter 10")

    assert await seated(night) == {PAIRS[3 * n + k] for n in range(5) for k in range(2)}


async def test_two_sections_with_reentry_feed_a_final(club):
    night = await regulars(club)
    aces, bears, cats, dogs, eels, foxes = PAIRS[:6]
    await night.type("/tournament 4 reentry 1 cards")
    await night.add([aces, bears])
    await night.play_all([aces, bears])
    await night.add([bears, cats])
    await night.play_all([aces, bears, cats])

    await night.type("/tournament again")
    await night.add([dogs, eels])
    await night.play_all([dogs, eels])
    await night.add([aces, foxes])
    await night.play_all([aces, dogs, foxes])

    await night.type("/tournament 4 fixed 1 cards")
    await night.press("Bring in", "From…", "⬜", "Next", "2")
    await club.restart()
    # The aces have qualified twice, and the two who are next were both beaten in the first round.
    shortlist = with_button(night.organiser.chat, "Enter 5")
    assert "Level for the last place" in shortlist.text
    assert "There aren't that many places" in (await night.press("Enter 5")).text
    await night.press(eels, "Enter 4")

    assert await seated(night) == {aces, bears, dogs, foxes}
    await night.play_all([foxes, aces, bears, dogs])
    assert night.heard(f"Champions: {foxes}")
    assert await night.count("people") == 1 + 12


async def test_the_best_of_the_season_get_partners_by_lot_and_can_be_taken_back(club):
    night = await regulars(club)
    await night.type("/season new Winter")
    await night.evening(PAIRS[:3], "3 league 1")
    await night.type("/tournament 2 fixed 1 cards")

    await night.press("Bring in", "From…", "season's best", "4")
    assert "drawn by lot" in with_button(night.organiser.chat, "Enter 4").text
    await night.press("1. Baletti")
    assert "without a partner" in (await night.press("Enter 3")).text
    await night.press("1. Baletti", "Enter 4")

    people = {name for entry in await seated(night) for name in entry.split(" & ")}
    assert people == {name for pair in PAIRS[:2] for name in pair.split(" & ")}
    await night.press("Undo this list", "Yes")
    assert not await night.tables()
    assert "Baletti" in await night.type("/season")


async def test_on_phones_those_brought_in_are_invited_and_guests_are_left_out(club):
    night = await regulars(club, 1)
    anna, bruno = night.people
    await night.type("/tournament 4 fixed 1 cards")
    await night.add(["@anna & @bruno", "Rossi & Neri"])
    await night.type("/tournament 4 fixed 1")

    await night.press("Bring in")
    assert "Left out: Rossi, Neri." in with_button(night.organiser.chat, "Invite 1").text
    await night.press("Invite 1")

    assert said(anna.chat, "invited to play, with Bruno")
    assert night.heard("Invited to play: Anna & Bruno.")
    assert not (await latest(club)).competition.entries
    for person in (anna, bruno):
        invited = next(m for m in person.chat.bot_messages if "invited to play" in m.text)
        await club.tap(person, invited, "Register")
    assert set((await latest(club)).competition.live_players) == {anna.id, bruno.id}


async def test_only_an_organiser_brings_in_and_only_from_their_group(club):
    other, night = await regulars(club), await regulars(club, 1)
    await other.evening(PAIRS[4:6])
    await night.evening(PAIRS[:2])
    await night.type("/tournament again")
    await night.press("Bring in")
    shortlist, anna = with_button(night.organiser.chat, "Enter 2"), night.people[0]

    await club.tap_data(night.organiser, shortlist, "TB:3:source:1:1")
    await club.tap_data(anna, anna.chat.last, shortlist.button("Enter 2").data)

    assert not await night.tables()
    await night.press("Enter 2")
    assert await seated(night) == set(PAIRS[:2])
