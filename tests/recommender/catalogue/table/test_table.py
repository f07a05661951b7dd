import csv
import gzip
import io
from datetime import datetime

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from recommender import CatalogueError
from recommender.catalogue.table import Table, delimited

NAME = {"name": ("name",)}
NOTE = {"note": ("note",)}
TEXT = "name,note\nZoë,café\nAnn,déjà vu\n"
ROWS = [(2, "Zoë", "café"), (3, "Ann", "déjà vu")]


def rows(path, **options):
    return Table.read(path, NAME, NOTE, **options).rows.rows()


WESTERN = ["Le fabuleux destin d'Amélie Poulain", "Les Misérables", "Léon", "La vita è bella"]


@pytest.mark.parametrize(
    ("encoding", "titles"),
    [
        *[(name, WESTERN) for name in ("utf-8", "utf-8-sig", "utf-16", "cp1252")],
        ("cp1251", ["Война и мир", "Идиот", "Белое солнце пустыни", "Ирония судьбы"]),
        ("cp1250", ["Człowiek z żelaza", "Nóż w wodzie", "Popiół i diament", "Dzień świra"]),
        ("cp932", ["千と千尋の神隠し", "となりのトトロ", "七人の侍", "東京物語"]),
    ],
)
def test_the_encodings_that_spreadsheets_write(write, encoding, titles):
    text = "name,note\n" + "".join(f"{title},good\n" for title in titles)
    assert [row[1] for row in rows(write(text.encode(encoding)))] == titles


