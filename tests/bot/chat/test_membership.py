import pytest

from bot.chat.ui.screen import BURIED_DEPTH
from bot.playground import ApiError, Fault
from bot.services.tables.flow import end_table
from storage.tables.tables import Ending
from tests.support.club import hand_of, hands_of, said, turn_of
from tests.support.shortcuts import finish_deal


async def duel_in_a_topic(club, wins):
    people = await club.people(2)
    group = club.group(people, forum=True)
    topic = group.add_topic("Cards")
    await club.table(f"{wins} duel", people=people, group=group, topic=topic)
    return people, group, topic


async def test_a_tap_on_a_message_too_old_to_read_is_answered_in_its_topic(club):
    people = await club.people(2)
    group = club.group(people, forum=True)
    topic = group.add_topic("Cards")
    await club.say(people[0], group, "/start@BriscolaBot", topic=topic)
    greeting = group.last
    await club.wait(30 * 24 * 3600, leap=True)

    people[0].tap_data(greeting, greeting.button("Open a table").data, inaccessible=True)
    await club.settle()

    assert any("Join" in label for label in group.last.labels)
    assert {message.thread for message in group.bot_messages} == {topic}


async def test_a_picture_that_cannot_be_edited_is_sent_anew_and_bans_no_photos(new_club):
    club = await new_club(pictures=True)
    people, _ = await club.table("1 duel")
    waiting = next(person for person in people if not turn_of(person))
    old = hand_of(waiting)
    refusal = ApiError(400, "Bad Request: message media can't be edited")
    club.telegram.faults.fail_next(refusal, "editMessageMedia", waiting.id)

    await club.play_card(people)

    assert turn_of(waiting) is not old
    assert turn_of(waiting).photo
    assert not await club.query("SELECT * FROM obstacles")


async def test_a_table_stays_in_its_topic_and_goes_on_in_private_when_that_closes(club):
    people, group, topic = await duel_in_a_topic(club, wins=2)

    await club.play_until(people, lambda: said(group, "Deal 1:"))
    assert {message.thread for message in group.bot_messages} == {topic}
    assert f"/{topic}/" in people[0].chat.last.button("Group").url
    group.close_topic(topic)
    await club.play_until(people, lambda: said(people[0].chat, "wins the match"))

    assert {message.thread for message in group.bot_messages} == {topic}
    assert not said(group, "wins the match")


async def test_results_go_to_their_topic_again_as_soon_as_it_reopens(club):
    people, group, topic = await duel_in_a_topic(club, wins=3)
    group.close_topic(topic)
    await finish_deal(club)
    assert not said(group, "Deal 1:")

    group.reopen_topic(topic)
    await club.on_turn(people)
    await finish_deal(club)

    (result,) = (message for message in said(group, "Deal 2:") if "Table 1" in message.text)
    assert result.thread == topic


async def test_a_match_goes_on_in_private_when_its_topic_is_deleted(club):
    people, group, topic = await duel_in_a_topic(club, wins=1)

    group.delete_topic(topic)
    await club.play_until(people, lambda: all(said(p.chat, "wins the match") for p in people))

    assert not group.bot_messages
    assert len(club.app.queue) == 0


async def test_hands_take_up_a_groups_new_title_at_its_next_command(club):
    people, group = await club.table("1 duel")

    group.rename("Circolo")
    await club.say(people[0], group, "/hand")

    assert hand_of(people[0]).text.split("\n")[0].endswith("· Circolo")


async def test_a_reply_in_an_ordinary_group_is_no_topic(club):
    (anna,) = await club.people(1)
    group = club.group([anna])

    await club.say(anna, group, "/play", reply_to=anna.say(group, "Cards?"))

    assert group.last.thread is None
    assert not club.telegram.refused


