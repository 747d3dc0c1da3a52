import struct
import tracemalloc
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from bot.reading.entries import RepeatedName, UnreadLine, read_file, read_text
from bot.reading.files import (
    MOST_BYTES,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    FileFault,
    UnreadableList,
)
from bot.reading.partners import LineFault

PAIRS = [("Niccolò Rossi", "Anna-Maria"), ("De Luca", "D'Amico")]


def names(found):
    assert not found.unread
    return [entry.names for entry in found.entries]


def workbook(**sheets):
    book, file = Workbook(), BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def archive(name, content):
    file = BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as packed:
        packed.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize(
    "number", ["", "1. ", "1)", "12 ", "1 - ", "• ", "- ", "1\t", "Coppia 1: "]
)
@pytest.mark.parametrize(
    "joiner", ["&", " & ", " - ", "–", "/", " e ", " E ", " and ", ",", ", ", ";", "\t", " + "]
)
def test_any_numbering_and_joiner(number, joiner):
    text = "\n".join(f"{number}{one}{joiner}{other}" for one, other in PAIRS)
    assert names(read_text(text, 2)) == PAIRS


@pytest.mark.parametrize(
    ("line", "expected", "team"),
    [
        ("Rossi, Mario & Bianchi, Luca", ("Rossi, Mario", "Bianchi, Luca"), None),
        ("Rossi, Mario; Bianchi, Luca", ("Rossi, Mario", "Bianchi, Luca"), None),
        ("Rossi-De Luca", ("Rossi", "De Luca"), None),
        ("Mario Rossi-Luca Bianchi", ("Mario Rossi", "Luca Bianchi"), None),
        ("Mario E. Rossi e Ed", ("Mario E. Rossi", "Ed"), None),
        ("Rossi & Bianchi (Borgo - Alto)", ("Rossi", "Bianchi"), "Borgo - Alto"),
        ("Rossi, Bianchi (Borgo, Alto)", ("Rossi", "Bianchi"), "Borgo, Alto"),
        ("Rossi (Borgo) & Bianchi (Borgo)", ("Rossi", "Bianchi"), "Borgo"),
        ("*Rossi* & _Bianchi_ (Borgo) ✅", ("Rossi", "Bianchi"), "Borgo"),
        ("Rossi & Bianchi (pagato)", ("Rossi", "Bianchi"), None),
        ("Rossi & Bianchi - tel. 333 1234567", ("Rossi", "Bianchi"), None),
        ("Rossi, rossi@example.org, Bianchi, 10 €", ("Rossi", "Bianchi"), None),
        ("\u200e王小明 &\xa0Наташа ", ("王小明", "Наташа"), None),
        ("<b>Rossi & =Bianchi", ("<b>Rossi", "=Bianchi"), None),
        ("Rossi, Bianchi e Verdi", ("Rossi", "Bianchi", "Verdi"), None),
        ("Anna-Maria De Luca (Borgo)", ("Anna-Maria De Luca",), "Borgo"),
        ("Rossi, Mario", ("Rossi, Mario",), None),
    ],
)
def test_one_line(line, expected, team):
    (entry,) = read_text(line, len(expected)).entries
    assert (entry.names, entry.team) == (expected, team)


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ("Mario Rossi", LineFault.TOO_FEW_NAMES),
        ("Rossi & ?", LineFault.TOO_FEW_NAMES),
        ("Rossi; rossi@example.org", LineFault.TOO_FEW_NAMES),
        ("333 1234567", LineFault.NO_NAME),
        ("Riserve:", LineFault.NO_NAME),
        ("Rossi, Bianchi e Verdi", LineFault.TOO_MANY_NAMES),
        ("Rossi; Bianchi; Verdi", LineFault.TOO_MANY_NAMES),
        ("Anna-Maria Rossi", LineFault.UNCLEAR_HYPHEN),
        ("Anna-Maria-De Luca", LineFault.UNCLEAR_HYPHEN),
        (f"{'W' * 49} & Bo", LineFault.NAME_TOO_LONG),
        ("Rossi (Borgo); Bianchi (Porto)", LineFault.TWO_TEAMS),
    ],
)
def test_a_doubtful_line_is_handed_back_with_its_number_and_reason(line, fault):
    found = read_text(f"Neri & Gialli\n\n{line}\nBruni & Mori", 2)
    assert [entry.line for entry in found.entries] == [1, 4]
    assert found.unread == (UnreadLine(3, line, fault),)


@pytest.mark.parametrize(
    "title", ["Torneo di Briscola - Bar Sport", "San Rocco, 2026", "Ecco chi viene:", "Coppie"]
)
def test_a_title_is_skipped_and_reported(title):
    found = read_text(f"{title}\nRossi & Bianchi", 2)
    assert (names(found), found.titles) == ([("Rossi", "Bianchi")], (title,))


def test_a_first_line_with_one_player_is_no_title():
    assert read_text("Mario Rossi\nNeri & Gialli", 2).unread[0].fault is LineFault.TOO_FEW_NAMES


@pytest.mark.parametrize("delimiter", [";", ",", "\t", ", "])
@pytest.mark.parametrize(
    ("header", "row"),
    [
        ("N.|Giocatore 1|Giocatore 2|Squadra|Note", "1|Mario Rossi|Luca Neri|Borgo|tardi"),
        ("Team|E-mail|Player A|Phone|Partner", "Borgo|a@example.org|Mario Rossi|33|Luca Neri"),
        ("Nome|Cognome|Nome|Cognome|Contrada", "Mario|Rossi|Luca|Neri|Borgo"),
        ("First name 1|Last name 1|First name 2|Last name 2|Club", "Mario|Rossi|Luca|Neri|Borgo"),
        ("Coppia|Taglia|Rione", "Mario Rossi e Luca Neri|XL|Borgo"),
        ("Nome coppia|Nome e cognome|Compagno|Nome squadra", "Assi|Mario Rossi|Luca Neri|Borgo"),
    ],
)
def test_a_header_names_the_columns(header, row, delimiter):
    found = read_text(f"San Rocco\n\n{header}\n{row}\n|||\n2|||".replace("|", delimiter), 2)
    assert names(found) == [("Mario Rossi", "Luca Neri")]
    assert (found.entries[0].team, found.entries[0].line) == ("Borgo", 4)


