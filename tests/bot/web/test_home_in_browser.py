"""The page with no chat, in Chromium."""

from playwright.async_api import expect

from storage.tables.tables import Ending
from tests.support.friends import follow
from tests.support.night import Night
from tests.support.shortcuts import end, finish_deal


async def press(page, name):
    """By the keyboard, since taps this quick would be double taps."""
    await page.get_by_role("button", name=name).last.press("Enter")


async def test_from_the_home_screen_to_a_game_with_a_friend_and_back_over_it(club, visit):
    anna, bruno = await club.people(2)
    page = await visit(anna, "")
    await press(page, "Rules")
    await expect(page.locator(".values strong")).to_have_text(["11", "10", *"43200000"])
    for name in ("Close", "Play with friends"):
        await press(page, name)
    await expect(page.get_by_role("button", name="Length")).to_be_visible()  # Not Home any more.
    for name in ("Game", "For 2", "Length", "1 win"):
        await press(page, name)
    await expect(page.locator("#header")).to_contain_text("one deal")
    await club.settle()
    ((table, token),) = await club.query("SELECT id, link_token FROM tables")
    await follow(club, bruno, f"sit{table}-{token}")
    await expect(page.locator("button[data-card]")).to_have_count(3)

    await finish_deal(club)
    for name in ("Look back", "Previous trick"):
        await press(page, name)
    await expect(page.locator("#sheet-title")).to_have_text("Deal 1 · trick 20 of 20")
    for name in ("Close", "Home", "Settings", "Italiano"):
        await press(page, name)
    await expect(page.locator("#sheet-title")).to_have_text("Impostazioni")
    await press(page, "Chiudi")
    await press(page, "Gioca col computer")
    await expect(page.locator("button[data-card]")).to_have_count(3)


async def test_a_final_that_the_organiser_scores_names_its_champions(club, visit):
    night = await Night.open(club, "2 fixed 2", 2, entered=2)
    winner, loser = [await visit(pair[0]) for pair in night.pairs]
    await expect(winner.locator("button[data-card]")).to_have_count(3)
    await club.say(night.organiser, night.group, "/result Anna 2-1 Carla")
    await club.tap(night.organiser, night.group.last, "Yes")

    await expect(winner.locator(".panel h2")).to_have_text("You are the champions!")
    await expect(winner.locator(".panel")).to_contain_text("Decided by the organiser: 2–1")
    await expect(winner.locator(".score")).to_have_count(0)
    await expect(winner.locator(".trophy")).to_have_attribute("data-won", "tournament")
    await expect(loser.locator(".trophy")).to_have_count(0)
    await expect(loser.locator(".panel h2")).to_have_text("You lost")
    await expect(loser.locator(".panel")).to_contain_text("Second place!")


async def test_a_beaten_pair_reenters_and_wins_from_the_page(club, visit):
    night = await Night.open(club, "4 reentry 1", 3, entered=2)
    me, partner = (await night.seated_at(1))[::2]
    page = await visit(me, prepare=lambda page: page.emulate_media(reduced_motion="reduce"))
    await end(club, Ending.CONCEDED, winner=1)
    await press(page, f"Re-enter with {partner.first_name}")
    await expect(page.locator(".panel")).to_contain_text("to say yes")
    await club.say(partner, night.group, "/reenter")
    await expect(page.locator(".panel")).to_contain_text("One more pair has to enter first.")
    await night.enter(night.pairs[2])

    for table, outcome in ((2, "You won!"), (3, "You are the champions!")):
        await press(page, "Next match")
        await expect(page.locator("button[data-card]")).to_have_count(3)
        await end(club, Ending.CONCEDED, winner=(await night.seated_at(table)).index(me) % 2)
        await expect(page.locator(".panel h2")).to_have_text(outcome)


async def test_a_title_learnt_on_the_home_screen_is_celebrated_on_that_visit_only(club, visit):
    night = await Night.open(club, "2 fixed 2", 2, entered=2)
    await end(club, winner=0)
    page = await visit((await night.seated_at(1))[0], "")
    await expect(page.locator(".tournament .trophy")).to_be_in_viewport()
    await expect(page.locator("#confetti")).to_be_visible()
    await expect(page.locator("#confetti i").first).to_be_attached()
    await page.reload()
    await expect(page.locator(".tournament")).to_contain_text("You are the champions!")
    await expect(page.locator(".trophy, #confetti i")).to_have_count(0)


async def test_a_watcher_sees_the_group_s_deck_and_follows_the_rematch(club, visit):
    people = await club.people(2)
    await club.say(people[0], group := club.group(people), "/settings")
    await club.tap_data(people[0], group.last, "de:italian")
    await club.table("1 duel", people=people, group=group)
    link = next(b.url for m in group.bot_messages for b in m.buttons if "Watch" in b.label)
    page = await visit(club.person(), f"watch={link.partition('=watch')[2]}")
    await expect(page.locator('#cards [href="#italian-back"]').first).to_be_attached()

    await finish_deal(club)
    await club.tap(people[0], group.find("Rematch"), "Rematch")
    await expect(page.locator(".place.kept")).to_contain_text("Bruno")
    await page.wait_for_url("**/?watch=2-*")
    await page.reload()
    await expect(page.locator(".place.kept")).to_contain_text("Bruno")
