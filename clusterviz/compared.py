"""The private state of a Comparison, which the measures read."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, TypeVar

from clusterviz.clustering import Clustering
from clusterviz.contingency import Contingency, cross, same_clusters
from clusterviz.frozen import Frozen
from clusterviz.selection import count_items
from clusterviz.structures import Cover, Hierarchy, IntArray, Structure

T = TypeVar("T")


class Compared(Frozen):
    _given_reference: Clustering | None  # before alignment, for rows that follow its order
    _sides: tuple[Clustering, Clustering] | None  # None if made from counts
    _scored: tuple[Structure, Structure] | None  # after the policy
    _kept: IntArray | None
    _kinds: frozenset[type[Structure]]
    _names: tuple[Sequence[Hashable], Sequence[Hashable]]
    _n_unassigned: tuple[int, int]
    _results: dict[Hashable, Any]

    @property
    def _structures(self) -> tuple[Structure, Structure]:
        return per_item(self._scored)

    @cached_property
    def _contingency(self) -> Contingency:
        first, second = self._structures
        if isinstance(first, Hierarchy) or isinstance(second, Hierarchy):
            raise ValueError(
                "A hierarchy has no contingency table. Score 'element', or cut the tree with "
                "scipy.cluster.hierarchy.fcluster and compare the labels."
            )
        return cross(first, second)

    @property
    def _n_items(self) -> int:
        return self._contingency.n_items if self._scored is None else count_items(self._scored[0])

    @property
    def _identical(self) -> bool:
        table = self._contingency
        return same_clusters(table) if Cover in self._kinds else table.same_partition

    def _once(self, work: Callable[..., T], *args: Hashable) -> T:
        """``work(self, *args)``, remembered so that a score and its explanation share it."""
        key = (work, *args)
        if key not in self._results:
            self._results[key] = work(self, *args)
        result: T = self._results[key]
        return result


def per_item(value: T | None) -> T:
    if value is None:
        raise ValueError(
            "This comparison was made from counts, so it has no items. "
            "For per-item results, pass the labels to compare()."
        )
    return value
