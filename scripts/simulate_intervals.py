"""Count how often 95% intervals hold the true score. docs/decisions.md quotes the result.

Usage: python scripts/simulate_intervals.py [TRIALS [MEASURE ...]]
"""

from __future__ import annotations

import sys
import warnings
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

import clusterviz as cv

# Items, reference clusters, the share of labels that are redrawn, and each size over the last.
CASES = [
    (50, 2, 0.3, 1.0),
    (100, 3, 0.03, 1.0),
    (200, 3, 0.3, 1.0),
    (200, 4, 1.0, 1.0),
    (300, 10, 0.3, 1.0),
    (500, 6, 0.1, 0.4),
    (2000, 10, 0.3, 0.7),
    (3000, 30, 0.3, 1.0),
    (100_000, 30, 0.3, 1.0),
]


def population(n_clusters: int, redrawn: float, ratio: float = 1.0) -> NDArray[np.float64]:
    """The share of all items that is in each cell of the contingency table."""
    sizes = ratio ** np.arange(n_clusters, dtype=float)
    sizes /= sizes.sum()
    return (1 - redrawn) * np.diag(sizes) + redrawn * np.outer(sizes, sizes)


def true_score(shares: NDArray[np.float64], measure: str) -> float:
    return cv.Comparison.from_table((shares * 1e8).round()).score(measure)


def simulate(
    shares: NDArray[np.float64], n_items: int, measure: str, trials: int, samples: int = 200
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """For each of many data sets: whether its interval held the truth, and whether it warned."""
    truth, rng = true_score(shares, measure), np.random.default_rng(0)
    held, warned = np.zeros((2, trials), bool)
    for trial in range(trials):
        table = rng.multinomial(n_items, shares.ravel()).reshape(shares.shape)
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            low, high = cv.Comparison.from_table(table).interval(measure, samples=samples, seed=rng)
        held[trial], warned[trial] = low - 1e-6 <= truth <= high + 1e-6, bool(caught)
    return held, warned


def main(trials: int, measures: Sequence[str]) -> None:
    print(f"| Items | Clusters | Redrawn | Sizes | {' | '.join(measures)} |")
    print("|---" * (4 + len(measures)) + "|")
    for n_items, n_clusters, redrawn, ratio in CASES:
        cells = [f"{n_items:,}", str(n_clusters), f"{redrawn:.0%}"]
        cells.append("equal" if ratio == 1 else f"each {ratio} of the last")
        for measure in measures:
            held, warned = simulate(
                population(n_clusters, redrawn, ratio), n_items, measure, trials
            )
            cells.append(f"{held.mean():.0%}" + f" ({warned.mean():.0%})" * bool(warned.any()))
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main(
        int(sys.argv[1]) if sys.argv[1:] else 200, sys.argv[2:] or ["ari", "fmi", "element", "nmi"]
    )
