import re

import matplotlib.pyplot as plt
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.collections import EllipseCollection, PolyCollection, QuadMesh

import clusterviz as cv
from clusterviz.plot.text import literals
from tests.plot.drawn import compared, texts

AWKWARD = ["$\\bad{$", "<b>x</b>", "_hidden", "🚀", "x" * 200, "two\nlines"]
AS_DRAWN = ["$\\bad{$", "<b>x</b>", "_hidden", "U+1F680", "x…x", "two lines"]
OF_A_COMPARISON = [cv.plot.diagram, cv.plot.item_scores, cv.plot.contingency, cv.plot.flow]


def tick_names(labels):
    return [label.get_text() for label in labels]


def grid_of(ax):
    shape = len(ax.get_yticks()), len(ax.get_xticks())
    return ax.findobj(QuadMesh)[0].get_array().filled(0).reshape(shape)


@pytest.mark.parametrize("draw", [*OF_A_COMPARISON, cv.plot.pair_matrix])
def test_draws_on_the_given_axes_and_opens_no_other_figure(draw):
    figure, (ax, other) = plt.subplots(1, 2)
    assert draw(compared("fair"), ax=ax) is ax
    assert "Predicted" in texts(ax)
    assert not other.has_data()
    assert plt.get_fignums() == [figure.number]


@pytest.mark.parametrize("draw", OF_A_COMPARISON)
def test_names_of_clusters_and_items_stay_text(draw):
    for name, drawn in zip(AWKWARD, AS_DRAWN, strict=True):
        labels = {name: name, "other": name}
        assert any(drawn in text for text in texts(draw(cv.compare(labels, labels))))


def test_names_of_runs_and_measures_stay_text():
    def named(name):
        def measure(comparison):
            return 0.5

        measure.__name__ = name
        return measure

    measures = [named(name) for name in AWKWARD]
    for ax in (
        cv.compare_many([0, 1], dict.fromkeys(AWKWARD, (0, 1))).plot(),
        cv.compare_many([0, 1], {1: [0, 1], 2: [0, 0]}, measures=measures).plot(),
        cv.experiments.matching(measures=measures).plot(),
        compared("fair").plot(measures=measures),
    ):
        shown = "\n".join(texts(ax))
        assert all(drawn in shown for drawn in AS_DRAWN)


def test_the_pair_matrix_puts_each_count_under_its_name():
    shown = texts(cv.plot.pair_matrix(compared("fair")))
    counts = {text[:2]: shown[i + 1] for i, text in enumerate(shown) if text[:2].isupper()}
    assert counts == {"TP": "5", "FN": "4", "FP": "7", "TN": "20"}
    assert "36 pairs" in shown


def test_the_contingency_table_has_its_matches_on_the_diagonal():
    ax = cv.plot.contingency(compared("fair"))
    assert tick_names(ax.get_yticklabels()) == ["X", "Y", "Z"]
    assert tick_names(ax.get_xticklabels()) == ["B", "C", "A"]
    assert grid_of(ax).tolist() == [[2, 0, 1], [0, 2, 1], [0, 0, 3]]


