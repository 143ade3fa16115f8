"""Read memberships that come with a weight, as in ``{"ann": {"work": 1, "choir": 0}}``."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from decimal import Decimal
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterviz._core.sequences import plain
from clusterviz._core.wording import shorten, warn


def nonzero_weights(groups: Sequence[Any], lengths: Sequence[int]) -> NDArray[np.bool_]:
    """Which entries of the groups, end to end, are memberships: all but those of weight 0."""
    weights = np.ones(sum(lengths))
    for group, stop in zip(groups, np.cumsum(lengths).tolist(), strict=True):
        if isinstance(group, Mapping) and all(map(_is_number, group.values())):
            weights[stop - len(group) : stop] = list(group.values())
    if len(soft := weights[(weights != np.floor(weights)) | (weights < 0)]):
        raise ValueError(
            f"A membership has the weight 0 or 1, but one has {soft[0]:g}. To harden the dicts of "
            "weights, replace each with [key for key in weights if weights[key] > 0.5] or, for "
            "each item's likeliest cluster, with max(weights, key=weights.get)."
        )
    if len(large := weights[weights > 1]):
        warn(
            f"Memberships have no strength, so a weight such as {large[0]:g} counts as 1. "
            "To choose the memberships yourself, pass lists in place of the dicts."
        )
    return weights > 0


def warn_of_weighted_pairs(names: Sequence[Hashable]) -> None:
    """Topic models list (cluster, weight) pairs, which could also be names."""
    weights = [name[1] if isinstance(name, tuple) and len(name) == 2 else 0 for name in names[:100]]
    if weights and all(isinstance(weight, float) and 0 <= weight <= 1 for weight in weights):
        warn(
            f"Each pair, such as {shorten(repr(names[0]))}, is read as one name. If it is a name "
            "and a weight, replace each list of pairs with "
            "[name for name, weight in pairs if weight > 0.5]."
        )


def _is_number(value: object) -> bool:
    return isinstance(value, Real | Decimal) or isinstance(plain(value), Real)
