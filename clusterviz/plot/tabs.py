"""The explorer's tabs, as they appear in its picture."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.ticker import MaxNLocator

from clusterviz._core.facade import data_of
from clusterviz._core.structures import Hierarchy, Partition
from clusterviz.chance import sample_scores
from clusterviz.comparison import Comparison
from clusterviz.layout.palette import SCORE_RAMP
from clusterviz.measures import Measure
from clusterviz.plot import pairs
from clusterviz.plot.style import ACCENT, MUTED, heading, quiet_frame
from clusterviz.plot.tables import contingency
from clusterviz.plot.text import literal, literals, score_text

# Every display of an explorer waits for its picture, so the slow tabs are drawn for few items only.
_FEW_ITEMS = 200
_MOST_NAMED_ITEMS = 12
_SHUFFLES = 100
_CHART_HEIGHT, _LARGE_TABLE_HEIGHT = 210.0, 340.0
_ROWS_IN_SMALL_TABLE, _CHARACTERS_ACROSS = 8, 30
_SCORE_COLOURS = LinearSegmentedColormap.from_list("item scores", SCORE_RAMP)


@dataclass(frozen=True)
class Tab:
    """How to draw a tab, and the room that it needs."""

    draw: Callable[..., object]  # takes ax=
    height: float = _CHART_HEIGHT
    has_axis_labels: bool = True


def first_tab(
    comparison: Comparison, panels: Iterable[str], measures: Sequence[Measure], titles: object
) -> Tab | None:
    """The first of these panels that is a tab, and can be drawn for this comparison."""
    data = data_of(comparison)
    is_partition, is_small = data.kinds == {Partition}, data.n_items <= _FEW_ITEMS
    for panel in panels:
        match panel:
            case "pairs" | "grid" if is_partition:
                return Tab(
                    partial(pairs.pair_matrix, comparison, titles=titles), pairs.HEIGHT, False
                )
            case "table" if is_partition:
                return Tab(
                    partial(contingency, comparison, titles=titles), _table_height(comparison)
                )
            case "items" if is_partition or (is_small and Hierarchy not in data.kinds):
                return Tab(partial(_draw_item_scores, comparison))
            case "chance" if is_partition and is_small and measures:
                first = measures[0]
                if data_of(first).family != "custom" and np.isfinite(comparison.score(first)):
                    return Tab(partial(_draw_chance, comparison, first))
    return None


def _table_height(comparison: Comparison) -> float:
    """Many rows need room, and so do columns whose names must stand on end."""
    rows, columns = comparison.table.rows, comparison.table.columns
    if len(rows) > _ROWS_IN_SMALL_TABLE or len(columns) > _CHARACTERS_ACROSS:
        return _LARGE_TABLE_HEIGHT
    names_fit = len(columns) * max(len(str(name)) for name in columns) <= _CHARACTERS_ACROSS
    return _CHART_HEIGHT if names_fit else _LARGE_TABLE_HEIGHT


def _draw_item_scores(comparison: Comparison, *, ax: Axes) -> None:
    scores = comparison.element_scores()
    if len(scores) <= _MOST_NAMED_ITEMS:
        bars = ax.bar(range(len(scores)), scores, color=_SCORE_COLOURS(scores))
        ax.bar_label(bars, fmt="%.2f", size=8)
        ax.set_xticks(range(len(scores)), literals(comparison.items, 40 // len(scores)))
        ax.set(ylim=(0, 1.12), xlabel="Item", ylabel="Score")
    else:
        counts, edges = np.histogram(scores.clip(0, 1), bins=20, range=(0, 1))
        middles = (edges[:-1] + edges[1:]) / 2
        ax.bar(middles, counts, 0.045, color=_SCORE_COLOURS(middles))
        ax.set(xlim=(0, 1), xlabel="Score", ylabel="Items")
        ax.yaxis.set_major_locator(MaxNLocator(4, integer=True))
    quiet_frame(ax)
    heading(ax, "Each item's score", f"mean {score_text(float(scores.mean()))}")


def _draw_chance(comparison: Comparison, measure: Measure, *, ax: Axes) -> None:
    shuffled = sample_scores(data_of(comparison), data_of(measure), samples=_SHUFFLES, seed=0)
    shuffled, score = shuffled[np.isfinite(shuffled)], comparison.score(measure)
    low, high = data_of(measure).bounds_around(data_of(comparison), score)
    ax.hist(shuffled, bins=np.histogram_bin_edges([low, high, *shuffled], 40).tolist(), color=MUTED)
    ax.axvline(score, color=ACCENT, linewidth=1.5, linestyle="--", label="this answer")
    ax.legend(frameon=False, fontsize=9)
    ax.set(xlabel=literal(measure.label, 40), ylabel="Shuffles")
    quiet_frame(ax)
    mean = f"mean {score_text(float(shuffled.mean()))}" if len(shuffled) else "all undefined"
    heading(ax, f"{_SHUFFLES} shuffled answers", mean)
