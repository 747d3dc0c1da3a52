import csv
from io import BytesIO, StringIO
from itertools import product

import pytest
from openpyxl import Workbook

from tests.support.cards_night import CardsNight, guest_pairs, last_file, with_button
from tests.support.club import said

GUESTS = "SELECT first_name FROM people WHERE first_name != '' AND NOT reachable ORDER BY id"


async def test_every_line_is_accounted_for_and_unread_ones_stay_private(club):
    night = await CardsNight.open(club, "8 fixed 1 cards", 0)
    answer = await night.add(
        ["Rossi & <b>Neri", "Gallo 333 1234567", "riva e Verdi", "Verdi / Riva", "@zed & Ugo"]
    )

    assert "2 entries added:\n1. Rossi & <b>Neri" in answer
    assert "Already in, so skipped: Verdi & Riva." in answer
    assert "don't know that username" in answer
    assert "I couldn't read line 2." in answer
    assert "333" not in answer
    assert said(night.organiser.chat, "Line 2, “Gallo 333 1234567”: A name is missing.")
    assert not await club.query("SELECT 1 FROM messages WHERE instr(screen, '1234567')")
    assert not await club.query("SELECT 1 FROM inbox WHERE event NOT NULL")


async def tap_in_group(night, label):
    return await night.club.tap(night.organiser, with_button(night.group, label), label)


async def undo_list(night):
    await tap_in_group(night, "Undo")
    await tap_in_group(night, "Yes")


async def test_undo_first_names_what_goes_and_a_no_keeps_everything(club):
    night = await CardsNight.open(club, "4 fixed 1 cards", 0)
    await night.add(guest_pairs(2))
    await night.add(["Rossi & Neri", "Gallo & Costa"])
    await night.organise("Pairs", "Rossi", "Paid")
    tables = await night.tables()

    await tap_in_group(night, "Undo")

    question = with_button(night.group, "Yes").text
    assert "4 players are taken out:\nRossi, Neri, Gallo, Costa" in question
    assert "The whole draw is wiped" in question
    assert question.count("This match is called off") == 2
    assert "Entries that are paid: 1" in question
    await tap_in_group(night, "No")
    assert await night.tables() == tables
    await undo_list(night)
    assert not await night.tables()


@pytest.mark.parametrize("kind", ["fixed", "league", "swiss"])
async def test_a_yes_does_not_wipe_a_draw_that_was_made_after_the_question(club, kind):
    night = await CardsNight.open(club, f"8 {kind} 1 cards", 0)
    await night.add(guest_pairs(4))
    await tap_in_group(night, "Undo")
    await night.organise("Close registration", "Close registration")

    await tap_in_group(night, "Yes")

    assert "The whole draw is wiped" in with_button(night.group, "Yes").text
    assert len(await night.tables()) == 2


async def test_a_tap_on_fewer_tables_first_names_the_matches_that_lose_theirs(club):
    night = await CardsNight.open(club, "16 fixed 1 cards", 0)
    await night.add(guest_pairs(16))
    tables = await night.tables()

    await night.organise("Settings", "At the table", "Tables in the room", "6")

    assert [n for n, (first, _) in tables.items() if first in night.question.text] == [7, 8]
    assert await night.tables() == tables
    await night.confirm()
    assert len(await night.tables()) == 6


async def test_a_drawn_swiss_enters_those_that_fit_and_asks_about_the_rest(club):
    night, pairs = await CardsNight.open(club, "8 swiss 1 cards", 0), guest_pairs(11)
    await night.add(pairs[:6])
    await night.organise("Close registration", "Close registration")

    answer = await night.add(pairs[6:])

    assert "2 entries added" in answer
    assert "All 8 places are taken. Enter 3 more" in answer
    assert pairs[10] in answer
    await tap_in_group(night, "No")
    assert await night.count("entries") == 8
    assert not await club.query("SELECT 1 FROM messages WHERE instr(screen, ?)", pairs[10][:5])

    await night.add(pairs[6:])
    await club.restart()
    question = with_button(night.group, "Yes")
    for _ in range(2):
        night.organiser.tap(question, "Yes")
    await club.settle()
    assert await night.count("entries") == 11
    assert question.deleted


async def test_a_swiss_never_has_more_than_256_entries(club):
    night = await CardsNight.open(club, "8 swiss 1 singles cards", 1)
    names = ["".join(letters).title() for letters in product("bcdfg", "aeiou", "lmnrt", "aeio")]
    first, second = night.people
    assert "Enter 248 more" in await night.add(names)
    assert "Enter 248 more" in await night.add(names[8:])
    await club.tap(first, night.board, "Register")
    assert await club.query("SELECT 1 FROM invitations")

    await tap_in_group(night, "Yes")

    await club.say(second, night.group, "/register")
    await club.tap_data(night.organiser, night.panel, f"To:1:approve:{first.id}:")
    await night.add(names[300:])
    assert await night.count("entries") == 256
    assert not await club.query("SELECT 1 FROM invitations")


