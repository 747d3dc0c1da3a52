"""The table: from one seat, as the group sees it, or with all hands open after a deal.

All but a hand is drawn from the public view, so nothing else can give a secret away.
"""

from bot.pictures import sprites
from bot.pictures.canvas import Canvas, spread
from bot.pictures.deck import index
from bot.pictures.palette import FELT, INK, MIST, NIGHT, PAPER, SIDES, TRUMP, WHITE
from bot.pictures.scenes import OpenTrickScene, TableScene, partner_is_news
from bot.pictures.sprites import LARGE, MEDIUM, NARROW, TINY, card_height
from bot.pictures.table_parts import STRIP, STRIP_CARD, TINY_STEP, WIDTH, TableCanvas, seats_bottom
from bot.texts.markup import figure
from engine.auction import Auction
from engine.moves import Bid, Monte
from engine.variants import VARIANTS
from engine.view import PublicView, SeatView

_CORNER = 144  # The width on either side of a hand of large cards.


def draw_table(scene: TableScene) -> Canvas:
    own = scene.view if isinstance(scene.view, SeatView) else None
    public = scene.view.public if isinstance(scene.view, SeatView) else scene.view
    variant = public.variant
    # Large cards leave room for trumps and the last trick beside them; else those get a strip.
    has_corners = own is not None and variant.hand_size * LARGE <= WIDTH - 2 * _CORNER
    card_width = LARGE if has_corners else NARROW
    top = seats_bottom(variant) + 4
    hand_top = top + 8 + (0 if has_corners else STRIP)
    height = hand_top + card_height(card_width) + 22 if own else top + STRIP
    table = TableCanvas(height, variant, own.seat + 1 if own else 0, scene.style, scene.words)
    table.shows_values = scene.shows_values

    _names_and_score(table, scene, public, own)
    if public.auction and not (public.tricks or public.trick.cards or public.trumps is not None):
        _bids(table, public.auction, public.turn)
    else:
        _trick(table, public)
    if own and has_corners:
        _trumps_corner(table, public, scene.notes, top)
        _other_corner(table, scene, own, top)
    else:
        _strip(table, scene, public, top)
    if own:
        margin = _CORNER - 2 if has_corners else 0
        table.fill((margin, hand_top - 8, WIDTH - margin, height), NIGHT)
        _hand(table, own, card_width, hand_top)
    return table


def _names_and_score(
    table: TableCanvas, scene: TableScene, view: PublicView, own: SeatView | None
) -> None:
    variant, auction, words = view.variant, view.auction, scene.words
    first = variant.side_of(own.seat) if own else 0
    sides = [(first + n) % variant.sides for n in range(variant.sides)]
    label, points = scene.target, scene.points
    if auction:  # The match's totals stand under the names.
        sides = sides[1:] + sides[:1] if own else sides
        figures = [(side, str(points[side])) for side in sides] if points else []
        label = words.points if points else label
    elif points:
        figures = [(side, f"{scene.score[side]} · {points[side]} {words.points}") for side in sides]
    else:
        figures = [(side, str(scene.score[side])) for side in sides]
    table.bar(scene.banner, label, figures, urgent=bool(own and own.has_turn))
    roles = table.roles(auction.caller if auction else None, view.called_partner)
    for seat, name in enumerate(scene.seats):
        total = figure(scene.score[variant.side_of(seat)]) if auction else ""
        table.plate(seat, name, total, roles.get(seat, ""))


def _bids(table: TableCanvas, auction: Auction, turn: int | None) -> None:
    """Draws each seat's last bid where its card will lie, and who has passed."""
    said = dict(auction.spoken)
    bids = {seat: move for seat, move in auction.spoken if isinstance(move, Bid)}
    for seat in range(table.variant.players):
        (x, y), bid, is_best = table.place(seat), bids.get(seat), seat == auction.bidder
        if is_best:
            table.frame(MEDIUM, (x, y), table.words.best_bid)
            table.panel((x, y), (MEDIUM, card_height(MEDIUM)), PAPER, 9)
        else:
            table.gap(seat, has_turn=seat == turn, is_empty=not bid)
        is_out = seat in said and not isinstance(said[seat], Bid)
        if is_out:
            word = table.words.monte if isinstance(said[seat], Monte) else table.words.passed
            table.text(word, (x, y + 44 if bid else y), 28, MEDIUM, MIST)
        if bid:
            ink, has_points = INK if is_best else MIST, bid != Bid(bid.rank)
            rank_y = y - 38 if has_points else y - 20 * is_out
            table.text(index(bid.rank, table.style), (x, rank_y), 56, MEDIUM, ink)
            if has_points:
                table.text(f"{bid.points} {table.words.points}", (x, y + 10), 30, MEDIUM, ink)


