"""Finds the rows of names and units above the data, and names every column."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np

from gd_ui.tables.cells import Kind, Kinds
from gd_ui.tables.grid import Grid, Indices, Mask

_UNIT = re.compile(
    r"[(\[].*[)\]]|[-:]+|[%°$€£]|(?:1/)?"
    r"(?:[pnuµμmcdhkMG]?(?:[msgAVWJNKTLlΩ]|Hz|Pa|mol|eV|Wh|bar|[Oo]hm)"
    r"|°[CF]|deg\w*|rad|sec\w*|min\w*|h|hrs?|hours?|days?|years?|met(?:er|re)s?|in|ft|sq ?ft|lbs?"
    r"|mph|mpg|hp|rpm|ppm|dB|USD|EUR|GBP|units?)(?:\^?-?[23²³])?(?:[/·*].+)?"
)


@dataclass(frozen=True)
class Header:
    names: list[str]  # one for each column of the grid, all different
    row: int | None  # the row of names, if there is one
    top: int  # the table's first row
    data_start: int
    notes: list[str]


def find_header(
    grid: Grid, kinds: Kinds, numeric: Mask, is_label: Mask, start: int, clean_rows: Indices
) -> Header:
    """`clean_rows` are certainly numbers, and `is_label` rows have only words above them."""
    first = int(clean_rows[0])
    above = np.arange(start, first)
    labels = above[is_label[above]]
    # "error,error" below the names is a failed reading.
    if len(labels) > 1 and _is_failed_reading(grid.row(labels[-1]), numeric):
        labels = labels[:-1]
    filled = kinds[:, numeric] != Kind.EMPTY
    units = None

    if _is_numbered_header(grid, numeric, clean_rows) and first - 1 not in labels:
        row = first
    elif labels.size:
        row = int(labels[-1])
        spacing = np.diff(grid.row_numbers[first : first + 3]).min(initial=2)
        if (
            row - 1 in labels
            and grid.row_numbers[row] - grid.row_numbers[row - 1] <= spacing
            and (filled[row - 1] >= filled[row]).all()
            and _are_units(grid.row(row), numeric)
        ):
            row, units = row - 1, row
    elif above.size and _is_partial_header(kinds[first - 1], numeric):
        row = first - 1
    else:
        return _no_header(grid, kinds, numeric, above, first)

    # Words and numbers do not pair up when spaces also fall inside the names.
    if grid.separator == " " and grid.widths[row] != grid.widths[clean_rows[:50]].min():
        return _no_header(grid, kinds, numeric, above, first)
    if units is None and row + 1 < first and _are_units(grid.row(row + 1), numeric):
        units = None if (kinds[row + 1] >= Kind.EXACT).any() else row + 1

    names = grid.row(row)
    names[0] = re.sub(r"^# +", "", names[0])
    notes = [f"Column names are from row {grid.row_numbers[row]:,}."]
    if units is not None:
        names = [_with_unit(name, unit) for name, unit in zip(names, grid.row(units), strict=True)]
        notes.append(f"Row {grid.row_numbers[units]:,} was read as units.")
    return Header(_unique(names), row, row, (units or row) + 1, notes)


def _no_header(grid: Grid, kinds: Kinds, numeric: Mask, above: Indices, first: int) -> Header:
    cells = kinds[above][:, numeric]
    titles = above[(cells == Kind.TEXT).any(axis=1) & (cells[:, 0] < Kind.EXACT)]
    top = int(titles[-1]) + 1 if titles.size else first - len(above)
    while top < first and not (kinds[top] >= Kind.EXACT).any():
        top += 1
    note = "No row of column names was found, so the columns are numbered."
    return Header(_unique([""] * len(grid.columns)), None, top, top, [note])


def _is_partial_header(kinds: Kinds, numeric: Mask) -> bool:
    """Names such as "dose,1,2", "name,x," or ",y", as opposed to a title in the first cell."""
    words = kinds == Kind.TEXT
    if (kinds != Kind.EMPTY).sum() == 1:
        return bool(words[numeric][1:].any())
    return bool(words[numeric][0] or (words[numeric].any() and not (kinds >= Kind.EXACT).any()))


def _is_numbered_header(grid: Grid, numeric: Mask, clean_rows: Indices) -> bool:
    """Whether the first numbers are names: years ("Country,2019,2020") or pandas' ",0,1"."""
    if len(clean_rows) < 2:
        return False
    first, second = grid.row(clean_rows[0]), grid.row(clean_rows[1])
    if second[0] and len(first) > 2 and first == ["", *map(str, range(len(first) - 1))]:
        return True
    names, values = ([row[index] for index in np.flatnonzero(numeric)] for row in (first, second))
    is_year = re.compile(r"(?:19|20)\d\d").fullmatch
    return (
        all(map(is_year, names))
        and names == sorted(set(names))
        and (len(names) > 2 or not numeric[0])
        and not any(re.match(r"[12]\d{3}\b", value) for value in values)
    )


def _is_failed_reading(row: list[str], numeric: Mask) -> bool:
    return len({row[index] for index in np.flatnonzero(numeric)}) == 1


def _are_units(row: list[str], numeric: Mask) -> bool:
    cells = [row[index] for index in np.flatnonzero(numeric) if row[index]]
    units = [cell for cell in cells if _UNIT.fullmatch(cell)]
    return 2 * len(units) >= len(cells) > 0


def _with_unit(name: str, unit: str) -> str:
    unit = re.sub(r"^[(\[](.*)[)\]]$", r"\1", unit)
    return f"{name} ({unit})".strip() if unit.strip("-:") else name


def _unique(names: list[str]) -> list[str]:
    unique: dict[str, None] = {}
    copies: Counter[str] = Counter()
    for position, name in enumerate(names, 1):
        candidate = base = re.sub(r" ?\n ?", " ", name) or f"Column {position}"
        while candidate in unique:
            copies[base] += 1
            candidate = f"{base} ({copies[base] + 1})"
        unique[candidate] = None
    return list(unique)
