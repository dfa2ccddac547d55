import doctest
from pathlib import Path


def test_the_examples_in_the_manual_are_true():
    manual = Path(__file__).parents[2] / "docs" / "gd_core.md"
    failed, tried = doctest.testfile(str(manual), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
