"""Check-in, payments, co-organisers, and where the panel stays."""

import csv
from io import StringIO

import pytest

from tests.support.cards_night import CardsNight, guest_pairs, last_file
from tests.support.club import hands_of
from tests.support.night import Night, card_of
from tests.support.shortcuts import erase

CHECK_IN = ("Settings", "Registration", "Check-in")
START = ("Start with those here", "Yes, start")


def words(message):
    return message.text.replace("\u00a0", " ")


async def at_the_door(club, arguments, pairs, people=0):
    night = await CardsNight.open(club, f"{arguments} cards", people)
    await night.organise(*CHECK_IN)
    await night.add(pairs)
    return night


async def test_the_menu_turns_check_in_on_for_real_cards_and_typing_does_not(club):
    night = await CardsNight.open(club, "4 fixed 1 cards", 0)
    assert "🙋 I'm here" not in night.board.labels
    await night.type("/tournament 8 cards")
    await club.tap(night.organiser, night.group.last, "Open registration")
    assert "🙋 I'm here" in night.board.labels


@pytest.mark.parametrize("kind", ["league", "groups", "swiss"])
async def test_places_are_added_at_the_door_when_more_come_than_were_expected(club, kind):
    pairs = guest_pairs(10)
    night = await at_the_door(club, f"8 {kind} 1", pairs[:8])
    await night.organise("Settings", "Registration", "Places: 8", "12")
    too_few = night.panel.button("9").data
    assert "2 entries added" in await night.add(pairs[8:])

    await club.tap_data(night.organiser, night.panel, too_few)
    await night.organise("Settings", "Registration", "Places: 12")
    assert night.panel.labels[:3] == ["10", "11", "• 12 •"]

    await night.organise("The door", "All here")
    await night.organise(*START)
    assert "10 pairs" in night.board.text


@pytest.mark.parametrize("kind", ["8 fixed", "8 reentry", "8 league", "8 groups", "8 swiss"])
async def test_a_full_list_waits_and_its_start_can_be_taken_back(club, kind):
    night = await at_the_door(club, f"{kind} 1", pairs := guest_pairs(8))
    assert await night.count("matches") == 0
    await night.organise("Start with those here")
    assert "Here: 0 of 8\nThis tournament needs at least" in night.panel.text
    await night.organise("The door", "All here", "All paid", pairs[0], pairs[2])
    await night.organise("Start with those here")
    assert f"left out:\n{pairs[0]}\n{pairs[2]}\n" in night.panel.text
    await club.tap(night.organiser, night.panel, "Yes, start")
    seated = {pair for table in (await night.tables()).values() for pair in table}
    assert seated
    assert seated.isdisjoint([pairs[0], pairs[2]])

    await night.organise("Undo", "Start with those here", "Yes")
    assert await night.count("matches") == 0
    await night.organise("The door")
    assert "Here: 6 of 8\nPaid: 8/8" in night.panel.text
    await night.organise("The door", "All here")
    await night.organise(*START)
    assert len(await night.tables()) == 4


async def test_a_knock_out_that_shrank_gets_its_places_back(club):
    night = await at_the_door(club, "8 fixed 1", pairs := guest_pairs(5))
    await night.organise("The door", pairs[0], pairs[2])
    await night.organise(*START, "Undo", "Start with those here", "Yes")
    assert "5 of 8" in night.board.text


async def test_one_tap_for_all_takes_back_only_its_own_ticks(club):
    night = await at_the_door(club, "4 league 1", pairs := guest_pairs(3))
    await night.organise("The door", pairs[0], "All paid")
    assert "Here: 1 of 3\nPaid: 1/3" in night.panel.text  # The absent have not paid.
    await club.wait(5)
    await night.organise("The door", "All here", "All paid")
    assert "Here: 3 of 3\nPaid: 3/3" in night.panel.text
    await night.organise("The door", "Not all paid", "Not all here")
    assert "Here: 1 of 3\nPaid: 1/3" in night.panel.text