@pytest.mark.parametrize("told", ["by a message", "by an error", "too late"])
async def test_tables_and_settings_follow_a_group_that_becomes_a_supergroup(club, told):
    people = await club.people(2)
    old = club.group(people, supergroup=False)
    await club.say(people[0], old, "/settings")
    await club.tap(people[0], old.last, "Italiano")
    await club.table("1 duel", people=people, group=old)

    new = old.migrate()
    if told != "by a message":
        club.telegram.updates.drop_all()
    if told == "too late":
        await club.say(people[0], new, "/help")
    await club.play_card(people)

    assert "Briscola: " in new.find("Tavolo 1").text
    assert await club.query("SELECT chat_id FROM groups") == [(new.id,)]
    await club.play_until(people, lambda: said(new, "vince lo scontro"))


@pytest.mark.parametrize("trouble", ["mute_bot", "remove_bot", "disband"])
async def test_a_match_goes_on_in_private_when_the_group_is_lost(club, trouble):
    people, group = await club.table("1 duel")
    getattr(group, trouble)()
    club.telegram.refused.clear()

    await club.play_until(people, lambda: all(said(p.chat, "wins the match") for p in people))
    await club.wait(3600, leap=True)

    assert "Deal 1: you" in people[0].chat.last.text
    assert 1 <= len(club.telegram.refused) <= 2
    assert len(club.app.queue) == 0


@pytest.mark.parametrize(
    ("trouble", "cure"), [("remove_bot", "add_bot"), ("mute_bot", "unrestrict_bot")]
)
async def test_the_table_shows_again_once_the_bot_may_write_again(club, trouble, cure):
    people, group = await club.table("1 duel")
    getattr(group, trouble)()
    await club.play_cards(people, 2)

    getattr(group, cure)()
    await club.settle()

    assert "Last trick" in group.find("Table 1").text


async def test_text_goes_out_where_photos_are_forbidden(new_club):
    club = await new_club(pictures=True)
    people = await club.people(2)
    group = club.group(people)
    group.forbid_photos()

    await club.table("1 duel", people=people, group=group)
    await club.wait(1)
    await club.play_cards(people, 2)

    assert "Last trick" in group.last.text
    assert not group.last.photo
    assert hand_of(people[0]).photo
    assert len(club.telegram.refused) == 1


@pytest.mark.parametrize("supergroup", [True, False])
async def test_a_table_that_has_scrolled_away_is_posted_again(club, supergroup):
    people = await club.people(2)
    group = club.group(people, supergroup=supergroup)
    group.promote_bot()
    await club.table("1 duel", people=people, group=group)
    old = group.last
    await club.wait(119)
    await club.play_card(people)
    await club.wait(5)

    for _ in range(BURIED_DEPTH):
        people[0].say(group, "chatter")
    await club.settle()

    assert old.deleted
    assert group.messages[-1].text.startswith("🃏 Table 1")
    assert group.last.silent


async def test_a_table_whose_message_was_deleted_is_posted_again(club):
    people, group = await club.table("1 duel")
    group.delete(group.last)

    await club.play_card(people)

    assert "← winning" in group.last.text


async def test_eight_results_at_once_are_all_posted_and_no_turn_waits_for_the_group(new_club):
    club = await new_club(paced=True)
    people = await club.people(18)
    group = club.group(people)
    pairs = [people[n : n + 2] for n in range(0, 18, 2)]
    for pair in pairs:
        await club.table("1 duel", people=pair, group=group)
    await club.wait(2)

    async def concede_all(work):
        for table in (await work.tx.tables.casual_in(1))[:8]:
            await end_table(work, table, Ending.CONCEDED, winner=0)

    await club.app.runner.run(concede_all)
    await club.wait(2)
    began = club.clock.time
    await club.play_card(pairs[8])
    await club.on_turn(pairs[8])
    assert club.clock.time - began < 0.1
    await club.wait(60)

    results = said(group, "wins the match")
    assert sum(message.text.count("wins the match") for message in results) == 8
    assert len(results) < 8
    assert not club.telegram.refused


@pytest.mark.parametrize("fault", [Fault.BAD_GATEWAY, Fault.DROPPED, Fault.REPLY_LOST, Fault.FLOOD])
async def test_a_turn_that_fails_to_go_out_is_drawn_again(club, fault):
    (anna, bruno), _ = await club.table("1 duel")
    club.telegram.faults.fail_next(fault, "editMessageText", anna.id, times=3)

    await club.play_card([bruno])
    await club.wait(10)

    assert hands_of(anna) == [turn_of(anna)]
    assert await club.query("SELECT clock_started FROM tables") == [(1,)]


