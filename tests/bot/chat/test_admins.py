"""Who is an admin, while Telegram is slow to say."""

import pytest

from bot.playground import Fault
from tests.support.season import Season

QUESTIONS = ("getChatAdministrators", "getChatMember")


def leave_unanswered(club, fault, times):
    for method in QUESTIONS:
        club.telegram.faults.fail_next(fault, method, times=times)


@pytest.mark.parametrize("fault", Fault)
async def test_an_admins_command_outlasts_a_few_failed_calls(club, fault):
    season = await Season.begin(club, None)
    leave_unanswered(club, fault, times=3)

    await season.type("/season new Winter")
    await club.wait(5)

    assert await club.query("SELECT name FROM seasons") == [("Winter",)]


async def test_failed_calls_do_not_leave_an_admins_tournament_out_of_the_season(club):
    season = await Season.begin(club)
    await club.restart()  # It forgets who the admins were.
    leave_unanswered(club, Fault.BAD_GATEWAY, times=1)

    await season.evening("Ada", "Bice", kind="fixed")

    assert await season.points() == {"Ada": "2", "Bice": "1"}


@pytest.mark.parametrize(
    ("language", "words"),
    [("en", "Telegram isn't saying who"), ("it", "Telegram non dice chi")],
)
async def test_with_no_answer_nobody_is_taken_for_an_admin_or_told_that_they_are_not(
    club, language, words
):
    owner, adder = await club.people(2, language=language)
    group = club.group([owner, adder], with_bot=False)
    group.add_bot(by=adder)
    leave_unanswered(club, Fault.BAD_GATEWAY, times=100)

    for person in (owner, adder):
        asked = await club.say(person, group, "/season new Winter")
        await club.wait(60)
        assert group.last.id > asked.id
        assert words in group.last.text

    assert await club.query("SELECT name FROM seasons") == []
