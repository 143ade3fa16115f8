"""Seats around a cluster's anchor, one spacing apart and numbered from the middle outwards."""

from __future__ import annotations

import numpy as np

from clusterviz._core.codes import rank_in_group
from clusterviz._core.structures import FloatArray, IntArray
from clusterviz.layout.board import OUTLINE_MARGIN, SMALL_BOARD

_GOLDEN_ANGLE = np.pi * (3 - np.sqrt(5))
_SUNFLOWER_SCALE = 0.56


def honeycomb(reach: int) -> FloatArray:
    """The points of a hexagonal lattice with unit spacing, `reach` steps each way."""
    column, row = np.meshgrid(np.arange(-reach, reach + 1), np.arange(-reach, reach + 1))
    return np.column_stack([(column + row % 2 / 2).ravel(), (row * np.sqrt(3) / 2).ravel()])


def _honeycomb_seats() -> FloatArray:
    # Off centre, so that two items sit side by side and three in a triangle.
    points = honeycomb(10)
    order = np.argsort(np.hypot(*(points - [0.3, 0.15]).T), kind="stable")
    seats: FloatArray = points[order[:SMALL_BOARD]]
    return seats


def _circle_around(points: FloatArray) -> tuple[float, float, float]:
    """Nearly the smallest circle: about the points' mean or their bounding box's middle."""
    middles = points.mean(axis=0), (points.min(axis=0) + points.max(axis=0)) / 2
    reach, x, y = min((np.hypot(*(points - middle).T).max(), *middle) for middle in middles)
    return x, y, reach


SMALL_SEATS = _honeycomb_seats()
SMALL_FOOTPRINTS = np.array(
    [_circle_around(SMALL_SEATS[: last + 1]) for last in range(SMALL_BOARD)]
)


def seat_offsets(seats: IntArray, *, small: bool) -> FloatArray:
    """A honeycomb on small boards; on large ones a sunflower, which stays round at any size."""
    if small:
        return SMALL_SEATS[seats]
    every = np.arange(seats.max(initial=0) + 1)
    radius, angle = _SUNFLOWER_SCALE * np.sqrt(every), _GOLDEN_ANGLE * every
    sunflower: FloatArray = np.column_stack([radius * np.cos(angle), radius * np.sin(angle)])
    return sunflower.take(seats, axis=0)


def footprints(last_seats: IntArray, *, small: bool) -> tuple[FloatArray, FloatArray]:
    """The middle and radius of the circle around each cluster. No seat (-1) takes no room."""
    last = np.maximum(last_seats, 0)
    if small:
        middles, reaches = SMALL_FOOTPRINTS[last, :2], SMALL_FOOTPRINTS[last, 2]
    else:
        middles, reaches = np.zeros((len(last), 2)), _SUNFLOWER_SCALE * np.sqrt(last)
    return middles, np.where(last_seats < 0, 0.0, reaches + OUTLINE_MARGIN)


def fresh_seats(codes: IntArray, tints: IntArray, *, small: bool) -> IntArray:
    """Fill every cluster: in reading order if small, else in wedges of one tint each."""
    seats = rank_in_group(codes)
    x, y = seat_offsets(np.arange(seats.max(initial=0) + 1), small=small).T
    turns = np.argsort(np.lexsort((x, y) if small else (np.arctan2(x, -y),)))
    by_place = _order(turns[seats], codes)
    by_item = _order(codes) if small else _order(tints, codes)
    seats[by_item] = seats[by_place]
    return seats


def _order(*keys: IntArray) -> IntArray:
    """`numpy.lexsort` of keys from -1 up, which is several times quicker on narrow types."""
    return np.lexsort([key.astype(np.min_scalar_type(-1 - key.max(initial=0))) for key in keys])
