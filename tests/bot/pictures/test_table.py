from dataclasses import replace

import pytest
from PIL import ImageChops, ImageColor

from bot.chat.tables.picture_words import call_result_scene
from bot.pictures.palette import GOLD, SIDES, TRUMP
from bot.pictures.render import render
from bot.pictures.scenes import SIDE_MARKS, DeckStyle, ResultRow, ResultScene, SeatLabel
from engine.cards import parse_card
from engine.deal import Deal
from engine.moves import parse_move
from engine.rules import AuctionOptions, Options
from engine.variants import VARIANTS
from engine.view import public_view
from tests.bot.pictures.samples import DECK, EN, NAMES, dealt, picture, table

CALLED = parse_card("2d")
AUCTION_MOVES = 9
TOLERANCE = 24


def is_near(pixel, colour):
    pairs = zip(pixel, ImageColor.getrgb(colour), strict=True)
    return all(abs(a - b) < TOLERANCE for a, b in pairs)


def area(image, colour):
    """How many pixels have about this colour."""
    near = [255 * (abs(a - b) < TOLERANCE) for b in ImageColor.getrgb(colour) for a in range(256)]
    return image.point(near).convert("L").histogram()[255]  # White where all three bands are near.


def middle_of_change(one, other):
    """Where two scenes' pictures differ, as fractions of the width and the height."""
    change = ImageChops.difference(picture(one), picture(other))
    left, top, right, bottom = change.getbbox()
    return (left + right) / 2 / change.width, (top + bottom) / 2 / change.height


@pytest.mark.parametrize("style", DeckStyle)
@pytest.mark.parametrize("players", VARIANTS)
def test_every_move_of_a_deal_has_its_own_low_picture_of_at_most_80_kb(players, style):
    variant = VARIANTS[players]
    moves = len(variant.deck) + AUCTION_MOVES * variant.has_auction
    scenes = [table(dealt(n, players, open_last_hands=True), style=style) for n in range(moves + 1)]
    pictures = set(map(render, scenes))
    assert len(pictures) == moves + 1
    ((width, height),) = {picture(scene).size for scene in scenes}
    assert height < 0.75 * width
    assert max(map(len, pictures)) <= 80_000


@pytest.mark.parametrize("seat", [None, 0, 1, 2, 3])
def test_a_picture_is_the_same_whatever_the_hidden_cards_are(seat):
    deal = dealt(6)
    seen = {deal.face_up, *deal.plays, *(() if seat is None else deal.hand(seat))}
    hidden = [card for card in DECK if card not in seen]
    swapped = dict(zip(hidden, hidden[1:] + hidden[:1], strict=True))
    other = dealt(0, deck=tuple(swapped.get(card, card) for card in DECK)).after(deal.plays)
    assert other.hands != deal.hands
    assert render(table(other, seat)) == render(table(deal, seat))


@pytest.mark.parametrize("style", DeckStyle)
@pytest.mark.parametrize("holder", [0, 1, 2, 3])  # Seat 1 is the caller, who would play alone.
def test_who_holds_the_called_card_changes_no_other_picture_until_it_falls(holder, style):
    start = dealt(0, 5)
    assert CALLED in start.hand(4)
    swapped = {CALLED: start.hand(holder)[-1], start.hand(holder)[-1]: CALLED}
    other = dealt(0, 5, deck=tuple(swapped.get(card, card) for card in DECK))
    assert CALLED in other.hand(holder)
    deal, moves = start, list(dealt(AUCTION_MOVES, 5).moves)
    while len(deal.tricks) < 7:
        for seat in {None, 0, 1, 2, 3} - {holder}:
            one, two = (replace(table(d, seat, style), points=d.points) for d in (deal, other))
            assert render(one) == render(two)
        move = moves.pop(0) if moves else next(c for c in deal.hand(deal.turn) if c not in swapped)
        deal, other = deal.after([move]), other.after([move])


