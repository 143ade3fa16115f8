"""One clustering: a partition, overlapping clusters or a hierarchy, over named items."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

import numpy as np

from clusterviz.frozen import Frozen
from clusterviz.messages import counted, some, warn
from clusterviz.reading.clusim_objects import read_clusim, write_clusim
from clusterviz.reading.columns import Keys, read_column, read_items
from clusterviz.reading.linkage import read_linkage
from clusterviz.reading.memberships import read_clusters, read_memberships
from clusterviz.selection import count_items, unassigned_items, without_cluster
from clusterviz.structures import Cover, Hierarchy, Partition, Structure
from clusterviz.values import ArrayValues, Labels, plain, same_values, to_index

if TYPE_CHECKING:
    import pandas as pd

# What identifies an item. Members of sets have a key but no position that the user chose.
Identity: TypeAlias = Literal["position", "key and position", "key"]


class Clustering(Frozen):
    """An immutable clustering. Make one with a ``from_*`` method.

    `compare` reads labels and sets of items directly. This class is for input whose meaning has
    to be stated, and for converting. Two are equal if they have the same items in the same order,
    in clusters of the same names.

    Examples
    --------
    >>> Clustering.from_labels(["a", "a", "b", None])
    <Clustering: 4 items in 2 clusters, 1 unassigned>
    """

    _structure: Structure
    _items: Keys
    _identity: Identity

    def __init__(self, *args: object, **kwargs: object) -> None:
        raise TypeError(
            "Make a Clustering with Clustering.from_labels, from_clusters, from_memberships, "
            "from_linkage or from_clusim."
        )

    @staticmethod
    def from_labels(labels: Any, *, items: Any = None, noise: Hashable = None) -> Clustering:
        """Read one label per item.

        Parameters
        ----------
        labels : sequence, array, column or mapping
            A Series or a mapping brings its items' names. None, NaN and masked values are
            unassigned.
        items : sequence, optional
            Names for the items of labels that have none, in the same order.
        noise : hashable, optional
            A label that also means unassigned.

        Examples
        --------
        >>> Clustering.from_labels([0, 0, -1], items=["x", "y", "z"], noise=-1).labels
        [0, 0, None]
        """
        partition, keys = read_column(labels)
        _warn_of_measurements(partition)
        return with_noise(_named(partition, keys, items), noise)

    @staticmethod
    def from_clusters(clusters: Any, *, items: Any = None) -> Clustering:
        """Read the members of each cluster. Clusters may overlap.

        Parameters
        ----------
        clusters : sequence of collections, or mapping from name to collection
        items : sequence, optional
            All items in order, including any in no cluster. By default the members, sorted.

        Examples
        --------
        >>> Clustering.from_clusters({"odd": [1, 3], "even": [2]}, items=[1, 2, 3, 4]).labels
        ['odd', 'even', 'odd', None]
        """
        structure, keys = read_clusters(clusters, None if items is None else read_items(items))
        return _checked(structure, keys, "key" if items is None else "key and position")

    @staticmethod
    def from_memberships(memberships: Any, *, items: Any = None) -> Clustering:
        """Read the clusters of each item.

        Parameters
        ----------
        memberships : sequence or mapping of collections, or matrix
            The names of each item's clusters, or an item-by-cluster array, sparse matrix or
            DataFrame of zeros and ones.
        items : sequence, optional
            Names for the items of memberships that have none, in the same order.

        Examples
        --------
        >>> Clustering.from_memberships({"ann": ["work"], "bo": ["work", "choir"]}).labels
        [('work',), ('choir', 'work')]
        """
        return _named(*read_memberships(memberships), items)

    @staticmethod
    def from_linkage(linkage: Any, /, *, items: Any = None) -> Clustering:
        """Read a hierarchy from the result of `scipy.cluster.hierarchy.linkage`.

        Examples
        --------
        >>> Clustering.from_linkage([[0, 1, 1.0, 2], [2, 3, 2.0, 3]], items=["a", "b", "c"])
        <Clustering: 3 items in a hierarchy>
        """
        return _named(read_linkage(linkage), None, items)

    @staticmethod
    def from_clusim(clustering: Any) -> Clustering:
        """Read a clusim Clustering: a partition, overlapping clusters or a binary tree."""
        return _checked(*read_clusim(clustering), "key")

    @property
    def items(self) -> Sequence[Hashable]:
        """The items' names, or ``0..n-1`` if they were given by position."""
        return self._items

    @cached_property
    def labels(self) -> Sequence[Hashable]:
        """Each item's label, or its tuple of labels if clusters overlap; None if unassigned."""
        structure = self._structure
        if isinstance(structure, Partition):
            return Labels(structure.codes, structure.names)
        if isinstance(structure, Hierarchy):
            raise ValueError(
                "A hierarchy has no single label per item. "
                "Cut its linkage matrix with scipy.cluster.hierarchy.fcluster."
            )
        flat = list(Labels(structure.members.indices, structure.names))
        spans = pairwise(structure.members.indptr.tolist())
        rows = [tuple(flat[start:stop]) or None for start, stop in spans]
        return Labels(np.arange(len(rows)), rows)

    def to_clusim(self) -> Any:
        """Convert to a clusim Clustering. Clusters whose names it would mis-sort are numbered."""
        return write_clusim(self._structure, self._items)

    def to_pandas(self) -> pd.Series[Any] | pd.DataFrame:
        """A Series of `labels` indexed by item or, for a hierarchy, a DataFrame of its merges."""
        import pandas as pd

        if isinstance(self._structure, Hierarchy):
            merges = pd.DataFrame(
                self._structure.linkage.copy(), columns=["left", "right", "distance", "size"]
            )
            return merges.astype({"left": int, "right": int, "size": int})
        labels = to_index(self.labels)
        return pd.Series(labels, index=to_index(self._items), dtype=labels.dtype, name="cluster")

    def __len__(self) -> int:
        return len(self._items)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Clustering):
            return NotImplemented
        return same_values(self._items, other._items) and _same_labels(self, other)

    def __hash__(self) -> int:
        return hash((type(self._structure), len(self)))

    def __repr__(self) -> str:
        left_out = len(unassigned_items(self._structure))
        tail = f", {left_out:,} unassigned" if left_out else ""
        return f"<Clustering: {counted(len(self), 'item')} in {describe(self._structure)}{tail}>"


