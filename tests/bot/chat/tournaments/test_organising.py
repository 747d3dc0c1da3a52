from bot.chat.tournaments.buttons import PageName
from storage.tournaments.settings import described
from tests.support.club import card_buttons, hand_of, hands_of, said, turn_of
from tests.support.night import Night, card_of, names


async def test_three_pairs_for_eight_places_play_a_bracket_of_four_with_a_bye(club):
    night = await Night.open(club, "8 fixed 1", pairs=3, entered=3)
    await night.organise("Close registration")
    assert "shrinks to 4 places" in night.panel.text

    await club.tap(night.organiser, night.panel, "with byes")
    (resting,) = set(night.pairs) - set(night.playing())
    assert "Next: Final" in card_of(resting[0]).text
    await night.forfeit(night.playing()[0])
    assert "Final" in hand_of(resting[0]).text


async def test_computer_pairs_take_the_empty_places_if_asked(club):
    night = await Night.open(club, "4 reentry 1", pairs=1, entered=1)
    await night.organise("Close registration", "computer pairs")
    assert "🤖" in hand_of(night.people[0]).text

    await night.decide("Pairs", "Anna", "Withdraw")
    await club.wait_for(lambda: night.heard("Champions: 🤖"))


async def test_an_entry_holds_no_place_until_it_is_approved(club):
    night = await Night.open(club, "4 fixed 1", pairs=2)
    await night.organise("Settings", "Registration", "Approve each entry")
    await night.enter(night.pairs[0])
    assert "4 places left" in night.board.text
    assert "has to approve" in card_of(night.people[0]).text

    await club.tap(night.organiser, night.organiser.chat.last, "Paid")
    assert await club.query("SELECT id, paid FROM entries") == [(1, 1)]
    await night.enter(night.pairs[1])
    await night.decide("To approve: 1", "✖️")
    assert "has not approved" in card_of(night.people[3]).text
    assert "3 places left" in night.board.text


async def test_requests_share_one_message_which_goes_once_they_are_dealt_with(club):
    night = await Night.open(club, "4 fixed 1", pairs=2)
    await night.organise("Settings", "Registration", "Approve each entry")
    await night.enter(*night.pairs)
    (requests,) = said(night.organiser.chat, "ask to enter")
    assert not requests.silent

    await club.tap(night.organiser, requests, "Anna & Bruno")
    assert "Anna" not in requests.text
    await club.tap(night.organiser, requests, "Carla & Dario")
    assert requests.deleted


async def test_the_panel_lists_requests_a_few_at_a_time(club):
    night = await Night.open(club, "8 fixed 1", pairs=7)
    await night.organise("Settings", "Registration", "Approve each entry")
    await night.enter(*night.pairs)
    await night.organise("To approve: 7")
    await club.tap(night.organiser, night.panel, "▶️")
    assert len(night.panel.buttons) == 12


async def test_a_held_place_goes_only_to_a_latecomer_whom_the_organiser_lets_in(club):
    night = await Night.open(club, "4 reentry 1", pairs=4, entered=3)
    await night.organise("Settings", "Registration", "Held places", "1")
    await night.forfeit(night.pairs[0])
    assert "held for latecomers" in card_of(night.people[0]).text

    await night.enter(night.pairs[3])
    await club.tap(night.organiser, night.organiser.chat.last, "Gina & Hugo")
    assert night.playing() == night.pairs[2:]


