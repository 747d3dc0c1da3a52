"""The result of a match or a deal, and a tournament's podium."""

from itertools import takewhile
from random import Random

from bot.pictures import sprites
from bot.pictures.canvas import HEADER, Canvas, spread
from bot.pictures.font import drawable, length
from bot.pictures.palette import FELT, FELT_DARK, GOLD, INK, MIST, NIGHT, SIDES, WHITE
from bot.pictures.scenes import ResultRow, ResultScene, joined
from bot.pictures.table_parts import WIDTH
from bot.views.podium import PodiumView

_CONFETTI = (GOLD, WHITE, "#ff8a70", "#7cc4ff")
# For each place: its step's middle, top and colour.
_STEPS = ((400, 384, GOLD), (140, 444, "#d5dbe2"), (660, 484, "#dd9a5f"))


def draw_result(scene: ResultScene) -> Canvas:
    canvas = Canvas(432, WIDTH, FELT)
    canvas.header(scene.title)
    floor = canvas.height - 48
    canvas.fill((0, floor, WIDTH, canvas.height), NIGHT)
    canvas.text(scene.subtitle, (WIDTH // 2, floor + 24), 28, WIDTH - 20)
    middle = (HEADER + floor) // 2
    if scene.trophy:
        canvas.icon("trophy", (84, middle), 150)
    elif scene.called:
        canvas.put(sprites.face(scene.called, scene.style, sprites.LARGE), (84, middle))
    left = 168 if scene.trophy or scene.called else 16
    top = HEADER + 26 * bool(scene.headings)
    for n, heading in enumerate(reversed(scene.headings)):
        canvas.text(heading, (WIDTH - 64 - 92 * n, HEADER + 17), 22, 90, MIST)
    step = min((floor - top - 10) // len(scene.rows), 110)
    for y, row in zip(spread((top + floor) // 2, len(scene.rows), step), scene.rows, strict=True):
        _result_row(canvas, row, scene.joiner, left, y, step - 6)
    return canvas


def _result_row(canvas: Canvas, row: ResultRow, joiner: str, left: int, y: int, tall: int) -> None:
    right, size = WIDTH - 16, min(tall // 2 + 4, 36)
    canvas.panel(((left + right) // 2, y), (right - left, tall), SIDES[row.side])
    # The gold box goes to the figure that won: the deal's if there is one, or else the total.
    for figure, is_gold in ((row.total, row.won and not row.change), (row.change, row.won)):
        if figure:
            at = (right - 48, y)
            canvas.panel(at, (88, tall - 8), GOLD if is_gold else FELT_DARK, 9)
            canvas.text(figure, at, min(tall - 18, 56), 86, INK if is_gold else WHITE)
            right -= 92
    if row.role:
        canvas.panel((right - 56, y), (100, 30), WHITE, 6)
        canvas.text(row.role, (right - 56, y), 24, 98, INK)
        right -= 108
    room = right - left - 20
    lines = [joined(row.names, joiner)]
    if len(row.names) > 1 and length(drawable(lines[0]), size) > room:
        # A line each, so that a long name does not push a partner's out.
        *others, before, last = row.names
        lines = [*(f"{name}," for name in others), before, joiner.lstrip() + last]
        size = min(size, tall // len(lines) - 6)
    for line, words in zip(spread(y, len(lines), size + 4), lines, strict=True):
        canvas.text(words, (left + 12, line), size, room, WHITE, "left")


def draw_podium(scene: PodiumView) -> Canvas:
    canvas = _festive(scene.title, scene.subtitle)
    canvas.icon("trophy", (400, 166), 180)
    taken = takewhile(bool, scene.steps)
    for place, (sides, (x, top, colour)) in enumerate(zip(taken, _STEPS, strict=False), 1):
        names = [name for side in sides for name in side.names]
        floor = canvas.height - 58
        canvas.panel((x, top + 20), (252, 40), colour)
        canvas.fill((x - 126, top + 20, x + 126, floor), colour)
        canvas.text(str(place), (x, (top + floor) // 2), 130 - 20 * place, 200, INK)
        size, room, ink = (46, 300, GOLD) if place == 1 else (36, 230, WHITE)
        step = size + 8
        rows = spread(top - 10 - len(names) * step // 2, len(names), step)
        for y, name in zip(rows, names, strict=True):
            canvas.text(name, (x, y), size, room, ink)
    return canvas


def _festive(title: str, subtitle: str) -> Canvas:
    """Returns a canvas with a title, a subtitle and confetti."""
    canvas = Canvas(640)
    scatter = Random(7)
    for n in range(44):
        at = (12 + n * 18, scatter.randrange(74, 250))
        canvas.icon("star", at, scatter.choice((12, 16, 22)), scatter.choice(_CONFETTI))
    canvas.header(title)
    canvas.fill((0, canvas.height - 58, canvas.width, canvas.height), NIGHT)
    canvas.text(subtitle, (400, canvas.height - 29), 30, 760, MIST)
    return canvas
