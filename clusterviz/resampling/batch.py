"""Evaluate a measure's declared formula on many tables at once."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import reduce
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from clusterviz._core.structures import UNASSIGNED, FloatArray, IntArray
from clusterviz.measures.declaration import Definition
from clusterviz.measures.formula import Expression, Operation, Symbol
from clusterviz.measures.information import H_PREDICTED, H_REFERENCE, MI
from clusterviz.measures.pairs import FN, FP, TN, TP
from clusterviz.resampling.cells import Cells

_PAIR_COUNTS = {TP, FP, FN, TN}
_ENTROPIES = {H_REFERENCE, H_PREDICTED, MI}
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": np.add,
    "-": np.subtract,
    "*": np.multiply,
    "/": np.divide,
    "min": np.minimum,
    "max": np.maximum,
}


def can_batch(measure: Definition) -> bool:
    return set(measure.symbols) <= _PAIR_COUNTS or set(measure.symbols) <= _ENTROPIES


def score_tables(measure: Definition, cells: Cells, counts: IntArray) -> FloatArray:
    """The score of each row of `counts`. No cell may hold items that the policy drops."""
    scores: FloatArray = np.full(len(counts), np.nan)
    if can_batch(measure):
        symbols = _pair_counts if measure.symbols[0] in _PAIR_COUNTS else _entropies
        with np.errstate(all="ignore"):
            scores = _evaluate(measure.expression, symbols(*_groups(cells, counts)))
    # Where a formula divides by zero, the measure's own conventions decide.
    for i in np.flatnonzero(~np.isfinite(scores)):
        scores[i] = measure.score(cells.with_counts(counts[i]))
    return scores.clip(measure.low, measure.high)


def _evaluate(expression: Expression, values: Mapping[Symbol, Any]) -> Any:
    if not isinstance(expression, Operation):
        return expression.evaluate(values)
    operands = [_evaluate(operand, values) for operand in expression.operands]
    if expression.operator == "sqrt":
        return np.sqrt(operands[0])
    return reduce(_OPERATORS[expression.operator], operands)


def _groups(cells: Cells, counts: IntArray) -> list[FloatArray]:
    """The number of items, and the sizes of the rows, columns and cells, without singletons."""
    sizes = counts.T.astype(float)
    groups, is_grouped = [sizes.sum(axis=0)], np.ones(len(sizes), bool)
    for codes, rule in zip((cells.rows, cells.columns), cells.policy, strict=True):
        counted = (codes != UNASSIGNED) | (rule != "singletons")
        owners = csr_array((counted.astype(float), (codes + 1, np.arange(len(codes)))))
        groups.append(owners @ sizes)
        is_grouped &= counted
    return [*groups, sizes if is_grouped.all() else sizes[is_grouped]]


def _pair_counts(n: FloatArray, *groups: FloatArray) -> dict[Symbol, FloatArray]:
    rows, columns, cells = ((sizes * (sizes - 1)).sum(axis=0) / 2 for sizes in groups)
    apart = n * (n - 1) / 2 - rows - columns + cells
    return {TP: cells, FP: columns - cells, FN: rows - cells, TN: apart}


def _entropies(n: FloatArray, *groups: FloatArray) -> dict[Symbol, FloatArray]:
    def entropy(sizes: FloatArray) -> Any:
        singletons = n - sizes.sum(axis=0)
        bits = (sizes * np.log2(n / np.maximum(sizes, 1))).sum(axis=0)
        return (bits + singletons * np.log2(n)) / n

    rows, columns, cells = map(entropy, groups)
    return {H_REFERENCE: rows, H_PREDICTED: columns, MI: np.maximum(rows + columns - cells, 0)}
