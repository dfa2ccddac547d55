"""Splits a text file into cells."""

import csv
import io
import math
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import accumulate, chain, islice

import numpy as np
import pyarrow as pa
from charset_normalizer import from_bytes

from gd_ui.tables.cells import Kind, classify
from gd_ui.tables.errors import TableError
from gd_ui.tables.grid import Grid, collect
from gd_ui.tables.limits import MAX_ROW_CHARACTERS, MAX_ROWS, SPARE_ROWS, TOO_MANY_ROWS, TOO_WIDE

ENCODINGS = ["utf_8", "utf_16", "cp1252", "cp1250", "cp1251", "cp1253"]
# A table has too few words to tell code pages apart, and £ in one is Ł in the next. So the
# commonest wins unless its reading is this much messier.
WESTERN_LEAD = 0.3
# In order of preference. Commas come last because they also turn up inside numbers.
SEPARATORS = {"\t": "tabs", ";": "semicolons", "|": "vertical bars", " ": "spaces", ",": "commas"}
SAMPLE_LINES = 300


def read_delimited(data: bytes) -> Grid:
    # Blank lines are not rows, so this is only a quick refusal of the hopeless cases.
    if max(data.count(b"\n"), data.count(b"\r")) > 3 * MAX_ROWS:
        raise TableError(TOO_MANY_ROWS)
    encoding = _encoding(data)
    sample = _sample(_lines(data, encoding))
    separator = _choose_separator(sample)
    if separator == "," and _has_two_kinds_of_comma(sample):
        raise TableError(
            "Commas seem to be both inside the numbers and between them. "
            "Separate the columns with semicolons or tabs."
        )

    lines = _lines(data, encoding)
    is_aligned = separator == "\t" and _is_aligned_with_tabs(sample)
    if is_aligned:
        lines = ("\t".join(filter(str.strip, line.split("\t"))) for line in lines)
    elif separator == " ":
        lines = chain(map(_quote_spaced_names, islice(lines, SAMPLE_LINES)), lines)
    # Repeated tabs cannot mark an empty cell, so they need the same checks as spaces.
    grid = collect(_split(lines, separator), " " if is_aligned else separator)
    grid.notes.append(f"Columns are separated by {'runs of ' * is_aligned}{SEPARATORS[separator]}.")
    return grid


def _encoding(data: bytes) -> str:
    # Symbols are normal in a table, so readings are not judged by how much they look like prose.
    readings = from_bytes(data, cp_isolation=ENCODINGS, threshold=math.inf)
    best = max(
        readings,
        key=lambda reading: (
            reading.multi_byte_usage,
            WESTERN_LEAD * ("cp1252" in reading.could_be_from_charset) - reading.chaos,
        ),
        default=None,
    )
    if best is None or "\0" in str(best):
        raise TableError(
            "This file is not readable text: it holds binary data or is in an unusual encoding. "
            "Save the table as CSV UTF-8 or XLSX."
        )
    return best.encoding


def _lines(data: bytes, encoding: str) -> Iterator[str]:
    text = io.TextIOWrapper(io.BytesIO(data), encoding, errors="replace")
    return (line.strip("\ufeff\x1a") for line in text)


def _sample(lines: Iterable[str]) -> list[str]:
    """The first lines with a digit or a letter, leaving out comments where there is more."""
    filled = (line[:10_000].rstrip("\n") for line in lines if re.search(r"\w", line))
    head = list(islice(filled, SPARE_ROWS))
    plain = [line for line in head if not line.startswith("#")]
    sample = (plain if len(plain) > 1 else head)[:SAMPLE_LINES]
    sizes = accumulate(map(len, sample))
    return sample[: sum(size < 5 * MAX_ROW_CHARACTERS for size in sizes)]


