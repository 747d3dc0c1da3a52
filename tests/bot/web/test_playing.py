"""All that the chat offers at a table, from a page."""

import pytest

from bot.playground import Change
from bot.services.tables.play import Turn, make_move
from engine.players.coach import Hint, Mistake
from tests.support.club import QuickThinker, hand_of, hands_of, said, turn_of
from tests.support.pages import Page, web_settings
from tests.support.shortcuts import end, erase, finish_deal


class Coach(QuickThinker):
    async def hint(self, view, seed):
        return Hint(view.hand[0], 0.6)

    async def review(self, turns, seed):
        view, card = turns[0]
        return [Mistake(trick=1, played=card, better=view.hand[1], cost=0.1)]


async def on_pages(club, arguments="1", **details):
    people, group = await club.table(arguments, **details)
    return [await Page.open(club, person) for person in people], group


async def with_options(club, *labels):
    people = await club.people(4)
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    for label in labels:
        await club.tap(people[0], group.last, label)
    return (await on_pages(club, people=people, group=group))[0]


async def play_on(club, pages, cards):
    for _ in range(cards):
        page = await club.wait_for(lambda: next((p for p in pages if p.on_turn), None))
        assert (await page.play())["type"] == "done"


async def test_a_match_on_pages_costs_the_players_chats_nothing(club):
    pages, group = await on_pages(club)
    changes = []
    club.telegram.listeners.append(lambda change, message: changes.append((change, message)))

    await play_on(club, pages, 40)

    assert not [message for _, message in changes if message.chat is not group]
    assert [message for change, message in changes if change is Change.EDITED]
    for page in pages:
        kinds = [event["kind"] for event in page.events]
        assert [kinds.count(kind) for kind in ("move", "trick", "draw")] == [40, 10, 7]
        assert [e["number"] for e in page.events if e["kind"] == "move"] == list(range(40))
        assert kinds[-2:] == ["deal_over", "match_over"]
        assert [view["seq"] for view in page.got("view")] == list(range(1, 42))
        assert sum(page.view["table"]["last_deal"]["points"]) == 120
        assert page.got("tables")[-1]["tables"] == []
    assert club.peeking.frames_checked > 160
    await pages[0].close()
    await club.wait(3)
    assert "Rematch" in " ".join(pages[0].person.chat.last.labels)


async def test_pages_and_the_chat_share_a_table_through_a_restart(club):
    people, group = await club.table("2")
    pages = [await Page.open(club, person) for person in people[:2]]
    for card in range(44):
        if card == 21:
            await club.restart()
            pages = [await Page.open(club, person) for person in people[:2]]
        await club.wait_for(lambda p=pages: any(e.on_turn for e in p) or any(map(turn_of, people)))
        if any(page.on_turn for page in pages):
            await play_on(club, pages, 1)
        else:
            await club.play_card(people[2:])

    assert said(group, "Deal 1:")
    assert {"kind": "deal", "deal": 2} in pages[0].events
    first_deal = {view["deal"]["fingerprint"] for view in pages[0].got("view")[:5]}
    assert pages[0].view["deal"]["fingerprint"] not in first_deal
    assert await club.query("SELECT count(*), sum(by_computer) FROM moves") == [(44, 0)]


async def test_a_move_sent_twice_plays_once(club):
    pages, _ = await on_pages(club)
    page = next(page for page in pages if page.on_turn)
    move = page.turn | {"move": page.me["moves"][0]}
    other_card = page.turn | {"move": page.me["moves"][1]}
    await page.ask("move", **move)
    await club.restart()
    again, neighbour = [
        await Page.open(club, p.person) for p in (page, pages[pages.index(page) - 1])
    ]

    assert (await again.ask("move", **move))["type"] == "done"
    assert (await again.ask("move", **other_card))["code"] == "NotYourTurn"
    assert (await neighbour.ask("move", **move))["code"] == "NotYourTurn"
    assert await club.query("SELECT count(*) FROM moves") == [(1,)]


