"""Where items and clusters go, and their colours. The widget and the figures both draw this."""

from __future__ import annotations

from dataclasses import replace

from clusterviz._core.structures import Cover, FloatArray, Hierarchy, IntArray, Structure
from clusterviz.layout.board import Board, Point
from clusterviz.layout.bubbles import bubbles
from clusterviz.layout.colouring import predicted_colours, reference_colours
from clusterviz.layout.embedding import embedded, fit_points
from clusterviz.layout.overlaps import overlaps
from clusterviz.layout.trees import tree

__all__ = ["Board", "lay_out"]


def lay_out(
    reference: Structure,
    predicted: Structure,
    *,
    points: FloatArray | None = None,
    previous: tuple[Board, Board] | None = None,
    drop: Point | None = None,
) -> tuple[Board, Board]:
    """Place two clusterings of the same items, on `points` (one row per item) if given.

    `previous` is the result before an edit, from which as little as possible moves, and `drop`
    is where that edit asked for its new cluster.
    """
    old_left, old_right = previous or (None, None)
    xy = next((board.xy for board in previous or () if board.style == "points"), None)
    if xy is None and points is not None:
        xy = fit_points(points)

    left = _place(reference, xy, None, old_left, drop)
    if left is not old_left:
        left = replace(left, colours=reference_colours(left, old_left))
    right = _place(predicted, xy, left.codes, old_right, drop)
    if left is not old_left or right is not old_right:
        right = replace(right, colours=predicted_colours(right, left, old_right))
    return left, right


def _place(
    structure: Structure,
    xy: FloatArray | None,
    tints: IntArray | None,
    previous: Board | None,
    drop: Point | None,
) -> Board:
    if previous is not None and previous.structure is structure:
        return previous
    if isinstance(structure, Hierarchy):
        return tree(structure)
    if xy is not None:
        return embedded(structure, xy)
    if isinstance(structure, Cover):
        return overlaps(structure)
    return bubbles(structure, structure.codes if tints is None else tints, previous, drop)