def test_an_empty_cell_is_not_filled_from_another_column():
    found = read_text("Rossi;Neri;Borgo\nAnna-Maria;;Porto\nBruni;Mori;Borgo", 2)
    assert [entry.names for entry in found.entries] == [("Rossi", "Neri"), ("Bruni", "Mori")]
    assert [line.fault for line in found.unread] == [LineFault.TOO_FEW_NAMES]
    assert found.unused_columns == ("Borgo",)


def test_a_column_of_single_players_makes_no_pairs():
    found = read_text("Giocatore;Squadra\nRossi;Borgo\nBianchi, Luca;Porto\nMori;Porto", 2)
    assert [line.fault for line in found.unread] == [LineFault.TOO_FEW_NAMES] * 3


def test_a_quoted_cell_may_hold_commas_and_line_breaks():
    text = 'Player 1,Player 2,Notes\n"Rossi, Mario",Neri,"late,\nby car"\nBruni,Mori,'
    assert names(read_text(text, 2)) == [("Rossi, Mario", "Neri"), ("Bruni", "Mori")]


def test_a_cell_may_hold_another_delimiter():
    found = read_text("Rossi,Neri,tardi; in auto\nBruni,Mori,\nVerdi,Galli,", 2)
    assert names(found) == [("Rossi", "Neri"), ("Bruni", "Mori"), ("Verdi", "Galli")]


def test_a_team_has_one_spelling():
    found = read_text("Rossi (Città Alta)\nNeri (CITTA' ALTA.)\nMori (Porto)\nGalli", 1)
    assert [entry.team for entry in found.entries] == ["Città Alta", "Città Alta", "Porto", None]


def test_names_entered_twice_are_entered_and_reported():
    found = read_text("Niccolò Rossi & Neri\nBruni & ROSSI NICCOLO'", 2)
    assert len(found.entries) == 2
    assert found.repeated(["bruni"]) == [
        RepeatedName("Niccolò Rossi", (1, 2)),
        RepeatedName("Bruni", (2,)),
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman", "cp850"]
)
def test_any_encoding(encoding, newline):
    text = newline.join(["sep=;", *map(";".join, PAIRS), ""])
    assert names(read_file("ISCRITTI.CSV", text.encode(encoding), 2)) == PAIRS


@pytest.mark.parametrize(
    ("line", "encoding"), [("NICOLÒ;CANTÙ", "cp1252"), ("Kovačić", "cp1250"), ("Kovačić", "utf-8")]
)
def test_a_very_short_list_is_read_as_it_was_typed(line, encoding):
    typed = tuple(line.split(";"))
    assert names(read_file("list.csv", line.encode(encoding), len(typed))) == [typed]


def test_a_workbook_is_read_from_the_sheet_that_has_the_entries():
    rows = [[None, n, date(2026, 8, 16), *pair, True] for n, pair in enumerate(PAIRS, 1)]
    content = workbook(Premi=[["Un prosciutto"]], Coppie=[["Sagra di San Rocco"], [], *rows])
    found = read_file("list.xlsx", content, 2)
    assert (names(found), found.sheet, found.entries[0].line) == (PAIRS, "Coppie", 3)


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("list.xls", b"anything", FileFault.OLD_EXCEL),
        ("list.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1", FileFault.OLD_EXCEL),
        ("list.pdf", b"Rossi & Neri", FileFault.WRONG_TYPE),
        ("list.txt", b"%PDF-1.4", FileFault.WRONG_TYPE),
        ("list.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", FileFault.WRONG_TYPE),
        ("list.xlsx", archive("word/document.xml", "x"), FileFault.WRONG_TYPE),
        ("list.xlsx", workbook(A=PAIRS)[:900], FileFault.DAMAGED),
        ("list.txt", b" " * (MOST_BYTES + 1), FileFault.TOO_BIG),
        ("list.txt", b"A & B\n" * (MOST_ROWS + 1), FileFault.TOO_MANY_ROWS),
        ("list.xlsx", archive("xl/a", bytes(MOST_UNPACKED_BYTES + 1)), FileFault.TOO_BIG_UNPACKED),
    ],
    ids=lambda value: "" if isinstance(value, bytes) else value,
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(name, content, fault):
    with pytest.raises(UnreadableList) as refusal:
        read_file(name, content, 2)
    assert refusal.value.fault is fault


def test_an_archive_that_understates_its_size_is_never_inflated():
    size = 8 * MOST_UNPACKED_BYTES
    bomb = archive("xl/a", bytes(size)).replace(struct.pack("<I", size), struct.pack("<I", 100))
    tracemalloc.start()
    with pytest.raises(UnreadableList, match="damaged"):
        read_file("list.xlsx", bomb, 2)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < MOST_UNPACKED_BYTES


@settings(derandomize=True, deadline=None, database=None, max_examples=300)
@given(
    st.lists(st.sampled_from([*'\n\n\t;,&-()" 1@\0', "Bo", "Al", " e ", "Nome", "Team"])),
    st.integers(1, 3),
)
def test_any_text_gives_only_whole_entries(pieces, size):
    for entry in read_text("".join(pieces), size).entries:
        assert len(entry.names) == size
        assert all(any(map(str.isalpha, name)) for name in entry.names)
