"""Notice a DataFrame that holds more than counts: totals, or labels in a column."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from decimal import Decimal
from itertools import pairwise
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterviz._core.foreign import column_names, is_a
from clusterviz._core.sequences import plain
from clusterviz._core.wording import some, warn
from clusterviz._reading.spelling import spelling

_MEANS_TOTAL = re.compile(r"\b(all|overall|totals?|sums?|margins?)\b", re.IGNORECASE)

# What pandas, polars, Arrow, SQL and R call the counts of a GROUP BY, and a saved index.
_MEANS_COUNT = re.compile(
    r"(n|len|size|freq|frequency|cnt|(.*[_ ])?counts?([_ (].*)?)", re.IGNORECASE
)
_MEANS_INDEX = re.compile(r"|Unnamed: 0|row_0|index")


def check_frame(frame: Any, cells: NDArray[Any]) -> None:
    """`cells` holds the values of `frame`, which is from pandas, polars or Arrow."""
    if not cells.size:
        return
    names = column_names(frame)
    is_pandas = is_a(frame, "pandas", "DataFrame")
    has_row_labels = is_pandas and (frame.index.name is not None or frame.index.dtype.kind != "i")
    is_crosstab = has_row_labels and frame.columns.name is not None
    is_long = not is_crosstab and _is_group_by(names, cells, has_row_labels)
    advice = _group_by_advice(names) if is_long else _index_advice(names[0], is_pandas)
    if cells.dtype.kind not in "biuf":
        for name, column in zip(names, cells.T, strict=True):
            values = list(map(plain, column))
            if not any(isinstance(value, Real | Decimal) for value in values) and any(values):
                if not is_long and (name != names[0] or has_row_labels):
                    advice = "Convert it to numbers, or leave it out."
                shown = some(values, len(values))
                raise ValueError(f"The column {name!r} holds no counts, but {shown}. {advice}")
    if is_long or (not has_row_labels and _starts_with_labels(names, cells[:, 0].tolist())):
        warn(
            f"The column {names[0]!r} is counted as a predicted cluster, but does not look like "
            f"one. {advice} If every column is a cluster, pass np.asarray(table)."
        )
    if is_pandas:
        _refuse_totals(frame)
        _warn_of_total("row", frame.index[-1], cells.T)
    _warn_of_total("column", names[-1], cells)


def warn_of_noise_columns(frame: Any, noise: Sequence[Hashable]) -> None:
    """polars and Arrow name columns by text alone, so their clusters are numbered."""
    suspects = {"-1", "null", *map(spelling, noise)}
    for position, name in enumerate(column_names(frame)):
        if spelling(name) in suspects and position not in noise:
            warn(
                f"The column {name!r} is scored as an ordinary cluster, as the columns of this "
                f"table go by position. If it is noise, pass table.to_pandas() and noise={name!r}."
            )


def _warn_of_total(line: str, name: Hashable, cells: NDArray[Any]) -> None:
    """If the last column of `cells` adds up the others, and is named so."""
    if not (isinstance(name, str) and _MEANS_TOTAL.search(name) and cells.shape[1] > 2):
        return
    counts = [[plain(cell) or 0 for cell in row] for row in cells.tolist()]
    if all(isinstance(cell, Real) for row in counts for cell in row) and all(
        total == sum(others) for *others, total in counts
    ):
        warn(
            f"The last {line}, {name!r}, is counted as a cluster, but is the total of the others. "
            "Leave it out or, if it is a cluster, pass np.asarray(table)."
        )


def _is_group_by(names: list[Hashable], cells: NDArray[Any], has_row_labels: bool) -> bool:
    """Whether each row is two labels and their count. One or both may be in the index."""
    if len(names) > 3 or (len(names) < 3 and not has_row_labels):
        return False
    if isinstance(names[-1], str) and _MEANS_COUNT.fullmatch(names[-1]):
        return True
    if has_row_labels or any(map(_is_numeral, names[:2])):
        return False
    # Whatever the counts are called: labels that repeat, in pairs that do not, and no empty group.
    first, second, counts = (list(map(plain, column)) for column in cells.T)
    are_groups = len(set(zip(first, second, strict=True))) == len(cells) and all(counts)
    return are_groups and (names[-1] == 0 or len(set(first)) < len(cells))


def _starts_with_labels(names: list[Hashable], column: list[Any]) -> bool:
    """Whether the first column is the index of a crosstab, whose rows and columns are sorted."""
    name, *others = names
    labels = [label for label in map(plain, column) if label is not None]
    if not isinstance(name, str) or not others or len(set(labels)) < len(labels):
        return False
    if _MEANS_INDEX.fullmatch(name):
        return True
    if _is_numeral(name) or not all(isinstance(label, Real) for label in labels):
        return False
    if all(map(_is_numeral, others)):
        return True
    steps = {after - before for before, after in pairwise(sorted(labels))}
    is_sorted = labels == sorted(labels)
    return steps == {1} or (is_sorted and (len(labels) > 2 or name > str(others[0])))


def _is_numeral(name: Hashable) -> bool:
    return str(name).removeprefix("-").removesuffix(".0").isdecimal()


def _group_by_advice(names: list[Hashable]) -> str:
    if len(names) < 3:
        return (
            "If each row is two labels and a count, pass the three columns of "
            "table.reset_index() to Comparison.from_counts."
        )
    columns = ", ".join(f"table[{name!r}]" for name in names)
    return f"If each row is two labels and a count, use Comparison.from_counts({columns})."


def _index_advice(name: Hashable, is_pandas: bool) -> str:
    if is_pandas:
        return (
            f"If it names the rows, pass table.set_index({name!r}), or read the file with "
            "index_col=0."
        )
    return f"If it names the rows, pass table.drop({name!r})."


def _refuse_totals(frame: Any) -> None:
    """As ``crosstab(margins=True)`` adds them."""
    name, other = (_margin_name(axis[-1]) if len(axis) > 1 else None for axis in frame.axes)
    if isinstance(name, str) and name == other and _ends_in_totals(frame, name):
        raise ValueError(
            f"The last row and column, {name!r}, are totals and no clusters. "
            "Leave out margins=True or, if they are clusters, pass table.to_numpy()."
        )


def _margin_name(label: Any) -> Any:
    """pandas pads the name with empty strings to fill a MultiIndex."""
    label = plain(label)
    return label[0] if isinstance(label, tuple) and set(label[1:]) == {""} else label


def _ends_in_totals(frame: Any, name: str) -> bool:
    cells = frame.to_numpy(float, na_value=np.nan)
    if name == "All" and cells[-1, -1] == cells[:-1, :-1].sum():
        return True
    if not all(np.array_equal(side[-1], side[:-1].sum(axis=0)) for side in (cells, cells.T)):
        return False
    # Real tables add up too if they are evenly mixed, or small. crosstab sorts real labels.
    is_mixed = np.array_equal(cells * cells[-1, -1], np.outer(cells[:, -1], cells[-1]))
    sorts_last = all(isinstance(n, str) and n <= name for axis in frame.axes for n in axis)
    return bool(_MEANS_TOTAL.search(name)) or not (is_mixed or sorts_last)