@pytest.mark.parametrize("terms", ["8 fixed", "8 reentry", "8 league", "8 groups", "8 swiss"])
async def test_undo_takes_back_a_list_and_the_draw_that_it_made(club, terms):
    night, pairs = await CardsNight.open(club, f"{terms} 1 cards", 0), guest_pairs(13)
    await night.add(pairs[:3])
    await night.add(pairs[3:8])
    assert len(await night.tables()) == 4

    await undo_list(night)

    assert len(await night.tables()) == ("reentry" in terms)
    assert len(await club.query(GUESTS)) == 6
    await club.restart()
    await night.add(pairs[8:])
    assert len(await night.play_tables(lambda *_: "1-0")) == 4
    late = await club.tap(night.organiser, with_button(night.group, "Undo"), "Undo")
    assert "Too late to undo" in late.text


async def test_a_list_of_people_alone_is_paired_by_lot_and_can_be_taken_back(club):
    night = await CardsNight.open(club, "2 fixed 1 cards lot", 0)
    await night.add(["Rossi"])
    assert "No place is left for: Costa" in await night.add(["Neri", "Verdi", "Gallo", "Costa"])
    assert len(await night.tables()) == 1

    await undo_list(night)

    assert "In the draw for partners: Rossi" in night.board.text


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (("list.txt", b"x" * 2**21), "the limit is 1 MB"),
        (("list.pdf", b"%PDF"), "I read .txt"),
        (("list.xlsx", b"PK\x03\x04 broken"), "damaged"),
        (("list.csv", b";;\n;;"), "is empty"),
    ],
    ids=["big", "pdf", "damaged", "empty"],
)
async def test_a_file_that_cannot_be_read_is_refused_with_the_reason(club, file, words):
    night = await CardsNight.open(club, "4 fixed 1 cards", 0)
    assert words in await night.type("/add", document=file)


async def test_only_an_organiser_adds_and_only_with_real_cards(club):
    night = await CardsNight.open(club, "4 fixed 1", 1)
    assert "only with real cards" in await night.add(guest_pairs(1))
    await night.type("/tournament 4 fixed 1 cards")
    await club.say(night.people[0], night.group, "/add Rossi & Neri")
    assert night.heard("Only the tournament's organiser")
    assert not await club.query(GUESTS)


async def test_the_panel_takes_a_file_of_trios_and_a_member_beside_guests(club):
    night = await CardsNight.open(club, "2 fixed 1 cards trios", 1)
    await night.organise("Add entries")
    trios = "@anna & Niccolò & Neri\r\nGallo & Costa & Riva".encode("cp1252")
    await night.type("", night.organiser.chat, document=("terne.txt", trios))

    anna = night.people[0]
    assert "Anna, Niccolò & Neri" in (await night.tables())[1]
    await club.tap(anna, with_button(anna.chat, "Report"), "Report")
    await club.tap(anna, with_button(anna.chat, "1–0"), "1–0")
    await club.tap(night.organiser, with_button(night.organiser.chat, "✅ Anna"), "✅ Anna")
    assert night.heard("Champions: Anna, Niccolò & Neri")
    assert await night.count("results") == 1


async def test_a_guest_is_entered_again_renamed_and_erased(club):
    night = await CardsNight.open(club, "8 reentry 1 cards", 0)
    await night.add(["Rosi & Neri", "Gallo & Costa"])
    await night.type("/result gallo 1-0 neri")
    await night.organise("Pairs", "Rosi", "Re-enter")
    assert "Rosi & Neri ↻" in night.board.text

    await night.answer("Giovanni Battista Rossi", "Pairs", "Rosi & Neri ↻", "✏️ Rosi")
    assert "Giovanni Battista Rossi & Neri ↻" in night.board.text
    await night.organise("Pairs", "Neri ↻", "✏️ Neri", "Erase", "Yes")
    assert "Rossi & Player ↻" in night.board.text
    assert ("Neri",) not in await club.query(GUESTS)


async def test_the_fee_is_totalled_and_the_notice_stays_text(club):
    night = await CardsNight.open(club, "4 fixed 1 cards", 0)
    await night.add(pairs := guest_pairs(3))
    assert "Send me an amount" in await night.answer("lots", "Settings", "Entry fee")
    await night.type("7,50 euro", night.organiser.chat)
    notice = f"Bar <Sport>\n1st prize: {'a ham, ' * 40}and wine"
    await night.answer(notice, "Settings", "Venue")
    await night.organise("Pairs", "Payments", pairs[0], pairs[2])

    assert "Received: 15\u00a0€\nStill to collect: 7.50\u00a0€" in night.panel.text
    assert f"📌 {notice}\n💶 Each entry pays 7.50\u00a0€" in night.board.text
    await night.records("CSV")
    content = last_file(night.organiser.chat).document.data.decode("utf-8-sig")
    assert [row[-2:] for row in csv.reader(StringIO(content))] == [
        *(["Due (€)", "Received (€)"], ["7.50", "7.50"], ["7.50", "0"], ["7.50", "7.50"]),
        ["22.50", "15"],
    ]

    for typed, shown in (("5 £", "£5"), ("$7.50", "$7.50"), ("chf 10", "10\u00a0CHF")):
        await night.answer(typed, "Settings", "Entry fee")
        assert f"Each entry pays {shown}." in night.board.text