async def test_players_check_in_and_the_starting_time_only_reminds(club):
    night = await Night.open(club, "4 fixed 1 09:30", 3)
    await night.organise(*CHECK_IN)
    await night.enter(*night.pairs)
    (anna, bruno), (carla, _), (elena, _) = night.pairs
    assert "Tap Register" in (await club.tap(night.organiser, night.board, "I'm here")).text
    await club.tap(anna, night.board, "I'm here")
    assert "✅ Here" in card_of(bruno).labels
    for person in (carla, elena):
        await club.tap(person, card_of(person), "I'm here")
    await club.wait(1801, leap=True)
    assert not hands_of(anna)

    await club.tap(night.organiser, night.organiser.chat.last, "Start with those here")
    unseen = night.panel.button("Yes, start").data
    await club.tap(elena, card_of(elena), "✅ Here")
    assert "moved on" in (await club.tap_data(night.organiser, night.panel, unseen)).text
    await club.tap(night.organiser, night.panel, "Yes, start")
    assert night.playing() == night.pairs[:2]
    assert "You had not checked in" in card_of(elena).text


async def test_partners_are_drawn_among_those_who_are_here(club):
    night = await at_the_door(club, "4 fixed 1 lot", ["Ada", "Bice", "Ciro", "Dino", "Elio"])
    await night.organise("The door", "All here", "Bice")
    await night.organise(*START)
    (table,) = (await night.tables()).values()
    assert sorted(" & ".join(table).split(" & ")) == ["Ada", "Ciro", "Dino", "Elio"]
    await night.organise("Undo", "Start with those here", "Yes", "The door")
    assert "⬜ Bice" in night.panel.labels


@pytest.mark.parametrize("kind", ["mixer", "chiamata"])
async def test_people_who_come_alone_start_without_the_absent(club, kind):
    night = await at_the_door(club, f"6 {kind} 5", ["Ada", "Bice", "Ciro", "Dino", "Elio", "Febo"])
    await night.organise("The door", "All here", "Bice")
    await night.organise(*START)
    tables = await night.type("/tables")
    assert "Table 1" in tables
    assert "Bice" not in tables


async def test_turning_check_in_off_draws_a_full_list(club):
    night = await at_the_door(club, "4 fixed 1", guest_pairs(4))
    await night.organise(*CHECK_IN)
    assert len(await night.tables()) == 2


async def test_a_payment_keeps_its_amount_unless_the_fee_was_a_mistake(club):
    night = await CardsNight.open(club, "8 league 1 cards", 0)
    pairs = guest_pairs(6)
    await night.add(pairs[:5])
    await night.organise("Pairs", "Payments", "All paid")
    await night.answer("7.50", "Settings", "Entry fee")
    await night.answer("10", "Settings", "Entry fee")
    assert "Entries that stay at 7.50 €: 5." in words(night.panel)
    await night.add(pairs[5:])
    await night.decide("Pairs", pairs[0], "Withdraw")
    await night.organise()
    totals = "Received: 37.50 €\nOf that, from those who left: 7.50 €\nStill to collect: 10 €"
    assert totals in words(night.panel)

    await night.organise("Pairs", "Payments", pairs[0])
    assert f"{pairs[1]} · 💶 7.50 € · 09:00 · Olivia" in words(night.panel)
    await night.organise("Settings", "Entry fee", "10", "was a mistake", "Back")
    assert "Received: 40 €\nStill to collect: 10 €" in words(night.panel)
    await night.records("Log")
    assert f"Refund · {pairs[0]} · 7.50 €" in words(night.panel)
    assert "Fee corrected · 7.50 € → 10 €" in words(night.panel)


async def appoint(night, person):
    person.start(night.board.button("⚙️").url.partition("?start=")[2])
    await night.club.settle()
    assert "Only the tournament's organiser" in person.chat.last.text
    await night.organise("Settings", "Co-organisers", person.first_name)


async def test_a_co_organiser_runs_it_until_removed_and_appoints_nobody(club):
    night = await at_the_door(club, "4 league 1", guest_pairs(3), people=1)
    anna, bruno = night.people
    for person in night.people:
        await appoint(night, person)
    for label in ("The door", "All paid", "Back", "Settings", "Co-organisers"):
        await club.tap(anna, anna.chat.last, label)
    assert "Only whoever opened" in (await club.tap(anna, anna.chat.last, "Bruno")).text
    await night.organise("The door")
    assert "09:00 · Anna" in night.panel.text

    await night.organise("Settings", "Co-organisers", "✅ Bruno")
    assert not any(message.labels for message in bruno.chat.bot_messages[1:])
    await club.say(bruno, night.group, "/add Neri & Verdi")
    assert "Only the tournament's organiser" in night.group.last.text

    await erase(club, anna)
    await night.organise("The door")
    assert "Anna" not in night.panel.text
    assert "Paid: 3/3" in night.panel.text
    assert await night.count("followers WHERE appointed") == 0


