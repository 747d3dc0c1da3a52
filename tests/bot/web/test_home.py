"""What the page does with no chat: its home screen, its lobby, tournaments and looking back."""

from bot.services.tables.flow import end_table
from storage.tables.tables import Ending
from tests.bot.chat.tournaments.test_individuals import with_members
from tests.support.club import hands_of
from tests.support.friends import follow, friends_table
from tests.support.night import Night
from tests.support.pages import Page
from tests.support.shortcuts import finish_deal


async def at_home(club, person):
    return await Page.open(club, person, stays_home=True)


async def start(page, kind, **fields):
    table = (await page.ask(kind, **fields))["table"]
    await page.ask("open", table=table)
    return table


def chosen(picks):
    return [pick["label"] for pick in picks if pick["chosen"]]


def prospects(page):
    return page.got("tournament")[-1]


async def take_step(page, label):
    told = prospects(page)
    (offer,) = (offer for offer in told["offers"] if label in offer["label"])
    step = {"tournament": told["id"], "step": offer["step"], "subject": offer["subject"]}
    return await page.ask("step", **step)


async def test_the_greeting_opens_the_home_screen_which_lists_the_tables(club):
    people, _ = await club.table("1 duel")
    leader = await club.on_turn(people)
    await club.say(leader, leader.chat, "/start")
    assert "🎴 Open the app" in leader.chat.last.labels

    page = await at_home(club, leader)
    assert page.got("home")
    assert not page.got("view")
    assert [(t["title"], t["on_turn"]) for t in page.got("tables")[-1]["tables"]] == [
        ("Bar Sport", True)
    ]
    await page.ask("open", table=1)
    assert not hands_of(leader)
    await page.ask("home")
    await club.wait(3)
    assert hands_of(leader)


async def test_a_game_against_the_computer_starts_once(club):
    (anna,) = await club.people(1)
    page, terms = await at_home(club, anna), {"players": 2, "target": 1, "level": "plain"}
    assert (await page.ask("play_computer", **terms | {"players": 9}))["type"] == "refused"
    table = await start(page, "play_computer", **terms)
    assert (page.view["table"]["players"], len(page.me["hand"])) == (2, 3)
    assert (await page.ask("play_computer", **terms))["table"] == table


async def test_a_stranger_reads_the_rules_and_is_told_how_to_begin(club):
    page = await at_home(club, club.person(language="it"))
    assert len((await page.ask("rules"))["rules"]) == 7
    assert "Avvia" in (await page.ask("play_friends"))["reason"]
    assert await club.query("SELECT * FROM people") == []


async def test_the_opener_arranges_a_table_for_friends_and_a_rematch_keeps_its_options(club):
    anna, bruno = await club.people(2)
    page = await at_home(club, anna)
    await start(page, "play_friends")
    await page.ask("terms", players=3, target=1)
    await page.ask("clock", seconds=None)
    await page.ask("option", name="winner_draws_first", on=True)
    await follow(club, bruno, page.me["invitation"])
    other = await Page.open(club, bruno)
    lobby = other.view["lobby"]
    assert [chosen(lobby[key]) for key in ("games", "lengths", "clocks", "options")] == [
        ["For 3: trio"],
        ["1 win"],
        ["off"],
        ["Winner draws first"],
    ]
    assert (await other.ask("option", name="show_score", on=True))["code"] == "OpenerArranges"
    assert (await page.ask("add_computer", level="good", seat=1))["type"] == "refused"

    await page.ask("add_computer", level="good", seat=2)
    assert page.view["table"]["status"] == "playing"
    assert "lobby" not in page.view
    await club.app.runner.run(close_table)
    await start(page, "rematch")
    assert chosen(page.view["lobby"]["options"]) == ["Winner draws first"]


async def close_table(work):
    await end_table(work, await work.tx.tables.get(1), Ending.CANCELLED)


async def test_a_rematch_shows_its_kept_seats_until_they_are_freed(club):
    (anna, _), _ = await friends_table(club)
    page = await Page.open(club, anna)
    await finish_deal(club)
    await start(page, "rematch")
    assert page.view["lobby"]["seats"][1] == {"name": "Bruno", "level": None, "is_kept": True}
    await page.ask("free_seats")
    assert page.view["lobby"]["seats"][1] is None


