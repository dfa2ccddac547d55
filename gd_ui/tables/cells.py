"""Tells numbers, as people write them, from missing values and text."""

from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from gd_ui.tables.grid import STORED_NUMBER, Indices, matches

Kinds = NDArray[np.int8]


class Kind(IntEnum):
    EMPTY = 0
    MISSING = 1
    TEXT = 2
    # The rest are numbers.
    EXACT = 3  # 12, or a number stored in a workbook
    POINT = 4  # 1.5 or 1,234,567: only a decimal point makes sense of it
    COMMA = 5  # 1,5 or 1.234.567
    UNSURE_POINT = 6  # 1.234
    UNSURE_COMMA = 7  # 1,234


_GROUPED = r"[1-9]\d{0,2}(?:[ ']\d{3})+"
_WHOLE_WITH_COMMAS = r"[1-9]\d{0,2}(?:,\d\d)*(?:,\d{3})+"  # 12,34,567 is Indian grouping
_WHOLE_WITH_POINTS = r"[1-9]\d{0,2}(?:\.\d{3})+"
_EXPONENT = r"(?:e[+-]?\d+)?"
# The first pattern that fits decides.
_PATTERNS = {
    Kind.EXACT: rf"[+-]?(?:\d+|{_GROUPED}){_EXPONENT}|{STORED_NUMBER}-?\d+\.?\d*{_EXPONENT}",
    Kind.UNSURE_POINT: r"[+-]?[1-9]\d{0,2}\.\d{3}",
    Kind.UNSURE_COMMA: r"[+-]?[1-9]\d{0,2},\d{3}",
    Kind.POINT: (
        rf"[+-]?(?:(?:\d+\.\d*|\.\d+){_EXPONENT}|(?:{_GROUPED}|{_WHOLE_WITH_COMMAS})(?:\.\d+)?)"
    ),
    Kind.COMMA: rf"[+-]?(?:\d*,\d+{_EXPONENT}|(?:{_GROUPED}|{_WHOLE_WITH_POINTS})(?:,\d+)?)",
    Kind.MISSING: (
        r"[-–—?*._: ]+|n\.?/?[ad]\.?|[+-]?nan|<na>|null|none|nil|missing|unknown|no data|\\n"
        r"|#(?:n/a|nv|div/0!|value!|ref!|num!|name\?|null!)"
    ),
}

_LONGEST_NUMBER = 64  # bytes; rewriting long remarks as well would only cost memory
_CURRENCY = r"(?:(?:US|[ACR])?\p{Sc}|USD|EUR|GBP|CHF|INR|kr\.?|zł)"
_REWRITES = [
    (r"\p{Zs}", " "),
    ("[−–]", "-"),
    ("’", "'"),
    (rf"^([-+(]?) ?{_CURRENCY} ?| ?(?:{_CURRENCY}|%)(\)?)$", r"\1\2"),
    (r"^\(([\d.,' ]+)\)$|^([\d.,' ]+)-$", r"-\1\2"),  # accountants' negatives
]


@dataclass(frozen=True)
class Cells:
    """One column, classified."""

    kinds: Kinds
    bare: pa.Array  # numbers without their currency and percent signs
    has_euros: bool

    def take(self, rows: Indices) -> "Cells":
        return Cells(self.kinds[rows], self.bare.take(rows), self.has_euros)


def classify(text: pa.Array) -> Cells:
    bare = _undecorate(text)
    kinds = np.where(np.asarray(pc.equal(text, "")), Kind.EMPTY, Kind.TEXT).astype(np.int8)
    for kind, pattern in _PATTERNS.items():
        undecided = np.flatnonzero(kinds == Kind.TEXT)
        kinds[undecided[matches(bare.take(undecided), pattern)]] = kind
    return Cells(kinds, bare, bool(pc.any(pc.ends_with(text, "€")).as_py()))


def _undecorate(text: pa.Array) -> pa.Array:
    decorated = ~matches(text, rf"{STORED_NUMBER}?[+-]?[\d.,]*{_EXPONENT}|[^\p{{Nd}}\p{{Sc}}]*")
    decorated &= np.asarray(pc.binary_length(text)) <= _LONGEST_NUMBER
    if not decorated.any():
        return text
    cells = text.filter(decorated)
    # NFKC for full-width digits only: it would also turn 10² into 102.
    full_width = matches(cells, r"[０-９．，－＋\d.,+-]+")
    cells = pc.if_else(full_width, pc.utf8_normalize(cells, "NFKC"), cells)
    for pattern, replacement in _REWRITES:
        cells = pc.replace_substring_regex(cells, pattern, replacement)
    return pc.replace_with_mask(text, pa.array(decorated), cells)
