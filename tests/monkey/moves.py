"""What the monkey does, and how often.

A new button, or a new command in the bot's menu, is tried with no change here. A new feature adds
its arguments to `ARGUMENTS`, and a `@move` if chance alone would not get far into it.
"""

from tests.monkey.checks import turns_at
from tests.monkey.monkey import code_of
from tests.support.club import move_buttons
from tests.support.friends import link_in

ARGUMENTS = {
    "play": ("1", "1", "2", "duel 1", "1 DUELLO", "500", "0", "x", "1 trio", "2 in 5", "1 six"),
    "rules": ("chiamata",),
    "stats": ("chiamata",),
    "season": ("new", "new <i>Cup points 9 6 4 best 2", "nuova migliori 0", "end", "fine", "x"),
    "join": ("2",),
    "cancel": ("2",),
    "tournament": (
        "4 fixed 1",
        "4 reentry 1",
        "8 rientro 1",
        "2 fisso 1",
        "5",
        "8",
        "x y",
        "new",
        "4 swiss singles",
        "5 baraonda 1 99 turni",
        "5 chiamata 500",
    ),
    "register": ("@player1", "@player4", "player7", "@nobody_here", "Anna", "@BriscolaBot"),
    "add": ("Rossi & Neri", "Gallo - Costa (Borgo)\n@player3 & <i>Riva\nSerra 3331234567", "&"),
    "result": (
        "1 1-0",
        "2 0-2\n1 1-1",
        "rossi 1-0 gallo",
        "a 2-1 o",
        "9 99999-0",
        "x",
        "1 6 3 0 -3 -6",
        "1 2 2 0 0 -2 -1",
        "2 1 1 1",
    ),
    "reenter": ("@player2", "@player6"),
    "start": ("panel-1", "hand1", "do-nothing", "x", "sit1-0"),
}
TOURNAMENTS = ("4 fixed 1", "4 reentry 1", "8 reentry 1") * 2 + ("8 fixed 1", "2 fixed 2")
TOURNAMENTS += ("3 league exactly 2", "6 groups 1 singles", "5 swiss 1 singles", "4 fixed 1 lot")
TOURNAMENTS += ("5 mixer 1 2 rounds", "6 chiamata 1 2 rounds")
CARDS_NIGHTS = ("4 reentry 1", "4 league 2", "4 swiss exactly 2", "6 groups 500", "4 fixed 1 lot")
CARDS_NIGHTS += ("5 mixer 2", "5 chiamata 5", "6 chiamata 5 1 round")
SHORT_NIGHTS = ("2 fixed 1 singles", "3 league 1 singles", "4 mixer 1 2 rounds")
SHORT_NIGHTS += ("5 chiamata 1 1 round",)
REGULARS = ("Rossi", "Neri", "Gallo", "Anna", "Bruno", "Mario Rossi")  # Two are members' names.
TEXTS = ("21:00", "domani 9", "Coppa <i>&", "London", "=1+1", "ok thanks", "31/02 25", "🃏" * 300)
TEXTS += ("1 2-0",)
ANSWERS = {  # To the panel's questions.
    "Tg:name": ("Coppa <i>&", "Night cup"),
    "Tg:zone": ("London", "Asia/Tokyo", "GMT+1"),
    "Tg:starts_at": ("21:00", "domani 9", "sabato alle 9 e mezza"),
    "Tg:closes_at": ("23:30",),
    "Tg:round_deadlines": ("tomorrow 21",),
    "Tg:add": ("Leone & Villa\nFerri / Longo",),
    "Tg:score": ("2-1", "0 a 0"),
    "Tg:fee": ("7,50", "£5"),
    "Tg:notice": ("Bar <Sport>\nA ham",),
    "Tg:room_tables": ("1",),
    "Tg:round_minutes": ("6",),
    "Tg:substitute": ("annulla",),
    "Tg:guest": ("Verdi <b>",),
}
# How much a button tempts, where that is not 1. What ends things early is kept rare.
APPEAL = {
    "c": 0.3,
    "m": 0.3,
    "a.e": 0.3,
    "cl": 0.4,
    "To:cancel": 0.05,
    "Tg:cancel": 0.15,
    "To:pause": 0.3,
    "To:starts_at": 0.3,
    "To:resume": 20,
    "To:approve": 5,
    "Tg:requests": 10,
    "Tg:main": 0.3,
    "Tg:settings": 5,
    "Tg:matches": 3,
    "Tg:match": 5,
    "Tg:pairs": 2,
    "Tg:pair": 4,
    "Tg:substitute": 3,
    "Tg:undo": 5,
    "To:undo": 5,
    "Te": 5,
    "Tg:max_reentries": 3,
    "Tg:closes_at": 3,
}
MOVES = {}

