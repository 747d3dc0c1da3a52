"""The monkey at the live table. Pages stay open while others go on in the chat."""

from functools import partial

from bot.views.prospects import Step
from engine.signals import Signal
from tests.monkey.checks import turns_at
from tests.monkey.moves import TEXTS, move, play_cards, tap_around
from tests.support.club import move_buttons
from tests.support.pages import Page

_SEATED = """SELECT table_id, person_id FROM seats JOIN tables ON id = table_id
    WHERE status = 'playing' AND person_id > 0 ORDER BY table_id, seat"""
_ASKS = ("signal", "hint", "leave", "back", "invite_substitute", "concede", "level", "review")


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
    for _ in range(monkey.random.choice((1, 1, 1, 2))):
        await _send(monkey, page, "move", **fields)


async def _ask(monkey, pages):
    """Mostly what the page offers, but also what it does not."""
    random = monkey.random
    page = random.choice(pages)
    offered = page.me["can"] if page.me and random.random() < 0.7 else ()
    kind = random.choice(
        (*(offered or (*_ASKS, "rematch", "say", "remove")), "open", "mute", "teach")
    )
    if random.random() < 0.3:
        kind = random.choice(("terms", "option", "add_computer", "free_seats", "look_back", "step"))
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
        "look_back": {"deal": random.randint(1, 2)},
        "step": {"tournament": random.randint(1, 3), "step": random.choice(list(Step))},
        "level": {"level": "plain"},
        "review": {"deal": random.randint(1, 2)},
        "next_deal": {"after": 1},
        "open": {"table": random.choice((*tables, 1))},
    }
    frame = "rematch" if kind == "one_more" else kind
    await _send(monkey, page, frame, **fields.get(kind, {}))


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


async def _send(monkey, page, kind, **fields):
    monkey.tapped[f"page:{kind}"] += 1
    if "tournament" not in fields:
        fields = {"table": page.view["table"]["id"] if page.view else 1} | fields
    words = f"{page.person.first_name} on the page: {kind} {fields}"
    if not await monkey.on_page(words, partial(page.ask, kind, **fields)):
        monkey.fault("a page's frame got no answer", (kind, fields, page.close_code))
