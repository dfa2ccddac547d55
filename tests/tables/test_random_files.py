import csv
import io
import math
import random

import numpy as np
from numpy.testing import assert_array_equal

from gd_ui.tables import TableError, read_table


def random_file(rng):
    """A random table in a random dialect, with its decimal mark, names and values."""
    separator, decimal = rng.choice(",;\t "), rng.choice(".,")
    thousands = rng.choice(["", "\xa0", "." if decimal == "," else ","])
    marks = str.maketrans({".": decimal, ",": thousands})
    missing = rng.choice(["NA", "?", "n/a"] + [""] * (separator != " "))
    formats = [
        (10 ** rng.randint(0, 7), rng.randint(0, 4), rng.choice(["{}", "{}", "${}", "{}%"]))
        for _ in range(rng.randint(2, 4))
    ]
    values, rows = [], []
    for index in range(rng.randint(3, 12)):
        numbers, cells = [], []
        for size, places, template in formats:
            is_missing = index != 1 and rng.random() < 0.1
            number = math.nan if is_missing else round(rng.uniform(-size, size), places)
            text = template.format(f"{number:,.{places}f}".translate(marks))
            numbers.append(number)
            cells.append(missing if is_missing else text)
        if not np.isnan(numbers).all():
            values.append(numbers)
            rows.append(cells)

    names = [f"Column {position + 1}" for position in range(len(formats))]
    if rng.random() < 0.7:
        names = ["area", "price", "age", "Größe"][: len(formats)]
        rows[:0] = [*rng.choice([[], [["Survey"]], [["# 2024"], []]]), names]
    rows.insert(rng.randint(len(rows) - 1, len(rows)), [])
    output = io.StringIO()
    csv.writer(output, delimiter=separator, lineterminator=rng.choice(["\n", "\r\n"])).writerows(
        rows
    )
    encoding = rng.choice(["utf-8", "utf-8-sig", "utf-16", "cp1252"])
    return output.getvalue().encode(encoding), decimal, names, values


def test_random_tables_read_back():
    for seed in range(100):
        data, decimal, names, values = random_file(random.Random(seed))
        table = read_table(data, "a.csv", decimal=decimal)
        assert list(table.columns) == names, data
        assert_array_equal(table.to_numpy(), values, err_msg=repr(data))


def mutate(data, rng):
    data = bytearray(data)
    for _ in range(rng.randint(1, 8)):
        at = rng.randrange(len(data) + 1)
        noise = rng.choice([rng.randbytes(1), b"", b"e999", *(bytes([c]) for c in b'",;\t\n #.')])
        data[at : at + rng.randint(0, 6)] = noise
    return bytes(data)


def test_mutated_files_give_a_table_or_a_table_error(workbook):
    book = workbook(Data=[["x", "y"], [1, 2], [3, 4]])
    tables = 0
    for seed in range(150):
        rng = random.Random(seed)
        data = mutate(book if seed % 5 == 0 else random_file(rng)[0], rng)
        try:
            table = read_table(data, "a.csv")
        except TableError:
            continue
        tables += 1
        assert table.columns.is_unique, data
        assert table.to_numpy().dtype == np.float64, data
        assert not np.isinf(table.to_numpy()).any(), data
    assert tables > 50
