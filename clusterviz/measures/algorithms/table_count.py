"""How many contingency tables have given row and column sums, for reduced mutual information."""

from __future__ import annotations

import math
from collections import Counter
from typing import TypeAlias

import numpy as np

from clusterviz import limits
from clusterviz._core.contingency import Contingency, Groups

_LN2 = math.log(2)

# The room in the columns passed, the room in those to come, and the row's items still to place.
_State: TypeAlias = tuple[tuple[int, ...], tuple[int, ...], int]


def log_arrangements(table: Contingency) -> float:
    """``log2(n! * prod(cells!) / (prod(rows!) * prod(columns!)))``."""

    def log_factorials(groups: Groups) -> float:
        sizes, counts = groups.distinct()
        return float(counts @ [math.lgamma(size + 1) for size in sizes.tolist()])

    above = math.lgamma(table.n_items + 1) + log_factorials(table.cells)
    return (above - (log_factorials(table.rows) + log_factorials(table.columns))) / _LN2


def log_tables_estimate(table: Contingency) -> float:
    """The symmetric Diaconis-Efron estimate, in bits."""
    n, n_rows, n_columns = table.n_items, table.rows.count, table.columns.count
    padded = n + n_rows * n_columns / 2

    def one_way(this: Groups, other: Groups) -> float:
        k, m = this.count, other.count
        share, other_share = (this.sizes + m / 2) / padded, (other.sizes + k / 2) / padded
        shape = (k + 1) / (k * other.total(other_share**2)) - 1 / k
        volume = math.lgamma(shape * k) - k * (math.lgamma(m) + math.lgamma(shape))
        return float((m + shape - 2) * this.total(np.log(share)) + volume)

    both_ways = one_way(table.rows, table.columns) + one_way(table.columns, table.rows)
    return ((n_rows - 1) * (n_columns - 1) * math.log(padded) + both_ways / 2) / _LN2


def log_tables_exact(table: Contingency) -> float:
    """Fill the table cell by cell, merging the fillings that leave the same room, in bits."""
    task, limit = "Counting these tables exactly", limits.EXACT_COUNT_STEPS
    limit.check(task, table.rows.count * table.columns.count)
    rows, columns = (
        sorted(np.repeat(side.sizes, 1 if side.copies is None else side.copies).tolist())
        for side in (table.rows, table.columns)
    )
    if len(columns) > len(rows):
        rows, columns = columns, rows
    rooms, steps = Counter({tuple(columns): 1}), 0
    # The last row takes whatever room is left.
    for size in rows[:-1]:
        states: Counter[_State] = Counter({((), room, size): ways for room, ways in rooms.items()})
        for _ in columns:
            following: Counter[_State] = Counter()
            for (passed, coming, left), ways in states.items():
                room, later = coming[0], coming[1:]
                choices = range(max(left - sum(later), 0), min(left, room) + 1)
                steps += len(choices) * (1 + len(columns) // 16)
                limit.check(task, steps)
                for taken in choices:
                    following[tuple(sorted((*passed, room - taken))), later, left - taken] += ways
            states = following
        rooms = Counter({passed: ways for (passed, _, _), ways in states.items()})
    return math.log2(rooms.total())
