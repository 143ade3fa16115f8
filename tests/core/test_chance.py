"""Chance levels and samplers against full enumeration, and at the size of the experiments."""

import math
from collections import Counter
from itertools import islice, product

import numpy as np
import pytest
from scipy.stats import chisquare

import clusterviz as cv
from clusterviz._core.contingency import Groups
from clusterviz._core.facade import data_of
from clusterviz._core.structures import Partition
from clusterviz.chance import sample_scores
from clusterviz.chance.models import MODELS, draw, size_counts
from clusterviz.measures import MEASURES
from tests.core import brute
from tests.core.examples import FAIR_ATTEMPT, TRIPLES, chain, close

PAPER = cv.compare(TRIPLES, FAIR_ATTEMPT)
every_model = pytest.mark.parametrize("model", MODELS)
both_ways = pytest.mark.parametrize("one_sided", [False, True])


def draw_scores(comparison, name, **options):
    return sample_scores(data_of(comparison), data_of(cv.measure(name)), **options)


def ensemble(model, labels):
    def key(partition):
        sizes = sorted(Counter(partition).values())
        return {"perm": sizes, "num": len(sizes), "all": None}[model]

    return [p for p in brute.all_partitions(len(labels)) if key(p) == key(labels)]


@pytest.mark.parametrize(
    ("model", "one_sided", "known"),
    [
        ("perm", False, 0.2666667),
        ("perm", True, 0.2666667),
        ("num", False, 0.2971260),
        ("num", True, 0.2541412),
        ("all", False, 0.0296472),
        ("all", True, 0.1216796),
    ],
)
def test_adjusted_rand_of_the_papers_example(model, one_sided, known):
    assert PAPER.adjusted("rand", model=model, one_sided=one_sided) == close(known, 1e-7)


@every_model
@both_ways
@pytest.mark.parametrize(
    "sides",
    [
        ([0, 0, 0, 1, 1], [0, 1, 1, 2, 3]),
        ([0, 0, 0, 0], [0, 1, 2, 3]),
        ([0, 1], [0, 1]),
        ([0], [0]),
    ],
)
def test_means_against_full_enumeration(model, one_sided, sides):
    references = [sides[0]] if one_sided else ensemble(model, sides[0])
    everything = [cv.compare(*pair) for pair in product(references, ensemble(model, sides[1]))]
    comparison, options = cv.compare(*sides), {"model": model, "one_sided": one_sided}
    for name in (
        name for name, measure in MEASURES.items() if model in data_of(measure).exact_under
    ):
        known = np.mean([drawn.score(name) for drawn in everything])
        assert comparison.expected(name, **options) == close(known), name
    scores = [drawn.score("element") for drawn in everything]
    sampled = comparison.expected("element", samples=300, seed=0, **options)
    assert sampled == close(np.mean(scores), 4 * np.std(scores) / math.sqrt(300) + 1e-12)


@pytest.mark.parametrize(
    ("model", "labels"),
    [
        ("perm", [0, 0, 1, 1, 2]),
        ("num", [0, 0, 0, 0, 0, 1]),
        ("num", [0, 0, 1, 2, 3, 3]),
        ("num", [0, 0, 1, 2, 3, 4]),
        ("all", [0, 0, 0, 0, 0]),
    ],
)
def test_samplers_draw_every_partition_equally_often(model, labels):
    def canonical(codes):
        first_seen = list(dict.fromkeys(codes))
        return tuple(map(first_seen.index, codes))

    like = Partition(np.array(labels), range(max(labels) + 1))
    draws = islice(draw(model, like, np.random.default_rng(0)), 4000)
    seen = Counter(canonical(partition.codes.tolist()) for partition in draws)
    assert set(seen) == set(ensemble(model, labels))
    assert chisquare(list(seen.values())).pvalue > 0.001


@pytest.fixture(scope="module")
def stirling():
    """The last two rows of Stirling numbers of the second kind up to 1,024, as exact integers."""
    before, row = [], [1]
    for _ in range(1024):
        before, row = (
            row,
            [k * a + b for k, (a, b) in enumerate(zip([*row, 0], [0, *row], strict=True))],
        )
    return before, row


@pytest.mark.parametrize("k", [2, 3, 32, 200, 900, 1023, None])
def test_pairs_together_at_1024_items_against_exact_integers(stirling, k):
    before, row = stirling
    together = before[k] / row[k] if k else sum(before) / sum(row)
    comparison = cv.compare([0] * 1024, np.arange(1024) % (k or 5))
    ours = comparison.expected("rand", model="num" if k else "all", one_sided=True)
    assert ours == pytest.approx(together, rel=1e-10)


def test_thinned_sizes_give_the_exact_entropy():
    n = 3000
    ways = {a: math.comb(n, a) * (2 ** (n - a - 1) - 1) for a in range(1, n - 1)}
    total = sum(ways.values())
    known = sum(3 * (count / total) * a / n * math.log2(n / a) for a, count in ways.items())
    sizes, counts = size_counts("num", Groups(np.full(3, 1000)), n)
    assert len(sizes) < 100
    assert (counts * sizes / n) @ np.log2(n / sizes) == close(known, 1e-13)


@every_model
@both_ways
@pytest.mark.parametrize("k", [32, 700])
def test_formulas_and_samplers_agree_at_1024_items(model, one_sided, k):
    comparison = cv.compare(np.arange(1024) // 32, np.arange(1024) % k)
    options = {"model": model, "one_sided": one_sided}
    for name in ("rand", "mi"):
        scores = draw_scores(comparison, name, samples=100, seed=1, **options)
        assert comparison.expected(name, **options) == close(scores.mean(), 0.4 * scores.std())


def test_adjusting_gives_the_named_measures():
    assert PAPER.adjusted("nmi") == close(PAPER.score("ami")) == PAPER.adjusted("vi")
    measure = cv.measure("nmi", average="max")
    assert PAPER.adjusted(measure) == close(PAPER.score("ami", average="max"))


def test_a_seed_repeats_the_draws():
    first, again, other = (PAPER.expected("fmi", samples=20, seed=seed) for seed in (1, 1, 2))
    assert first == again != other


def test_when_chance_is_always_perfect():
    assert cv.compare([0, 0], [1, 1]).adjusted("rand") == 1
    assert math.isnan(cv.compare([0, 0, 1], [0, 1, 2]).adjusted("purity", samples=5))


def test_covers_and_trees_are_shuffled():
    cover = [{0, 1}, {1, 2}]
    orders = ([0, 0, 1], [0, 1, 0], [1, 0, 0])
    for side in (cover, chain(3)):
        known = {round(cv.compare(labels, side).score("element"), 9) for labels in orders}
        drawn = draw_scores(cv.compare(orders[0], side), "element", samples=30, seed=0)
        assert set(drawn.round(9)) == known
    with pytest.raises(ValueError, match="model='perm'"):
        cv.compare(cover, cover).expected("omega", model="num")


def test_counts_have_the_same_chance_level_as_their_labels():
    counted = cv.Comparison.from_table(PAPER.table.counts)
    scores = draw_scores(PAPER, "element", samples=500, seed=0)
    assert counted.expected("element", samples=500, seed=1) == close(
        scores.mean(), scores.std() / 4
    )


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("mi", {}, "no finite best"),
        ("southwood", {}, "no finite best"),
        ("rand", {"model": "num1"}, "'perm', 'num', 'all'"),
        ("fmi", {"samples": 0}, "1 or more"),
        ("fmi", {"samples": 2.5}, "whole number"),
    ],
)
def test_bad_requests(name, options, message):
    with pytest.raises(ValueError, match=message):
        PAPER.adjusted(name, **options)