_ON_SCREEN = 5
_ALONE = " AND settings ->> 'entry_size' = 1"
_FIVE = " AND settings ->> 'kind' = 'chiamata'"
_ON_THE_PANEL = ("To", "Tg", "Tx", "TB", "TM", "Sg", "Sp", "Sd")
_OF_SEASONS = ("sn", "sn.m", "sn.r", "sn.c", "sn.o", "sn.w", "hy", "hy.t")
_ABOUT_A_GUEST = (("Tg:join", "To:join"), ("Tg:same", "TM", "To:merge"))
_ABOUT_A_GUEST += (("Tg:else", "To"), ("Tg:erase", "To:erase"))
_CARDS_NIGHTS = """SELECT 1 FROM tournaments JOIN groups ON groups.id = group_id
    WHERE settings ->> 'cards' AND phase = 'live' AND chat_id = :chat"""
_LIVE_TABLES = """SELECT tables.id FROM tables JOIN groups ON groups.id = group_id
    WHERE status != 'ended' AND chat_id = :chat"""


def move(weight):
    def add(function):
        MOVES[function] = weight
        return function

    return add


@move(22)
async def play_cards(monkey):
    weights = dict(
        monkey.sql(
            """SELECT id, CASE WHEN tournament_id THEN 20
                WHEN group_id OR link_token NOT NULL THEN 4 ELSE 0.5 END
            FROM tables WHERE status = 'playing' ORDER BY id"""
        )
    )
    # None is no table, or private games, which never time out, would take most of the steps.
    (table,) = monkey.random.choices([None, *weights], [2, *weights.values()])
    await _play_on(monkey, table, monkey.random.choice((2, 8, 20, 42)))


@move(30)
async def tap_around(monkey):
    """Someone taps what is in sight, and then perhaps what that brings up."""
    person, chat = _someone_somewhere(monkey)
    messages = monkey.transcript.messages(chat)[-_ON_SCREEN:]
    for _ in range(monkey.random.randint(1, 4)):
        messages = await _tap_one(monkey, person, messages)


@move(14)
async def tap_something_new(monkey):
    """One of the buttons tapped least, wherever it is."""
    chats = [*monkey.groups, *(person.chat for person in monkey.people)]
    found = _buttons(m for chat in chats for m in monkey.transcript.messages(chat)[-_ON_SCREEN:])
    if found:
        weights = [_appeal(monkey, button) ** 3 for _, button in found]
        ((message, button),) = monkey.random.choices(found, weights)
        person = _reader(monkey, message)
        await _tap_one(monkey, person, await monkey.tap(person, message, button))


@move(12)
async def tap_an_old_button(monkey):
    if monkey.old_buttons:
        weights = [_appeal(monkey, button) for _, button in monkey.old_buttons]
        ((message, button),) = monkey.random.choices(monkey.old_buttons, weights)
        await monkey.tap(_reader(monkey, message), message, button)


@move(3)
async def tap_twice(monkey):
    """On the answer to a command, whose buttons often bring another message."""
    person, chat = _someone_somewhere(monkey)
    answers = await monkey.say(person, chat, _command(monkey))
    if found := _buttons(message for message in answers if message.chat is chat):
        await monkey.tap(person, *monkey.random.choice(found), twice=True)


@move(18)
async def type_a_command(monkey):
    person, chat = _someone_somewhere(monkey)
    details, roll = {}, monkey.random.random()
    if roll < 0.1 and (messages := monkey.transcript.messages(chat)):
        details = {"reply_to": monkey.random.choice(messages[-_ON_SCREEN:])}
    elif roll < 0.2 and chat in monkey.groups:
        details = {"disguise": monkey.random.choice(("admin", "channel"))}
    await _tap_one(monkey, person, await monkey.say(person, chat, _command(monkey), **details))


