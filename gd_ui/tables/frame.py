"""Turns a grid of cells into a data frame of numbers."""

import numpy as np
import pandas as pd

from gd_core.words import counted
from gd_ui.tables.alignment import check_alignment
from gd_ui.tables.cells import Kind, classify
from gd_ui.tables.decimals import Mark, marks_shown, settle_mark, to_floats
from gd_ui.tables.errors import NoTable, TableError, quoted
from gd_ui.tables.grid import Grid, shown
from gd_ui.tables.layout import find_layout
from gd_ui.tables.limits import MAX_ROWS, TOO_MANY_ROWS
from gd_ui.tables.pair import TEXT_CELLS, describe_text_cells

EMPTY = "The file is empty. Add two columns of numbers and try again."


def build_frame(grid: Grid, decimal: Mark | None) -> pd.DataFrame:
    if not grid.columns:
        raise NoTable(EMPTY)
    cells = [classify(column) for column in grid.columns]
    kinds = np.array([column.kinds for column in cells]).T
    layout = find_layout(grid, kinds)
    if len(layout.rows) > MAX_ROWS:
        raise TableError(TOO_MANY_ROWS)
    check_alignment(grid, kinds, layout)

    names, notes = layout.header.names, grid.notes + layout.notes
    marks = {mark for i in layout.columns for mark in marks_shown(cells[i].take(layout.rows))}
    if "," in marks:
        notes.append("Commas in numbers such as 1,5 were read as decimal marks.")
    values = np.empty((len(layout.columns), len(layout.rows)))
    text_cells = {}
    for column_values, index in zip(values, layout.columns, strict=True):
        column = cells[index].take(layout.rows)
        mark, mark_notes = settle_mark(names[index], column, decimal, marks, grid.separator)
        notes += mark_notes
        column_values[:] = to_floats(column, mark)
        is_text = np.isnan(column_values) & (column.kinds >= Kind.TEXT)
        if is_text.any():
            example = shown(grid.columns[index][layout.rows[is_text.argmax()]].as_py())
            text_cells[names[index]] = describe_text_cells(is_text, example)

    is_filled = (kinds[layout.rows] != Kind.EMPTY).any(axis=0)
    dropped = [quoted(names[i]) for i in np.setdiff1d(np.flatnonzero(is_filled), layout.columns)]
    if dropped:
        listed = ", ".join(dropped[:5]) + ", …" * (len(dropped) > 5)
        notes.append(
            f"Left out {counted(len(dropped), 'column')} with few or no numbers: {listed}."
        )

    table = pd.DataFrame(values.T, columns=[names[i] for i in layout.columns], copy=False)
    table.attrs = {"notes": notes, "sheet": grid.sheet, TEXT_CELLS: text_cells}
    return table