async def test_a_hand_that_was_sent_twice_plays_and_its_stray_copy_then_goes(club):
    (_, bruno), _ = await club.table("1 duel")
    club.telegram.faults.fail_next(Fault.REPLY_LOST, "sendMessage", bruno.id)
    await club.say(bruno, bruno.chat, "/hand")
    await club.wait(1)
    stray, kept = hands_of(bruno)

    await club.tap(bruno, stray, stray.labels[0])

    assert hands_of(bruno) == [kept]
    assert not turn_of(bruno)


async def test_a_429_holds_up_its_own_chat_only(new_club):
    club = await new_club(paced=True)
    (anna, bruno), _ = await club.table("1 duel")
    others, _ = await club.table("1 duel")
    await club.wait(5)
    club.telegram.faults.retry_after = 30
    club.telegram.faults.fail_next(Fault.FLOOD, chat_id=anna.id)

    await club.play_card([bruno])
    await club.play_cards(others, 2)
    await club.wait(25)
    assert not turn_of(anna)
    await club.wait(6)

    assert turn_of(anna)


@pytest.mark.parametrize(
    "description",
    [
        "message to edit not found",
        "message can't be edited",
        "there is no text in the message to edit",
    ],
)
async def test_a_hand_that_cannot_be_edited_is_sent_anew(club, description):
    (anna, bruno), _ = await club.table("1 duel")
    old = hand_of(anna)
    club.telegram.faults.fail_next(ApiError(400, f"Bad Request: {description}"), chat_id=anna.id)

    await club.play_card([bruno])

    assert turn_of(anna) not in (None, old)


@pytest.mark.parametrize(
    ("code", "description"),
    [
        (403, "Forbidden: bot can't initiate conversation with a user"),
        (400, "Bad Request: bot can't initiate conversation with a user"),
        (403, "Forbidden: bot was blocked by the user"),
        (403, "Forbidden: user is deactivated"),
        (400, "Bad Request: chat not found"),
    ],
)
async def test_a_player_who_cannot_be_reached_is_away(club, code, description):
    (anna, bruno), _ = await club.table("1 duel")
    club.telegram.faults.fail_next(ApiError(code, description), chat_id=anna.id)

    await club.play_card([bruno])

    assert "Anna: away" in hand_of(bruno).text


@pytest.mark.parametrize(
    ("why", "hands"), [("message to delete not found", 2), ("message can't be deleted", 1)]
)
async def test_deleting_an_old_hand_is_tried_only_once(club, why, hands):
    (anna, _), _ = await club.table("1 duel")
    club.telegram.faults.fail_next(ApiError(400, f"Bad Request: {why}"), "deleteMessage", times=9)
    before = club.telegram.counts["deleteMessage"]

    await club.say(anna, anna.chat, "/hand")
    await club.wait(30)

    assert len(hands_of(anna)) == hands
    assert club.telegram.counts["deleteMessage"] == before + 1


@pytest.mark.logs_errors
async def test_a_turn_that_telegram_rejects_is_logged_and_the_table_still_goes_on(club, caplog):
    (anna, bruno), _ = await club.table("1 duel")
    rejection = ApiError(400, "Bad Request: can't parse entities")
    club.telegram.faults.fail_next(rejection, chat_id=anna.id, times=2)

    await club.play_card([bruno])
    await club.wait(121)

    assert "parse entities" in caplog.text
    assert await club.query("SELECT count(*) FROM moves") == [(2,)]


async def test_buttons_alone_do_where_bare_commands_do_not_reach_the_bot(club):
    club.telegram.strict_privacy = True
    people = await club.people(4)
    group = club.group(people)

    await club.say(people[0], group, "/help@BriscolaBot")
    await club.tap(people[0], group.last, "Open a table")
    for person, side in zip(people[1:], "🔴🔵🔴", strict=True):
        await club.tap(person, group.last, side)

    assert all(map(hands_of, people))
