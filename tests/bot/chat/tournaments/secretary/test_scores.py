from tests.support.cards_night import CardsNight, guest_pairs, with_button
from tests.support.club import hands_of, said
from tests.support.night import DECIDED, SCORES, names

RATINGS = """SELECT first_name, matches, wins, round(mu, 6) FROM standings
    JOIN people ON people.id = person_id WHERE period = '' ORDER BY 1"""


async def report(club, person, score):
    await club.tap(person, with_button(person.chat, "Report the score"), "Report")
    return await club.tap(person, with_button(person.chat, score), score)


async def test_each_typed_line_stands_alone_and_a_name_that_fits_two_gets_buttons(club):
    night = await CardsNight.open(club, "4 league 2 cards", 0)
    await night.add(["Rossi & Neri", "Rossini & Verdi", "Gallo & Costa", "Riva & Serra"])

    answer = await night.type(
        "/result GALLO 2-0 riv\nross 2-1 gallo\nnobody 2-0 riva\n9 2-0\nneri 1-1 riva\nhello"
    )

    assert "1 result entered" in answer
    for words in ("fit no match", "No match is at table 9", "I see no score", "doesn't end on"):
        assert words in answer
    assert await night.count(DECIDED) == 1
    await club.tap(night.organiser, with_button(night.group, "Rossini"), "Rossini")
    await club.tap(night.organiser, with_button(night.group, "Yes"), "Yes")
    assert night.heard("Rossini & Verdi beat Gallo & Costa 2–1")
    assert night.heard("drew with")
    assert "already recorded" in await night.type("/result riva 0-2 gallo")


async def test_a_tables_number_means_the_match_that_was_there_when_it_was_typed(club):
    night = await CardsNight.open(club, "8 fixed 2 cards", 0)
    await night.add(guest_pairs(8))
    await night.answer("1", "Settings", "At the table", "Tables in the room")
    await night.confirm()
    assert list(await night.tables()) == [1]

    answer = await night.type("/result 1 1-1\n1 2-0\n1 2-0")

    assert "can't end level" in answer
    assert await night.count(DECIDED) == 1


async def test_points_are_given_on_the_keypad_and_an_old_button_changes_nothing(club):
    night = await CardsNight.open(club, "2 fixed 500 cards", 0)
    await night.add(guest_pairs(2))
    await night.organise("1 · ", "Keypad")
    pad = with_button(night.organiser.chat, "⌫")
    for key in ("5", "1", "9", "⌫", "1", "Next", "4", "4", "9"):
        await club.tap(night.organiser, pad, key)
    send = pad.button("Send").data
    await club.tap(night.organiser, pad, "Send")

    assert night.heard("511–449")
    assert pad.deleted
    await club.tap_data(night.organiser, pad, send.replace(":449", ":549"))
    assert said(night.organiser.chat, "Correct it to")
    assert sorted(await club.query(SCORES)) == [(449,), (511,)]


async def test_only_an_opponent_confirms_and_only_what_is_still_reported(club):
    night = await CardsNight.open(club, "2 fixed 2 cards", 3, entered=2)
    (anna, bruno), (carla, dario), (elena, _) = night.pairs
    await report(club, anna, "2–0")
    question = with_button(carla.chat, "Confirm")
    old = question.button("Confirm").data
    assert not question.silent

    for other, message in ((bruno, bruno.chat.last), (elena, night.board)):
        await club.tap_data(other, message, old)
    await report(club, bruno, "2–1")
    assert "changed its report" in (await club.tap_data(carla, question, old)).text
    await report(club, carla, "2–1")
    (dispute,) = said(night.organiser.chat, "The score is disputed")
    assert dispute.labels[:2] == ["✅ Anna & Bruno 2–1", "✅ Carla & Dario 2–1"]
    assert await night.phase() == "live"

    await report(club, dario, "1–2")
    assert night.heard("Champions: Anna & Bruno")
    assert dispute.deleted


