"""The cells of a text file or a sheet, held by column in compact arrays."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gd_ui.tables.limits import check_shape

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]
Indices = NDArray[np.intp]

BATCH_CELLS = 50_000


@dataclass
class Grid:
    """The rows that are not blank, padded to one width."""

    columns: list[pa.Array]
    row_numbers: Indices  # where each row is in the file, from 1
    widths: Indices  # the cells in each row before padding
    separator: str | None  # None for a sheet
    notes: list[str] = field(default_factory=list)
    sheet: str | None = None

    def row(self, index: int) -> list[str]:
        return [shown(column[int(index)].as_py()) for column in self.columns]


# Leads a cell that a workbook stores as a number, so no decimal mark is guessed for it.
# A Unicode noncharacter, which real text does not hold.
STORED_NUMBER = "\ufdd0"


def shown(cell: str) -> str:
    return cell[1:].removesuffix(".0") if cell.startswith(STORED_NUMBER) else cell


def matches(cells: pa.Array, pattern: str) -> Mask:
    """Which cells match the RE2 pattern in full, in any letter case."""
    return np.asarray(pc.match_substring_regex(cells, f"(?is)^(?:{pattern})$"), dtype=np.bool_)


def collect(rows: Iterable[Sequence[str]], separator: str | None) -> Grid:
    """Pack rows a batch at a time: as Python strings, they take ten times the memory."""
    chunks: list[list[pa.Array]] = []
    batch: list[Sequence[str]] = []
    row_numbers: list[int] = []
    widths: list[int] = []

    def pack() -> None:
        width = max([len(chunks), *map(len, batch)])
        check_shape(len(widths), width)
        packed_rows = len(widths) - len(batch)
        chunks.extend([pa.repeat("", packed_rows)] for _ in range(width - len(chunks)))
        for chunk, cells in zip_longest(chunks, zip_longest(*batch, fillvalue="")):
            text = pa.array(cells or [""] * len(batch), pa.string())
            chunk.append(pc.utf8_trim_whitespace(text))
        batch.clear()

    waiting_cells = 0
    for row_number, row in enumerate(rows, 1):
        if "".join(row).strip():
            batch.append(row)
            row_numbers.append(row_number)
            widths.append(len(row))
            waiting_cells += len(row)
            if waiting_cells > BATCH_CELLS:
                pack()
                waiting_cells = 0
    pack()
    columns = [pa.concat_arrays(chunks.pop(0)) for _ in range(len(chunks))]
    return Grid(columns, np.array(row_numbers, np.intp), np.array(widths, np.intp), separator)
