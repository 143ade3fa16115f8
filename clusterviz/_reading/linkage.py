"""Read a SciPy linkage matrix."""

from __future__ import annotations

from typing import Any

import numpy as np

from clusterviz._core.structures import Hierarchy
from clusterviz._core.subsets import tree_from_merges
from clusterviz._reading.advice import CHILDREN_ADVICE, are_merges

_EXPECTED = "as scipy.cluster.hierarchy.linkage returns"


def read_linkage(linkage: Any) -> Hierarchy:
    if hasattr(linkage, "children_"):
        raise ValueError(f"Expected a linkage matrix, but got a model. {CHILDREN_ADVICE}")
    try:
        matrix = np.asarray(linkage, float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"A linkage matrix holds numbers, {_EXPECTED} ({error}).") from None
    if matrix.ndim != 2 or matrix.shape[1] != 4 or not len(matrix):
        raise ValueError(
            f"A linkage matrix has four columns and a row for each merge, {_EXPECTED}, "
            f"but this has shape {matrix.shape}."
            + (f" {CHILDREN_ADVICE}" if len(matrix.flat) and are_merges(matrix) else "")
        )
    n_items, children = len(matrix) + 1, matrix[:, :2]
    if not are_merges(children):
        raise ValueError(
            f"The first two columns of a linkage matrix over {n_items} items must merge each of "
            f"the nodes 0 to {2 * n_items - 3} once, after it was formed, {_EXPECTED}."
        )
    if not (np.isfinite(matrix[:, 2]) & (matrix[:, 2] >= 0)).all():
        raise ValueError(
            "The distances in a linkage matrix's third column must be finite and not negative."
        )
    return tree_from_merges(children.astype(np.intp).tolist(), matrix[:, 2].tolist())
