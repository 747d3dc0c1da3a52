import pytest

from tests.support.night import Night


async def test_a_size_that_is_no_power_of_two_is_answered_with_the_two_nearest(club):
    night = await Night.open(club, "12", pairs=1)
    offer = night.group.last
    assert "power of two" in offer.text
    assert offer.labels == ["8", "16"]

    await club.tap(night.organiser, offer, "16")
    await club.tap(night.organiser, offer, "Open registration")
    assert offer.deleted
    assert "16 entries" in night.board.text
    assert "at least 5 different pairs" in night.panel.text


async def test_the_menu_shows_how_long_a_night_is_and_offers_a_shorter_one(club):
    night = await Night.open(club, "reentry", pairs=1)
    menu = night.group.last
    for label in (*"+" * 5, "More", "Places", "32", "Match format", "5 wins", "Back"):
        await club.tap(night.organiser, menu, label)
    assert "With 11 pairs, it takes about 6 h" in menu.text

    await club.tap(night.organiser, menu, "Shorter")
    assert "With 11 pairs, it takes about 2 h" in menu.text
    assert not await night.count("tournaments")


async def test_a_menu_answers_only_to_whoever_asked_for_it(club):
    night = await Night.open(club, "", pairs=1)
    tap = await club.tap(night.people[0], night.group.last, "Open registration")
    assert "someone else's" in tap.text
    assert not await night.count("tournaments")


@pytest.mark.parametrize(
    ("typed", "terms"),
    [
        ("8 FIXED", "Fixed · 8 places · first to 5"),
        ("a rientro 16 a 500 punti", "Re-entry · 16 entries · first to 500 points"),
        ("4 coppie  pre-fissato 3 vittorie", "Fixed · 4 places · first to 3"),
    ],
)
async def test_arguments_open_it_at_once(club, typed, terms):
    assert terms in (await Night.open(club, typed, pairs=0)).board.text


async def test_arguments_that_make_no_sense_get_one_line(club):
    night = await Night.open(club, "abc", pairs=0)
    assert "Try /tournament" in night.group.last.text
    for typed, answer in (("8 fixed 0", "Try /tournament"), ("9" * 30, "How about 256?")):
        await club.say(night.organiser, night.group, f"/tournament {typed}")
        assert answer in night.group.last.text
    assert not await night.count("tournaments")


async def test_a_group_has_five_tournaments_at_most(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    for _ in range(5):
        await club.say(night.people[0], night.group, "/tournament 8 fixed 1")
    assert "5 tournaments going" in night.group.last.text

    await club.say(night.people[0], night.group, "/tournament")
    await club.wait(60)
    assert night.group.last is night.board
    assert await night.count("tournaments") == 5


async def test_a_group_may_keep_opening_to_its_admins(club):
    night = await Night.open(club, "", pairs=1)
    await club.say(night.organiser, night.group, "/settings")
    await club.tap(night.organiser, night.group.last, "Clock")
    await club.tap(night.organiser, night.group.last, "Only admins")
    await club.say(night.people[0], night.group, "/tournament 4 fixed 1")
    assert "Only the group's admins" in night.group.last.text


async def test_a_forgotten_tournament_makes_way_after_a_fortnight(club):
    night = await Night.open(club, "4 fixed 1", pairs=1, entered=1)
    await club.wait(14 * 24 * 3600 + 1, leap=True)
    await club.say(night.organiser, night.group, "/tournament 8 fixed 1")
    assert await club.query("SELECT phase FROM tournaments") == [("cancelled",), ("live",)]


async def test_a_tournament_stays_in_its_topic(club):
    night = Night(club, pairs=2)
    night.group = club.group([night.organiser, *night.people], forum=True)
    topic = night.group.add_topic("Cards")
    for person in night.people:
        person.start()
    await club.say(night.organiser, night.group, "/tournament 2 fixed 1", topic=topic)
    await night.enter(*night.pairs)
    await night.forfeit(night.pairs[0])
    assert night.heard("Champions")
    assert {message.thread for message in night.group.bot_messages} == {topic}


async def test_a_tournament_follows_its_group_and_outlives_the_bot_s_removal(club):
    night = Night(club, pairs=2)
    night.group = club.group([night.organiser, *night.people], supergroup=False)
    for person in night.people:
        person.start()
    await club.say(night.organiser, night.group, "/tournament 2 fixed 1")
    night.group = night.group.migrate()
    await night.enter(*night.pairs)
    assert "Final\n● " in night.board.text

    night.group.remove_bot()
    await night.play_out(night.pairs[0])
    assert all(person.chat.find(" beat ") for person in night.people)