@move(2)
async def chat_away(monkey):
    await monkey.say(*_someone_somewhere(monkey), monkey.random.choice(TEXTS))


@move(4)
async def fill_a_table(monkey):
    group = monkey.random.choice(monkey.groups)
    people = monkey.random.sample(monkey.people, monkey.random.choice((2, 4)))
    terms = monkey.random.choice(("1", "1", "2")) + (" duel" if len(people) == 2 else "")
    await monkey.say(people[0], group, f"/play {terms}")
    for person in people[1 : len(people) - (monkey.random.random() < 0.3)]:
        await monkey.say(person, group, "/join")


@move(3)
async def invite_friends(monkey):
    """Someone opens a table for friends, or passes on a link that they have. Others follow it."""
    opener, random = monkey.random.choice(monkey.people), monkey.random
    if not any(map(link_in, monkey.transcript.messages(opener.chat))):
        for message, button in _buttons(await monkey.say(opener, opener.chat, "/help")):
            if button.data == "fo":
                await monkey.tap(opener, message, button)
    for link in [*filter(None, map(link_in, monkey.transcript.messages(opener.chat)))][-1:]:
        for person in random.sample(monkey.people, random.randint(2, 4)):
            await monkey.say(person, person.chat, f"/start {link}")


@move(3)
async def talk_at_a_table(monkey):
    seated = """SELECT person_id FROM seats JOIN tables ON id = table_id
        WHERE status != 'ended' AND person_id > 0 ORDER BY table_id, seat"""
    if people := monkey.column(seated):
        person = monkey.club.telegram.users[monkey.random.choice(people)]
        answers = await monkey.say(person, person.chat, monkey.random.choice(TEXTS))
        await _tap_one(monkey, person, answers)


@move(16)
async def fill_a_tournament(monkey):
    group = monkey.random.choice(monkey.groups)
    if len(_tournament_in(monkey, group)) < monkey.random.choice((1, 1, 1, 2)):
        opener = monkey.random.choice((group.owner, *monkey.members(group)[:3]))
        await monkey.say(opener, group, f"/tournament {monkey.random.choice(TOURNAMENTS)}")
    for _ in range(monkey.random.randint(1, 3)):
        free = _free_to_enter(monkey, group)
        if len(free) < 2:
            break
        first, second = monkey.random.sample(free, 2)
        await monkey.say(first, group, f"/register @{second.username}")
        await monkey.say(second, group, f"/register @{first.username}")


@move(4)
async def keep_the_scores(monkey):
    """Guests and members come to a night with real cards, and report how they did."""
    group = monkey.random.choice(monkey.groups)
    if not monkey.sql(_CARDS_NIGHTS, chat=group.id):
        terms = monkey.random.choice([f"{terms} cards" for terms in CARDS_NIGHTS] + ["again"])
        await monkey.say(group.owner, group, f"/tournament {terms}")
    people = monkey.random.sample(monkey.people, 3)
    between = "\n" if monkey.sql(_CARDS_NIGHTS + _ALONE, chat=group.id) else " & "
    lines = (f"@{p.username}{between}Guest{monkey.random.randrange(9)}" for p in people)
    await monkey.say(group.owner, group, "\n".join(["/add", *lines]))
    doubtful = monkey.random.choice(["Anna;Verdi;Bruno;Neri", "Verdi & Neri (da confermare)"])
    await monkey.say(group.owner, group, f"/add {doubtful}")
    await _tap_one(monkey, group.owner, monkey.transcript.messages(group)[-1:], ("TC", "TE"))
    for person in (*people, *people, group.owner):
        for _ in range(2):
            messages = monkey.transcript.messages(person.chat)[-_ON_SCREEN:]
            await _tap_one(monkey, person, messages, ("Sr", "Sg", "Sa", "Sp"))


