from tests.support.club import hand_of
from tests.support.night import Night, card_of, names


async def knocked_out(club, size=8, pairs=3):
    """Anna and Bruno have just lost to Carla and Dario. Elena and Fabio wait for opponents."""
    night = await Night.open(club, f"{size} reentry 1", pairs=pairs, entered=3)
    await night.forfeit(night.pairs[0])
    return night, *night.pairs[0]


async def test_a_beaten_pair_is_offered_its_way_back_with_a_sound(club):
    _, anna, _ = await knocked_out(club)
    card = card_of(anna)
    assert not card.silent
    assert card.labels[0] == "↻ Re-enter with Bruno"
    assert "5 places are left" in card.text
    assert "plays Elena & Fabio at once" in card.text


async def test_it_takes_both_partners(club):
    night, anna, bruno = await knocked_out(club)
    await club.tap(anna, card_of(anna), "Re-enter")
    assert await night.count("entries") == 3
    assert "Waiting for Bruno" in card_of(anna).text
    assert "Anna wants to go again" in card_of(bruno).text

    await club.say(bruno, night.group, "/reenter", reply_to=night.board)
    assert "Elena" in hand_of(anna).text
    assert "Anna & Bruno ↻" in night.board.text


async def test_both_partners_tapping_twice_makes_one_entry(club):
    night, anna, bruno = await knocked_out(club)
    for person in (anna, bruno, anna, bruno):
        person.tap(card_of(person), "Re-enter")
    await club.settle()
    assert (await night.count("entries"), await night.count("invitations")) == (4, 0)


async def test_a_pair_in_play_or_too_late_is_refused_with_the_reason(club):
    night, anna, bruno = await knocked_out(club, size=4, pairs=4)
    carla, stale = night.people[2], card_of(anna).button("Re-enter").data
    await club.say(carla, carla.chat, "/reenter")
    assert "still in the tournament" in carla.chat.last.text

    await night.enter(night.pairs[3])
    assert "The last place has gone" in card_of(bruno).text
    assert not any("Re-enter" in label for label in card_of(bruno).labels + night.board.labels)
    tap = anna.tap_data(card_of(anna), stale)
    await club.settle()
    assert "The last place has gone" in tap.text


async def test_a_player_whose_partner_goes_home_enters_again_with_another(club):
    night, anna, bruno = await knocked_out(club, pairs=4)
    gina = night.people[6]
    await club.tap(anna, card_of(anna), "Re-enter")
    await club.tap(bruno, card_of(bruno), "I'm done")
    assert "Bruno can't play with you" in card_of(anna).text

    await club.tap(gina, night.board, "Any partner")
    await club.tap(anna, card_of(anna), "With Gina")
    assert "Gina & Anna ↻" in night.board.text
    assert card_of(bruno).button("Re-enter").label == "↻ Re-enter"


async def test_a_cap_on_re_entries_is_shown_and_kept(club):
    night, anna, _ = await knocked_out(club)
    await night.organise("Settings", "Registration", "Cap", "1")
    assert "Re-entries you have left: 1" in card_of(anna).text

    await night.reenter(night.pairs[0])
    await night.forfeit(night.pairs[0])
    assert "used all your re-entries" in card_of(anna).text
    await club.say(anna, night.group, "/reenter")
    assert "used all your re-entries" in night.group.last.text


async def test_a_waiting_pair_is_told_what_for_and_how_long(club):
    night, _, _ = await knocked_out(club)
    carla = night.people[2]
    assert "One more pair has to enter" in card_of(carla).text

    await night.reenter(night.pairs[0])
    assert "this match:\nElena & Fabio  0–0  Anna & Bruno" in card_of(carla).text
    assert "About 5 min to wait" in card_of(carla).text


async def test_the_organiser_is_told_when_the_bracket_stops_filling(club):
    night, _, _ = await knocked_out(club)
    await club.wait(181)
    alert = night.organiser.chat.last
    assert "needed to fill the bracket: 5" in alert.text
    assert "Could enter again: Anna, Bruno" in alert.text

    await club.tap(night.organiser, alert, "Close registration")
    assert "Carla & Dario (1) vs Elena & Fabio (0)" in night.panel.text
    assert "Elena & Fabio would be in the final without a win" in night.panel.text
    await club.tap(night.organiser, night.panel, "with byes")
    assert night.playing() == night.pairs[1:]


async def test_a_standstill_that_outlasts_a_pause_is_still_reported(club):
    night, _, _ = await knocked_out(club)
    await night.organise("Pause")
    await club.wait(200, leap=True)
    await night.organise("Resume")
    await club.wait(181, leap=True)
    assert "No match can start" in night.organiser.chat.last.text


async def test_closed_at_17_of_32_the_last_pair_meets_the_one_with_the_fewest_wins(club):
    night = await Night.open(club, "32 reentry 1", pairs=17)
    await night.organise("Pause")  # So that no hands are dealt for the matches settled below.
    await night.enter(*night.pairs[:16])
    # The losing entry, by match. Entry 8 is left waiting with three wins, and entry 10 with one.
    losers = {1: 1, 2: 3, 3: 5, 4: 7, 5: 9, 7: 13, 8: 15, 17: 2, 18: 6, 20: 14, 25: 4}
    for match, loser in losers.items():
        night.organiser.tap_data(night.panel, f"To:1:forfeit:{match}:{loser}:16")
        await club.settle()
    await night.enter(night.pairs[16])
    await night.organise("Close registration", "with byes", "Resume")

    hand = hand_of(night.pairs[16][0])
    assert all(person.first_name in hand.text for person in night.pairs[9])
    assert "Final" not in hand.text
    assert night.pairs[7] not in night.playing()


async def test_a_beaten_semi_finalist_who_enters_again_gives_up_third_place(club):
    night = await Night.open(club, "4 reentry 1", pairs=3)
    await night.organise("Settings", "third place")
    await night.enter(*night.pairs[:2])
    _, losers = await night.play_out(night.pairs[0])
    assert "you give up the match for third place" in card_of(losers[0]).text

    await night.reenter(losers)
    await night.enter(night.pairs[2])
    assert set(night.playing()) == {losers, night.pairs[2]}
    assert f"{names(losers)} ↻" in night.board.text


async def test_the_way_back_is_the_chat_s_last_word_even_if_the_hand_has_to_be_sent_anew(new_club):
    _, anna, bruno = await knocked_out(await new_club(pictures=True))
    assert all(person.chat.last is card_of(person) for person in (anna, bruno))
