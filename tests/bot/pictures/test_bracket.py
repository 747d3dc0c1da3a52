from dataclasses import replace
from random import Random

import pytest

from bot.pictures.bracket import lay_out
from bot.pictures.render import render
from tests.bot.pictures.samples import boxes, bracket, picture


def keys(layout):
    return [[box.key for box in half] for half in layout.halves]


def test_a_match_lies_between_the_two_that_feed_it():
    assert keys(lay_out(boxes(3))) == [[4, 2, 5, 1, 6, 3, 7]]


def test_a_tall_bracket_folds_into_two_halves_above_the_final():
    layout = lay_out(boxes(4))
    assert keys(layout) == [[8, 4, 9, 2, 10, 5, 11], [12, 6, 13, 3, 14, 7, 15]]
    assert layout.final.key == 1


def test_a_winner_may_skip_a_column():
    by_key = {box.key: box for box in boxes(3)}
    irregular = (*(by_key[key] for key in (4, 5, 2, 1)), replace(by_key[6], feeds=1))
    assert keys(lay_out(irregular)) == [[4, 2, 5, 1, 6]]


@pytest.mark.parametrize("seed", range(16))
def test_any_tree_or_part_of_one_shows_each_box_once(seed):
    random = Random(seed)
    some = tuple(
        replace(box, feeds=box.key >> random.choice((1, 1, 2)) or 99)
        for box in random.sample(boxes(5), 2 * seed)
    )
    layout = lay_out(some)
    placed = [box for half in (*layout.halves, [layout.final]) for box in half if box]
    assert sorted(box.key for box in placed) == sorted(box.key for box in some)
    image = picture(replace(bracket(5), boxes=some))
    assert image.height <= 3 * image.width


def test_thirty_two_entries_fit_a_phone_held_upright():
    image = picture(bracket(5))
    assert image.height <= 1.5 * image.width


def test_each_mark_shows():
    scene = bracket(1)
    (box,) = scene.boxes
    first, second = box.sides
    sides = [replace(first, score="4")] + [
        replace(first, **{mark: True}) for mark in ("reentry", "won", "placeholder", "highlight")
    ]
    variants = [box, replace(box, live=True), *(replace(box, sides=(s, second)) for s in sides)]
    assert len({render(replace(scene, boxes=(box,))) for box in variants}) == len(variants)
