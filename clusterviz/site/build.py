"""Run the notebooks, and write a page for each and an index."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import quote

import nbformat
from jinja2 import Environment, PackageLoader, StrictUndefined
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from clusterviz.site.folder import check_free, write_site
from clusterviz.site.lesson import Fold, Lesson
from clusterviz.site.running import SiteError, run
from clusterviz.teaching.handout import for_students
from clusterviz.widget import explore
from clusterviz.widget.adapter import sections_of
from clusterviz.widget.bundle import built, script


def build_site(folder: Path, paths: Sequence[Path], *, is_course: bool, is_handout: bool) -> None:
    """The course runs in an empty folder, and a teacher's notebook beside its data."""
    _check_names(paths)
    copies = {path: _students_copy(path, is_handout) for path in paths}
    site = {f"notebooks/{path.name}": content for path, content in copies.items()}
    check_free(folder, ["index.html", *site, *(f"{path.stem}.html" for path in paths)])
    folder.mkdir(parents=True, exist_ok=True)

    pages = {path.name: quote(f"{path.stem}.html") for path in paths}
    lessons = []
    for path, content in copies.items():
        print(f"Running {path.name}", flush=True)
        notebook = nbformat.reads(content.decode(), as_version=4)
        with TemporaryDirectory() as empty:
            cells = run(notebook, path.name, Path(empty) if is_course else path.parent)
        lessons.append(Lesson(path, cells, pages))
        if any(each["is_unnamed"] for each in lessons[-1].explorers):
            print("  A challenge has no name=, so students' answers to it will not be kept.")
    write_site(folder, site | _pages(lessons, is_course) | _assets(lessons))


def _check_names(paths: Sequence[Path]) -> None:
    taken = {"index"}
    for path in paths:
        if path.stem.casefold() in taken:
            raise SiteError(f"The site already has a page {path.stem}.html. Rename {path}.")
        taken.add(path.stem.casefold())


def _students_copy(path: Path, is_handout: bool) -> bytes:
    if not path.is_file():
        raise SiteError(f"There is no notebook {path}.")
    try:
        return for_students(path.read_bytes(), is_handout)
    except (ValueError, LookupError, TypeError):
        raise SiteError(f"{path} is damaged, or is not a Jupyter notebook.") from None


def _pages(lessons: list[Lesson], is_course: bool) -> dict[str, bytes]:
    templates = Environment(
        loader=PackageLoader("clusterviz.site"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["python"] = lambda code: highlight(code, PythonLexer(), HtmlFormatter())
    templates.tests["fold"] = lambda part: isinstance(part, Fold)
    templates.globals.update(lessons=lessons, is_course=is_course)
    taster = sections_of(explore(panels=["diagrams", "scores"])) if is_course else None
    pages = {"index": templates.get_template("index.html").render(taster=taster)}
    for lesson in lessons:
        pages[lesson.name] = templates.get_template("lesson.html").render(lesson=lesson)
    return {f"{name}.html": html.encode() for name, html in pages.items()}


def _assets(lessons: list[Lesson]) -> dict[str, bytes]:
    return {
        "site.js": (script() + built("site.js")).encode(),
        "site.css": built("site.css").encode(),
        **{each.path: each.content for lesson in lessons for each in lesson.shown("picture")},
    }
