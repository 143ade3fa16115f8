"""The walk of element-centric similarity on a hierarchy, in linear memory.

Every node v is a cluster of weight w_v. With d_i the sum of the weights above item i, the walk
needs the inverse of diag(d) - alpha * sum_v (w_v / size_v) 1_v 1_v'. Each node adds a term of rank
one to those of its children, so the Sherman-Morrison formula gives that inverse in one pass up the
tree and one down: p[i, j] = (1 - alpha) x_i x_j d_j F(the lowest node above both).
"""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from clusterviz._core.structures import FloatArray, Hierarchy, IntArray

TILE = 512  # Columns at a time, so that the work stays in the cache.


class TreeWalk:
    """Has the methods of `CoverWalk`."""

    def __init__(self, tree: Hierarchy, alpha: float, r: float) -> None:
        self._tree, self._alpha, self._r = tree, alpha, r
        self.width = len(tree.linkage) + 1
        self.group: IntArray = np.arange(self.width)
        self.component: IntArray = np.zeros(self.width, np.intp)

    def steps(self, item: IntArray, n_partners: IntArray) -> float:
        return 4.0 * len(item) * self.width

    def prepare(self, item: IntArray) -> None:
        n, alpha, r = self.width, self._alpha, self._r
        merges = list(enumerate(self._tree.linkage[:, :2].astype(int).tolist(), start=n))
        parent, size, height = [2 * n - 1] * (2 * n - 1), [1] * n, [0] * n
        for node, (left, right) in merges:
            parent[left] = parent[right] = node
            size.append(size[left] + size[right])
            height.append(1 + max(height[left], height[right]))
        # Lists indexed by parent have one more entry, for what lies above the root.
        downward = range(2 * n - 2, -1, -1)
        depth, weight, above = [-1] * (2 * n), [0.0] * (2 * n), [0.0] * (2 * n)
        for node in downward:
            depth[node] = depth[parent[node]] + 1
            level = depth[node] / (depth[node] + height[node]) if n > 1 else float(r > 0)
            weight[node] = math.exp(r * level - max(r, 0))  # Scaled so as not to overflow.
            above[node] = above[parent[node]] + weight[node]

        mass, gain = [1 / d for d in above[:n]] + [0.0] * n, []
        for node in range(2 * n - 1):
            gain.append(1 / (1 - alpha * weight[node] / size[node] * mass[node]))
            mass[parent[node]] += mass[node] * gain[node]
        scale, closeness = [1.0] * (2 * n), [0.0] * (2 * n)
        for node in downward:
            scale[node] = scale[parent[node]] * gain[node]
            own = weight[node] / size[node] * gain[node] / scale[node] ** 2
            closeness[node] = closeness[parent[node]] + own

        # F only grows downward. With the leaves in drawing order, F of two leaves is therefore
        # the least F between neighbours from one to the other.
        start, self._between = [0] * (2 * n - 1), np.empty(n - 1)
        for node, (left, right) in reversed(merges):
            start[left], start[right] = start[node], start[node] + size[left]
            self._between[start[right] - 1] = closeness[node]
        self._place, self._own = np.array(start)[item], np.array(closeness)[item]
        self._arrive = np.array(scale)[item]
        self._leave = (1 - alpha) * self._arrive / np.array(above)[item]

    def landings(self, rows: slice) -> Callable[[int], FloatArray]:
        closeness = np.empty((len(self._place[rows]), self.width))
        for line, place, own in zip(closeness, self._place[rows], self._own[rows], strict=True):
            line[place] = own
            np.minimum.accumulate(self._between[place:], out=line[place + 1 :])
            np.minimum.accumulate(self._between[:place][::-1], out=line[:place][::-1])
        landings: FloatArray = closeness.take(self._place, axis=1)
        landings *= self._leave[rows, None]
        landings *= self._arrive
        return lambda tile: landings[:, tile * TILE : (tile + 1) * TILE].T
