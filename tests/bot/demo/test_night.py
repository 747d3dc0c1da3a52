import pytest

from bot.demo.cards_night import start_cards_night
from bot.demo.night import start_night
from bot.demo.partners import offer_partners
from bot.demo.volunteers import Volunteers
from bot.services.people.profiles import ChatProfile, Profile
from engine.tournament import Kind
from tests.support.cards_night import CardsNight
from tests.support.club import hand_of, hands_of, said
from tests.support.night import Night, card_of


async def visit(club, kind):
    night = Night(club, pairs=0)
    visitor, chat = (
        night.organiser,
        ChatProfile(id=night.group.id, title="Bar Sport", is_supergroup=True),
    )
    visitor.chat.started = True
    await start_night(club.app, Profile(id=visitor.id, first_name="Olivia"), chat, kind)
    await club.wait_for(lambda: hands_of(visitor))
    return night, visitor


async def test_computer_pairs_enter_again_but_leave_the_visitor_a_place(club):
    night, visitor = await visit(club, Kind.REENTRY)
    await club.wait_for(lambda: night.heard("are back in"))
    await club.wait(5)
    await night.decide("Pairs", "Olivia", "Withdraw")
    assert "2 places are left" in card_of(visitor).text

    await club.tap(visitor, card_of(visitor), "Re-enter with 🤖Dora")
    await club.wait_for(lambda: hands_of(visitor))
    assert await night.count("entries") == 8


async def test_a_fixed_night_fills_itself_and_takes_the_place_of_an_earlier_one(club):
    night, visitor = await visit(club, Kind.REENTRY)
    user, chat = Profile(id=visitor.id, first_name="Olivia"), ChatProfile(id=night.group.id)
    await start_night(club.app, user, chat, Kind.FIXED)
    await club.wait(8)
    assert await club.query("SELECT phase FROM tournaments") == [("cancelled",), ("live",)]
    assert "Quarter-final" in hand_of(visitor).text
    assert night.board.text.count("●") == 4


@pytest.mark.parametrize("needs_approval", [False, True])
@pytest.mark.parametrize("kind", ["fixed", "reentry", "league"])
async def test_any_partner_brings_a_computer_player(club, kind, needs_approval):
    night = await Night.open(club, f"4 {kind} 1", pairs=1)
    club.app.tasks.spawn(offer_partners(club.app, night.group.id))
    if needs_approval:
        await night.organise("Settings", "Registration", "pprov")
    for person in night.people:
        await club.tap(person, night.board, "Any partner")
        await club.wait(5)
        assert f"{person.first_name} & 🤖" in night.board.text
    assert await night.count("entries") == 2


async def test_a_visitor_who_wants_a_new_partner_gets_one(club):
    night, visitor = await visit(club, Kind.REENTRY)
    club.app.tasks.spawn(offer_partners(club.app, night.group.id))
    await night.decide("Pairs", "Olivia", "Withdraw")
    await club.tap(visitor, card_of(visitor), "New partner")
    await club.tap(visitor, card_of(visitor), "Any partner")
    await club.wait_for(lambda: hands_of(visitor))
    assert "Dora" not in hand_of(visitor).text


async def test_the_night_with_real_cards_is_ready_for_its_first_score(club):
    night = CardsNight(club, pairs=0)
    night.organiser.chat.started = True
    user, chat = Profile(id=night.organiser.id, first_name="Olivia"), ChatProfile(id=night.group.id)
    await start_cards_night(club.app, user, chat)
    await club.settle()

    await night.organise("1 · ", "2–1")

    assert night.heard("beat")
    assert list(await night.tables()) == [1, 2, 3]


def volunteer(club, group):
    club.app.tasks.spawn(Volunteers(club.app, club.telegram, group).run())


async def test_a_call_for_a_substitute_is_answered_and_the_match_is_played_out(club):
    (anna, bruno, carla, dario), group = await club.table()
    volunteer(club, group)
    await club.say(carla, group, "/leave")
    await club.tap(anna, hand_of(anna), "substitute")

    await club.wait_for(lambda: said(group, "🤖Robi takes over from Carla"))
    await club.play_until([anna, bruno, dario], lambda: said(group, "the match"), 600)

    assert await club.query("SELECT count(*) FROM moves WHERE by_computer") < [(3,)]


async def test_whoever_is_left_over_in_a_draw_of_partners_gets_one(club):
    night = await Night.open(club, "4 fixed 1 lot", pairs=1)
    volunteer(club, night.group)
    await club.tap(night.people[0], night.board, "Register")

    await club.wait(30)

    assert "🤖Robi" in night.board.text
    assert await night.count("unpaired") == 2


async def test_a_place_offered_by_the_organiser_is_taken(club):
    night = await Night.open(club, "4 fixed 1", pairs=1, entered=1)
    volunteer(club, night.group)
    name = night.people[0].first_name
    await night.organise("Pairs", name, f"Replace {name}", "Ask in the group")

    await club.wait(15)

    assert night.heard(f"🤖Robi takes over from {name}")
