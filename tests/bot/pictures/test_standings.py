from dataclasses import replace

import numpy as np

from bot.pictures.layout import standings_parts
from bot.pictures.render import render
from tests.bot.pictures.samples import picture, standings


def gold_line(scene):
    """The height at which a gold line crosses the picture, if one does."""
    red, green, blue = np.asarray(picture(scene), int)[:, 30:200].mean(axis=1).T
    return next(iter(np.flatnonzero((red > 200) & (green > 170) & (blue < 140))), None)


def test_the_qualifying_line_is_under_the_last_who_goes_through():
    none, one, two, beyond = (gold_line(standings(4, qualifiers=n)) for n in (0, 1, 2, 5))
    assert (none, beyond) == (None, None)
    assert one < two


def test_groups_stay_whole_and_a_long_table_is_cut_with_its_line():
    def shape(scene):
        parts = standings_parts(scene)
        return [[(len(table.rows), table.qualifiers) for table in part.tables] for part in parts]

    assert shape(standings(6, 5, 5)) == [[(6, 2), (5, 2)], [(5, 2)]]
    assert shape(standings(40, qualifiers=20)) == [[(16, 20)], [(16, 4)], [(8, 0)]]


def test_each_mark_shows():
    scene = replace(standings(1), own_entry=9)
    (table,) = scene.tables
    (row,) = table.rows
    changes = ({}, {"entry": 9}, {"withdrawn": True}, {"notes": ("Lupi",)}, {"place": 9})
    tables = [replace(table, rows=(replace(row, **change),)) for change in changes]
    assert len({render(replace(scene, tables=(each,))) for each in tables}) == len(changes)
