"""How schema 4's town was played, which says who is where in the tests of it.

It ran on that release, with that release's recorder, and is kept only to be read.
"""

from tests.releases import internals
from tests.releases.saved import refuse_messages
from tests.support.club import card_buttons, said, turn_of


async def play_until_quiet(r):
    # Ids that differ from one another, so that two fields cannot change places unnoticed.
    await r.club.query(
        "INSERT INTO sqlite_sequence VALUES ('tables', 100), ('tournaments', 40), ('reviews', 70)"
    )
    for play in (_archive, _veterans, _lobby, _away, _solo, _signup, _night, _final, _spare):
        await play(r)
    await _deadlines(r)


async def _archive(r):
    """A cancelled tournament, whose log has every setting."""
    await r.add_group("Archive", "Olga Aldo Alba Bice Bepi Ciro Cora")
    panel = await r.open_tournament("Archive", "4 reentry 1")
    await panel.answer("settings name", "Old Cup")
    await panel.do("settings start zone", "zone::1")
    await panel.do("settings cap", "cap::2")
    await panel.do("settings", "third::.")
    await panel.do("settings formats format:0", "format:0:3")
    await panel.do("settings clocks", "clock::300")
    await panel.do("settings clocks", "no_show::600")
    await panel.answer("settings start", "tomorrow 20:00")
    await panel.answer("settings closing", "tomorrow 21:00")
    await panel.answer("settings deadlines deadline:0", "tomorrow 22:00")
    await panel.do("settings hold", "hold::1")
    await panel.do("settings", "approval::1")
    await r.pair_up("Archive", "Aldo Alba Bice Bepi Ciro Cora")
    await panel.do("requests", f"approve:{r.id('Aldo')}:1")
    await panel.do("requests", f"approve:{r.id('Bice')}:")
    await panel.do("requests", f"reject:{r.id('Ciro')}:")
    await panel.do("close", "close::")
    await panel.do("cancel", "cancel::1")
    r.keep("log of settings", "Olga", "Olga", "Tg:.*:log:.*")


async def _veterans(r):
    """A finished match of several deals."""
    await r.add_group("Veterans", "Vera Vito")
    await r.seat("Veterans", "Vera Vito", "2 duel")
    await r.club.play_until(r.named("Vera Vito"), lambda: said(r.chat("Veterans"), "the match"))
    r.keep("r", "Vito", "Veterans", "r:.*")
    r.keep("a.r", "Vera", "Veterans", r"a\.r:.*")
    r.keep("a.c", "Vera", "Vera", r"a\.c:.*")
    await r.press("Vera", "Vera", r"a\.c:.*")
    r.keep("a.l", "Vera", "Vera", r"a\.l:.*:5")
    await r.press("Vera", "Vera", r"a\.l:.*:5")
    r.keep("a.s", "Vera", "Vera", r"a\.s:\d+:\d+:6:.*")
    await r.say("Vera", "Veterans", "/stats")
    r.keep("a.t", "Vera", "Veterans", r"a\.t:year:0")
    await r.say("Vito", "Vito", "/privacy")
    r.keep("a.x", "Vito", "Vito", r"a\.x:")
    r.keep("a.e", "Vito", "Vito", r"a\.e:0")
    await r.press("Vito", "Vito", r"a\.e:0")
    r.keep("a.e yes", "Vito", "Vito", r"a\.e:1")


async def _lobby(r):
    """A table that is filling, menus, and requests that wait for their senders."""
    await r.add_group("Lobby", "Anna Bruno Carla")
    for name, pattern in {
        "ck": "ck:300",
        "ck off": "ck:",
        "cr": "cr",
        "op": "op:show_score:.",
        "og": "og:1",
        "de": "de:text",
        "la": "la:it:0",
    }.items():
        r.keep(name, "Anna", "Lobby", pattern)
    r.keep("la greeting", "Carla", "Carla", "la:it:1")
    r.keep("cmd", "Carla", "Carla", "cmd:rules")
    await r.press("Carla", "Carla", "cmd:rules")
    r.keep("ru", "Carla", "Carla", "ru:1")
    await r.say("Bruno", "Lobby", "/tournament 16")
    await r.press("Bruno", "Lobby", r"Tp:\d+:reentry:16:3:6:0")
    r.keep("Tp", "Bruno", "Lobby", r"Tp:\d+:reentry:32:3:6:0")
    r.keep("Tp open", "Bruno", "Lobby", "Tp:.*:1")

    await r.say("Anna", "Lobby", "/play 2")
    await r.press("Anna", "Lobby", "ac:.*:plain")
    r.keep("j", "Bruno", "Lobby", "j:.*:1")
    r.keep("ac", "Anna", "Lobby", "ac:.*:good")
    r.keep("sf", "Anna", "Lobby", "sf:.*:1")
    r.keep("l", "Anna", "Lobby", "l:.*")
    r.keep("cl", "Anna", "Lobby", "cl:.*:0")
    await r.press("Anna", "Lobby", "sf:.*:1")
    r.keep("f", "Anna", "Lobby", "f:.*:3:4")
    r.keep("rc", "Anna", "Lobby", "rc:.*")
    await r.press("Anna", "Lobby", "sf:.*:0")

    await r.add_people("Nora Otto Pina", started=False)
    await r.say("Nora", "Lobby", "/join")
    r.keep_link("put-off command", "Nora", "Lobby", "do-")
    tap = await r.press("Otto", "Lobby", "j:.*:1")
    r.links["put-off tap"] = {"person": "Otto", "value": tap.start_value}
    await r.say("Anna", "Lobby", "/help", disguise="admin")
    r.keep("me", "Anna", "Lobby", "me:.*")