def test_letters_that_come_late_are_read_too(write, monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_CHARACTERS", 500)
    text = "name,note\n" + "Heat,good\n" * 200 + "Zoë,café\n"
    assert rows(write(text))[-1] == (202, "Zoë", "café")


def test_utf8_is_never_taken_for_something_else(write):
    assert rows(write("name,note\n" + "概凯贬郴,1\n" * 12))[0][1] == "概凯贬郴"


@pytest.mark.parametrize("title", ["Totò", "La Chèvre", "Små mænd", "Camões", "L\u2019été, 5 €"])
def test_a_western_file_with_few_accents_is_taken_for_no_other(write, title):
    titles = ["The Godfather", "Heat", "Back to the Future", "Gone with the Wind", "Jaws", "Alien"]
    text = "".join(f"{each};1950\n" for each in [*titles, "The Third Man", title])
    assert rows(write(f"name;note\n{text}".encode("cp1252")))[-1][1] == title


@pytest.mark.parametrize(
    "title",
    ["Totò", "La Chèvre", "Små mænd", "Camões", "8½", "Æon Flux", "Mug £5", "Lego®", "Là-bas"],
)
def test_a_western_file_of_two_lines_is_taken_for_no_other(write, title):
    assert rows(write(f"name,note\n{title},good\n".encode("cp1252")))[0][1] == title


def test_polish_titles_among_much_english_are_not_taken_for_western(write):
    titles = ["Człowiek z żelaza", "Nóż w wodzie", "Popiół i diament", "Dzień świra", "Pociąg"]
    text = "".join(f"{title},The Drama Company has it in the store\n" for title in titles)
    assert [row[1] for row in rows(write(f"name,note\n{text}".encode("cp1250")))] == titles


def test_another_encoding_can_be_named(write):
    books = [("Война и мир", "Лев Николаевич Толстой"), ("Идиот", "Фёдор Достоевский")]
    text = "\n".join(map(",".join, [("name", "note"), *books]))
    path = write(text.encode("cp1251"))
    assert rows(path, encoding="cp1251")[0][1] == "Война и мир"
    with pytest.raises(CatalogueError, match="no encoding 'klingon'"):
        rows(path, encoding="klingon")


@pytest.mark.parametrize(
    ("cell", "meant"),
    [
        ('12" Single', '12" Single'),
        ('"Weird Al" Yankovic', '"Weird Al" Yankovic'),
        ('"12"" Single"', '12" Single'),
        (r'"The \"Best\", ever"', 'The "Best", ever'),
        (' "Lee, Ann" ', "Lee, Ann"),
        ('"never closed', '"never closed'),
    ],
)
def test_quotation_marks_never_join_rows(write, cell, meant):
    found = rows(write(f"name,note\n{cell},a\nBo,b\n{cell},c\n"))
    assert found == [(2, meant, "a"), (3, "Bo", "b"), (4, meant, "c")]


@pytest.mark.parametrize("between", [0, 1, 30])
def test_two_stray_marks_swallow_no_rows(write, between):
    titles = ['"Heroes', *["Heat"] * between, 'Blue Monday 12"', "Up"]
    path = write("user,name,note\n" + "".join(f"ann,{title},4\n" for title in titles))
    assert rows(path) == [(line, title, "4") for line, title in enumerate(titles, start=2)]


def test_a_cell_of_several_lines_stays_whole(write):
    poem = "Roses are red,\nviolets are blue,\nand so, they say,\nare you"
    assert rows(write(f'name,note\nAnn,"{poem}"\nBo,b\n')) == [(2, "Ann", poem), (6, "Bo", "b")]


CELLS = st.text('ab,;"\n é\t|', min_size=1, max_size=6).map(lambda text: f"x{text}x")


@settings(max_examples=40)
@given(
    table=st.lists(st.tuples(CELLS, CELLS), max_size=8),
    separator=st.sampled_from(",;\t|"),
    block=st.integers(4, 60),
)
def test_what_csv_writes_is_read_whatever_the_blocks(tmp_path_factory, table, separator, block):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([("name", "note"), *table])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(text.getvalue().encode())
    expected, line = [], 2
    for row in table:
        expected.append((line, *row))
        line += 1 + "".join(row).count("\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(delimited, "BLOCK_CHARACTERS", block)
        assert rows(path) == expected


def test_other_columns_keep_their_names(write):
    table = Table.read(write("Age,Name\n7,Ann\n"), NAME, others=True)
    assert table.rows.to_dicts() == [{"line": 2, "name": "Ann", "Age": "7"}]


def workbook(path, **sheets):
    with xlsxwriter.Workbook(path) as book:
        for name, cells in sheets.items():
            sheet = book.add_worksheet(name)
            for at, row in enumerate(cells):
                sheet.write_row(at, 1, row)
    return path


def test_a_workbook_is_searched_for_the_table(tmp_path):
    cells = [[], ["Members"], ["Name", "Note"], ["007", 4.5], [], [7, True]]
    path = workbook(tmp_path / "club.xlsx", About=[["Our club"]], Empty=[], Members=cells)
    assert rows(path) == [(4, "007", "4.5"), (6, "7", "true")]


def test_a_table_on_two_sheets_is_not_half_read(tmp_path):
    cells = [["name", "note"], ["Ann", 1]]
    with pytest.raises(CatalogueError, match="'Spring' and 'Autumn'"):
        rows(workbook(tmp_path / "club.xlsx", Spring=cells, Autumn=cells))


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (7.0, "7"),
        (float("nan"), None),
        (["a", "b"], "a|b"),
        (datetime(2024, 1, 31), "2024-01-31 00:00:00.000000"),
        ({"a": 1}, None),
    ],
)
def test_parquet_cells_become_text(tmp_path, value, text):
    pl.DataFrame({"note": [value], "name": ["007"]}).write_parquet(path := tmp_path / "t.parquet")
    assert rows(path) == [(2, "007", text)]


def test_compressed_files(write):
    assert rows(write(gzip.compress(TEXT.encode()), "r[1].csv.gz")) == ROWS


def test_files_that_cannot_be_read(write, tmp_path):
    for path in (
        tmp_path / "absent.csv",
        tmp_path,
        write(gzip.compress(TEXT.encode())[:-9], "short.csv.gz"),
        write(TEXT, "plain.csv.gz"),
        write(b"PK\x03\x04 and no more", "short.xlsx"),
        write(b"PAR1 and no more", "short.parquet"),
        write(bytes(range(256)) * 9, "picture.png"),
    ):
        with pytest.raises(CatalogueError, match=path.name):
            rows(path)
