import json
import re
import subprocess
import sys

import pytest

from bot.chat.tables.buttons import AskReview, GetRecord, LookBack, ShowTrick
from storage.tables.tables import Ending
from tests.support.club import hand_of, said
from tests.support.peeking import CARD
from tests.support.shortcuts import end, finish_deal, forge, played_match, undo


def documents(person):
    return [message.document for message in person.chat.bot_messages if message.document]


async def test_the_record_replays_to_the_result_and_the_fingerprint_shown(club, tmp_path):
    people, group = await club.table("1")
    assert "seal" not in hand_of(people[0]).text
    seals = set()
    for chat in (people[0].chat, group):
        await club.say(people[0], chat, "/rules")
        await club.tap(people[0], rules := chat.last, "Fair shuffle")
        seals.update(re.findall("[0-9a-f]{16}", rules.text))
    (fingerprint,) = seals
    await finish_deal(club)
    (result,) = said(group, "the match")
    posted = len(group.bot_messages)

    tap = await club.tap(people[0], result, "Record")

    path = tmp_path / documents(people[0])[0].name
    path.write_bytes(documents(people[0])[0].data)
    command = [sys.executable, "-m", "bot", "replay", path, "--json"]
    (deal,) = json.loads(subprocess.check_output(command))["deals"]  # noqa: ASYNC221
    assert "{}–{}".format(*sorted(deal["points"], reverse=True)) in result.text
    assert deal["fingerprint"] == fingerprint
    assert "private" in tap.text
    assert len(group.bot_messages) == posted


async def test_stepping_through_a_deal_shows_every_card_in_one_private_message(new_club):
    club = await new_club(pictures=True)
    (anna, *_), _, _ = await played_match(club)
    final_hand = anna.chat.last

    await club.tap(anna, final_hand, "Look back")

    steps, cards = anna.chat.last, set()
    assert "Look back" in final_hand.button("Look back").label
    for trick in range(1, 11):
        assert steps.text.startswith(f"🔎 Deal 1 · trick {trick} of 10")
        assert len(CARD.findall(steps.text)) == 1 + 4 * min(3, 11 - trick)
        assert steps.photo
        cards.update(CARD.findall(steps.text))
        await club.tap(anna, steps, "▶️")
    await club.tap(anna, steps, "◀️")
    assert len(cards) == 40
    points = re.search(r"Anna & Carla  (\d+–\d+)", steps.text)[1]
    assert points in final_hand.text
    assert re.search("Fair-shuffle seal [0-9a-f]{16}", steps.text)
    assert anna.chat.last is steps
    await club.tap(anna, steps, "Close")
    assert steps.deleted


async def test_an_onlooker_who_never_pressed_start_steps_through_every_deal(club):
    _, group, result = await played_match(club, "2 duel")
    elena = club.person()
    group.members.add(elena)

    elena.start((await club.tap(elena, result, "Look back")).start_value)
    await club.settle()
    await club.tap(elena, elena.chat.last, "Deal 2")

    assert elena.chat.last.text.startswith("🔎 Deal 2 · trick 1 of 20")
    assert "🎓 Review" not in elena.chat.last.labels


@pytest.mark.parametrize("ending", [None, Ending.CONCEDED, Ending.FORFEITED, Ending.CANCELLED])
async def test_an_unfinished_deal_stays_secret_however_its_match_ended(club, ending):
    (anna, *_), _ = await club.table("2")
    await finish_deal(club)
    await club.wait(6)
    hand = hand_of(anna)
    if ending:
        await end(club, ending, None if ending is Ending.CANCELLED else 0)
    await forge(club, anna, hand, LookBack(table=1))
    steps = anna.chat.last
    ticket = steps.button("▶️").data.split(":")[-1]

    for action in (
        LookBack(table=1, deal=2),
        ShowTrick(table=1, deal=2, trick=1, ticket=ticket),
        AskReview(table=1, deal=2),
    ):
        assert "stay secret" in (await forge(club, anna, steps, action)).text
    await forge(club, anna, steps, GetRecord(table=1))

    assert len(json.loads(documents(anna)[0].data)["deals"]) == 1
    assert "unfinished deal is left out" in anna.chat.last.text
    assert not any("Deal 2" in label for label in steps.labels)


async def test_a_match_with_no_finished_deal_has_no_record(club):
    (anna, *_), group = await club.table("1")
    hand = hand_of(anna)
    assert "stay secret" in (await forge(club, anna, hand, GetRecord(table=1))).text
    await end(club)
    assert said(group, "the match")[0].labels == ["🔁 Rematch"]
    assert "stay secret" in (await forge(club, anna, hand, GetRecord(table=1))).text
    await undo(club, 1)
    assert "stay secret" in (await forge(club, anna, hand, LookBack(table=1))).text
    assert not documents(anna)


async def test_someone_from_another_group_gets_nothing(club):
    (anna, *_), _, result = await played_match(club)
    await club.tap(anna, result, "Look back")
    annas_step = anna.chat.last.button("▶️").data
    (elena,) = await club.people(1)
    other = club.group([elena], "Circolo")
    await club.say(elena, other, "/help")
    received = len(elena.chat.bot_messages)

    for message in (other.last, elena.chat.last):
        for data in (
            GetRecord(table=1).pack(),
            LookBack(table=1).pack(),
            AskReview(table=1, deal=1).pack(),
            annas_step,
            GetRecord(table=99).pack(),
        ):
            tap = elena.tap_data(message, data)
            await club.settle()
            assert tap.text == "That button no longer works."

    assert len(elena.chat.bot_messages) == received
    assert not said(elena.chat, "🔎")


@pytest.mark.parametrize("data", ["a.l:1:1:11", "a.l:1:0:1", "a.l:1:1:-1", "a.s:1:1:1", "a.r"])
async def test_nonsense_in_a_button_is_refused(club, data):
    (anna, *_), _, result = await played_match(club)

    tap = anna.tap_data(result, data)
    await club.settle()

    assert tap.text == "That button no longer works."