async def test_each_sheet_is_printed(club):
    night = await CardsNight.open(club, "16 fixed 1 cards", 0)
    await night.add(guest_pairs(16))
    for sheet in ("Tables", "Standings", "Bracket"):
        await night.organise("More", "Print", sheet)
        sent = last_file(night.organiser.chat)
        assert sheet in sent.text
        assert sent.document.data.startswith(b"%PDF")


async def is_kept(club, words):
    return bool(await club.query("SELECT 1 FROM messages WHERE instr(screen, ?)", words))


async def test_the_organiser_picks_the_columns_across_a_restart(club):
    night = await CardsNight.open(club, "4 fixed 1 cards", 1)
    content = b"Lupi;Verdi;Neri;333 1234567\nOrsi;Galli;Riva;a@example.org"
    assert "Lupi & Verdi\nOrsi & Galli" in await night.type("/add", document=("a.csv", content))
    assert not await club.query(GUESTS)
    assert not await is_kept(club, "1234567")

    await tap_in_group(night, "Lupi")
    assert "make no entries" in with_button(night.group, "🚩 Lupi").text
    await club.restart()
    await tap_in_group(night, "Neri")
    question = with_button(night.group, "Enter them")
    assert "Verdi & Neri (Lupi)\nGalli & Riva (Orsi)" in question.text
    await club.tap(night.people[0], question, "Enter them")
    assert not await club.query(GUESTS)
    for _ in range(2):
        night.organiser.tap(question, "Enter them")
    await club.settle()

    assert await club.query(GUESTS) == [("Verdi",), ("Neri",), ("Galli",), ("Riva",)]
    assert question.deleted
    assert not await is_kept(club, "Riva")


@pytest.mark.parametrize("ending", ["cancel", "erase", "full"])
async def test_a_question_about_columns_takes_its_names_with_it(club, ending):
    night = await CardsNight.open(club, "2 fixed 1 cards", 0)
    await night.add(["Rossi & Mori"])
    await night.add(["Anna;Verdi;Bruno;Mori"])
    assert await is_kept(club, "Verdi")
    if ending == "cancel":
        await tap_in_group(night, "Cancel")
    elif ending == "erase":
        await night.organise("Pairs", "Rossi", "✏️ Mori", "Erase", "Yes")
    else:
        await night.add(["Galli & Riva"])
    assert not await is_kept(club, "Verdi")


async def test_odd_lines_are_quoted_and_entered_only_on_a_tap(club):
    night = await CardsNight.open(club, "8 singles fixed 1 cards", 0)
    answer = await night.add(["Iscritti:", "Rossi", "Verdi (da confermare)", "Mori", "Galli"])
    assert "3 entries added" in answer
    assert "Taken for a title: “Iscritti:”" in answer
    assert "“Verdi (da confermare)”" in answer
    await night.add(["Riva", "Grazie a tutti"])
    await club.restart()

    question = with_button(night.group, "leave out")
    for _ in range(2):
        night.organiser.tap(question, "➕ Verdi")
    await club.wait(1)
    await tap_in_group(night, "leave out")

    assert [n for (n,) in await club.query(GUESTS)] == ["Rossi", "Mori", "Galli", "Riva", "Verdi"]
    assert await night.count("teams") == 0
    assert not await is_kept(club, "Grazie")


async def test_an_odd_line_is_quoted_when_the_rest_fill_the_tournament(club):
    night = await CardsNight.open(club, "2 fixed 1 cards", 0)
    await night.add([*guest_pairs(2), "Verdi - da definire"])
    assert said(night.organiser.chat, "Line 3, “Verdi - da definire”: It is unlike the rest")


async def test_the_sheet_with_most_entries_is_read_and_the_others_are_named(club):
    night, book, file = await CardsNight.open(club, "4 fixed 1 cards", 0), Workbook(), BytesIO()
    book.active.append(["Un prosciutto"])
    book.create_sheet("Coppie").append(["Rossi", "Neri"])
    book.save(file)
    answer = await night.type("/add", document=("a.xlsx", file.getvalue()))
    assert "I read the sheet “Coppie”, and left out: Sheet." in answer
    assert "1. Rossi & Neri" in answer


async def test_long_names_keep_the_words_that_tell_them_apart(club):
    night = await CardsNight.open(club, "8 singles fixed 1 cards", 0)
    endings = ["Dell'Acqua Rossi", "Dell'Acqua Verdi", "Galli Dell'Acqua", "Mori Dell'Acqua"]
    answer = await night.add([f"Maria Antonietta {ending}" for ending in endings])
    assert answer.split("\n")[1:5] == [
        "1. Maria Antonietta… Rossi",
        "2. Maria Antonietta… Verdi",
        "3. Maria… Galli Dell'Acqua",
        "4. Maria… Mori Dell'Acqua",
    ]
