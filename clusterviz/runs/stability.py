"""How steadily several runs treat each item."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator
from itertools import combinations
from typing import Any

import numpy as np

from clusterviz._core.data import ClusteringData
from clusterviz._core.facade import data_of
from clusterviz._core.structures import FloatArray
from clusterviz._core.unassigned import DEFAULT_POLICY, POLICIES
from clusterviz._core.wording import check_choice
from clusterviz._reading.alignment import align_sides
from clusterviz._reading.inputs import read_side
from clusterviz._reading.runs import naming_run, read_runs
from clusterviz.comparison import compare


def agreement(
    reference: Any,
    runs: Any,
    *,
    alpha: float = 0.9,
    r: float = 1.0,
    noise: Hashable = None,
    unassigned: str | tuple[str, str] = DEFAULT_POLICY,
) -> FloatArray:
    """Each item's mean element-centric score between a reference and several runs.

    Parameters
    ----------
    reference
        Anything that `compare` accepts.
    runs : sequence or mapping of clusterings, array with a row for each, or DataFrame of columns
    alpha, r
        As in `Comparison.element_scores`.
    noise, unassigned
        As in `compare`.

    Returns
    -------
    ndarray
        A value for each item, in the reference's order. It is NaN for an item that was dropped
        from every comparison.

    Examples
    --------
    >>> agreement([0, 0, 1, 1], [[0, 0, 1, 1], [0, 0, 1, 2]]).tolist()
    [1.0, 1.0, 0.75, 0.75]
    """
    fixed = read_side(reference, noise=noise)
    pairs = _aligned(fixed, read_runs(runs, noise, fewest=1))
    return _mean_item_scores(pairs, len(fixed), alpha, r, unassigned)


def consistency(
    runs: Any,
    *,
    alpha: float = 0.9,
    r: float = 1.0,
    noise: Hashable = None,
    unassigned: str = "singletons",
) -> FloatArray:
    """Each item's mean element-centric score over all pairs of runs. High means stable.

    Gates et al. (2019) call this frustration. The parameters are those of `agreement`, but as no
    run is the reference, one policy for unassigned items holds for all.

    Returns
    -------
    ndarray
        A value for each item, in the first run's order.

    Examples
    --------
    >>> consistency([[0, 0, 1, 1], [5, 5, 6, 6], [0, 0, 1, 2]]).round(2).tolist()
    [1.0, 1.0, 0.67, 0.67]
    """
    check_choice("policy for unassigned items", unassigned, POLICIES)
    named = read_runs(runs, noise, fewest=2)
    aligned = [run for _, run in _aligned(named[0][1], named)]
    return _mean_item_scores(combinations(aligned, 2), len(aligned[0]), alpha, r, unassigned)


def _aligned(
    reference: ClusteringData, runs: list[tuple[Hashable, ClusteringData]]
) -> Iterator[tuple[ClusteringData, ClusteringData]]:
    for name, run in runs:
        with naming_run(name):
            sides = align_sides(reference, run, offer_align=False)
        # Keys that one run brings decide how the later ones are aligned.
        reference = sides[0]
        yield sides


def _mean_item_scores(
    pairs: Iterable[tuple[ClusteringData, ClusteringData]],
    n_items: int,
    alpha: float,
    r: float,
    unassigned: str | tuple[str, str],
) -> FloatArray:
    total, times = np.zeros(n_items), np.zeros(n_items)
    for first, second in pairs:
        comparison = compare(first, second, unassigned=unassigned)
        kept = slice(None) if data_of(comparison).kept is None else data_of(comparison).kept
        total[kept] += comparison.element_scores(alpha, r)
        times[kept] += 1
    return total / np.where(times > 0, times, np.nan)
