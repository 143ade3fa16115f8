"""The conditional entropies behind overlapping NMI, without a dense table."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from clusterviz import limits
from clusterviz._core.codes import blocks
from clusterviz._core.contingency import Contingency
from clusterviz._core.structures import FloatArray, IntArray

_BEYOND_ROUNDING = 1 + 1e-14


def conditional_entropy_shares(table: Contingency) -> tuple[float, float]:
    """For each side, the mean share of a cluster's entropy that its best counterpart leaves.

    Each cluster is a yes-or-no variable over the items. One that holds every item has no entropy,
    which makes its side NaN.
    """
    n, sides = table.n_items, (table.rows, table.columns)
    entropies = [_h(side.sizes, n) + _h(n - side.sizes, n) for side in sides]
    explained = [np.zeros(len(side.sizes)) for side in sides]
    for rows, columns, both in _candidates(table):
        a, b = table.rows.sizes[rows], table.columns.sizes[columns]
        agreeing = _h(both, n) + _h(n - a - b + both, n)
        differing = _h(a - both, n) + _h(b - both, n)
        # A cluster that resembles the complement of another must not count as a match.
        shared = entropies[0][rows] + entropies[1][columns] - (agreeing + differing)
        shared *= agreeing > differing * _BEYOND_ROUNDING
        np.maximum.at(explained[0], rows, shared)
        np.maximum.at(explained[1], columns, shared)
    first, second = (
        1 - side.total(np.divide(known, entropy, out=known)) / side.count
        if entropy.all()
        else math.nan
        for side, known, entropy in zip(sides, explained, entropies, strict=True)
    )
    return first, second


def _h(count: IntArray, n: int) -> FloatArray:
    return np.asarray(count * np.log(n / np.maximum(count, 1)), np.float64)


def _candidates(table: Contingency) -> Iterator[tuple[Any, Any, Any]]:
    """Rows, columns and overlaps of the pairs of clusters that could match, in blocks."""
    for block in blocks(len(table.row_of)):
        yield table.row_of[block], table.column_of[block], table.cells.sizes[block]
    # Disjoint clusters can match too, but only if together they hold over half of the items.
    a, b = table.rows.sizes, table.columns.sizes
    large_rows = np.flatnonzero(4 * a > table.n_items)
    large_columns = np.flatnonzero(4 * b > table.n_items)
    if len(large_rows) + len(large_columns) > 6:  # More than partitions can have.
        cells = len(large_rows) * len(b) + len(large_columns) * len(a)
        limits.COVER_TABLE.check("Overlapping NMI", cells)
    for row in large_rows:
        apart = np.delete(np.arange(len(b)), table.column_of[table.row_of == row])
        yield np.full(len(apart), row), apart, np.zeros(len(apart), np.int64)
    for column in large_columns:
        apart = np.delete(np.arange(len(a)), table.row_of[table.column_of == column])
        yield apart, np.full(len(apart), column), np.zeros(len(apart), np.int64)