@move(3)
async def play_an_evening(monkey):
    """A short night with real cards, typed to its end, so that seasons and regulars have a past."""
    group, random = monkey.random.choice(monkey.groups), monkey.random
    owner = group.owner
    if random.random() < 0.5:
        await monkey.say(owner, group, "/season new")
    if not monkey.sql(_CARDS_NIGHTS, chat=group.id):
        terms = random.choice(SHORT_NIGHTS)
        await monkey.say(owner, group, f"/tournament {terms} cards")
        names = [*random.sample(REGULARS, 4), f"@{random.choice(monkey.people).username}"]
        await monkey.say(owner, group, "\n".join(["/add", *random.sample(names, int(terms[0]))]))
    for _ in range(6):
        if monkey.sql(_CARDS_NIGHTS, chat=group.id):
            score = "4 2 -2 -2 -2" if monkey.sql(_CARDS_NIGHTS + _FIVE, chat=group.id) else "1-0"
            changed = await monkey.say(owner, group, f"/result 1 {score}\n2 {score}")
            await _tap_one(monkey, owner, changed, ("Sq",))
    await _follow(monkey, owner, group, random.choice(("/season", "/history")), _OF_SEASONS)


@move(3)
async def bring_people_back(monkey):
    """The next evening is like the last, and its organiser brings in those who came before."""
    group = monkey.random.choice(monkey.groups)
    owner = group.owner
    await monkey.say(owner, group, "/tournament again")
    for tournament in _tournament_in(monkey, group)[-1:]:
        await _follow(monkey, owner, owner.chat, f"/start panel-{tournament}", ("TB",))


@move(3)
async def sort_out_the_guests(monkey):
    """A guest may be a namesake, another guest or a member, who is then asked."""
    group, random = monkey.random.choice(monkey.groups), monkey.random
    owner = group.owner
    if not monkey.sql(_CARDS_NIGHTS, chat=group.id):
        await monkey.say(owner, group, "/tournament 8 mixer 1 cards")
    between = "\n" if monkey.sql(_CARDS_NIGHTS + _ALONE, chat=group.id) else " & "
    for _ in range(2):
        names = between.join(random.sample(REGULARS[:3], 2))
        await _follow(monkey, owner, group, f"/add {names}", ("TN",), taps=1)
    for tournament in _tournament_in(monkey, group)[-1:]:
        shown = await monkey.say(owner, owner.chat, f"/start panel-{tournament}")
        for code in ("Tg:pairs", "Tg:pair", "Tg:guest", *random.choice(_ABOUT_A_GUEST)):
            shown += await _tap_one(monkey, owner, shown, (code,))
        for message, button in _buttons(dict.fromkeys(shown))[::-1]:
            if code_of(button) == "TJ" and random.random() < 0.6:
                await monkey.tap(_reader(monkey, message), message, button)


@move(2)
async def play_the_deal_of_the_day(monkey):
    person, chat = _someone_somewhere(monkey)
    await _follow(monkey, person, chat, "/daily", ("dy",), taps=1)
    attempts = "SELECT id FROM tables WHERE day AND status = 'playing' AND opener_id = :id"
    for table in monkey.column(attempts, id=person.id):
        await _play_on(monkey, table, monkey.random.choice((4, 60)))
    await _follow(monkey, person, chat, "/daily", ("dy.x", "dy.g", "dy.r", "a.l"), taps=2)


@move(2)
async def ask_to_be_told(monkey):
    group = monkey.random.choice(monkey.groups)
    person, opener = monkey.random.sample(monkey.people, 2)
    await monkey.say(person, group, "/notify")
    changed = await monkey.say(opener, group, monkey.random.choice(("/play", "/tournament 4")))
    await monkey.wait(monkey.random.choice((1, 70)))
    changed += monkey.transcript.messages(person.chat)[-2:]
    await _tap_one(monkey, person, changed, ("nf.j", "nf.t", "nf.x"))


@move(6)
async def enter_by_buttons(monkey):
    for person in monkey.random.sample(monkey.people, 4):
        chats = [chat for chat in (*monkey.groups, person.chat) if _can_see(person, chat)]
        messages = [m for chat in chats for m in monkey.transcript.messages(chat)[-_ON_SCREEN:]]
        await _tap_one(monkey, person, messages, ("Tr", "Ti", "Ta", "Te", "Th", "TH", "Ts", "Ty"))


