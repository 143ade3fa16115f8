"""From the arguments of `compare` to the data that the measures read."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from clusterviz._core.data import ComparisonData
from clusterviz._core.unassigned import DEFAULT_POLICY, read_policy
from clusterviz._reading.alignment import align_sides
from clusterviz._reading.inputs import read_side


def read_comparison(
    reference: Any,
    predicted: Any,
    *,
    noise: Hashable = None,
    unassigned: object = DEFAULT_POLICY,
    align: str = "strict",
) -> ComparisonData:
    policy = read_policy(unassigned)
    first, second = read_side(reference, noise=noise), read_side(predicted, noise=noise)
    return ComparisonData.of_sides(align_sides(first, second, align=align), policy, first)