async def test_a_substitute_takes_over_the_hand_and_the_place_in_the_bracket(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    anna = night.people[0]
    cards = [button.label for button in card_buttons(hand_of(anna))]
    await night.organise("Pairs", "Anna", "Replace Anna", "Olivia")

    assert [button.label for button in card_buttons(hand_of(night.organiser))] == cards
    assert not hand_of(night.organiser).silent
    assert not hands_of(anna)
    assert "A substitute has your place" in card_of(anna).text
    assert not [message for message in anna.chat.bot_messages if "your seat" in message.text]
    assert night.heard("Olivia takes over from Anna")
    assert "Olivia & Bruno" in night.board.text


async def test_an_undo_never_gives_someone_a_second_hand_at_one_table(club):
    night = await Night.open(club, "4 reentry 1", pairs=2, entered=2)
    anna, bruno, carla, dario = night.people
    await night.organise("Pairs", "Anna", "Replace Anna", "Olivia")
    await night.forfeit((night.organiser, bruno))
    await night.organise("Pairs", "Carla", "Replace Carla", "Anna")

    tap = await night.decide("Undo", "Olivia")

    assert "already seen another hand" in tap.text
    assert not any(map(hands_of, (anna, carla, dario)))


async def test_a_substitute_asked_for_in_the_group_must_not_be_in_the_running(club):
    night = await Night.open(club, "4 fixed 1", pairs=3, entered=2)
    await night.organise("Pairs", "Anna", "Replace Anna", "Ask in the group")
    call, (_, _, carla, _, elena, fabio) = night.group.last, night.people
    assert "already in" in (await club.tap(carla, call, "take the place")).text

    await club.tap(elena, call, "take the place")
    assert "1. Elena & Bruno" in night.board.text
    assert "no longer needs" in (await club.tap(fabio, call, "take the place")).text


async def test_a_call_for_a_substitute_goes_when_the_place_is_filled_some_other_way(club):
    night = await Night.open(club, "4 fixed 1", pairs=1, entered=1)
    await night.organise("Pairs", "Anna", "Replace Anna", "Ask in the group")
    call = night.group.last
    await night.organise("Pairs", "Anna", "Replace Anna", "Olivia")
    assert call.deleted


async def test_the_next_match_does_not_wait_for_a_player_who_left_the_last(club):
    night = await Night.open(club, "4 reentry 1", pairs=4, entered=4)
    anna, bruno = night.pairs[0]
    await club.say(anna, anna.chat, "/leave")
    await night.forfeit(night.pairs[1])
    await night.forfeit(night.pairs[2])

    assert "Final" in hand_of(anna).text
    assert any("I'm back" in label for label in hand_of(anna).labels)
    assert any("substitute" in label for label in hand_of(bruno).labels)


async def test_a_substitute_whom_the_partner_calls_goes_into_the_bracket_too(club):
    night = await Night.open(club, "2 fixed 1", pairs=3, entered=2)
    anna, bruno = night.pairs[0]
    await club.say(anna, anna.chat, "/leave")
    await club.tap(bruno, hand_of(bruno), "substitute")
    await club.tap(night.people[4], night.group.last, "Take the seat")
    await night.forfeit(night.pairs[1])
    assert "Champions: Elena & Bruno" in night.group.last.text


async def test_a_pair_is_withdrawn_and_the_group_is_told_by_whom(club):
    night = await Night.open(club, "4 reentry 1", pairs=2, entered=2)
    await night.decide("Pairs", "Anna", "Withdraw")
    assert night.heard("Olivia, as organiser: Withdrawal · Anna & Bruno")
    assert night.heard("Carla & Dario beat Anna & Bruno by forfeit")
    await night.records("Log")
    assert "09:00 · Olivia · Withdrawal · Anna & Bruno" in night.panel.text


async def test_when_neither_pair_shows_up_both_can_forfeit_and_the_next_match_is_a_bye(club):
    night = await Night.open(club, "4 reentry 1", pairs=4, entered=4)
    for person in night.people[:4]:
        await club.say(person, person.chat, "/leave")
    alert = night.organiser.chat.last
    assert "Everyone is away" in alert.text

    await club.tap(night.organiser, alert, "What now?")
    await club.tap(night.organiser, night.panel, "Both forfeit")
    await night.confirm()
    winners, _ = await night.play_out(night.pairs[2])
    assert f"Champions: {names(winners)}" in night.group.last.text


async def test_a_pair_that_stays_away_forfeits_by_itself(club):
    night = await Night.open(club, "2 fixed 7", pairs=2)
    await night.organise("Settings", "At the table", "No-show", "2 min")
    await night.enter(*night.pairs)
    for person in night.pairs[0]:
        person.block()
    await club.wait(125)
    assert "Carla & Dario beat Anna & Bruno by forfeit" in night.group.last.text


async def test_undoing_a_forfeit_restores_the_match_and_unmakes_what_followed(club):
    night = await Night.open(club, "4 reentry 1", pairs=3, entered=3)
    await club.play_cards(night.people[:4], 2)
    before = [button.data for button in card_buttons(hand_of(night.people[0]))]
    await night.forfeit(night.pairs[0])
    await night.reenter(night.pairs[0])
    await night.decide("Undo", "Anna & Bruno")

    assert night.playing() == night.pairs[:2]
    assert [button.data for button in card_buttons(hand_of(night.people[0]))] == before
    assert night.heard("The later entry of Anna & Bruno is taken back")
    assert all(said(person.chat, "Forfeit undone") for person in night.people)
    assert "1 place left" in night.board.text
    assert "One more pair has to enter" in card_of(night.people[4]).text


async def test_an_undo_is_refused_once_a_later_match_has_a_card_played(club):
    night = await Night.open(club, "4 reentry 1", pairs=4, entered=4)
    await night.forfeit(night.pairs[0])
    await night.forfeit(night.pairs[2])
    await club.play_card(night.people)
    tap = await night.organise("Undo", "Anna & Bruno")
    assert "a later match has a result or a card. Final" in tap.text
    assert night.playing() == night.pairs[1::2]


async def test_undoing_the_final_takes_the_title_back(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    await night.forfeit(night.pairs[0])
    await night.decide("Undo", "Anna & Bruno")
    assert night.playing() == night.pairs
    chats = (night.group, *(person.chat for person in night.people))
    assert not [m for chat in chats for m in said(chat, "Champions")]

    await night.forfeit(night.pairs[1])
    assert "Champions: Anna & Bruno" in night.group.last.text
    await club.say(night.organiser, night.group, "/bracket")
    assert "Champions: Anna & Bruno" in night.group.last.text


async def test_the_final_and_the_match_for_third_place_do_not_wait_for_each_other(club):
    night = await Night.open(club, "4 fixed 1", pairs=4)
    await night.organise("Settings", "third place")
    await night.enter(*night.pairs)
    finalists, beaten = await night.play_out(night.pairs[0])
    await night.play_out(night.playing()[0])
    assert len(night.playing()) == 4

    champions, _ = await night.play_out(finalists)
    assert f"Champions: {names(champions)}" in night.group.last.text
    assert "🥉" not in night.group.last.text
    third, _ = await night.play_out(beaten)
    assert f"Champions: {names(champions)}" in night.group.last.text
    assert f"🥉 {names(third)}" in night.group.last.text


async def test_someone_who_is_no_organiser_is_refused_in_private(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    anna, heard = night.people[0], len(night.group.bot_messages)
    anna.start("panel-1")
    taps = [anna.tap_data(night.board, d) for d in ("To:1:forfeit:1:2", "Tx:1", "Tg:1:log")]
    await club.settle()

    assert all("Only the tournament's organiser" in m.text for m in (anna.chat.last, *taps))
    assert (len(night.group.bot_messages), night.playing()) == (heard, night.pairs)


async def test_an_admin_organises_a_tournament_that_someone_else_opened(club):
    night = Night(club, pairs=1)
    await club.say(night.people[0], night.group, "/tournament 4 fixed 1")
    await night.organise("Pause")
    assert "has paused" in night.board.text


async def test_a_pause_stops_the_clocks_and_new_matches_until_play_resumes(club):
    night = await Night.open(club, "4 reentry 1", pairs=4, entered=2)
    await night.organise("Pause")
    await night.enter(*night.pairs[2:])
    await club.wait(3600, leap=True)
    assert (await night.count("moves"), await night.count("tables")) == (0, 1)
    assert "has paused" in card_of(night.people[4]).text

    await night.organise("Resume")
    assert sum(bool(turn_of(person)) for person in night.people) == 2


async def test_the_panel_says_which_table_is_holding_things_up_and_for_whom(club):
    night = await Night.open(club, "4 reentry 1", pairs=4, entered=4)
    await club.wait(240, leap=True)
    await club.play_card(night.people[:4])
    slow = await club.on_turn(night.people[4:])
    await night.organise("Matches")
    slowest = night.panel.text.splitlines()[3]
    assert slowest == f"↳ Semi-final · waiting for {slow.first_name}, table idle 4 min"


async def test_cancelling_asks_first_and_then_stops_every_match(club):
    night = await Night.open(club, "4 reentry 1", pairs=3, entered=3)
    board = night.board
    await club.say(night.people[0], night.group, "/cancel")
    assert "Only the tournament's organiser" in night.group.last.text
    await club.say(night.organiser, night.group, "/cancel")
    assert night.playing()

    await club.tap(night.organiser, night.group.last, "Yes")
    assert not night.playing()
    assert "cancelled" in board.text
    assert all("cancelled" in person.chat.last.text for person in night.people)
    assert not await club.query("SELECT kind FROM deadlines WHERE kind LIKE 'tournament%'")


async def test_forged_orders_and_pages_change_nothing_and_break_nothing(club):
    night = await Night.open(club, "4 reentry 1", pairs=3, entered=3)
    panel, far = night.panel, 10**17
    deeds = ("forfeit", "double", "withdraw", "substitute", "call", "undo", "approve", "reject")
    settings = ("paid", "zone", "hold", *described())
    for value in (far, -1):
        for deed in (*deeds, *settings, "open", "setting", "reinstate", "reconsider"):
            night.organiser.tap_data(panel, f"To:1:{deed}:{value}:{value}")
            night.organiser.tap_data(panel, f"To:1:{deed}:{value}:{value}:{value}")
        for page in (*PageName, *described()):
            night.organiser.tap_data(night.panel, f"Tg:1:{page}:{value}:99999")
            await club.settle()
    assert await club.query("SELECT action FROM organiser_actions") == [("open",)]
