"""A scene in, a JPEG out. The same scene always gives the same bytes, from any thread."""

from itertools import product
from string import printable

from bot.pictures import sprites
from bot.pictures.bracket import draw_bracket
from bot.pictures.canvas import Canvas
from bot.pictures.card_order import draw_card_order
from bot.pictures.honours import draw_podium, draw_result
from bot.pictures.lettering import drawable
from bot.pictures.open_trick import draw_open_trick
from bot.pictures.scenes import (
    BracketScene,
    CardOrderScene,
    DeckStyle,
    OpenTrickScene,
    PodiumScene,
    ResultScene,
    Scene,
    TableScene,
)
from bot.pictures.table import draw_table
from engine.cards import DECK


def render(scene: Scene) -> bytes:
    return _draw(scene).jpeg()


def warm_up() -> None:
    """Prepares the font and the cards, one short call at a time. `render` works without it."""
    drawable(printable)
    for card, style, width in product(DECK, DeckStyle, (sprites.LARGE, sprites.MEDIUM)):
        sprites.face(card, style, width)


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
        case BracketScene():
            return draw_bracket(scene)
        case PodiumScene():
            return draw_podium(scene)
