"""Read clusters out of a structure, and follow them from one edit to the next."""

from __future__ import annotations

import numpy as np

from clusterviz._core.structures import UNASSIGNED, Cover, Hierarchy, IntArray, Partition, Structure

NEW = -2


def memberships(structure: Partition | Cover) -> tuple[IntArray, IntArray]:
    """Every (item, cluster) pair, by item. An unassigned item has one, with the code -1."""
    if isinstance(structure, Partition):
        return np.arange(len(structure.codes)), structure.codes
    counts = np.diff(structure.members.indptr)
    items = np.repeat(np.arange(len(counts)), np.maximum(counts, 1))
    clusters = np.full(len(items), UNASSIGNED, dtype=np.intp)
    clusters[counts[items] > 0] = structure.members.indices
    return items, clusters


def first_clusters(structure: Partition | Cover) -> IntArray:
    if isinstance(structure, Partition):
        return structure.codes
    items, clusters = memberships(structure)
    return clusters[np.diff(items, prepend=-1) > 0]


def earlier_codes(structure: Structure, earlier: Structure) -> IntArray | None:
    """Each cluster's code in `earlier`, by name, or NEW. Trees have no names."""
    if isinstance(structure, Hierarchy) or isinstance(earlier, Hierarchy):
        return None
    if structure.names is earlier.names or _only_renamed(structure, earlier):
        return np.arange(len(structure.names))
    known = {name: code for code, name in enumerate(earlier.names)}
    return np.array([known.get(name, NEW) for name in structure.names], dtype=np.intp)


def _only_renamed(structure: Partition | Cover, earlier: Partition | Cover) -> bool:
    if isinstance(structure, Partition):
        return isinstance(earlier, Partition) and structure.codes is earlier.codes
    return isinstance(earlier, Cover) and structure.members is earlier.members