async def test_only_a_player_looks_back_and_only_at_a_finished_deal(club):
    people, _ = await club.table("2 duel")
    page, stranger = await Page.open(club, people[0]), await at_home(club, *await club.people(1))
    assert (await page.ask("look_back", deal=1))["code"] == "DealUnfinished"
    await finish_deal(club)
    await club.wait(10)
    tricks = (await page.ask("look_back", deal=1))["look_back"]["tricks"]
    assert len(tricks) == 20
    assert sum(tricks[-1]["points"]) == 120
    assert all(p["card"] in trick["hands"][p["seat"]] for trick in tricks for p in trick["plays"])
    assert (await page.ask("look_back", deal=2))["code"] == "DealUnfinished"
    assert (await stranger.ask("look_back", table=1, deal=1))["code"] == "NotAvailable"


async def test_a_beaten_pair_reenters_from_the_page(club):
    night = await Night.open(club, "8 reentry 1", 2, entered=2)
    pages = {person: await Page.open(club, person) for person in night.people}
    for page in pages.values():
        await page.set_visible(False)
    await club.wait(3)
    winners, losers = await night.play_out(night.pairs[0])
    first, second = (pages[person] for person in losers)
    assert prospects(pages[winners[0]])["headline"] == "Next: Semi-final"
    assert prospects(first)["headline"] == "You're out · Quarter-final"
    assert "6 places are left." in prospects(first)["lines"]

    await take_step(first, f"Re-enter with {losers[1].first_name}")
    await take_step(second, f"Play with {losers[0].first_name}")
    assert await night.count("entries") == 3
    assert prospects(first)["headline"] == "Next: Quarter-final"
    (table,) = (await first.ask("standings", tournament=1))["standings"]["tables"]
    assert [row["own"] for row in table["rows"]].count(True) == 1
    stranger = await at_home(club, *await club.people(1))
    assert (await stranger.ask("standings", tournament=1))["code"] == "NotAvailable"


async def test_a_watcher_follows_a_rematch_and_no_other_table(club):
    people, group = await club.table("1 duel")
    link = next(b.url for m in group.bot_messages for b in m.buttons if "Watch" in b.label)
    token = link.partition("=watch")[2]
    watcher = await Page.open(club, club.person(), watch=token)
    await finish_deal(club)
    await club.table("1 duel")
    await club.tap(people[0], group.find("Rematch"), "Rematch")

    fresh = (await watcher.ask("open", table=3))["watch"]
    assert (watcher.view["table"]["id"], watcher.me) == (3, None)
    assert (await Page.open(club, watcher.person, watch=fresh)).view
    assert not (await Page.open(club, watcher.person, watch=token)).view
    await watcher.ask("open", table=2)
    assert not watcher.view


async def test_a_page_in_play_is_told_nothing_of_its_tournament(club):
    night = await Night.open(club, "8 reentry 1", 3, entered=2)
    page = await Page.open(club, night.people[0], table=1)
    await night.enter(night.pairs[2])
    assert not page.got("tournament")


async def test_where_partners_change_the_home_screen_names_the_partner_or_the_rest(club):
    night = await with_members(club, "mixer 1", 5)
    lines = [prospects(await at_home(club, person))["lines"] for person in night.people]
    told = [" ".join(each) for each in lines]
    assert sum("Your partner is" in each for each in told) == 4
    assert sum("You sit out round 1" in each for each in told) == 1


async def test_a_player_checks_in_from_the_home_screen(club):
    night = await Night.open(club, "4 fixed 1", 1, entered=1)
    await night.organise("Settings", "Registration", "Check-in")
    first, second = [await at_home(club, person) for person in night.people]
    assert prospects(second)["offers"]
    await take_step(first, "I'm here")
    assert not prospects(second)["offers"]


async def test_someone_in_the_draw_for_partners_is_told_that_they_are_entered(club):
    night = await Night.open(club, "4 fixed 1 lot", 1)
    page = await at_home(club, night.organiser)
    await take_step(page, "Register")
    assert prospects(page)["headline"] == "You're entered."
    assert "drawn by lot" in prospects(page)["lines"][0]
