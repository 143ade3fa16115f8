"""scikit-learn's scores beside ours, with the ways in which it is known to differ."""

from __future__ import annotations

import math
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from clusterviz._core.facade import data_of
from clusterviz._core.structures import Partition
from clusterviz.crosscheck.verdict import Difference, PeerError, Row, judge, load, within
from clusterviz.crosscheck.workings import Workings
from clusterviz.measures.declaration import DECLARED

if TYPE_CHECKING:
    from clusterviz.comparison import Comparison

_FUNCTIONS = {m.name: m.in_sklearn[0] for m in DECLARED if m.in_sklearn}
_FUNCTIONS["mi"] = "mutual_info_score"


def sklearn_rows(comparison: Comparison, workings: Workings) -> Iterator[Row]:
    if data_of(comparison).kinds == {Partition}:
        for name in _FUNCTIONS:
            yield judge(
                name,
                "scikit-learn",
                partial(comparison.score, name),
                partial(_their_score, name, workings),
                partial(_difference, name, comparison, workings),
            )


def _their_score(name: str, w: Workings) -> float:
    metrics = load("sklearn.metrics", "scikit-learn")
    within(w.n_items, 10_000_000, "items")
    if name == "ami":
        within(w.n_items * min(w.n_rows, w.n_columns), 50_000_000, "terms")
        if w.both_singletons and w.n_items > 1:
            raise PeerError("For two sets of singletons it divides rounding errors.")
    labels = [side.codes for side in w.sides if isinstance(side, Partition)]
    return float(getattr(metrics, _FUNCTIONS[name])(*labels))


def _difference(name: str, comparison: Comparison, w: Workings) -> Difference | None:
    if name == "mi":
        bits = comparison.score("mi")
        return Difference("scikit-learn counts in nats, not bits.", bits, bits * math.log(2))
    if name == "fmi" and w.both_singletons:
        return Difference("scikit-learn gives 0 for two identical sets of singletons.", 1.0, 0.0)
    return None
