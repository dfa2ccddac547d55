"""Finds the table among a file's titles, comments, totals and footers."""

from dataclasses import dataclass

import numpy as np

from gd_core.words import counted
from gd_ui.tables.cells import Kind, Kinds
from gd_ui.tables.errors import NoTable, quoted
from gd_ui.tables.grid import Grid, Indices, Mask, matches
from gd_ui.tables.header import Header, find_header

NO_NUMBERS = (
    "No columns of numbers were found. The table needs two, one for x and one for y, "
    "with units in the header rather than in the cells."
)
ONE_COLUMN = (
    "Only one column of numbers was found. The table needs two, one for x and one for y, "
    "separated by commas, semicolons, tabs or spaces. Dates, times and words do not count: "
    "turn them into numbers first, such as days since the start."
)
_TOTAL = r"(?:grand |sub-?)?totals?(?: (?:for|of) .*| ?\(.*\))?:?"
_STATISTIC = (
    rf"{_TOTAL}|(?:sum|mean|average|avg|median|std|st(?:d|andard)?\.? ?dev(?:iation)?|variance"
    r"|summe|gesamt|mittelwert|somme|moyenne|suma|promedio)\.?:?"
)
# These may be someone's name or a category, so one alone is not taken for a summary.
_POSSIBLE_STATISTIC = r"(?:min|max|minimum|maximum|count|range|sd|slope|intercept):?"


@dataclass(frozen=True)
class Layout:
    header: Header
    rows: Indices  # the grid's data rows
    columns: Indices  # the grid's columns of numbers
    notes: list[str]


def find_layout(grid: Grid, kinds: Kinds) -> Layout:
    """`kinds` has a row for each row of the grid, and a column for each column."""
    is_number, is_text = kinds >= Kind.EXACT, kinds == Kind.TEXT
    numbers_in_row = is_number.sum(axis=1)
    comment = matches(grid.columns[0], "#.*") & is_text[:, 0]
    if not (numbers_in_row[~comment] >= 2).any():
        comment[:] = False  # labels such as #1 and #2
    has_pair = ~comment & (numbers_in_row >= 2)
    if not has_pair.any():
        raise NoTable(ONE_COLUMN if is_number.any() else NO_NUMBERS)

    numeric = _numeric_columns(kinds[has_pair])
    has_text = np.asarray(is_text[:, numeric].any(axis=1))
    has_number = np.asarray(is_number[:, numeric].any(axis=1))
    clean = has_pair & ~has_text if (has_pair & ~has_text).any() else has_pair
    is_label = has_text & ~has_number & ((kinds[:, numeric] != Kind.EMPTY).sum(axis=1) >= 2)

    may_be_header = is_label & ~comment & (is_text[:, numeric].sum(axis=1) >= 2)
    start, stop = _longest_table(grid, clean, may_be_header, is_text[:, 0])
    clean_rows = start + np.flatnonzero(clean[start:stop])
    header = find_header(grid, kinds, numeric, is_label, start, clean_rows)
    body = np.arange(header.data_start, stop)

    after_gap = np.diff(grid.row_numbers, prepend=0) > 1
    tail = np.arange(clean_rows[-1] + 1, stop)
    is_prose = is_text[tail].any(axis=1) & ~has_number[tail]
    # A sentence can hold numbers, and spaces split it into cells.
    set_apart = np.logical_or.accumulate(after_gap[tail]) | (grid.separator == " ")
    is_prose |= set_apart & is_text[tail, numeric.argmax()]
    skipped = {
        "comment row": body[comment[body]],
        "total or summary row": _summary_rows(grid, is_text, body[has_number[body]]),
        "footer row": tail[is_prose],
    }
    notes = _skip_note(grid, "row", np.arange(header.top), " above the table") + header.notes
    for noun, rows in skipped.items():
        notes += _skip_note(grid, noun, np.intersect1d(rows, body, assume_unique=True))
        body = np.setdiff1d(body, rows, assume_unique=True)
    notes += _skip_note(grid, "row", np.arange(stop, len(kinds)), " below the table")
    if clean[:start].any() or clean[stop:].any():
        notes.append("There is more than one table. Only the longest was read.")

    columns = np.flatnonzero(numeric & is_number[body].any(axis=0))
    if len(columns) < 2:
        raise NoTable(ONE_COLUMN if len(columns) else NO_NUMBERS)
    return Layout(header, body, columns, notes)


def _numeric_columns(kinds: Kinds) -> Mask:
    numbers, texts = (kinds >= Kind.EXACT).sum(axis=0), (kinds == Kind.TEXT).sum(axis=0)
    return np.asarray((numbers > 0) & (numbers >= texts))


def _longest_table(grid: Grid, clean: Mask, is_label: Mask, named: Mask) -> tuple[int, int]:
    """The span of the longest table, where a new header below a blank row starts another."""
    positions = np.arange(len(clean))
    last_clean = np.maximum.accumulate(np.where(clean, positions, -1))
    blanks_above = grid.row_numbers - positions
    labels = np.flatnonzero(is_label & (last_clean >= 0))
    starts_table = blanks_above[labels] > blanks_above[last_clean[labels]]
    # Settings such as "Range,0,10" need no blank row between them and the first header.
    if labels.size and not is_label[: labels[0]].any():
        starts_table[0] |= named[: labels[0]].all()
    edges = np.unique([0, *(last_clean[labels[starts_table]] + 1), len(clean)])
    longest = np.add.reduceat(clean.astype(np.intp), edges[:-1]).argmax()
    is_last = not clean[edges[longest + 1] :].any()
    return int(edges[longest]), len(clean) if is_last else int(edges[longest + 1])


def _summary_rows(grid: Grid, is_text: Mask, rows: Indices) -> Indices:
    """Rows labelled as totals, and the run of rows labelled as statistics at the end."""
    total, statistic, possible = np.zeros((3, len(rows)), np.bool_)
    for index in np.flatnonzero(is_text[rows].any(axis=0)):
        labels = grid.columns[index].take(rows)
        is_statistic = matches(labels, _STATISTIC)
        # A column where such words are common holds categories, such as "average" or "total".
        if is_statistic[: len(rows) // 2].sum() <= len(rows) // 12:
            total |= matches(labels, _TOTAL)
            statistic |= is_statistic
            possible |= matches(labels, _POSSIBLE_STATISTIC)
    ending = np.logical_and.accumulate((statistic | possible)[::-1])[::-1]
    is_summary = (ending & statistic).any() or ending.sum() > 1
    return rows[total | (ending & is_summary)]


def _skip_note(grid: Grid, noun: str, rows: Indices, where: str = "") -> list[str]:
    if not rows.size:
        return []
    text = " ".join(filter(None, grid.row(rows[0])))
    first = f"row {grid.row_numbers[rows[0]]:,}: {quoted(text)}"
    return [f"Skipped {counted(len(rows), noun)}{where} ({'first is ' * (len(rows) > 1)}{first})."]
