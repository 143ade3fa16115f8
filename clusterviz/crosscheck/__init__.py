"""Run clusim and scikit-learn on the same input, and judge each difference."""

from __future__ import annotations

from typing import TYPE_CHECKING

from clusterviz.crosscheck.against_clusim import clusim_rows
from clusterviz.crosscheck.against_sklearn import sklearn_rows
from clusterviz.crosscheck.verdict import Report
from clusterviz.crosscheck.workings import Workings

if TYPE_CHECKING:
    from clusterviz.comparison import Comparison

__all__ = ["Report", "run"]


def run(comparison: Comparison) -> Report:
    workings = Workings(comparison)
    return Report((*clusim_rows(comparison, workings), *sklearn_rows(comparison, workings)))
