"""What came with schema 6, and was left in play, goes on to its end. town.py says who is where."""

import re

from tests.releases.saved import open_town, since_schema_6
from tests.releases.test_town import DAY, assert_erased, play_out
from tests.support.cards_night import PLAYING_SECONDS, with_button
from tests.support.club import hands_of, said, turn_of
from tests.support.season import rows_in

pytestmark = since_schema_6


async def season_points(town):
    await town.say("Odile", "Winter", "/season")
    return {name: int(points) for _, name, points, _ in rows_in(town.shown("Winter"))}


async def test_a_co_organiser_starts_with_those_at_the_door(new_club, release):
    town = await open_town(new_club, release)
    hope = town["Hope"]

    await town.tap("Hugh is here")
    await town.follow("co-organiser")
    assert town.has("Hope", r"(?s)Here: 2 of 4.*Received: 7\.50\s€")
    for label in ("Start with those here", "Yes, start"):
        await town.club.tap(hope, with_button(hope.chat, label), label)
    await town.say("Hope", "Door", "/result Hana 1-0 Hugh")

    assert said(town["Door"], "Champion: Hana")


async def test_partners_go_on_changing(new_club, release):
    town = await open_town(new_club, release)
    mixer = await town.newest("tournaments", "Mixer")

    assert await play_out(town, "Mixer") == 2

    assert await town.newest("tournaments", "Mixer", "phase") == "finished"
    partners = await town.club.query(
        """SELECT min(person_id), max(person_id) FROM seats JOIN tables ON id = table_id
        WHERE tournament_id = ? GROUP BY table_id, seat % 2""",
        mixer,
    )
    assert len(set(partners)) == len(partners) == 6


async def test_a_tournament_of_chiamata_plays_on(new_club, release):
    town = await open_town(new_club, release)

    for tables in ("2", "12"):
        await town.wait(PLAYING_SECONDS)
        lines = (f"{table} 0 0 0 0 0" for table in tables)
        await town.say("Orla", "Callers", "/result " + "\n".join(lines))

    (first_result,) = said(town["Callers"], "Table 1 · Round 1")
    winner = re.search(r"(\w+)\s\+6", first_result.text)[1]
    assert said(town["Callers"], f"Champion: {winner}")


async def test_a_season_of_regulars_goes_on_to_its_end(new_club, release):
    town = await open_town(new_club, release)
    assert await season_points(town) == {"Bruni": 9, "Ferri": 9, "Leone": 4, "Vitale": 4}

    await town.tap("merge")
    await town.say("Odile", "Winter", "/result Ferri 1-0 Vitale")

    assert await season_points(town) == {"Ferri": 18, "Bruni": 13, "Leone": 13, "Vitale": 8}
    await town.say("Odile", "Winter", "/season end")
    assert "Ferri wins with 18" in town.shown("Winter")


async def test_the_deal_of_the_day_is_finished_and_gets_its_par(new_club, release):
    town = await open_town(new_club, release)
    dalia = town["Dalia"]

    await town.tap("daily card")
    assert await town.has_played("daily card")
    await town.club.play_until([dalia], lambda: said(dalia.chat, "2 days in a row"))
    assert "Master takes" in said(dalia.chat, "2 days in a row")[0].text  # daily_par

    await town.tap("play the daily")
    assert hands_of(town["Dean"])
    decks = "SELECT count(DISTINCT deck) FROM deals WHERE table_id IN (?, ?)"
    assert await town.value(decks, await town.at_table("Dalia"), await town.at_table("Dean")) == 1


async def test_those_who_asked_are_notified(new_club, release):
    town = await open_town(new_club, release)

    await town.say("Nick", "Waiting", "/play")
    assert town.has("Nell", r"nf\.j:")
    await town.tap("stop waiting")
    await town.say("Nina", "Hoping", "/play")
    assert not said(town["Noah"].chat, "has opened")


async def test_a_lesson_goes_on(new_club, release):
    town = await open_town(new_club, release)
    tess = town["Tess"]

    await town.club.play_card([tess])
    await town.club.on_turn([tess])

    assert turn_of(tess) in town.new_in(tess.chat)
    assert "Points: " in turn_of(tess).text
    assert "Play any card" not in turn_of(tess).text


async def test_deadlines_fall_due(new_club, release):
    town = await open_town(new_club, release)
    assert await town.at_table("Pablo", "clock_paused")

    await town.wait(60)
    assert not await town.at_table("Pablo", "clock_paused")  # offline
    assert hands_of(town["Dalia"])
    await town.wait(DAY)
    assert not hands_of(town["Dalia"])  # midnight
    idle = await town.value(
        "SELECT due_at FROM deadlines WHERE kind = 'tournament_idle' AND subject = ?",
        await town.newest("tournaments", "Winter"),
    )
    await town.wait(idle - town.club.clock.time)
    assert town.has("Odile", ":take_up:")  # tournament_idle


async def test_the_time_between_two_releases_does_not_count(new_club, release):
    town = await open_town(new_club, release)
    await town.club.stop()
    town.club.clock.move_to(town.club.clock.time + 30 * DAY)

    await town.club.start()

    assert await town.newest("tournaments", "Stalled", "phase") == "live"


async def test_what_was_left_waiting_is_done(new_club, release):
    town = await open_town(new_club, release, "busy")
    await town.wait(1)

    assert said(town["Nell"].chat, "has opened")  # notify_table
    assert said(town["Noah"].chat, "has opened")  # notify_tournament
    assert not await town.value("SELECT count(*) FROM stale_rankings")  # rate_more
    winners = "SELECT first_name FROM season_winners JOIN people ON id = person_id"
    assert await town.value(winners) == "Ferri"  # season_winners
    assert await town.value("SELECT count(*) FROM evenings") == 3  # past_evenings


async def test_erasure_reaches_all_that_was_stored(new_club, release):
    town = await open_town(new_club, release)

    await assert_erased(town, ("Hana", "Hope", "Mick", "Nell", "Dalia", "Tess"))
