import struct
import sys
import tracemalloc
from datetime import date
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table
from odf import text as odf_text
from openpyxl import Workbook

from bot.reading.apart import open_file
from bot.reading.columns import Columns
from bot.reading.entries import UnreadLine, read_rows
from bot.reading.files import sheets_of
from bot.reading.partners import LineFault
from bot.reading.rows import (
    MOST_BYTES,
    MOST_ROWS,
    MOST_UNPACKED_BYTES,
    FileFault,
    UnreadableList,
    rows_of,
)

PAIRS = [("Niccolò Rossi", "Anna-Maria"), ("De Luca", "D'Amico")]


def read_text(text, size, picked=None):
    return read_rows(rows_of(text), size, picked)


def read_file(name, content, size):
    *_, rows = sheets_of(name, content).values()
    return read_rows(rows, size)


def names(found):
    assert found.columns.is_certain
    assert not found.unread
    assert not found.doubts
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
    "title",
    [
        "Torneo di Briscola - Bar Sport",
        "San Rocco, 2026",
        "Ecco chi viene:",
        "Sagra del Borgo - Lodi",
        "Coppie",
    ],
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
        ("Nome 1|Nome 2|Cognome 1|Cognome 2|Club", "Mario|Luca|Rossi|Neri|Borgo"),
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
    assert not found.columns.is_certain


def test_a_column_of_single_players_makes_no_pairs():
    found = read_text("Giocatore;Squadra\nRossi;Borgo\nBianchi, Luca;Porto\nMori;Porto", 2)
    assert [line.fault for line in found.unread] == [LineFault.TOO_FEW_NAMES] * 3


def test_a_quoted_cell_may_hold_commas_and_line_breaks():
    text = 'Player 1,Player 2,Notes\n"Rossi, Mario",Neri,"late,\nby car"\nBruni,Mori,'
    assert names(read_text(text, 2)) == [("Rossi, Mario", "Neri"), ("Bruni", "Mori")]


def test_a_cell_may_hold_another_delimiter():
    found = read_text("Rossi,Neri,tardi; in auto\nBruni,Mori,\nVerdi,Galli,", 2, Columns((0, 1)))
    assert names(found) == [("Rossi", "Neri"), ("Bruni", "Mori"), ("Verdi", "Galli")]


def test_a_team_has_one_spelling():
    found = read_text("Rossi (Città Alta)\nNeri (CITTA' ALTA.)\nMori (Porto)\nGalli", 1)
    assert [entry.team for entry in found.entries] == ["Città Alta", "Città Alta", "Porto", None]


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


def test_a_workbook_is_read_past_its_title_dates_and_ticks():
    rows = [[None, n, date(2026, 8, 16), *pair, True] for n, pair in enumerate(PAIRS, 1)]
    content = workbook(Premi=[["Un prosciutto"]], Coppie=[["Sagra di San Rocco"], [], *rows])
    found = read_file("list.xlsx", content, 2)
    assert (names(found), found.entries[0].line) == (PAIRS, 3)


