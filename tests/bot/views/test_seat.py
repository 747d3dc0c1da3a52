"""What a seat may do, which the hand and the page must agree on."""

from tests.support.club import hand_of
from tests.support.pages import Page, web_settings

BUTTONS = {
    "invite_substitute": "🆘 Find a substitute",
    "concede": "🏳 Concede",
    "back": "🙋 I'm back",
}


async def test_the_hand_and_the_page_offer_the_same(new_club):
    club = await new_club(**web_settings())
    (anna, bruno, carla, *_), _ = await club.table("1 six")

    async def offered(person):
        page = await Page.open(club, person, visible=False)
        await club.say(person, person.chat, "/hand")
        in_chat = {name for name, label in BUTTONS.items() if label in hand_of(person).labels}
        assert in_chat == BUTTONS.keys() & page.me["can"]
        return in_chat

    await club.say(carla, carla.chat, "/leave")
    assert await offered(anna) == {"invite_substitute", "concede"}
    assert await offered(bruno) == set()
    assert await offered(carla) == {"back"}

    await club.tap(anna, hand_of(anna), "Concede")
    await club.tap(anna, anna.chat.last, "Yes, concede")
    assert await offered(anna) == {"invite_substitute"}
