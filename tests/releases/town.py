"""Plays a town of small groups, each of which stops in the middle of something.

test_town.py plays on from there in every release since schema 5, so only add to it.
"""

import json

from tests.releases import internals
from tests.releases.saved import refuse_messages
from tests.support.club import turn_of
from tests.support.friends import link_in, open_for_friends
from tests.support.shortcuts import at_table, finish_deal, play_one

# Each group's game, its players, and the moves made in the second of its two deals.
TABLES = {
    "Trio": ("trio", "Tea Tito Tom", 10),
    "Auction": ("chiamata", "Ada Aldo Alba Anna Aris", 3),
    "Called": ("chiamata", "Cleo Ciro Cora Carl Cyril", 13),
    "Six": ("six", "Sara Saul Sid Sue Sam Sofia", 15),
}


async def play_until_quiet(r):
    # Ids that differ from one another, so that two fields cannot change places unnoticed.
    await r.club.query(
        "INSERT INTO sqlite_sequence VALUES ('tables', 100), ('tournaments', 40), ('reviews', 70)"
    )
    for play in (_tables, _friends, _swiss, _groups, _weekly, _later, _unstarted, _cards):
        await play(r)
    await _deadlines(r)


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
        with internals.updates_left_unhandled():
            await r.say("Olivia", "Cards", "/result\nFabbri 0-2 Villa")
            r.groups["Lobby"].add(r.people["Yuri"])
            await r.club.settle()
