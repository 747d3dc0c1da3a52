"""A result keeps its players, round and score, and the accounts keep every entry."""

import csv
from io import StringIO

from tests.support.club import said
from tests.support.night import Night, card_of, names
from tests.support.shortcuts import erase, traces


async def spreadsheet(night):
    await night.records("CSV")
    content = night.organiser.chat.last.document.data.decode("utf-8-sig")
    return list(csv.DictReader(StringIO(content)))


async def accounts(night):
    return [(row["Player 1"], row["Paid"], row["Status"]) for row in await spreadsheet(night)]


async def bracket(night):
    await night.club.say(night.organiser, night.group, "/bracket")
    return night.group.last.text


async def replace(night, leaving, joining):
    await night.organise("Pairs")
    pair = next(label for label in night.panel.labels if leaving.first_name in label)
    await night.organise("Pairs", pair, f"Replace {leaving.first_name}", joining.first_name)


async def test_a_result_keeps_its_players_through_two_substitutes_and_a_restart(club):
    night = await Night.open(club, "4 reentry 1", pairs=2, entered=2)
    winners, losers = await night.play_out(night.pairs[0])
    before = (await spreadsheet(night))[0]["Results"]
    assert f"{names(winners)} beat {names(losers)}" in before

    await replace(night, winners[0], losers[1])
    await replace(night, losers[1], night.organiser)
    await club.restart()

    rows = await spreadsheet(night)
    assert [row["Results"] for row in rows] == [before] * 2
    assert {row["Substitutes"] for row in rows} == {"", f"{losers[1].first_name}, Olivia"}
    assert f"✓ {names(winners)}" in await bracket(night)
    assert f"You lost to {names(winners)}" in card_of(losers[0]).text
    await night.records("Log")
    first, second = winners[0].first_name, losers[1].first_name
    assert f"{names(winners)} · {first} → {second}" in night.panel.text
    assert f"{names((losers[1], winners[1]))} · {second} → Olivia" in night.panel.text

    for person in (winners[0], losers[1]):
        await erase(club, person)
        assert not traces(club, person)
    assert f"✓ Player (2) & {winners[1].first_name}" in await bracket(night)


async def test_closing_early_renames_no_finished_match_and_gives_no_medal_for_nothing(club):
    night = await Night.open(club, "8 reentry 1", pairs=4, entered=4)
    winners, losers = await night.play_out(night.pairs[0])
    await night.organise("Close registration", "with byes")
    assert await club.query("SELECT round ->> 'to_final' FROM tables") == [(2,), (1,)]

    finished, rest = (await bracket(night)).split("Semi-final")
    assert "Quarter-final" in finished
    assert names(losers) in finished
    assert names(night.pairs[2]) in rest
    await night.play_out(night.pairs[2])
    await night.play_out(winners)
    assert "🥈" in night.group.last.text
    assert "🥉" not in night.group.last.text
    (row,) = (r for r in await spreadsheet(night) if r["Player 1"] == losers[0].first_name)
    assert (row["Last round"], row["Place"]) == ("Quarter-final", "4")


async def test_a_semi_finalist_who_wins_as_a_substitute_leaves_third_place_to_the_partner(club):
    night = await Night.open(club, "4 reentry 1", pairs=4, entered=4)
    finalists, _ = await night.play_out(night.pairs[0])
    others, (substitute, partner) = await night.play_out(night.pairs[2])
    await replace(night, finalists[0], substitute)
    await night.forfeit(others)

    podium = night.group.last.text.split("\n\n")[0]
    assert f"Champions: {names((substitute, finalists[1]))}" in podium
    assert f"🥉 {partner.first_name}" in podium.splitlines()
    assert "You are the champions" in card_of(substitute).text
    places = dict(await club.query("SELECT person_id, place FROM placings"))
    assert (places[substitute.id], places[partner.id]) == (1, 3)


async def test_pairs_that_never_came_get_no_medal_and_move_no_rating(club):
    night = await Night.open(club, "4 reentry 1", pairs=4, entered=4)
    await night.decide("Matches", "Anna", "Both forfeit")
    await night.forfeit(night.pairs[2])

    assert "Champions: Gina & Hugo" in night.group.last.text
    assert not {"🥈", "🥉"} & set(night.group.last.text)
    assert await night.count("standings") == 0
    assert await club.query("SELECT total(seconds + thirds) FROM honours") == [(0,)]


async def test_a_finalist_who_came_and_then_forfeits_is_second(club):
    night = await Night.open(club, "2 fixed 1", pairs=2, entered=2)
    await club.play_cards(night.people, 2)
    await night.forfeit(night.pairs[0])
    assert "🥈 Anna & Bruno" in night.group.last.text


async def test_a_replaced_player_may_enter_again_and_so_may_the_substitute(club):
    night = await Night.open(club, "8 reentry 1", pairs=2, entered=2)
    anna, bruno = night.pairs[0]
    await replace(night, anna, night.organiser)
    await club.say(anna, anna.chat, "/reenter")
    assert "looking for a partner" in anna.chat.last.text

    await night.forfeit((night.organiser, bruno))
    await night.enter((night.organiser, anna))
    assert night.heard("Olivia & Anna are back in")


