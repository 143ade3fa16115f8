"""clusim's element-centric similarity of overlaps and trees, by its own solver.

Under current SciPy, clusim 0.4's `element_sim` stops as it hands its matrix of steps to igraph.
So that one graph is built here, from clusim's own clusters and levels, and clusim does the rest.
"""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from clusterviz.crosscheck.verdict import load


def element_sim(first: Any, second: Any, alpha: float, r: float) -> float:
    """Both sides are clusim Clusterings of the items 0..n-1."""
    element = load("clusim.clusimelement", "clusim")
    ranks = [
        element.numerical_ppr_scores(_graph(side, r), side, alpha, ppr_implementation="prpack")
        if side.is_hierarchical or not side.is_disjoint
        else element.ppr_partition(side, alpha)
        for side in (first, second)
    ]
    return float(element.cL1(*ranks, alpha).mean())


def _graph(side: Any, r: float) -> Any:
    clusters = side.hier_clusdict() if side.is_hierarchical else side.clu2elm_dict
    levels = side.hier_graph.rescale() if side.is_hierarchical else {}
    steps = np.zeros((side.n_elements, side.n_elements))
    for name, members in clusters.items():
        steps[np.ix_(list(members), list(members))] += math.exp(r * levels.get(name, 0)) / len(
            members
        )
    steps /= steps.sum(axis=1, keepdims=True)
    return load("igraph", "clusim").Graph.Weighted_Adjacency(steps.tolist(), loops=True)
