"""A whole winter, from opening the season to its final."""

from tests.support.season import WEEK, Season, rows_in

# Each Friday's pairs, in the order in which they finish, and so score 4, 3, 2 and 1.
FRIDAYS = (
    ("Rossi & Neri", "Gallo & Costa", "Verdi & Riva", "Serra & Conti"),
    ("Rossi & Gallo", "Neri & Verdi", "Costa & Serra", "Riva & Leone"),
    ("Rosi & Costa", "Neri & Riva", "Gallo & Serra", "Verdi & Conti"),
    ("Neri & Gallo", "Rossi & Verdi", "Costa & Riva", "Serra & Villa"),
    ("Neri & Costa", "Rossi & Riva", "Gallo & Verdi", "Serra & Leone"),
    ("Rossi & Serra", "Gallo & Riva", "Neri & Conti", "Costa & Verdi"),
)


async def test_a_winter_of_six_fridays_and_a_final_for_the_best_eight(club):
    season = await Season.begin(club, "Winter best 4")
    anna = season.people[0]
    for week, pairs in enumerate(FRIDAYS, 1):
        await season.open_evening(*pairs)
        await season.finish(*(pair.replace("Neri", "Anna") if week > 4 else pair for pair in pairs))
        if week == 1:
            assert season.heard("📅 Winter: Rossi & Neri lead with 4")
        elif week == 3:
            assert (await season.points())["Rosi"] == "4"
            await club.restart()
            await season.press("Yes, merge")
            assert (await season.points())["Rossi"] == "12"
        elif week == 4:
            await season.answer("@anna", "Pairs", "Neri", "✏️ Neri", "Has Telegram")
            await season.press("Yes, that's me", chat=anna.chat, person=anna)
        await club.wait(WEEK, leap=True)
    assert season.heard("📅 Winter: Rossi leads with 16")

    await season.type("/history")
    await season.press("Podium and")
    await season.press(season.last.labels[5])
    await season.type("/result Gallo 1-0 Rossi", reply_to=season.last)
    await season.press("Yes, correct")

    assert rows_in(await season.type("/season end")) == [
        ("1", "Rossi", "15", "3 4 4 (3) (3) 4"),
        ("2", "Gallo", "15", "4 4 (2) 4 (2) 3"),
        ("3", "Costa", "14", "4 2 4 (2) 4 (1)"),
        ("4", "Anna", "14", "3 3 (3) 4 4 (2)"),
        ("5", "Riva", "11", "2 (1) 3 (2) 3 3"),
        ("6", "Verdi", "10", "2 3 (1) 3 2 (1)"),
        ("7", "Serra", "9", "1 2 2 (1) (1) 4"),
        ("8", "Conti", "4", "1 1 2"),
        ("9", "Leone", "2", "1 1"),
        ("10", "Villa", "1", "1"),
    ]

    await season.type("/tournament 4 fixed 1 cards")
    await season.press("Bring in", chat=season.organiser.chat)
    await season.press("From…", "season's best", "8", "Enter 8", chat=season.organiser.chat)
    pairs = [pair for match in (await season.tables()).values() for pair in match]
    finalists = {name for pair in pairs for name in pair.split(" & ")}
    assert finalists == {"Rossi", "Gallo", "Costa", "Anna", "Riva", "Verdi", "Serra", "Conti"}
    await season.finish(*pairs)
    final, winter, *fridays = (await season.type("/history")).splitlines()[2:]
    assert final.endswith(f"🏆 {pairs[0]}")
    assert winter.endswith("Winter · 🏆 Rossi")
    assert len(fridays) == 6
