import math

import pytest

from gd_ui.tables import AmbiguousNumbers, TableError, pick_pair, read_table


def table_of(values, separator="\t", **options):
    rows = [f'{index}{separator}"{value}"' for index, value in enumerate(values)]
    return read_table("\n".join([f"x{separator}y", *rows]).encode(), "a.txt", **options)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("-.18", -0.18),
        ("+5.", 5),
        ("1.5E-3", 0.0015),
        ("1,234e3", 1234),
        ("0,125", 0.125),
        ("1234,567", 1234.567),
        ("1,234.5", 1234.5),
        ("1.234,5", 1234.5),
        ("1,234,567", 1234567),
        ("1.234.567", 1234567),
        ("12,34,567", 1234567),
        ("1\u202f234,5", 1234.5),
        ("1’234.5", 1234.5),
        ("−3", -3),
        ("(3.5)", -3.5),
        ("3.5-", -3.5),
        ("-$1,200.50", -1200.5),
        ("($12)", -12),
        ("12,50 €", 12.5),
        ("12%", 12),
        ("１２.５", 12.5),
    ],
)
def test_spellings_of_a_number(text, value):
    assert table_of(["7", text])["y"].tolist() == [7, value]


@pytest.mark.parametrize("text", ["", "NA", "n/a", "NaN", "null", "?", "-", "***", "#DIV/0!"])
def test_spellings_of_missing(text):
    pair = pick_pair(table_of(["7", text, "8"]), "x", "y")
    assert pair.left_out == {'"y" is empty or marked as missing': 1}


@pytest.mark.parametrize(
    "text",
    [
        "inf",
        "1e999",
        "10²",
        "<5",
        "1-2",
        "1,2,3",
        "1 2",
        "12.03.2024",
        "5 kg",
        "0x1F",
    ],
)
def test_near_numbers_are_text(text):
    table = table_of(["7", text, "8"])
    assert math.isnan(table["y"][1])
    reason = f'"y" is text and not a number, such as "{text}"'
    assert pick_pair(table, "x", "y").left_out == {reason: 1}


@pytest.mark.parametrize(
    ("values", "separator", "with_point", "with_comma"),
    [
        (["1,234", "2,500"], "\t", [1234, 2500], [1.234, 2.5]),
        (["1,234", "2,500"], ",", [1234, 2500], [1.234, 2.5]),
        (["1.234", "2.500"], ";", [1.234, 2.5], [1234, 2500]),
        (["1.234", "950"], "\t", [1.234, 950], [1234, 950]),
        (["1.234 €", "2.500 €"], "\t", [1.234, 2.5], [1234, 2500]),
    ],
)
def test_ambiguous_numbers_need_a_decimal_mark(values, separator, with_point, with_comma):
    with pytest.raises(AmbiguousNumbers, match=r'"y", 1[.,]234 could mean 1234 or .* 1\.234'):
        table_of(values, separator)
    assert table_of(values, separator, decimal=".")["y"].tolist() == with_point
    assert table_of(values, separator, decimal=",")["y"].tolist() == with_comma


@pytest.mark.parametrize(
    ("values", "expected"),
    [
        (["1.234", "2.500"], [1.234, 2.5]),
        (["1,234", "2,5"], [1.234, 2.5]),
        (["1,234", "2.5"], [1234, 2.5]),
        (["1.234", "2.000.000"], [1234, 2e6]),
        (["1,234"] * 1000 + ["0,5"], [1.234] * 1000 + [0.5]),
    ],
)
def test_other_values_settle_the_decimal_mark(values, expected):
    assert table_of(values)["y"].tolist() == expected


def test_the_mark_of_a_stored_number_cannot_break_a_text_file():
    assert math.isnan(table_of(["7", "\ufdd01.2.3", "8"])["y"][1])


def test_other_columns_settle_the_decimal_mark():
    table = read_table(b"x;y\n0,5;1.200\n1,5;2.400", "a.csv")
    assert table["y"].tolist() == [1200, 2400]
    assert 'In column "y", 1.200 was read as 1200.' in table.attrs["notes"]


def test_pair_counts_each_left_out_row_once():
    table = read_table(b"x,y\n1,2\n,oops\n3,oops\n4,\n5,6\n7,8", "a.csv")
    pair = pick_pair(table, "x", "y")
    assert (pair.x.tolist(), pair.y.tolist()) == ([1, 5, 7], [2, 6, 8])
    assert pair.left_out == {
        '"x" is empty or marked as missing': 1,
        '"y" is text and not a number, such as "oops"': 1,
        '"y" is empty or marked as missing': 1,
    }


def test_pair_needs_known_columns_and_a_usable_row():
    table = read_table(b"a,b,c\n1,2,\n,3,4", "a.csv")
    with pytest.raises(TableError, match='No row has a number in both "a" and "c"'):
        pick_pair(table, "a", "c")
    with pytest.raises(TableError, match='no column of numbers named "z"'):
        pick_pair(table, "a", "z")
