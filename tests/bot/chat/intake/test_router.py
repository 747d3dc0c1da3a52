"""Requests that come too late, and those that come with no name."""

import pytest

from bot.chat.ui.buttons import only_for
from bot.chat.updates import Tap
from bot.services.people.profiles import ChatProfile, Profile
from tests.support.club import hands_of, said
from tests.support.night import Night
from tests.support.shell import webhook_settings

LAPSE = 15 * 60


async def switched_off(club, seconds, send):
    await club.stop()
    send()
    club.clock.move_to(club.clock.time + seconds)
    await club.start()


async def cut_off(club, seconds, send):
    club.telegram.faults.outage = True
    await club.settle()
    send()
    await club.wait(seconds, leap=True)
    club.telegram.faults.outage = False
    await club.wait(10)


async def asleep(club, seconds, send):
    send()
    club.clock.suspend(seconds)
    await club.settle()


@pytest.mark.parametrize("mode", [dict, webhook_settings])
@pytest.mark.parametrize("outage", [switched_off, cut_off, asleep])
@pytest.mark.parametrize(("seconds", "is_dealt"), [(LAPSE - 20, True), (LAPSE + 1, False)])
async def test_play_and_join_lapse_after_a_quarter_of_an_hour(
    new_club, mode, outage, seconds, is_dealt
):
    club = await new_club(**mode())
    anna, bruno = await club.people(2)
    group = club.group([anna, bruno])

    await outage(club, seconds, lambda: (anna.say(group, "/play duel"), bruno.say(group, "/join")))

    assert bool(hands_of(bruno)) == is_dealt
    if not is_dealt:
        (notice,) = group.bot_messages
        assert "have lapsed" in notice.text
        assert notice.silent


async def test_late_entries_lapse_but_a_late_leave_still_counts(club):
    night = await Night.open(club, "4 fixed 1", 1)
    anna, bruno = night.people
    await club.say(bruno, other := club.group([bruno], "Circolo"), "/play")

    def send():
        anna.say(night.group, "/register @bruno")
        anna.say(anna.chat, "/reenter")
        bruno.say(other, "/leave")
        bruno.say(other, "/tournament 4")

    await switched_off(club, LAPSE + 1, send)

    assert (await night.count("invitations"), await night.count("tournaments")) == (0, 1)
    assert await club.query("SELECT status FROM tables") == [("ended",)]


@pytest.mark.parametrize("is_owned", [False, True])
async def test_a_join_that_was_stored_just_before_a_long_stop_lapses(club, is_owned):
    anna, bruno = await club.people(2)
    await club.say(anna, group := club.group([anna, bruno]), "/play duel")
    table = group.last
    join = Tap(
        chat=ChatProfile(id=group.id),
        user=Profile(id=bruno.id, first_name="Bruno"),
        message_id=table.id,
        query_id="1",
        data=only_for(bruno.id if is_owned else None, table.buttons[0]).data,
    )
    await club.app.runner.run(lambda work: work.tx.inbox.add({1: join.model_dump_json()}, work.now))

    await switched_off(club, LAPSE + 1, lambda: None)

    assert said(group, "have lapsed")
    assert not hands_of(bruno)


@pytest.mark.parametrize("disguise", [None, "admin"])
async def test_the_link_that_adds_the_bot_is_answered_in_a_group_that_has_it(club, disguise):
    (anna,) = await club.people(1)
    group = club.group([anna], with_bot=False)
    group.add_bot()
    await club.wait(60)

    await club.say(anna, group, "/start@BriscolaBot new", disguise=disguise)

    assert len(said(group, "Briscola is here")) == len(group.bot_messages) == 2


@pytest.mark.parametrize(
    ("language", "cure"), [("en", "Make me an admin too"), ("it", "Nomina admin anche me")]
)
@pytest.mark.parametrize("opened", ["/play", "/tournament 4 fixed 1"])
async def test_an_anonymous_admin_is_told_the_cure_and_it_works(club, opened, language, cure):
    anna, bruno = await club.people(2, language=language)
    group = club.group([anna, bruno])
    group.anonymous.add(anna)
    await club.say(bruno, group, opened)
    await club.say(anna, group, "/cancel", disguise="admin")
    prompt = group.last

    assert cure in (await club.tap(anna, prompt, "🙋")).text

    group.promote_bot()
    assert cure not in ((await club.tap(anna, prompt, "🙋")).text or "")
    assert prompt.deleted
