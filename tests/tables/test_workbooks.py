import io
from datetime import date
from zipfile import ZIP_DEFLATED, ZipFile

import pytest

from gd_ui.tables import TableError, pick_pair, read_table, sheet_names

ROWS = [["x", "y"], [1, 2], [3, 4]]
SHEET = "xl/worksheets/sheet1.xml"


def with_parts(data, parts):
    output = io.BytesIO()
    with ZipFile(io.BytesIO(data)) as old, ZipFile(output, "w", ZIP_DEFLATED, True, 1) as new:
        for name, content in ({name: old.read(name) for name in old.namelist()} | parts).items():
            new.writestr(name, content)
    return output.getvalue()


def sheet_xml(rows):
    return f"<worksheet><sheetData>{rows}</sheetData></worksheet>"


def test_default_sheet_is_the_first_with_a_table(workbook):
    data = workbook(Blank=[], About=[["Read me"]], Data=ROWS, More=[[5, 6], [7, 8]])
    assert sheet_names(data, "a.xlsx") == ["Blank", "About", "Data", "More"]
    assert read_table(data, "renamed.csv").to_dict("list") == {"x": [1, 3], "y": [2, 4]}
    assert read_table(data, "a.xlsx", sheet="More")["Column 2"].tolist() == [6, 8]
    for sheet, message in [("Blank", "empty"), ("About", "No columns"), ("Gone", "no sheet")]:
        with pytest.raises(TableError, match=message):
            read_table(data, "a.xlsx", sheet=sheet)


def test_title_units_margin_and_total(workbook):
    rows = [[], ["Lab 3"], ["I", "B"], ["(A)", "mT"], [1, 2], [3, 4], ["Total", 6]]
    table = read_table(workbook(Data=[[None, *row] for row in rows]), "a.xlsx")
    assert table.to_dict("list") == {"I (A)": [1, 3], "B (mT)": [2, 4]}
    assert "Column names are from row 3." in table.attrs["notes"]


def test_unnamed_columns_keep_their_place(workbook):
    table = read_table(workbook(Data=[[None, 1, 2], [None, 3, 4]]), "a.xlsx")
    assert list(table.columns) == ["Column 2", "Column 3"]


def test_stored_numbers_ignore_the_decimal_mark(workbook):
    data = workbook(Data=[["x", 2020], [1.234, "1,5"], [950, 2.345], [-1e-7, "1,234"]])
    table = read_table(data, "a.xlsx", decimal=",")
    assert table.to_dict("list") == {"x": [1.234, 950, -1e-7], "2020": [1.5, 2.345, 1.234]}


def test_dates_and_booleans_are_text_and_errors_are_missing(workbook):
    rows = [*ROWS, [5, date(2024, 1, 2)], [6, True], [7, "#DIV/0!"], [8, 9]]
    assert pick_pair(read_table(workbook(Data=rows), "a.xlsx"), "x", "y").left_out == {
        '"y" is text and not a number, such as "2024-01-02"': 2,
        '"y" is empty or marked as missing': 1,
    }


def test_percent_format_gives_the_stored_fraction_and_a_note(workbook):
    def format_as_percent(book):
        book["Data"]["B2"].number_format = "0%"

    table = read_table(workbook(format_as_percent, Data=[["x", "y"], [1, 0.12]]), "a.xlsx")
    assert table["y"].tolist() == [0.12]
    assert any("12% is 0.12" in note for note in table.attrs["notes"])


def test_a_distant_cell_that_is_only_formatted_is_harmless(workbook):
    def format_corner(book):
        book["Data"]["XFD9"].number_format = "0.0"

    assert read_table(workbook(format_corner, Data=ROWS), "a.xlsx").shape == (2, 2)


@pytest.mark.parametrize(
    "far_row",
    [
        '<row><c r="XFD1048576"><v>1</v></c></row>',
        "<row><c s='0' r = 'zz400000'><v>1</v></c></row>",
        '<row><c note=">" r="ZZ400000"><v>1</v></c></row>',
        '<row r="400000">' + "<c/>" * 900 + "<c><v>1</v></c></row>",
    ],
    ids=["corner", "unusual spelling", "bracket in an attribute", "implied position"],
)
def test_sparse_sheet_is_refused(workbook, far_row):
    xml = sheet_xml('<row r="1"><c r="A1"><v>1</v></c></row>' + far_row)
    with pytest.raises(TableError, match="stray cells"):
        read_table(with_parts(workbook(Data=ROWS), {SHEET: xml}), "a.xlsx")


def test_long_text_shared_by_many_cells_is_refused(workbook):
    parts = {
        "xl/sharedStrings.xml": f"<sst><si><t>{'a' * 30_000}</t></si></sst>",
        SHEET: sheet_xml('<row><c t="s"><v>0</v></c></row>' * 5000),
    }
    with pytest.raises(TableError, match="too large"):
        read_table(with_parts(workbook(Data=ROWS), parts), "a.xlsx")


def test_unpacked_size_limit(workbook):
    data = with_parts(workbook(Data=ROWS), {SHEET: bytes(101 * 1024 * 1024)})
    for function in (read_table, sheet_names):
        with pytest.raises(TableError, match="more than 100 MB"):
            function(data, "a.xlsx")


def test_damaged_sheet(workbook):
    data = with_parts(workbook(Data=ROWS), {SHEET: "<worksheet><sheetData><row><c></row>"})
    with pytest.raises(TableError, match="damaged"):
        read_table(data, "a.xlsx")


def test_other_zip_archive():
    output = io.BytesIO()
    with ZipFile(output, "w") as archive:
        archive.writestr("data.csv", "1,2")
    with pytest.raises(TableError, match="not an XLSX workbook"):
        read_table(output.getvalue(), "data.zip")
