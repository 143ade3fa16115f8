"""Past each limit, a request is refused before it allocates, with a way out."""

import tracemalloc

import numpy as np
import pytest
from scipy.sparse import csr_array

import clusterviz as cv
from clusterviz.limits import TooLargeError
from tests.core.examples import chain


def cover(n_items, n_clusters, per_item, seed):
    rows = np.repeat(np.arange(n_items), per_item)
    columns = np.random.default_rng(seed).integers(n_clusters, size=len(rows))
    return cv.Clustering.from_memberships(csr_array((np.ones(len(rows)), (rows, columns))) > 0)


def covers(*shape):
    return cv.compare(cover(*shape, seed=0), cover(*shape, seed=1))


def ring(n_clusters, weight):
    """Each cluster is split evenly between two neighbours, so no match is clear."""
    cells = np.arange(2 * n_clusters)
    return cv.Comparison.from_counts(cells // 2, (cells + 1) // 2 % n_clusters, cells * 0 + weight)


def diagonal(sizes):
    return cv.Comparison.from_counts(range(len(sizes)), range(len(sizes)), sizes)


REQUESTS = {
    "tree": (lambda: cv.compare(chain(50_001), range(50_001)), lambda c: c.score("element")),
    "unknowns": (lambda: covers(30_000, 15_000, 2), lambda c: c.score("element")),
    "walk": (lambda: covers(150_000, 60, 3), lambda c: c.score("element")),
    "omega": (lambda: covers(200_000, 30, 3), lambda c: c.score("omega")),
    "cover table": (lambda: covers(1000, 10_000, 300), lambda c: c.score("onmi")),
    "matching": (lambda: ring(60_000, 100), lambda c: c.score("matching")),
    "exact count": (lambda: diagonal([2] * 700), lambda c: c.score("rmi", count="exact")),
    "ami": (lambda: diagonal(np.arange(1, 30_000)), lambda c: c.score("ami")),
    "dense table": (lambda: diagonal([1] * 8000), lambda c: c.table.to_pandas()),
    "sampled items": (lambda: diagonal([10**9] * 2), lambda c: c.expected("fmi")),
    "model": (lambda: diagonal([10**9] * 2), lambda c: c.expected("mi", model="all")),
    "samples": (lambda: diagonal([10**6] * 2), lambda c: c.expected("fmi", samples=10**6)),
}


@pytest.mark.parametrize("name", REQUESTS)
def test_refusal(name):
    make, ask = REQUESTS[name]
    comparison = make()
    tracemalloc.start()
    try:
        with pytest.raises(TooLargeError, match=r"needs [\d,]+ .*limit is [\d,]+\. \w+"):
            ask(comparison)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert peak < 150e6


def test_an_exact_count_gives_up_when_its_steps_run_out():
    with pytest.raises(TooLargeError, match="count='estimate'"):
        diagonal([200] * 8).score("rmi", count="exact")


def test_a_comparison_past_a_limit_still_displays():
    assert "too large" in repr(REQUESTS["tree"][0]())


@pytest.mark.parametrize("n_labels", [100, 400_000, 10**15])
def test_partitions_take_under_100_bytes_an_item(n_labels):
    sides = np.random.default_rng(0).integers(n_labels, size=(2, 400_000))
    tracemalloc.start()
    cv.compare(*sides).scores()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 100 * 400_000
