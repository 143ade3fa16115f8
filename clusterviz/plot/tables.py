"""Two views of the contingency table: as a grid of counts, and as flows between the sides."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.colors import LinearSegmentedColormap, PowerNorm, to_hex
from matplotlib.ticker import MaxNLocator
from scipy.sparse import coo_array

from clusterviz._core.facade import data_of
from clusterviz._core.sequences import find
from clusterviz._core.structures import Cover, FloatArray, IntArray, Partition
from clusterviz._core.wording import counted
from clusterviz.clustering import structure_of
from clusterviz.comparison import Comparison
from clusterviz.layout.palette import colour, ink
from clusterviz.plot.style import ACCENT, MUTED, WASH, axes_or_new, bare, heading
from clusterviz.plot.text import count_text, literals

_MOST_IN_GRID = 32
_MOST_IN_FLOW = 20
_CHARACTER_INCHES = 0.08
_OTHERS, _UNASSIGNED = -1, -2
_BLUES = LinearSegmentedColormap.from_list("counts", ["#DCECF6", ACCENT, "#06304D"])


@dataclass(frozen=True)
class _Condensed:
    """A table small enough to draw. ``rows`` and ``columns`` index the full one; pools are < 0."""

    counts: IntArray
    rows: IntArray
    columns: IntArray
    row_names: list[str]
    column_names: list[str]


def contingency(comparison: Comparison, *, ax: Axes | None = None) -> Axes:
    """Draw how many items each reference cluster shares with each predicted one.

    Columns are ordered to put matches on the diagonal. Unassigned items are pooled, and so
    are the smallest clusters of a side that has more than 32.
    """
    table = _condense(comparison, _MOST_IN_GRID)
    height, width = table.counts.shape
    longest_row, longest_column = (max(map(len, n)) for n in (table.row_names, table.column_names))
    inches_wide = np.clip(1.8 + 0.5 * width, 3.4, 7) + _CHARACTER_INCHES * longest_row
    ax = axes_or_new(ax, inches_wide, np.clip(1.4 + 0.4 * height, 2.6, 6.5))
    inches = np.array(ax.bbox.size) / ax.figure.dpi
    cell_characters = (inches[0] / _CHARACTER_INCHES - longest_row) / width
    heading(ax, "Shared items", counted(data_of(comparison).n_items, "item"))

    # A pool can dwarf every real cell, so it does not set the scale.
    largest = table.counts[np.ix_(table.rows != _OTHERS, table.columns != _OTHERS)].max(initial=1)
    norm = PowerNorm(0.5, vmin=0, vmax=largest, clip=True)
    cells = np.ma.masked_equal(table.counts, 0)
    edges = (np.arange(width + 1) - 0.5, np.arange(height + 1) - 0.5)
    mesh = ax.pcolormesh(*edges, cells, cmap=_BLUES, norm=norm)
    ax.set(facecolor=WASH, ylim=(height - 0.5, -0.5), xlabel="Predicted", ylabel="Reference")
    ax.grid(False)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, labelsize=9 if max(height, width) <= 16 else 7)
    ax.set_yticks(range(height), table.row_names)
    ax.set_xticks(range(width), table.column_names)
    if longest_column + 1 > cell_characters:
        ax.tick_params(axis="x", labelrotation=90)

    too_flat = inches[1] / height < 2 * _CHARACTER_INCHES
    if too_flat or len(count_text(int(cells.max()))) + 0.5 > cell_characters:
        bar = ax.figure.colorbar(mesh, ax=ax, label="Items", ticks=MaxNLocator(5, integer=True))
        bar.ax.spines[:].set_visible(False)
        return ax
    for row, column in np.argwhere(table.counts):
        count = int(table.counts[row, column])
        shade = ink(to_hex(_BLUES(float(norm(count)))))
        ax.text(column, row, count_text(count), ha="center", va="center", color=shade, size=9)
    return ax


def flow(comparison: Comparison, *, ax: Axes | None = None) -> Axes:
    """Draw ribbons from reference to predicted clusters, as wide as the items they share.

    Splits fan out and merges run together. Past 20 clusters a side, the smallest are pooled.
    """
    table = _condense(comparison, _MOST_IN_FLOW)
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


def _condense(comparison: Comparison, most: int) -> _Condensed:
    table = comparison.table
    cells = coo_array(table.counts)
    rows, row_places, row_names = _pool(table.rows, np.bincount(cells.row, cells.data), most)
    columns, column_places, names = _pool(table.columns, np.bincount(cells.col, cells.data), most)
    counts = np.zeros((len(rows), len(columns)), dtype=np.int64)
    np.add.at(counts, (row_places[cells.row], column_places[cells.col]), cells.data)

    real = counts * (rows != _OTHERS)[:, None]
    order = np.lexsort((-real.max(axis=0), real.argmax(axis=0), np.maximum(-columns, 0)))
    return _Condensed(counts[:, order], rows, columns[order], row_names, [names[i] for i in order])


def _pool(
    names: Sequence[Hashable], sizes: FloatArray | IntArray, most: int
) -> tuple[IntArray, IntArray, list[str]]:
    """The clusters and pools to show, the place of every cluster among those, and their names."""
    named = np.flatnonzero([name is not None for name in names])
    kept = named
    if len(named) > most:
        kept = np.sort(named[np.argsort(-sizes[named], kind="stable")[: most - 1]])
    shown, labels = kept.tolist(), literals([names[index] for index in kept.tolist()], 18)
    places = np.empty(len(names), dtype=np.intp)
    places[kept] = np.arange(len(kept))

    others, unassigned = np.setdiff1d(named, kept), np.delete(np.arange(len(names)), named)
    for pool, members, label in (
        (_OTHERS, others, f"{len(others):,} others"),
        (_UNASSIGNED, unassigned, "unassigned"),
    ):
        if len(members):
            places[members] = len(shown)
            shown.append(pool)
            labels.append(label)
    return np.array(shown), places, labels
