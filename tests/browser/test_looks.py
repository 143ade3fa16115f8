"""Themes and accessibility."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

import clusterviz as cv

CALLS = [
    "cv.explore()",
    "cv.explore(scenario='skew')",
    "cv.explore(scenario='overlap')",
    "cv.explore(np.arange(300) % 3, np.arange(300) % 2 - 1, noise=-1, points=np.eye(300, 2))",
    "cv.landscape()",
    "cv.challenge('fool_nmi')",
]
# A theme changes only colours, so the dark one needs only the rules that read them.
AUDIT = """async root => {
    const found = [];
    for (const [theme, runOnly] of [["dark", ["cat.color"]], ["light", undefined]]) {
        root.dataset.theme = theme;
        await Promise.allSettled(root.getAnimations({ subtree: true }).map(a => a.finished));
        const { violations } = await axe.run(root, { runOnly, resultTypes: ["violations"] });
        for (const { id, impact, nodes } of violations) {
            if (impact !== "serious" && impact !== "critical") continue;
            found.push(...nodes.map(node => [theme, id, node.target, node.failureSummary]));
        }
    }
    return found;
}"""


@pytest.fixture(scope="module")
def _axe(shared_lab):
    shared_lab.page.evaluate(Axe().axe_script)


@pytest.mark.usefixtures("_axe")
@pytest.mark.parametrize("call", CALLS)
def test_axe_finds_nothing_serious_in_any_panel_or_theme(lab, call):
    widget = lab.explore(call)
    widget.control("To cluster").select_option(label="a new cluster")
    widget.open_menu()
    if call == CALLS[0]:
        widget.button("Keys").click()
        widget.settle()
        assert widget.root.evaluate(AUDIT) == []
    widget.root.locator("[data-measure]").first.click()
    for tab in widget.root.get_by_role("tab").all():
        tab.click()
        widget.settle()
        assert widget.root.evaluate(AUDIT) == [], tab.text_content()


def test_the_audit_notices_a_fault_of_one_theme(show):
    widget = show(cv.explore(panels=["scores"]))
    widget.page.evaluate(Axe().axe_script)
    widget.page.add_style_tag(content="[data-theme=dark] .cv-score-value { color: #333 }")
    assert {(theme, rule) for theme, rule, *_ in widget.root.evaluate(AUDIT)} == {
        ("dark", "color-contrast")
    }


def test_an_open_explorer_follows_a_change_of_theme(lab):
    widget = lab.explore()
    for theme in ("Dark", "Light"):
        lab.set_theme(theme)
        expect(widget.root).to_have_attribute("data-theme", theme.lower())
