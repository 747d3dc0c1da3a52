"""Plays a town of small groups, each of which stops in the middle of something.

test_town.py plays on from there in every release since schema 5, so only add to it.
test_town_6.py does so for what came with schema 6.
"""

import json

from tests.releases import internals
from tests.releases.saved import refuse_messages
from tests.support.cards_night import PLAYING_SECONDS
from tests.support.club import turn_of
from tests.support.friends import link_in, open_for_friends
from tests.support.pages import Page
from tests.support.shortcuts import at_table, finish_deal, finish_private_deal, play_one

# Each group's game, its players, and the moves made in the second of its two deals.
TABLES = {
    "Trio": ("trio", "Tea Tito Tom", 10),
    "Auction": ("chiamata", "Ada Aldo Alba Anna Aris", 3),
    "Called": ("chiamata", "Cleo Ciro Cora Carl Cyril", 13),
    "Six": ("six", "Sara Saul Sid Sue Sam Sofia", 15),
}
MERGE = r"To:\d+:merge:.*"


async def play_until_quiet(r):
    # Ids that differ from one another, so that two fields cannot change places unnoticed.
    await r.club.query(
        "INSERT INTO sqlite_sequence VALUES ('tables', 100), ('tournaments', 40), ('reviews', 70)"
    )
    await _yesterday(r)
    for play in (_tables, _friends, _swiss, _groups, _weekly, _later, _unstarted):
        await play(r)
    for play in (_door, _mixer, _chiamata, _season, _notify, _daily, _taught, _cards, _offline):
        await play(r)
    await _deadlines(r)


async def _yesterday(r):
    """Dalia played yesterday's deal of the day, whose par is known."""
    await r.add_group("Daily", "Dalia Dean")
    for name in ("Dalia", "Dean"):
        await r.say(name, "Daily", "/daily")
    await r.say("Dalia", "Dalia", "/daily")
    await finish_private_deal(r.club)
    await r.club.wait(24 * 3600, leap=True)


async def _tables(r):
    """Each group has a finished match, with its record, and another in play."""
    for title, (game, names, moves) in TABLES.items():
        people = names.split()
        await r.add_group(title, names)
        await r.seat(title, names, f"1 {game}")
        table = await finish_deal(r.club)
        await r.press(people[0], title, r"a\.r:.*")
        ((totals,),) = await r.club.query("SELECT totals FROM tables WHERE id = ?", table)
        r.records[len(people)] = r.chat(people[0]).last.document.data
        r.points[str(len(people))] = json.loads(totals)["points"]
        await r.seat(title, names, f"2 {game}")
        await finish_deal(r.club)
        await r.club.on_turn(r.named(names))
        for _ in range(moves):
            await at_table(r.club, play_one)
        mover = next(filter(turn_of, r.named(names))).first_name
        r.keep(title, mover, mover, "[cm]:.*")
    r.keep_link("hand", "Tea", "Trio", "hand")
    r.keep_link("watch", "Sara", "Trio", "watch")


async def _friends(r):
    """Fay's table waits for friends, and Cyril has said something at his."""
    await r.add_people("Fay Fred")
    lobby = await open_for_friends(r.club, r.people["Fay"])
    r.links["sit"] = {"person": "Fred", "value": link_in(lobby)}
    await r.say("Cyril", "Cyril", "Well played")


async def _enter(r, title, names):
    for name in names.split():
        await r.say(name, title, "/register")


async def _finish_round(r, panel):
    live = "SELECT id FROM tables WHERE tournament_id = ? AND status != 'ended'"
    for (table,) in await r.club.query(live, panel.id):
        await finish_deal(r.club, table)


async def _swiss(r):
    """Five singles in the second of three rounds, so somebody has had a bye."""
    players = "Walt Wanda Wes Will Wilma"
    await r.add_group("Swiss", f"Olga {players}")
    panel = await r.open_tournament("Swiss", "5 swiss 1 singles")
    await panel.do("rounds::3", "rank_by::1", "show_score::1", "ties_stand::1", "turn_seconds::")
    await _enter(r, "Swiss", players)
    await _finish_round(r, panel)
    await r.say("Walt", "Swiss", "/standings")
    r.keep_link("panel", "Olga", "Swiss", "panel-")


async def _groups(r):
    """Two groups of three in their second round. Their winners are to meet in a final."""
    players = "Gaia Gil Gina Gino Greta Gus"
    await r.add_group("Groups", f"Oscar {players}")
    panel = await r.open_tournament("Groups", "6 groups 1 singles")
    await panel.do("groups::2", "qualifiers::1", "turn_seconds::")
    await _enter(r, "Groups", players)
    await _finish_round(r, panel)