def _choose_separator(sample: list[str]) -> str:
    """The separator that turns lines into rows of numbers, which is what the app needs."""
    counts = {separator: _numbers_per_line(sample, separator) for separator in SEPARATORS}
    # "1,2 500" splits either way, so a header such as "x,y" decides.
    if sample and re.fullmatch(r"[^\s\d,]+(?:,[^\s,]+)+", sample[0]):
        counts[" "] = []
    for wanted in (2, 1):
        scores = {mark: sum(count >= wanted for count in counts[mark]) for mark in SEPARATORS}
        if best := max(scores.values()):
            return next(mark for mark, score in scores.items() if 2 * score > best)
    return ","


def _numbers_per_line(sample: list[str], separator: str) -> list[int]:
    rows: list[list[str]] = []
    for line in sample:
        with suppress(TableError):
            rows.extend(row for row in _split([line], separator) if len(row) > 1)
    cells = [cell.strip() for row in rows for cell in row]
    is_number = iter(classify(pa.array(cells, pa.string())).kinds >= Kind.EXACT)
    counts = []
    for row in rows:
        numbers = np.fromiter(is_number, np.bool_, len(row))
        # A cell such as "2,room" shows that the spaces are only part of some text.
        torn = separator == " " and any(
            re.search(r"\d[,;]|[,;][-\d]", cell) and not number
            for cell, number in zip(row, numbers, strict=True)
        )
        counts.append(0 if torn else int(numbers.sum()))
    return counts


def _has_two_kinds_of_comma(sample: list[str]) -> bool:
    """Whether most lines are like "1,5, 2,5"."""
    spaced = [line for line in sample if re.fullmatch(r"[-\d.,]+(?: [-\d.,]+)+", line)]
    mixed = [line for line in spaced if ", " in line and re.search(r"\d,\d", line)]
    return 2 * len(mixed) > len(sample)


def _is_aligned_with_tabs(sample: list[str]) -> bool:
    """Whether repeated tabs line the columns up, rather than stand for empty cells."""
    rows = [line.rstrip().split("\t") for line in sample if "\t" in line.strip()]
    filled = {sum(bool(cell.strip()) for cell in row) for row in rows}
    return len(filled) == 1 and len({len(row) for row in rows}) > 1


def _quote_spaced_names(line: str) -> str:
    """Keep names such as "Time (s)" whole in a file that spaces separate."""
    if re.search(r"""["]|(?:^|\s)[-+.]?\d""", line):
        return line
    text = line.strip().removeprefix("#").strip()
    names = re.split(r"\s\s+|\t", text)
    if len(names) == 1:
        names = text.split() if text.startswith(("(", "[")) else re.split(r"\s(?![(\[])", text)
    return " ".join(f'"{name}"' for name in names) + "\n"


def _split(lines: Iterable[str], separator: str) -> Iterator[list[str]]:
    pending: list[str] = []  # the lines of the row being read: several, if a cell is quoted
    pending_size = 0

    def feed() -> Iterator[str]:
        nonlocal pending_size
        for line in lines:
            pending.append(line)
            pending_size += len(line)
            if pending_size > MAX_ROW_CHARACTERS:
                raise open_quote() if len(pending) > 1 else TableError(TOO_WIDE)
            yield line.replace("\t", " ").strip() if separator == " " else line

    def open_quote() -> TableError:
        return TableError(
            f'Line {reader.line_num - len(pending) + 1:,} opens a quotation mark (") that '
            "swallows the rows below it. Close or remove it."
        )

    mark = re.escape(separator)
    holds_number = re.compile(rf"^ *[-+.]?\d[\d.]*{mark}|{mark} *[-+.]?\d[\d.]*(?:{mark}|$)").search
    reader = csv.reader(feed(), delimiter=separator, skipinitialspace=True)
    for row in reader:
        if len(pending) > 1 and (
            separator == " " or any(holds_number(line.split('"')[0]) for line in pending[1:])
        ):
            raise open_quote()
        pending.clear()
        pending_size = 0
        yield row
