"""What `clusterviz site` writes, and refuses. tests/browser/test_course.py uses the pages."""

from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_output

from clusterviz import cli
from clusterviz.site.folder import write_site
from clusterviz.site.kernel import WIDGET
from clusterviz.site.lesson import Lesson


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write(name, *cells):
    nbformat.write(nbformat.v4.new_notebook(cells=list(cells)), name)


def tagged(cell, tag):
    cell.metadata.tags = [tag]
    return cell


def test_a_handout_has_no_solution_in_any_file_and_output_stays_text():
    Path("data.txt").write_text("<b>beside the notebook")
    write(
        "week.ipynb",
        new_code_cell("print(open('data.txt').read())"),
        tagged(new_markdown_cell("The secret."), "solution"),
    )
    cli.main(["site", "out", "--no-solutions", "week.ipynb"])
    assert "&lt;b&gt;beside the notebook" in Path("out/week.html").read_text("utf-8")
    assert Path("out/notebooks/week.ipynb").is_file()
    for file in filter(Path.is_file, Path("out").rglob("*")):
        assert b"The secret" not in file.read_bytes()


def test_a_failing_cell_is_named_and_nothing_is_written():
    write("week.ipynb", new_markdown_cell("# Week"), new_code_cell("1 / 0"))
    with pytest.raises(SystemExit, match=r"(?s)Cell 2 of week.ipynb failed.*ZeroDivisionError"):
        cli.main(["site", "out", "week.ipynb"])
    assert not list(Path("out").iterdir())


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["week.ipynb"], "folder first"),
        (["out", "absent.ipynb"], "no notebook absent.ipynb"),
        (["out", "week.html"], "not a Jupyter notebook"),
        (["out", "week.ipynb", "week.ipynb"], "already has a page"),
        (["out", "index.ipynb"], "already has a page"),
        ([".", "week.ipynb"], "would replace .*week.html"),
    ],
)
def test_a_mistake_is_named_and_loses_nothing(arguments, message):
    write("week.ipynb")
    Path("week.html").write_text("mine")
    with pytest.raises(SystemExit, match=message):
        cli.main(["site", *arguments])
    assert Path("week.html").read_text() == "mine"


def test_a_second_build_removes_only_what_the_first_wrote(tmp_path):
    (tmp_path / "mine.html").write_text("mine")
    write_site(tmp_path, {"old.html": b"", "index.html": b"first"})
    write_site(tmp_path, {"index.html": b"second"})
    pages = {path.name: path.read_text() for path in tmp_path.glob("*.html")}
    assert pages == {"mine.html": "mine", "index.html": "second"}


def test_a_notebook_is_arranged_by_its_headings_and_tags():
    printed = new_output("stream", name="stdout", text="\r[##..] 50%\n0.24\n")
    cells = [
        new_markdown_cell(
            '# 3. Title\n\n**25 minutes.** Hello. <span class="notebook-only">Run it.</span>'
        ),
        new_markdown_cell("## Why?\n\n**Predict.** See [this](a.ipynb#Why?)."),
        tagged(new_code_cell("print(x)", outputs=[printed]), "reveal"),
        tagged(
            new_markdown_cell("<details><summary>Well?</summary>\n\nSo.\n\n</details>"), "reveal"
        ),
        tagged(new_markdown_cell("Another."), "reveal"),
    ]
    lesson = Lesson(Path("a.ipynb"), cells, {"a.ipynb": "a.html"})
    assert (lesson.number, lesson.title, lesson.minutes) == ("3", "Title", "25")
    assert (lesson.opening, list(lesson.sections)) == ("Hello.", ["Why?"])
    _, question, first, second = lesson.parts
    assert 'class="callout predict"' in question.html
    assert 'href="a.html#Why?"' in question.html
    assert (first.summary, len(first.cells), len(second.cells)) == ("Well?", 2, 1)
    assert list(lesson.shown("text")) == ["0.24"]


def test_an_explorer_unfolds_apart_from_its_explanation():
    shown = new_output("display_data", {WIDGET: {"explorers": []}})
    cells = [new_code_cell("ex", outputs=[shown]), new_markdown_cell("Because.")]
    lesson = Lesson(Path("a.ipynb"), [tagged(c, "reveal") for c in cells], {"a.ipynb": "a.html"})
    assert ["explorer" in fold.summary for fold in lesson.parts] == [True, False]
