"""A student's work, from a drag to a mark."""

import json
import uuid
from contextlib import contextmanager

import nbformat
import pytest
from axe_playwright_python.sync_playwright import Axe
from nbformat.v4 import new_code_cell, new_markdown_cell
from playwright.sync_api import expect

import clusterviz as cv
from clusterviz import cli
from tests.browser.lab import Lab, write_notebook
from tests.browser.server import QUIET_JUPYTER, serve
from tests.browser.widget import Widget

TASK = """cv.Challenge(
    [0, 0, 1, 1], [5, 5, 5, 7], goal="ari == 1", prompt="Mend </script> it.",
    name="mend", answers="answers.json",
)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """The tour, and a teacher's notebook that lies beside the teacher's own solution."""
    folder = tmp_path_factory.mktemp("site")
    cells = [
        new_markdown_cell("# Week 1\n\nSee [the tour](00-tour.ipynb), and $x^2$."),
        new_code_cell(f"import clusterviz as cv\ntask = {TASK}\ntask"),
        new_code_cell("assert task.solved", metadata={"tags": ["check"]}),
        new_code_cell("task.move(2, 7)", metadata={"tags": ["solution"]}),
        new_code_cell("cv.plot.diagrams(task.comparison);", metadata={"tags": ["reveal"]}),
    ]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), folder / "week 1.ipynb")
    solution = json.dumps({"format": 1, "challenges": {"mend": {"labels": [1, 1, 2, 2]}}})
    (folder / "answers.json").write_text(solution)
    notebooks = [cli._lessons() / cli.TOUR, folder / "week 1.ipynb"]
    cli.main(["site", str(folder / "site"), *map(str, notebooks)])
    assert (folder / "answers.json").read_text() == solution
    return folder / "site"


@contextmanager
def visit(browser, site, name, **options):
    """Nothing may go wrong on the pages, or be loaded from outside the site."""
    faults = []
    with browser.new_context(**options) as context:
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("requestfailed", lambda request: faults.append(request.url))
        context.on(
            "request",
            lambda request: (
                request.url.startswith((site.as_uri(), "blob:", "data:"))
                or faults.append(request.url)
            ),
        )
        page = context.new_page()
        page.goto((site / name).as_uri())
        yield page
    assert not faults


def solve(page):
    task = Widget(page.locator(".clusterviz"))
    expect(task.root.locator("[data-solved]")).to_have_attribute("data-solved", "false")
    task.root.scroll_into_view_if_needed()
    task.drag(task.item(2), task.item(3))
    expect_solved(page)


def expect_solved(page):
    expect(page.locator("[data-solved]")).to_have_attribute("data-solved", "true")


def test_from_the_site_through_a_reload_and_a_download_to_a_mark(browser, site, tmp_path):
    handed_in = tmp_path / "student.json"
    with visit(browser, site, "index.html") as page:
        page.get_by_role("heading", name="Week 1").get_by_role("link").click()
        solve(page)
        page.reload()
        expect_solved(page)
        page.get_by_role("link", name="the tour", exact=True).click()
        expect(page.locator("[data-solved=false]")).to_have_count(2)
        page.get_by_role("link", name="Home").click()
        expect(page.locator("#answers")).to_contain_text("1 of 3 solved")
        with page.expect_download() as download:
            page.get_by_role("button", name="Download answers").first.click()
        download.value.save_as(handed_in)

    task = eval(TASK.replace('answers="answers.json",', ""))
    assert cv.mark([task, "fool_fmi"], tmp_path).solved == {"mend": (True,), "fool_fmi": (None,)}

    with visit(browser, site, "index.html") as page:
        page.get_by_label("Load a file").set_input_files(handed_in)
        expect(page.get_by_text("Answers loaded: 1")).to_be_visible()
        page.get_by_role("heading", name="Week 1").get_by_role("link").click()
        expect_solved(page)


@pytest.mark.parametrize("name", ["index.html", "00-tour.html", "week 1.html"])
def test_a_page_fits_a_phone_and_is_accessible(browser, site, name):
    with visit(browser, site, name, viewport={"width": 360, "height": 640}) as page:
        expect(page.locator(".stage:empty")).to_have_count(0)
        expect(page.locator("figure:visible")).to_have_count(0)
        page.locator("main details").evaluate_all("all => all.forEach(each => each.open = true)")
        expect(page.locator("figure:visible, math:visible")).to_have_count(2 * ("week" in name))
        assert page.evaluate("document.documentElement.scrollWidth") == 360
        results = Axe().run(page, options={"preload": False})
        assert not results.violations_count, results.generate_report()


def test_saved_work_is_there_after_jupyterlab_restarts(browser, tmp_path):
    @contextmanager
    def session():
        with (
            serve(tmp_path, "clusterviz", "lab", ".", "--", *QUIET_JUPYTER) as url,
            browser.new_context(viewport={"width": 1280, "height": 1100}) as context,
        ):
            lab = Lab(context.new_page())
            lab.open(f"{url}/lab/workspaces/{uuid.uuid4().hex}/tree/work.ipynb")
            yield lab

    code = f"import clusterviz as cv\ntask = {TASK}\ntask"
    write_notebook(tmp_path / "work.ipynb", code)
    with session() as lab:
        lab.run_cell(code)
        solve(lab.page)
        lab.command("docmanager:save")
    with session() as lab:
        expect_solved(lab.page)
        lab.run_cell(code)
        assert lab.value("task.solved")
        expect_solved(lab.page)
