"""Read clusters that may overlap: as the members of each cluster, or the clusters of each item."""

from __future__ import annotations

from collections.abc import Hashable, ItemsView, Iterable, Mapping, Sequence
from itertools import chain
from typing import Any

import numpy as np
from scipy.sparse import coo_array

from clusterviz._core.foreign import column_names, is_a, is_frame, is_sparse
from clusterviz._core.sequences import Numbering, plain
from clusterviz._core.structures import Cover, IntArray, Partition
from clusterviz._core.subsets import from_entries
from clusterviz._core.wording import shorten, some, warn
from clusterviz._reading.columns import Keys, as_list, ordered_list, read_items
from clusterviz._reading.labels import from_values
from clusterviz._reading.weights import nonzero_weights, warn_of_weighted_pairs


def read_clusters(clusters: Any, items: Keys | None) -> tuple[Partition | Cover, Keys]:
    names: Sequence[Hashable]
    if is_sparse(clusters):
        raise _matrix_as_clusters()
    _warn_of_pairs(clusters)
    if is_frame(clusters):
        _check_frame(clusters)
    if isinstance(clusters, Mapping) or is_a(clusters, "pandas", "Series"):
        names = tuple(read_items(clusters.keys()))
        given = [group for _, group in clusters.items()]
        _check_names(names)
    else:
        given = as_list(clusters, "a sequence of clusters")
        names = Numbering(np.arange(len(given)))
    groups = list(map(_members, given))
    members = _read_all(groups, "A cluster's members")
    if members.codes.min(initial=0) < 0:
        raise ValueError("A cluster has None or NaN as a member. Remove it, or name the item.")
    if _holds_flags(groups, members.names, is_array=getattr(clusters, "ndim", None) == 2):
        raise _matrix_as_clusters()
    rows = members.codes
    if items is None:
        items = members.names
    else:
        rows = _positions(members.names, items)[rows]
    held = nonzero_weights(given, list(map(len, groups)))
    return from_entries(rows[held], _owners(groups)[held], len(items), names), items


def _warn_of_pairs(given: Any) -> None:
    if isinstance(given, ItemsView):
        warn("Each (key, value) pair is read as a list of two names. Pass the dict itself.")


def _check_frame(frame: Any) -> None:
    advice = (
        "For a row per item and cluster, group the items by cluster into a dict of lists. "
        "For a 0/1 matrix, use Clustering.from_memberships."
    )
    if not is_a(frame, "polars", "DataFrame"):
        raise ValueError(f"Expected the members of each cluster, but got a table. {advice}")
    warn(f"Each column of this table is read as the members of one cluster. {advice}")


def _holds_flags(groups: list[list[Any]], members: Keys, *, is_array: bool) -> bool:
    """Whether these are rows of a 0/1 matrix, and not clusters of the two items 0 and 1."""
    if not (0 < len(members) <= 2 and set(members) <= {0, 1} and len(set(map(len, groups))) == 1):
        return False
    if isinstance(members[0], bool):
        return is_array or sum(map(len, groups)) > 2
    repeats = any(len(set(map(plain, group))) < len(group) for group in groups)
    return len(members) == 2 and (repeats or (is_array and len(groups) > 2))


def _matrix_as_clusters() -> ValueError:
    return ValueError(
        "Expected the members of each cluster, but got a matrix of 0 and 1, or True and False. "
        "List the members, or give Clustering.from_memberships a row for each item."
    )


def _read_all(groups: list[list[Any]], what: str) -> Partition:
    try:
        return from_values(list(chain.from_iterable(groups)))
    except ValueError as error:
        raise ValueError(
            f"{what} must be hashable, such as numbers, strings or tuples, not lists or sets."
        ) from error


def _members(group: Any) -> list[Any]:
    if isinstance(group, str | bytes) or not isinstance(group, Iterable):
        raise ValueError(
            f"Each cluster must be a collection of items, but one is {shorten(repr(group))}. "
            "For one label per item, use Clustering.from_labels."
        )
    return as_list(group, "the members of a cluster")


