"""Build a contingency table from counts that were made elsewhere."""

from __future__ import annotations

import math
import re
from collections.abc import Hashable, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array

from clusterviz import limits
from clusterviz._core.codes import rank
from clusterviz._core.contingency import Contingency, Groups, add_up, cell_keys
from clusterviz._core.data import ClusteringData, ComparisonData, NoiseMatches, noise_matches
from clusterviz._core.foreign import is_a, is_sparse
from clusterviz._core.sequences import PaddedNames, pick, plain
from clusterviz._core.structures import IntArray, Partition
from clusterviz._core.unassigned import Policy, nothing_left
from clusterviz._core.wording import some
from clusterviz._reading.columns import read_column
from clusterviz._reading.noise import Noise, with_noise

_MEANS_TOTAL = re.compile(r"\b(all|overall|totals?|sums?|margins?)\b", re.IGNORECASE)


def read_table(matrix: Any, noise: Noise, policy: Policy) -> ComparisonData:
    rows: IntArray
    columns: IntArray
    if is_sparse(matrix):
        entries = coo_array(matrix)
        shape, rows, columns, counts = entries.shape, entries.row, entries.col, entries.data
    else:
        dense = np.asarray(matrix, None if hasattr(matrix, "__array__") else object)
        if np.ma.is_masked(matrix):
            dense = np.where(matrix.mask, np.nan, dense)
        if dense.ndim != 2:
            raise ValueError(
                f"A contingency table has rows of equal length, but this has shape {dense.shape}. "
                "For the three columns of a GROUP BY, use Comparison.from_counts."
            )
        shape, (rows, columns) = dense.shape, np.nonzero(_may_count(dense))
        counts = dense[rows, columns]
    numbers = _whole_numbers(counts)
    axes = _axes(matrix) if is_a(matrix, "pandas", "DataFrame") else map(range, shape)
    first, second = (_labels(axis, noise) for axis in axes)
    cells = _at(first, rows), _at(second, columns)
    return tabulate(*cells, numbers, policy, noise_matches([first, second]))


def read_counts(
    reference: Any, predicted: Any, counts: Any, noise: Noise, policy: Policy
) -> ComparisonData:
    first, second = _labels(reference, noise), _labels(predicted, noise)
    numbers = _whole_numbers(counts)
    if not len(first) == len(second) == len(numbers):
        raise ValueError(
            f"The three columns differ in length: {len(first):,} reference labels, "
            f"{len(second):,} predicted labels and {len(numbers):,} counts. "
            "Pass the columns of one GROUP BY."
        )
    cells = _at(first, slice(None)), _at(second, slice(None))
    return tabulate(*cells, numbers, policy, noise_matches([first, second]))


def _axes(frame: Any) -> Any:
    """The labels of a DataFrame, unless it ends in the totals of ``crosstab(margins=True)``."""
    name, other = (_margin_name(axis[-1]) if len(axis) > 1 else None for axis in frame.axes)
    if isinstance(name, str) and name == other and _ends_in_totals(frame, name):
        raise ValueError(
            f"The last row and column, {name!r}, are totals and no clusters. "
            "Leave out margins=True or, if they are clusters, pass table.to_numpy()."
        )
    return frame.axes


def _margin_name(label: Any) -> Any:
    """pandas pads the name with empty strings to fill a MultiIndex."""
    label = plain(label)
    return label[0] if isinstance(label, tuple) and set(label[1:]) == {""} else label


def _ends_in_totals(frame: Any, name: str) -> bool:
    cells = frame.to_numpy(float)
    if name == "All" and cells[-1, -1] == cells[:-1, :-1].sum():
        return True
    if not all(np.array_equal(side[-1], side[:-1].sum(axis=0)) for side in (cells, cells.T)):
        return False
    # Real tables add up too if they are evenly mixed, or small. crosstab sorts real labels.
    is_mixed = np.array_equal(cells * cells[-1, -1], np.outer(cells[:, -1], cells[-1]))
    sorts_last = all(isinstance(n, str) and n <= name for axis in frame.axes for n in axis)
    return bool(_MEANS_TOTAL.search(name)) or not (is_mixed or sorts_last)


