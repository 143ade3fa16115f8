"""Tell which kind of clustering an input is, read it, and name its items."""

from __future__ import annotations

from collections.abc import ItemsView, Iterator, MappingView, Set, ValuesView
from dataclasses import replace
from typing import Any

import numpy as np

from clusterviz._core.data import ClusteringData, Identity
from clusterviz._core.facade import Facade, data_of
from clusterviz._core.sequences import same_values
from clusterviz._core.structures import Structure
from clusterviz._core.subsets import count_items
from clusterviz._core.wording import counted, some
from clusterviz._reading.clusim_objects import is_clusim, read_clusim
from clusterviz._reading.columns import Keys, read_categories, read_column, read_items
from clusterviz._reading.graphs import is_igraph, vertex_names
from clusterviz._reading.label_warnings import warn_of_measurements, warn_of_tuples
from clusterviz._reading.linkage import read_linkage
from clusterviz._reading.memberships import read_clusters, read_memberships
from clusterviz._reading.noise import Noise, with_noise


def read_side(given: Any, *, noise: Noise = None) -> ClusteringData:
    """Read anything that `compare` accepts as one side."""
    return with_noise(_read_by_kind(given), noise)


def _read_by_kind(given: Any) -> ClusteringData:
    if isinstance(given, ClusteringData):
        return given
    if isinstance(given, Facade) and isinstance(data := data_of(given), ClusteringData):
        return data
    if isinstance(given, np.ndarray) and given.dtype.kind not in "OV":
        return from_labels(given)
    if is_clusim(given):
        return from_clusim(given)
    if is_igraph(given):
        return from_clusters(given)
    if isinstance(given, Iterator | ValuesView):
        given = list(given)
    return from_clusters(given) if _holds_sets(given) else from_labels(given, may_be_clusters=True)


def from_labels(labels: Any, items: Any = None, *, may_be_clusters: bool = False) -> ClusteringData:
    """`may_be_clusters` is for input that the user has not said to be labels."""
    partition, keys = read_column(labels)
    warn_of_measurements(partition)
    if may_be_clusters or isinstance(labels, ItemsView):
        warn_of_tuples(partition)
    named = name_items(partition, keys, items)
    return replace(named, categories=found) if (found := read_categories(labels)) else named


def from_clusters(clusters: Any, items: Any = None) -> ClusteringData:
    if is_igraph(clusters) and items is None:
        by_index = from_clusters(list(clusters), range(clusters.n))
        return replace(by_index, vertex_names=vertex_names(clusters))
    structure, keys = read_clusters(clusters, None if items is None else read_items(items))
    return _checked(structure, keys, "key" if items is None else "key and position")


def from_memberships(memberships: Any, items: Any = None) -> ClusteringData:
    return name_items(*read_memberships(memberships), items)


def from_linkage(linkage: Any, items: Any = None) -> ClusteringData:
    return name_items(read_linkage(linkage), None, items)


def from_clusim(clustering: Any) -> ClusteringData:
    return _checked(*read_clusim(clustering), "key")


def _holds_sets(given: Any) -> bool:
    if not isinstance(given, list | tuple | Set | MappingView | np.ndarray):
        return False
    values: Any = given.flat if isinstance(given, np.ndarray) else given
    return len(values) > 0 and all(isinstance(value, Set) for value in values)


def name_items(structure: Structure, keys: Keys | None, items: Any) -> ClusteringData:
    n_items = count_items(structure)
    if items is not None:
        items = read_items(items)
        if len(items) != n_items:
            raise ValueError(
                f"items= has {counted(len(items), 'name')} for {counted(n_items, 'item')}. "
                "Give one name for each item."
            )
        if keys is not None and not same_values(keys, items):
            raise ValueError(
                f"The input already names its items ({some(keys, n_items)}), and items= differs. "
                "Leave items= out, or pass the values without their keys."
            )
        keys = items
    if keys is None:
        return _checked(structure, range(n_items), "position")
    return _checked(structure, keys, "key and position")


def _checked(structure: Structure, items: Keys, identity: Identity) -> ClusteringData:
    if not len(items):
        raise ValueError("The clustering is empty. Give at least one item.")
    return ClusteringData(structure, items, identity)
