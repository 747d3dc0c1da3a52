"""The monkey at the live table. Pages stay open while others go on in the chat."""

from functools import partial

from bot.views.prospects import Step
from bot.web.connection import Close
from engine.signals import Signal
from storage.people.people import Deck
from tests.monkey.checks import turns_at
from tests.monkey.monkey import DOUBLE_TAPS
from tests.monkey.moves import TEXTS, move, play_cards, tap_around
from tests.support.club import move_buttons
from tests.support.pages import WITH_NO_TABLE, Page

_SEATED = """SELECT table_id, person_id FROM seats JOIN tables ON id = table_id
    WHERE status = 'playing' AND person_id > 0 ORDER BY table_id, seat"""
_ENTERED = """SELECT DISTINCT person_id FROM entry_players JOIN tournaments ON id = tournament_id
    WHERE phase = 'live'"""
_ASKS = ("signal", "hint", "leave", "back", "invite_substitute", "concede", "level", "review")
_IN_A_LOBBY = ("terms", "option", "add_computer", "remove_computers", "clock", "side", "free_seats")
_FROM_HOME = ("play_computer", "play_friends", "play_daily", "rules", "language", "deck")
_MADE = """SELECT (SELECT count(*) FROM tables), (SELECT count(*) FROM seats),
    (SELECT count(*) FROM deals), (SELECT count(*) FROM moves), (SELECT count(*) FROM entries)"""


@move(7)
async def sit_at_pages(monkey):
    seated, random = monkey.sql(_SEATED), monkey.random
    if not seated:
        return
    table, club = random.choice(seated)[0], monkey.club
    people = [club.telegram.users[person] for at, person in seated if at == table]
    for person in (
        *random.sample(people, random.randint(1, len(people))),
        random.choice(monkey.people),
    ):
        opening = partial(Page.open, club, person, table=table, acknowledges=random.random() < 0.9)
        await monkey.on_page(f"{person.first_name} opens the page of table {table}", opening)
    for _ in range(random.choice((4, 12, 30))):
        if pages := [page for page in club.pages if page.view and page.beats]:
            (act,) = random.choices((_play, _ask, _look_away, _elsewhere), (12, 4, 1, 1))
            await act(monkey, pages)
    await _end(monkey)


@move(5)
async def start_from_home(monkey):
    """Someone opens the page with no table, and takes what it offers."""
    random = monkey.random
    entered = monkey.column(_ENTERED)
    entrants = [person for person in monkey.people if person.id in entered]
    person = random.choice((*entrants, random.choice(monkey.people)))
    opening = partial(Page.open, monkey.club, person, stays_home=True)
    page = await monkey.on_page(f"{person.first_name} opens the page", opening)
    for _ in range(random.choice((3, 8, 16))):
        if page.close_code:
            break
        if not page.view:
            await _choose_at_home(monkey, page)
        elif random.random() < 0.2:
            await _send(monkey, page, "home")
        elif page.view["table"]["status"] == "playing" and random.random() < 0.5:
            await _play(monkey, [page])
        else:
            await _ask(monkey, [page])
    await _end(monkey)


async def _choose_at_home(monkey, page):
    random = monkey.random
    told = {frame["id"]: frame for frame in page.got("tournament")}
    offers = [(n, offer) for n in sorted(told) for offer in told[n]["offers"]]
    if offers and random.random() < 0.7:
        tournament, offer = random.choice(offers)
        step = {"step": offer["step"], "subject": offer["subject"]}
        monkey.tapped[f"page:step:{offer['step']}"] += 1
        await _send(
            monkey, page, "step", twice=random.random() < 0.5, tournament=tournament, **step
        )
        return
    kind = random.choice((*_FROM_HOME, "standings"))
    fields = {
        "play_computer": {"players": random.randint(2, 6), "target": 1, "level": "plain"},
        "language": {"language": random.choice(("en", "it", "xx"))},
        "deck": {"deck": random.choice(list(Deck))},
        "standings": {"tournament": random.choice((*sorted(told), 1))},
    }
    answer = await _send(monkey, page, kind, twice=random.random() < 0.3, **fields.get(kind, {}))
    if answer and "table" in answer:
        await _send(monkey, page, "open", table=answer["table"])


