"""The winners of a match, and a tournament's podium."""

from random import Random

from bot.pictures import sprites
from bot.pictures.canvas import Canvas, spread
from bot.pictures.palette import GOLD, INK, MIST, NIGHT, WHITE
from bot.pictures.scenes import PodiumScene, ResultScene
from engine.cards import parse_cards

_CONFETTI = (GOLD, WHITE, "#ff8a70", "#7cc4ff")
# The four aces, with each one's place and tilt.
_ACES = tuple(
    zip(
        parse_cards("Ac As Ad Af"),
        ((150, 210), (236, 184), (564, 184), (650, 210)),
        (24, 11, -11, -24),
        strict=True,
    )
)
# For each place: its step's middle, top and colour.
_STEPS = ((400, 384, GOLD), (140, 444, "#d5dbe2"), (660, 484, "#dd9a5f"))


def draw_result(scene: ResultScene) -> Canvas:
    canvas = _festive(scene.title, scene.subtitle, confetti_to=300)
    for card, at, tilt in _ACES:
        canvas.put(sprites.tilted_face(card, scene.style, tilt), at)
    canvas.icon("trophy", (400, 186), 180)
    canvas.text(" & ".join(scene.winners), (400, 358), 56, 760, GOLD)
    canvas.text("{}–{}".format(*scene.score), (400, 450), 104, 760)
    canvas.text(" & ".join(scene.losers), (400, 534), 36, 760, MIST)
    return canvas


def draw_podium(scene: PodiumScene) -> Canvas:
    canvas = _festive(scene.title, scene.subtitle, confetti_to=250)
    canvas.icon("trophy", (400, 166), 180)
    for place, (names, (x, top, colour)) in enumerate(zip(scene.places, _STEPS, strict=False), 1):
        if not names:
            continue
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


def _festive(title: str, subtitle: str, confetti_to: int) -> Canvas:
    """A canvas with a title, a subtitle, and confetti down to the height `confetti_to`."""
    canvas = Canvas(640)
    scatter = Random(7)
    for n in range(44):
        at = (12 + n * 18, scatter.randrange(74, confetti_to))
        canvas.icon("star", at, scatter.choice((12, 16, 22)), scatter.choice(_CONFETTI))
    canvas.header(title)
    canvas.fill((0, canvas.height - 58, canvas.width, canvas.height), NIGHT)
    canvas.text(subtitle, (400, canvas.height - 29), 30, 760, MIST)
    return canvas
