"""The ten ranks from strongest to weakest, with their points."""

from bot.pictures import sprites
from bot.pictures.canvas import Canvas, spread
from bot.pictures.palette import GOLD, MIST, NIGHT
from bot.pictures.scenes import CardOrderScene
from engine.cards import Card, Rank, Suit

_IN_A_ROW = 5


def draw_card_order(scene: CardOrderScene) -> Canvas:
    canvas = Canvas(664)
    canvas.header(scene.title)
    columns = spread(400, _IN_A_ROW, 158)
    for n, rank in enumerate(reversed(Rank)):
        x, y = columns[n % _IN_A_ROW], 172 + n // _IN_A_ROW * 268
        canvas.card(sprites.face(Card(rank, Suit.DENARI), scene.style, sprites.LARGE), (x, y))
        canvas.tag(str(rank.points), (x, y + 126), 34, 100, GOLD if rank.points else NIGHT)
        if x != columns[-1]:
            canvas.icon("turn", (x + 80, y), 16, MIST)
    canvas.tag(scene.points_label, (400, 630), 28, 720, GOLD)
    return canvas
