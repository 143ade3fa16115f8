"""Warn of input that can be read as labels, but was probably meant as something else."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np

from clusterviz._core.sequences import ArrayValues
from clusterviz._core.structures import Partition
from clusterviz._core.wording import counted, shorten, warn


def warn_of_measurements(partition: Partition) -> None:
    names = partition.names
    if len(names) < 3 or (isinstance(names, ArrayValues) and names.array.dtype.kind != "f"):
        return
    fractions = [name for name in names[:100] if isinstance(name, float) and name % 1 > 0]
    if fractions and len(names) >= 0.9 * np.count_nonzero(partition.codes >= 0):
        warn(
            f"These labels look like measurements: {len(names):,} distinct values such as "
            f"{fractions[0]:.6g}, each of which becomes a cluster. Pass cluster labels instead."
        )


def warn_of_tuples(partition: Partition) -> None:
    """Tuples make good labels, but if no two are equal they are likely clusters or dict entries."""
    labels: Any = partition.names
    if not all(isinstance(label, tuple | range) for label in labels):
        return
    if len(labels) < len(partition.codes):
        _warn_of_overlaps(labels)
        return
    if max(map(len, labels), default=0) < 2:
        return
    advice = "If they are the members of each cluster, pass Clustering.from_clusters(clusters)."
    if all(len(label) == 2 for label in labels):
        advice = f"If they are (item, label) pairs, pass dict(pairs). {advice}"
    first: Hashable = labels[partition.codes[0]]
    warn(
        f"Each tuple, such as {shorten(repr(first))}, is read as the label of one item, which "
        f"makes {counted(len(labels), 'item')}, each in a cluster of its own. {advice} "
        "If they are labels, pass Clustering.from_labels(labels)."
    )


def _warn_of_overlaps(labels: Any) -> None:
    """Beside ("a",) and ("b",), the label ("a", "b") is no path in a tree, but both clusters."""
    alone = {label[0] for label in labels if len(label) == 1}
    both = (label for label in labels if len(set(label)) > 1 and alone.issuperset(label))
    if example := next(both, None):
        warn(
            f"Each tuple, such as {shorten(repr(example))}, is read as the name of one cluster. "
            "If it lists the clusters of an item, pass Clustering.from_memberships(labels). "
            "If it is a name, pass Clustering.from_labels(labels)."
        )
