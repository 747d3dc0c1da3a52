import re
import subprocess
import sys
from dataclasses import replace
from shutil import which

import pytest
from reportlab.pdfgen.textobject import PDFTextObject

from bot.pictures.paper import Paper
from bot.pictures.printing import print_pdf
from bot.views.match import MatchView
from bot.views.room import RoomView
from engine.tournament import Round
from tests.bot.pictures.samples import HOSTILE_NAMES, bracket, changed, side, standings

pytestmark = pytest.mark.skipif(not which("pdftotext"), reason="install poppler-utils")


def read(scene, *options):
    return subprocess.check_output(
        ["pdftotext", *options, "-", "-"], input=print_pdf(scene)
    ).decode()


def tables(count, text="Cup"):
    sides = ((side(f"P{2 * n}x", text), side(f"P{2 * n + 1}x", text)) for n in range(count))
    matches = (MatchView(n, both, Round(), text, table_number=n) for n, both in enumerate(sides))
    return RoomView(text, text, tuple(matches), (), text, text)


def named_bracket():
    scene = bracket(8)
    first = (
        changed(box, sides=(side(f"P{2 * n}x"), side(f"P{2 * n + 1}x")))
        for n, box in enumerate(scene.boxes[:128])
    )
    return replace(scene, boxes=(*first, *scene.boxes[128:]))


@pytest.mark.parametrize(
    ("scene", "pages"), [(tables(128), 10), (standings(256), 11), (named_bracket(), 17)]
)
def test_256_entries_are_each_printed_once_and_in_order(scene, pages):
    text = read(scene, "-raw")
    assert re.findall(r"P(\d+)x", text) == [str(n) for n in range(256)]
    assert text.count("\f") == pages


@pytest.mark.parametrize("name", ["Niccolò", "Наташа", "Γιώργος", "王小明", "<b>(a)\\&amp;"])
def test_a_name_stays_text(name):
    for scene in (tables(1, name), standings(1, text=name), bracket(1, name)):
        assert name in read(scene)


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("محمد علي", ["\ufef2\ufee0\ufecb \ufeaa\ufee4\ufea4\ufee3"]),  # Joined, from the left.
        ("שרה & Bo", ["הרש & Bo"]),
        ("अमित", ["अ\u093fमत"]),
        ("王小明", ["王小明", " WangXiaoMing"]),
        ("김민수", ["김민수", " GimMinSu"]),
    ],
)
def test_a_name_is_printed_in_its_own_script(name, printed, monkeypatch):
    drawn = []
    monkeypatch.setattr(PDFTextObject, "textOut", lambda _, text: drawn.append(text))
    Paper("Cup").text(name, (0, 0), 12, 300)
    assert drawn == printed


@pytest.mark.parametrize("name", HOSTILE_NAMES)
def test_any_name_stays_within_an_a4_page_s_margins(name):
    text = HOSTILE_NAMES[name]
    for scene in (tables(14, text), standings(24, text=text), bracket(4, text)):
        words = read(scene, "-bbox")
        assert re.search(r'width="595\.\d+" height="841\.\d+"', words)
        xs = [float(x) for x in re.findall(r'xM..="(.*?)"', words)]
        assert 30 < min(xs) < max(xs) < 565


def test_the_heavy_libraries_wait_until_they_are_needed():
    code = (
        "import sys, bot.pictures.printing, bot.reading.entries;"
        "print({'reportlab', 'PIL'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
