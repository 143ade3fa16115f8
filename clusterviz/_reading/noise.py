"""The label that means unassigned."""

from __future__ import annotations

from collections.abc import Hashable

from clusterviz._core.data import ClusteringData
from clusterviz._core.sequences import plain
from clusterviz._core.subsets import without_cluster


def noise_label(noise: object) -> Hashable:
    label = plain(noise)
    if not isinstance(label, Hashable):
        raise ValueError(
            f"noise= takes one label, such as noise=-1, but got {noise!r}. "
            "To leave out several, replace them with None."
        )
    return label


def with_noise(side: ClusteringData, noise: Hashable) -> ClusteringData:
    return side if noise is None else side.with_structure(without_cluster(side.structure, noise))
