"""Results, calls and withdrawals that are taken back, and slips that are asked about first."""

from tests.bot.chat.tournaments.secretary.test_scores import RATINGS, report
from tests.bot.chat.tournaments.secretary.test_second_thoughts import night_of
from tests.support.cards_night import CardsNight, guest_pairs, with_button
from tests.support.club import hands_of, said
from tests.support.night import DECIDED, SCORES, Night


def first_name(pair):
    return pair.split()[0]


async def not_played(night, match):
    return await night.organise("Results", "Correct", match, "Not played")


async def test_not_played_shows_what_else_goes_and_puts_the_match_back_at_a_table(club):
    night = await night_of(club, "4 fixed 2", 4)
    semi_final = (await night.tables())[1]
    await night.type("/result 1 2-0\n2 2-0")

    await not_played(night, first_name(semi_final[0]))
    assert "This match is called off" in night.question.text
    assert await night.count(DECIDED) == 2
    await club.restart()
    question = night.question
    yes = question.button("Yes").data
    await night.confirm()

    assert list((await night.tables()).values()) == [semi_final]
    assert night.heard("Not played")
    await night.type("/result 1 2-1 round 1")
    await club.tap_data(night.organiser, question, yes)
    assert await night.count(DECIDED) == 2


async def test_not_played_is_refused_by_a_later_result_and_reopens_a_finished_tournament(club):
    night = await night_of(club, "4 fixed 2", 4)
    winner, loser = (await night.tables())[1]
    await night.type("/result 1 2-0\n2 2-0")
    (final,) = await night.play_tables(lambda *_: "2-1")

    await club.tap(night.organiser, night.panel, "Results")
    await club.tap(night.organiser, night.panel, first_name(loser))
    refusal = await club.tap(night.organiser, night.panel, "Not played")
    assert "a later match has a result" in refusal.text
    assert all(pair in refusal.text for pair in final)

    for label in ("Back", "2–1", "Not played"):
        await club.tap(night.organiser, night.panel, label)
    await night.confirm()
    assert await night.phase() == "live"
    assert list((await night.tables()).values()) == [final]
    assert winner in final


