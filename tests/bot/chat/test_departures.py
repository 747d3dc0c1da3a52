"""People who have left a group, or were removed from it."""

import pytest

from bot.playground.groups import MOST_WITH_LEAVING_NOTICES
from bot.services.tables.flow import ROLL_CALL_SECONDS
from tests.support.club import hand_of, said
from tests.support.night import Night, card_of
from tests.support.shortcuts import played_match

GONE = "no longer in that group"


def enlarge(club, group):
    group.members.update(club.person(f"Extra{n}") for n in range(MOST_WITH_LEAVING_NOTICES))


@pytest.fixture(params=["service message", "chat_member", "getChatMember"])
def remove(club, request):
    """Removes people from a group, in each way that the bot can learn of it."""

    async def remove(group, *people, ban=False):
        if request.param != "service message":
            enlarge(club, group)
        if request.param == "chat_member":
            group.promote_bot()
        club.telegram.members_need_admin = request.param != "getChatMember"
        for person in people:
            group.remove(person, ban=ban)
        if request.param == "getChatMember" and not ban:
            group.promote_bot()  # Too late to be told, but now it can believe "left".
        await club.settle()

    return remove


async def away(club):
    rows = await club.query(
        """SELECT person_id FROM seats JOIN tables ON id = table_id
        WHERE away AND status != 'ended'"""
    )
    return {club.telegram.users[person] for (person,) in rows}


async def test_a_banned_opener_cannot_call_off_the_tournament(club, remove):
    night = await Night.open(club, "4 fixed 1", 4, entered=4)
    olivia, night.group.owner = night.organiser, night.people[0]
    panel = night.panel
    await club.say(olivia, olivia.chat, "/cancel")
    question = olivia.chat.last
    await remove(night.group, olivia, ban=True)

    tap = await club.tap(olivia, question, "Yes")

    assert GONE in tap.text
    assert await club.query("SELECT phase FROM tournaments") == [("live",)]
    assert panel.deleted


async def test_an_opener_who_is_let_back_in_organises_again(club, remove):
    night = await Night.open(club, "4 fixed 1", 4, entered=4)
    olivia, night.group.owner = night.organiser, night.people[0]
    await remove(night.group, olivia, ban=True)
    night.group.add(olivia)

    await night.organise("Pause")

    assert night.heard("paused the tournament")


async def test_a_waiting_link_does_not_seat_a_banned_player(club, remove):
    (anna,), bruno = await club.people(1), club.person()
    group = club.group([anna, bruno])
    await club.say(anna, group, "/play")
    await club.say(bruno, group, "/join")
    link = group.last.button("Open the chat").url
    await remove(group, bruno, ban=True)

    bruno.start(link.partition("=")[2])
    await club.settle()

    assert GONE in bruno.chat.last.text
    assert await club.query("SELECT person_id FROM seats") == [(anna.id,)]


async def test_a_banned_player_cannot_close_their_table_or_return_to_it(club, remove):
    (anna, bruno, *_), group = await club.table()
    group.owner = bruno
    await remove(group, anna, ban=True)

    await club.say(anna, anna.chat, "/cancel")
    assert GONE in anna.chat.last.text
    tap = await club.tap(anna, hand_of(anna), "I'm back")

    assert GONE in tap.text
    assert await away(club) == {anna}


async def test_a_banned_player_cannot_open_a_rematch(club, remove):
    (_, bruno, *_), group, _ = await played_match(club)
    await remove(group, bruno, ban=True)

    tap = await club.tap(bruno, bruno.chat.last, "Rematch")

    assert GONE in tap.text
    assert await club.query("SELECT count(*) FROM tables") == [(1,)]


async def test_a_banned_player_cannot_take_a_seat_in_a_rematch(club, remove):
    (anna, bruno), group, result = await played_match(club, "1 duel")
    await remove(group, bruno, ban=True)
    await club.tap(anna, result, "Rematch")

    await club.tap_data(bruno, bruno.chat.last, "ra:2:1")

    assert await club.query("SELECT person_id FROM seats WHERE table_id = 2") == [(anna.id,)]
    assert not await club.query("SELECT * FROM kept_seats")