async def _weekly(r):
    """A league that meets twice. Lara is ready for its first round, and the second has a date."""
    players = "Lara Leo Lia Lou"
    await r.add_group("Weekly", f"Omar {players}")
    panel = await r.open_tournament("Weekly", "4 league 1 singles")
    await panel.do(
        "twice::1",
        "called_rounds::1",
        "waits_for_ready::1",
        "finalists::2",
        "format::-2",
        "turn_seconds::",
    )
    await panel.answer("round_dates:2", "tomorrow 21:00")
    await _enter(r, "Weekly", players)
    await panel.do("call_round::1")
    await r.press("Lara", "Lara", "Ty:.*")
    for name in ("Leo", "Lia", "Lou"):
        r.keep(f"{name} is ready", name, name, "Ty:.*")


async def _later(r):
    """A knock-out that starts tomorrow, in which partners are drawn by lot."""
    players = "Mara Max Mia Moe"
    await r.add_group("Later", f"Opal {players}")
    panel = await r.open_tournament("Later", "4 fixed 1 partners by lot")
    await panel.answer("starts_at", "tomorrow 18:00")
    await panel.answer("closes_at", "tomorrow 19:00")
    await panel.answer("round_deadlines:0", "tomorrow 23:00")
    await _enter(r, "Later", players)


async def _unstarted(r):
    """Only the busy state fills these: a round of many tables, and a match that waits for taps."""
    names = [f"Ben{letter}" for letter in "abcdefghij"]
    await r.add_group("Big", " ".join(names))
    await r.open_tournament("Big", "10 swiss 1 singles")
    await _enter(r, "Big", " ".join(names[:-1]))
    await r.add_group("Ready", "Rita Remo")
    panel = await r.open_tournament("Ready", "2 fixed 1 singles")
    await panel.do("waits_for_ready::1")
    await _enter(r, "Ready", "Rita Remo")
    await r.press("Rita", "Rita", "Ty:.*")


async def _cards(r):
    """Real cards at two timed tables. One result is in, and Pam has reported another."""
    await r.add_group("Cards", "Olivia Pam Pat Pia Pino")
    panel = await r.open_tournament("Cards", "8 reentry 2 cards")
    await panel.do("room_tables::2", "round_minutes::20", "fee::1000", "wall::1")
    await panel.answer("notice", "Supper at nine")
    await r.pair_up("Cards", "Pam Pat Pia Pino")
    guests = ("Rossi & Neri", "Gallo & Costa", "Riva & Serra", "Conti & Greco", "Fabbri & Longo")
    await r.say("Olivia", "Cards", "\n".join(("/add", *guests, "Villa & Testa")))
    await panel.do("paid:3:1")
    await r.say("Olivia", "Cards", "/result Rossi 2-1 Gallo")
    await r.press("Pam", "Pam", "Sr:.*")
    await r.press("Pam", "Pam", "Sg:.*:2:1:?")
    r.keep("confirm", "Pia", "Pia", "Sa:.*:1")


async def _door(r):
    """Hana has checked in and paid, three others have not, and Hope is the co-organiser."""
    await r.add_group("Door", "Otto Hana Hugh Hope")
    panel = await r.open_tournament("Door", "4 fixed 1 singles cards")
    await panel.do("check_in::1", "fee::750")
    await _enter(r, "Door", "Hana Hugh")
    await r.say("Otto", "Door", "/add\nSanna\nPiras")
    await r.say("Hope", "Hope", f"/start panel-{panel.id}")
    await panel.do(f"co_organiser:{r.id('Hope')}:1", "paid:1:1")
    await r.press("Hana", "Door", "TH:.*")
    r.keep("Hugh is here", "Hugh", "Hugh", "TH:.*")
    r.keep_link("co-organiser", "Hope", "Door", "panel-")


async def _mixer(r):
    """Five people change partners on their phones, in the second of three rounds."""
    players = "Mick Milo Mina Mira Mona"
    await r.add_group("Mixer", players)
    panel = await r.open_tournament("Mixer", "5 mixer 1")
    await panel.do("rounds::3", "turn_seconds::")
    await _enter(r, "Mixer", players)
    await _finish_round(r, panel)
    await at_table(r.club, play_one)


async def _chiamata(r):
    """Ten guests play two rounds of chiamata with real cards. The first table has its result."""
    await r.add_group("Callers", "Orla")
    panel = await r.open_tournament("Callers", "10 chiamata 5 cards")
    await panel.do("rounds::2")
    guests = "Amato Basso Caputo Donati Esposito Fiore Grassi Lombardi Monti Negri"
    await r.say("Orla", "Callers", "\n".join(("/add", *guests.split())))
    await r.club.wait(PLAYING_SECONDS, leap=True)
    await r.say("Orla", "Callers", "/result 1 6 3 0 -3 -6")


