"""Read what the user gives for each item: its place in a 2-D embedding, or a value."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from operator import length_hint
from typing import Any

import numpy as np

from clusterviz._core.data import ClusteringData
from clusterviz._core.sequences import pick
from clusterviz._core.structures import FloatArray, IntArray


def read_points(points: Any, given: ClusteringData, aligned: ClusteringData) -> FloatArray:
    """One row for each item of `aligned`. Unkeyed points follow `given`, the reference as given."""
    xy = _numbers(points, "points must hold numbers, an x and a y per item")
    if xy.ndim != 2 or xy.shape[1] != 2:
        raise ValueError(
            f"points needs one row of x and y per item, but its shape is {xy.shape}. "
            "Pass two columns, such as points[:, :2]."
        )
    keys = _keys(points, given, aligned, aligned.items)
    if keys is None:
        if not _has_order(given):
            raise ValueError(
                "Sets of items have no order for the rows of points to follow. "
                "Pass points as a dict from item to (x, y), or as a DataFrame indexed by item."
            )
        if len(xy) != len(given):
            raise ValueError(f"points has {len(xy):,} rows for {len(given):,} reference items.")
    xy = _align("points", xy, keys, given, aligned, aligned.items)
    if not (finite := np.isfinite(xy).all(axis=1)).all():
        raise ValueError(
            f"points is NaN or infinite for {np.count_nonzero(~finite):,} of the items, such as "
            f"{aligned.items[int(np.argmin(finite))]!r}. Drop those items or give them a place."
        )
    return xy


def read_scores(
    scores: Any, given: ClusteringData, aligned: ClusteringData, kept: IntArray | None
) -> FloatArray:
    """A number for each item of `aligned`. Those not `kept` may be left out, and are then NaN."""
    values = _numbers(scores, "scores must hold a number per item")
    scored = aligned.items if kept is None else pick(aligned.items, kept)
    keys = _keys(scores, given, aligned, scored)
    if keys is not None and not isinstance(scores, Mapping):
        # An index that only counts the rows, or that names other things, says nothing of items.
        shared = set(keys).intersection(scored)
        if not shared or (len(shared) < len(scored) and keys == list(range(len(keys)))):
            keys = None
    if values.ndim != 1 or (keys is None and len(values) not in (len(scored), len(given))):
        whole = f", or of the {len(aligned):,} in comparison.reference" * (kept is not None)
        raise ValueError(
            f"scores needs one number for each of the {len(scored):,} items in "
            f"comparison.items{whole}, but its shape is {values.shape}."
        )
    if len(values) == len(scored) and (keys is None or keys == list(scored)):
        result = np.full(len(aligned), np.nan)
        result[slice(None) if kept is None else kept] = values
        return result
    return _align("scores", values, keys, given, aligned, scored)


def rows_of_items(
    what: str, column: Any, length: int, given: ClusteringData, aligned: ClusteringData
) -> IntArray:
    """The row of `column` for each item of `aligned`, or -1 where a keyed column has none."""
    keys = _keys(column, given, aligned, () if isinstance(column, Mapping) else aligned.items)
    if keys is None and not _has_order(given):
        raise ValueError(
            f"Sets of items have no order for {what} to follow. Pass a dict from item to value."
        )
    if keys is None and length != len(given):
        raise ValueError(f"{what} has {length:,} values for {len(given):,} reference items.")
    rows = _align(what, np.arange(length, dtype=np.float64), keys, given, aligned, ())
    if np.isnan(rows).all():
        raise ValueError(
            f"{what} has a value for none of the items, such as {aligned.items[0]!r}. "
            "Index it by item, or pass an array in the reference's order."
        )
    return np.nan_to_num(rows, nan=-1).astype(np.intp)


def followed_by(rows: Any, given: ClusteringData, aligned: ClusteringData) -> ClusteringData:
    """A figure's rows follow the reference as given if they can, and else the aligned one."""
    return given if length_hint(rows) == len(given) and _has_order(given) else aligned


def _has_order(given: ClusteringData) -> bool:
    return given.identity != "key" or list(given.items) == list(range(len(given)))


def _numbers(rows: Any, demand: str) -> FloatArray:
    try:
        return np.array(list(rows.values()) if isinstance(rows, Mapping) else rows, np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"{demand}: {error}") from error


def _keys(
    rows: Any, given: ClusteringData, aligned: ClusteringData, needed: Sequence[Hashable]
) -> list[Hashable] | None:
    """The item of each row, or None if the rows go by position."""
    is_indexed = hasattr(rows, "loc") and hasattr(rows, "index") and aligned.is_keyed
    if not (is_indexed or isinstance(rows, Mapping)):
        return None
    keys = list(rows.index if is_indexed else rows)
    if given.is_keyed:
        return keys
    # Beside a reference without keys, they count only if they plainly name the items.
    only_counts = is_indexed and keys == list(given.items)
    distinct = set(keys)
    are_names = len(distinct) == len(keys) and distinct.issuperset(needed)
    return keys if are_names and not only_counts else None


def _align(
    what: str,
    values: FloatArray,
    keys: list[Hashable] | None,
    given: ClusteringData,
    aligned: ClusteringData,
    needed: Sequence[Hashable],
) -> FloatArray:
    """`values` in the order of `aligned`, with NaN for an item that is absent and not `needed`."""
    if len(values) == len(aligned) and (keys is None or keys == list(aligned.items)):
        return values
    rows = {key: row for row, key in enumerate(given.items if keys is None else keys)}
    if len(rows) < len(values):
        raise ValueError(f"The index of {what} has repeats. Pass {what}.to_numpy() instead.")
    if missing := [item for item in needed if item not in rows]:
        raise ValueError(
            f"{what} has no row for {len(missing):,} of the items, such as {missing[0]!r}. "
            "Index it by item, or pass an array in the reference's order."
        )
    padded = np.insert(values, len(values), np.nan, axis=0)
    return padded[[rows.get(item, -1) for item in aligned.items]]