def _check_names(names: Sequence[Hashable]) -> None:
    if None in names:
        raise ValueError(
            "None and NaN cannot name a cluster, as they mean unassigned. "
            "List unassigned items in items= only."
        )
    if len(set(names)) < len(names):
        raise ValueError(f"Cluster names must differ, but they are {some(names, len(names))}.")


def _owners(groups: list[list[Any]]) -> IntArray:
    return np.repeat(np.arange(len(groups)), np.fromiter(map(len, groups), np.intp, len(groups)))


def _positions(members: Keys, items: Keys) -> IntArray:
    position = {item: index for index, item in enumerate(items)}
    if len(position) < len(items):
        repeated = dict.fromkeys(item for i, item in enumerate(items) if position[item] != i)
        raise ValueError(f"items= repeats {some(repeated, len(repeated))}. List each item once.")
    if unknown := [member for member in members if member not in position]:
        raise ValueError(
            f"Some members are not in items=: {some(unknown, len(unknown))}. "
            "Add them to it, or leave items= out."
        )
    return np.array([position[member] for member in members], np.intp)


def read_memberships(memberships: Any) -> tuple[Partition | Cover, Keys | None]:
    if is_a(memberships, "pandas", "DataFrame"):
        names = tuple(read_items(memberships.columns))
        return _from_matrix(memberships.to_numpy(), names), read_items(memberships.index)
    if is_frame(memberships):
        return _from_matrix(np.asarray(memberships), tuple(column_names(memberships))), None
    if getattr(memberships, "ndim", None) == 2:
        return _from_matrix(memberships, Numbering(np.arange(memberships.shape[1]))), None
    keys = None
    _warn_of_pairs(memberships)
    if isinstance(memberships, Mapping) or is_a(memberships, "pandas", "Series"):
        keys, rows = read_items(memberships.keys()), [row for _, row in memberships.items()]
    else:
        rows = ordered_list(memberships, "the clusters of each item")
    groups = [
        as_list(row, "clusters")
        if isinstance(row, Iterable) and not isinstance(row, str | bytes)
        else [row]
        for row in map(plain, rows)
    ]
    clusters = _read_all(groups, "The names of clusters")
    if _is_rectangle(rows) and any(isinstance(n, float) and n % 1 for n in clusters.names):
        return _from_matrix(np.array(groups), range(len(groups[0]))), keys
    if _is_rectangle(rows) and set(clusters.names) <= {0, 1}:
        raise ValueError(
            "These rows of zeros and ones could be a matrix, or the names of each item's "
            "clusters. Pass np.array(rows) for a matrix, or a set of names for each item."
        )
    warn_of_weighted_pairs(clusters.names)
    known = (clusters.codes >= 0) & nonzero_weights(rows, list(map(len, groups)))
    return from_entries(
        _owners(groups)[known], clusters.codes[known], len(groups), clusters.names
    ), keys


def _is_rectangle(rows: list[Any]) -> bool:
    return (
        all(isinstance(row, list | tuple) or getattr(row, "ndim", None) == 1 for row in rows)
        and len(set(map(len, rows))) == 1
        and len(rows[0]) > 1
    )


def _from_matrix(matrix: Any, names: Sequence[Hashable]) -> Partition | Cover:
    _check_names(names)
    try:
        entries = coo_array(matrix if is_sparse(matrix) else np.asarray(matrix, float), copy=True)
    except (TypeError, ValueError) as error:
        raise ValueError(f"A membership matrix holds only 0 and 1 ({error}).") from None
    entries.sum_duplicates()
    entries.eliminate_zeros()
    if len(wrong := entries.data[entries.data != 1]):
        value, name = wrong[0], names[entries.col[entries.data != 1][0]]
        advice = (
            "For soft memberships pass matrix > threshold, "
            "or compare the labels matrix.argmax(axis=1)."
        )
        if np.isnan(value):
            advice = "If an empty cell means 0, pass matrix == 1."
        elif value > 1:
            advice = f"If the column {name!r} names the items, leave it out. {advice}"
        raise ValueError(f"A membership matrix holds only 0 and 1, but this has {value}. {advice}")
    return from_entries(entries.row, entries.col, matrix.shape[0], names)
