"""Erasing what an organiser typed: teams, guests whom no entry shows, the name and the notice."""

from tests.support.cards_night import CardsNight, with_button

TEAMS = "SELECT name FROM teams ORDER BY id"


async def with_teams(club, terms="3 league"):
    night = await CardsNight.open(club, f"{terms} 1 cards", 0)
    await night.add(["Rossi & Bianchi (Zuccone)", "Verdi & Neri (Borgo)", "Gallo & Costa (Borgo)"])
    return night


def is_on_disk(club, name):
    files = club.database.parent.glob(f"{club.database.name}*")
    return any(name.encode() in file.read_bytes() for file in files)


async def test_a_team_is_renamed_and_erased(club):
    night = await with_teams(club)
    assert "Another team has that name" in await night.answer("borgo", "Pairs", "Rossi", "Zuccone")

    await night.answer("<b>Torre", "Pairs", "Rossi", "Zuccone")
    assert "<b>Torre" in await night.type("/standings")

    await night.organise("More", "Call it off", "Yes")
    for label in ("Pairs", "Rossi", "Torre", "Erase", "Yes", "Rossi"):
        await club.tap(night.organiser, night.panel, label)
    assert "✏️ 🚩 Team 1" in night.panel.labels
    assert not is_on_disk(club, "Torre")


async def test_a_team_loses_its_name_once_each_of_its_entries_has_an_erased_guest(club):
    night = await with_teams(club)

    for name in ("Rossi", "Verdi"):
        await night.organise("Pairs", name, f"✏️ {name}", "Erase", "Yes")
    assert await club.query(TEAMS) == [("",), ("Borgo",)]
    assert "Team 1" in await night.type("/standings")
    assert not is_on_disk(club, "Zuccone")

    await night.organise("Pairs", "Costa", "✏️ Costa", "Erase", "Yes")
    assert await club.query(TEAMS) == [("",), ("",)]


async def test_a_person_who_erases_takes_their_own_team_with_them(club):
    night = await CardsNight.open(club, "4 league 1 cards", 1)
    anna = night.people[0]
    await night.add([f"@{anna.username} & Bianchi (Zuccone)", "Verdi & Neri (Borgo)"])

    await club.say(anna, anna.chat, "/privacy")
    for label in ("Erase", "Yes"):
        await club.tap(anna, with_button(anna.chat, label), label)

    assert await club.query(TEAMS) == [("",), ("Borgo",)]


async def test_a_list_that_is_taken_back_takes_its_own_teams_with_it(club):
    night = await CardsNight.open(club, "8 league 1 cards", 1)
    anna, bruno = night.people
    await night.add(["Verdi & Neri (Borgo)"])
    await night.add([f"@{anna.username} & @{bruno.username} (Torre)", "Gallo & Costa (Borgo)"])

    for label in ("Undo", "Yes"):
        await club.tap(night.organiser, with_button(night.group, label), label)

    assert await club.query(TEAMS) == [("Borgo",), ("",)]


async def test_a_withdrawn_entry_keeps_its_names_within_reach_and_returns_to_its_team(club):
    night = await with_teams(club, "8 league")
    await night.decide("Pairs", "Rossi", "Withdraw")

    await night.organise("Pairs", "Rossi")
    assert {"✏️ Rossi", "✏️ 🚩 Zuccone"} <= set(night.panel.labels)

    await night.organise("Pairs", "Rossi", "Restore")
    await night.organise("Pairs", "Rossi")
    assert "✏️ 🚩 Zuccone" in night.panel.labels


async def test_a_guest_who_was_replaced_can_be_erased(club):
    night = await with_teams(club)
    await night.answer("Fontana", "Pairs", "Rossi", "Replace Rossi")
    await night.confirm()

    await night.organise("Pairs", "Fontana", "✏️ Rossi", "Erase", "Yes")

    assert not is_on_disk(club, "Rossi")


async def test_a_guest_who_waits_for_a_partner_can_be_erased(club):
    night = await CardsNight.open(club, "4 fixed 1 cards lot", 0)
    await night.add(["Rossi"])

    await night.organise("Pairs", "✏️ Rossi", "Erase", "Yes")

    assert not is_on_disk(club, "Rossi")


async def test_the_name_and_the_notice_leave_the_disk_when_changed_or_erased_after_the_end(club):
    night = await with_teams(club)
    for name in ("Memorial Pellegrini", "Memorial Fontana"):
        await night.answer(name, "Settings", "Name")
    await night.answer("Ask for Lombardi", "Settings", "Venue and prizes")
    assert not is_on_disk(club, "Pellegrini")
    await night.organise("More", "Call it off", "Yes")

    await club.tap(night.organiser, night.panel, "Erase name and venue")
    assert is_on_disk(club, "Fontana")
    await night.confirm()

    assert not is_on_disk(club, "Fontana")
    assert not is_on_disk(club, "Lombardi")
    await club.tap(night.organiser, night.panel, "Log")
    assert "Fontana" not in night.panel.text
    assert "Name, venue and prizes erased" in night.panel.text
