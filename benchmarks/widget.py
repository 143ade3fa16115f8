"""From an edit to painted scores, in real JupyterLab."""

from __future__ import annotations

import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import mean, quantiles

from playwright.sync_api import Locator, expect

from benchmarks.harness import Row, check_agreement, ratio_row
from tests.browser.lab import Lab, jupyterlab, write_notebook
from tests.browser.server import chromium
from tests.browser.widget import Widget

ROOT = Path(__file__).parents[1]
EDITS, PEER_EDITS, ROUNDS = 40, 10, 20
BARE, BARE_TARGET = "A bare widget round trip", 0.67
TIME_EDIT = "(control, value) => stopwatch.explorer(control, value)"
TIME_ECHO = "button => stopwatch.echo(button)"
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
        ours.append(widget.control("To cluster").evaluate(TIME_EDIT, edit % 2))
        bare.append(echo.evaluate(TIME_ECHO))
        if edit <= PEER_EDITS:
            theirs.append(box.evaluate("(box, to) => stopwatch.slider(box, to)", edit % 2))
            answers, shown = (
                lab.value("{k: float(v) for k, v in peer.scores.items()}"),
                widget.scores(),
            )
            check_agreement("the explorer", [shown[key] for key in answers], list(answers.values()))

    work = f"An edit with no preview, {n_items:,} items"
    peer = "matplotlib in an `Output`, with scikit-learn" + ("" if is_large else " and clusim")
    yield ratio_row(work, peer, typical(ours), typical(theirs), target)
    if not is_large:
        yield ratio_row(work, BARE, typical(ours), typical(bare), BARE_TARGET)
        yield from each_control(widget, echo, n_items)


def each_control(widget: Widget, echo: Locator, n_items: int) -> Iterator[Row]:
    """Edits as a person makes them, who points at a slider or a button, and opens a dropdown."""
    widget.button("More").click()
    undo = widget.button("Undo")
    controls = {
        "The Move dropdown": (widget.control("To cluster"), 1, Locator.focus),
        "The Shuffle slider": (widget.control("Shuffle"), 0.8, Locator.hover),
        "A merge": (widget.control("Merge into"), 1, Locator.focus),
    }
    times: defaultdict[str, list[float]] = defaultdict(list)

    def use(work: str, control: Locator, value: object, approach: Callable[..., None]) -> None:
        approach(control)
        times[work].append(control.evaluate(TIME_EDIT, value))
        promised = widget.scores()
        widget.settle()
        check_agreement(work, list(promised.values()), list(widget.scores().values()))

    bare = []
    for _ in range(ROUNDS):
        for work, how in controls.items():
            use(work, *how)
            use("Undo", undo, None, Locator.hover)
            echo.hover()
            bare.append(echo.evaluate(TIME_ECHO))
    for work, ours in times.items():
        work = f"{work}, {n_items:,} items"
        yield ratio_row(work, BARE, typical(ours), typical(bare), BARE_TARGET)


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
