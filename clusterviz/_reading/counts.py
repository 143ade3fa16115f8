"""Build a contingency table from counts that were made elsewhere."""

from __future__ import annotations

import math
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
from clusterviz._core.foreign import is_a, is_frame, is_sparse
from clusterviz._core.sequences import PaddedNames, pick
from clusterviz._core.structures import IntArray, Partition
from clusterviz._core.unassigned import Policy, nothing_left
from clusterviz._core.wording import some
from clusterviz._reading.columns import read_column
from clusterviz._reading.noise import Noise, noise_labels, with_noise
from clusterviz._reading.table_checks import check_frame, warn_of_noise_columns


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
                "For the value_counts() of two columns, pass counts.unstack(fill_value=0). "
                "For the three columns of a GROUP BY, use Comparison.from_counts."
            )
        if is_frame(matrix):
            check_frame(matrix, dense)
            if not is_a(matrix, "pandas", "DataFrame"):
                warn_of_noise_columns(matrix, noise_labels(noise))
        shape, (rows, columns) = dense.shape, np.nonzero(_may_count(dense))
        counts = dense[rows, columns]
    numbers = _whole_numbers(counts, _advice_on_gaps(matrix))
    axes = matrix.axes if is_a(matrix, "pandas", "DataFrame") else map(range, shape)
    first, second = (_labels(axis, noise) for axis in axes)
    cells = _at(first, rows), _at(second, columns)
    return tabulate(*cells, numbers, policy, noise_matches([first, second]))


def read_counts(
    reference: Any, predicted: Any, counts: Any, noise: Noise, policy: Policy
) -> ComparisonData:
    first, second = _labels(reference, noise), _labels(predicted, noise)
    numbers = _whole_numbers(counts, "Leave those groups out, or give them the count 0.")
    if not len(first) == len(second) == len(numbers):
        raise ValueError(
            f"The three columns differ in length: {len(first):,} reference labels, "
            f"{len(second):,} predicted labels and {len(numbers):,} counts. "
            "Pass the columns of one GROUP BY."
        )
    cells = _at(first, slice(None)), _at(second, slice(None))
    return tabulate(*cells, numbers, policy, noise_matches([first, second]))


def _advice_on_gaps(matrix: Any) -> str:
    if is_a(matrix, "pandas", "DataFrame"):
        filled = "table.fillna(0)"
    elif is_a(matrix, "polars", "DataFrame"):
        filled = "table.fill_null(0)"
    elif np.ma.isMaskedArray(matrix):
        filled = "table.filled(0)"
    else:
        filled = "np.nan_to_num(np.array(table, float))"
    return (
        f"If those cells are empty, pass {filled}. "
        "If the first row and column are labels, leave them out."
    )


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


def _whole_numbers(counts: Any, advice_on_gaps: str) -> IntArray:
    column, _ = read_column(counts)
    values: list[Any] = list(column.names)
    wrong = [value for value in values if not _is_count(value)]
    if wrong:
        is_text = isinstance(wrong[0], str)
        advice = (
            "Convert the text to numbers." if is_text else "Pass raw counts, not shares or weights."
        )
        raise ValueError(
            f"Counts must be whole numbers of items, 0 or more, but got {some(wrong, len(wrong))}. "
            f"{advice}"
        )
    if n_gaps := np.count_nonzero(column.codes < 0):
        raise ValueError(
            f"Counts must be whole numbers of items, but {n_gaps:,} of them "
            f"{'is' if n_gaps == 1 else 'are'} missing (NaN or None). {advice_on_gaps}"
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