async def test_the_panel_stays_last_and_shows_what_is_needed_then(club):
    night = await at_the_door(club, "22 swiss 1", guest_pairs(22))
    chat = night.organiser.chat
    await night.organise("Tables in the room", "12")
    assert {"🚪 The door", "Tables in the room: 12", "🔔 Start with those here"} < {
        *chat.last.labels
    }
    await night.organise("The door", "All here", "Back", *START)
    assert {"↩️ Undo", "🖨 Print", "📺 Wall page"} < {*chat.last.labels}
    assert len(chat.last.labels) == 12
    assert "Table 11" in chat.last.text
    assert "More tables, under Results: 6." in chat.last.text

    assert "99" in await night.type("/result 99 1-0", chat)
    assert "🖨 Print" in chat.last.labels
    await night.organise("Print", "Tables")
    assert chat.bot_messages[-2].document
    assert chat.last is night.panel
    assert sum("‹ Back" in message.labels for message in chat.bot_messages) == 1


async def test_a_festival_with_no_shows_late_payers_and_a_co_organiser(club):
    night = await CardsNight.open(club, "24 swiss 3 cards 22/01/2027 21:00", 1)
    olivia, (anna, _) = night.organiser, night.people
    await night.organise(*CHECK_IN)
    await night.answer("100", "Settings", "Entry fee")
    pairs = guest_pairs(23)
    form = ["Timestamp,Your name,Your partner's name"]
    form += (f"2027/01/14 10:{n:02}:00,{pair.replace(' & ', ',')}" for n, pair in enumerate(pairs))
    await night.organise("Add entries")
    await night.type("/add", olivia.chat, document=("form.csv", "\n".join(form).encode()))
    assert "🚪 The door" in olivia.chat.last.labels
    await night.organise("Settings", "Entry fee", "10\u00a0€", "was a mistake")
    await appoint(night, anna)
    await club.wait((7 * 24 + 11) * 3600, leap=True)

    no_shows, late_payers, overlooked = pairs[:4], pairs[4:6], pairs[6]
    await night.organise("The door", "All here")
    for pair in (*no_shows, *late_payers, overlooked):
        await night.tap_listed(pair, "The door")
    await night.organise("The door", "All paid")
    await night.organise(*START, "Undo", "Start with those here", "Yes")
    await night.tap_listed(overlooked, "The door")
    await night.organise("The door", "All paid")
    for pair in late_payers:
        await night.tap_listed(pair, "The door")
    await night.organise(*START)
    assert "Received: 170 €\nStill to collect: 20 €" in words(night.panel)

    for number in range(5):
        tables = await night.tables()
        assert len(tables) == 9
        await club.wait(181, leap=True)
        for person, half in ((olivia, [*tables][:5]), (anna, [*tables][5:])):
            await club.say(person, person.chat, "/result " + "\n".join(f"{n} 3-1" for n in half))
            assert person.chat.last.text.startswith("🏆")
        if number == 0:
            await night.decide("Results", "Correct", tables[9][0].split()[0], "Not played")
            assert [*(await night.tables()).values()] == [tables[9]]
            await night.play_tables(lambda *_: "1-3")
        if number == 1:
            await club.restart()
            for pair in late_payers:
                await night.tap_listed(pair, "Pairs", "Payments")
    assert await night.phase() == "finished"

    await night.records("CSV")
    content = last_file(olivia.chat).document.data.decode("utf-8-sig")
    *rows, total = csv.DictReader(StringIO(content))
    assert [*total] == [
        *("Entry", "Place", "Player 1", "Player 2", "Status", "Wins", "Score for", "Score against"),
        *("Results", "Paid", "Paid at", "Taken by", "Due (€)", "Received (€)"),
    ]
    assert (total["Due (€)"], total["Received (€)"]) == ("190", "190")
    absent = [f"{row['Player 1']} & {row['Player 2']}" for row in rows if row["Status"] == "absent"]
    assert absent == no_shows
    assert sorted(int(row["Place"]) for row in rows if row["Place"]) == [*range(1, 20)]
