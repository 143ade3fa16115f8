"""Run clusim and scikit-learn on the same input, and judge each difference."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from clusterviz.crosscheck.against_clusim import clusim_rows
from clusterviz.crosscheck.against_sklearn import sklearn_rows
from clusterviz.crosscheck.verdict import Report, Row
from clusterviz.crosscheck.workings import Workings

if TYPE_CHECKING:
    from clusterviz.comparison import Comparison

__all__ = ["Report", "Row", "rows"]


def rows(comparison: Comparison) -> Iterator[Row]:
    workings = Workings(comparison)
    yield from clusim_rows(comparison, workings)
    yield from sklearn_rows(comparison, workings)
