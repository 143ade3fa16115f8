"""Read the user's 2-D embedding of the items."""

from __future__ import annotations

from collections.abc import Hashable, Mapping
from typing import Any

import numpy as np

from clusterviz.clustering import Clustering, is_keyed
from clusterviz.structures import FloatArray


def read_points(points: Any, given: Clustering, aligned: Clustering) -> FloatArray:
    """One row for each item of `aligned`. Unkeyed points follow `given`, the reference as given."""
    keys: list[Hashable] | None = None
    if isinstance(points, Mapping):
        keys, points = list(points), list(points.values())
    elif hasattr(points, "loc"):
        keys = list(points.index)
    try:
        xy = np.array(points, dtype=np.float64)
    except (TypeError, ValueError) as error:
        raise ValueError(f"points must hold numbers, an x and a y per item: {error}") from error
    if xy.ndim != 2 or xy.shape[1] != 2:
        raise ValueError(
            f"points needs one row of x and y per item, but its shape is {xy.shape}. "
            "Pass two columns, such as points[:, :2]."
        )

    if keys is None or not is_keyed(given):
        if given._identity == "key" and list(given.items) != list(range(len(given))):
            raise ValueError(
                "Sets of items have no order for the rows of points to follow. "
                "Pass points as a dict from item to (x, y), or as a DataFrame indexed by item."
            )
        if len(xy) != len(given):
            raise ValueError(f"points has {len(xy):,} rows for {len(given):,} reference items.")
        keys = list(given.items if is_keyed(given) else aligned.items)
    items = list(aligned.items)
    if keys != items:
        rows = {key: row for row, key in enumerate(keys)}
        if len(rows) < len(keys):
            raise ValueError("The index of points has repeats. Pass points.to_numpy() instead.")
        if missing := [item for item in items if item not in rows]:
            raise ValueError(
                f"points has no row for {len(missing):,} of the items, such as {missing[0]!r}. "
                "Index it by item, or pass an array in the reference's order."
            )
        xy = xy[[rows[item] for item in items]]
    if not (finite := np.isfinite(xy).all(axis=1)).all():
        raise ValueError(
            f"points is NaN or infinite for {np.count_nonzero(~finite):,} of the items, such as "
            f"{items[int(np.argmin(finite))]!r}. Drop those items or give them a place."
        )
    return xy