async def test_any_partner_passes_over_someone_who_has_left(club, remove):
    night = await Night.open(club, "4 fixed 1", 2)
    anna, bruno, carla, _ = night.people
    await take_anyone(night, anna)
    await remove(night.group, anna)

    await take_anyone(night, bruno)
    assert await night.count("entries") == 0
    await take_anyone(night, carla)

    assert set(await club.query("SELECT person_id FROM entry_players")) == {
        (bruno.id,),
        (carla.id,),
    }


async def test_any_partner_passes_over_someone_who_has_blocked_the_bot(club):
    night = await Night.open(club, "4 fixed 1", 1)
    anna, bruno = night.people
    await take_anyone(night, anna)
    anna.block()

    await take_anyone(night, bruno)

    assert await night.count("entries") == 0


async def take_anyone(night, person):
    await night.club.tap(person, night.board, "Register")
    await night.club.tap(person, card_of(person), "Any partner")


async def test_an_invitation_from_someone_who_has_left_makes_no_pair(club, remove):
    night = await Night.open(club, "4 fixed 1", 1)
    anna, bruno = night.people
    await club.say(anna, night.group, "/register @bruno")
    await remove(night.group, anna)

    await club.say(bruno, night.group, "/register @anna")

    assert night.heard("That player is no longer in the group")
    assert await night.count("entries") == await night.count("invitations") == 0


async def test_a_pair_that_has_left_is_not_waited_for(club, remove):
    night = await Night.open(club, "2 fixed 1", 2, entered=1)
    await remove(night.group, *night.pairs[0])

    await night.enter(night.pairs[1])
    await club.wait(ROLL_CALL_SECONDS)

    assert await away(club) == set(night.pairs[0])


@pytest.mark.parametrize("how", ["command", "group"])
async def test_undo_keeps_a_player_who_had_left_away(club, how):
    night = await Night.open(club, "4 fixed 1", 4, entered=4)
    anna = night.people[0]
    if how == "command":
        await club.say(anna, night.group, "/leave")
    await night.forfeit(night.pairs[0])
    if how == "group":
        night.group.remove(anna)

    await night.decide("Undo", "Anna & Bruno")

    assert await away(club) == {anna}
    await club.tap(anna, hand_of(anna), "I'm back")
    assert not await away(club)


@pytest.mark.parametrize("is_large", [False, True])
async def test_the_ranking_drops_someone_who_has_left_until_they_return(club, is_large):
    people, group, _ = await played_match(club)
    anna, bruno, *_ = people
    if is_large:
        enlarge(club, group)
        group.promote_bot()
    await club.say(anna, group, "/stats")
    before = group.last.text
    assert "Best pairs" in before

    for person in people[1:3]:  # One of each pair.
        group.remove(person)
    await club.say(anna, group, "/stats")
    assert not any(word in group.last.text for word in ("Bruno", "Carla", "Best pairs"))
    await club.say(anna, anna.chat, "/stats")
    assert " of 2 " in anna.chat.last.text
    await club.say(bruno, bruno.chat, "/stats")
    assert "No matches yet" not in bruno.chat.last.text

    for person in people[1:3]:
        group.add(person)
    await club.say(anna, group, "/stats")
    assert group.last.text == before


async def test_someone_who_returns_unannounced_counts_again_once_they_act(club):
    (anna, bruno, *_), group, _ = await played_match(club)
    club.telegram.members_need_admin = True
    group.remove(bruno, ban=True)
    await club.settle()

    await club.say(bruno, group, "/stats")

    assert "Bruno" in group.last.text
    assert not said(anna.chat, GONE)


async def test_nothing_is_kept_about_a_bystander_who_leaves(club):
    _, group = await club.table()
    group.add(bystander := club.person())
    group.remove(bystander)
    await club.settle()

    assert not await club.query("SELECT * FROM departures")


async def test_an_anonymous_admin_is_not_taken_to_have_left(club):
    night = await Night.open(club, "2 fixed 1", 2, entered=2)
    night.group.anonymous |= {night.organiser, night.people[0]}

    await club.wait(ROLL_CALL_SECONDS)
    await night.organise("Pause")

    assert night.heard("paused the tournament")
    assert not await away(club)
