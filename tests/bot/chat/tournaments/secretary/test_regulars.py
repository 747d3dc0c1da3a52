import pytest

from bot.services.people import ranking
from bot.services.tournaments.known_names import KnownNames
from storage.people.guests import Regular
from tests.support.cards_night import with_button
from tests.support.club import said
from tests.support.regulars import regulars

GUESTS = "SELECT first_name FROM people WHERE first_name != '' AND id >= 1 << 53 ORDER BY id"
FOUR = ["Rossi & Neri", "Gallo & Costa"]


async def guests_of(club):
    return [name for (name,) in await club.query(GUESTS)]


async def as_of_an_earlier_release(club, sql=()):
    async def change(work):
        edition = "UPDATE tournaments SET settings = json_set(settings, '$.edition', 1)"
        for each in (edition, "UPDATE competitions SET stamp = random()", *sql):
            await work.tx.people._run(each)

    await club.app.runner.run(change)


@pytest.mark.parametrize(
    ("known", "typed", "is_same", "is_slip"),
    [
        ("Niccolò De Luca", "DELUCA  niccolo", True, False),
        ("D'Angelo", "d’angelo", True, False),
        ("Łukasz", "Lukasz", True, False),
        ("王伟", "王薇", False, True),
        ("Mario Rossi", "Rosi Mario", False, True),
        ("Mario Rossi", "Nario Rossi", False, True),
        ("Neri", "Nrei", False, True),
        ("Neri", "Nerii", False, True),
        ("Marco", "Mauro", False, False),
        ("Mario", "Moira", False, False),
    ],
)
def test_a_name_is_the_same_or_a_slip_or_neither(known, typed, is_same, is_slip):
    names = KnownNames([Regular(1, known)])
    assert names.called(typed) == [1] * is_same
    assert list(names.slips([Regular(2, typed)])) == [(2, 1)] * is_slip


async def test_a_group_remembers_its_own_guests_and_ranks_them(club):
    night, other = await regulars(club), await regulars(club)
    await night.evening(["Mario Rossi & Cantù", "Gallo & Costa"])
    await night.type("/tournament 2 fixed 1 cards")
    assert "Mario Rossi & Cantù" in await night.add(["rossi  MARIO & Cantu", "Costa & Gallo"])
    await night.play_all(["Mario", "Costa"])

    assert len(await guests_of(club)) == 4
    standings, _, honours = await night.totals()
    assert standings[0][:4] == ("Cantù", "", 2, 2)
    assert ("Mario Rossi", "", 2, 2, 0) in honours
    assert "Mario Rossi" in await night.type("/stats")
    await other.evening(FOUR)
    assert len(await guests_of(club)) == 8


async def test_an_earlier_releases_guests_are_known_but_its_matches_are_not_ranked(club):
    night = await regulars(club)
    await night.type("/tournament 2 fixed 1 cards")
    await night.add(FOUR)
    await as_of_an_earlier_release(club)
    await night.play_all(FOUR)
    assert await night.totals() == [[], [], []]

    await night.evening(FOUR)

    assert len(await guests_of(club)) == 4
    assert (await night.totals())[0][0][:3] == ("Costa", "", 1)


@pytest.mark.parametrize("terms", ["8 fixed 1 singles", "8 swiss 1 singles", "4 fixed 1 lot"])
async def test_four_singles_and_then_the_same_four_and_one_more_are_five(club, terms):
    night, four = await regulars(club), ["Rossi", "Neri", "Gallo", "Costa"]
    await night.type(f"/tournament {terms} cards")
    await night.add(four)

    answer = await night.add([*four, "Verdi"])

    assert "1 entry added" in answer
    assert "Already in, so skipped: Rossi, Neri, Gallo, Costa." in answer
    assert await guests_of(club) == [*four, "Verdi"]
    assert not await night.tables()


