"""A first game that teaches, and the coach's reasons, in the chat and on the page."""

import re

import pytest

from bot.texts import CATALOGUES
from bot.texts.reasons import reason_words
from engine.cards import Suit, parse_card
from engine.moves import Pass, Phase
from engine.players.coach import Hint, Mistake
from engine.players.reasons import Reason, Why, reason_for
from storage.people.people import Deck
from tests.support.club import QuickThinker, card_buttons, hand_of, move_buttons, said, turn_of
from tests.support.pages import web_settings


class Coach(QuickThinker):
    async def hint(self, view, seed):
        self.view = view
        return Hint(view.hand[0], 0.5)

    async def review(self, turns, seed):
        view, move = turns[0]
        assert view.public.phase is Phase.AUCTION
        self.better = view.legal_moves[0] if move == Pass() else Pass()
        self.reason = reason_for(view, self.better, move)
        return [Mistake(1, move, self.better, 0.3)]


@pytest.fixture
def coach():
    return Coach()


@pytest.fixture
async def club(new_club, coach):
    return await new_club(thinker=coach, **web_settings())


async def newcomer(club, command="/play 1 duel"):
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, command)
    await club.on_turn([anna])
    return anna


async def play(club, anna):
    await club.tap(anna, turn_of(anna), move_buttons(turn_of(anna))[0].label)
    await club.on_turn([anna])


async def test_the_first_game_starts_at_once_and_only_it_offers_to_teach(club):
    (anna,) = await club.people(1)
    await club.tap(anna, anna.chat.last, "Play the computer")
    assert "I can teach you" in hand_of(anna).text
    assert "📖 Teach me" in hand_of(anna).labels

    for command in ("/leave", "/start"):
        await club.say(anna, anna.chat, command)
    await club.tap(anna, anna.chat.last, "Play the computer")
    await club.tap(anna, anna.chat.last, "Rookie")

    assert "📖" not in hand_of(anna).text + "".join(hand_of(anna).labels)


async def test_a_taught_deal_gives_points_tricks_and_each_rule_once(club):
    anna = await newcomer(club)
    await club.tap(anna, turn_of(anna), "Teach me")
    rules = []
    for trick in range(19):
        hand = turn_of(anna)
        assert "Trump: " in hand.text
        for key in card_buttons(hand):
            assert f"{key.label}\u00a0=\u00a0{parse_card(key.label).points}" in hand.text
        if trick:
            last = next(line for line in hand.text.splitlines() if line.startswith("Last trick"))
            points = sum(parse_card(card).points for card in re.findall(".[♥♦♣♠]", last))
            assert re.search(rf"\w+ took {points} points: \w+", hand.text)
        rules += re.findall("📖 (.*)", hand.text)
        if trick == 2:
            await club.restart()
        await play(club, anna)

    assert rules[0] == "Play any card, of any suit."
    assert "After this trick, the last to draw gets the face-up trump." in rules
    assert len(rules) == len(set(rules)) >= 8


async def test_one_tap_turns_it_off_and_the_settings_turn_it_on_again(club):
    anna = await newcomer(club)
    await club.tap(anna, turn_of(anna), "Teach me")
    await play(club, anna)

    tap = await club.tap(anna, turn_of(anna), "No tips")
    assert "/settings" in tap.text
    assert not re.search("📖|Points:| took ", turn_of(anna).text)
    await club.say(anna, anna.chat, "/settings")
    await club.tap(anna, anna.chat.last, "Beginner's tips")

    assert "📖 Play any card" in turn_of(anna).text


async def test_a_game_with_people_does_not_teach(club):
    people, _ = await club.table("1 duel")
    await club.say(people[0], people[0].chat, "/settings")
    await club.tap(people[0], people[0].chat.last, "Beginner's tips")
    await club.play_cards(people, 2)
    assert not re.search("📖|Points:", hand_of(people[0]).text)


async def test_a_hint_gives_its_reason(club, coach):
    anna = await newcomer(club)
    tap = await club.tap(anna, turn_of(anna), "Hint")
    reason = reason_for(coach.view, coach.view.hand[0])
    assert reason_words(CATALOGUES["en"], reason, Deck.FRENCH) in tap.text


@pytest.mark.parametrize("t", CATALOGUES.values())
def test_every_reason_fits_a_pop_up_with_its_hint(t):
    hint = "💡 I'd play {card}. {reason} Your chance of winning this deal is about {chance}."
    for why in Why:
        words = reason_words(t, Reason(why, 120, Suit.FIORI), Deck.ITALIAN)
        assert len(t(hint, card="Cavallo di bastoni", reason=words, chance="100%")) < 200


async def test_a_review_covers_the_auction(club, coach):
    anna = await newcomer(club, "/play 1 chiamata")
    (ended,) = await club.play_until([anna], lambda: said(anna.chat, " the match"))

    await club.tap(anna, ended, "Review")

    assert "The auction: you said " in anna.chat.last.text
    assert f"I'd say: {coach.better}." in anna.chat.last.text
    assert reason_words(CATALOGUES["en"], coach.reason, Deck.FRENCH) in anna.chat.last.text
    assert anna.chat.last.labels == ["Close"]