async def test_not_played_on_phones_takes_back_the_ratings_and_deals_afresh(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    await night.play_out(night.pairs[0])
    assert await club.query(RATINGS)

    for label in ("Results", "–", "Not played"):
        await club.tap(night.organiser, night.panel, label)
    await night.confirm()
    await club.restart()

    assert not [row for row in await club.query(RATINGS) if row[1]]
    assert await night.count("tables") == 2
    await night.play_out(night.pairs[0])
    assert [row[1] for row in await club.query(RATINGS)] == [1] * 4


async def test_not_played_takes_back_the_swiss_round_that_it_led_to(club):
    night = await night_of(club, "4 swiss 2", 4)
    matches = await night.play_tables(lambda *_: "2-0")

    await not_played(night, first_name(matches[0][0]))
    assert night.question.text.count("called off") == 2
    await night.confirm()

    assert list((await night.tables()).values()) == matches[:1]


async def test_undo_offers_the_latest_result_from_a_table(club):
    night = await night_of(club, "4 league 2", 4)
    latest = (await night.tables())[1]
    await night.type("/result 2 2-0\n1 2-1")

    await night.decide("Undo", latest[0])

    assert sorted(await club.query(SCORES)) == [(0,), (2,)]


async def called_on_phones(club):
    night = await Night.open(club, "4 league 1 singles", pairs=2)
    await night.organise("Settings", "Rounds and standings", "Call each round")
    for person in night.people:
        await club.say(person, night.group, "/register")
    await night.organise("Call round 1")
    return night


async def test_a_call_is_taken_back_with_its_tables_until_a_card_is_played(club):
    night = await called_on_phones(club)
    assert all(map(hands_of, night.people))

    await night.decide("Undo", "The call of round 1")
    assert night.heard("Round 1 is no longer called")
    assert not any(map(hands_of, night.people))

    await night.organise("Call round 1")
    await club.play_card(await night.seated_at(3))
    refusal = await night.organise("Undo", "The call of round 1")
    assert "has a result or a card" in refusal.text


async def test_a_call_that_its_date_made_is_taken_back_too(club):
    night = await CardsNight.open(club, "4 league 2 cards", pairs=0)
    await night.organise("Settings", "Rounds and standings", "Call each round")
    await night.add(guest_pairs(4))
    await night.answer("23:00", "Settings", "Rounds and standings", "Round dates", "Round 1")
    await club.wait(14 * 3600, leap=True)
    assert await night.tables()

    await night.decide("More", "Undo", "The call of round 1")

    assert not await night.tables()


async def test_guests_who_withdrew_from_a_swiss_get_their_entry_back_with_its_wins(club):
    night = await night_of(club, "8 swiss 2", 8)
    winner = (await night.play_tables(lambda *_: "2-0"))[0][0]
    await night.decide("Pairs", winner, "Withdraw")
    statuses = "SELECT status, count(*) FROM entries GROUP BY 1 ORDER BY 1"

    await night.add([winner])
    await club.tap(night.organiser, with_button(night.group, "Undo this list"), "Undo")
    await club.tap(night.organiser, with_button(night.group, "Yes"), "Yes")
    assert await club.query(statuses) == [("entered", 7), ("withdrawn", 1)]

    await night.add([winner.upper()])
    assert await club.query(statuses) == [("entered", 8)]
    assert night.heard(f"In from the next round: {winner}")
    await night.play_tables(lambda *_: "2-0")
    assert winner in sum((await night.tables()).values(), ())
    assert f"{winner} · 1/2" in await night.type("/standings")


async def test_a_player_who_withdrew_from_a_swiss_and_registers_again_has_one_entry(club):
    night = await CardsNight.open(club, "4 swiss 2 singles cards", pairs=2)
    for person in night.people:
        await club.say(person, night.group, "/register")
    await night.decide("Players", "Anna", "Withdraw")

    await club.say(night.people[0], night.group, "/register")
    await night.organise("To approve", "Anna")

    assert await club.query("SELECT status FROM entries") == [("entered",)] * 4


async def test_a_word_typed_on_the_replace_page_takes_no_seat_without_a_yes(club):
    night = await night_of(club, "4 league 2", 4)
    people = await night.count("people")

    asked = await night.answer("annulla", "Pairs", "Baletti", "Replace Baletti")
    assert "Shall “annulla” take over from Baletti?" in asked
    await club.tap(night.organiser, night.question, "No")

    assert await night.count("people") == people
    assert not await club.query("SELECT 1 FROM messages WHERE screen LIKE '%annulla%'")


async def test_an_organisers_bare_score_in_private_is_a_result_and_a_players_is_not(club):
    night = await CardsNight.open(club, "4 league 2 cards", pairs=1, entered=1)
    await night.add(guest_pairs(3))
    anna, line = night.people[0], "Anna 2-1 Baletti"

    await club.say(anna, anna.chat, line)
    assert "1 result" not in await night.type("buonasera", night.organiser.chat)
    assert await night.count(DECIDED) == 0

    await night.organise("1 · ")
    assert "two whole numbers" in await night.type(line, night.organiser.chat)

    await club.wait(600, leap=True)
    assert "1 result entered" in await night.type(line, night.organiser.chat)


async def test_both_sides_of_a_dispute_are_told_the_ruling(club):
    night = await CardsNight.open(club, "2 fixed 2 cards", pairs=2, entered=2)
    await report(club, night.pairs[0][0], "2–0")
    await report(club, night.pairs[1][0], "2–1")

    await club.tap(night.organiser, with_button(night.organiser.chat, "✅ Anna"), "✅ Anna")

    for person in night.people:
        (ruling,) = said(person.chat, "The disputed score is settled")
        assert "2–0" in ruling.text or "0–2" in ruling.text


async def test_with_two_tournaments_news_names_its_own(club):
    night = await night_of(club, "4 league 2", 4)
    assert "🏆" not in said(night.group, "Every place is taken")[0].text
    await night.type("/tournament 8 swiss 2 cards")

    await night.type("/result 1 2-0")

    assert said(night.group, " beat ")[-1].text.startswith("🏆 League")


async def test_settings_and_the_preview_of_closing_say_how_many_groups_are_drawn(club):
    night = await night_of(club, "16 groups 2", 11)

    await night.organise("Settings", "Rounds and standings")
    assert "Number of groups: 3 now, 4 if full" in night.panel.labels
    await night.organise("Close registration")
    assert "Groups: 3." in night.panel.text


async def test_a_correction_tapped_long_after_its_page_was_opened_is_asked_about(club):
    night = await night_of(club, "4 league 2", 4)
    await night.type("/result 1 2-0")
    await night.organise("Results", "Correct", "2–0")
    await club.wait(600, leap=True)

    await club.tap(night.organiser, night.panel, "2–1")
    assert sorted(await club.query(SCORES)) == [(0,), (2,)]
    await night.confirm()
    assert sorted(await club.query(SCORES)) == [(1,), (2,)]


async def test_an_unanswered_score_question_lapses_and_keeps_its_line_in_sight(club):
    night = await night_of(club, "4 league 2", 4)
    await night.type("/result 1 7-0")
    question = with_button(night.group, "Yes")
    await club.wait(3600, leap=True)

    await club.tap(night.organiser, question, "Yes")

    assert await night.count(DECIDED) == 0
    assert "7–0" in question.text
    assert not question.labels


async def test_typing_fewer_tables_is_asked_about_as_tapping_is(club):
    night = await night_of(club, "4 league 2", 4)

    asked = await night.answer("1", "Settings", "At the table", "Tables in the room")
    assert "Use fewer tables?" in asked
    assert len(await night.tables()) == 2
    await night.confirm()
    assert len(await night.tables()) == 1
