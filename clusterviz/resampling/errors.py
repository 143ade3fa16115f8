"""From resampled scores to the two ends of an interval, and when not to trust them."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from clusterviz._core.structures import FloatArray
from clusterviz._core.wording import counted
from clusterviz.resampling.scorer import Scorer

# scripts/simulate_intervals.py tests these. Resampling sees only about half of a bias.
_BIAS_ALLOWANCE = 2.0
_MOST_BIAS = 0.5  # as a share of the unstretched width
_FEWEST_ITEMS = 30
_MOST_UNDEFINED = 0.02


@dataclass(frozen=True)
class Errors:
    """How far a value may be from that of the population."""

    below: float
    above: float
    bias: float  # as far as resampling shows it
    unseen_bias: float
    undefined: float  # the share of samples with no finite score

    @classmethod
    def of(
        cls,
        scorers: Sequence[Scorer],
        weights: FloatArray,
        scores: FloatArray,
        level: float,
        luck: FloatArray | float = 0.0,
    ) -> Errors:
        """For a weighted sum of scores. `luck` is added to each sample's sum."""
        is_finite = np.isfinite(scores).all(axis=0)
        if not is_finite.any():
            return cls(math.inf, math.inf, 0.0, 0.0, 1.0)
        sums = weights @ scores[:, is_finite]
        tail = (1 - level) / 2
        spread = sums - sums.mean() + np.broadcast_to(luck, scores.shape[1])[is_finite]
        low, high = np.quantile(spread, [tail, 1 - tail])
        # A kind of mistake that the sample lacks is never redrawn, yet this many can be missed.
        unseen = math.ceil(-math.log(tail))
        changes = weights * [_typical(scorer.changes_by_misplacing(unseen)) for scorer in scorers]
        bias = sums.mean() - weights @ [scorer.population_score() for scorer in scorers]
        return cls(
            math.hypot(min(low, 0), changes[changes < 0].sum()),
            math.hypot(max(high, 0), changes[changes > 0].sum()),
            float(bias) if math.isfinite(bias) else 0.0,
            float(weights @ [scorer.unseen_bias() for scorer in scorers]),
            1 - float(is_finite.mean()),
        )

    def around(self, value: float) -> tuple[float, float]:
        """A bias stretches the interval towards the population's value. It never shifts it."""
        return value - self.below - max(self.biases), value + self.above - min(self.biases)

    @property
    def biases(self) -> tuple[float, ...]:
        """What the whole bias may be."""
        return 0.0, _BIAS_ALLOWANCE * self.bias, self.bias + self.unseen_bias


def _typical(changes: FloatArray) -> float:
    finite = changes[np.isfinite(changes)]
    return float(finite.mean()) if len(finite) else 0.0


def doubt(errors: Errors, scorers: Sequence[Scorer]) -> str | None:
    """Why the interval may hold the truth less often than it claims, and what to do instead."""
    key = scorers[0].measure.key
    n_items = min(scorer.sample.comparison.n_items for scorer in scorers)
    if n_items < _FEWEST_ITEMS:
        return (
            f"{counted(n_items, 'item')} are too few for a reliable interval, and this one may be "
            f"too narrow. Use {_FEWEST_ITEMS} items or more, or report the score alone."
        )
    if errors.undefined > _MOST_UNDEFINED:
        return (
            f"{key!r} has no finite value on {errors.undefined:.0%} of the resampled items, which "
            "the interval leaves out, so it is not reliable. Use 'ari', which is always finite."
        )
    bias = max(errors.biases, key=abs)
    if abs(bias) > _MOST_BIAS * (errors.below + errors.above):
        instead = "Use more items" if key == "ari" else "Use 'ari', which has little bias"
        return (
            f"With this few items for so many clusters, {key!r} is biased, by as much as "
            f"{bias:+.2g}. The interval was widened for that, but may still miss. {instead}."
        )
    return None
