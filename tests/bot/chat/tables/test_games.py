"""The games for three and six, exact formats, and what all games share."""

import re
from dataclasses import asdict, replace

import pytest

from engine.match import Format
from engine.record import read_record
from engine.result import DealResult
from storage.tables.tables import Totals
from tests.support.club import QuickThinker, card_buttons, hand_of, hands_of, said
from tests.support.pages import Page, web_settings
from tests.support.shortcuts import at_table, finish_deal, play_one


async def table_with(club, size, arguments, *settings):
    people = await club.people(size)
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    for label in settings:
        await club.tap(people[0], group.last, label)
    return await club.table(arguments, people=people, group=group)


async def play_out(club, people, group):
    while not said(group, "🏆"):
        await club.on_turn(people)
        await finish_deal(club)
    return said(group, "🏆")[-1]


@pytest.mark.parametrize(
    ("typed", "target", "players"),
    [
        ("/play trio", 5, 3),
        ("/play 500 SIX", 500, 6),
        ("/play chiamata", 5, 5),
        ("/play chiamata 10 deals", 10, 5),
        ("/briscola in 5", 5, 5),
        ("/briscola 3 in 3", 3, 3),
        ("/briscola in  sei a 2", 2, 6),
        ("/briscola in2", 5, 2),
        ("/briscola in 4", 5, 4),
        ("/play 6 players", 5, 6),
    ],
)
async def test_a_game_is_read_as_people_type_it(club, typed, target, players):
    (anna,) = await club.people(1)

    await club.say(anna, club.group([anna]), typed)

    assert await club.query("SELECT target, players FROM tables") == [(target, players)]


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [("500 chiamata", "1 to 15 deals"), ("in 7", "2, 3, 5 or 6"), ("trio six", "2, 3, 5 or 6")],
)
async def test_a_game_that_does_not_exist_gets_one_line(club, arguments, advice):
    (anna,) = await club.people(1)
    group = club.group([anna])

    await club.say(anna, group, f"/play {arguments}")

    assert advice in group.last.text
    assert await club.query("SELECT id FROM tables") == []


async def test_the_lobby_changes_game_in_one_tap_and_keeps_everyone_seated(club):
    anna, *others = people = await club.people(4)
    group = club.group(people)
    await club.say(anna, group, "/play 500 six")
    lobby = group.last
    for person in others:
        await club.tap(person, lobby, "🔴" if "🔴" in " ".join(lobby.labels) else "🔵")
    assert len(lobby.labels) <= 6

    await club.tap(anna, lobby, "Game")
    assert "Too many" in (await club.tap(anna, lobby, "For 3")).text
    assert "no longer works" in (await club.tap_data(anna, lobby, "f:1:500:5")).text
    await club.tap(anna, lobby, "For 5")
    assert "For 5: chiamata · Table 1 · 5 deals" in lobby.text
    await club.tap(anna, lobby, "Game")
    await club.tap(anna, lobby, "For 4")

    assert all(map(hands_of, people))


@pytest.mark.parametrize(("game", "cards"), [("trio", 39), ("chiamata", 40), ("six", 36)])
async def test_a_match_is_played_looked_back_at_recorded_ranked_and_played_again(club, game, cards):
    people, group = await club.table(f"1 {game}")
    anna = people[0]

    (result,) = await club.play_until(people, lambda: said(group, "🏆"))

    await club.tap(anna, result, "Record")
    assert len(read_record(anna.chat.last.document.data)[-1].deal.plays) == cards
    await club.tap(anna, result, "Look back")
    await club.tap(anna, anna.chat.last, "◀️")
    assert f"trick {cards // len(people)} of" in anna.chat.last.text
    await club.say(anna, group, "/stats")
    assert ("Nobody is ranked" in group.last.text) == (game == "chiamata")
    await club.tap(anna, group.last, "Chiamata")
    assert ("Nobody is ranked" in group.last.text) == (game != "chiamata")
    await club.say(anna, anna.chat, "/stats")
    assert re.search(r"1\. (Won|Lost|Place \d of)", anna.chat.last.text)
    for person in people:
        await club.tap(person, result, "Rematch")
    assert all(map(hands_of, people))


class Coach(QuickThinker):
    async def review(self, turns, seed):
        self.turns = turns
        return []


@pytest.mark.parametrize(("game", "choices"), [("trio", 12), ("chiamata", 7), ("six", 5)])
async def test_a_private_game_is_played_and_reviewed(new_club, game, choices):
    club = await new_club(thinker=(coach := Coach()))
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, f"/play 1 {game}")

    (ended,) = await club.play_until([anna], lambda: said(anna.chat, " the match"))
    await club.tap(anna, ended, "Review")

    assert "Well played" in anna.chat.last.text
    assert sum(move in view.hand for view, move in coach.turns) == choices
    assert (len(coach.turns) > choices) == (game == "chiamata")
    assert all(view.seat == 0 and move in view.legal_moves for view, move in coach.turns)


