"""Reads the sheets of an XLSX workbook into cells."""

import io
from collections.abc import Iterator
from contextlib import contextmanager

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum, SheetVisibleEnum

from gd_ui.tables.archive import check_sheets, has_percent_format, measure_shared_text, open_archive
from gd_ui.tables.errors import TableError, quoted
from gd_ui.tables.grid import STORED_NUMBER, Grid, collect

DAMAGED = "The workbook is damaged or incomplete. Open it and save it again as XLSX or CSV."
PERCENT_NOTE = "Cells formatted as percentages are read as fractions: 12% is 0.12."


def list_sheets(data: bytes) -> list[str]:
    with _reporting_damage():
        measure_shared_text(open_archive(data))
        return _worksheets(CalamineWorkbook.from_filelike(io.BytesIO(data)))


def read_sheets(data: bytes, wanted: str | None) -> Iterator[Grid]:
    """The wanted sheet, or else each sheet in turn."""
    with _reporting_damage():
        archive = open_archive(data)
        check_sheets(archive)
        format_notes = [PERCENT_NOTE] if has_percent_format(archive) else []
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        names = _worksheets(workbook)
    if wanted is not None and wanted not in names:
        raise TableError(f"The workbook has no sheet named {quoted(wanted)}.")
    for name in names if wanted is None else [wanted]:
        with _reporting_damage():
            grid = collect(_rows(workbook, name), None)
        grid.notes += [f"Read the sheet {quoted(name)}.", *format_notes]
        grid.sheet = name
        yield grid


def _worksheets(workbook: CalamineWorkbook) -> list[str]:
    """The names of the sheets that hold cells, with hidden ones last."""
    sheets = [sheet for sheet in workbook.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    sheets.sort(key=lambda sheet: sheet.visible != SheetVisibleEnum.Visible)
    return [sheet.name for sheet in sheets]


def _rows(workbook: CalamineWorkbook, name: str) -> Iterator[list[str]]:
    sheet = workbook.get_sheet_by_name(name, load_merged_cells=False)
    if sheet.start is not None:
        margin = [""] * sheet.start[1]
        for row in sheet.iter_rows(preserve_errors=True):
            yield margin + [_as_text(cell) for cell in row]


def _as_text(cell: object) -> str:
    if type(cell) in (float, int):
        return f"{STORED_NUMBER}{cell!r}"
    return cell.value if isinstance(cell, CellError) else str(cell)


@contextmanager
def _reporting_damage() -> Iterator[None]:
    try:
        yield
    except (TableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine's Rust code is not an Exception
        raise TableError(DAMAGED) from error
