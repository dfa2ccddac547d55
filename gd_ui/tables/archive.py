"""Measures an XLSX archive before it is loaded.

Calamine allocates a sheet's whole rectangle and a copy of each cell's text, and a failed
allocation ends the process. A file of a few kilobytes can ask for hundreds of gigabytes.
"""

import io
import re
from array import array
from functools import reduce
from zipfile import ZipFile

from gd_ui.tables.errors import TableError
from gd_ui.tables.limits import (
    MAX_COLUMNS,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    MAX_WORKBOOK_CELLS,
    MEGABYTE,
    SPARE_ROWS,
)

TOO_LARGE = (
    f"The workbook is too large: it unpacks to more than {MAX_UNPACKED_BYTES // MEGABYTE} MB or "
    f"{MAX_WORKBOOK_CELLS:,} cells. Save the sheet you need as CSV."
)
_CELL_ALLOWANCE = MAX_WORKBOOK_CELLS + 5 * SPARE_ROWS
_PREFIX = rb"(?:[^\s<>:]++:)?"
_OTHER_ATTRIBUTES = rb"""(?:\s++(?!r\s*=)[\w:.-]++\s*+=\s*+(?:"[^"<]*+"|'[^'<]*+'))*+"""
_POSITION = rb"""(?:\s++r\s*+=\s*+["']([A-Za-z]*+)(\d++)["'])?"""
_ROW_OR_CELL = re.compile(
    rb"<%b(?:(row)|c)(?=[\s/>])%b%b%b\s*+(/?>)?(?:\s*+<%bv>(\d++)</)?"
    % (_PREFIX, _OTHER_ATTRIBUTES, _POSITION, _OTHER_ATTRIBUTES, _PREFIX)
)
_IS_SHARED_TEXT = re.compile(rb"""\st\s*=\s*["']s["']""")
_SHARED_TEXT_END = re.compile(rb"</%bsi\s*>|<%bsi\s*/>" % (_PREFIX, _PREFIX))


def open_archive(data: bytes) -> ZipFile:
    archive = ZipFile(io.BytesIO(data))
    parts = set(archive.namelist())
    if "xl/workbook.xml" not in parts or parts & {"content.xml", "xl/workbook.bin"}:
        raise TableError(
            "This is a zip archive or a document, not an XLSX workbook. "
            "Save the table as XLSX or CSV."
        )
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise TableError(TOO_LARGE)
    return archive


def measure_shared_text(archive: ZipFile) -> "array[int]":
    """The size of each text in the workbook's shared list."""
    sizes = array("l")
    for part in archive.infolist():
        if part.filename.lower().endswith("sharedstrings.xml"):
            xml, previous_end = archive.read(part), 0
            claimed = re.findall(rb"""uniqueCount\s*=\s*["'](\d+)""", xml)
            for match in _SHARED_TEXT_END.finditer(xml):
                sizes.append(match.end() - previous_end)
                previous_end = match.end()
            if max([len(sizes), *map(int, claimed)]) > MAX_WORKBOOK_CELLS:
                raise TableError(TOO_LARGE)
    return sizes


def check_sheets(archive: ZipFile) -> None:
    text_sizes = measure_shared_text(archive)
    spanned_cells = 0
    for part in archive.infolist():
        xml = archive.read(part)
        if b"sheetData" in xml:
            rows, columns = _measure_sheet(xml, text_sizes)
            spanned_cells += rows * columns
            if (
                rows > MAX_ROWS + SPARE_ROWS
                or columns > MAX_COLUMNS
                or spanned_cells > _CELL_ALLOWANCE
            ):
                raise TableError(
                    f"A sheet reaches row {rows:,} and column {columns:,}. The limits are "
                    f"{MAX_ROWS:,} rows, {MAX_COLUMNS:,} columns and {MAX_WORKBOOK_CELLS:,} cells "
                    "in all. Delete stray cells far from the table, or save the table as CSV."
                )


def _measure_sheet(xml: bytes, text_sizes: "array[int]") -> tuple[int, int]:
    """The last row and column that hold a value."""
    longest_text = max(text_sizes, default=0)
    column_numbers: dict[bytes, int] = {}
    row = column = last_row = last_column = cells = text_bytes = 0
    for match in _ROW_OR_CELL.finditer(xml):
        is_row, letters, digits, tag_end, value = match.groups()
        if not tag_end:
            raise ValueError("malformed tag")
        # Positions are optional: without one, a row or cell follows the one before.
        if is_row:
            row, column = int(digits) if digits else row + 1, 0
            continue
        if letters and letters not in column_numbers:
            column_numbers[letters] = reduce(lambda n, code: 26 * n + code % 32, letters[:9], 0)
        column = column_numbers[letters] if letters else column + 1
        if tag_end == b"/>":  # formatted but empty
            continue
        cells += 1
        if (cell_row := int(digits) if digits else row) > last_row:
            last_row = cell_row
        if column > last_column:
            last_column = column
        if longest_text and _IS_SHARED_TEXT.search(match[0]):
            known = value and int(value) < len(text_sizes)
            text_bytes += text_sizes[int(value)] if known else longest_text
    if cells > _CELL_ALLOWANCE or text_bytes > MAX_UNPACKED_BYTES:
        raise TableError(TOO_LARGE)
    return last_row, last_column


def has_percent_format(archive: ZipFile) -> bool:
    styles = archive.read("xl/styles.xml") if "xl/styles.xml" in archive.namelist() else b""
    return bool(re.search(rb'<xf [^<>]*?numFmtId="(?:9|10)"|formatCode="[^"]*0 ?%', styles))
