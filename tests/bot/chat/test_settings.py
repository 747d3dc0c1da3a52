import re

import pytest

from bot.chat.commands import menu
from bot.limits import SIGNALS_PER_TRICK
from bot.texts import CATALOGUES
from engine.players.coach import Hint
from tests.support.club import QuickThinker, card_buttons, hand_of, said, turn_of
from tests.support.shortcuts import erase


async def table_with(club, *labels):
    people = await club.people(4)
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    menu = group.last
    for label in labels:
        await club.tap(people[0], menu, label)
    await club.table(people=people, group=group)
    return people, group, menu


async def test_only_admins_change_a_groups_settings(club):
    admin, bruno = await club.people(2)
    group = club.group([admin, bruno])
    await club.say(bruno, group, "/impostazioni")

    assert "Only the group's admins" in (await club.tap(bruno, group.last, "Signals")).text
    group.admins.add(bruno)
    await club.tap(bruno, group.last, "Signals")

    assert "✅ Signals" in group.last.labels


async def test_where_telegram_will_not_name_the_admins_whoever_added_the_bot_is_one(club):
    club.telegram.members_need_admin = True
    anna, bruno = await club.people(2)
    group = club.group([anna, bruno], with_bot=False)
    group.add_bot(by=anna)
    await club.say(anna, group, "/settings")

    assert "Only the group's admins" in (await club.tap(bruno, group.last, "Signals")).text
    await club.tap(anna, group.last, "Signals")

    assert "✅ Signals" in group.last.labels


async def test_club_rules_turn_on_three_options_and_a_match_keeps_those_it_began_with(club):
    people, _, menu = await table_with(club, "Club rules")

    await club.tap(people[0], menu, "Signals")

    assert await club.query("SELECT options FROM tables") == [
        ("winner_draws_first open_last_hands signals",)
    ]
    assert await club.query("SELECT options FROM groups") == [
        ("winner_draws_first open_last_hands",)
    ]


@pytest.mark.parametrize("shown", [True, False])
async def test_the_running_score_shows_only_where_the_group_wants_it(club, shown):
    people, group, _ = await table_with(club, *["Show the running score"] * shown)

    assert ("Points so far: 0–0" in hand_of(people[0]).text) == shown
    assert ("Points so far: 0–0" in group.last.text) == shown


async def test_partners_see_each_others_hands_only_for_the_last_three_tricks(club):
    people, _, _ = await table_with(club, "Partners show")

    await club.play_cards(people, 27)
    assert "holds" not in hand_of(people[0]).text
    await club.play_card(people)

    cards = " · ".join(button.label for button in card_buttons(hand_of(people[2])))
    assert f"Carla holds {cards}" in hand_of(people[0]).text


async def test_each_person_and_each_group_has_its_own_language(new_club):
    club = await new_club(language="it")
    people = [club.person(language=code) for code in ("en-GB", "it", "de", "it")]
    for person in people:
        await club.say(person, person.chat, "/settings")
    await club.tap(people[3], people[3].chat.last, "English")

    _, group = await club.table(people=people)

    assert ["Trump: " in hand_of(person).text for person in people] == [True, False, False, True]
    assert "Briscola: " in group.last.text


async def test_the_italian_deck_names_the_cards_and_text_only_drops_the_picture(new_club):
    club = await new_club(pictures=True)
    (anna, bruno), _ = await club.table("1 duel")
    french = hand_of(anna).photo

    for person, deck in ((anna, "Italian"), (bruno, "Text only")):
        await club.say(person, person.chat, "/settings")
        await club.tap(person, person.chat.last, deck)

    suit = "(coppe|denari|bastoni|spade)"
    assert re.search(rf"Trump: \w+ di {suit}", hand_of(anna).text)
    assert all(re.fullmatch(rf"\S+ {suit}", b.label) for b in card_buttons(hand_of(anna)))
    assert hand_of(anna).photo not in (None, french)
    assert turn_of(bruno).photo is None


@pytest.mark.logs_errors
async def test_the_text_goes_out_when_a_picture_fails(new_club, monkeypatch):
    club = await new_club(pictures=True)
    (anna, bruno), _ = await club.table("1 duel")
    monkeypatch.setattr("bot.pictures.render.render", None)

    await club.play_card([bruno])

    assert turn_of(anna).photo is None


