"""Reads a learner's own CSV, TSV, TXT or XLSX data. docs/data-files.md describes the rules."""

from gd_ui.tables.errors import AmbiguousNumbers, TableError
from gd_ui.tables.limits import MAX_BYTES, MAX_ROWS
from gd_ui.tables.pair import Pair, pick_pair
from gd_ui.tables.reader import read_table, sheet_names

__all__ = [
    "MAX_BYTES",
    "MAX_ROWS",
    "AmbiguousNumbers",
    "Pair",
    "TableError",
    "pick_pair",
    "read_table",
    "sheet_names",
]