@pytest.mark.parametrize(
    ("change", "reason"),
    [({"move": "Zz"}, "Non hai"), ({"number": 4}, "già andato avanti"), ({"table": 9}, "tavolo")],
)
async def test_a_refusal_gives_its_reason_in_the_players_language(club, change, reason):
    pages, _ = await on_pages(club, people=await club.people(4, language="it"))
    page = next(page for page in pages if page.on_turn)
    answer = await page.ask("move", **page.turn | {"move": page.me["moves"][0]} | change)
    assert answer["type"] == "refused"
    assert reason in answer["reason"]


async def test_a_signal_reaches_the_partner_and_nobody_else_even_hears_a_frame(club):
    pages = await with_options(club, "Signals")
    heard = [len(page.frames) for page in pages]
    await pages[0].ask("signal", signal="ace")

    for page in (pages[0], pages[2]):
        assert page.events == [{"kind": "signal", "seat": 0, "signal": "ace"}]
    assert [len(pages[n].frames) for n in (1, 3)] == [heard[1], heard[3]]
    await play_on(club, pages, 8)
    assert pages[2].me["signals"] == []
    assert [event["kind"] for event in pages[2].events].count("signal") == 1


async def test_the_options_open_the_score_and_the_last_hands(club):
    pages = await with_options(club, "running score", "last hands")
    await play_on(club, pages, 27)
    assert pages[0].view["deal"]["points"]
    assert pages[0].me["open_hands"] == []
    await play_on(club, pages, 1)
    assert pages[0].me["open_hands"] == [{"seat": 2, "cards": pages[2].me["hand"]}]
    assert pages[0].view["deal"]["face_up"] is None


async def test_a_private_game_has_levels_hints_a_review_and_a_rematch(new_club):
    club = await new_club(thinker=Coach(), **web_settings())
    (person,) = await club.people(1)
    await club.say(person, person.chat, "/play 1 duel")
    page = await Page.open(club, person)
    await page.ask("level", level="plain")
    assert [level["level"] for level in page.me["levels"] if level["chosen"]] == ["plain"]
    await club.wait_for(lambda: page.on_turn)
    hint = (await page.ask("hint"))["hint"]
    assert hint.pop("reason").endswith(".")
    assert hint == {"move": page.me["hand"][0], "chance": 0.6}
    assert (await page.ask("review", deal=1))["code"] == "DealUnfinished"
    await play_on(club, [page], 20)
    await club.wait_for(lambda: page.view["table"]["result"])

    await page.ask("review", deal=1)
    (review,) = await club.wait_for(lambda: page.got("review"))
    assert [mistake["trick"] for mistake in review["mistakes"]] == [1]
    assert not said(person.chat, "Review")

    new = (await page.ask("rematch"))["table"]
    assert [table["id"] for table in page.got("tables")[-1]["tables"]] == [new]
    await page.ask("open", table=new)
    assert len(page.me["hand"]) == 3


async def test_everyone_sees_a_rematch_fill_and_start(club):
    pages, _ = await on_pages(club)
    await end(club)
    assert pages[1].view["deal"] is None  # One that was cut short shows no card.
    for page in pages:
        new = (await page.ask("rematch"))["table"]
        assert pages[3].view["table"]["rematch"] == new
        await page.ask("open", table=new)
    assert pages[0].events[-1] == {"kind": "deal", "deal": 1}
    assert all(len(page.me["hand"]) == 3 for page in pages)


async def test_away_back_a_substitute_and_conceding(club):
    people = await club.people(5)
    pages, group = await on_pages(club, people=people[:4], group=club.group(people))
    assert (await pages[2].ask("concede"))["code"] == "PartnerPresent"
    await pages[0].ask("leave")
    assert pages[1].view["table"]["seats"][0]["away"]
    assert pages[0].me["can"] == ["back", "say"]
    await pages[0].ask("back")
    assert not pages[1].view["table"]["seats"][0]["away"]

    await pages[0].ask("leave")
    assert {"invite_substitute", "concede"} <= set(pages[2].me["can"])
    await pages[2].ask("invite_substitute")
    await club.tap(people[4], said(group, "needs a partner")[0], "Take the seat")
    assert pages[0].view is None
    assert pages[0].got("tables")[-1]["tables"] == []
    assert pages[1].view["table"]["seats"][0]["name"] == "Elena"
    assert hand_of(people[4])

    await pages[1].ask("leave")
    await pages[3].ask("concede")
    assert pages[2].view["table"]["result"] == {"ending": "conceded", "winners": [0]}


