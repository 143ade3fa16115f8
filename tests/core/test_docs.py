"""The library's pages say what the code does."""

import doctest
import runpy
from pathlib import Path

from clusterviz import limits

ROOT = Path(__file__).parents[2]


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def test_the_page_of_measures_is_current():
    page = runpy.run_path(str(ROOT / "scripts" / "write_measures_doc.py"))["page"]()
    assert read("measures.md") == page, "Run: python scripts/write_measures_doc.py"


def test_the_examples_run():
    path = str(ROOT / "docs" / "library.md")
    failed, attempted = doctest.testfile(path, module_relative=False, encoding="utf-8")
    assert (failed, attempted > 20) == (0, True)


def test_every_limit_is_stated():
    stated = [limit for limit in vars(limits).values() if isinstance(limit, limits.Limit)]
    assert len(stated) > 10
    for limit in stated:
        assert f"| {limit.most:,} " in read("limits.md"), limit
