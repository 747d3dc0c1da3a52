import asyncio
import json
import sqlite3
from contextlib import closing

import pytest

from bot.chat.tables.buttons import AskReview
from bot.texts import CATALOGUES
from bot.texts.reasons import reason_words
from engine.players.coach import Mistake
from engine.players.reasons import reason_for
from storage.people.people import Deck
from tests.support.club import QuickThinker, card_buttons, hand_of, said, turn_of
from tests.support.shortcuts import finish_deal, forge, played_match


class Coach(QuickThinker):
    """Finds fault with the first card that it is shown."""

    def __init__(self):
        self.asked = []
        self.is_ready = True
        self.has_begun, self.may_finish = asyncio.Event(), asyncio.Event()
        self.may_finish.set()

    async def review(self, turns, seed):
        self.asked.append(turns)
        self.has_begun.set()
        await self.may_finish.wait()
        view, played = turns[0]
        better = next(card for card in view.hand if card != played)
        return [Mistake(1, played, better, 0.123)] if self.is_ready else None


@pytest.fixture
def coach():
    return Coach()


@pytest.fixture
async def club(new_club, coach):
    return await new_club(thinker=coach)


async def test_a_review_names_the_card_and_leads_to_its_trick(club, coach):
    (anna, *_), _, _ = await played_match(club)

    await club.tap(anna, anna.chat.last, "Review")

    review, (turns,) = anna.chat.last, coach.asked
    assert review.text.startswith("🔎 Review of deal 1")
    assert f"Trick 1: you played {turns[0][1].label}." in review.text
    assert "12 more deals in 100" in review.text
    assert [(view.seat, len(view.public.tricks)) for view, _ in turns] == [(0, n) for n in range(9)]
    assert all(view.has_turn and played in view.hand for view, played in turns)
    await club.tap(anna, review, "Trick 1")
    assert anna.chat.last.text.startswith("🔎 Deal 1 · trick 1")


async def test_a_review_that_an_earlier_release_stored_opens_with_a_reason(club, coach):
    (anna, *_), _, _ = await played_match(club)
    final_hand = anna.chat.last
    await club.tap(anna, final_hand, "Review")
    view, played = coach.asked[0][4]
    better = next(card for card in view.hand if card != played)
    with closing(sqlite3.connect(club.database)) as db, db:
        stored = json.dumps([[5, str(played), str(better), 0.2]])
        db.execute("UPDATE reviews SET mistakes = ?", (stored,))

    await club.tap(anna, final_hand, "Review")

    reason = reason_words(CATALOGUES["en"], reason_for(view, better, played), Deck.FRENCH)
    assert f"With {better.label} you would win about 20 more deals in 100.\n{reason}" in (
        anna.chat.last.text
    )


async def test_the_hand_offers_a_review_only_while_it_shows_a_deals_result(club):
    people, _ = await club.table("3")
    offers = ["🎓 Review" in hand_of(people[0]).labels]
    await finish_deal(club)
    offers.append("🎓 Review" in people[0].chat.last.labels)
    for cards in (3, 1):
        await club.play_cards(people, cards)
        offers.append("🎓 Review" in hand_of(people[0]).labels)

    assert offers == [False, True, True, False]


async def test_a_slow_coach_does_not_hold_up_the_next_card(club, coach):
    people, _ = await club.table("3")
    await finish_deal(club)
    person = await club.on_turn(people)
    hand = turn_of(person)
    coach.may_finish.clear()

    person.tap(hand, "Review")
    await asyncio.wait_for(coach.has_begun.wait(), 60)
    played = await person.tap_data(hand, card_buttons(hand)[0].data).wait()

    assert played.text.startswith("You played")
    coach.may_finish.set()
    await club.wait_for(lambda: said(person.chat, "Review of deal 1"))


async def test_repeated_taps_ask_the_coach_once(club, coach):
    (anna, *_), _, _ = await played_match(club, "2")
    final_hand = anna.chat.last
    coach.may_finish.clear()

    taps = [anna.tap(final_hand, "Review") for _ in range(5)]
    taps.append(anna.tap_data(final_hand, AskReview(table=1, deal=1).pack()))
    assert ["still on it" in (await tap.wait()).text for tap in taps] == [False] + [True] * 5
    coach.may_finish.set()
    await club.settle()
    await club.tap(anna, final_hand, "Review")

    assert len(coach.asked) == 1
    assert len(said(anna.chat, "Review of deal")) == 2


async def test_a_review_outlasts_a_coach_that_is_loading_and_a_restart(club, coach):
    (anna, *_), _, _ = await played_match(club)
    coach.is_ready = False
    await club.tap(anna, anna.chat.last, "Review")
    await club.wait(20)

    await club.restart()
    coach.is_ready = True

    await club.wait_for(lambda: said(anna.chat, "Review of deal 1"), 10)


async def test_a_coach_that_never_answers_says_so_and_can_be_asked_again(club, coach):
    (anna, *_), _, _ = await played_match(club)
    final_hand, coach.is_ready = anna.chat.last, False

    await club.tap(anna, final_hand, "Review")
    await club.wait(300, leap=True)
    assert "too busy" in anna.chat.last.text
    coach.is_ready = True
    await club.tap(anna, final_hand, "Review")

    assert "you played" in anna.chat.last.text


async def test_cards_that_the_computer_played_are_not_judged(club, coach):
    (_, bruno, *_), _ = await club.table("1")
    await club.wait(121)
    await finish_deal(club)

    await club.tap(bruno, bruno.chat.last, "Review")

    assert [len(view.public.tricks) for view, _ in coach.asked[0]] == list(range(1, 9))


async def test_an_onlooker_has_no_cards_to_review(club, coach):
    _, _, result = await played_match(club)
    (elena,) = await club.people(1)

    tap = await forge(club, elena, result, AskReview(table=1, deal=1))

    assert "aren't playing" in tap.text
    assert not coach.asked
