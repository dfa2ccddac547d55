import pytest

from gd_ui.tables import TableError, read_table


@pytest.mark.parametrize(
    "text",
    [
        b"x = [1,2,3,4]\ny = [2,4,6,9.5]",
        b"x = np.array([1., 2, 3, 4])\r\ny = np.array([2, 4,\r\n   6, 9.5])\r\n",
        b"x: 1 2 3 4\r\ny: 2 4 6 9.5\r\n",
    ],
)
def test_lists_from_code(text):
    assert read_table(text, "pasted.txt").to_dict("list") == {
        "x": [1, 2, 3, 4],
        "y": [2, 4, 6, 9.5],
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"x = [1, 2, 3]\ny = [4, 5]", "3 values and the other has 2"),
        (b"20 43 63 26 53\n120 128 141 126 134", "across two rows"),
        (b"date,y\n2024-01-01,3\n2024-01-02,4\n", "Dates"),
    ],
)
def test_refusals(text, cause):
    with pytest.raises(TableError, match=cause):
        read_table(text, "pasted.txt")


@pytest.mark.parametrize(
    ("encoding", "names"),
    [("cp1251", ["Время", "Путь"]), ("cp1250", ["Šířka", "Zátěž ť"]), ("cp1252", ["año", "£ m³"])],
)
def test_windows_code_pages(encoding, names):
    table = read_table(f"{';'.join(names)}\n1,5;2\n2;3,5\n".encode(encoding), "data.csv")
    assert table.to_dict("list") == dict(zip(names, ([1.5, 2], [2, 3.5]), strict=True))
