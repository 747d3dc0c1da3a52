import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from hashlib import sha256
from pathlib import Path

import pytest

from bot.pictures import sprites
from bot.pictures.render import render, warm_up
from bot.pictures.scenes import DeckStyle
from bot.views.podium import PodiumView
from engine.cards import DECK
from tests.bot.pictures.samples import HOSTILE_NAMES, every_scene, picture, side


def run_python(code):
    root = Path(__file__).parents[3]
    return subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip()


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_any_name_leaves_every_picture_its_shape_and_under_80_kb(name):
    for scene, plain in zip(every_scene(HOSTILE_NAMES[name]), every_scene("Bo"), strict=True):
        image = picture(scene)
        assert (image.format, image.size) == ("JPEG", picture(plain).size)
        assert len(render(scene)) <= 80_000


def test_another_process_draws_the_same_bytes():
    printed = run_python(
        "from hashlib import sha256; from tests.bot.pictures.samples import every_scene, render;"
        "print(sha256(b''.join(map(render, every_scene('Bo')))).hexdigest())"
    )
    assert printed == sha256(b"".join(map(render, every_scene("Bo")))).hexdigest()


def test_threads_draw_the_same_bytes():
    scenes = [scene for n in range(6) for scene in every_scene(f"Thread {n}")]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(render, scenes))
    assert together == list(map(render, scenes))


def test_after_warming_up_the_cards_are_ready():
    sprites.face_parts.cache_clear()
    warm_up()
    drawn = sprites.face_parts.cache_info().misses
    for card in DECK:
        sprites.face_parts(card, DeckStyle.ITALIAN, sprites.LARGE)
    assert sprites.face_parts.cache_info().misses == drawn


def test_a_podium_shows_only_the_places_that_are_settled():
    steps = tuple((side(*names),) for names in (("Anna",), ("Bo",), ("Pina",)))
    assert len({render(PodiumView("Cup", "", steps[:n])) for n in range(4)}) == 4


def test_describing_a_scene_does_not_load_pillow():
    assert run_python("import sys, bot.pictures.scenes; print('PIL' in sys.modules)") == "False"