async def test_a_name_that_is_in_already_is_asked_about_and_namesakes_are_remembered(club):
    night = await regulars(club)
    await night.type("/tournament 2 fixed 1 cards")
    answer = await night.add(["Rossi & Neri", "Neri & Gallo", "Rossi & Costa"])
    assert "1 entry added" in answer
    assert "Is this a namesake?\nAlready in: Rossi & Neri" in answer
    await club.restart()

    await night.press("No, skip it", "Yes, a namesake", chat=night.group)

    assert await guests_of(club) == ["Rossi", "Neri", "Rossi", "Costa"]
    await night.play_all(["Rossi (1)", "Rossi (2)"])
    await night.type("/tournament 2 fixed 1 cards")
    await night.add(["Rossi & Costa", "Rossi & Neri"])
    await night.press("Yes, a namesake", chat=night.group)
    assert set((await night.tables())[1]) == {"Rossi (1) & Neri", "Rossi (2) & Costa"}


async def test_a_possible_namesake_for_whom_no_place_is_left_is_named(club):
    night = await regulars(club)
    await night.type("/tournament 2 fixed 1 cards")
    answer = await night.add([FOUR[0], "Rossi & Verdi", FOUR[1]])
    assert "No place is left for: Rossi & Verdi." in answer


def winter(second):
    """Three evenings, in the second of which Rossi goes by that name."""
    return (
        ["Rossi & Neri", "Gallo & Costa"],
        ["Gallo & Neri", f"{second} & Costa"],
        ["Costa & Neri", "Rossi & Gallo"],
    )


async def test_merging_a_slip_leaves_the_totals_as_if_it_had_never_been_made(club, monkeypatch):
    monkeypatch.setattr(ranking, "_RATED_AT_ONCE", 1)
    night, control = await regulars(club), await regulars(club)
    for mistyped, right in zip(winter("Rosi"), winter("Rossi"), strict=True):
        await night.evening(mistyped)
        await control.evening(right)
    offer = with_button(night.group, "Yes, merge")
    assert "Is Rosi the same person as Rossi" in offer.text

    await club.tap(night.organiser, offer, "Yes, merge")
    await club.restart()

    assert await night.totals() == await control.totals()
    assert "Rosi" not in await guests_of(club)
    assert not await club.query("SELECT 1 FROM stale_rankings")


async def test_an_old_correction_is_rated_in_steps_to_the_same_totals(club, monkeypatch):
    monkeypatch.setattr(ranking, "_RATED_AT_ONCE", 1)
    night, control = await regulars(club), await regulars(club)
    first, *later = winter("Rossi")
    await night.evening(first)
    await control.evening(first[::-1])
    board = night.board
    for lines in later:
        await club.wait(20 * 24 * 3600, leap=True)
        await night.evening(lines)
        await control.evening(lines)
    assert await night.totals() != await control.totals()

    night.organiser.start(board.button("⚙️").url.partition("?start=")[2])
    await club.settle()
    await night.press("Results", "–")
    await night.press("0–1" if "Now: ✓" in night.panel.text else "1–0")

    assert await night.totals() == await control.totals()


async def test_someone_else_takes_one_evening_and_a_merge_gives_it_back(club):
    night, control = await regulars(club), await regulars(club)
    for same, apart in zip(winter("Rossi")[:2], winter("Bruni"), strict=False):
        await night.evening(same)
        await control.evening(apart)
    as_one = await night.totals()

    await night.organise("Pairs", "Rossi", "✏️ Rossi", "someone else", "Yes")
    await night.answer("Bruni", "Pairs", "Rossi", "✏️ Rossi")
    assert await night.totals() == await control.totals()

    await night.decide("Pairs", "Bruni", "✏️ Bruni", "Same person", "Rossi")
    assert await night.totals() == as_one


async def test_a_guest_renamed_to_a_regulars_name_can_be_merged_but_opponents_cannot(club):
    night = await regulars(club)
    for lines in winter("Bruni")[:2]:
        await night.evening(lines)
    before = await night.totals()

    refusal = await night.organise("Pairs", "Bruni", "✏️ Bruni", "Same person", "Gallo")
    assert "can't be one person" in refusal.text
    assert await night.totals() == before

    await night.answer("rossi", "Pairs", "Bruni", "✏️ Bruni")
    await night.press("Yes, merge")
    assert await guests_of(club) == ["Rossi", "Neri", "Gallo", "Costa"]