async def _away(r):
    """Two matches with signals, each of which one player has left. The first has a call out."""
    for title, names in (("Away", "Dino Dora Ezio Elsa Fede"), ("Short", "Gino Gaia Ivan Iris")):
        await r.add_group(title, names)
        await r.press(names.split()[0], title, "cr")
        await r.seat(title, " ".join(names.split()[:4]), "1")
        await r.club.play_cards(r.named(names), 6)
    await r.say("Dora", "Away", "/leave")
    await r.say("Gaia", "Short", "/leave")
    await r.club.wait(3)
    r.keep("b", "Gaia", "Gaia", "b:.*")
    r.keep("s", "Dino", "Dino", "s:.*:carico")
    r.keep_link("hand", "Dino", "Away", "hand")
    await r.press("Elsa", "Elsa", "is:.*")
    await r.press("Elsa", "Elsa", "co:.*:0")
    r.keep("ts", "Fede", "Away", "ts:.*")
    await r.say("Dino", "Away", "/cancel")
    r.keep("cl yes", "Dino", "Away", "cl:.*:1")
    r.keep("x", "Dino", "Away", "x")
    r.keep("is", "Iris", "Iris", "is:.*")
    r.keep("co", "Iris", "Iris", "co:.*:0")
    await r.press("Iris", "Iris", "co:.*:0")
    r.keep("co yes", "Iris", "Iris", "co:.*:1")


async def _solo(r):
    await r.add_people("Sara Saul")
    r.keep("ps", "Saul", "Saul", "ps:2:4")
    await r.press("Saul", "Saul", "ps:2:4")
    await r.press("Saul", "Saul", "ps:3:4")
    await r.press("Saul", "Saul", "ps:3:2")
    r.keep("ss", "Saul", "Saul", "ss:3:2:good")
    await r.say("Sara", "Sara", "/play 1 duel")
    await r.club.on_turn(r.named("Sara"))
    r.keep("sl", "Sara", "Sara", "sl:.*:strong")
    r.keep("h", "Sara", "Sara", "h:.*")


async def _signup(r):
    """A tournament that starts later, with people at each step of entering."""
    await r.add_group("Signup", "Sofia Lara Leo Mara Max Nico Nina Pia Pino Rita Remo Tina Teo Ugo")
    panel = await r.open_tournament("Signup", "8 reentry 1")
    panel.keeps_pages = True
    await panel.answer("settings start", "tomorrow 18:00")
    await panel.answer("settings closing", "tomorrow 19:00")
    await panel.answer("settings deadlines deadline:2", "tomorrow 23:00")
    await r.pair_up("Signup", "Lara Leo Mara Max")
    await panel.do("settings", "approval::1")
    await r.pair_up("Signup", "Nico Nina Pia Pino")
    await r.say("Rita", "Signup", "/register @remo")
    r.keep("Ta", "Remo", "Signup", "Ta:.*:1")
    r.keep("Ta no", "Remo", "Signup", "Ta:.*:0")
    await r.say("Tina", "Signup", "/register")
    r.keep("Tt", "Tina", "Tina", "Tt:.*")
    r.keep("Ti", "Teo", "Signup", f"Ti:.*:{r.id('Tina')}")
    r.keep("Tr", "Ugo", "Signup", "Tr:.*:0")
    r.keep("Tr anyone", "Ugo", "Signup", "Tr:.*:1")
    r.keep("Tw", "Mara", "Mara", "Tw:.*:0")
    await r.press("Mara", "Mara", "Tw:.*:0")
    r.keep("Tw yes", "Mara", "Mara", "Tw:.*:1")
    r.keep_link("panel", "Sofia", "Signup", "panel-")
    for path, order in (
        ("settings cap", "cap::3"),
        ("settings", "third::."),
        ("settings", "approval::0"),
        ("settings hold", "hold::2"),
        ("settings formats format:1", "format:1:3"),
        ("settings clocks", "clock::300"),
        ("settings clocks", "no_show::1800"),
        ("settings start zone", "zone::1"),
        ("settings start", r"start::\d+"),
        ("settings closing", r"closing::\d+"),
        ("settings deadlines deadline:1", r"deadline:1:\d+"),
        ("requests", f"approve:{r.id('Nico')}:1"),
        ("requests", f"reject:{r.id('Pia')}:"),
    ):
        await panel.keep(path, order)
    await panel.go("settings start")
    r.keep("Tg later", "Sofia", "Sofia", "Tg:.*:start::48")
    await panel.go("settings name")  # It is left waiting for a name.