@move(14)
async def organise(monkey):
    group = monkey.random.choice(monkey.groups)
    latest = monkey.sql(
        """SELECT tournaments.id, opener_id FROM tournaments JOIN groups ON groups.id = group_id
        WHERE chat_id = :chat ORDER BY 1 DESC LIMIT 1""",
        chat=group.id,
    )
    for tournament, opener in latest:
        person = monkey.random.choice((group.owner, monkey.club.telegram.users.get(opener)))
        person = person or group.owner
        changed = await monkey.say(person, person.chat, f"/start panel-{tournament}")
        for _ in range(monkey.random.randint(4, 16)):
            before = monkey.tapped.copy()
            shown = [m for m in changed if m.chat is person.chat]
            changed = [
                *await _tap_one(monkey, person, shown, _ON_THE_PANEL),
                *shown,
            ]
            for code in monkey.tapped - before:
                if code in ANSWERS and monkey.random.random() < 0.5:
                    text = monkey.random.choice((*ANSWERS[code], monkey.random.choice(TEXTS)))
                    changed = await monkey.say(person, person.chat, text)


@move(4)
async def walk_out_of_a_match(monkey):
    """The partner calls a substitute or concedes. An opponent may erase, and answer the call."""
    seats = monkey.sql(
        """SELECT seats.person_id, partner.person_id, opponent.person_id FROM tables
        JOIN seats ON seats.table_id = id
        JOIN seats partner ON partner.table_id = id AND partner.seat = (seats.seat + 2) % 4
        JOIN seats opponent ON opponent.table_id = id AND opponent.seat = (seats.seat + 1) % 4
        WHERE status = 'playing' AND seats.person_id > 0 AND partner.person_id > 0
        ORDER BY id, seats.seat"""
    )
    if seats:
        person, partner, other = map(monkey.club.telegram.users.get, monkey.random.choice(seats))
        changed = await monkey.say(person, person.chat, "/leave")
        changed += await _tap_one(monkey, person, changed, ("l",))
        changed = await _tap_one(monkey, partner, changed, ("is", "co"))
        await _tap_one(monkey, partner, changed, ("co",))
        if other and monkey.random.random() < 0.25:
            await _erase(monkey, other)
        else:
            other = monkey.random.choice(monkey.people)
        await _tap_one(monkey, other, changed, ("ts",))


@move(8)
async def come_back(monkey):
    away = monkey.column(
        """SELECT person_id FROM tables JOIN seats ON table_id = id
        WHERE status != 'ended' AND away AND person_id > 0 ORDER BY id, seat"""
    )
    for person_id in monkey.random.sample(away, min(len(away), 4)):
        person = monkey.club.telegram.users[person_id]
        await _tap_one(monkey, person, await monkey.say(person, person.chat, "/hand"), ("b",))


@move(2)
async def leave_a_group(monkey):
    group = monkey.random.choice(monkey.groups)
    person = monkey.random.choice(monkey.members(group))
    if person is not group.owner:
        ban = monkey.random.random() < 0.5
        what = f"{person.first_name} {'is banned from' if ban else 'leaves'} {group.title}"
        await monkey.step(what, lambda: group.remove(person, ban=ban))


@move(2)
async def block_or_unblock(monkey):
    blocked = [person for person in monkey.people if person.chat.blocked]
    person = monkey.random.choice([*blocked, monkey.random.choice(monkey.people)])
    verb, act = ("unblocks", person.unblock) if person in blocked else ("blocks", person.block)
    await monkey.step(f"{person.first_name} {verb} the bot", act)


@move(2)
async def erase(monkey):
    await _erase(monkey, monkey.random.choice(monkey.people))


@move(3)
async def let_time_pass(monkey):
    await monkey.wait(monkey.random.choice((5, 20, 70)))


@move(2)
async def leap(monkey):
    await monkey.leap(monkey.random.choice((100, 700, 700, 4000, 90_000, 15 * 86_400)))


@move(2)
async def restart(monkey):
    person, chat = _someone_somewhere(monkey)
    seconds = monkey.random.choice((0, 0, 30, 30, 1000, 8 * 3600, 3 * 86_400))
    await monkey.restart(seconds, (person, chat, _command(monkey)))


@move(0.3)
async def end_everything(monkey):
    """With /cancel and its buttons alone, which must always be enough for an admin."""
    for group in monkey.groups:
        for _ in range(len(_still_going(monkey, group)) + 2):
            if _still_going(monkey, group):
                changed = await monkey.say(group.owner, group, "/cancel")
                while changed := [m for m in changed if m.chat is group]:
                    changed = await _tap_one(monkey, group.owner, changed, ("cl", "To:cancel"))
        if left := _still_going(monkey, group):
            monkey.fault("an admin cannot end everything", (group.title, left))


