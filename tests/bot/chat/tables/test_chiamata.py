import re

import pytest

from engine.cards import DECK, parse_card, parse_cards
from engine.record import read_record
from engine.variants import Variant
from tests.support.club import hand_of, said, turn_of
from tests.support.shortcuts import finish_deal

# In playing order from the first to speak, who is Bruno. Carla's hand is poor enough to cancel.
HANDS = (
    "Ac 3c Kc Qc Jc 7c 6c 5c",
    "2c 4c 2s 4s 5s 2f 4f 5f",
    "Ad 3d Kd Qd Jd 7d 6d 5d",
    "As 3s Ks Qs Js 7s 6s 4d",
    "Af 3f Kf Qf Jf 7f 6f 2d",
)


def deck_with(*swapped):
    """`HANDS`, with two cards changing places."""
    deck = [card for cards in zip(*map(parse_cards, HANDS), strict=True) for card in cards]
    if swapped:
        a, b = (deck.index(parse_card(card)) for card in swapped)
        deck[a], deck[b] = deck[b], deck[a]
    assert set(deck) == set(DECK)
    return tuple(deck)


@pytest.fixture(autouse=True)
def known_deck(monkeypatch):
    monkeypatch.setattr(Variant, "shuffled", lambda *_: deck_with())


async def table(club, *options, deals=1, **details):
    people = await club.people(5, **details)
    group = club.group(people)
    if options:
        await club.say(people[0], group, "/settings")
        for label in ("Chiamata", *options):
            await club.tap(people[0], group.last, label)
    return await club.table(f"{deals} chiamata", people=people, group=group)


async def taps(club, people, *labels):
    """Whoever has the turn taps each of these."""
    for label in labels:
        person = await club.on_turn(people)
        await club.tap(person, turn_of(person), label)


async def test_an_auction_takes_one_tap_a_turn_and_all_see_who_bid_what(club):
    people, group = await table(club)
    anna, bruno, carla, *_ = people
    assert turn_of(bruno).labels[:11] == [*"A3KQJ76542", "Pass"]
    assert "Your cards: A♥ 3♥ K♥ Q♥ J♥ 7♥ 6♥ 5♥" in turn_of(bruno).text

    await taps(club, people, "K")
    assert turn_of(carla).labels[:8] == [*"QJ76542", "Pass"]
    await taps(club, people, "Pass", "7")

    assert "Bruno K · Carla pass · Dario 7" in hand_of(anna).text
    assert "Bruno K · Carla pass · Dario 7" in group.last.text
    assert "Elena to bid" in group.last.text


async def test_after_the_two_come_totals_and_a_pad(club):
    people, group = await table(club)
    carla, dario = people[2:4]

    await taps(club, people, "2")
    assert turn_of(carla).labels[:6] == ["62", "63", "64", "71", "Pass", "🔢 More"]
    await taps(club, people, "More", "Back", "More", "81+", "85")
    assert turn_of(dario).labels[:4] == ["86", "87", "88", "91"]
    assert "Carla 2 with 85 · ×3" in group.last.text

    await taps(club, people, "More", "111+", "120")
    assert turn_of(dario).labels[:2] == ["♥ Hearts", "♦ Diamonds"]


async def test_the_hand_has_its_public_words_in_italian(club):
    people, _ = await table(club, language="it")

    await taps(club, people, "2", *["Passo"] * 4, "♦")

    assert re.match(r"\W*Tocca a te.*\nChiamata: 2♦", turn_of(people[1]).text)
    assert [len(row) for row in turn_of(people[1]).keyboard[:2]] == [4, 4]


@pytest.mark.parametrize("said_", ["A", "K", "2=121", "Ac", "suit=c", "monte", "x", "9" * 30])
async def test_a_move_that_is_not_open_is_refused_and_changes_nothing(club, said_):
    people, _ = await table(club)
    await taps(club, people, "K")

    tap = await club.tap_data(people[2], turn_of(people[2]), f"m:1:1:1:{said_}")

    assert tap.text in ("You can't make that move now.", "That button no longer works.")
    assert await club.query("SELECT card FROM moves") == [("K",)]


async def test_the_called_card_is_a_moment_and_the_result_has_sides_bid_and_totals(club):
    people, group = await table(club, deals=2)
    anna, bruno, *_ = people
    await taps(club, people, "2", "71", "Pass", "Pass", "Pass", "72", "Pass", "♦")
    assert [p for p in people if "Bruno's secret partner" in hand_of(p).text] == [anna]

    await taps(club, people, "5♥", "2♥", "5♦", "6♠")
    assert not said(group, "🎭")
    await taps(club, people, "2♦")
    assert said(group, "Anna is Bruno's partner!")
    assert all("🎭 Anna is the partner!" in hand_of(person).text for person in people)

    await finish_deal(club)
    (result,) = said(group, "Deal 1: The call fails · bid 2 with 72")
    assert "×2\nBruno −4, Anna −2, the others +2" in result.text
    assert "Anna −2, Bruno −4, Carla +2, Dario +2, Elena +2" in result.text
    await club.on_turn(people)
    assert "You −4, Anna −2, the others +2" in hand_of(bruno).text
    assert "deal 2 of 2" in hand_of(bruno).text

    await finish_deal(club)
    assert await club.query("SELECT sum(points), count(*) FROM standings WHERE period = ''") == [
        (0, 5)
    ]