async def _night(r):
    """A re-entry tournament in its first round: Bea and Bob are out, and Gil and Gus wait."""
    pairs = "Ada Abe Bea Bob Cleo Cyril Dea Dan Eva Eli Fay Fox Gil Gus"
    await r.add_group("Night", f"Olivia {pairs} Hal Ike")
    panel = await r.open_tournament("Night", "16 reentry 1")
    await panel.answer("settings deadlines deadline:3", "18/01 23:00")
    await r.pair_up("Night", pairs)
    await r.say("Fay", "Fay", "/privacy")
    await r.press("Fay", "Fay", r"a\.e:0")
    r.keep("erase Fay", "Fay", "Fay", r"a\.e:1")
    await r.say("Hal", "Night", "/register")
    await panel.forfeit("Bea")
    r.keep("Te", "Bea", "Bea", "Te:.*")
    r.keep("Th", "Bob", "Bob", "Th:.*")
    r.keep("Tb", "Gil", "Night", r"Tb:\d+:")
    await r.press("Gil", "Gil", r"Tb:\d+:")
    r.keep("Tb page", "Gil", "Gil", r"Tb:\d+:\d+")
    await panel.do(f"pairs pair:7 substitute:{r.id('Gus')}", "call:.*")
    r.keep("Ts", "Ike", "Night", "Ts:.*")
    await panel.do("", "pause::")
    await panel.keep("", "resume::")
    await panel.do("", "resume::")
    panel.keeps_pages = True
    (first, _), (second, entry) = await panel.match_of("Dea"), await panel.match_of("Fay")
    for path, order in (
        ("main", "pause::"),
        ("pairs pair:3", "paid:3:1"),
        ("pairs pair:7", "withdraw:7:"),
        (f"pairs pair:3 substitute:{r.id('Cyril')}", f"substitute:.*:{r.id('Hal')}"),
        (f"pairs pair:5 substitute:{r.id('Eva')}", "call:.*"),
        (f"matches match:{second}", f"forfeit:{second}:{entry}"),
        (f"matches match:{first}", "double:.*"),
        ("undo", "undo:.*"),
        ("close", "close::"),
        ("cancel", "cancel::1"),
    ):
        await panel.keep(path, order)
    await panel.keep("close", "close::1", "close with computers")
    await panel.go("log")
    await panel.go("")
    r.keep("Tx", "Olivia", "Olivia", "Tx:.*")


async def _final(r):
    """A fixed tournament with many rulings in its log, half-way through its last two matches."""
    pairs = "Jan Joe Kim Kay Lia Lou Mia Moe"
    await r.add_group("Cup", f"Oscar {pairs} Ned")
    panel = await r.open_tournament("Cup", "4 fixed 1")
    if not (await r.club.query("SELECT third_place FROM competitions WHERE id = ?", panel.id))[0][
        0
    ]:
        await panel.do("settings", "third::1")
    await r.say("Ned", "Cup", "/register")
    await r.pair_up("Cup", "Jan Joe")
    await panel.do("pairs pair:1", "withdraw:1:")
    await r.pair_up("Cup", pairs)
    await panel.do("", "pause::")
    await panel.do("", "resume::")
    match, entry = await panel.match_of("Moe")
    await panel.do(f"pairs pair:{entry} substitute:{r.id('Moe')}", "call:.*")
    await panel.do(f"pairs pair:{entry} substitute:{r.id('Moe')}", f"substitute:.*:{r.id('Ned')}")
    await panel.do(f"matches match:{match}", "double:.*")
    await panel.do("undo", "undo:.*")
    await panel.forfeit("Mia")
    await panel.do("undo", "undo:.*")
    r.keep("log of rulings", "Oscar", "Oscar", "Tg:.*:log:.*")
    players = r.named(f"{pairs} Ned")
    await r.club.play_until(players, lambda: said(r.chat("Cup"), "▶️ Final"))
    await r.club.wait(3)
    for _ in range(26):
        for person in list(filter(turn_of, players)):
            await r.club.play_card([person])
    for person in filter(turn_of, players):
        hand, name = turn_of(person), person.first_name
        button = "c third" if "Third place" in hand.text else "c"
        r.keep(button, name, name, card_buttons(hand)[-1].data)


