"""Bootstrap intervals for a score and for a difference. docs/decisions.md gives the method."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from numbers import Integral, Real
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from clusterviz import limits
from clusterviz._core.codes import blocks, rank
from clusterviz._core.contingency import cell_keys
from clusterviz._core.data import ComparisonData, Names, per_item
from clusterviz._core.display import format_score
from clusterviz._core.progress import with_progress
from clusterviz._core.sequences import as_array, pick
from clusterviz._core.structures import FloatArray, IntArray
from clusterviz._core.wording import warn
from clusterviz.measures.declaration import Definition
from clusterviz.resampling.batch import can_batch
from clusterviz.resampling.errors import Errors, doubt
from clusterviz.resampling.scorer import COUNTS_AT_ONCE, Scorer

_PROGRESS_STEPS = 10
_FEWEST_FOR_POISSON = 10_000


class Interval(NamedTuple):
    """The range in which a score on many more items of the same kind is likely to lie."""

    low: float
    high: float


class Difference(NamedTuple):
    """One score minus another, and its interval. If that holds 0, neither is shown to be higher."""

    value: float
    low: float
    high: float

    def __repr__(self) -> str:
        value, low, high = map(format_score, self)
        return f"Difference(value={value}, low={low}, high={high})"


def interval(
    comparison: ComparisonData,
    measure: Definition,
    level: float,
    samples: int,
    rng: np.random.Generator,
) -> Interval:
    _check_options(level, samples)
    scorer = Scorer(comparison, measure, rng)
    if not _has_scores([scorer]):
        return Interval(math.nan, math.nan)
    scores = _resample([scorer], scorer.sample.counts, [None], samples, rng)
    errors = Errors.of([scorer], np.ones(1), scores, level)
    if reason := doubt(errors, [scorer]):
        warn(reason)
    low, high = errors.around(scorer.score)
    return Interval(max(low, measure.low), min(high, measure.high))


def difference(
    first: Sequence[ComparisonData],
    second: Sequence[ComparisonData],
    items: Names,
    measure: Definition,
    level: float,
    samples: int,
    rng: np.random.Generator,
) -> Difference:
    """The mean score of `first` minus that of `second`. All are keyed by position in `items`."""
    _check_options(level, samples)
    comparisons = [*first, *second]
    scorers = [Scorer(_with_names(comparison, items), measure, rng) for comparison in comparisons]
    if not _has_scores(scorers):
        return Difference(math.nan, math.nan, math.nan)
    sides = np.split(np.array([scorer.score for scorer in scorers]), [len(first)])
    value = float(sides[0].mean() - sides[1].mean())
    weights = np.concatenate([np.full(len(first), 1), np.full(len(second), -1)])
    weights = weights / np.where(weights > 0, len(first), len(second))
    scores = _resample(
        scorers, *_profiles(scorers, [_positions(c.items) for c in comparisons]), samples, rng
    )
    if np.allclose(scores, scores[0], rtol=0, atol=1e-12):
        warn(
            "The two score alike on every sample of these items, so the interval has no width. "
            "They may still differ on items that are rare."
        )
        return Difference(0.0, 0.0, 0.0)
    luck = sum(_luck_of_runs(side, samples, rng) for side in sides)
    errors = Errors.of(scorers, weights, scores, level, luck)
    if reason := doubt(errors, scorers):
        warn(reason)
    low, high = errors.around(value)
    widest = measure.high - measure.low
    return Difference(value, max(low, -widest), min(high, widest))


def _positions(items: Names) -> IntArray:
    return np.asarray(as_array(items))


def _with_names(comparison: ComparisonData, items: Names) -> ComparisonData:
    """A user's function may look its items up."""
    first, second = per_item(comparison.sides)
    if isinstance(items, range) and items == range(len(items)):
        return comparison
    own = pick(items, _positions(first.items))
    return replace(comparison, sides=(replace(first, items=own), replace(second, items=own)))


