from dataclasses import replace
from itertools import combinations
from random import Random

import pytest

from bot.pictures.layout import bracket_parts, rows_of
from bot.pictures.render import render
from tests.bot.pictures.samples import boxes, bracket, changed, picture


def test_a_match_lies_midway_between_the_two_that_feed_it():
    assert rows_of(boxes(3)) == {4: 0, 5: 1, 6: 2, 7: 3, 2: 0.5, 3: 2.5, 1: 1.5}


def test_a_winner_may_skip_a_column():
    by_key = {box.match.id: box for box in boxes(3)}
    irregular = (*(by_key[key] for key in (4, 5, 2, 1)), changed(by_key[6], next=1))
    assert rows_of(irregular) == {4: 0, 5: 1, 2: 0.5, 6: 2, 1: 1.25}


@pytest.mark.parametrize("seed", range(16))
def test_any_tree_or_part_of_one_shows_every_box_clear_of_the_others(seed):
    random = Random(seed)
    some = tuple(
        changed(box, next=box.match.id >> random.choice((1, 1, 2)) or 99)
        for box in random.sample(boxes(5), 2 * seed)
    )
    parts = bracket_parts(replace(bracket(5), boxes=some))
    assert {box.match.id for part in parts for box in part.boxes} == {box.match.id for box in some}
    for part in parts:
        rows = rows_of(part.boxes)
        for one, other in combinations(part.boxes, 2):
            assert one.column != other.column or abs(rows[one.match.id] - rows[other.match.id]) >= 1
        image = picture(part)
        assert image.height <= 3 * image.width


def test_thirty_two_entries_are_four_quarters_and_the_last_rounds():
    parts = bracket_parts(replace(bracket(5), columns=tuple("abcde")))
    assert ["".join(part.columns) for part in parts] == ["abc"] * 4 + ["cde"]
    assert [part.boxes[-1].match.id for part in parts] == [4, 5, 6, 7, 1]
    assert [bool(part.third_place) for part in parts] == [False] * 4 + [True]
    assert all(image.height <= 1.1 * image.width for image in map(picture, parts))


def test_each_mark_shows():
    scene = replace(bracket(1), own_entry=9)
    (box,) = scene.boxes
    first, second = box.match.sides
    marks = ({"figure": "4"}, {"is_reentry": True}, {"won": True}, {"players": ()}, {"entry": 9})
    sides = [replace(first, **mark) for mark in marks]
    variants = [box, changed(box, is_live=True), *(changed(box, sides=(s, second)) for s in sides)]
    assert len({render(replace(scene, boxes=(box,))) for box in variants}) == len(variants)
