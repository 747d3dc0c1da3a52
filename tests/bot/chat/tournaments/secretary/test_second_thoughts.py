"""An organiser who taps twice, acts early, or takes something back."""

from tests.support.cards_night import CardsNight, guest_pairs, with_button


async def night_of(club, terms, pairs):
    night = await CardsNight.open(club, f"{terms} cards", pairs=0)
    await night.add(guest_pairs(pairs))
    return night


async def test_two_taps_on_open_registration_open_one_tournament(club):
    night = CardsNight(club, pairs=0)
    await club.say(night.organiser, night.group, "/tournament")
    menu = night.group.last

    for _ in range(2):
        night.organiser.tap(menu, "Open registration")
    await club.settle()

    assert await night.count("tournaments") == 1


async def test_the_room_hears_which_tables_a_correction_stops_after_one_question(club):
    night = await night_of(club, "4 fixed 2", 4)
    first, second = (await night.tables())[1]
    await night.type("/result 1 2-0\n2 2-0")

    question = await night.type(f"/result {first.split()[0]} 0-2 {second.split()[0]}")
    assert "This match is called off" in question
    await club.tap(night.organiser, with_button(night.group, "Yes, correct"), "Yes")

    assert night.heard("The match at table 1 is called off")


async def test_a_guest_takes_a_players_place_and_old_results_keep_the_old_name(club):
    night = await night_of(club, "4 league 2", 4)
    old = (await night.tables())[1][0].split()[0]
    await night.type("/result 1 2-0")

    await night.answer("  Nuovo   Tizio ", "Pairs", old, f"Replace {old}")
    await night.confirm()

    assert night.heard(f"Nuovo Tizio takes over from {old}")
    assert "Nuovo Tizio" in await night.type("/standings")
    assert f"✓ {old}" in await night.type("/bracket")


async def test_calling_a_round_while_the_last_is_unplayed_is_asked_first(club):
    night = await CardsNight.open(club, "4 league 2 cards", pairs=0)
    await night.organise("Settings", "Rounds and standings", "Call each round")
    await night.add(guest_pairs(4))

    await night.organise("Call round 1")
    await night.organise("Call round 2")
    assert "not decided yet: 2" in night.question.text
    assert not night.heard("Round 2 is called")

    await night.confirm()
    assert night.heard("Round 2 is called")


async def test_a_swiss_says_how_many_rounds_it_has(club):
    night = await night_of(club, "10 swiss 2", 8)

    await night.organise("Close registration")
    assert "Rounds in all: 3." in night.panel.text
    await club.tap(night.organiser, night.panel, "Close registration")

    assert "Round 1 of 3" in night.board.text


async def test_an_entry_that_has_gone_is_not_counted_as_unpaid(club):
    night = await night_of(club, "8 fixed 2", 3)
    await night.answer("5", "Settings", "Entry fee")
    await night.decide("Pairs", guest_pairs(1)[0], "Withdraw")

    await night.organise("Pairs")

    assert night.panel.text.count("Paid") == 1
    assert "Paid: 0/2\n💶 Received: 0\u00a0€\nStill to collect: 10\u00a0€" in night.panel.text


async def test_a_long_name_is_kept_whole_or_refused(club):
    night = await night_of(club, "8 fixed 2", 2)
    name = "Trofeo di San Giovanni Battista & amici <2026>"

    await night.answer(name, "Settings", "Name")
    refusal = await night.answer("x" * 61, "Settings", "Name")

    assert "at most 60 characters" in refusal
    assert name in night.board.text


async def test_the_groups_ranking_leads_to_the_tournaments_standings(club):
    night = await night_of(club, "4 league 2", 4)
    await night.type("/classifica")

    await club.tap(night.organiser, night.group.last, "standings")

    assert guest_pairs(1)[0] in night.group.last.text


async def test_a_substitute_with_a_players_name_is_that_player_and_no_namesake(club):
    night = await night_of(club, "4 league 2", 4)
    old, other = (pair.split()[0] for pair in (await night.tables())[1])

    refusal = await night.answer(other.upper(), "Pairs", old, f"Replace {old}")

    assert refusal == f"{other} is already in the tournament."


async def test_a_correction_that_comes_too_late_is_refused_without_a_question(club):
    night = await night_of(club, "4 fixed 2", 4)
    first, second = (pair.split()[0] for pair in (await night.tables())[1])
    await night.type("/result 1 2-0\n2 2-0")
    await night.type("/result 1 2-0 round 2")

    answer = await night.type(f"/result {first} 0-2 {second}")

    assert "Nothing is changed" in answer
    assert "Correct it" not in answer


async def test_a_list_that_is_too_long_is_told_of_the_held_places(club):
    night = await CardsNight.open(club, "4 fixed 2 cards", pairs=0)
    await night.organise("Settings", "Registration", "Held places", "2")

    assert "send those lines again" in await night.add(guest_pairs(3))
    assert "1 entry added" in await night.add(guest_pairs(3)[2:])


async def test_the_button_for_another_tournament_outlasts_a_result(club):
    night = await night_of(club, "4 league 2", 4)
    await night.type("/tournament")

    await night.type("/result 1 2-0")

    assert "➕ New tournament" in night.board.labels
