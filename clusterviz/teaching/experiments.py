"""The experiments of Gates, Wood, Hetrick and Ahn (2019), which show where scores mislead.

Each compares 1,024 items in equal clusters with an answer that gets steadily worse, so a sound
measure should fall. They all take these options:

x
    The values to try, in place of the default grid.
measures
    Names, measures or functions of a ``Comparison``. By default the paper's seven, FMI and MCC.
runs, seed
    How many random answers to score at each value, and where the randomness starts.
progress
    Whether to show a progress line once a sweep has taken a second.
"""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache

import numpy as np

from clusterviz._core.structures import IntArray
from clusterviz.teaching.distortions import (
    ENTROPY_LEFT_AT_FULL_SKEW,
    shuffled,
    size_entropy,
    skewed,
)
from clusterviz.teaching.setups import (
    FEW_CLUSTERS,
    MANY_CLUSTERS,
    N_ITEMS,
    equal_clusters,
    scattered,
)
from clusterviz.teaching.sweep import Axis, Measures, Sweep, run_sweep

__all__ = ["Sweep", "cluster_count", "matching", "shuffle", "skew"]

_EQUAL_BITS = size_entropy(equal_clusters(MANY_CLUSTERS))
_SKEWED_BITS = ENTROPY_LEFT_AT_FULL_SKEW * _EQUAL_BITS
_MATCHING_CLUSTERS = 4
_STRAYS_PER_CLUSTER = 96


def shuffle(
    *,
    runs: int = 100,
    seed: int = 0,
    measures: Measures = None,
    x: Iterable[float] | None = None,
    progress: bool = True,
) -> Sweep:
    """Score 32 equal clusters against a copy with the labels of a fraction x of the items permuted.

    Every measure falls, but not to zero: NMI still gives 0.16 to pure chance.

    >>> shuffle(x=[0, 1], measures=["nmi"]).mean["nmi"].round(2).tolist()
    [1.0, 0.16]
    """
    axis = Axis("Fraction of items shuffled", 0, 1, np.arange(21) / 20)
    reference = equal_clusters(MANY_CLUSTERS)

    def answer(fraction: float, run_seed: int) -> IntArray:
        return shuffled(reference, fraction, seed=run_seed)

    title = "Shuffling the labels"
    return run_sweep(title, axis, reference, answer, x, measures, runs, seed, progress)


def skew(
    *,
    runs: int = 100,
    seed: int = 0,
    measures: Measures = None,
    x: Iterable[float] | None = None,
    progress: bool = True,
) -> Sweep:
    """Score 32 equal clusters against 32 random ones whose sizes have an entropy of x bits.

    From 5 bits down to 1.5 the answer gets more lopsided, and FMI rises. The sizes are geometric,
    where the paper reaches the same entropies by a rich-get-richer walk.

    >>> skew(runs=5, x=[5, 1.5], measures=["fmi"]).mean["fmi"].round(1).tolist()
    [0.0, 0.1]
    """
    grid = np.linspace(_EQUAL_BITS, _SKEWED_BITS, 15)
    axis = Axis("Entropy of the cluster sizes (bits)", _SKEWED_BITS, _EQUAL_BITS, grid)
    reference = equal_clusters(MANY_CLUSTERS)

    @cache
    def lopsided(bits: float) -> IntArray:
        return skewed(reference, (_EQUAL_BITS - bits) / (_EQUAL_BITS - _SKEWED_BITS))

    def answer(bits: float, run_seed: int) -> IntArray:
        return scattered(lopsided(bits), run_seed)

    title = "Skewing the cluster sizes"
    return run_sweep(title, axis, reference, answer, x, measures, runs, seed, progress)


def cluster_count(
    *,
    runs: int = 100,
    seed: int = 0,
    measures: Measures = None,
    x: Iterable[int] | None = None,
    progress: bool = True,
) -> Sweep:
    """Score 8 equal clusters against x random equal ones, from 8 to 1,024. NMI rises.

    >>> cluster_count(runs=5, x=[8, 1024], measures=["nmi"]).mean["nmi"].round(2).tolist()
    [0.01, 0.46]
    """
    grid = FEW_CLUSTERS * 2.0 ** np.arange(8)
    axis = Axis("Number of clusters", 1, N_ITEMS, grid, whole=True, scale="log")

    def answer(k: float, run_seed: int) -> IntArray:
        return scattered(equal_clusters(int(k)), run_seed)

    title, reference = "Adding clusters", equal_clusters(FEW_CLUSTERS)
    return run_sweep(title, axis, reference, answer, x, measures, runs, seed, progress)


def matching(*, measures: Measures = None) -> Sweep:
    """Move 96 items out of each of four clusters of 256, evenly into the next x = 1, 2 or 3.

    Scattering them loses more, yet ``matching`` sees only the items that stayed. Nothing here is
    random, so there is one run.

    >>> sweep = matching()
    >>> sweep.mean["matching"].tolist(), sweep.mean["element"][[0, 2]].tolist()
    ([0.625, 0.625, 0.625], [0.53125, 0.4375])
    """
    others = _MATCHING_CLUSTERS - 1
    axis = Axis("Clusters that the strays spread over", 1, others, np.arange(1.0, others + 1), True)
    reference = equal_clusters(_MATCHING_CLUSTERS)
    place = np.arange(N_ITEMS) % (N_ITEMS // _MATCHING_CLUSTERS)

    def answer(spread: float, _run_seed: int) -> IntArray:
        steps = np.where(place < _STRAYS_PER_CLUSTER, 1 + place % int(spread), 0)
        return (reference + steps) % _MATCHING_CLUSTERS

    title = "The problem of matching"
    return run_sweep(title, axis, reference, answer, None, measures, runs=1, seed=0, progress=False)
