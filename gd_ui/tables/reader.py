"""The entry points: recognise the kind of file, then read it."""

import pandas as pd

from gd_ui.tables.decimals import Mark
from gd_ui.tables.delimited import read_delimited
from gd_ui.tables.errors import NoTable, TableError
from gd_ui.tables.frame import EMPTY, build_frame
from gd_ui.tables.limits import MAX_BYTES, MEGABYTE
from gd_ui.tables.lists import lists_as_csv
from gd_ui.tables.workbook import DAMAGED, list_sheets, read_sheets

_PICTURE = "This is a picture, not a table. Upload the numbers as CSV or XLSX, or paste them."
_OTHER_FORMATS = {
    (b"\x89PNG", b"\xff\xd8\xff", b"GIF87a", b"GIF89a", b"RIFF", b"II*\0", b"MM\0*", b"<svg"): (
        _PICTURE
    ),
    (b"%PDF",): "This is a PDF, not a table. Copy the numbers out of it and paste them.",
    (b"\xd0\xcf\x11\xe0",): (
        "This is an old-format (.xls) or password-protected workbook. "
        "Save it as XLSX without a password, or as CSV."
    ),
    (b'{"', b"{\n", b"{\r", b"[{", b"[[", b"[\n", b"[\r"): (
        "This is JSON, not a table. Save the table as CSV or XLSX."
    ),
    (b"{\\rtf", b"<?xml", b"<!DOCTYPE", b"<!doctype", b"<html"): (
        "This is rich text or a web page, not a plain table. Save the table as CSV or XLSX."
    ),
}
_PICTURE_SUFFIXES = (".bmp", ".heic", ".avif", ".svg")


def read_table(
    data: bytes, name: str, *, sheet: str | None = None, decimal: Mark | None = None
) -> pd.DataFrame:
    """Read a file's columns of numbers as float64, with NaN where a cell has no number.

    `sheet` defaults to the first sheet with a table. `decimal` settles values such as 1,234
    in columns that do not show their own decimal mark. `attrs["notes"]` on the result says what
    was skipped or decided. Raises `TableError`.
    """
    if not _is_workbook(data, name):
        return build_frame(read_delimited(lists_as_csv(data) or data), decimal)
    reason = "Every sheet is empty." if sheet is None else "This sheet is empty."
    for grid in read_sheets(data, sheet):
        try:
            if grid.columns:
                return build_frame(grid, decimal)
        except NoTable as error:
            reason = str(error)
    raise TableError(reason)


def sheet_names(data: bytes, name: str) -> list[str]:
    """A workbook's sheets, without loading them. A text file has none."""
    return list_sheets(data) if _is_workbook(data, name) else []


def _is_workbook(data: bytes, name: str) -> bool:
    """Go by the content, since files get renamed, and refuse what is neither text nor XLSX."""
    if len(data) > MAX_BYTES:
        raise TableError(
            f"The file is larger than {MAX_BYTES // MEGABYTE} MB. "
            "Keep only the rows and columns you need."
        )
    if not data.strip():
        raise TableError(EMPTY)
    if name.lower().endswith(_PICTURE_SUFFIXES):
        raise TableError(_PICTURE)
    for signatures, message in _OTHER_FORMATS.items():
        if data.startswith(signatures):
            raise TableError(message)
    if data.startswith((b"PK\3\4", b"PK\5\6")):
        return True
    if name.lower().endswith(".xlsx") and b"\0" in data:
        raise TableError(DAMAGED)
    return False