async def _erase(monkey, person):
    changed = await monkey.say(person, person.chat, "/privacy")
    for _ in range(2):
        changed = await _tap_one(monkey, person, changed, ("a.e",))
    if monkey.random.random() < 0.6:
        await monkey.say(person, person.chat, "/start")


async def _follow(monkey, person, chat, command, codes, taps=8):
    """Types the command, and goes where the buttons with these codes lead."""
    shown = await monkey.say(person, chat, command)
    for _ in range(taps):
        shown += await _tap_one(monkey, person, shown, codes)


async def _play_on(monkey, table, steps):
    for _ in range(steps):
        if turns := turns_at(monkey, table):
            await _play_card(monkey, table, *turns[0])
        elif monkey.sql("SELECT 1 FROM tables WHERE id = :id AND status = 'playing'", id=table):
            await monkey.wait(2.5)
        else:
            break


async def _play_card(monkey, table, person, hand):
    count = "SELECT count(*) FROM moves WHERE table_id = :table"
    before, button = monkey.column(count, table=table), monkey.random.choice(move_buttons(hand))
    await monkey.tap(person, hand, button)
    has_moved_on = button not in hand.buttons or hand.deleted
    if monkey.column(count, table=table) == before and not has_moved_on:
        monkey.fault("a move was refused on its player's turn", button)


async def _tap_one(monkey, person, messages, codes=None):
    """Any button that the person can see on these, or one with such a code."""
    found = [
        (message, button)
        for message, button in _buttons(dict.fromkeys(messages))
        if _can_see(person, message.chat)
        if not codes or code_of(button) in codes or code_of(button).partition(":")[0] in codes
    ]
    if not found:
        return []
    alike = [code_of(button) for _, button in found]
    weights = [_appeal(monkey, button) / alike.count(code_of(button)) for _, button in found]
    return await monkey.tap(person, *monkey.random.choices(found, weights)[0])


def _appeal(monkey, button):
    code = code_of(button)
    return APPEAL.get(code, 1) / (1 + monkey.tapped[code])


def _buttons(messages):
    return [(m, button) for m in messages if not m.deleted for button in filter(code_of, m.buttons)]


def _can_see(person, chat):
    return person in chat.members if chat.id < 0 else chat is person.chat and not chat.blocked


def _reader(monkey, message):
    chat = message.chat
    return monkey.random.choice((chat.owner, *monkey.people)) if chat.id < 0 else chat.user


def _someone_somewhere(monkey):
    person = monkey.random.choice((*monkey.people, *(group.owner for group in monkey.groups)))
    chats = [chat for chat in (*monkey.groups, person.chat) if _can_see(person, chat)]
    return person, monkey.random.choice(chats or [person.chat])


def _command(monkey):
    menus = monkey.club.telegram.commands.values()
    names = sorted({entry["command"] for menu in menus for entry in menu})
    if monkey.random.random() < 0.3:
        name = monkey.random.choice(list(ARGUMENTS))
        return f"/{name} {monkey.random.choice(ARGUMENTS[name])}"
    return f"/{monkey.random.choice(names)}"


def _tournament_in(monkey, group):
    return monkey.column(
        """SELECT tournaments.id FROM tournaments JOIN groups ON groups.id = group_id
        WHERE phase = 'live' AND chat_id = :chat""",
        chat=group.id,
    )


def _free_to_enter(monkey, group):
    for tournament in _tournament_in(monkey, group):
        has_room = """SELECT 1 FROM competitions JOIN tournaments USING (id)
            WHERE id = :id AND NOT closed AND settings ->> 'size' >
                (SELECT count(*) FROM entries WHERE tournament_id = :id AND NOT removed)"""
        playing = "SELECT person_id FROM entry_players WHERE tournament_id = :id AND live"
        if monkey.sql(has_room, id=tournament):
            busy = monkey.column(playing, id=tournament)
            return [person for person in monkey.members(group) if person.id not in busy]
    return []


def _still_going(monkey, group):
    tables = [f"table {n}" for n in monkey.column(_LIVE_TABLES, chat=group.id)]
    return tables + [f"tournament {n}" for n in _tournament_in(monkey, group)]
