"""The scenes in a browser: the files, the live table and the wall."""

from bot.chat.tournaments.buttons import OpenPage, Organise, PageName
from bot.services.tournaments.wall import SetWall
from bot.web.server import SOCKET_PATH
from engine.signals import Signal
from tests.support.pages import Page


async def files(tour):
    fixed = [name.removeprefix("GET ") for name in tour.meter.routes if name.startswith("GET ")]
    named = ("/cards/french.svg", "/cards/italian.svg", "/words/it.json", "/files/0/table/game.js")
    for path in (*named, *sorted(fixed)):
        if "{" not in path and path != SOCKET_PATH:
            await _get(tour, path)


async def wall(tour, tournament):
    await tour.do(tour.organiser, OpenPage(tournament=tournament, page=PageName.WALL))
    await tour.do(tour.organiser, Organise.of(tournament, SetWall(on=True)))
    for table in ("tournaments", "seasons"):
        query = f"SELECT wall_token FROM {table} WHERE wall_token NOT NULL ORDER BY id DESC LIMIT 1"
        for (token,) in await tour.club.query(query):
            await _get(tour, f"/wall/{token}")
            async with tour.club.http.ws_connect(f"{tour.club.web_url}/wall/{token}/socket") as ws:
                await ws.receive()
                await _get(tour, f"/wall/{token}/view.json")


async def follow(tour, tournament, person):
    page = await Page.open(tour.club, person, stays_home=True)
    await page.ask("standings", tournament=tournament)
    await page.close()


async def walk_out(tour, person, partner):
    """One of a tournament's pair leaves their table, and the other gives up on them."""
    leaver, stayer = [await Page.open(tour.club, each) for each in (person, partner)]
    await stayer.ask("signal", signal=next(iter(Signal)))
    for page, kind in ((leaver, "leave"), (stayer, "invite_substitute"), (stayer, "concede")):
        await page.ask(kind)
    await leaver.close()
    await stayer.close()


async def live_table(tour):
    club, (a, b, c) = tour.club, tour.players[8:11]
    host = await Page.open(club, a, stays_home=True)
    tournament = await tour.open("4 fixed 1")
    await tour.say("/register", a)
    await host.ask("step", tournament=tournament, step="register")
    await tour.cancel(tournament)
    await host.ask("rules")
    for kind, value in (("language", "en"), ("deck", "italian")):
        await (page := await Page.open(club, c, stays_home=True)).ask(kind, **{kind: value})
        await page.close()
    await host.ask("play_friends")
    await host.ask("open", table=(table := await tour.latest_table()))
    await tour.tell(f"/start {await tour.link_to(table)}", c)
    mover = await Page.open(club, c, table=table)
    await mover.ask("side", side=0)
    await mover.close()
    await host.ask("remove", seat=await tour.value(_SEAT, table, c.id))
    await host.ask("add_computer", level="good", seat=2)
    await host.ask("remove_computers")
    await host.ask("clock", seconds=60)
    await host.ask("option", name="signals", on=True)
    await host.ask("terms", players=2, target=1)
    await tour.tell(f"/start {await tour.link_to(table)}", b)
    guest = await Page.open(club, b, table=table)
    await host.ask("say", text="Good luck")
    for visible in (False, True):
        await guest.set_visible(visible)
    await guest.ask("mute", muted=True)
    await guest.ask("leave")
    await guest.ask("back")
    await _play(tour, [host, guest], 3)
    quiet = next(page for page in (host, guest) if page.on_turn)
    quiet.beats = False
    await club.wait(20)
    await tour.until("offline")
    await host.close()
    await guest.close()
    host, guest = [await Page.open(club, person, table=table) for person in (a, b)]
    await _play(tour, [host, guest], 45)
    await host.ask("look_back", deal=1)
    await host.ask("review", deal=1)
    await host.ask("rematch")
    await tour.wait(1)
    await host.ask("free_seats", table=await tour.latest_table())
    await host.ask("leave", table=await tour.latest_table())
    await host.ask("home")
    await host.ask("play_computer", players=4, target=2, level="good")
    await host.ask("open", table=await tour.latest_table())
    await host.ask("level", level="plain")
    await _play(tour, [host], 6)
    await club.wait_for(lambda: host.on_turn)
    await host.ask("hint")
    await host.ask("teach", on=True)
    for _ in range(10):
        if (await host.ask("look_back", deal=1))["type"] != "done":
            await _play(tour, [host], 1)
    await host.ask("next_deal", after=1)
    await host.ask("leave")
    await host.ask("open", table=(await host.ask("play_daily"))["table"])
    await _play(tour, [host], 25)
    await host.ask("daily")
    await host.close()
    await guest.close()


_SEAT = "SELECT seat FROM seats WHERE table_id = ? AND person_id = ?"


async def _play(tour, pages, cards):
    for _ in range(cards):
        if not any(page.on_turn for page in pages):
            await tour.club.wait(6)
        for page in [page for page in pages if page.on_turn][:1]:
            await page.play()


async def _get(tour, path):
    async with tour.club.http.get(tour.club.web_url + path, raise_for_status=True) as response:
        await response.read()
