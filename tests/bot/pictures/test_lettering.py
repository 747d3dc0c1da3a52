import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.pictures import font
from bot.pictures.font import drawable, lettering
from tests.bot.pictures.samples import HOSTILE_NAMES


@pytest.mark.parametrize(
    ("typed", "drawn"),
    [
        ("Niccolo\u0300", "Niccolò"),
        ("3º posto…", "3º posto…"),
        ("Наташа", "Наташа"),
        ("<b>a&b</b>", "<b>a&b</b>"),
        ("🔥 Anna ❤\ufe0f", "Anna"),
        ("🦊🦊 & Bo", "fox & Bo"),
        ("王小明", "WangXiaoMing"),
        ("𝓜𝓪𝓻𝓲𝓸 Ⓑ", "Mario B"),
        ("a\n\u202eb", "a b"),
        ("x" + "\u0301" * 99, "x\u0301\u0301"),
        (HOSTILE_NAMES["invisible"], "•••"),
    ],
)
def test_a_name_is_drawn_as_nearly_as_the_font_allows(typed, drawn):
    assert drawable(typed) == drawn


def test_a_name_from_right_to_left_is_turned_where_pillow_cannot_do_it(monkeypatch):
    monkeypatch.setattr(font, "_CAN_SHAPE", False)
    assert font._for_pillow(drawable("שרה כהן 2–1 דן")) == "ןהכ הרש 2–1 ןד"


@settings(derandomize=True, deadline=None, database=None)
@given(st.text() | st.sampled_from(list(HOSTILE_NAMES.values())), st.integers(40, 400))
def test_any_text_fits_its_room_and_has_no_missing_glyph(text, room):
    mask = lettering(text, 30, room)
    assert mask.width <= room
    assert mask.height <= 30 * font.LINE_HEIGHT
    assert all(map(font.can_draw, drawable(text)))


@pytest.mark.parametrize(
    "names",
    [
        ("Massimiliano Alessandro R.", "Massimiliano Alessandro B."),
        ("Maria Antonietta… Rossi", "Maria Antonietta… Verdi"),
        ("Maria Antonietta Rossi & Bo", "Maria Antonietta Verdi & Bo"),
        ("Massimiliano Alessandro & Bo", "Massimiliano Alessandro & Al"),
        ("Massimiliano Alessandro & Giovanna", "Massimiliano Alessandro & Federica"),
    ],
)
def test_long_names_still_differ_when_shortened(names):
    one, other = (lettering(name, 30, 200).tobytes() for name in names)
    assert one != other


@pytest.mark.parametrize("size", [21, 26, 56])
@pytest.mark.parametrize("text", ["Niccolò 120–0", "jï Ýf? ïj", "Наташа & Ζωή"])
def test_a_line_of_kept_letters_looks_like_one_drawn_whole(text, size):
    whole, joined = font.line(text, size), lettering(text, size, 800)
    assert joined.size == pytest.approx(whole.size, abs=1)
    assert joined.getbbox() == pytest.approx(whole.getbbox(), abs=2)
    assert sum(joined.tobytes()) == pytest.approx(sum(whole.tobytes()), rel=0.02)
