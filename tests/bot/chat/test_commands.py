import pytest

from bot.playground import ApiError, Fault


@pytest.fixture
async def club(new_club):
    return await new_club(profile=True)


def menu(club, scope, language):
    return [entry["command"] for entry in club.telegram.commands[scope, language]]


@pytest.mark.parametrize("default", ["en", "it"])
async def test_menus_and_descriptions_are_set_in_both_languages(new_club, default):
    club = await new_club(profile=True, language=default)

    assert menu(club, "all_group_chats", "en")[:2] == ["play", "join"]
    assert menu(club, "all_group_chats", "it")[:2] == ["briscola", "siediti"]
    assert "join" not in menu(club, "all_private_chats", "en")
    assert menu(club, "all_private_chats", "") == menu(club, "all_private_chats", default)
    for texts in (club.telegram.descriptions, club.telegram.short_descriptions):
        assert texts["en"] != texts["it"]
        assert texts[""] == texts[default]
    assert list(club.telegram.refused) == []


async def test_only_a_groups_admins_are_offered_the_commands_for_running_it(club):
    members = set(menu(club, "all_group_chats", "en"))
    admins = set(menu(club, "all_chat_administrators", "en"))
    private = set(menu(club, "all_private_chats", "en"))
    assert admins ^ members == {"add", "result", "settings"} <= private
    assert private - admins == {"privacy"}


async def test_the_profile_gets_through_failures_floods_and_one_refusal(club):
    telegram, whole = club.telegram, dict(club.telegram.commands)
    telegram.commands.clear()
    telegram.descriptions.clear()
    telegram.faults.fail_next(Fault.BAD_GATEWAY, "setMyCommands", times=3)
    telegram.faults.fail_next(ApiError(429, "Too Many Requests", retry_after=40), "setMyCommands")
    telegram.faults.fail_next(ApiError(400, "Bad Request: no"), "setMyDescription")

    await club.restart()
    await club.wait(39)
    assert telegram.commands == {}
    await club.wait(5)

    assert telegram.commands == whole
    assert set(telegram.descriptions) == {"en", "it"}


async def test_the_private_menu_has_nothing_that_needs_a_group(club):
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/join")
    assert "works in a group" in anna.chat.last.text

    for command in menu(club, "all_private_chats", "en"):
        await club.wait(4)
        await club.say(anna, anna.chat, f"/{command}")
        assert "works in a group" not in anna.chat.last.text, command