@pytest.mark.parametrize(
    ("name", "content", "fault"),
    [
        ("list.xlsx", b"\xd0\xcf\x11\xe0\xa1\xb1", FileFault.DAMAGED),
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


@pytest.mark.parametrize(
    "text",
    [
        "Nome della coppia,Il tuo nome e cognome,Nome e cognome del tuo compagno\n"
        "I Lupi,Anna Verdi,Bruno Neri",
        "Timestamp,Your name,Your partner's name\n2026/08/16 9:15:02 PM CET,Anna Verdi,Bruno Neri",
        "Atleta 1;Atleta 2\nAnna Verdi;Bruno Neri",
        "Cognome e nome;Cognome e nome;Telefono del compagno\nAnna Verdi;Bruno Neri;chiedi a Ugo",
    ],
)
def test_a_forms_header_is_quoted_and_its_players_are_found(text):
    found = read_text(text, 2)
    assert names(found) == [("Anna Verdi", "Bruno Neri")]
    assert found.titles == (text.split("\n")[0],)


@pytest.mark.parametrize(
    ("text", "size", "likeliest"),
    [
        ("Anna;Verdi;Bruno;Neri", 2, ("Anna Verdi", "Bruno Neri")),
        ("Anna, Verdi, Bruno, Neri", 2, ("Anna Verdi", "Bruno Neri")),
        ("Anna;Verdi\nBruno;Neri", 1, ("Anna Verdi",)),
        ("Anna Verdi, Borgo\nUgo Neri, Borgo", 1, ("Anna Verdi Borgo",)),
        ("I Lupi;Verdi;Neri", 2, ("I Lupi", "Verdi")),
        ("Verdi e Neri;Borgo", 2, ("Verdi", "Neri")),
        ("Nome;Città;Telefono\nVerdi;Lodi;333 1234567", 2, ("Verdi", "Lodi")),
        ("Capitano;Giocatore 1;Giocatore 2\nRossi;Verdi;Neri", 2, ("Rossi", "Verdi")),
    ],
)
def test_columns_with_two_meanings_are_not_certain(text, size, likeliest):
    found = read_text(text, size)
    assert (found.columns.is_certain, found.entries[0].names) == (False, likeliest)


@pytest.mark.parametrize(
    "first", ["Anna Lista & Bruno Neri", "Lista Anna & Bruno Coppa", "Ugo Sagra & Ada Palio"]
)
def test_a_surname_makes_no_title(first):
    assert names(read_text(f"{first}\nRossi & Mori", 2))[0] == tuple(first.split(" & "))


def test_a_name_in_its_own_cell_is_not_split():
    found = read_text("Giocatore 1;Giocatore 2\nAna Costa e Silva;Bruno Neri", 2)
    assert names(found) == [("Ana Costa e Silva", "Bruno Neri")]
    assert names(read_text("Giocatore\nAna Costa e Silva", 1)) == [("Ana Costa e Silva",)]


def test_a_title_or_a_numbering_may_have_cells_of_its_own():
    found = read_text("Torneo;Bar Sport\nCoppia 1;Rossi;Neri\nCoppia 2;Mori;Riva", 2)
    assert names(found) == [("Rossi", "Neri"), ("Mori", "Riva")]


def test_a_line_that_stands_apart_above_single_players_is_in_doubt():
    found = read_text("Bar Sport\n\nRossi\nNeri\nMori", 1)
    assert [doubt.text for doubt in found.doubts] == ["Bar Sport"]


@pytest.mark.parametrize(
    "text",
    [
        "{Capitano;Rossi}\nBruni;Mori\nGalli;Riva",
        "{Capitano & Rossi}\nBruni & Mori\nGalli & Riva",
        "{Spieler 1;Spieler 2}\nBruni;Mori\nGalli;Riva",
        "{Quando;Chi;Con chi}\n16/08/2026;Bruni;Mori\n17/08/2026;Galli;Riva",
        "Bruni & Mori\n{Verdi - da definire}\nGalli & Riva",
        "Bruni & Mori\n{Verdi - assente}\nGalli & Riva",
        "Bruni & Mori\n{Verdi & Neri (da confermare)}\nGalli & Riva",
        "Bruni & Mori\nGalli & Riva\n{Grazie a tutti e buon divertimento}",
        "Bruni & Mori\nGalli & Riva\n{Ci vediamo sabato, portate le carte}",
        "{San Rocco - Bar Sport}\n1. Bruni & Mori\n2. Galli & Riva",
    ],
)
def test_a_line_unlike_the_rest_is_in_doubt_and_the_rest_are_certain(text):
    found = read_text(text.replace("{", "").replace("}", ""), 2)
    assert found.columns.is_certain
    assert [entry.names for entry in found.entries] == [("Bruni", "Mori"), ("Galli", "Riva")]
    assert [doubt.text for doubt in found.doubts] == [text[text.index("{") + 1 : text.index("}")]]


TEAMS = [["Squadra", "Giocatore"], ["Borgo", "Niccolò"], [None, "Neri"], ["Porto", "Mori"]]


def merged_xlsx():
    book, file = Workbook(), BytesIO()
    for row in TEAMS:
        book.active.append(row)
    book.active.merge_cells("A2:A3")
    book.save(file)
    return file.getvalue()


def merged_xls():
    book, file = xlwt.Workbook(), BytesIO()
    sheet = book.add_sheet("Iscritti", cell_overwrite_ok=True)
    for n, row in enumerate(TEAMS):
        for column, value in enumerate(row):
            sheet.write(n, column, value)
    sheet.write_merge(1, 2, 0, 0, "Borgo")
    book.save(file)
    return file.getvalue()


@pytest.mark.parametrize(("name", "make"), [("a.xlsx", merged_xlsx), ("a.xls", merged_xls)])
def test_a_merged_cell_counts_for_all_its_rows(name, make):
    found = read_file(name, make(), 1)
    assert names(found) == [("Niccolò",), ("Neri",), ("Mori",)]
    assert [entry.team for entry in found.entries] == ["Borgo", "Borgo", "Porto"]


def test_an_open_document_is_read():
    book, file, sheet = opendocument.OpenDocumentSpreadsheet(), BytesIO(), table.Table(name="A")
    book.spreadsheet.addElement(sheet)
    for pair in PAIRS:
        sheet.addElement(row := table.TableRow())
        for name in pair:
            row.addElement(cell := table.TableCell(valuetype="string"))
            cell.addElement(odf_text.P(text=name))
    book.write(file)
    assert names(read_file("a.ods", file.getvalue(), 2)) == PAIRS


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux limits a process's memory.")
def test_two_cells_far_apart_cannot_use_up_the_memory():
    book, file = Workbook(), BytesIO()
    book.active["A1"] = book.active["CA500000"] = "Rossi"
    book.save(file)
    with pytest.raises(UnreadableList, match="too_big_unpacked"):
        open_file("a.xlsx", file.getvalue())


@pytest.mark.parametrize(
    "text",
    [
        "Bar Sport\nMario Rossi\nAnna Neri\nLuca Mori",
        "San Rocco\nRossi\nDe Neri\nMori",
        "SAN ROCCO\nMario Rossi\nAnna Neri\nLuca Mori",
        "Agosto 16\nMario Rossi\nAnna Neri\nLuca Mori",
    ],
)
def test_a_first_line_that_is_unlike_the_single_players_below_is_in_doubt(text):
    found = read_text(text, 1)
    assert ([doubt.line for doubt in found.doubts], len(found.entries)) == ([1], 3)


@pytest.mark.parametrize(
    "text", ["De Rossi\nNeri\nMori\nRiva", "Anna Maria Bo\nLia Re\nUgo Po\nEva Mei"]
)
def test_a_longer_name_may_come_first(text):
    assert len(read_text(text, 1).entries) == 4


def test_rows_that_may_lie_under_a_merged_team_are_in_doubt():
    book, file, sheet = opendocument.OpenDocumentSpreadsheet(), BytesIO(), table.Table(name="A")
    book.spreadsheet.addElement(sheet)
    for team, name in TEAMS:
        sheet.addElement(row := table.TableRow())
        cell = table.TableCell(valuetype="string", numberrowsspanned=1 + (team == "Borgo"))
        cell.addElement(odf_text.P(text=team))
        row.addElement(cell if team else table.CoveredTableCell())
        row.addElement(cell := table.TableCell(valuetype="string"))
        cell.addElement(odf_text.P(text=name))
    book.write(file)

    found = read_file("a.ods", file.getvalue(), 1)

    assert [entry.team for entry in found.entries] == ["Borgo", "Porto"]
    assert [(doubt.names, doubt.team) for doubt in found.doubts] == [(("Neri",), "Borgo")]
