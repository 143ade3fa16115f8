"""Group items that are in exactly the same clusters, so that each group is worked out once."""

from __future__ import annotations

from typing import Any

import numpy as np
from scipy.sparse import csr_array

from clusterviz._core.codes import rank
from clusterviz._core.contingency import cell_keys
from clusterviz._core.structures import IntArray


def group_rows(members: csr_array[Any]) -> IntArray:
    """Number the distinct rows of a membership matrix."""
    members = members if members.has_sorted_indices else members.sorted_indices()
    lengths = np.diff(members.indptr)
    group = np.zeros(len(lengths), np.int64)
    # Refine by each row's first cluster, then by its second, and so on.
    rows, n_groups = np.arange(len(lengths)), 1
    for nth in range(lengths.max()):
        rows = rows[lengths[rows] > nth]
        clusters = members.indices[members.indptr[rows] + nth]
        refined, keys = rank(cell_keys(group[rows], clusters, members.shape[1]))
        group[rows] = refined.astype(np.int64) + n_groups
        n_groups += len(keys)
    return rank(group)[0]


def intersect(first: IntArray, second: IntArray) -> IntArray:
    """Number the groups of items that are together in both groupings."""
    return rank(cell_keys(first, second, int(second.max()) + 1))[0]


def representatives(group: IntArray) -> tuple[IntArray, IntArray]:
    """One item of each group, and the group's size."""
    sizes = np.bincount(group)
    item = np.empty(len(sizes), np.intp)
    item[group] = np.arange(len(group))
    return item, sizes
