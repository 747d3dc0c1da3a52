import csv
from io import StringIO

from tests.support.night import Night, names


async def test_the_bracket_has_live_scores_and_marks_re_entries_in_text_and_picture(new_club):
    club = await new_club(pictures=True)
    night = await Night.open(club, "8 reentry 2", pairs=3, entered=3)
    await night.forfeit(night.pairs[0])
    await night.reenter(night.pairs[0])
    await club.say(night.people[0], night.group, "/bracket")
    bracket = night.group.last
    assert bracket.photo
    assert "👉 ● Elena & Fabio  0–0  Anna & Bruno ↻" in bracket.text

    await night.to_last_card(2)
    await club.play_card(night.people)
    assert any(f"Fabio  {score}  Anna" in bracket.text for score in ("1–0", "0–1"))


async def test_a_bracket_of_256_is_paged_and_opens_at_the_sender_s_place(new_club):
    club = await new_club(pictures=True)
    night = await Night.open(club, "256 reentry 1", pairs=20)
    for n, person in enumerate(night.people):
        person.first_name = f"{n} {'🃏' * 60}"
    await night.organise("Pause")
    await night.enter(*night.pairs)
    last = night.people[-1]
    await club.say(last, last.chat, "/bracket")
    page = last.chat.last
    assert page.photo
    assert "👉 ● 36 🃏" in page.text
    assert "Part 1 " not in page.text

    await club.tap(last, page, "Last rounds")
    assert "Final" in page.text
    assert page.photo


async def test_the_podium_is_a_picture_too(new_club):
    night = await Night.open(await new_club(pictures=True), "2 fixed 1", pairs=2, entered=2)
    await night.club.play_cards(night.people, 2)
    await night.forfeit(night.pairs[0])
    assert night.group.last.photo
    assert f"🥈 {names(night.pairs[0])}" in night.group.last.text


async def test_results_that_come_together_are_merged_within_the_group_s_limit(new_club):
    club = await new_club(paced=True)
    night = await Night.open(club, "32 reentry 1", pairs=16, entered=16)
    await club.wait(30)
    for match in range(1, 9):
        night.organiser.tap_data(night.panel, f"To:1:forfeit:{match}:{2 * match}:16")
    await club.wait(60)

    results = night.heard(" beat ")
    assert sum(message.text.count(" beat ") for message in results) == 8
    assert len(results) < 8
    assert not club.telegram.refused


async def test_the_spreadsheet_counts_each_person_s_entries_and_keeps_names_as_text(club):
    night = await Night.open(club, "4 reentry 1", pairs=3, entered=3)
    await night.forfeit(night.pairs[0])
    anna, bruno = night.pairs[0]
    anna.first_name, bruno.first_name, bruno.last_name = "=1+1", 'Nicolò "Nico"', "Rossi, Jr@bar.it"
    await night.reenter(night.pairs[0])
    await night.records("CSV")

    content = night.organiser.chat.last.document.data
    assert content.startswith("\ufeff".encode())
    first, _, _, again = csv.DictReader(StringIO(content.decode("utf-8-sig")))
    assert (first["Player 1"], first["Entries by player 1"]) == ("'=1+1", "2")
    assert first["Player 2"] == 'Nicolò "Nico" Rossi, Jr@bar.it'
    assert first["Results"].startswith("Semi-final: Carla & Dario beat")
    assert (first["Re-entry"], again["Re-entry"]) == ("no", "yes")


async def test_someone_who_is_erased_leaves_the_bracket_whole_and_nameless(club):
    night = await Night.open(club, "4 reentry 1", pairs=3, entered=3)
    await night.forfeit(night.pairs[0])
    for person in (night.people[2], night.people[4]):
        await club.say(person, person.chat, "/privacy")
        await club.tap(person, person.chat.last, "Erase")
        await club.tap(person, person.chat.last, "Yes")
    await club.say(night.organiser, night.group, "/bracket")

    assert "& Dario" in night.group.last.text
    assert not {"Carla", "Elena", "Fabio"} & set(night.group.last.text.split())
    assert "2 places left" in night.board.text