@pytest.mark.parametrize(("game", "cards"), [("trio", "2♥"), ("six", "2♥ 2♦ 2♣ 2♠")])
async def test_the_table_says_which_cards_are_left_out(club, game, cards):
    (anna, *_), group = await club.table(f"1 {game}")

    assert f"Left out: {cards}\n" in hand_of(anna).text
    assert f"Left out: {cards}\n" in group.last.text


async def test_one_too_many_brings_the_game_for_one_more(club):
    people, group = await club.table("1")
    table = group.last
    elena, fabio = await club.people(2)
    group.members.update((elena, fabio))
    assert "full" in (await club.tap_data(fabio, table, "j:1:0")).text  # That holds no place.
    await club.tap(elena, table, "Join next")
    assert "already waiting" in (await club.tap(fabio, table, "Join next")).text

    result = await play_out(club, people, group)
    assert result.labels[:2] == ["🔁 Rematch", "🙋 Play with 5"]
    await club.tap(people[0], result, "Play with 5")
    assert "For 5: chiamata · 5 deals" in elena.chat.last.text
    for person in (*people[1:], elena):
        await club.tap(person, person.chat.last, "Rematch")

    assert "deal 1 of 5" in hand_of(elena).text


async def test_there_is_no_game_for_seven(club):
    people, group = await club.table("1 six")
    assert group.last.labels == ["🃏 My cards"]
    (gina,) = await club.people(1)

    assert "full" in (await club.tap_data(gina, group.last, "j:1:0")).text
    result = await play_out(club, people, group)

    assert "Play with" not in " ".join(result.labels)
    assert "no longer works" in (await club.tap_data(people[0], result, "r:1:1")).text


@pytest.mark.parametrize("game", ["trio", "chiamata"])
async def test_where_each_plays_alone_anyone_finds_a_substitute_and_nobody_concedes(club, game):
    (anna, _, carla, *_), group = await club.table(f"1 {game}")
    (newcomer,) = await club.people(1)
    await club.say(carla, group, "/leave")

    assert "Concede" not in " ".join(hand_of(anna).labels)
    assert "no longer works" in (await club.tap_data(anna, hand_of(anna), "co:1:1")).text
    await club.tap(anna, hand_of(anna), "Find a substitute")
    await club.tap(newcomer, said(group, "Carla is away")[0], "Take the seat")

    assert hands_of(newcomer)
    assert not hands_of(carla)


async def test_with_six_every_partner_who_is_present_must_agree_to_concede(club):
    (anna, _, carla, _, elena, _), group = await club.table("1 six")
    await club.say(elena, group, "/leave")

    await club.tap(anna, hand_of(anna), "Concede")
    assert "must agree" in (await club.tap(anna, anna.chat.last, "Yes, concede")).text
    assert not said(group, "🏆")
    assert "Anna would give the match" in carla.chat.last.text
    await club.tap(carla, carla.chat.last, "Yes, concede")

    assert said(group, "Bruno, Dario & Fabio win the match (conceded)")


async def test_with_six_a_signal_and_the_last_hands_reach_both_partners(club):
    people, _ = await table_with(club, 6, "1 six", "Club rules")
    anna = people[0]

    await club.tap(anna, hand_of(anna), "😉 Signal")
    await club.tap(anna, hand_of(anna), "Ace")
    assert [n for n, p in enumerate(people) if "Trump ace" in hand_of(p).text] == [2, 4]

    await club.play_cards(people, 18)
    assert re.findall(r"(\w+) holds", hand_of(anna).text) == ["Carla", "Elena"]


async def test_signals_wait_behind_one_button_and_stay_open_while_others_play(club):
    people, group = await table_with(club, 4, "2", "Club rules")
    anna = people[0]
    await club.say(people[2], group, "/leave")
    assert len(hand_of(anna).buttons) - len(card_buttons(hand_of(anna))) <= 5

    await club.tap(anna, hand_of(anna), "😉 Signal")
    await club.play_card([people[1]])
    assert "😗 Ace" in hand_of(anna).labels

    await club.play_card([people[3]])
    await club.play_card([anna])
    assert "😗 Ace" not in hand_of(anna).labels


async def test_a_deals_final_trick_stays_through_the_next_deals_first(club):
    people, _ = await club.table("2 duel")
    await finish_deal(club)
    final = re.search("Last trick: (.*)", people[0].chat.last.text)[1]

    await club.play_card(people)
    assert f"Its final trick: {final}" in hand_of(people[0]).text
    assert "decider" not in hand_of(people[0]).text

    await club.play_card(people)
    assert "final trick" not in hand_of(people[0]).text


async def restart_score(club, match_format, *points):
    """Gives the table this format, and deals before the one in play that had these points."""

    async def change(work, table):
        deal = await work.tx.deals.latest(table)
        table = replace(table, **asdict(match_format))
        await work.tx.deals.take_back(table)
        over = deal
        while not over.is_over:
            over = over.after(over.hand(over.turn)[:1])
        for number, totals in enumerate(points, 1):
            table.deal_number = number
            await work.tx.deals.add(table, deal, "00")
            for card in over.plays:
                await work.tx.deals.add_move(table, card, False)
            won = tuple(over.points[::-1]) if totals == "reversed" else over.points
            table.count_deal(DealResult(won, (won.index(max(won)),)))
        table.deal_number += 1
        await work.tx.deals.add(table, deal, "00")
        await work.tx.tables.save(table)

    await at_table(club, change)


