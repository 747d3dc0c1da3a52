import pytest

from bot import limits
from tests.support.club import hand_of, hands_of, said


def start_value(message):
    (button,) = message.buttons
    return button.url.partition("?start=")[2]


async def lobby(club, arguments=""):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, group, f"/play {arguments}")
    return anna, group, group.last


async def seated(club):
    rows = await club.query(
        "SELECT first_name FROM seats JOIN people ON id = person_id ORDER BY seat"
    )
    return [name for (name,) in rows]


async def test_from_adding_the_bot_to_the_first_card_nothing_is_longer_than_three_lines(club):
    anna = club.person(language="it")
    group = club.group([anna], with_bot=False)
    read = []
    club.telegram.listeners.append(lambda _, message: read.append(message.text))
    group.add_bot(by=anna)
    await club.settle()

    tap = await club.tap(anna, group.last, "Apri un tavolo")
    anna.start(tap.start_value)
    await club.settle()
    for _ in range(2):
        await club.tap(anna, group.last, "Computer")
    assert max(text.count("\n") for text in read) == 2
    await club.tap(anna, group.last, "Computer")

    assert "Briscola: " in hand_of(anna).text


async def test_a_tap_by_someone_who_never_pressed_start_opens_the_chat_and_start_seats_them(club):
    _, _, message = await lobby(club)
    bruno = club.person()

    tap = await club.tap(bruno, message, "🔴")
    assert await seated(club) == ["Anna"]
    bruno.start(tap.start_value)
    await club.settle()

    assert await seated(club) == ["Anna", "Bruno"]
    assert "You have a seat in Bar Sport" in bruno.chat.last.text
    assert bruno.chat.last.button("Group").url.endswith(f"/{message.id}")


@pytest.mark.parametrize(("command", "tables"), [("/join", 1), ("/play", 2)])
@pytest.mark.parametrize("keeps_value", [True, False])
async def test_so_does_a_command(club, command, tables, keeps_value):
    _, group, _ = await lobby(club)
    bruno = club.person()

    for _ in range(10):
        await club.say(bruno, group, command)
    (prompt,) = said(group, "press Start")
    bruno.start(start_value(prompt) if keeps_value else None)
    await club.settle()

    assert sorted(await seated(club)) == ["Anna", "Bruno"]
    assert await club.query("SELECT count(*) FROM tables") == [(tables,)]
    assert prompt.deleted


async def test_a_forwarded_link_seats_nobody_but_who_asked(club):
    _, _, message = await lobby(club)
    bruno, carla = club.person(), club.person()
    value = (await club.tap(bruno, message, "🔴")).start_value

    carla.start(value)
    await club.settle()
    assert "for someone else" in carla.chat.last.text
    bruno.start(value)
    await club.settle()

    assert await seated(club) == ["Anna", "Bruno"]


async def test_someone_who_can_no_longer_be_reached_loses_the_seat_before_the_deal(club):
    _, group, _ = await lobby(club)
    (bruno,) = await club.people(1)
    bruno.deactivate()

    await club.say(bruno, group, "/join")

    assert await seated(club) == ["Anna"]


async def test_a_deal_does_not_begin_with_a_last_player_who_cannot_be_reached(club):
    anna, group, _ = await lobby(club, "duel")
    (bruno,) = await club.people(1)
    bruno.deactivate()

    await club.say(bruno, group, "/join")

    assert await seated(club) == ["Anna"]
    assert not hands_of(anna)
    assert "🔴 Join" in group.last.labels


async def test_five_taps_for_three_seats_seat_three_and_tell_two(club):
    _, _, message = await lobby(club)
    five = await club.people(5)

    taps = [person.tap(message, "🔴") for person in five]
    await club.settle()

    assert [bool(hands_of(person)) for person in five] == [True] * 3 + [False] * 2
    assert [tap.text for tap in taps[3:]] == ["Sorry, that table is full."] * 2


async def test_friends_choose_their_side_and_may_change_it(club):
    anna, _, message = await lobby(club)
    bruno, carla = await club.people(2)

    await club.tap(bruno, message, "Join Anna")
    assert "🔵 Anna · Bruno" in message.text
    await club.tap(bruno, message, "🔴")
    await club.tap(carla, message, "Join Bruno")
    await club.tap(anna, message, "Game")
    await club.tap(anna, message, "Master")

    assert "You & Carla" in hand_of(bruno).text


