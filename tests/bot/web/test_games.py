"""The games for three, five and six, on pages."""

import json
from urllib.parse import parse_qs, urlsplit

import pytest

from engine.match import Format
from engine.variants import Variant
from tests.bot.chat.tables.test_chiamata import deck_with
from tests.bot.chat.tables.test_games import restart_score
from tests.bot.web.test_access import watch_link
from tests.support.pages import Page, web_settings
from tests.support.shortcuts import finish_deal

CALL_THE_TWO = ("2", "pass", "pass", "pass", "pass")


@pytest.fixture
def known_deck(monkeypatch):
    """Bruno, in seat 1, speaks first. Anna, in seat 0, holds the 2♦."""
    monkeypatch.setattr(Variant, "shuffled", lambda *_: deck_with())


async def on_pages(club, players, arguments, *settings):
    people = await club.people(players)
    group = club.group(people)
    await club.say(people[0], group, "/settings")
    for label in settings:
        await club.tap(people[0], group.last, label)
    await club.table(arguments, people=people, group=group)
    return [await Page.open(club, person) for person in people], group


async def watching(club, group):
    watcher = club.person("Passer-by")
    await club.say(watcher, watcher.chat, "/{} {}".format(*watch_link(group)))
    (token,) = parse_qs(urlsplit(watcher.chat.last.buttons[0].web_app).query)["watch"]
    return await Page.open(club, watcher, watch=token)


async def make(club, pages, *moves):
    """Whoever has the turn makes each of these; None is their first legal move."""
    for move in moves:
        page = await club.wait_for(lambda: next((p for p in pages if p.on_turn), None))
        answer = await page.ask("move", **page.turn, move=move or page.me["moves"][0])
        assert answer["type"] == "done", answer


