"""Themes and accessibility."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CALLS = [
    "cv.explore()",
    "cv.explore(scenario='skew')",
    "cv.explore(scenario='overlap')",
    "cv.explore(np.arange(300) % 3, np.arange(300) % 2 - 1, noise=-1, points=np.eye(300, 2))",
    "cv.landscape()",
    "cv.challenge('fool_nmi')",
]


def serious_violations(page):
    found = Axe().run(page, context=".clusterviz").response["violations"]
    return [
        (violation["id"], node["target"], node["failureSummary"])
        for violation in found
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]


@pytest.fixture
def themed(lab, request):
    lab.set_theme(request.param)
    yield request.param.lower()
    lab.set_theme("Light")


@pytest.mark.parametrize("themed", ["Light", "Dark"], indirect=True)
def test_axe_finds_nothing_serious_in_any_panel(lab, themed):
    for call in CALLS:
        widget = lab.explore(call)
        expect(widget.root).to_have_attribute("data-theme", themed)
        widget.control("To cluster").select_option(label="a new cluster")
        widget.open_menu()
        if call == CALLS[0]:
            widget.button("Keys").click()
            widget.settle()
            assert serious_violations(lab.page) == []
        widget.root.locator("[data-measure]").first.click()
        for tab in widget.root.get_by_role("tab").all():
            tab.click()
            widget.settle()
            assert serious_violations(lab.page) == [], (call, tab.text_content())


def test_an_open_explorer_follows_a_change_of_theme(lab):
    widget = lab.explore()
    for theme in ("Dark", "Light"):
        lab.set_theme(theme)
        expect(widget.root).to_have_attribute("data-theme", theme.lower())
