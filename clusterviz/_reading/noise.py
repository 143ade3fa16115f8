"""The labels that mean unassigned."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterable, Mapping
from dataclasses import replace
from typing import TypeAlias

from clusterviz._core.data import ClusteringData
from clusterviz._core.sequences import plain
from clusterviz._core.subsets import without_cluster
from clusterviz._core.wording import shorten
from clusterviz._reading.labels import in_order

Noise: TypeAlias = Hashable | Collection[Hashable]


def noise_labels(noise: object) -> list[Hashable]:
    """The labels that noise= names. A tuple is one label, as a cluster can be named by one."""
    if noise is None:
        return []
    given = plain(noise)
    is_one = isinstance(given, str | bytes | tuple | Mapping) or not isinstance(given, Iterable)
    try:
        distinct = dict.fromkeys([given] if is_one else map(plain, given))
    except TypeError:
        raise ValueError(
            "noise= takes a label or a list of labels, such as noise=-1 or noise=[-1, -2], "
            f"but got {shorten(repr(noise))}."
        ) from None
    labels = [label for label in distinct if label is not None]
    return [labels[i] for i in in_order(labels)] if isinstance(given, set | frozenset) else labels


def with_noise(side: ClusteringData, noise: Noise) -> ClusteringData:
    """Unassign the items that have a noise label, and remember which labels matched."""
    for label in noise_labels(noise):
        structure = without_cluster(side.structure, label)
        matched = structure is not side.structure or side.noise.get(label, False)
        side = replace(side, structure=structure, noise={**side.noise, label: matched})
    return side
