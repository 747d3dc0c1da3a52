import pytest

from bot.chat.intake.double_taps import GUARD_SECONDS
from tests.support.club import card_buttons, first_move, hand_of, hands_of, said, turn_of
from tests.support.night import Night, names
from tests.support.shortcuts import played_match

SLIP = "Double tap: I ignored the second one."


async def tap_after(club, seconds, person, message, label):
    await club.wait(seconds)
    tap = person.tap(message, label)
    await club.settle()
    return tap


async def about_to_lead_again(club):
    """Someone whose card has just taken a trick, and their hand."""
    people, _ = await club.table("1 duel")
    while True:
        person = await club.play_card(people)
        if hand := turn_of(person):
            return person, hand


async def test_a_second_tap_does_not_play_the_card_that_came_under_the_finger(club):
    person, hand = await about_to_lead_again(club)
    label = hand.labels[0]

    slips = [await tap_after(club, 0.23, person, hand, label) for _ in range(3)]
    assert [tap.text for tap in slips] == [SLIP] * 3
    assert label in hand.labels

    # 0.71 s after the card, though only a moment after the last slip.
    assert (await tap_after(club, 0.02, person, hand, label)).text.startswith("You played")


async def test_a_quick_tap_on_a_card_elsewhere_in_the_hand_plays_it(club):
    person, hand = await about_to_lead_again(club)

    tap = await tap_after(club, 0.1, person, hand, card_buttons(hand)[2].label)

    assert tap.text.startswith("You played")


async def test_a_card_tapped_too_early_can_be_tapped_again_as_the_turn_comes(club):
    (anna, bruno), _ = await club.table("1 duel")
    hand = hand_of(anna)
    assert (await club.tap(anna, hand, hand.labels[0])).text == "It isn't your turn."
    await club.play_card([bruno])

    assert (await tap_after(club, 0.1, anna, hand, hand.labels[0])).text.startswith("You played")


async def test_cards_at_two_tables_can_be_played_in_quick_succession(club):
    anna, bruno, carla = await club.people(3)
    for other in (bruno, carla):
        await club.table("1 duel", people=[anna, other])

    for _ in range(8):
        await club.play_until([bruno, carla], lambda: len(said(anna.chat, "Your turn")) == 2)
        await club.wait(1)
        for hand in hands_of(anna):
            tap = await tap_after(club, 0.25, anna, hand, hand.labels[0])
            assert tap.text.startswith("You played")


@pytest.mark.parametrize("label", ["Rematch", "Play with 5"])
async def test_a_double_tap_on_a_rematch_does_not_free_its_seats(club, label):
    people, group = await club.table()
    (latecomer,) = await club.people(1)
    await club.say(latecomer, group, "/join")
    await club.tap(latecomer, group.find("Join next"), "Join next")
    await club.play_until(people, lambda: said(group, "the match"))
    await club.tap(people[1], said(group, "the match")[-1], label)
    lobby = group.last

    assert (await tap_after(club, 0.25, people[1], lobby, "Free the seats")).text == SLIP
    assert "waiting for Carla" in lobby.text

    await tap_after(club, 0, people[2], lobby, "Rematch")  # Someone else is not held up.
    assert "waiting for Dario" in lobby.text
    await tap_after(club, 0.5, people[1], lobby, "Free the seats")
    assert "waiting for Dario" not in lobby.text


@pytest.mark.parametrize("label", ["Open a table", "Play with friends"])
async def test_a_double_tap_that_opens_a_table_seats_no_computer(club, label):
    (anna,) = await club.people(1)
    chat = club.group([anna]) if label == "Open a table" else anna.chat
    await club.say(anna, chat, "/start@BriscolaBot")
    await club.tap(anna, chat.last, label)
    computer = next(button for button in chat.last.buttons if (button.data or "")[:3] == "ac:")

    assert (await tap_after(club, 0.25, anna, chat.last, computer.label)).text == SLIP
    assert await club.query("SELECT person_id FROM seats") == [(anna.id,)]


async def test_a_second_tap_does_not_act_on_the_message_above_one_that_has_gone(club):
    (anna,) = await club.people(1)
    greeting = anna.chat.last
    await club.say(anna, anna.chat, "/privacy")
    await club.tap(anna, anna.chat.last, "Erase")
    await club.tap(anna, anna.chat.last, "No, keep it")

    assert (await tap_after(club, 0.25, anna, anna.chat.last, "Export")).text == SLIP
    assert (await tap_after(club, 0, anna, greeting, "Play with friends")).text == SLIP


async def test_a_second_tap_does_not_act_on_a_row_that_a_new_message_has_pushed_up(club):
    (anna,) = await club.people(1)
    greeting = anna.chat.last
    await club.tap(anna, greeting, "Play with friends")
    below = greeting.keyboard[-1][0]
    assert "Play with friends" not in below.label

    assert (await tap_after(club, 0.25, anna, greeting, below.label)).text == SLIP


async def test_a_second_tap_does_not_act_on_the_message_above_one_that_has_shrunk(club):
    night = await Night.open(club, "8 fixed 1", 8, entered=8)
    await night.organise("Settings", "Name")
    greeting = night.organiser.chat.bot_messages[0]

    assert (await tap_after(club, 0.25, night.organiser, greeting, "with friends")).text == SLIP


