"""The committed pictures show what the code computes today."""

import runpy
from pathlib import Path

import matplotlib.pyplot as plt
import numpy as np
import pytest
from PIL import Image
from scipy.ndimage import maximum_filter

from clusterviz.layout.palette import CLUSTER_COLOURS, PAIR_COLOURS

ROOT = Path(__file__).parents[2]
SCRIPT = runpy.run_path(str(ROOT / "scripts" / "draw_assets.py"))
# Other releases of matplotlib move the margins a little. On a curve, this is a score of 0.02.
SLACK_PIXELS = 7


@pytest.fixture(scope="module")
def figures():
    plt.switch_backend("agg")
    return SCRIPT["draw_all"]()


def pixels(path):
    with Image.open(path) as picture:
        return np.asarray(picture.convert("RGB"), dtype=np.int32) @ [1 << 16, 1 << 8, 1]


def misplaced_colours(figure, name, folder):
    """The colours of curves, bars and items that one picture has where the other has not."""
    SCRIPT["save"](figure, folder / f"{name}.png")
    fresh, committed = pixels(folder / f"{name}.png"), pixels(ROOT / "assets" / f"{name}.png")
    assert fresh.shape == committed.shape
    marks = {
        colour: (fresh == int(colour[1:], 16), committed == int(colour[1:], 16))
        for colour in {*CLUSTER_COLOURS, *PAIR_COLOURS.values()}
    }
    drawn = {colour: pair for colour, pair in marks.items() if np.any(pair)}
    assert len(drawn) >= 3

    def strays(one, other):
        return (one & ~maximum_filter(other, 2 * SLACK_PIXELS + 1)).any()

    return {colour for colour, (a, b) in drawn.items() if strays(a, b) or strays(b, a)}


@pytest.mark.parametrize("name", ["gates-fig1", "gates-fig2", "pair-confusion"])
def test_the_script_redraws_the_committed_figure(figures, name, tmp_path):
    assert misplaced_colours(figures[name], name, tmp_path) == set(), "Run make assets."


def test_one_wrong_point_of_one_curve_is_noticed(figures, tmp_path):
    figure = figures["gates-fig2"]
    (curve,) = (line for line in figure.axes[0].lines if line.get_label() == "NMI")
    right = curve.get_ydata()
    curve.set_ydata(right + 0.05 * (np.arange(len(right)) == 15))
    try:
        assert curve.get_color() in misplaced_colours(figure, "gates-fig2", tmp_path)
    finally:
        curve.set_ydata(right)