def test_the_called_card_s_fall_is_shown_in_gold_until_the_next_trick():
    deals = [dealt(n, 5) for n in range(AUCTION_MOVES, AUCTION_MOVES + 41)]
    golden = [n for n, d in enumerate(deals) if area(picture(table(d, None)), GOLD) > 30_000]
    fall = deals[-1].plays.index(CALLED)
    assert golden == list(range(fall + 1, fall // 5 * 5 + 6))
    assert table(deals[fall + 1]).notes[0] == "Sara is the partner!"


def test_before_the_suit_is_named_the_rank_shows_and_no_card_is_winning():
    def first_trick(bid):
        deal = Deal.start(DECK, 5, 0, Options(), AuctionOptions(suit_after_first_trick=True))
        deal = deal.after([parse_move(move) for move in (bid, *["pass"] * 4)])
        for _ in range(5):
            deal = deal.after(deal.hand(deal.turn)[:1])
        return table(deal, None)

    assert render(first_trick("K")) != render(first_trick("7"))
    assert area(picture(first_trick("K")), GOLD) < 1000


def test_a_deal_that_nobody_bid_for_has_a_table_and_no_result():
    deal = dealt(0, 5).after([parse_move("pass")] * 5)
    assert table(deal).notes == ("No bids",)
    assert render(table(deal)) != render(table(dealt(0, 5)))
    assert call_result_scene(EN, public_view(deal), {}, (), DeckStyle.FRENCH) is None


def test_a_chiamata_result_has_the_sides_the_bid_and_the_multiplier():
    view, names = public_view(dealt(49, 5)), dict(enumerate(NAMES[:5]))
    scene = call_result_scene(EN, view, names, (12, -4, 0, -10, 2), DeckStyle.FRENCH)
    assert (scene.title, scene.called) == ("The call fails", CALLED)
    assert scene.subtitle == "40 points taken, 71 needed · ×2"
    assert [(*row.names, row.role, row.change, row.total) for row in scene.rows[:3]] == [
        ("Marco", "caller", "−4", "−4"),
        ("Sara", "partner", "−2", "+2"),
        ("Giulia", "", "+2", "+12"),
    ]
    assert render(scene) != render(replace(scene, called=None))


@pytest.mark.parametrize("players", VARIANTS)
def test_the_seats_stand_in_the_order_of_play_with_the_viewer_last(players):
    deal = dealt(0, players)

    def place_of(seat, viewer):
        names = [*NAMES[:seat], "Somebody", *NAMES[seat + 1 :]]
        return middle_of_change(table(deal, viewer), table(deal, viewer, names=names))

    for viewer in range(players):
        places = [place_of((viewer + 1 + n) % players, viewer) for n in range(players)]
        assert places == sorted(set(places))
        assert all(down < 0.2 for _, down in places)


@pytest.mark.parametrize("players", VARIANTS)
def test_a_side_has_one_colour_whoever_looks(players):
    deal, variant = dealt(0, players), VARIANTS[players]
    assert len(SIDE_MARKS) == len(SIDES) >= variant.sides
    for viewer in (None, *range(players)):
        scene = table(deal, viewer, names=[""] * 6)
        for seat in range(players):
            named = table(deal, viewer, names=["o" * (n == seat) for n in range(6)])
            image, (across, down) = picture(scene), middle_of_change(scene, named)
            pixel = image.getpixel((across * image.width, down * image.height))
            assert is_near(pixel, SIDES[variant.side_of(seat)])


def test_only_the_trumps_in_a_hand_are_marked():
    scene = table(dealt(0))
    trumps = scene.view.public.trumps

    def marked(*suits):
        hand = tuple(next(c for c in DECK if c.suit == suit) for suit in suits)
        image = picture(replace(scene, view=replace(scene.view, hand=hand)))
        return area(image.crop((140, image.height - 20, 580, image.height)), TRUMP)

    plain = (trumps + 1) % 4
    assert marked(plain, plain) == 0 < marked(plain, trumps) < marked(trumps, trumps)


def test_a_long_name_does_not_push_a_partner_out_of_a_result():
    def result(partner):
        row = ResultRow(0, ("Massimiliano " * 9, partner), "5")
        return render(ResultScene("", (row, row), "", DeckStyle.FRENCH, " e "))

    assert result("Anna") != result("Pina")


def test_the_cards_lie_in_the_order_of_the_hand():
    scene = table(dealt(0))

    def place_of(n):
        hand = list(scene.view.hand)
        hand[n] = DECK[-1]
        other = replace(scene, view=replace(scene.view, hand=tuple(hand)))
        return middle_of_change(scene, other)[0]

    assert place_of(0) < place_of(1) < place_of(2)


def test_each_mark_and_figure_shows():
    scene = table(dealt(28, open_last_hands=True))
    variants = [
        scene,
        replace(scene, view=replace(scene.view, open_hands=())),
        replace(scene, seats=(SeatLabel(NAMES[0], away=True), *scene.seats[1:])),
        replace(scene, seats=(SeatLabel(NAMES[0], computer=True), *scene.seats[1:])),
        replace(scene, points=(30, 20)),
        replace(scene, score=(1000, 1000)),
        replace(scene, score=(1000, 1001)),
        replace(scene, banner="Your turn"),
    ]
    assert len(set(map(render, variants))) == len(variants)