async def _play(monkey, pages):
    page = next((page for page in pages if page.on_turn), None)
    if page is None:
        table = monkey.random.choice(pages).view["table"]["id"]
        if turns := turns_at(monkey, table):
            ((person, hand), *_) = turns
            await monkey.tap(person, hand, move_buttons(hand)[0])
        else:
            await monkey.wait(2.5)
        return
    fields = page.turn | {"move": monkey.random.choice(page.me["moves"])}
    await _send(monkey, page, "move", twice=monkey.random.random() < 0.2, **fields)


async def _ask(monkey, pages):
    """Mostly what the page offers, but also what it does not."""
    random = monkey.random
    page = random.choice(pages)
    offered = page.me["can"] if page.me and random.random() < 0.7 else ()
    kind = random.choice(
        (*(offered or (*_ASKS, "rematch", "say", "remove")), "open", "mute", "teach")
    )
    if random.random() < (0.7 if page.view["deal"] is None else 0.3):
        kind = random.choice((*_IN_A_LOBBY, "look_back", "step", "daily", "next_deal"))
    tables = [table["id"] for table in page.got("tables")[-1]["tables"]]
    fields = {
        "signal": {"signal": random.choice(list(Signal))},
        "say": random.choice(({"phrase": "thanks"}, {"text": random.choice(TEXTS)})),
        "teach": {"on": random.random() < 0.7},
        "mute": {"muted": random.random() < 0.3},
        "remove": {"seat": random.randrange(4)},
        "one_more": {"one_more": True},
        "terms": {"players": random.randint(1, 6), "target": random.choice((1, 2, 500))},
        "option": {"name": random.choice(("signals", "a_monte")), "on": True},
        "add_computer": {"level": "plain", "seat": random.randrange(4)},
        "clock": {"seconds": random.choice((None, 30, 60, 7))},
        "side": {"side": random.randrange(2)},
        "look_back": {"deal": random.randint(1, 2)},
        "step": {"tournament": random.randint(1, 3), "step": random.choice(list(Step))},
        "level": {"level": "plain"},
        "review": {"deal": random.randint(1, 2)},
        "next_deal": {"after": 1},
        "open": {"table": random.choice((*tables, 1))},
    }
    frame = "rematch" if kind == "one_more" else kind
    await _send(monkey, page, frame, twice=random.random() < 0.3, **fields.get(kind, {}))


async def _look_away(monkey, pages):
    page = monkey.random.choice(pages)
    words = f"{page.person.first_name} {'hides' if page.visible else 'shows'} the page"
    await monkey.on_page(words, partial(page.set_visible, not page.visible))


async def _elsewhere(monkey, _pages):
    await monkey.random.choice((tap_around, tap_around, play_cards))(monkey)


async def _end(monkey):
    """Each page closes, or dies without a word, or the bot stops under it."""
    if monkey.random.random() < 0.2:
        await monkey.restart(2)
    for page in list(monkey.club.pages):
        page.beats = False
        if monkey.random.random() < 0.7:
            await monkey.on_page(f"{page.person.first_name} closes the page", page.close)
    await monkey.wait(11)
    for page in list(monkey.club.pages):
        await page.close()
    await monkey.wait(1)


async def _send(monkey, page, kind, *, twice=False, **fields):
    """Returns the answer. A frame that comes twice must make nothing more than it did once."""
    monkey.tapped[f"page:{kind}"] += 1
    if kind not in WITH_NO_TABLE:
        fields = {"table": page.view["table"]["id"] if page.view else 1} | fields
    words = f"{page.person.first_name} on the page: {kind} {fields}"
    asking = partial(page.ask, kind, **fields)
    answers = [await monkey.on_page(words, asking)]
    if kind in ("language", "deck") and page.close_code == Close.START_AGAIN:
        return None  # That is how a page is told to draw itself anew.
    if twice or monkey.random.random() < DOUBLE_TAPS:
        monkey.tapped[f"twice:page:{kind}"] += 1
        made = monkey.sql(_MADE)
        answers.append(await monkey.on_page(f"{words}, again", asking, at_once=True))
        if monkey.sql(_MADE) != made:
            monkey.fault(f"a page's {kind} acted twice", fields)
    if not all(answers):
        monkey.fault("a page's frame got no answer", (kind, fields, page.close_code))
    return answers[0]
