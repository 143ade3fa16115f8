"""Element-centric similarity: how alike the clustering looks from each item."""

from __future__ import annotations

import math
from numbers import Real
from typing import Any

import numpy as np

from clusterviz._core.codes import rank
from clusterviz._core.contingency import cell_keys
from clusterviz._core.data import ComparisonData
from clusterviz._core.structures import FloatArray, Partition
from clusterviz.measures.algorithms.walks import overlap_of_walks
from clusterviz.measures.declaration import ANY_KIND, Option, declare
from clusterviz.measures.formula import Expression, Symbol
from clusterviz.measures.information import N


def item_scores(comparison: ComparisonData, alpha: float, r: float) -> FloatArray:
    first, second = comparison.structures
    if not (isinstance(first, Partition) and isinstance(second, Partition)):
        return overlap_of_walks(first, second, alpha, r)
    # The table lists its cells in the order of their keys.
    cell_of = rank(cell_keys(first.codes, second.codes, len(second.names)))[0]
    return _cell_scores(comparison, slice(None))[cell_of]


def _cell_scores(comparison: ComparisonData, block: slice) -> FloatArray:
    cell, row, column = comparison.contingency.sizes_at(block)
    scores: FloatArray = cell / np.maximum(row, column)
    return scores


def _total(comparison: ComparisonData, alpha: float, r: float) -> float:
    if comparison.kinds != {Partition}:
        return float(comparison.once(item_scores, alpha, r).sum())
    cells = comparison.contingency.cells
    return cells.total_by_block(lambda block: cells.packed[block] * _cell_scores(comparison, block))


def _check_alpha(alpha: Any) -> float:
    if not (isinstance(alpha, Real) and 0 < float(alpha) < 1):
        raise ValueError(f"alpha must be above 0 and below 1, such as 0.9, but got {alpha!r}.")
    return float(alpha)


def _check_r(r: Any) -> float:
    if not (isinstance(r, Real) and math.isfinite(r)):
        raise ValueError(f"r must be a finite number, such as 1, but got {r!r}.")
    return float(r)


@declare(
    "Element",
    "Element-centric similarity",
    source="Gates, Wood, Hetrick and Ahn (2019)",
    caveat="It is not 0 at chance: random labels with k equal clusters score about 1/k.",
    kinds=ANY_KIND,
    aliases=("element_sim",),
    settings={
        "alpha": Option(
            "how far influence spreads through overlaps, between 0 and 1", _check_alpha
        ),
        "r": Option("a zoom on a hierarchy, positive for its small clusters", _check_r),
    },
)
def element(alpha: float = 0.9, r: float = 1.0) -> Expression:
    total = Symbol(
        "ΣS_i",
        "sum of the items' scores; for partitions, an item scores the overlap of its two clusters "
        "over the size of the larger",
        lambda c: c.once(_total, alpha, r),
        "items",
    )
    return total / N