async def test_an_exact_number_of_deals_may_end_level(club):
    people, group = await club.table("1 duel")
    await restart_score(club, Format(2, exact=True), "reversed")

    await finish_deal(club)

    assert await club.query("SELECT ending, winner FROM tables") == [("played", None)]
    assert said(group, "The match is drawn 1–1")
    assert all("A draw" in p.chat.last.text and "exactly 2" in p.chat.last.text for p in people)
    await club.say(people[0], people[0].chat, "/stats")
    assert "won 0/1" in people[0].chat.last.text
    assert "Drew 1–1 vs Bruno" in people[0].chat.last.text


async def test_a_level_knock_out_goes_on_to_the_decider(club):
    people, _ = await club.table("1 duel", people=await club.people(2, language="it"))
    await restart_score(club, Format(2, exact=True, needs_winner=True), "reversed")

    await finish_deal(club)
    await club.wait(6)

    assert "1–1" in hand_of(people[0]).text
    assert "2 partite secche · la bella" in hand_of(people[0]).text


async def test_leaving_a_private_game_is_said_once(club):
    (anna,) = await club.people(1)
    await club.say(anna, anna.chat, "/play")

    await club.say(anna, anna.chat, "/leave")

    assert len(said(anna.chat, "closed")) == 1


async def test_no_menu_has_more_than_twelve_buttons(club):
    (anna,) = await club.people(1)
    group = club.group([anna])
    await club.say(anna, anna.chat, "/play")  # A first game has no menu.
    await club.say(anna, anna.chat, "/leave")
    for chat, command, *labels in [
        (anna.chat, "/start", "Play the computer", "For 5", "🎯"),
        (group, "/settings", "Clock", "Back", "Chiamata"),
        (group, "/play", "Computer", "Game", "Back", "🎯"),
        (group, "/rules", "▶️", "Signals"),
    ]:
        await club.say(anna, chat, command)
        assert len(chat.last.buttons) <= 12
        for label in labels:
            await club.tap(anna, chat.last, label)
            assert len(chat.last.buttons) <= 12, label


@pytest.mark.parametrize("language", ["en", "it"])
async def test_the_rules_have_a_page_for_each_game_and_for_signals(new_club, language):
    club = await new_club(pictures=True)
    (anna,) = await club.people(1, language=language)
    await club.say(anna, anna.chat, "/rules")
    rules = anna.chat.last

    for label, words in [(" 3:", "39"), (" 5:", "+2"), (" 6:", "36"), ("😉", "🐡")]:
        await club.tap(anna, rules, label)
        assert words in rules.text
        assert rules.photo
        await club.tap(anna, rules, "‹")

    await club.say(anna, anna.chat, "/rules chiamata")
    assert "+2" in anna.chat.last.text


async def test_a_trios_result_has_a_name_beside_each_figure(club):
    people, group = await club.table("1 trio")
    result = await play_out(club, people, group)
    table = await club.app.runner.read(lambda tx: tx.tables.get(1))
    points = (await club.app.runner.read(lambda tx: tx.deals.last_finished(table))).points

    assert "wins the match (1 win)" in result.text
    for reader, message in ((None, result), *((p, p.chat.last) for p in people)):
        line = next(line for line in message.text.splitlines() if "Deal 1" in line)
        for person, taken in zip(people, points, strict=True):
            assert f"{'You' if person is reader else person.first_name} {taken}" in line
        assert not re.search(r"\d–\d", message.text)


@pytest.mark.parametrize(
    ("match_format", "draws", "length"),
    [
        (Format(1), 1, "first to 1"),
        (Format(2, exact=True), 1, "exactly 2 deals"),
        (Format(2, exact=True), 2, "2 deals + 1 extra"),
    ],
)
async def test_no_deal_is_numbered_beyond_the_matchs_length(new_club, match_format, draws, length):
    club = await new_club(**web_settings())
    (anna, _), group = await club.table("1 duel")
    await restart_score(club, match_format, *["as played"] * draws)
    totals = Totals(wins=(0, 0), points=(60 * draws, 60 * draws)).model_dump_json()
    await club.query("UPDATE tables SET totals = ?", totals)

    await at_table(club, play_one)

    assert f"Deal {draws + 1}" in group.last.text
    assert f" · {length}\n" in group.last.text
    assert f" · {length}\n" in hand_of(anna).text
    assert (await Page.open(club, anna)).view["table"]["format"] == length


async def test_a_first_turn_says_how_much_of_it_is_left(club):
    people, _ = await club.table("1 duel")
    person = await club.on_turn(people)
    assert "⏱ 2 min to play" in hand_of(person).text

    await club.wait(60)
    assert "⏱ 60 s to play" in hand_of(person).text

    await club.wait(45)
    await club.say(person, person.chat, "/hand")
    assert "⏱ 15 s to play" in hand_of(person).text
