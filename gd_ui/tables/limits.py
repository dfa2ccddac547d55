"""Size limits, chosen so that any accepted file fits a small server's memory."""

from gd_ui.tables.errors import TableError

MEGABYTE = 1024 * 1024
MAX_BYTES = 25 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 1_000
MAX_CELLS = 5_000_000
MAX_ROW_CHARACTERS = 100_000
MAX_UNPACKED_BYTES = 100 * MEGABYTE
MAX_WORKBOOK_CELLS = 2_500_000
# Titles, headers and footers do not count as data, but are only told apart after loading.
SPARE_ROWS = 1_000

TOO_MANY_ROWS = f"The table has more than {MAX_ROWS:,} rows. Keep a sample of them and try again."
TOO_WIDE = (
    f"A row has more than {MAX_COLUMNS:,} columns or {MAX_ROW_CHARACTERS:,} characters. "
    "Keep the columns you need, with one data point in each row."
)


def check_shape(rows: int, columns: int) -> None:
    if rows > MAX_ROWS + SPARE_ROWS:
        raise TableError(TOO_MANY_ROWS)
    if columns > MAX_COLUMNS:
        raise TableError(TOO_WIDE)
    if (rows - SPARE_ROWS) * columns > MAX_CELLS:
        raise TableError(
            f"The table has more than {MAX_CELLS:,} cells. Delete the columns you do not need."
        )
