"""Measures that pair each cluster with its best counterpart."""

from __future__ import annotations

from typing import TYPE_CHECKING

from clusterviz.measures.assignment import best_matching
from clusterviz.measures.declaration import declare
from clusterviz.measures.formula import Expression, Symbol
from clusterviz.measures.information import N

if TYPE_CHECKING:
    from clusterviz.comparison import Comparison


def _matched(comparison: Comparison) -> int:
    return best_matching(comparison._contingency)


def _column_maxima(comparison: Comparison) -> int:
    table = comparison._contingency
    return table.largest_cells(table.column_of, table.columns)


MATCHED = Symbol(
    "matched",
    "items shared by the best one-to-one matching of clusters",
    lambda c: c._once(_matched),
    "table",
)
COLUMN_MAXIMA = Symbol(
    "best_pred", "sum of each predicted cluster's largest cell", _column_maxima, "table"
)


@declare(
    "Purity",
    "Purity",
    source="The usual definition, which sums over the predicted clusters",
    caveat="It ignores splitting: all singletons score 1.",
    aliases=("purity_index",),
    symmetric=False,
)
def purity() -> Expression:
    return COLUMN_MAXIMA / N


@declare(
    "Matching",
    "Accuracy of the best matching",
    source="Meilă and Heckerman (2001)",
    caveat="It ignores what happens to the unmatched items, whether they stay together or scatter.",
)
def matching() -> Expression:
    return MATCHED / N


@declare(
    "Class. error",
    "Classification error",
    source="Meilă and Heckerman (2001)",
    caveat="Like the matching it is made from, it ignores what happens to the unmatched items.",
    higher_is_better=False,
)
def classification_error() -> Expression:
    return (N - MATCHED) / N
