"""Picks the x and y columns, and accounts for every row that is left out."""

import base64
import zlib
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pandas as pd

from gd_ui.tables.errors import TableError, quoted
from gd_ui.tables.grid import Floats, Mask

TEXT_CELLS = "text_cells"


@dataclass(frozen=True)
class Pair:
    x: Floats
    y: Floats
    left_out: dict[str, int]  # reason -> rows, each row counted once


def describe_text_cells(is_text: Mask, example: str) -> dict[str, str]:
    """A column's entry in `attrs`, which pandas copies often and Arrow stores as JSON."""
    bits = zlib.compress(np.packbits(is_text).tobytes())
    return {"rows": base64.b64encode(bits).decode(), "example": quoted(example)}


def pick_pair(table: pd.DataFrame, x_name: str, y_name: str) -> Pair:
    """The rows of a table from `read_table` that have a number in both columns."""
    for name in (x_name, y_name):
        if name not in table.columns:
            raise TableError(f"There is no column of numbers named {quoted(name)}.")
    x, y = (table[name].to_numpy(np.float64) for name in (x_name, y_name))
    usable = np.ones(len(table), np.bool_)
    left_out: Counter[str] = Counter()
    for name, values in ((x_name, x), (y_name, y)):
        lost = usable & ~np.isfinite(values)
        usable &= ~lost
        if entry := table.attrs.get(TEXT_CELLS, {}).get(name):
            bits = np.frombuffer(zlib.decompress(base64.b64decode(entry["rows"])), np.uint8)
            is_text = np.isin(table.index, np.unpackbits(bits).nonzero())
            reason = f"{quoted(name)} is text and not a number, such as {entry['example']}"
            left_out[reason] += int((lost & is_text).sum())
            lost &= ~is_text
        left_out[f"{quoted(name)} is empty or marked as missing"] += int(lost.sum())
    if not usable.any():
        raise TableError(
            f"No row has a number in both {quoted(x_name)} and {quoted(y_name)}. "
            "Choose other columns."
        )
    return Pair(x[usable], y[usable], dict(+left_out))
