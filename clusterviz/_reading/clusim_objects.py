"""Convert to and from clusim's Clustering."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

from clusterviz._core.foreign import is_a
from clusterviz._core.structures import Hierarchy, Structure
from clusterviz._core.subsets import entries, tree_from_merges, unassigned_items
from clusterviz._core.wording import some
from clusterviz._reading.columns import Keys, read_items
from clusterviz._reading.labels import in_order
from clusterviz._reading.memberships import read_clusters


def is_clusim(value: object) -> bool:
    return is_a(value, "clusim.clustering", "Clustering")


def read_clusim(clustering: Any) -> tuple[Structure, Keys]:
    if not is_clusim(clustering):
        raise TypeError(f"Expected a clusim Clustering, but got a {type(clustering).__name__}.")
    items = read_items(clustering.elements)
    if clustering.is_hierarchical:
        return _read_tree(clustering, items), items
    return read_clusters(
        {name: clustering.clu2elm_dict[name] for name in clustering.clusters}, items
    )


def _read_tree(clustering: Any, items: Keys) -> Hierarchy:
    import networkx as nx

    graph = clustering.hier_graph
    position = {item: index for index, item in enumerate(items)}
    leaves = {node: clustering.clu2elm_dict.get(node, ()) for node in graph if not graph[node]}
    if not (
        nx.is_arborescence(graph)
        and len(leaves) == len(items)
        and all(len(members) == 1 for members in leaves.values())
        and all(len(graph[node]) in (0, 2) for node in graph)
    ):
        raise ValueError(
            "Only a binary tree with one item at each leaf can be read as a hierarchy. "
            "Pass one level of this one, such as clustering.cut_at_depth(1)."
        )
    number = {node: position[next(iter(members))] for node, members in leaves.items()}
    height = dict.fromkeys(leaves, 0)
    for node in nx.dfs_postorder_nodes(graph):
        if node not in leaves:
            height[node] = 1 + max(height[child] for child in graph[node])
    distance = getattr(graph, "linkage_dist", height)
    if not all(distance[parent] >= distance[child] for parent, child in graph.edges):
        distance = height
    merges = sorted(
        (node for node in graph if node not in leaves), key=lambda n: (distance[n], height[n])
    )
    number.update((node, len(items) + row) for row, node in enumerate(merges))
    return tree_from_merges(
        [[number[child] for child in graph[node]] for node in merges],
        [distance[node] for node in merges],
    )


def write_clusim(structure: Structure, items: Keys) -> Any:
    try:
        from clusim.clustering import Clustering
    except ImportError as error:
        raise ImportError("to_clusim needs clusim: pip install clusim") from error

    keys = list(items)
    if len(set(keys)) < len(keys) or not _sortable(keys):
        raise ValueError(
            "clusim needs items that are distinct and can be sorted. "
            "Rename them, or pass the labels without their keys."
        )
    if isinstance(structure, Hierarchy):
        tree = Clustering().from_scipy_linkage(structure.linkage.copy())
        leaves = {item: [leaf] for leaf, item in enumerate(keys)}
        named = Clustering(elm2clu_dict=leaves, hier_graph=tree.hier_graph)
        named.hier_graph = tree.hier_graph  # The constructor's copy loses the distances.
        return named
    if len(left_out := unassigned_items(structure)):
        raise ValueError(
            "clusim has no unassigned items, but these are: "
            f"{some((keys[i] for i in left_out), len(left_out))}. Give them a label first."
        )
    # clusim orders clusters both by name and by str(name), and mixes them up if those differ.
    names = list(structure.names)
    if not {type(name) for name in names} <= {int} and not _sorts_as_text(names):
        names = list(range(len(names)))
    clusters: dict[Hashable, set[Hashable]] = {name: set() for name in names}
    rows, columns = entries(structure)
    for row, column in zip(rows.tolist(), columns.tolist(), strict=True):
        clusters[names[column]].add(keys[row])
    return Clustering(clu2elm_dict=clusters)


def _sortable(values: list[Any]) -> bool:
    try:
        sorted(values)
    except TypeError:
        return False
    return True


def _sorts_as_text(names: list[Any]) -> bool:
    return _sortable(names) and in_order(names) == in_order(list(map(str, names)))