async def test_a_substitute_has_used_an_entry_even_if_replaced_in_turn(club):
    night = await Night.open(club, "8 reentry 1", pairs=3, entered=2)
    elena, fabio = night.pairs[2]
    await club.tap(elena, night.board, "Register")
    await night.organise("Settings", "Registration", "Cap", "0")
    await replace(night, night.people[0], elena)
    await replace(night, elena, night.organiser)
    await night.forfeit(night.pairs[1])

    await club.say(elena, night.group, f"/register @{fabio.username}")
    assert "used all your re-entries" in night.group.last.text


async def test_a_paid_pair_that_withdraws_stays_in_the_accounts_and_can_be_restored(club):
    night = await Night.open(club, "4 fixed 1", pairs=2, entered=2)
    anna = night.people[0]
    await night.organise("Pairs", "Anna", "Paid")
    await club.say(anna, anna.chat, "/leave")
    await club.tap(anna, anna.chat.last, "Yes")

    assert said(night.organiser.chat, "Anna & Bruno had paid, and have withdrawn")
    assert await accounts(night) == [("Anna", "yes", "withdrawn"), ("Carla", "no", "in")]
    await night.records("Log")
    assert "Paid · Anna & Bruno" in night.panel.text
    await night.organise("Pairs")
    assert "Paid: 0/1" in night.panel.text
    assert "🚪 💶 Anna & Bruno" in night.panel.labels

    await night.organise("Undo", "Anna & Bruno")
    assert sorted(await accounts(night)) == [("Anna", "yes", "in"), ("Carla", "no", "in")]
    assert "You're in" in card_of(anna).text
    assert not any("Undo" in label for label in night.panel.labels)


async def test_a_withdrawn_pair_frees_its_place_and_is_not_restored_once_that_has_gone(club):
    night = await Night.open(club, "2 fixed 1", pairs=3, entered=1)
    await night.decide("Pairs", "Anna", "Withdraw")
    await night.enter(*night.pairs[1:])

    assert "last place has gone" in (await night.organise("Undo", "Anna")).text
    assert night.playing() == night.pairs[1:]


async def test_undo_says_what_it_strikes_off_and_the_accounts_keep_that(club):
    night = await Night.open(club, "8 reentry 1", pairs=2, entered=2)
    await night.forfeit(night.pairs[0])
    await night.organise("Undo", "Anna & Bruno")
    early = night.question
    await night.reenter(night.pairs[0])
    await night.organise("Pairs", "Anna & Bruno ↻", "Paid")

    await club.tap(night.organiser, early, "Yes")  # It had not named that entry, so it asks again.
    assert "later entry of Anna & Bruno is struck off.\n💶" in night.question.text
    await night.confirm()

    assert said(night.organiser.chat, "had paid for an entry that is now struck off")
    assert (await accounts(night))[2] == ("Anna", "yes", "struck off")


async def test_the_previews_of_undo_and_closing_name_the_waiting_requests(club):
    night = await Night.open(club, "8 reentry 1", pairs=2, entered=2)
    await night.organise("Settings", "Registration", "Approve each entry")
    await night.forfeit(night.pairs[0])
    await night.reenter(night.pairs[0])

    await night.organise("Close registration")
    assert "waiting request of Anna & Bruno is struck off" in night.panel.text
    await night.organise("Undo", "Anna & Bruno")
    assert "waiting request of Anna & Bruno is struck off" in night.question.text


async def test_whatever_removes_or_forfeits_an_entry_names_it_and_waits_for_a_yes(club):
    night = await Night.open(club, "8 reentry 1", pairs=3, entered=2)
    await night.organise("Settings", "Registration", "Approve each entry")
    await night.enter(night.pairs[2])
    logged = await night.count("organiser_actions")

    for path, asked in (
        (("Pairs", "Anna", "Withdraw"), "Withdraw Anna & Bruno?"),
        (("Matches", "Anna", "🏳 Forfeit: Anna"), "forfeit by Anna & Bruno?"),
        (("Matches", "Anna", "Both"), "forfeit by Anna & Bruno, Carla & Dario?"),
        (("To approve", "✖️"), "Turn down Elena & Fabio?"),
    ):
        await night.organise(*path)
        assert asked in night.question.text
        await club.tap(night.organiser, night.question, "No")

    assert await night.count("organiser_actions") == logged
    assert night.playing() == night.pairs[:2]


async def test_turning_a_request_down_can_be_undone(club):
    night = await Night.open(club, "4 fixed 1", pairs=1)
    await night.organise("Settings", "Registration", "Approve each entry")
    await night.enter(*night.pairs)
    await night.decide("To approve", "✖️")

    await night.organise("Undo", "Anna & Bruno")

    assert "has to approve" in card_of(night.people[0]).text
    await night.records("Log")
    assert "Entry turned down · Anna & Bruno" in night.panel.text
    await night.organise("To approve: 1", "Anna & Bruno")
    assert "1. Anna & Bruno" in night.board.text