def test_small_clusters_and_unassigned_items_are_pooled_and_none_is_lost():
    items = np.arange(100_000)
    ax = cv.plot.contingency(cv.compare(items // 2, np.where(items < 50, -1, items), noise=-1))
    assert tick_names(ax.get_yticklabels())[-1] == "49,969 others"
    assert tick_names(ax.get_xticklabels())[-2:] == ["99,919 others", "unassigned"]
    assert grid_of(ax).sum() == 100_000
    assert grid_of(ax)[:, -1].sum() == 50


def test_a_prediction_that_assigns_nothing_can_be_drawn():
    comparison = cv.compare([0, 0, 1], [None] * 3)
    for draw in OF_A_COMPARISON:
        assert "unassigned" in texts(draw(comparison))


def test_a_ribbon_is_as_wide_as_its_share_of_the_items():
    (ribbons,) = cv.plot.flow(compared("fair")).findobj(PolyCollection)
    starts = [
        path.vertices[path.vertices[:, 0] == path.vertices[0, 0]] for path in ribbons.get_paths()
    ]
    assert [9 * np.ptp(start[:, 1]) for start in starts] == pytest.approx([2, 1, 2, 1, 3])


def test_a_sweep_shows_its_means_and_bands():
    result = cv.experiments.skew(runs=3, x=[5, 3], measures=["fmi", "nmi"])
    ax = result.plot(measures=["nmi"])
    (line,), (band,) = ax.lines, ax.collections
    mean, std = result.mean["nmi"], result.std["nmi"]
    assert line.get_xydata().tolist() == [[3, mean[1]], [5, mean[0]]]
    assert set(band.get_paths()[0].vertices[:, 1]) == {*(mean - std), *(mean + std)}
    assert ax.xaxis_inverted()
    assert ax.get_ylim()[0] <= 0
    with pytest.raises(ValueError, match="Choose from 'fmi', 'nmi'"):
        result.plot(measures=["ari"])


def test_a_gap_in_a_curve_is_named():
    ax = cv.experiments.cluster_count(runs=2, x=[8, 1024], measures=["mcc"]).plot()
    assert "MCC (gaps: undefined)" in texts(ax)
    assert ax.get_xscale() == "log"


def test_numbered_runs_make_curves_and_named_runs_make_bars():
    runs = [[0, 0, 1, 2], [0, 0, 0, 0]]
    curves = cv.compare_many([0, 0, 1, 1], dict(zip((3, 1), runs, strict=True)), measures="nmi")
    assert cv.plot.score_table(curves).lines[0].get_xydata().tolist() == [
        [1, 0],
        [3, pytest.approx(0.8)],
    ]
    table = cv.compare_many([0, 0, 1, 1], dict(zip("ab", runs, strict=True)), measures="mcc")
    bars = cv.plot.score_table(table)
    assert [bar.get_width() for bar in bars.patches] == pytest.approx([0.6324555, 0])
    assert {"0.632", "undefined"} <= set(texts(bars))


T_CELLS = [f"CD4-positive, alpha-beta {kind} T cell" for kind in ("memory", "cytotoxic")]


@pytest.mark.parametrize("draw", OF_A_COMPARISON)
def test_long_names_of_clusters_keep_the_part_that_differs(draw):
    shown = "\n".join(texts(draw(cv.compare(T_CELLS, T_CELLS))))
    assert "memory" in shown
    assert "cytot" in shown


def test_long_names_of_items_runs_and_measures_keep_the_part_that_differs():
    names = [f"a rather long name with {word} in the middle of it" for word in "XY"]
    measures = [lambda c: 0.5, lambda c: 0.25]
    for measure, name in zip(measures, names, strict=True):
        measure.__name__ = name
    for ax in (
        cv.plot.diagram(cv.compare(dict.fromkeys(names, 0), [0, 0])),
        cv.compare_many([0, 1], dict.fromkeys(names, (0, 1))).plot(),
        cv.compare_many([0, 1], [[0, 1]], measures=measures).plot(),
        cv.experiments.matching(measures=measures).plot(),
        cv.compare([0, 1], [0, 1]).plot(measures=measures),
    ):
        assert {"X", "Y"} <= set("".join(texts(ax)))


@settings(derandomize=True, deadline=None)
@given(st.lists(st.text("ab \n🚀🚁", max_size=30), unique=True), st.integers(4, 28))
def test_different_names_read_differently_and_code_points_stay_whole(middles, width):
    labels = literals([f"start {middle} end" for middle in middles], width)
    assert len(set(labels)) == len(middles)
    assert not set(re.sub(r"U\+1F68[01]| \(\d+\)", "", "".join(labels))) - set("start end b…")


def test_names_are_cut_to_their_width():
    assert literals(T_CELLS, 18) == ["CD4-posi…memory T…", "CD4-posi…cytotoxi…"]
    assert literals(T_CELLS, 24) == ["CD4-positiv…memory T ce…", "CD4-positiv…cytotoxic T…"]
    assert literals(["sample_0011", "sample_0021"], 5) == ["…0011", "…0021"]


def test_a_flow_has_the_colours_of_the_diagram_when_a_cluster_is_dropped():
    comparison = cv.compare([0, 0, 1, 1, 2, 2], [None, None, 1, 1, 2, 2], unassigned="drop")
    discs = cv.plot.diagram(comparison, "reference").findobj(EllipseCollection)[0].get_facecolor()
    bars = [bar.get_facecolor() for bar in cv.plot.flow(comparison).patches[:2]]
    assert np.array_equal(bars, discs[[2, 4]])


def test_a_sweep_picks_a_measure_however_it_is_given():
    def half(comparison):
        return 0.5

    strict = cv.measure("nmi", average="max")
    result = cv.experiments.matching(measures=[strict, half, "fowlkes_mallows_index"])
    ways = [[strict, strict.key], [half, "half"], ["fmi", cv.measure("fmi")]]
    for means, measures in zip(result.mean.values(), ways, strict=True):
        for chosen in (*measures, *([measure] for measure in measures)):
            (line,) = result.plot(measures=chosen).lines
            assert line.get_ydata().tolist() == means.tolist()


def test_an_overview_takes_one_measure_or_several_of_one_name():
    comparison = cv.compare([0, 0, 1, 1], [0, 0, 1, 2])
    assert "0.667" in texts(comparison.plot(measures=cv.measure("nmi", average="max")))
    assert {"0.125", "0.375"} <= set(
        texts(comparison.plot(measures=[lambda c: 0.125, lambda c: 0.375]))
    )