async def _season(r):
    """Four regulars met once before their season and once in it, and are meeting again.

    Brumi was merged with Bruni. Whether Leome is Leone has been asked, and not yet answered.
    """

    async def open_evening(*pairs):
        await r.say("Odile", "Winter", "/tournament 2 fixed 1 cards")
        await r.say("Odile", "Winter", "\n".join(("/add", *pairs)))

    await r.add_group("Winter", "Odile")
    await open_evening("Bruni & Ferri", "Leone & Vitale")
    await r.say("Odile", "Winter", "/result Ferri 0-1 Vitale")
    await r.say("Odile", "Winter", "/season new Winter Cup points 9 4")
    await r.club.wait(60, leap=True)  # Or her commands would come too fast.
    await open_evening("Brumi & Ferri", "Leone & Vitale")
    await r.say("Odile", "Winter", "/result Ferri 1-0 Vitale")
    await r.press("Odile", "Winter", MERGE)
    await open_evening("Bruni & Vitale", "Leome & Ferri")
    r.keep("merge", "Odile", "Winter", MERGE)


async def _notify(r):
    """Nell waits to be told of a table or a tournament, and so does Noah in another group."""
    for title, names in (("Waiting", "Nick Nell"), ("Hoping", "Nina Noah")):
        await r.add_group(title, names)
        await r.say(names.split()[1], title, "/notify")
    r.keep("stop waiting", "Noah", "Noah", r"nf\.x:.*")


async def _daily(r):
    """Dalia has played one card of today's deal, whose par is still to be worked out."""
    r.coach.has_master = False
    await r.say("Dalia", "Dalia", "/daily")
    r.coach.has_master = True  # Her opponent replies before the par is tried again.
    await r.club.play_card(r.named("Dalia"))
    await r.club.on_turn(r.named("Dalia"))
    r.coach.has_master = False
    r.keep("daily card", "Dalia", "Dalia", "c:.*")
    r.keep("play the daily", "Dean", "Daily", "dy")


async def _taught(r):
    """Tess is being taught her first game, and has been told the first rules."""
    await r.add_people("Tess")
    await r.say("Tess", "Tess", "/play 1 duel")
    await r.club.on_turn(r.named("Tess"))
    await r.press("Tess", "Tess", "tc:1.*")
    await r.club.play_cards(r.named("Tess"), 2)
    await r.club.on_turn(r.named("Tess"))


async def _offline(r):
    """The clock is paused for Pablo or Petra, whose page has fallen silent on their turn."""
    await r.add_group("Offline", "Pablo Petra")
    await r.say("Pablo", "Offline", "/settings")
    for pattern in ("se:clock", "ck:300"):
        await r.press("Pablo", "Offline", pattern)
    await r.seat("Offline", "Pablo Petra", "1 duel")
    page = await Page.open(r.club, await r.club.on_turn(r.named("Pablo Petra")))
    page.beats = False
    await r.club.wait(20)


async def _deadlines(r):
    """The shortest come last, since no time may pass after them."""
    await r.add_people("Nora", started=False)
    await r.add_group("Lobby", "Ned")
    r.groups["Lobby"].add(r.people["Nora"])
    await r.say("Ned", "Lobby", "/play")
    await r.say("Nora", "Lobby", "/join")
    r.keep_link("put-off command", "Nora", "Lobby", "do-")

    await r.add_group("Absent", "Ida Ike")
    await r.open_tournament("Absent", "2 fixed 1 singles")
    await _enter(r, "Absent", "Ida Ike")
    await r.say("Ike", "Absent", "/leave")
    await r.add_group("Stalled", "Dino Dora")
    panel = await r.open_tournament("Stalled", "4 reentry 1 singles")
    await _enter(r, "Stalled", "Dino Dora")
    await _finish_round(r, panel)

    await r.add_people("Yuri")
    await r.say("Yuri", "Yuri", "/play 1 duel")
    await r.club.on_turn(r.named("Yuri"))
    await r.add_group("Between", "Zeno Zita")
    await r.seat("Between", "Zeno Zita", "2 duel")
    await finish_deal(r.club)
    while turn_of(r.people["Yuri"]):  # He leads again if he takes the trick.
        await r.club.play_card(r.named("Yuri"))
    r.coach.is_busy = True
    await r.press("Dino", "Dino", r"a\.c:.*")


async def play_until_busy(r):
    """No deadline is acted on, Telegram takes no messages, and at last no update is handled."""
    refuse_messages(r.club.telegram)
    with internals.deadlines_left_due():
        await r.say("Benj", "Big", "/register")
        r.groups["Ready"].remove(r.people["Remo"])
        await r.say("Olivia", "Cards", "/result Riva 2-0 Conti")
        for command in ("/tables", "/bracket"):
            await r.say("Pat", "Cards", command)
        await r.say("Gil", "Groups", "/standings")
        await r.say("Nick", "Waiting", "/play 1 duel")
        await r.say("Nina", "Hoping", "/tournament 4 fixed 1 singles")
        await r.say("Odile", "Winter", "/result Ferri 1-0 Vitale")
        with internals.one_match_rated_at_once():
            await r.press("Odile", "Winter", MERGE)
        await r.say("Odile", "Winter", "/season end")
        await internals.leave_first_evening_unkept(r.club)
        with internals.updates_left_unhandled():
            await r.say("Olivia", "Cards", "/result\nFabbri 0-2 Villa")
            r.groups["Lobby"].add(r.people["Yuri"])
            await r.club.settle()
