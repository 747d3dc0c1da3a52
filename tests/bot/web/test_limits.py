"""A socket that passes a limit is closed, and nobody else notices."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.web.addresses import client_address
from bot.web.connection import BURST_FRAMES, FRAME_BYTES, UNSENT_BYTES
from bot.web.table import frames, sockets
from tests.support.pages import Page, web_settings

TYPES = ("hello", "ping", "open", "shown", "move", "signal", "hint", "leave", "back", "level")
TYPES += ("invite_substitute", "concede", "review", "rematch")
FIELDS = ("id", "table", "deal", "number", "move", "signal", "level", "init_data", "visible")
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=4,
)
NEAR_FRAMES = st.fixed_dictionaries(
    {"type": st.sampled_from(TYPES)}, optional=dict.fromkeys(FIELDS, VALUES)
)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.text() | VALUES.map(json.dumps) | NEAR_FRAMES.map(json.dumps))
def test_the_parser_gives_a_frame_or_nothing(text):
    if frame := frames.parse(text):
        assert frame.model_dump(mode="json", exclude_unset=True) == json.loads(text)


@pytest.mark.parametrize(
    "text",
    [
        "[" * 4000 + "]" * 4000,
        '{"type": "open", "table": ' + "9" * 5000 + "}",
        '{"type": "open", "table": true}',
        '{"type": "open", "table": -1}',
        '{"type": "hello", "init_data": "\\ud800"}',
        '{"type": "ping", "more": 1}',
    ],
)
def test_the_parser_refuses_what_would_hurt_later(text):
    assert frames.parse(text) is None


async def test_well_formed_nonsense_is_answered_and_breaks_nothing(club):
    people, _ = await club.table()
    page, random = await Page.open(club, people[0]), Random(1)
    numbers = (0, 1, 1, 1, 2, 39, 40, 2**53 - 1)
    for _ in range(120):
        kind = random.choice(("move", "move", "shown", "review", "open", "level", "signal"))
        turn = {"deal": random.choice(numbers), "number": random.choice(numbers)}
        fields = {
            "move": turn | {"move": random.choice(("Ac", "7d", "", "pass", "\0", "🃏"))},
            "shown": turn,
            "review": {"deal": turn["deal"] or 1},
            "level": {"level": random.choice(("random", "strong"))},
            "signal": {"signal": "ace"},
        }
        assert await page.ask(kind, table=random.choice(numbers), **fields.get(kind, {}))


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        ('{"type": "ping"}'.ljust(FRAME_BYTES), None),
        ('{"type": "ping"}'.ljust(FRAME_BYTES + 2), 1009),
        ("hello?", 4400),
        ('{"type": "hello", "init_data": ""}', 4400),
        (b"\x00", 4400),
    ],
    ids=["largest", "too large", "not JSON", "second hello", "binary"],
)
async def test_a_bad_frame_closes_that_socket_alone(club, frame, code):
    people, _ = await club.table("1 duel")
    bad, good = [await Page.open(club, person) for person in reversed(people)]
    await (bad._socket.send_bytes(frame) if isinstance(frame, bytes) else bad.send_text(frame))
    await club.settle()
    assert bad.close_code == code
    assert (await good.ask("open"))["type"] == "done"


async def test_only_hello_may_come_first_and_it_must_come_soon(club):
    eager, slow = await Page.connect(club), await Page.connect(club)
    await eager.send("ping")
    await eager.catch_up()
    await club.wait(4.5)
    await slow.catch_up()
    assert (eager.close_code, slow.close_code) == (4400, None)
    await club.wait(1)
    await slow.catch_up()
    assert slow.close_code == 4408


@pytest.mark.parametrize("kind", ["text", "control"])
async def test_a_flood_of_frames_closes_the_socket(new_club, kind):
    club = await new_club(paced=True, **web_settings())
    page = await Page.open(club, club.person())
    for _ in range(BURST_FRAMES + 1):
        await (page.send("ping") if kind == "text" else page._socket.pong())
    await page.catch_up()
    assert page.close_code == 4429


async def test_a_persons_oldest_socket_gives_way(club):
    person = club.person()
    pages = [await Page.open(club, person) for _ in range(sockets.SOCKETS_A_PERSON + 1)]
    assert [page.close_code for page in pages] == [4409] + [None] * sockets.SOCKETS_A_PERSON


async def test_a_silent_socket_is_closed_in_the_end(club):
    page = await Page.open(club, club.person())
    page.beats = False
    await club.wait(sockets.IDLE_SECONDS + 1, leap=True)
    assert page.close_code == 4408


async def test_only_unidentified_sockets_count_against_an_address(club, monkeypatch):
    monkeypatch.setattr(sockets, "UNIDENTIFIED_AN_ADDRESS", 2)
    club_members = [await Page.open(club, club.person()) for _ in range(4)]
    named = ("203.0.113.5", "203.0.113.5", "198.51.100.1, 203.0.113.5", "203.0.113.6")
    pages = [await Page.connect(club, headers={"X-Forwarded-For": name}) for name in named]
    for page in pages:
        await page.catch_up()
    assert [page.close_code for page in pages] == [None, None, 4429, None]
    assert not any(page.close_code for page in club_members)


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "address"),
    [
        ("203.0.113.5", "198.51.100.1", "203.0.113.5"),
        ("127.0.0.1", "", "127.0.0.1"),
        ("172.18.0.2", "198.51.100.1, 203.0.113.5, 10.0.0.1", "203.0.113.5"),
        ("::ffff:127.0.0.1", "2001:db8::1:2", "2001:db8::/64"),
        ("10.0.0.1", "203.0.113.5, rubbish", "10.0.0.1"),
    ],
)
def test_only_a_proxy_of_ones_own_is_believed(peer, forwarded_for, address):
    assert client_address(peer, forwarded_for) == address


async def test_a_slow_reader_is_dropped_and_not_buffered(club):
    people, _ = await club.table("1 duel")
    slow, other = [await Page.open(club, person) for person in people]
    club.pages.remove(slow)
    slow._socket._conn.transport.pause_reading()
    (served,) = club.app.sockets.hub.pages[people[0].id]
    for _ in range(200):
        for _ in range(16):
            served.send("pong", padding="x" * 4000)
        await other.catch_up()
        if served.connection._closing:
            break
    assert served.connection._closing == 4408
    assert served.connection._request.transport.get_write_buffer_size() < 2 * UNSENT_BYTES
    assert (await other.ask("open"))["type"] == "done"
    slow._socket._conn.transport.abort()
