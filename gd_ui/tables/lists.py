"""Turns two lists, as they stand in a student's code, into a table."""

import re

from gd_ui.tables.errors import TableError

LONGEST = 1_000_000  # bytes; nobody types more
_LIST = re.compile(
    rb"\s*+(?P<name>\w{1,60})\s*+[=:]\s*+"
    rb"(?:(?:np\.|numpy\.)?(?:array\()?\[(?P<bracketed>[^\[\]]*)\]\)?"
    rb"|(?P<spaced>[-+.\deE \t\r]++$))",
    re.MULTILINE,
)


def lists_as_csv(data: bytes) -> bytes | None:
    """The table, if the text is just `x = [1, 2]` and `y = [3, 4]`, or the same with spaces."""
    first = _LIST.match(data) if len(data) <= LONGEST else None
    second = first and _LIST.match(data, first.end())
    if not first or not second or data[second.end() :].strip():
        return None
    xs, ys = (
        (m["bracketed"] or m["spaced"] or b"").replace(b",", b" ").split() for m in (first, second)
    )
    if len(xs) != len(ys):
        raise TableError(f"One list has {len(xs):,} values and the other has {len(ys):,}.")
    return b"\n".join(map(b",".join, [(first["name"], second["name"]), *zip(xs, ys, strict=True)]))
