"""Turns a scene into a JPEG. The same scene always gives the same bytes, from any thread."""

from dataclasses import fields
from functools import cache
from io import BytesIO
from itertools import product
from string import printable

from PIL import Image

from bot.pictures import sprites
from bot.pictures.bracket import draw_bracket
from bot.pictures.canvas import Canvas
from bot.pictures.card_order import draw_card_order
from bot.pictures.font import drawable
from bot.pictures.palette import FELT_DARK
from bot.pictures.scenes import (
    CardOrderScene,
    DeckStyle,
    OpenTrickScene,
    ResultScene,
    Scene,
    SeatLabel,
    TableScene,
    TableWords,
)
from bot.pictures.standings import draw_standings
from bot.pictures.table import draw_open_trick, draw_table
from bot.pictures.winners import draw_podium, draw_result
from bot.views.bracket import BracketView
from bot.views.podium import PodiumView
from bot.views.standings import StandingsView
from engine.cards import DECK
from engine.deal import Deal
from engine.rules import Options
from engine.view import seat_view


def render(scene: Scene) -> bytes:
    return _card_order(scene) if isinstance(scene, CardOrderScene) else _draw(scene).jpeg()


@cache  # There is one for each deck and language, and everyone at a live table is sent it.
def _card_order(scene: CardOrderScene) -> bytes:
    return _draw(scene).jpeg()


def blank() -> bytes:
    """Returns a strip of bare felt, for a message that cannot be rid of its picture."""
    Image.new("RGB", (640, 64), FELT_DARK).save(jpeg := BytesIO(), "JPEG")
    return jpeg.getvalue()


def warm_up() -> None:
    """Prepares all that a hand needs, one short call at a time. `render` works without it."""
    drawable(printable)
    for card, style in product(DECK, DeckStyle):
        sprites.token(card.suit, style)
        for width in sprites.WIDTHS:
            sprites.face_parts(card, style, width)
    # One hand in each style makes the rest: the backs, the icons and the rounded shapes.
    deal = Deal.start(DECK, 2, 0, Options())
    for _ in range(3):
        deal = deal.after(deal.hand(deal.trick.next_seat)[:1])
    seats = (SeatLabel("A", computer=True, away=True),) * 2
    words = TableWords(*("A" for _ in fields(TableWords)))
    for style in DeckStyle:
        sprites.back(style, sprites.SMALL)
        render(TableScene(seat_view(deal, 0), seats, style, (0, 0), "", None, "", (), words))


def _draw(scene: Scene) -> Canvas:
    match scene:
        case TableScene():
            return draw_table(scene)
        case ResultScene():
            return draw_result(scene)
        case OpenTrickScene():
            return draw_open_trick(scene)
        case CardOrderScene():
            return draw_card_order(scene)
        case BracketView():
            return draw_bracket(scene)
        case StandingsView():
            return draw_standings(scene)
        case PodiumView():
            return draw_podium(scene)