async def _deadlines(r):
    """The shortest come last, since no time may pass after them."""
    await r.add_group("Between", "Zeno Zita")
    await r.seat("Between", "Zeno Zita", "2 duel")
    await r.club.play_cards(r.named("Zeno Zita"), 39)

    await r.add_group("Absent", "Omar Pam Pat Ray Rex")
    await r.open_tournament("Absent", "2 fixed 1")
    await r.pair_up("Absent", "Pam Pat Ray Rex")
    for name in ("Ray", "Rex"):
        await r.say(name, "Absent", "/leave")
    await r.add_people("Yuri")
    await r.say("Yuri", "Yuri", "/play 1 duel")
    await r.club.wait(5)

    await r.add_group("Stalled", "Opal Sid Sue Tom Tea")
    panel = await r.open_tournament("Stalled", "8 reentry 1")
    await r.pair_up("Stalled", "Sid Sue Tom Tea")
    await panel.forfeit("Tom")
    await r.add_group("Clock", "Walt Wilma")
    await r.press("Walt", "Clock", "ck:60")
    await r.seat("Clock", "Walt Wilma", "1 duel")
    await r.club.play_card(r.named("Zeno Zita"))
    await r.club.play_card(r.named("Yuri"))
    r.coach.is_busy = True
    await r.press("Vito", "Vito", r"a\.c:.*")


async def _spare(r):
    """Matches in the other rounds, and groups that only the busy state uses."""
    for title, size, pairs in (
        ("Eight", 8, "Edda Enzo Eros Erin"),
        ("Four", 4, "Fia Flip Fred Fran"),
        ("Last", 2, "Quin Queen Uma Ulf"),
    ):
        await r.add_group(title, pairs)
        await r.open_tournament(title, f"{size} reentry 1")
        await r.pair_up(title, pairs)
        await r.club.play_cards(r.named(pairs), 39)
        last = (await r.club.on_turn(r.named(pairs))).first_name
        r.keep(f"last card in {title}", last, last, "c:.*")
    await r.add_group("Basic", "Basil", supergroup=False)
    await r.add_people("Flo Wanda Xena")
    r.groups["New"] = r.club.group(r.named("Xena"), "New", with_bot=False)


async def play_until_busy(r):
    """Telegram takes no more messages, and then the bot handles no more updates."""
    refuse_messages(r.club.telegram)
    for command in ("/start", "/help", "/settings", "/privacy"):
        await r.say("Wanda", "Wanda", command)
    for name in (
        *("ru", "ps", "a.r", "a.c", "a.s", "a.t", "a.x", "a.e", "Tp", "sf", "x", "is", "Tx", "Tb"),
        *("To call", "To forfeit", "To reject", "Tg pair", "Ta", "Tw", "Tw yes", "Te", "Th"),
        *("last card in Four", "last card in Last"),
    ):
        await _tap_kept(r, name)
    await r.say("Teo", "Signup", "/register @ugo")
    await r.say("Pina", "Lobby", "/join")
    await r.press("Elsa", "Elsa", "co:.*:1")
    await r.say("Vito", "Veterans", "/tournament 5 fixed")  # A refusal, with buttons.

    await internals.restart_with_limits(r.club)
    for _ in range(20):
        await r.say("Flo", "Flo", "/help")
    with internals.updates_left_unhandled():
        await r.say("Flo", "Flo", "/help")
        await r.say("Carla", "Veterans", "/play 3 duel")
        await _tap_kept(r, "c")
        await r.say("Sofia", "Sofia", "Spring Cup")
        r.people["Zita"].first_name = "Zoe"
        await r.say("Zita", "Between", "Hello", reply_to=r.chat("Between").last)
        r.people["Zita"].first_name = "Zita"
        r.groups["New"].add_bot()
        r.groups["Clock"].remove(r.people["Wilma"])
        r.groups["Upgraded"] = r.groups["Basic"].migrate()
        await r.club.settle()


async def _tap_kept(r, name):
    kept = r.buttons[name]
    chat = r.club.telegram.chats[kept["message"]["chat"]]
    r.people[kept["person"]].tap_data(
        chat.by_id.get(kept["message"]["id"], chat.last), kept["data"]
    )
    await r.club.settle()
