"""A hierarchy as a dendrogram, with the items along its foot."""

from __future__ import annotations

import numpy as np
from scipy.cluster.hierarchy import fcluster, leaves_list

from clusterviz._core.structures import FloatArray, Hierarchy, IntArray
from clusterviz.layout.board import HEIGHT, LABEL_ROOM, WIDEST_SPACING, WIDTH, Board

_MOST_BRANCHES = 8


def tree(hierarchy: Hierarchy) -> Board:
    linkage = hierarchy.linkage
    n_items = len(linkage) + 1
    children = linkage[:, :2].astype(np.intp)
    step = (WIDTH - 2 * LABEL_ROOM) / n_items
    spacing = min(step, WIDEST_SPACING)
    foot = HEIGHT - LABEL_ROOM / 2 - spacing / 2

    x = np.empty(2 * n_items - 1)
    x[leaves_list(linkage)] = LABEL_ROOM + step * (np.arange(n_items) + 0.5)
    for node, (left, right) in enumerate(children, start=n_items):
        x[node] = (x[left] + x[right]) / 2
    rise = linkage[:, 2] / (linkage[:, 2].max() or 1)
    lowest = foot - 0.7 * spacing
    y = np.concatenate([np.full(n_items, foot), lowest - rise * (lowest - LABEL_ROOM)])

    left, right = children.T
    codes = _main_branches(linkage)
    count = int(codes.max()) + 2
    return Board(
        hierarchy,
        "tree",
        xy=np.column_stack([x, y])[:n_items],
        spacing=spacing,
        codes=codes,
        centres=np.zeros((count, 2)),
        radii=np.zeros(count),
        brackets=np.column_stack(
            [x[left], y[left], x[right], y[right], y[n_items:], _levels(children)]
        ),
    )


def _levels(children: IntArray) -> FloatArray:
    n_items = len(children) + 1
    depth, height = np.zeros((2, 2 * n_items - 1))
    for node, pair in enumerate(children, start=n_items):
        height[node] = height[pair].max() + 1
    for node in range(2 * n_items - 2, n_items - 1, -1):
        depth[children[node - n_items]] = depth[node] + 1
    levels: FloatArray = (depth / (depth + height))[n_items:]
    return levels


def _main_branches(linkage: FloatArray) -> IntArray:
    """Cut across the widest gap near the root. The branches only lend the items their colours."""
    top = np.sort(linkage[:, 2])[::-1][:_MOST_BRANCHES]
    count = int(np.argmax(-np.diff(top))) + 2 if len(top) > 1 else 1
    return fcluster(linkage, count, criterion="maxclust").astype(np.intp) - 1
