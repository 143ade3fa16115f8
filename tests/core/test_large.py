"""Inputs long enough to be worked through in several blocks."""

import numpy as np
import pytest
from sklearn import metrics

import clusterviz as cv
from clusterviz._core.codes import BLOCK, rank

N_ITEMS = 5 * BLOCK + 7


@pytest.mark.parametrize(
    ("dtype", "low", "high"),
    [
        ("int64", -(10**9), 10**9),
        (">i8", -(10**9), 10**9),
        ("int32", -(2**31), 2**31 - 1),
        ("uint64", 2**64 - 10**9, 2**64 - 1),
        ("int64", -(2**63), 2**63 - 1),
    ],
)
def test_widely_spread_integers_are_ranked_as_numpy_does(dtype, low, high):
    native = np.dtype(dtype).newbyteorder("=")
    drawn = np.random.default_rng(0).integers(low, high, N_ITEMS // 2, dtype=native)
    values = np.concatenate([drawn, drawn[::-1]]).astype(dtype)
    codes, distinct = rank(values)
    expected_distinct, expected_codes = np.unique(values, return_inverse=True)
    assert np.array_equal(codes, expected_codes)
    assert np.array_equal(distinct, expected_distinct)


def test_many_small_clusters_and_one_large_score_as_the_definitions_say():
    reference, predicted = np.random.default_rng(0).integers(N_ITEMS, size=(2, N_ITEMS))
    reference[:300] = predicted[:200] = 0
    comparison = cv.compare(reference, predicted)

    def sizes(labels):
        _, codes, counts = np.unique(labels, return_inverse=True, return_counts=True)
        return counts[codes]

    cell, row, column = map(sizes, (reference * N_ITEMS + predicted, reference, predicted))
    item_scores = cell / np.maximum(row, column)
    assert np.array_equal(comparison.element_scores(), item_scores)
    assert comparison.scores("element", "nmi", "ari") == pytest.approx(
        {
            "element": item_scores.mean(),
            "nmi": metrics.normalized_mutual_info_score(reference, predicted),
            "ari": metrics.adjusted_rand_score(reference, predicted),
        }
    )


@pytest.mark.parametrize("n_values", [3, N_ITEMS // 3])
def test_runs_that_span_blocks_are_counted_whole(n_values):
    rng = np.random.default_rng(0)
    reference, predicted = rng.integers(n_values, size=(2, N_ITEMS)) * 10**9
    reference[: 3 * BLOCK] = predicted[: 3 * BLOCK] = 7 * 10**8
    reference[-1000:] = predicted[-1000:] = np.arange(1000)
    table = cv.compare(reference, predicted).table
    expected = metrics.cluster.contingency_matrix(reference, predicted, sparse=True)
    assert (table.counts != expected).nnz == 0
    assert np.array_equal(table.rows, np.unique(reference))


@pytest.mark.parametrize("size", [255, 256, 257, 512, 2**16, 2**16 + 1])
@pytest.mark.parametrize("piece", [1, 255, 256, 2**16])
def test_sizes_at_the_edge_of_a_narrow_type_stay_exact(size, piece):
    singletons = size + np.arange(1000)
    whole = np.append(np.zeros(size, int), singletons)
    cut = np.append(np.arange(size) // piece, singletons)
    for sides in (whole, cut), (cut, whole):
        comparison = cv.compare(*sides)
        assert np.array_equal(comparison.pairs.ordered(), metrics.pair_confusion_matrix(*sides))
        assert comparison.table.counts.dtype == np.int64
        assert comparison.score("nmi") == pytest.approx(
            metrics.normalized_mutual_info_score(*sides), abs=1e-12
        )
