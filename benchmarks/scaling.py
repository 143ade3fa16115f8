"""How the time and memory of the four default scores grow with the items."""

from __future__ import annotations

import tracemalloc
from collections.abc import Callable, Iterator
from statistics import median
from timeit import timeit
from typing import Any

from sklearn.metrics.cluster import contingency_matrix

import clusterviz as cv
from benchmarks.harness import Row, duration, labels

SMALL, LARGE = 1_000_000, 10_000_000
MEMORY_TARGET = 1e9
TURNS = 5

# How many different labels to draw from, for a number of items.
SHAPES: dict[str, Callable[[int], int]] = {
    "100 clusters": lambda n_items: 100,
    "Clusters of about 10 items": lambda n_items: n_items // 10,
    "Nearly every item its own cluster": lambda n_items: 10 * n_items,
}


def rows() -> Iterator[Row]:
    for shape, n_labels in SHAPES.items():
        inputs = [labels(n_items, n_labels(n_items)) for n_items in (SMALL, LARGE)]
        small, large = in_turns(lambda sides: cv.compare(*sides).scores(), *inputs)
        peer_small, peer_large = in_turns(
            lambda sides: contingency_matrix(*sides, sparse=True), *inputs
        )
        peak = peak_bytes(inputs[1])
        yield {
            "Labels": shape,
            f"{SMALL:,} items": duration(small),
            f"{LARGE:,} items": duration(large),
            "Growth": f"{large / small:.1f}×",
            "Growth of scikit-learn's table": f"{peer_large / peer_small:.1f}×",
            "Memory beyond the input": f"{peak / 1e6:,.0f} MB"
            + ("" if peak < MEMORY_TARGET else " (missed)"),
        }


def in_turns(work: Callable[[Any], object], small: Any, large: Any) -> tuple[float, float]:
    """The median seconds for each input. A turn scores as many items at one size as at the other.

    The best of many short runs beside the best of a few long ones would count luck as growth.
    """
    repeats = LARGE // SMALL
    turns = [
        (
            timeit(lambda: work(small), number=repeats) / repeats,
            timeit(lambda: work(large), number=1),
        )
        for _ in range(TURNS)
    ]
    small_times, large_times = zip(*turns, strict=True)
    return median(small_times), median(large_times)


def peak_bytes(sides: tuple[Any, Any]) -> int:
    tracemalloc.start()
    cv.compare(*sides).scores()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
