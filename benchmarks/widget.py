"""From an edit to painted scores, in real JupyterLab."""

from __future__ import annotations

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, quantiles

from playwright.sync_api import expect

from benchmarks.harness import Row, check_agreement, ratio_row
from tests.browser.lab import Lab, jupyterlab, write_notebook
from tests.browser.server import chromium

ROOT = Path(__file__).parents[1]
EDITS, PEER_EDITS = 40, 10
DELAY = 0.2
SETUP = f"""
import sys, time
sys.path.insert(0, {str(ROOT)!r})
from benchmarks.harness import labels
from benchmarks.widget_peers import Echo, matplotlib_slider
"""


def rows() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as name, chromium() as browser:
        write_notebook(Path(name) / "race.ipynb", "", "", "")
        screen = {"width": 1280, "height": 1700}
        with (
            jupyterlab(Path(name), browser) as open_notebook,
            open_notebook("race.ipynb", viewport=screen) as lab,
        ):
            lab.page.add_script_tag(path=ROOT / "benchmarks/widget.js")
            lab.run(SETUP)
            yield from edit_to_paint(lab, 9, 3, target=8)
            yield from edit_to_paint(lab, 1024, 32, target=8)
            yield from edit_to_paint(lab, 100_000, 200, target=25)
            yield previewed_drop(lab)


def typical(times: list[float]) -> float:
    """The mean of the middle half. A median would jump by whole frames."""
    low, _, high = quantiles(times)
    return mean(time for time in times if low <= time <= high)


def edit_to_paint(lab: Lab, n_items: int, n_clusters: int, target: float) -> Iterator[Row]:
    is_large = n_items > 10_000
    setup = f"""
reference, predicted = labels({n_items}, {n_clusters})
reference[0] = predicted[0] = 0
points = np.random.default_rng(0).normal(size=({n_clusters}, 2))[reference] * 9
points += np.random.default_rng(1).normal(size=points.shape)
"""
    widget = lab.explore(
        f"cv.explore(reference, predicted, points={'points' * is_large or None})", setup
    )
    echo = lab.run_cell("Echo()", index=1).locator(".echo")
    call = f"matplotlib_slider(reference, predicted, points, with_clusim={not is_large})"
    box = lab.run_cell(f"peer = {call}; peer", index=2).locator(".widget-vbox")
    box.locator("img").wait_for()

    ours, bare, theirs = [], [], []
    for edit in range(1, EDITS + 1):
        ours.append(widget.root.evaluate("(root, to) => stopwatch.explorer(root, to)", edit % 2))
        bare.append(echo.evaluate("button => stopwatch.echo(button)"))
        if edit <= PEER_EDITS:
            theirs.append(box.evaluate("(box, to) => stopwatch.slider(box, to)", edit % 2))
            answers, shown = (
                lab.value("{k: float(v) for k, v in peer.scores.items()}"),
                widget.scores(),
            )
            check_agreement("the explorer", [shown[key] for key in answers], list(answers.values()))

    previewed, bare_again = [], []
    for edit in range(1, 0 if is_large else EDITS + 1):
        previewed.append(
            widget.root.evaluate("(r, to) => stopwatch.explorer(r, to, true)", edit % 2)
        )
        widget.settle()
        bare_again.append(echo.evaluate("button => stopwatch.echo(button)"))

    work = f"Edit to painted scores, {n_items:,} items"
    peer = "matplotlib in an `Output`, with scikit-learn" + ("" if is_large else " and clusim")
    yield ratio_row(work, peer, typical(ours), typical(theirs), target)
    if not is_large:
        peer = "A bare widget round trip"
        yield ratio_row(work, peer, typical(ours), typical(bare), 0.67)
        work = f"The same with the dropdown opened first, {n_items:,} items"
        yield ratio_row(work, peer, typical(previewed), typical(bare_again), 0.67)


def previewed_drop(lab: Lab) -> Row:
    widget = lab.explore()
    lab.run(f"send = ex._send; ex._send = lambda *a, **k: (time.sleep({DELAY}), send(*a, **k))")
    frames = []
    for cluster in "BA" * 5:
        widget.carry(widget.item(1), widget.cluster(cluster))
        expect(widget.root.locator("[data-measure=nmi][data-preview]")).to_be_visible()
        widget.root.evaluate("root => stopwatch.framesAfterDrop(root)")
        lab.page.mouse.up()
        frames.append(lab.page.evaluate("stopwatch.frames"))
        promised = widget.scores()
        widget.settle()
        check_agreement("a preview", list(promised.values()), list(widget.scores().values()))
    return {
        "Work": f"Drop to painted scores after a preview, replies delayed by {DELAY * 1000:.0f} ms",
        "Peer": "The display",
        "Ours": f"frame {max(frames)}",
        "Theirs": "frame 1",
        "Faster by": "",
        "Target": "the next frame" + ("" if max(frames) == 1 else " (missed)"),
    }