def _may_count(dense: NDArray[Any]) -> NDArray[np.bool_]:
    """The cells to read. Objects such as pd.NA cannot be compared, so those are all read."""
    return dense != 0 if dense.dtype.kind in "biuf" else np.ones(dense.shape, bool)


def _labels(column: Any, noise: Noise) -> ClusteringData:
    return with_noise(ClusteringData.by_position(read_column(column)[0]), noise)


def _at(labels: ClusteringData, positions: IntArray | slice) -> Partition:
    assert isinstance(labels.structure, Partition)
    return Partition(labels.structure.codes[positions], labels.structure.names)


def _is_count(value: Any) -> bool:
    is_number = isinstance(value, Real | Decimal)
    return bool(is_number and 0 <= value < math.inf and value == int(value))


def _whole_numbers(counts: Any) -> IntArray:
    column, _ = read_column(counts)
    values: list[Any] = list(column.names)
    wrong = [value for value in values if not _is_count(value)]
    if column.codes.min(initial=0) < 0:
        wrong.append(None)
    if wrong:
        raise ValueError(
            f"Counts must be whole numbers of items, 0 or more, but got {some(wrong, len(wrong))}. "
            "Pass raw counts, not shares or weights."
        )
    numbers = list(map(int, values))
    times = np.bincount(column.codes).tolist()
    limits.COUNTED_ITEMS.check("This table", sum(map(int.__mul__, numbers, times)))
    return np.array(numbers, np.int64)[column.codes]


def tabulate(
    first: Partition, second: Partition, counts: IntArray, policy: Policy, noise: NoiseMatches
) -> ComparisonData:
    if not counts.any():
        raise ValueError("The table is empty. Give at least one count above 0.")
    kept = counts > 0
    for side, rule in zip((first, second), policy, strict=True):
        if rule == "drop":
            kept &= side.codes >= 0
    if not kept.any():
        raise nothing_left()
    n_unassigned = int(counts[first.codes < 0].sum()), int(counts[second.codes < 0].sum())

    # Merge repeated cells, with the code after the last name standing for unassigned.
    height, width = len(first.names) + 1, len(second.names) + 1
    rows, columns = (
        np.where(side.codes < 0, len(side.names), side.codes)[kept] for side in (first, second)
    )
    cell_of, keys = rank(cell_keys(rows, columns, width))
    counts = add_up(cell_of, counts[kept], len(keys))
    rows, columns = np.divmod(keys, width)

    lone_rows = (rows == height - 1) & (policy[0] == "singletons")
    lone_columns = (columns == width - 1) & (policy[1] == "singletons")
    row_of, row_groups, row_names = _side(rows, counts, lone_rows, first.names)
    column_of, column_groups, column_names = _side(columns, counts, lone_columns, second.names)
    lone = lone_rows | lone_columns
    cells = Groups(np.where(lone, 1, counts), np.where(lone, counts, 1))
    table = Contingency(int(counts.sum()), row_groups, column_groups, cells, row_of, column_of)
    return ComparisonData(
        policy, (row_names, column_names), n_unassigned, counted=table, noise=noise
    )


def _side(
    codes: IntArray, counts: IntArray, lone: Any, names: Sequence[Hashable]
) -> tuple[IntArray, Groups, Sequence[Hashable]]:
    """Give each cell of `lone` singletons one entry of its own, with a copy for each item."""
    owner, used = rank(codes + lone * np.cumsum(lone))
    totals = add_up(owner, counts, len(used))
    is_lone = used > len(names)
    groups = Groups(np.where(is_lone, 1, totals), np.where(is_lone, totals, 1))
    named = pick(names, used[used < len(names)])
    return owner, groups, PaddedNames(named, groups.count - len(named))
