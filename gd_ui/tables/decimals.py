"""Settles each column's decimal mark, and converts its numbers."""

from typing import Literal

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from gd_ui.tables.cells import Cells, Kind
from gd_ui.tables.errors import AmbiguousNumbers, quoted
from gd_ui.tables.grid import STORED_NUMBER, Floats, matches

Mark = Literal[".", ","]
_SURE_KINDS: dict[Mark, Kind] = {".": Kind.POINT, ",": Kind.COMMA}


def marks_shown(cells: Cells) -> set[Mark]:
    """The decimal marks that some value in the column proves."""
    return {mark for mark, kind in _SURE_KINDS.items() if (cells.kinds == kind).any()}


def settle_mark(
    name: str, cells: Cells, chosen: Mark | None, table_marks: set[Mark], separator: str | None
) -> tuple[Mark, list[str]]:
    """The decimal mark for the column's values of the 1,234 kind, and notes on the choice."""
    own_marks = marks_shown(cells)
    notes = []
    if len(own_marks) == 2:
        notes.append(f"Column {quoted(name)} mixes decimal points and commas. Both were read.")
    unsure = np.flatnonzero(cells.kinds >= Kind.UNSURE_POINT)
    if not unsure.size:
        return ".", notes

    example = cells.bare[unsure[0]].as_py()
    as_decimal, as_thousands = example.replace(",", "."), example[:-4] + example[-3:]
    mark: Mark
    if len(own_marks) == 1:
        (mark,) = own_marks
    elif chosen:
        mark = chosen
    elif len(table_marks) == 1:
        (mark,) = table_marks
    elif not table_marks and _is_plain(cells, separator):
        mark = "."
    else:
        raise AmbiguousNumbers(
            f"In column {quoted(name)}, {example} could mean {as_thousands} or the decimal "
            f"number {as_decimal}. Choose whether the decimal mark is a point or a comma."
        )
    if mark not in example:
        notes.append(f"In column {quoted(name)}, {example} was read as {as_thousands}.")
    elif mark == "," and mark not in table_marks:
        notes.append(f"In column {quoted(name)}, {example} was read as {as_decimal}.")
    return mark, notes


def _is_plain(cells: Cells, separator: str | None) -> bool:
    """Whether nothing hints that the point in 1.234 groups thousands."""
    if separator == ";" or cells.has_euros or (cells.kinds == Kind.UNSURE_COMMA).any():
        return False
    # 950 next to 1.200 is what grouped whole numbers look like.
    return separator == "," or not matches(cells.bare, r"[+-]?[1-9]\d\d").any()


def to_floats(cells: Cells, mark: Mark) -> Floats:
    """The column's values: NaN where there is no number or it is too large for a float."""
    values = np.full(len(cells.kinds), np.nan)
    unsure = cells.kinds >= Kind.UNSURE_POINT
    with_comma = (cells.kinds == Kind.COMMA) | (unsure & (mark == ","))
    with_point = (cells.kinds >= Kind.EXACT) & ~with_comma
    for rows, thousands in ((with_point, ","), (with_comma, ".")):
        text = pc.utf8_ltrim(cells.bare.filter(rows), STORED_NUMBER + "+")
        for old, new in ((thousands, ""), (" ", ""), ("'", ""), (",", ".")):
            text = pc.replace_substring(text, old, new)
        values[rows] = np.asarray(text.cast(pa.float64()))
    values[np.isinf(values)] = np.nan
    return values
