import io

import pytest
from openpyxl import Workbook


@pytest.fixture
def workbook():
    """Write an XLSX file: each keyword is a sheet's name and its rows."""

    def write(edit=None, **sheets):
        book = Workbook()
        book.remove(book.active)
        for name, rows in sheets.items():
            sheet = book.create_sheet(name)
            for row in rows:
                sheet.append(row)
        if edit:
            edit(book)
        output = io.BytesIO()
        book.save(output)
        return output.getvalue()

    return write
