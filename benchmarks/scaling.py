"""How the time and memory of the four default scores grow with the items."""

from __future__ import annotations

import tracemalloc
from collections.abc import Callable, Iterator
from typing import Any

import clusterviz as cv
from benchmarks.harness import Row, duration, labels, timed

SMALL, LARGE = 1_000_000, 10_000_000
MEMORY_TARGET = 1e9

# How many different labels to draw from, for a number of items.
SHAPES: dict[str, Callable[[int], int]] = {
    "100 clusters": lambda n_items: 100,
    "Clusters of about 10 items": lambda n_items: n_items // 10,
    "Nearly every item its own cluster": lambda n_items: 10 * n_items,
}


def rows() -> Iterator[Row]:
    for shape, n_labels in SHAPES.items():
        small = seconds(labels(SMALL, n_labels(SMALL)))
        sides = labels(LARGE, n_labels(LARGE))
        large, peak = seconds(sides), peak_bytes(sides)
        yield {
            "Labels": shape,
            f"{SMALL:,} items": duration(small),
            f"{LARGE:,} items": duration(large),
            "Growth": f"{large / small:.1f}×",
            "Memory beyond the input": f"{peak / 1e6:,.0f} MB"
            + ("" if peak < MEMORY_TARGET else " (missed)"),
        }


def seconds(sides: tuple[Any, Any]) -> float:
    return timed(lambda: cv.compare(*sides).scores(), budget=3)[0]


def peak_bytes(sides: tuple[Any, Any]) -> int:
    tracemalloc.start()
    cv.compare(*sides).scores()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