async def test_a_slip_in_a_reentry_is_merged_with_the_beaten_guest(club):
    night = await regulars(club)
    await night.type("/tournament 4 reentry 1 cards")
    await night.add(FOUR)
    await night.type("/result gallo 1-0 neri")
    await night.add(["Rosi & Neri", "Verdi & Riva"])
    await night.play_all(["Rosi", "Gallo", "Verdi"])

    await night.press("Yes, merge", chat=night.group)

    standings, _, honours = await night.totals()
    assert ("Rossi", "", 3, 2) in [row[:4] for row in standings]
    assert ("Rossi", "", 1, 1, 0) in honours


async def test_a_guest_joins_the_member_who_accepts_and_their_name_then_means_the_member(club):
    night = await regulars(club, 1)
    anna, bruno = night.people
    await night.evening(FOUR)
    await night.answer("@bruno", "Pairs", "Rossi", "✏️ Rossi", "Has Telegram")
    await night.press("No", chat=bruno.chat, person=bruno)
    assert said(night.organiser.chat, "is not the guest Rossi")
    await night.answer("@anna", "Pairs", "Rossi", "✏️ Rossi", "Has Telegram")
    await club.tap_data(bruno, bruno.chat.last, anna.chat.last.button("Yes").data)
    assert "Rossi" in await guests_of(club)
    await club.restart()

    await night.press("Yes, that's me", chat=anna.chat, person=anna)

    await night.type("/tournament 2 fixed 1 cards")
    assert "Anna & Neri" in await night.add(FOUR)
    await night.play_all(["Anna", "Gallo"])
    assert (await night.totals())[0][0][:4] == ("Anna", "", 2, 2)
    await night.organise("Pairs", "Anna", "This is not Anna", "Yes")
    assert (await night.totals())[0][0][:4] == ("Anna", "", 1, 1)
    kept = await club.app.runner.read(lambda tx: tx.privacy.summary(anna.id))
    assert kept["your_names_as_a_guest"] == [{"group": "Bar Sport", "name": "Rossi", "accepted": 1}]
    await club.say(anna, anna.chat, "/privacy")
    await night.press("Erase", "Yes", chat=anna.chat, person=anna)
    assert not await club.query("SELECT 1 FROM joined_guests")


async def test_erasing_reaches_every_evening_and_the_ranking(club):
    night = await regulars(club)
    await night.evening(["Old & Neri", "Gallo & Costa"])
    await night.evening(["Twin & Neri", "Gallo & Costa"])
    renaming = "UPDATE people SET first_name = 'Rossi' WHERE first_name = '{}'".format
    await as_of_an_earlier_release(club, [renaming("Old"), renaming("Twin")])
    await night.evening(FOUR)
    assert (await guests_of(club)).count("Rossi") == 2

    await night.organise("Pairs", "Rossi", "✏️ Rossi", "Erase", "Yes")

    assert await guests_of(club) == ["Neri", "Gallo", "Costa"]
    stats = await night.type("/stats")
    assert "Neri" in stats
    assert "Player" not in stats


async def test_undoing_a_list_forgets_only_its_new_guests(club):
    night = await regulars(club)
    await night.evening(FOUR)
    await night.type("/tournament 4 fixed 1 cards")
    await night.add(["Rossi & Verdi"])
    await night.press("Undo", "Yes", chat=night.group)
    assert await guests_of(club) == ["Rossi", "Neri", "Gallo", "Costa"]


async def test_the_ranking_says_so_while_it_is_rated_again(club):
    night = await regulars(club)
    await night.evening(winter("Rossi")[0])
    assert "working the ratings out" not in await night.type("/stats")
    await club.query("INSERT INTO stale_rankings SELECT id, 'briscola', 0 FROM groups")
    assert "working the ratings out" in await night.type("/stats")
