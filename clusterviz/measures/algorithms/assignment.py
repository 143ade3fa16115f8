"""The one-to-one matching of clusters that shares the most items."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from clusterviz import limits
from clusterviz._core.codes import rank
from clusterviz._core.contingency import Contingency
from clusterviz._core.structures import IntArray

_DENSE_CELLS = 1 << 18
_BATCH = 2000
_MOST_LAYERS = 50


def best_matching(table: Contingency) -> int:
    rows, columns, counts = table.row_of, table.column_of, table.cells.sizes
    if table.rows.copies is not None and table.columns.copies is not None:
        # Items that are singletons on both sides all match themselves.
        counts = counts * np.minimum(table.rows.copies[rows], table.columns.copies[columns])
    if len(table.rows.sizes) * len(table.columns.sizes) <= _DENSE_CELLS:
        return _solve_densely(rows, columns, counts)
    total = 0
    while len(counts):
        sure = _sure_cells(rows, columns, counts)
        total += int(counts[sure].sum())
        still_open = ~(_is_among(rows, sure) | _is_among(columns, sure))
        rows, columns, counts = rows[still_open], columns[still_open], counts[still_open]
        if still_open.mean() > 0.9:
            solve = _solve_by_layers if counts.max() <= _MOST_LAYERS else _solve_by_component
            return total + solve(rank(rows)[0], rank(columns)[0], counts)
    return total


def _sure_cells(rows: IntArray, columns: IntArray, counts: IntArray) -> NDArray[np.bool_]:
    """Cells worth as much as their row's and their column's next best together: no swap gains."""
    sure, margin = np.ones(len(counts), bool), counts.copy()
    for owner in (rows, columns):
        largest = np.zeros(owner.max() + 1, np.int64)
        np.maximum.at(largest, owner, counts)
        tied = np.flatnonzero(counts == largest[owner])
        largest[owner[tied]] = tied
        leads = np.zeros(len(counts), bool)
        leads[largest[owner[tied]]] = True
        del tied
        largest[:] = 0
        np.maximum.at(largest, owner[~leads], counts[~leads])
        margin -= largest[owner]
        sure &= leads
    return sure & (margin >= 0)


def _is_among(owner: IntArray, cells: NDArray[np.bool_]) -> NDArray[np.bool_]:
    taken = np.zeros(owner.max() + 1, bool)
    taken[owner[cells]] = True
    return taken[owner]


def _solve_by_layers(rows: IntArray, columns: IntArray, counts: IntArray) -> int:
    """Kao, Lam, Sung and Ting's decomposition, which takes a round for each unit of weight.

    A round finds the fewest rows and columns that cover the heaviest cells, scores one for each,
    and takes one off all their cells.
    """
    limits.MATCHED_CELLS.check("The best matching", len(counts))
    total, shape = 0, (int(rows.max()) + 1, int(columns.max()) + 1)
    while len(counts):
        heaviest = counts == counts.max()
        row_cover, column_cover = _smallest_cover(rows[heaviest], columns[heaviest], shape)
        total += int(row_cover.sum() + column_cover.sum())
        counts = counts - row_cover[rows] - column_cover[columns]
        rows, columns, counts = rows[counts > 0], columns[counts > 0], counts[counts > 0]
    return total


def _smallest_cover(
    rows: IntArray, columns: IntArray, shape: tuple[int, int]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """König's construction, from the rows that alternating paths reach from an unmatched row."""
    from scipy.sparse.csgraph import breadth_first_order, maximum_bipartite_matching

    partner = maximum_bipartite_matching(_graph(rows, columns, shape), perm_type="row")
    source = shape[0]
    unmatched = np.delete(np.arange(source), partner[partner >= 0])
    leads_on = partner[columns] >= 0
    tails = np.append(rows[leads_on], np.full(len(unmatched), source))
    heads = np.append(partner[columns[leads_on]], unmatched)
    paths = _graph(tails, heads, (source + 1, source + 1))
    row_cover, column_cover = np.ones(source + 1, bool), np.zeros(shape[1], bool)
    row_cover[breadth_first_order(paths, source, return_predecessors=False)] = False
    column_cover[columns[~row_cover[rows]]] = True
    return row_cover, column_cover


def _graph(tails: IntArray, heads: IntArray, shape: tuple[int, int]) -> csr_array[np.float64]:
    return csr_array((np.ones(len(tails)), (tails.astype(np.int32), heads.astype(np.int32))), shape)


def _solve_by_component(rows: IntArray, columns: IntArray, counts: IntArray) -> int:
    from scipy.sparse.csgraph import connected_components

    n_rows, n_nodes = int(rows.max()) + 1, int(rows.max() + columns.max()) + 2
    graph = _graph(rows, columns + n_rows, (n_nodes, n_nodes))
    n_parts, part_of = connected_components(graph, directed=False)
    heights = np.bincount(part_of[:n_rows], minlength=n_parts)
    widths = np.bincount(part_of[n_rows:], minlength=n_parts)
    limits.MATCHED_CLUSTERS.check("The best matching", np.minimum(heights, widths).max())
    # The solver is quadratic in the clusters, so it gets a few small components at a time.
    batch = (np.cumsum(heights + widths) // _BATCH)[part_of[rows]]
    order = np.argsort(batch, kind="stable")
    return sum(
        _solve_sparsely(rank(rows[cells])[0], rank(columns[cells])[0], counts[cells])
        for cells in np.split(order, np.flatnonzero(np.diff(batch[order])) + 1)
    )


def _solve_densely(rows: IntArray, columns: IntArray, counts: IntArray) -> int:
    from scipy.optimize import linear_sum_assignment

    dense = np.zeros((rows.max() + 1, columns.max() + 1))
    dense[rows, columns] = counts
    return int(dense[linear_sum_assignment(dense, maximize=True)].sum())


def _solve_sparsely(rows: IntArray, columns: IntArray, counts: IntArray) -> int:
    from scipy.sparse.csgraph import min_weight_full_bipartite_matching

    if rows.max() > columns.max():
        rows, columns = columns, rows
    n_rows, n_columns = int(rows.max()) + 1, int(columns.max()) + 1
    # The solver matches every row and reads 0 as no edge, so each row gets a spare column
    # and every weight is raised by one.
    spare = np.arange(n_rows)
    rows, columns = np.append(rows, spare), np.append(columns, n_columns + spare)
    raised = np.append(counts + 1.0, np.ones(n_rows))
    weights = csr_array((raised, (rows.astype(np.int32), columns.astype(np.int32))))
    return int(weights[min_weight_full_bipartite_matching(weights, maximize=True)].sum()) - n_rows