async def test_level_totals_share_the_match(club):
    people, group = await table(club)
    await taps(club, people, "2", *["Pass"] * 4, "♦")

    await finish_deal(club)

    assert said(group, "Carla, Dario & Elena share the match (+1)")
    assert "You won!" in people[2].chat.last.text
    assert "Place 5 of 5" in people[1].chat.last.text


async def test_with_giro_morto_nobody_is_winning_until_the_suit_is_named(club):
    people, group = await table(club, "Giro morto")
    await taps(club, people, "2", *["Pass"] * 4, "5♥", "2♥", "5♦", "6♠", "2♦")
    assert "winning" not in group.last.text
    assert "Bruno names the suit" in group.last.text

    await taps(club, people, "♦")

    assert said(group, "Anna is Bruno's partner!")
    assert turn_of(people[3])
    await finish_deal(club)
    await club.tap(people[0], people[0].chat.last, "Look back")
    assert "Called: 2♦" in people[0].chat.last.text
    assert "Dario takes it" in people[0].chat.last.text


async def test_void_deals_are_not_counted_shown_or_recorded_and_a_monte_doubles(club):
    people, group = await table(club, "A monte")
    anna, bruno, carla, *_ = people
    assert "A monte" not in turn_of(bruno).labels
    await taps(club, people, "Pass", "A monte")
    assert "Carla cancelled that deal" in anna.chat.last.text
    await club.restart()
    await taps(club, people, *["Pass"] * 5)
    assert "Nobody bid" in anna.chat.last.text

    await club.on_turn(people)
    assert "deal 1 of 1" in turn_of(carla).text
    await finish_deal(club)

    (result,) = said(group, "🏆")
    assert "Deal 1: " in result.text
    await club.tap(anna, result, "Record")
    (recorded,) = read_record(anna.chat.last.document.data)
    assert recorded.deal.doubled
    await club.tap(anna, result, "Look back")
    assert "Deal 1 · trick 1 of 8" in anna.chat.last.text
    assert not any("Deal" in label for label in anna.chat.last.labels)
    assert "no longer works" in (await club.tap_data(anna, result, "a.l:1:1:1")).text


async def test_whoever_is_away_or_out_of_time_passes_and_an_absent_caller_names_a_suit(club):
    people, group = await table(club)
    await club.wait(121)  # Bruno would have bid, were he the plain player.
    await taps(club, people, "Pass", "4")
    await club.say(people[3], group, "/leave")

    await taps(club, people, "Pass", "Pass")
    await club.wait(1)

    moves = await club.query("SELECT card FROM moves ORDER BY move")
    assert " ".join(move for (move,) in moves) == "pass pass 4 pass pass suit:d"


async def test_no_table_gets_past_three_unbid_deals_without_a_tap(club):
    people, _ = await table(club)
    await taps(club, people, *["Pass"] * 5)

    await club.wait(3000)

    assert await club.query("SELECT status, deal_number FROM tables") == [("paused", 3)]


async def test_people_who_keep_passing_are_not_paused(club):
    people, _ = await table(club)

    await taps(club, people, *["Pass"] * 20)

    assert await club.on_turn(people)


async def seen_until_the_called_card(new_club, monkeypatch, deck, options):
    """All that reaches the group, Carla and Dario, and the times of the table's deadlines."""
    monkeypatch.setattr(Variant, "shuffled", lambda *_: deck)
    club = await new_club(pictures=True)
    people = await club.people(5)
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    for label in ("Show the running score", "Club rules", "Chiamata", *options):
        await club.tap(people[0], group.last, label)
    seen, began = {chat: [] for chat in (group, people[2].chat, people[3].chat)}, club.clock.time

    def look(change, message):
        if message.chat in seen and message.from_bot:
            text = re.sub("seal [0-9a-f]{16}", "", message.text)
            buttons = [(b.label, b.data, b.style) for b in message.buttons]
            when = club.clock.time - began
            seen[message.chat].append((when, change, text, buttons, message.photo, message.silent))

    club.telegram.listeners.append(look)
    for person in people:  # One at a time, so that the lobby's messages go out in one order.
        await club.say(person, group, "/play 1 chiamata" if person is people[0] else "/join")
    auction, trick = ("2", *["Pass"] * 4), ("A♥", "2♥", "5♦", "A♠", "A♣")
    await taps(club, people, *auction, *((*trick, "♦") if options else ("♦", *trick)))
    await club.wait(31)  # Dario is reminded.
    await taps(club, people, "6♦", "3♠", "3♣")
    await club.say(people[2], people[2].chat, "/hand")
    return [*seen.values(), await club.query("SELECT kind, due_at - ? FROM deadlines", began)]


@pytest.mark.parametrize("options", [(), ("Giro morto",)])
async def test_nothing_that_others_are_sent_depends_on_who_holds_the_called_card(
    new_club, monkeypatch, options
):
    with_anna, with_elena, with_the_caller = [
        await seen_until_the_called_card(new_club, monkeypatch, deck, options)
        for deck in (deck_with(), deck_with("2d", "6s"), deck_with("2d", "5c"))
    ]

    assert with_anna == with_elena == with_the_caller
    for messages in with_anna[:3]:
        assert len({picture for *_, picture, _ in messages}) > 10