async def test_signals_open_at_once_after_a_card(club):
    people = await club.people(4)
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    await club.tap(people[0], group.last, "Club rules")
    await club.table(people=people, group=group)
    person = await club.play_card(people)

    await tap_after(club, 0.1, person, hand_of(person), "Signal")

    tap = await tap_after(club, 1, person, hand_of(person), "Ace")
    assert tap.text.startswith("Sent to your partner")


async def test_paging_is_never_held_up(club):
    (anna, *_), _, _ = await played_match(club)
    await club.tap(anna, anna.chat.last, "Look back")
    await club.wait(1)

    for _ in range(4):
        await tap_after(club, 0.1, anna, anna.chat.last, "▶️")

    assert "trick 5 of" in anna.chat.last.text.lower()


async def test_a_double_tap_on_a_pair_only_opens_its_page(club):
    night = await Night.open(club, "8 fixed 1", 3, entered=3)
    await night.organise("Pairs", names(night.pairs[2]))
    panel, text = night.panel, night.panel.text

    assert (await tap_after(club, 0.25, night.organiser, panel, "Withdraw")).text == SLIP
    assert panel.text == text


async def test_a_double_tap_on_paid_approves_one_pair(club):
    night = await Night.open(club, "8 fixed 1", 2)
    await club.tap_data(night.organiser, night.panel, "To:1:needs_approval::1")
    await night.enter(*night.pairs)
    requests = night.organiser.chat.last

    def first_paid():
        return next(
            b.data for b in requests.buttons if ":approve:" in b.data and b.data[-3:] == ":1:"
        )

    await club.tap_data(night.organiser, requests, first_paid())
    await club.wait(0.25)
    second = night.organiser.tap_data(requests, first_paid())
    await club.settle()

    assert second.text == SLIP
    assert await night.count("entries") == 1


async def test_payments_can_be_ticked_quickly_and_a_double_tap_unticks_none(club):
    night = await Night.open(club, "8 fixed 1", 3, entered=3)
    await night.organise("Pairs", "Payments")
    await club.wait(1)

    for pair in night.pairs:
        await tap_after(club, 0.2, night.organiser, night.panel, names(pair))
        assert (await tap_after(club, 0.2, night.organiser, night.panel, names(pair))).text == SLIP

    assert "Paid: 3/3" in night.panel.text


async def test_a_double_tap_does_not_turn_a_switch_back_but_another_admin_can(club):
    anna, bruno = people = await club.people(2)
    group = club.group(people)
    group.admins.add(bruno)
    await club.say(anna, group, "/settings")
    await club.tap(anna, group.last, "⬜ Signals")

    assert (await tap_after(club, 0.25, anna, group.last, "✅ Signals")).text == SLIP
    await tap_after(club, 0, bruno, group.last, "✅ Signals")

    assert "⬜ Signals" in group.last.labels


@pytest.mark.parametrize("answer", ["Yes", "No"])
async def test_only_whoever_was_asked_can_answer_even_if_another_could_ask(club, answer):
    anna, bruno = people = await club.people(2)
    _, group = await club.table("1 duel", people=[bruno, anna], group=club.group(people))
    await club.say(bruno, group, "/cancel")
    question = group.last

    assert "for someone else" in (await club.tap(anna, question, answer)).text
    assert not question.deleted
    await club.tap(bruno, question, answer)

    assert question.deleted
    assert bool(said(group, "closed")) == (answer == "Yes")


@pytest.mark.parametrize("command", ["/leave", "/cancel"])
async def test_a_tournaments_questions_are_not_for_a_partner_or_an_admin(club, command):
    night = await Night.open(club, "4 fixed 1", 1, entered=1)
    anna, bruno = night.people
    night.group.admins |= {anna, bruno}
    await club.say(anna, night.group, command)
    question = night.group.last

    for label in question.labels:
        assert "for someone else" in (await club.tap(bruno, question, label)).text


async def test_nobody_else_can_put_away_the_opening_menu(club):
    anna, bruno = people = await club.people(2)
    group = club.group(people)
    await club.say(anna, group, "/tournament")
    menu = group.last

    await club.tap(bruno, menu, "Never mind")
    assert not menu.deleted
    await club.tap(anna, menu, "Never mind")
    assert menu.deleted


async def test_a_hasty_duel_at_a_busy_group_s_fourth_table_is_told_and_finishes(new_club):
    """Whoever takes a trick with the second card leads at once, so the guard can meet them."""
    club = await new_club(paced=True)
    people = await club.people(8)
    group = club.group(people)
    for first in range(0, 8, 2):
        duel, _ = await club.table("1 duel", people=people[first : first + 2], group=group)

    played = slips = 0
    while played < 40:
        person = await club.wait_for(lambda: next(filter(turn_of, duel), None))
        hand = turn_of(person)
        data = first_move(hand)
        tap = person.tap_data(hand, data)
        await club.settle()
        if tap.text == SLIP:
            slips += 1
            await club.wait(GUARD_SECONDS)
        else:
            played += 1
            await club.wait_for(lambda: hand.deleted or data not in [b.data for b in hand.buttons])  # noqa: B023

    assert slips
    await club.wait_for(lambda: said(group, "wins the match"))
