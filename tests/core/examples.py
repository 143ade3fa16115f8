"""Inputs that several test files share, fixed and generated."""

import numpy as np
import pytest
from hypothesis import settings
from hypothesis import strategies as st
from scipy.cluster.hierarchy import linkage

import clusterviz as cv

TRIPLES = [1, 1, 1, 2, 2, 2, 3, 3, 3]
FAIR_ATTEMPT = [1, 2, 2, 3, 3, 1, 1, 1, 1]


def seeded(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def close(value, tolerance=1e-10):
    return pytest.approx(value, abs=tolerance, nan_ok=True)


@st.composite
def label_pairs(draw, most_items=12, most_clusters=12):
    n = draw(st.integers(1, most_items))
    return tuple(
        draw(st.lists(st.integers(1, draw(st.integers(1, most_clusters))), min_size=n, max_size=n))
        for _ in range(2)
    )


@st.composite
def cover_pairs(draw):
    n = draw(st.integers(2, 9))

    def cover():
        clusters = draw(st.lists(st.sets(st.integers(0, n - 1), min_size=1), max_size=6))
        rest = set(range(n)).difference(*clusters)
        return [*clusters, rest] if rest else clusters

    return cover(), cover(), n


def random_cover(rng, n_items, n_clusters, extra):
    """A 0/1 matrix: a partition with `extra` more memberships."""
    matrix = np.zeros((n_items, n_clusters))
    matrix[np.arange(n_items), rng.integers(n_clusters, size=n_items)] = 1
    matrix[rng.integers(n_items, size=extra), rng.integers(n_clusters, size=extra)] = 1
    return matrix[:, matrix.any(axis=0)]


def random_linkage(rng, n_items, method="average"):
    return linkage(rng.random((n_items, 2)), method)


def chain(n_items):
    """The hierarchy that adds one item at a time."""
    steps = np.arange(n_items - 1)
    left = np.where(steps > 0, n_items + steps - 1, 0)
    return cv.Clustering.from_linkage(np.column_stack([left, steps + 1, steps, steps + 2]))