@pytest.mark.parametrize(
    ("players", "game", "cards", "left_out"),
    [(3, "trio", 39, ["2c"]), (6, "six", 36, ["2c", "2d", "2f", "2s"])],
)
async def test_a_deal_for_three_or_six(club, players, game, cards, left_out):
    pages, _ = await on_pages(club, players, f"2 {game}", "Club rules")

    await make(club, pages, *[None] * cards)

    for page in pages:
        table, kinds = page.view["table"], [event["kind"] for event in page.events]
        assert (table["game"], page.view["deal"]["left_out"]) == (game, left_out)
        assert (kinds.count("move"), kinds.count("trick")) == (cards, cards // players)
        assert sum(table["last_deal"]["points"]) == 120
        assert len(table["score"]) == len(table["sides"]) == (3 if players == 3 else 2)
    assert club.peeking.frames_checked > cards * players


async def test_with_six_a_signal_and_the_last_hands_reach_both_partners_alone(club):
    pages, _ = await on_pages(club, 6, "1 six", "Club rules")
    before = [len(page.got("view")) for page in pages]

    await pages[0].ask("signal", signal="ace")
    assert [len(p.got("view")) - n for p, n in zip(pages, before, strict=True)] == [1, 0] * 3

    await make(club, pages, *[None] * 18)
    partners = [{"seat": n, "cards": pages[n].me["hand"]} for n in (2, 4)]
    assert pages[0].me["open_hands"] == partners


async def test_with_six_conceding_takes_every_partner_who_is_present(club):
    pages, _ = await on_pages(club, 6, "1 six")
    await pages[4].ask("leave")

    await pages[0].ask("concede")
    assert [page.me["conceding"] for page in pages] == [[0], []] * 3
    assert ["concede" in page.me["can"] for page in pages[:3]] == [False, False, True]

    await pages[2].ask("concede")
    assert pages[1].view["table"]["result"] == {"ending": "conceded", "winners": [1]}


async def test_with_three_anyone_finds_a_substitute_and_nobody_concedes(club):
    pages, _ = await on_pages(club, 3, "1 trio")
    await pages[2].ask("leave")

    assert {"invite_substitute", "concede"} & set(pages[0].me["can"]) == {"invite_substitute"}
    assert (await pages[0].ask("concede"))["type"] == "refused"


async def test_a_latecomer_brings_the_game_for_one_more(club):
    pages, group = await on_pages(club, 2, "1 duel")
    (carla,) = await club.people(1)
    group.members.add(carla)
    await club.tap(carla, group.last, "Join next")
    while not pages[0].view["table"]["result"]:
        await club.wait_for(lambda: any(page.on_turn for page in pages))
        await finish_deal(club)
    assert "one_more" in pages[0].me["can"]

    await pages[0].ask("open", table=(await pages[0].ask("rematch", one_more=True))["table"])

    assert pages[0].view["table"]["game"] == "trio"


async def test_an_exact_number_of_deals_may_end_with_no_winner(club):
    people, _ = await club.table("1 duel")
    await restart_score(club, Format(2, exact=True), "reversed")
    page = await Page.open(club, people[0])

    await finish_deal(club)

    assert page.view["table"]["score"] == [1, 1]
    assert page.view["table"]["result"] == {"ending": "played", "winners": []}


@pytest.mark.usefixtures("known_deck")
async def test_a_call_from_the_auction_to_a_result_that_outlasts_a_restart(club):
    pages, _ = await on_pages(club, 5, "2 chiamata")
    await make(club, pages, "2")
    assert pages[2].view["deal"]["auction"]["suggested"] == ["2:62", "2:63", "2:64", "2:71"]
    assert (await pages[2].ask("move", **pages[2].turn, move="K"))["code"] == "MoveNotAllowed"

    first_turn = pages[1].turn | {"number": 0}
    assert (await pages[1].ask("move", **first_turn, move="2"))["type"] == "done"  # Sent again.
    assert (await pages[3].ask("move", **first_turn, move="2"))["type"] == "refused"

    await make(club, pages, "2:71", "pass", "pass", "pass", "2:72", "pass", "suit:d")
    assert [page.me["partners"] for page in pages] == [[1], [], [], [], []]
    await make(club, pages, "5c", "2c", "5d", "6s", "2d")
    for page in pages:
        assert [event["kind"] for event in page.view["events"]] == ["move", "partner", "trick"]
        assert page.view["deal"]["auction"]["partner"] == 0

    await finish_deal(club)
    last_deal = pages[0].view["table"]["last_deal"]
    expected = {"caller": 1, "partner": 0, "bid": "2:72", "made": False, "multiplier": 2}
    assert last_deal["call"].items() >= expected.items()
    assert last_deal["call"]["scores"] == pages[0].view["table"]["score"] == [-2, -4, 2, 2, 2]
    await club.wait(6)
    await club.restart()
    assert (await Page.open(club, pages[0].person)).view["table"]["last_deal"] == last_deal


@pytest.mark.parametrize("suit", "cdfs")
async def test_any_suit_may_be_named(club, suit):
    pages, _ = await on_pages(club, 5, "1 chiamata")

    await make(club, pages, *CALL_THE_TWO, f"suit:{suit}", None)

    deal = pages[0].view["deal"]
    assert (deal["trumps"], deal["auction"]["called"], deal["winning"]) == (suit, f"2{suit}", 1)


@pytest.mark.usefixtures("known_deck")
async def test_a_cancelled_deal_has_no_result_and_doubles_the_next(club):
    pages, _ = await on_pages(club, 5, "1 chiamata", "Chiamata", "A monte")
    assert "monte" not in pages[1].me["moves"]

    await make(club, pages, "pass", "monte")
    assert pages[0].view["deal"]["phase"] == "over"
    assert pages[0].view["table"]["last_deal"] is None
    assert "review" not in pages[0].me["can"]

    await club.wait(6)
    deal = pages[0].view["deal"]
    assert (deal["deal"], deal["ordinal"], deal["auction"]["multiplier"]) == (2, 1, 2)


@pytest.mark.usefixtures("known_deck")
async def test_a_suit_named_after_the_first_trick_takes_it_and_may_show_the_partner(club):
    pages, _ = await on_pages(club, 5, "1 chiamata", "Chiamata", "Giro morto")
    await make(club, pages, *CALL_THE_TWO, "5c", "2c", "5d", "6s", "2d")
    deal = pages[2].view["deal"]
    assert (deal["phase"], deal["winning"], len(deal["trick"])) == ("naming", None, 5)

    await make(club, pages, "suit:d")

    named, partner, trick = pages[2].view["events"]
    assert (named["move"], partner["seat"], trick["winner"]) == ("suit:d", 0, 3)


async def frames_until_the_called_card(new_club, monkeypatch, deck, options):
    """Every frame of Carla's, Dario's and a watcher's; and whom each seat knows as partner."""
    monkeypatch.setattr(Variant, "shuffled", lambda *_: deck)
    club = await new_club(**web_settings())
    settings = ("Show the running score", "Club rules", "Chiamata", *options)
    pages, group = await on_pages(club, 5, "1 chiamata", *settings)
    watcher = await watching(club, group)
    trick = ("Ac", "2c", "5d", "As", "Af")
    await make(club, pages, *CALL_THE_TWO, *((*trick, "suit:d") if options else ("suit:d", *trick)))
    await club.wait(4)
    await make(club, pages, "6d", "3s", "3f")
    reopened = await Page.open(club, pages[2].person)
    fingerprint = watcher.view["deal"]["fingerprint"]
    others = [page.frames for page in (pages[2], pages[3], watcher, reopened)]
    return json.dumps(others).replace(fingerprint, ""), [page.me["partners"] for page in pages]


@pytest.mark.parametrize("options", [(), ("Giro morto",)])
async def test_no_frame_for_others_depends_on_who_holds_the_called_card(
    new_club, monkeypatch, options
):
    (with_anna, anna), (with_elena, elena), (with_the_caller, alone) = [
        await frames_until_the_called_card(new_club, monkeypatch, deck, options)
        for deck in (deck_with(), deck_with("2d", "6s"), deck_with("2d", "5c"))
    ]

    assert with_anna == with_elena == with_the_caller
    assert with_anna.count('"called": "2d"') > 10
    assert (anna[0], elena[4], alone) == ([1], [1], [[]] * 5)
