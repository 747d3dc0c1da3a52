import doctest

from tests.support.shell import ROOT


def test_the_examples_of_the_python_page_give_what_they_show():
    page = ROOT / "docs/python.md"

    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")

    assert (failed, tried > 0) == (0, True)
