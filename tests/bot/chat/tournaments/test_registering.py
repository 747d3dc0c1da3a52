import sqlite3

import pytest

from tests.support.night import Night, card_of, names
from tests.support.shortcuts import erase


async def test_two_people_enter_by_buttons_alone(club):
    night = await Night.open(club, "4 reentry 1", pairs=1)
    anna, bruno = night.people
    tap = await club.tap(anna, night.board, "Register")
    assert "With Anna" in tap.text
    await club.tap(bruno, night.board, "With Anna")
    assert not await night.count("entries")
    assert not card_of(anna).silent

    await club.tap(anna, card_of(anna), "Accept")
    assert "You're in, with Anna" in card_of(bruno).text
    assert "One more pair has to enter" in card_of(bruno).text
    assert "The next pair to enter plays Bruno & Anna at once" in night.board.text


async def test_two_singles_are_paired(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    for person in (night.people[0], *night.people):
        await club.tap(person, night.board, "Any partner")
    assert "1. Anna & Bruno" in night.board.text
    assert not await night.count("invitations")


async def test_a_partner_with_no_username_who_never_pressed_start_is_invited_by_a_reply(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    zoe = club.person("Zoe")
    hello = await club.say(zoe, night.group, "Anyone?")
    await club.say(night.people[0], night.group, "/register", reply_to=hello)
    call = night.group.last
    assert "someone else" in (await club.tap(night.people[1], call, "Accept")).text

    zoe.start((await club.tap(zoe, call, "Accept")).start_value)
    await club.settle()
    assert "1. Anna & Zoe" in night.board.text
    assert call.deleted


async def test_an_invitation_to_a_username_never_seen_works_when_its_owner_answers(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    await club.say(night.people[0], night.group, "/register @ZOE_99")
    zoe = club.person("Zoe", username="zoe_99")
    zoe.start()
    await club.say(zoe, night.group, "/register anna")
    assert "1. Anna & Zoe" in night.board.text


async def test_someone_outside_the_group_is_not_written_to_or_let_in_by_being_named(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    anna, (zoe,) = night.people[0], await club.people(1, name="Zoe", username="zoe")
    await club.say(anna, night.group, "/register @zoe")
    await club.say(anna, anna.chat, "/register Zoe", mention=zoe)
    assert len(zoe.chat.bot_messages) == 1

    await club.say(zoe, zoe.chat, "/register @anna")
    assert "aren't in any tournament" in zoe.chat.last.text


async def test_an_invitation_by_username_goes_when_its_owner_is_erased(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    anna, bruno = night.people
    await club.say(anna, night.group, "/register @bruno")
    await erase(club, bruno)
    assert not night.heard("@bruno")


async def test_naming_oneself_a_bot_or_someone_already_in_is_refused(club):
    night = await Night.open(club, "4 fixed 1", pairs=2, entered=1)
    for typed, answer in (
        ("@carla", "your own partner"),
        ("@BriscolaBot", "A bot"),
        ("@anna", "Anna is already in"),
        ("my friend", "Name your partner"),
    ):
        await club.say(night.people[2], night.group, f"/register {typed}")
        assert answer in night.group.last.text
    assert not await night.count("invitations")


async def test_an_unanswered_invitation_holds_no_place_and_can_be_taken_back(club):
    night = await Night.open(club, "2 fixed 1", pairs=1)
    anna, bruno = night.people
    await club.say(anna, night.group, "/register @bruno")
    call = night.group.last
    assert "2 places left" in night.board.text

    await club.tap(anna, card_of(anna), "Take it back")
    assert call.deleted
    assert "no longer open" in (await club.tap(bruno, call, "Accept")).text


async def test_whoever_is_turned_down_is_told_and_goes_on_looking(club):
    night = await Night.open(club, "2 fixed 1", pairs=1)
    anna, bruno = night.people
    await club.say(anna, night.group, "/register @bruno")
    await club.tap(bruno, night.group.last, "No, thanks")
    assert "Bruno can't play with you" in card_of(anna).text
    assert "Looking for a partner: Anna" in night.board.text


async def test_of_two_pairs_that_go_for_the_last_place_one_gets_it_and_the_other_is_told(club):
    night = await Night.open(club, "2 fixed 1", pairs=3, entered=1)
    for first, second in night.pairs[1:]:
        await club.say(first, night.group, f"/register @{second.username}")
    taps = [p.tap(night.group.find(f"@{p.username}, will"), "Accept") for _, p in night.pairs[1:]]
    await club.settle()

    assert sorted("last place has gone" in tap.text for tap in taps) == [False, True]
    (left_out,) = set(night.pairs) - set(night.playing())
    assert "last place has gone" in card_of(left_out[0]).text


async def test_a_late_pair_enters_while_places_remain(club):
    night = await Night.open(club, "8 reentry 1", pairs=4, entered=3)
    await night.forfeit(night.pairs[0])
    await club.wait(120)
    await night.enter(night.pairs[3])
    assert night.playing() == night.pairs[2:]


async def test_a_pair_that_withdraws_before_play_frees_its_place(club):
    night = await Night.open(club, "4 fixed 1", pairs=2, entered=1)
    anna, bruno = night.pairs[0]
    await club.say(anna, night.group, "/leave")
    question = night.group.last
    assert "for someone else" in (await club.tap(night.people[2], question, "Yes")).text
    unowned = question.button("Yes").data.partition(":@")[0]
    assert "entry isn't yours" in (await club.tap_data(night.people[2], question, unowned)).text

    await club.tap(anna, question, "Yes")
    assert "4 places left" in night.board.text
    assert "has been withdrawn" in card_of(bruno).text


async def test_leaving_during_a_match_lets_the_partner_play_on_or_concede(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    anna, bruno = night.pairs[0]
    await club.say(anna, night.group, "/leave")
    await club.tap(bruno, bruno.chat.find("Concede"), "Concede")
    await club.tap(bruno, bruno.chat.find("Yes, concede"), "Yes, concede")
    assert f"Champions: {names(night.pairs[1])}" in night.group.last.text


async def test_a_stranger_cannot_enter_with_forged_buttons(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    (stranger,) = await club.people(1)
    for data in ("Tr:1:1", "Tb:1", "Te:1", "Tr:99:0"):
        tap = stranger.tap_data(stranger.chat.last, data)
        await club.settle()
        assert "no longer works" in tap.text
    assert not await night.count("invitations")


@pytest.mark.parametrize(
    ("forgery", "complaint"),
    [
        (
            "INSERT INTO entries (tournament_id, id, made_at) VALUES (1, 3, 0)",
            "the bracket is full",
        ),
        (
            """UPDATE entry_players SET person_id = (SELECT min(person_id) FROM entry_players)
            WHERE entry_id = 2""",
            "UNIQUE",
        ),
    ],
)
async def test_the_database_refuses_an_entry_too_many_and_a_double_one(club, forgery, complaint):
    await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    with pytest.raises(sqlite3.IntegrityError, match=complaint):
        await club.query(forgery)


async def test_one_more_or_less_among_many_who_are_looking_changes_few_messages(club):
    night = await Night.open(club, "64 reentry 1", 12)
    *early, last = night.people
    for person in early:
        await club.tap(person, night.board, "Register")
    stale = set()
    club.app.runner.on_commit.append(
        lambda tx: stale.update(s.chat_id for s in tx.messages.made_stale if "entry" in s.key)
    )

    await club.tap(last, night.board, "Register")
    assert stale == {last.id}
    assert card_of(last).labels[:8] == [f"🤝 With {p.first_name}" for p in early[-8:]]

    await club.tap(early[0], card_of(early[0]), "Take it back")
    assert stale == {last.id, *(person.id for person in early[:9])}
    assert not any("🤝 With Anna" in card_of(person).labels for person in night.people)