def structure_of(clustering: Clustering) -> Structure:
    return clustering._structure


def is_keyed(clustering: Clustering) -> bool:
    return clustering._identity != "position"


def from_structure(structure: Structure, like: Clustering | None = None) -> Clustering:
    """Wrap a structure without checking it. The items are those of `like`, or positions."""
    if like is None:
        return assemble(structure, range(count_items(structure)), "position")
    return assemble(structure, like._items, like._identity)


def assemble(structure: Structure, items: Keys, identity: Identity) -> Clustering:
    clustering = object.__new__(Clustering)
    vars(clustering).update(_structure=structure, _items=items, _identity=identity)
    return clustering


def with_noise(clustering: Clustering, noise: Hashable) -> Clustering:
    if (label := noise_label(noise)) is None:
        return clustering
    return from_structure(without_cluster(clustering._structure, label), clustering)


def noise_label(noise: object) -> Hashable:
    label = plain(noise)
    if not isinstance(label, Hashable):
        raise ValueError(
            f"noise= takes one label, such as noise=-1, but got {noise!r}. "
            "To leave out several, replace them with None."
        )
    return label


def describe(structure: Structure) -> str:
    if isinstance(structure, Hierarchy):
        return "a hierarchy"
    noun = "overlapping cluster" if isinstance(structure, Cover) else "cluster"
    return counted(len(structure.names), noun)


def _named(structure: Structure, keys: Keys | None, items: Any) -> Clustering:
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


def _checked(structure: Structure, items: Keys, identity: Identity) -> Clustering:
    if not len(items):
        raise ValueError("The clustering is empty. Give at least one item.")
    return assemble(structure, items, identity)


def _warn_of_measurements(partition: Partition) -> None:
    names = partition.names
    if len(names) < 3 or (isinstance(names, ArrayValues) and names.array.dtype.kind != "f"):
        return
    fractions = [name for name in names[:100] if isinstance(name, float) and name % 1 > 0]
    if fractions and len(names) >= 0.9 * np.count_nonzero(partition.codes >= 0):
        warn(
            f"These labels look like measurements: {len(names):,} distinct values such as "
            f"{fractions[0]:.6g}, each of which becomes a cluster. Pass cluster labels instead."
        )


def _same_labels(first: Clustering, second: Clustering) -> bool:
    one, other = first._structure, second._structure
    if isinstance(one, Hierarchy) and isinstance(other, Hierarchy):
        return np.array_equal(one.linkage, other.linkage)
    if isinstance(one, Partition) and isinstance(other, Partition):
        if same_values(one.names, other.names):
            return np.array_equal(one.codes, other.codes)
        return len(one.names) == len(other.names) and first.labels == second.labels
    if isinstance(one, Cover) and isinstance(other, Cover):
        rows: Any = zip(first.labels, second.labels, strict=True)
        return all(set(a or ()) == set(b or ()) for a, b in rows)
    return False
