"""Tables for friends, opened and joined as people do."""

from urllib.parse import parse_qs, urlsplit

from tests.support.club import hands_of


def button_with(message, prefix):
    return next(button for button in message.buttons if (button.data or "").startswith(prefix))


def link_in(message):
    """The deep link's value that its share button sends, if it has one."""
    for button in message.buttons:
        if (button.url or "").startswith("https://t.me/share/url?"):
            return parse_qs(urlsplit(button.url).query)["url"][0].partition("?start=")[2]
    return None


async def open_for_friends(club, opener):
    """Returns the opener's message for the new table."""
    await club.say(opener, opener.chat, "/help")
    await club.tap_data(opener, opener.chat.last, "fo")
    return opener.chat.last


async def follow(club, person, link):
    await club.say(person, person.chat, f"/start {link}")
    return person.chat.last


async def friends_table(club, players=2, people=None):
    """A full table, of one deal or win. Returns its people and its link."""
    people = people or await club.people(players)
    lobby = await open_for_friends(club, people[0])
    link = link_in(lobby)
    table = button_with(lobby, "cl:").data.split(":")[1]
    await club.tap_data(people[0], lobby, f"f:{table}:1:{players}")
    for person in people[1:]:
        await follow(club, person, link)
    await club.wait_for(lambda: all(map(hands_of, people)))
    return people, link