def _check_options(level: float, samples: int) -> None:
    if not (isinstance(level, Real) and 0 < level < 1):
        raise ValueError(f"level must be above 0 and below 1, such as 0.95, but got {level!r}.")
    if not (isinstance(samples, Integral) and samples >= 2):
        raise ValueError(f"samples must be a whole number, such as 1000, but got {samples!r}.")
    if samples < (enough := math.ceil(round(4 / (1 - level), 6))):
        warn(f"{samples} samples cannot place the ends at level={level}. Take {enough} or more.")


def _has_scores(scorers: Sequence[Scorer]) -> bool:
    for scorer in scorers:
        if not math.isfinite(scorer.score):
            warn(
                f"{scorer.measure.key!r} is {format_score(scorer.score)} here, so there is no "
                "interval. Use 'ari' instead, which is always finite."
            )
            return False
    return True


def _luck_of_runs(scores: FloatArray, samples: int, rng: np.random.Generator) -> FloatArray:
    """How the mean moves when the runs are drawn anew.

    Drawing from the few runs at hand understates that, by a factor of 9 for two runs, so the
    draws come from Student's t with the runs' standard error.
    """
    if len(scores) < 2:
        return np.zeros(samples)
    error = float(scores.std(ddof=1)) / math.sqrt(len(scores))
    return error * rng.standard_t(len(scores) - 1, samples)


def _profiles(
    scorers: Sequence[Scorer], scored: Sequence[IntArray]
) -> tuple[IntArray, list[csr_array[np.int64]]]:
    """Group the items that share a cell in every table.

    Returns the groups' sizes and, for each table, the matrix that adds groups up into its cells.
    """
    items = rank(np.concatenate(scored))[1]
    profile, cells = np.zeros(len(items), np.intp), []
    for scorer, own in zip(scorers, scored, strict=True):
        n_cells = len(scorer.sample.counts)
        cell = np.full(len(items), n_cells)  # for items that this comparison dropped
        cell[np.searchsorted(items, own)] = scorer.sample.cell_of_item
        profile = rank(cell_keys(profile, cell, n_cells + 1))[0]
        cells.append((cell, n_cells))
    _, example, sizes = np.unique(profile, return_index=True, return_counts=True)
    ones, groups = np.ones(len(sizes), np.int64), np.arange(len(sizes))
    return sizes, [
        csr_array((ones, (cell[example], groups)), shape=(n_cells + 1, len(sizes)))[:-1]
        for cell, n_cells in cells
    ]


def _resample(
    scorers: Sequence[Scorer],
    sizes: IntArray,
    into_cells: Sequence[csr_array[np.int64] | None],
    samples: int,
    rng: np.random.Generator,
) -> FloatArray:
    """Each scorer's score on each sample. A sample of items is one multinomial draw."""
    total = int(sizes.sum())
    # Poisson counts are three times as quick. Their total varies by about 1% or less, which the
    # measures that go by shares do not notice.
    may_vary = total >= _FEWEST_FOR_POISSON and can_batch(scorers[0].measure)

    def draw(count: int) -> FloatArray:
        if may_vary:
            counts = rng.poisson(sizes, (count, len(sizes)))
        else:
            counts = rng.multinomial(total, sizes / total, count)
        tables = (counts if m is None else np.asarray(m @ counts.T).T for m in into_cells)
        return np.array([s.scores(table) for s, table in zip(scorers, tables, strict=True)])

    steps = len(sizes) * (60 + 5 * len(scorers)) + sum(scorer.steps for scorer in scorers)
    with limits.repeated(int(samples), steps, limits.RESAMPLING_STEPS):
        first = draw(1)
    at_once = max(min(COUNTS_AT_ONCE // len(sizes), samples // _PROGRESS_STEPS), 1)
    rest = with_progress(list(blocks(samples - 1, at_once)), "Resampling the items")
    return np.hstack([first, *(draw(block.stop - block.start) for block in rest)])