@pytest.mark.parametrize("language", ["en", "it"])
async def test_every_command_in_the_menu_is_answered_under_both_names(club, language):
    (anna,) = await club.people(1, language=language)
    for english, (italian, _) in menu(CATALOGUES["it"]).items():
        for name in {english, italian}:
            group = club.group([anna])
            before = club.telegram.counts["sendMessage"]

            await club.say(anna, group, f"/{name}")

            assert club.telegram.counts["sendMessage"] > before, name


async def test_the_rules_are_a_few_pages_that_end_with_the_groups_options(new_club):
    club = await new_club(pictures=True)
    people, group, _ = await table_with(club, "Winner draws first")
    await club.say(people[0], group, "/rules")
    rules = group.last

    assert rules.photo
    assert "A (11) · 3 (10) · K (4)" in rules.text
    for _ in range(3):
        await club.tap(people[1], rules, "▶️")

    assert "Winner draws first: yes\nShow the running score: no" in rules.text


async def test_a_signal_reaches_the_partner_alone_and_cannot_flood_them(club):
    (anna, *others), group, _ = await table_with(club, "Signals")

    for _ in range(SIGNALS_PER_TRICK + 1):
        if "😉 Signal" in hand_of(anna).labels:
            await club.tap(anna, hand_of(anna), "😉 Signal")
        tap = await club.tap(anna, hand_of(anna), "😉 Small")

    assert "enough signals" in tap.text
    assert "😉 Anna winks: Small trump" in hand_of(others[1]).text
    assert not any(said(chat, "winks") for chat in (others[0].chat, others[2].chat, group))
    assert len(others[1].chat.bot_messages) == 2  # The greeting and the hand.


async def test_a_signal_to_a_partner_who_has_been_erased_goes_nowhere(club):
    (anna, _, carla, _), _, _ = await table_with(club, "Signals")
    await erase(club, carla)

    await club.tap(anna, hand_of(anna), "😉 Signal")
    await club.tap(anna, hand_of(anna), "😉 Small")

    assert await club.query("SELECT key FROM messages WHERE urgency IS NOT NULL") == []


async def test_there_are_no_signals_unless_the_group_plays_with_them(club):
    (anna, *_), _ = await club.table()

    tap = anna.tap_data(hand_of(anna), "s:1:ace")
    await club.settle()

    assert "without signals" in tap.text
    assert "😉 Signal" not in hand_of(anna).labels


async def test_a_computer_partner_signals_to_its_person(club):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, group, "/settings")
    await club.tap(anna, group.last, "Club rules")
    await club.say(anna, group, "/play")
    for _ in range(3):
        await club.tap(anna, group.last, "Computer")

    await club.on_turn([anna])

    assert re.search(r"Nina [a-z ]+: ", turn_of(anna).text)


class Coach(QuickThinker):
    async def hint(self, view, seed):
        return Hint(view.hand[-1], 0.625)


async def test_a_hint_is_only_for_a_private_game(new_club):
    club = await new_club(thinker=Coach())
    (anna, bruno), _ = await club.table("1 duel")
    refused = bruno.tap_data(turn_of(bruno), "h:1")
    await club.say(anna, anna.chat, "/play")
    await club.on_turn([anna])

    tap = await club.tap(anna, turn_of(anna), "Hint")

    assert f"I'd play {turn_of(anna).labels[2]}" in tap.text
    assert "62%" in tap.text
    assert "only for private games" in refused.text


async def test_a_private_games_level_is_chosen_by_a_button_and_remembered(club):
    (anna,) = await club.people(1)
    for command in ("/play", "/leave", "/start"):  # A first game has no menu.
        await club.say(anna, anna.chat, command)
    levels = "SELECT level FROM seats WHERE level NOT NULL AND table_id > 1"
    await club.tap(anna, anna.chat.last, "Play the computer")
    await club.tap(anna, anna.chat.last, "For 2")
    await club.tap(anna, anna.chat.last, "Rookie")
    assert await club.query(levels) == [("plain",)]

    await club.tap(anna, hand_of(anna), "Master")
    await club.say(anna, anna.chat, "/leave")
    await club.say(anna, anna.chat, "/play")

    assert await club.query(levels) == [("strong",)] * 4
