"""Scores that are fetched before an edit, and so show without waiting for the kernel."""

import pytest
from playwright.sync_api import expect

import clusterviz as cv
from tests.browser.data import kernel_comparison, labels, nine

# The kernel counts its replies, and sets edits aside until it is told to take them.
TAP = """
send, replies = ex.send, []
ex.send = lambda *a: replies.append(send(*a))
take, held = ex._take_edits, []
ex._take_edits = lambda *a: held.append(a)
"""
SLIDE = """(input, value) => {
    input.value = value;
    input.dispatchEvent(new Event("input"));
}"""


def wait_for_preview(lab):
    assert any(lab.value("replies") for _ in range(1000))
    lab.run("replies.clear()")


def release(lab):
    assert any(lab.value("len(held)") for _ in range(1000))
    lab.run("while held: take(*held.pop(0))")


def assert_not_waiting(widget):
    expect(widget.root).to_have_attribute("data-unconfirmed", "")
    assert widget.root.locator(".cv-scores").get_attribute("aria-busy") == "false"


def slid(shuffle, predicted="ABBCCAAAA"):
    ex = cv.explore(list("XXXYYYZZZ"), list(predicted))
    ex.shuffle = shuffle
    return pytest.approx(ex.comparison.scores())


@pytest.mark.parametrize("way", ["Undo", "Reset", "Split in two", "Merge into", "Ctrl+Z"])
def test_a_control_that_was_approached_shows_the_scores_that_the_kernel_confirms(lab, way):
    widget = lab.explore()
    widget.button("More").click()
    lab.run("ex.move(1, 'B'); ex.move(9, 'B')" + TAP)
    widget.assert_shows(nine("BBBCCAAAB"))
    before = widget.scores()
    if way == "Merge into":
        widget.control(way).focus()
        wait_for_preview(lab)
        widget.control(way).select_option(label="C")
    elif way == "Ctrl+Z":
        lab.page.keyboard.down("Control")
        wait_for_preview(lab)
        widget.press("z")
        lab.page.keyboard.up("Control")
    else:
        widget.button(way).hover()
        wait_for_preview(lab)
        widget.button(way).click()
    assert_not_waiting(widget)
    promised = widget.scores(), widget.pairs()
    assert promised[0] != before
    assert labels(lab) == "BBBCCAAAB"
    release(lab)
    widget.assert_shows(kernel_comparison(lab))
    assert (widget.scores(), widget.pairs()) == promised


def test_a_sliders_previews_last_for_its_drag_but_not_past_another_change(lab):
    widget = lab.explore()
    widget.score("nmi").locator(".cv-score-body").click()
    slider, formula = widget.control("Shuffle"), widget.root.locator(".cv-formula")
    lab.run("from clusterviz.widget import questions" + TAP)
    lab.run("patience, questions._PATIENCE_SECONDS = questions._PATIENCE_SECONDS, 60")
    slider.hover()
    wait_for_preview(lab)
    lab.run("questions._PATIENCE_SECONDS = patience")
    slider.evaluate(SLIDE, 0.57)
    assert widget.scores() == slid(0.57)
    release(lab)
    widget.settle()
    for value in (0.3, 1):
        slider.evaluate(SLIDE, value)
        assert_not_waiting(widget)
        assert widget.scores() == slid(value)
    expect(formula).to_have_attribute("data-pending", "")
    expect(formula.locator("math").first).to_be_visible()
    expect(widget.status).to_contain_text("waiting for the kernel")
    promised = widget.root.locator(".cv-score-change").all_inner_texts()
    release(lab)
    widget.settle()
    assert widget.root.locator(".cv-score-change").all_inner_texts() == promised

    lab.run("ex.predicted = list('AAABBBCCC')")
    widget.assert_shows(nine("AAABBBCCC"))
    slider.evaluate(SLIDE, 1)
    expect(widget.root.locator(".cv-scores")).to_have_attribute("aria-busy", "true")
    assert widget.scores()["fmi"] == 1
    release(lab)
    widget.settle()
    assert widget.scores() == slid(1, "AAABBBCCC")


def test_pointing_at_a_control_does_not_run_the_users_own_measure(lab):
    widget = lab.explore("cv.explore(measures=[lambda c: calls.append(c) or 0])", "calls = []")
    lab.run("calls.clear()" + TAP)
    widget.control("Shuffle").hover()
    wait_for_preview(lab)
    assert lab.value("len(calls)") == 0


def test_scores_do_not_stay_ahead_of_the_diagrams_when_the_kernel_is_silent(lab):
    widget = lab.explore()
    lab.run("ex.move(1, 'B')" + TAP)
    widget.assert_shows(nine("BBBCCAAAA"))
    widget.button("Undo").hover()
    wait_for_preview(lab)
    widget.button("Undo").click()
    assert widget.pairs()["tp"] == 5
    expect(widget.status).to_contain_text("busy or has stopped")
    assert widget.pairs()["tp"] == 7
    release(lab)
    widget.assert_shows(nine("ABBCCAAAA"))
