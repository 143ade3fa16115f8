"""Cluster diagrams of the two sides of a comparison."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_hex

from clusterviz._core.data import ClusteringData, per_item
from clusterviz._core.facade import data_of
from clusterviz._core.sides import SIDES
from clusterviz._core.structures import FloatArray
from clusterviz._core.subsets import describe, unassigned_items
from clusterviz._core.wording import check_choice
from clusterviz._reading.per_item import followed_by, read_points, read_scores
from clusterviz.clustering import structure_of
from clusterviz.comparison import Comparison
from clusterviz.layout import Board, lay_out
from clusterviz.layout.board import WIDTH
from clusterviz.layout.palette import SCORE_RAMP, UNASSIGNED_COLOUR
from clusterviz.plot.boards import draw_clusters, draw_coloured_items, draw_items
from clusterviz.plot.style import axes_or_new, heading, new_figure

_INCHES_WIDE = 4.4
_SCORE_SHADES = 41
_SCORE_COLOURS = LinearSegmentedColormap.from_list("item scores", SCORE_RAMP, _SCORE_SHADES)


def diagram(
    comparison: Comparison, side: str = "predicted", *, points: Any = None, ax: Axes | None = None
) -> Axes:
    """Draw the ``"reference"`` or the ``"predicted"`` clusters, as the explorer does.

    Items have the colour of their reference cluster, so a misplaced one stands out. With
    ``points``, a row of x and y for each item, they lie there in their own cluster's colour.
    """
    index = SIDES.index(check_choice("side", side, SIDES))
    boards = boards_of(comparison, points)
    ax = axes_or_new(ax, _INCHES_WIDE, _inches_high(boards))
    draw_side(ax, comparison, boards, index)
    return ax


def diagrams(
    comparison: Comparison, *, points: Any = None, ax: Sequence[Axes] | None = None
) -> tuple[Axes, Axes]:
    """Draw both sides, as `diagram` does. Here ``ax`` is a pair of axes."""
    if ax is not None and np.shape(np.array(ax, dtype=object)) != (2,):
        raise ValueError("diagrams needs a pair of axes, such as ax=plt.subplots(1, 2)[1].")
    boards = boards_of(comparison, points)
    if ax is None:
        left, right = new_figure(2 * _INCHES_WIDE, _inches_high(boards)).subplots(1, 2)
    else:
        left, right = ax
    draw_side(left, comparison, boards, 0)
    draw_side(right, comparison, boards, 1)
    return left, right


def item_scores(
    comparison: Comparison,
    side: str = "predicted",
    *,
    scores: Any = None,
    points: Any = None,
    ax: Axes | None = None,
) -> Axes:
    """Draw one side with each item coloured by its element-centric score.

    ``scores`` replaces those with any numbers from 0 to 1, such as the result of `agreement`: one
    for each of ``comparison.items`` or of the reference's items, or a Series or dict keyed by
    item. Items without a score are grey.
    """
    index = SIDES.index(check_choice("side", side, SIDES))
    boards = boards_of(comparison, points)
    values = _read_scores(comparison.element_scores() if scores is None else scores, comparison)
    shades = np.nan_to_num(np.rint(values * (_SCORE_SHADES - 1)), nan=_SCORE_SHADES).astype(np.intp)
    colours = [to_hex(_SCORE_COLOURS(shade)) for shade in range(_SCORE_SHADES)]

    ax = axes_or_new(ax, _INCHES_WIDE + 1.2, _inches_high(boards))
    _draw_frame(ax, boards[index], index, coloured=False)
    draw_items(ax, boards[index], comparison.reference.items, [*colours, UNASSIGNED_COLOUR], shades)
    key = ax.figure.colorbar(
        ScalarMappable(Normalize(0, 1), _SCORE_COLOURS),
        cax=ax.inset_axes((1.03, 0.03, 0.03, 0.94)),
        label="Element-centric score" if scores is None else "Item score",
    )
    key.ax.spines[:].set_visible(False)
    key.ax.tick_params(length=0, labelsize=9)
    return ax


def boards_of(comparison: Comparison, points: Any) -> tuple[Board, Board]:
    reference, predicted = comparison.reference, comparison.predicted
    xy = None if points is None else read_points(points, *_references(points, comparison))
    return lay_out(structure_of(reference), structure_of(predicted), points=xy)


def draw_side(ax: Axes, comparison: Comparison, boards: tuple[Board, Board], index: int) -> None:
    board = boards[index]
    _draw_frame(ax, board, index, coloured=True)
    source = board if board.style == "points" else boards[0]
    draw_coloured_items(ax, board, comparison.reference.items, source)


def _draw_frame(ax: Axes, board: Board, index: int, *, coloured: bool) -> None:
    draw_clusters(ax, board, coloured=coloured)
    left_out = len(unassigned_items(board.structure))
    detail = describe(board.structure) + (f", {left_out:,} unassigned" if left_out else "")
    heading(ax, SIDES[index].capitalize(), detail)


def _inches_high(boards: tuple[Board, Board]) -> float:
    return _INCHES_WIDE * max(board.height for board in boards) / WIDTH + 0.3


def _references(rows: Any, comparison: Comparison) -> tuple[ClusteringData, ClusteringData]:
    aligned = data_of(comparison.reference)
    return followed_by(rows, per_item(data_of(comparison).given_reference), aligned), aligned


def _read_scores(scores: Any, comparison: Comparison) -> FloatArray:
    values = read_scores(scores, *_references(scores, comparison), data_of(comparison).kept)
    if np.any((values < -1e-9) | (values > 1 + 1e-9)):
        raise ValueError(
            f"scores must lie from 0 to 1, but run from {np.nanmin(values):g} to "
            f"{np.nanmax(values):g}. Rescale them first."
        )
    return values