async def test_ten_taps_and_ten_commands_make_one_seat_one_table_and_no_flood(club):
    anna, group, message = await lobby(club)
    (bruno,) = await club.people(1)

    for _ in range(10):
        await club.tap(bruno, message, "🔴")
        await club.say(anna, group, "/play")

    assert await seated(club) == ["Anna", "Bruno"]
    assert len(group.bot_messages) == 2


@pytest.mark.parametrize("game", ["duel", "trio", "pairs", "chiamata", "six"])
async def test_a_lobby_has_at_most_six_buttons_and_join_stands_out_first(club, game):
    (anna,) = await club.people(1)
    await club.say(anna, group := club.group([anna]), f"/play {game}")
    buttons = group.last.buttons
    assert len(buttons) <= 6
    assert "Join" in buttons[0].label
    assert [bool(b.style) for b in buttons] == ["Join" in b.label for b in buttons]


async def test_the_format_and_the_size_are_picked_by_buttons_by_those_seated(club):
    anna, _, message = await lobby(club)
    (bruno,) = await club.people(1)

    assert (await club.tap(bruno, message, "🎯")).text == "Take a seat first."
    await club.tap(anna, message, "🎯")
    assert message.labels[2:9] == [
        *("1 win", "2 wins", "3 wins", "• 5 wins •", "7 wins", "500 points", "1000 points")
    ]
    await club.tap(anna, message, "500 points")
    await club.tap(anna, message, "Game")
    await club.tap(anna, message, "For 2")
    await club.tap(bruno, message, "🔴")

    assert "You  0–0  Anna · first to 500 points" in hand_of(bruno).text


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        (">_<", ">_<"),
        ("<b>", "<b>"),
        ("a&b &amp;", "a&b &amp;"),
        ("שלום", "\u2068שלום\u2069"),
        ("😀" * 64, "😀" * 15 + "…"),
        ("\u200b\u3164\u202e", "Player"),
        ("a\x01b\nc", "ab c"),
    ],
)
async def test_any_name_shows_as_plain_text(club, name, shown):
    odd = club.person(name)
    odd.start()
    (anna,) = await club.people(1)

    _, group = await club.table("1 duel", people=[odd, anna])

    assert f"You  0–0  {shown} · one deal\n" in hand_of(anna).text
    assert shown in group.last.text
    assert not club.telegram.refused


async def test_namesakes_are_told_apart_and_a_new_name_keeps_the_seat(club):
    people = [club.person("Anna", last_name=last) for last in ("Rossi", "Verdi", None, None)]
    for person in people:
        person.start()
    await club.table(people=people)
    assert "Anna (1)  0–0  Anna V. & Anna (2)" in hand_of(people[0]).text

    people[1].first_name = "Nina"
    await club.play_card(people)

    assert "Nina & " in hand_of(people[0]).text


@pytest.mark.parametrize("disguise", ["admin", "channel", "forward"])
async def test_an_anonymous_sender_seats_no_ghost_and_a_button_lets_the_person_act(club, disguise):
    (anna,) = await club.people(1)
    group = club.group([anna])

    await club.say(anna, group, "/play 7", disguise=disguise)
    assert await seated(club) == []
    await club.tap(anna, group.last, "It's me")

    assert await seated(club) == ["Anna"]
    assert [message.text.split("\n")[0] for message in group.bot_messages] == [
        "🃏 Briscola · Table 1 · first to 7"
    ]


@pytest.mark.parametrize(
    ("typed", "target", "players"),
    [
        ("/PLAY@BriscolaBot  5", 5, 4),
        ("/play 500 punti", 500, 4),
        ("/Briscola@briscolabot a 1.000 PUNTI", 1000, 4),
        ("/play 500pts", 500, 4),
        ("/play duel 15 wins", 15, 2),
        ("/briscola duello", 5, 2),
    ],
)
async def test_a_format_is_read_as_people_type_it(club, typed, target, players):
    (anna,) = await club.people(1)

    await club.say(anna, club.group([anna]), typed)

    assert await club.query("SELECT target, players FROM tables") == [(target, players)]


