"""Cards belong to whoever played them, in the ranking, in Review and in Look back."""

import pytest

from bot.chat.tables.buttons import AskReview, LookBack
from bot.services.tables.absence import substitute
from bot.services.tables.play import send_signal
from engine.signals import Signal
from tests.bot.chat.tables.test_review import Coach
from tests.support.club import hand_of
from tests.support.shortcuts import at_table, end, finish_deal, forge, play_one


@pytest.fixture
def coach():
    return Coach()


@pytest.fixture
async def club(new_club, coach):
    return await new_club(thinker=coach)


async def match_with_substitute(club, tricks):
    """Anna gives her seat to Elena after so many tricks, and the match is played out."""
    *people, elena = await club.people(5)
    _, group = await club.table("1", people=people, group=club.group([*people, elena]))

    async def hand_over(work, table):
        for _ in range(4 * tricks):
            await play_one(work, table)
        await substitute(work, table, 0, await work.tx.people.find(elena.id))

    await at_table(club, hand_over)
    await finish_deal(club)
    assert await club.query("SELECT ending FROM tables") == [("played",)]
    return people[0], elena, group


@pytest.mark.parametrize(("tricks", "is_annas"), [(9, True), (5, True), (4, False)])
async def test_a_match_is_rated_for_whoever_held_the_seat_for_most_cards(club, tricks, is_annas):
    anna, elena, _ = await match_with_substitute(club, tricks)

    rated = {person for (person,) in await club.query("SELECT person_id FROM standings")}
    assert (anna.id in rated, elena.id in rated) == (is_annas, not is_annas)
    person = anna if is_annas else elena
    await club.say(person, person.chat, "/stats")
    await club.tap(person, person.chat.last, "🔎 1")
    assert "🎓 Review" in person.chat.last.labels


async def test_review_and_look_back_give_each_card_to_whoever_played_it(club, coach):
    anna, elena, group = await match_with_substitute(club, tricks=6)

    for person in (anna, elena):
        await forge(club, person, group.last, AskReview(table=1, deal=1))
    judged = [[len(view.public.tricks) + 1 for view, _ in turns] for turns in coach.asked]
    assert judged == [[1, 2, 3, 4, 5, 6], [7, 8, 9]]
    for trick, player, other in ((6, "Anna", "Elena"), (7, "Elena", "Anna")):
        await forge(club, elena, group.last, LookBack(table=1, deal=1, trick=trick))
        assert player in elena.chat.last.text
        assert other not in elena.chat.last.text
    await club.tap(elena, group.last, "Record")
    assert "Anna → Elena" in elena.chat.last.text


async def test_a_forfeit_before_any_card_is_not_rated(club):
    await club.table("1")
    await end(club)
    assert await club.query("SELECT * FROM results") == []


async def test_a_review_knows_the_partners_signals_from_when_they_were_sent(club, coach):
    people, group = await club.table("2")
    await club.query("UPDATE tables SET options = 'signals'")

    async def signal_after_a_trick(work, table):
        for _ in range(4):
            await play_one(work, table)
        for seat, signal in ((2, Signal.ACE), (1, Signal.KING)):
            await send_signal(work, table.seats[seat].person, table.id, signal)

    await at_table(club, signal_after_a_trick)
    await finish_deal(club)
    await forge(club, people[0], group.last, AskReview(table=1, deal=1))

    seen = [[sent.signal for sent in view.signals] for view, _ in coach.asked[0]]
    assert seen == [[]] + [[Signal.ACE]] * 8


async def test_in_a_solo_game_review_stays_through_the_next_deal(club):
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/play 3 duel")
    if not await club.query("SELECT 1 FROM tables"):
        await club.tap(anna, anna.chat.last, "▶️")

    await club.play_cards([anna], 23)

    assert await club.query("SELECT deal_number FROM tables") == [(2,)]
    assert "🎓 Review" in hand_of(anna).labels
