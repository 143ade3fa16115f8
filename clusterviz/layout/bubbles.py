"""A partition as separate bubbles. After an edit, whatever can stay in place does."""

from __future__ import annotations

import numpy as np

from clusterviz._core.structures import UNASSIGNED, FloatArray, IntArray, Partition
from clusterviz.layout.board import HEIGHT, SMALL_BOARD, WIDTH, Board, Point
from clusterviz.layout.clusters import NEW, earlier_codes
from clusterviz.layout.packing import gap_between, nearest_free_spot, pack_in_rows
from clusterviz.layout.seating import footprints, fresh_seats, reseat, seat_offsets

# Past these, packing the board afresh is both quicker and tidier than shifting bubbles.
_MOST_SHIFTS = 3
_MOST_CLUSTERS_KEPT = 1500
_WORTHWHILE_ZOOM = 1.15
_SPARE_SEATS = (3, 2, 1)
# Spare seats are given up where they would shrink the items below this share.
_LEAST_ROOMY_SPACING = 0.93


def bubbles(
    partition: Partition, tints: IntArray, previous: Board | None, drop: Point | None
) -> Board:
    """Lay out a partition. A new cluster goes to `drop`, or else to the vacancy."""
    board = _update(partition, previous, drop) if previous and previous.style == "bubbles" else None
    return board or _pack(partition, tints)


def _vacancy_radius(n_items: int) -> float:
    return max(0.72, 0.08 * float(np.sqrt(n_items)))


def _last_seats(codes: IntArray, seats: IntArray, count: int) -> IntArray:
    last = np.full(count, -1, dtype=np.intp)
    np.maximum.at(last, codes, seats)
    return last


def _pack_with_headroom(last_seats: IntArray, n_items: int) -> tuple[FloatArray, FloatArray, float]:
    """The anchors, the vacancy and the spacing, leaving room for clusters to grow in place."""
    small = n_items <= SMALL_BOARD

    def pack(headroom: int, fill: float) -> tuple[FloatArray, FloatArray, float]:
        reserved = np.where(last_seats < 0, -1, np.minimum(last_seats + headroom, n_items - 1))
        middles, radii = footprints(reserved, small=small)
        radii = np.append(radii, _vacancy_radius(n_items))
        centres = np.zeros((len(radii), 2))
        centres[radii > 0], spacing = pack_in_rows(radii[radii > 0], fill)
        return centres[:-1] - spacing * middles, centres[-1], spacing

    snug = pack(0, 0.9)
    roomy = (pack(headroom, 0.99) for headroom in (_SPARE_SEATS if small else ()))
    return next((each for each in roomy if each[2] >= _LEAST_ROOMY_SPACING * snug[2]), snug)


def _pack(partition: Partition, tints: IntArray) -> Board:
    codes = partition.codes
    small = len(codes) <= SMALL_BOARD
    seats = fresh_seats(codes, tints, small=small)
    last_seats = _last_seats(codes, seats, len(partition.names) + 1)
    anchors, vacancy, spacing = _pack_with_headroom(last_seats, len(codes))
    middles, radii = footprints(last_seats, small=small)
    return Board(
        partition,
        "bubbles",
        xy=anchors[codes] + spacing * seat_offsets(seats, small=small),
        spacing=spacing,
        codes=codes,
        centres=anchors + spacing * middles,
        radii=spacing * radii,
        vacancy=(vacancy[0], vacancy[1], spacing * _vacancy_radius(len(codes))),
        anchors=anchors,
        seats=seats,
    )


def _update(partition: Partition, previous: Board, drop: Point | None) -> Board | None:
    earlier = earlier_codes(partition, previous.structure)
    if earlier is None or previous.vacancy is None or len(earlier) > _MOST_CLUSTERS_KEPT:
        return None
    codes, small, spacing = partition.codes, previous.is_small, previous.spacing
    earlier = np.append(earlier, UNASSIGNED if previous.radii[-1] else NEW)
    moved = earlier[codes] != previous.codes
    seats = reseat(codes, previous.seats, np.flatnonzero(moved), len(earlier))

    # A bubble that is mostly empty seats closes ranks.
    sizes = np.bincount(codes % len(earlier), minlength=len(earlier))
    hollow = _last_seats(codes, seats, len(earlier)) > 1.3 * sizes + 3
    if hollow.any():
        stragglers = hollow[codes] & (seats >= sizes[codes])
        seats = reseat(codes, seats, np.flatnonzero(stragglers), len(earlier))
        moved |= stragglers

    last_seats = _last_seats(codes, seats, len(earlier))
    middles, radii = footprints(last_seats, small=small)
    has_shrunk = len(radii) < len(previous.radii) or hollow.any()
    if has_shrunk and _pack_with_headroom(last_seats, len(codes))[2] > _WORTHWHILE_ZOOM * spacing:
        return None
    middles, radii = spacing * middles, spacing * radii
    is_new = earlier == NEW
    earlier[is_new] = UNASSIGNED  # any row will do, as its values are not used
    anchors = np.where(is_new[:, None], drop or previous.vacancy[:2], previous.anchors[earlier])
    grown = np.flatnonzero(radii > np.where(is_new, 0, previous.radii[earlier]))
    centres = _make_room(anchors + middles, radii, grown)
    if centres is None:
        return None
    shifted = np.abs(centres - middles - anchors).max(axis=1) > 1e-6
    anchors[shifted] = (centres - middles)[shifted]

    *wish, vacancy_radius = previous.vacancy
    gap = gap_between(len(radii) + 1) / 2
    spot = nearest_free_spot(
        np.array(wish), vacancy_radius, centres[radii > 0], radii[radii > 0], gap
    )
    if spot is None:
        return None

    xy = previous.xy.copy()
    redo = np.flatnonzero(moved | shifted[codes] if shifted.any() else moved)
    xy[redo] = anchors[codes[redo]] + spacing * seat_offsets(seats[redo], small=small)
    return Board(
        partition,
        "bubbles",
        xy=xy,
        spacing=spacing,
        codes=codes,
        centres=centres,
        radii=radii,
        vacancy=(spot[0], spot[1], vacancy_radius),
        anchors=anchors,
        seats=seats,
    )


def _make_room(centres: FloatArray, radii: FloatArray, grown: IntArray) -> FloatArray | None:
    """Shift only the bubbles that have grown into something, or give up."""
    gap = 0.8 * gap_between(len(radii) + 1)
    centres = centres.copy()
    shifts = 0
    for cluster in grown:
        others = radii > 0
        others[cluster] = False
        wish = np.clip(centres[cluster], 0, [WIDTH, HEIGHT])
        spot = nearest_free_spot(wish, radii[cluster], centres[others], radii[others], gap)
        shifts += spot is not None and not np.array_equal(spot, wish)
        if spot is None or shifts > _MOST_SHIFTS:
            return None
        centres[cluster] = spot
    return centres
