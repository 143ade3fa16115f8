"""Count off the members of groups."""

from __future__ import annotations

import numpy as np

from clusterviz.structures import IntArray


def rank_in_group(groups: IntArray, queue: IntArray | None = None) -> IntArray:
    """Number each group's members 0, 1, 2, ... in their own order, or in that of `queue`.

    >>> groups = np.array([4, -1, 4, 4])
    >>> rank_in_group(groups).tolist(), rank_in_group(groups, np.array([3, 1, 0, 2])).tolist()
    ([0, 0, 1, 2], [1, 0, 2, 0])
    """
    queue = np.arange(len(groups)) if queue is None else queue
    queued = groups[queue] - groups.min(initial=0)
    sizes = np.bincount(queued)
    narrow = queued.astype(np.min_scalar_type(len(sizes)))  # NumPy radix-sorts these
    grouped = queue[np.argsort(narrow, kind="stable")]
    ranks = np.empty(len(groups), dtype=np.intp)
    ranks[grouped] = np.arange(len(groups)) - np.repeat(np.cumsum(sizes) - sizes, sizes)
    return ranks