async def test_a_correction_leaves_the_ratings_as_if_it_had_been_right(new_club):
    found = []
    for first in ("2-0", "0-2"):
        night = await CardsNight.open(club := await new_club(), "3 league 2 cards", 3, entered=3)
        await night.type(f"/result anna {first} carla\ncarla 2-1 elena\nanna 2-1 elena")
        if first == "0-2":
            assert await club.query(RATINGS) != found[0]
            await night.type("/result anna 2-0 carla")
            await club.tap(night.organiser, with_button(night.group, "Yes"), "Yes")
            assert said(night.people[2].chat, "Result corrected")
        assert "Anna & Bruno" in night.heard("Champions")[-1].text
        found.append(await club.query(RATINGS))
    assert found[0] == found[1]
    await club.say(night.people[0], night.people[0].chat, "/stats")
    assert "Won 2–0" in night.people[0].chat.last.text


async def test_a_match_played_on_phones_is_corrected_with_its_ratings(club):
    night = await CardsNight.open(club, "2 fixed 1", 2, entered=2)
    winners, losers = await night.play_out(night.pairs[0])

    await night.type(f"/result {losers[0].first_name} 1-0 {winners[0].first_name}")
    await club.tap(night.organiser, with_button(night.group, "Yes"), "Yes")

    assert f"Champions: {names(losers)}" in night.heard("Champions")[-1].text
    won = {name for name, matches, wins, _ in await club.query(RATINGS) if matches == wins == 1}
    assert won == {person.first_name for person in losers}


async def test_a_score_ends_a_table_on_phones_only_after_a_second_tap(club):
    night = await CardsNight.open(club, "2 fixed 1", 2, entered=2)
    assert "still being played" in await night.type("/result 1 1-0")
    assert await night.phase() == "live"

    await club.tap(night.organiser, with_button(night.group, "Yes"), "Yes")

    assert await night.phase() == "finished"
    assert not hands_of(night.people[0])


async def test_the_room_is_warned_twice_and_a_pause_stops_the_clock(club):
    night = await CardsNight.open(club, "4 fixed 2 cards", 1, entered=1)
    await night.organise("Settings", "At the table", "Length of a round", "20 min")
    await night.add(guest_pairs(3))
    await club.wait(600, leap=True)
    await night.organise("More", "Pause")
    await club.wait(3600, leap=True)
    await night.organise("Resume")
    await club.restart()
    await club.wait(290, leap=True)
    assert not night.heard("Five minutes")

    await club.wait(15, leap=True)
    assert night.heard("Five minutes left at tables 1, 2.")
    assert said(night.people[0].chat, "Five minutes left")
    await night.type("/result 1 2-0")
    await club.wait(300, leap=True)
    assert len(night.heard("Time is up at table 2.")) == 1


async def test_a_match_waits_for_players_at_another_tournaments_table_but_not_all_week(club):
    night = await CardsNight.open(club, "2 fixed 2 cards", 2, entered=2)
    await night.type("/tournament 2 fixed 1")
    await night.enter(*night.pairs)
    assert not hands_of(night.people[0])

    await club.wait(3 * 3600, leap=True)

    await club.wait_for(lambda: hands_of(night.people[0]))


async def test_a_correction_after_the_end_leaves_no_word_of_the_old_champions(club):
    night = await CardsNight.open(club, "2 fixed 2 cards", pairs=0)
    await night.add(["Rossi & Bianchi", "Verdi & Neri"])
    await night.type("/result Rossi 2-1 Verdi")

    await night.type("/result Rossi 1-2 Verdi")
    await club.tap(night.organiser, with_button(night.group, "Yes, correct"), "Yes")

    (podium,) = (m.text for m in night.group.bot_messages if "Champions: Verdi" in m.text)
    assert "🥈 Rossi" in podium
    assert not night.heard("Champions: Rossi")
