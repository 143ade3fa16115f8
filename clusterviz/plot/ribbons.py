"""Ribbons that follow the items from one clustering to the next."""

from __future__ import annotations

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from clusterviz._core.facade import data_of
from clusterviz._core.sequences import find
from clusterviz._core.structures import Cover, FloatArray, Partition
from clusterviz.clustering import structure_of
from clusterviz.comparison import Comparison
from clusterviz.layout.palette import colour
from clusterviz.plot.condensed import condense
from clusterviz.plot.style import MUTED, axes_or_new, bare

_MOST_IN_FLOW = 20


def flow(comparison: Comparison, *, ax: Axes | None = None) -> Axes:
    """Draw ribbons from reference to predicted clusters, as wide as the items they share.

    Splits fan out and merges run together. Past 20 clusters a side, the smallest are pooled.
    """
    table = condense(comparison, _MOST_IN_FLOW)
    shares = table.counts / table.counts.sum()
    ax = axes_or_new(ax, 5.6, np.clip(1.6 + 0.3 * max(shares.shape), 3, 6.5))
    gap = min(0.06, 0.5 / max(shares.shape))
    height = 1 + gap * (max(shares.shape) - 1)
    bare(ax, 1, height)
    ax.set_title("Reference", loc="left", fontsize=11, fontweight="bold")
    ax.set_title("Predicted", loc="right", fontsize=11, fontweight="bold")

    colours = [_colour_of_row(comparison, row) for row in table.rows.tolist()]
    thickness = 0.025
    tops = []
    for names, sizes, x, fill in (
        (table.row_names, shares.sum(axis=1), 0.0, colours),
        (table.column_names, shares.sum(axis=0), 1 - thickness, MUTED),
    ):
        spare = (height - 1) / len(sizes)
        top = np.cumsum(sizes + spare) - sizes - spare / 2
        ax.bar(x, sizes, thickness, top, align="edge", color=fill, linewidth=0)
        edge, nudge, align = (1, 4, "left") if x else (0, -4, "right")
        for name, middle in zip(names, top + sizes / 2, strict=True):
            ax.annotate(
                name,
                (edge, middle),
                (nudge, 0),
                textcoords="offset points",
                ha=align,
                va="center",
                size=9,
            )
        tops.append(top)

    starts = tops[0][:, None] + np.cumsum(shares, axis=1) - shares
    ends = tops[1] + np.cumsum(shares, axis=0) - shares
    rows, columns = np.nonzero(shares)
    ribbons = _ribbons(starts[rows, columns], ends[rows, columns], shares[rows, columns], thickness)
    faces = [colours[row] for row in rows]
    ax.add_collection(PolyCollection(list(ribbons), facecolors=faces, alpha=0.55, linewidths=0))
    return ax


def _colour_of_row(comparison: Comparison, row: int) -> str:
    """The colour that the diagrams give it. They also count the clusters that were dropped."""
    whole = None if data_of(comparison).kept is None else structure_of(comparison.reference)
    if row < 0 or not isinstance(whole, Partition | Cover):
        return colour(row)
    return colour(find(whole.names, comparison.table.rows[row]) or 0)


def _ribbons(starts: FloatArray, ends: FloatArray, widths: FloatArray, inset: float) -> FloatArray:
    along = np.linspace(0, 1, 40)
    upper = starts[:, None] + (ends - starts)[:, None] * (3 * along**2 - 2 * along**3)
    y = np.hstack([upper, (upper + widths[:, None])[:, ::-1]])
    x = inset + (1 - 2 * inset) * np.concatenate([along, along[::-1]])
    return np.stack([np.broadcast_to(x, y.shape), y], axis=-1)