def _trick(table: TableCanvas, view: PublicView) -> None:
    # Whoever played early never saw the trick end, so it stays until the next card is led.
    trick = view.trick if view.trick.cards else view.last_trick or view.trick
    word = table.words.winning if trick is view.trick else table.words.took
    winner = trick.winner(view.trumps) if trick.cards and view.trumps is not None else None
    played = dict(trick.plays)
    for seat in range(view.players):
        if seat not in played:
            table.gap(seat, has_turn=seat == view.turn)
            continue
        table.face(played[seat], MEDIUM, table.place(seat), word if seat == winner else "")
        if trick is not view.trick and seat != winner:
            table.panel(table.place(seat), (MEDIUM, card_height(MEDIUM)), FELT, 8, 0.35)


def _hand(table: TableCanvas, view: SeatView, width: int, top: int) -> None:
    public, y = view.public, top + card_height(width) // 2
    called = public.auction.called if public.auction else None
    for x, card in zip(spread(WIDTH // 2, len(view.hand), width + 6), view.hand, strict=True):
        word = table.words.called if card == called else table.words.trump
        table.face(card, width, (x, y), word if card.suit == public.trumps else "", TRUMP)


def _trumps_corner(table: TableCanvas, view: PublicView, notes: tuple[str, ...], top: int) -> None:
    """Draws the face-up card or, once it is drawn, its suit."""
    x, y = _CORNER // 2 - 4, top + 28 + card_height(MEDIUM) // 2
    if view.face_up and view.stock:
        table.face(view.face_up, MEDIUM, (x, y + 6))
    elif view.trumps is not None:
        table.put(sprites.token(view.trumps, table.style), (x, y + 6))
    for note, line, colour in zip(notes, (top + 14, y + 98), (TRUMP, WHITE), strict=False):
        table.text(note, (x, line), 24, _CORNER - 10, colour)


def _other_corner(table: TableCanvas, scene: TableScene, view: SeatView, top: int) -> None:
    """Draws the partners' open hands, or else the last trick."""
    x, public = WIDTH - _CORNER // 2, view.public
    open_hands = [(seat, cards) for seat, cards in view.open_hands if cards]
    for n, (seat, cards) in enumerate(open_hands):
        y = top + 14 + n * 106
        table.text(scene.seats[seat].name, (x, y), 24, _CORNER - 6)
        table.tiny_cards(cards, (x, y + 52), 3)
    if not open_hands and public.trick.cards and (last := public.last_trick):
        table.text(scene.words.last_trick, (x, top + 14), 24, _CORNER - 6, MIST)
        in_a_row = 3 if public.players % 3 == 0 else 2
        table.tiny_cards(last.cards, (x, top + 68), in_a_row, last.best(public.trumps)[1])


def _strip(table: TableCanvas, scene: TableScene, view: PublicView, top: int) -> None:
    card = view.auction.called if view.auction else view.face_up
    is_news = partner_is_news(view)
    last = view.last_trick if view.trick.cards and not is_news else None
    room = WIDTH - 8 - max(len(last.cards), 3) * TINY_STEP if last else WIDTH
    table.strip(top, card, scene.notes, room, is_news)
    if card is None and view.auction and view.auction.bid:  # The rank is known before the suit.
        table.panel((STRIP_CARD, top + STRIP // 2), (40, 44), PAPER, 8)
        rank = index(view.auction.bid.rank, table.style)
        table.text(rank, (STRIP_CARD, top + STRIP // 2), 38, 40, INK)
    if last:
        x = (room + WIDTH) // 2
        table.text(scene.words.last_trick, (x, top + 11), 22, WIDTH - room, MIST)
        table.tiny_cards(last.cards, (x, top + 54), view.players, last.best(view.trumps)[1])


def draw_open_trick(scene: OpenTrickScene) -> Canvas:
    """Draws a finished deal's trick in the order played, over the cards that each seat kept."""
    variant, trick, call = VARIANTS[len(scene.hands)], scene.trick, scene.call
    in_a_row, top = 3, seats_bottom(variant) + 8
    rows = -(-(variant.hand_size - 1) // in_a_row)
    strip_top = top + rows * (card_height(TINY) + 3) + 6
    table = TableCanvas(strip_top + STRIP, variant, trick.leader, scene.style, scene.words)
    table.bar(scene.title, scene.words.points, list(enumerate(map(str, scene.points))))
    roles = table.roles(call.caller, call.partner) if call else {}
    winner = trick.winner(scene.trump_card.suit)
    for seat, card in trick.plays:
        x, y = table.place(seat)
        table.plate(seat, scene.seats[seat], role=roles.get(seat, ""))
        table.face(card, MEDIUM, (x, y), scene.words.took if seat == winner else "")
        tray = (min(table.column - 6, 140), strip_top - top)
        table.panel((x, (top + strip_top) // 2 - 4), tray, SIDES[variant.side_of(seat)], 8)
        kept = [other for other in scene.hands[seat] if other != card]
        table.tiny_cards(kept, (x, top + card_height(TINY) // 2), in_a_row)
    table.strip(strip_top, scene.trump_card, scene.notes, WIDTH)
    return table