async def test_another_table_goes_on_in_the_chat_until_the_page_turns_to_it(club):
    people, _ = await club.table("1 duel")
    page = await Page.open(club, people[0])
    await club.table("1 duel", people=people, group=club.group(people, "Circolo"))
    tables = page.got("tables")[-1]["tables"]
    assert [table["title"] for table in tables] == ["Bar Sport", "Circolo"]
    assert tables[1]["on_turn"] == bool(turn_of(people[0]))
    assert ["Circolo" in hand.text for hand in hands_of(people[0])] == [True]

    await page.ask("open", table=tables[1]["id"])
    await club.wait(3)
    assert ["Bar Sport" in hand.text for hand in hands_of(people[0])] == [True]


async def test_the_next_tournament_match_is_offered(club):
    people = await club.people(8)
    group = club.group(people)
    await club.say(people[0], group, "/tournament 4 fixed 1")
    for person in people:
        await club.tap(person, said(group, "Tournament")[-1], "Any partner")
    await club.wait_for(lambda: all(map(hands_of, people)))
    pages = [await Page.open(club, person) for person in people]
    for table in {page.view["table"]["id"] for page in pages}:
        await end(club, table_id=table)

    await club.wait_for(lambda: any(page.got("tables")[-1]["tables"] for page in pages))
    winner = next(page for page in pages if page.me["seat"] == 0)
    (final,) = winner.got("tables")[-1]["tables"]
    assert final["tournament"] == winner.view["table"]["tournament"]
    assert final["title"].endswith("Final")
    await winner.ask("open", table=final["id"])
    assert len(winner.me["hand"]) == 3


async def test_a_move_that_rolls_back_is_never_shown(club):
    pages, _ = await on_pages(club)

    async def fail_at_the_end(work):
        table = await work.tx.tables.get(1)
        deal = await work.tx.deals.latest(table)
        person, turn = table.seats[deal.turn].person, Turn(1, 1, 0)
        await make_move(work, person, turn, deal.hand(deal.turn)[0])
        raise OSError

    with pytest.raises(OSError):  # noqa: PT011
        await club.app.runner.run(fail_at_the_end)
    await club.wait(1)
    assert [len(page.got("view")) for page in pages] == [1] * 4


async def test_a_card_reads_the_database_no_more_for_having_viewers(club):
    pages, _ = await on_pages(club)
    statements = []
    club.app.runner._database._connection.set_trace_callback(statements.append)

    async def reads_for_a_card():
        statements.clear()
        await play_on(club, pages, 1)
        return sum(
            statement.startswith("SELECT") and "FROM deals" in statement for statement in statements
        )

    few = await reads_for_a_card()
    for page in pages:
        for _ in range(3):
            await Page.open(club, page.person, visible=False)
    assert await reads_for_a_card() == few


async def test_a_new_name_reaches_the_pages_with_the_next_card(club):
    pages, _ = await on_pages(club)
    await play_on(club, pages, 5)
    renamed = pages[0].person

    renamed.first_name = "Zoe"
    await club.say(renamed, renamed.chat, "/help")
    await play_on(club, pages, 1)

    for page in pages:
        await page.catch_up()
        assert page.view["table"]["seats"][pages[0].view["me"]["seat"]]["name"] == "Zoe"


async def test_an_erased_player_is_shut_out_and_loses_their_name(club):
    pages, _ = await on_pages(club, "2")
    await finish_deal(club)
    await end(club)
    await erase(club, pages[0].person)
    assert pages[0].close_code == 4403
    assert pages[1].view["table"]["seats"][0]["name"] == "Player"
    assert (await Page.open(club, pages[0].person, table=1)).view is None