async def test_a_format_that_is_not_allowed_gets_one_line_that_says_what_is(club):
    (anna,) = await club.people(1)
    group = club.group([anna])
    wrong = ["0", "9" * 20, "abc", "16", "-5", "5 punti", "2.5", "5 7", "²"]

    for arguments in wrong:
        await club.say(anna, group, f"/play {arguments}")

    assert len(said(group, "1 to 15 wins, or 100 to 5000 points")) == len(wrong)
    assert "\n" not in group.last.text
    assert await seated(club) == []


async def test_a_command_for_another_bot_or_an_edited_one_does_nothing(club):
    (anna,) = await club.people(1)
    group = club.group([anna])
    group.promote_bot()

    message = await club.say(anna, group, "/play@OtherBot")
    anna.edit(message, "/play")
    await club.settle()

    assert group.bot_messages == []


async def test_a_table_that_never_fills_expires_after_an_hour(club):
    anna, _, message = await lobby(club)

    await club.wait(3599, leap=True)
    assert message.buttons
    await club.wait(2)

    assert message.text == "✖️ Table 1: closed, as nobody was playing"
    assert not message.buttons
    assert "closed" in anna.chat.last.text


async def test_the_opener_or_an_admin_closes_a_table_and_with_several_says_which(club):
    admin, bruno, carla, dario = await club.people(4)
    group = club.group([admin])
    await club.say(bruno, group, "/play")
    await club.say(carla, group, "/play")
    first, second = group.bot_messages

    await club.say(dario, group, "/cancel")
    assert "Only whoever opened" in group.last.text
    await club.say(admin, group, "/annulla")
    assert group.last.labels == ["Table 1 · Bruno", "Table 2 · Carla"]
    assert "for someone else" in (await club.tap(bruno, group.last, "Carla")).text
    unowned = group.last.button("Carla").data.partition(":@")[0]
    assert "Only whoever opened" in (await club.tap_data(bruno, group.last, unowned)).text
    await club.tap(admin, group.last, "Carla")
    assert (first.buttons != [], second.buttons) == (True, [])
    await club.say(bruno, group, "/cancel")

    assert first.text == "✖️ Table 1: closed"


async def test_closing_a_match_in_play_asks_first(club):
    people, group = await club.table()

    await club.say(people[0], group, "/cancel")
    assert hands_of(people[1])
    await club.tap(people[0], group.last, "Yes, close it")

    assert not hands_of(people[1])


async def test_the_last_person_to_leave_closes_the_table(club):
    anna, group, message = await lobby(club)
    (bruno,) = await club.people(1)
    await club.say(bruno, group, "/siediti")

    await club.tap(anna, message, "Leave")
    assert await seated(club) == ["Bruno"]
    assert not said(anna.chat, "You have a seat")
    await club.say(bruno, bruno.chat, "/esci")

    assert message.text == "✖️ Table 1: closed"


async def test_past_the_limits_on_tables_comes_one_short_refusal(club, monkeypatch):
    monkeypatch.setattr(limits, "TABLES_PER_PERSON", 2)
    monkeypatch.setattr(limits, "TABLES_PER_GROUP", 1)
    anna, bruno = await club.people(2)
    groups = [club.group([anna]) for _ in range(3)]

    for group in groups:
        await club.say(anna, group, "/play")
    await club.say(bruno, groups[0], "/play")

    assert groups[2].last.text.endswith("tables already, which is the limit. /leave frees one.")
    assert "which is the limit" in groups[0].last.text
    assert await club.query("SELECT count(*) FROM tables") == [(2,)]


@pytest.mark.parametrize("keeps_value", [True, False])
async def test_a_request_that_is_refused_after_start_is_over_and_done_with(club, keeps_value):
    anna, group, _ = await lobby(club)
    bruno = club.person()
    await club.say(bruno, group, "/join")
    prompt = group.last
    await club.say(anna, group, "/cancel")

    bruno.start(start_value(prompt) if keeps_value else None)
    await club.settle()
    assert "No table has a free seat" in bruno.chat.last.text
    assert not bruno.chat.last.labels  # "Open a table" would start a private game here.
    assert prompt.deleted
    await club.say(anna, group, "/play")
    bruno.start()
    await club.settle()

    assert await seated(club) == ["Anna", "Anna"]


async def test_forged_data_cannot_seat_a_computer_that_plays_at_random(club):
    anna, _, message = await lobby(club)

    for level in ("random", "plain"):
        anna.tap_data(message, f"ac:1:{level}")
    await club.settle()

    assert await club.query("SELECT level FROM seats WHERE level IS NOT NULL") == [("plain",)]
