"""Convert to and from clusim's Clustering."""

from __future__ import annotations

from collections.abc import Hashable
from typing import Any

import numpy as np

from clusterviz._core.foreign import is_a
from clusterviz._core.structures import Cover, Hierarchy, Structure
from clusterviz._core.subsets import entries, tree_from_levels, tree_from_merges, unassigned_items
from clusterviz._core.trees import NO_PARENT, nodes_of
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

    graph = nx.DiGraph(clustering.hier_graph)
    graph.add_nodes_from(clustering.clu2elm_dict)
    if not nx.is_branching(graph):
        node = next((node for node, n_parents in graph.in_degree if n_parents > 1), None)
        raise ValueError(
            f"In this hierarchy the cluster {node!r} has several parents, so it is no tree. "
            "Pass one level of it, such as clustering.cut_at_depth(1)."
        )
    members = {node: clustering.clu2elm_dict.get(node, ()) for node in graph}
    leaves = {node: members[node] for node in graph if not graph[node]}
    if (
        nx.is_arborescence(graph)
        and all(len(graph[node]) in (0, 2) for node in graph)
        and all(len(held) == 1 for held in leaves.values())
        and len(leaves) == len(set().union(*leaves.values())) == len(items)
    ):
        return _read_merges(clustering.hier_graph, leaves, items)

    levels = []
    for generation in nx.topological_generations(graph):
        clusters = {
            node: set().union(*(members[below] for below in nx.dfs_preorder_nodes(graph, node)))
            for node in generation
        }
        if not any(clusters.values()):
            break
        level = read_clusters(clusters, items)[0]
        if isinstance(level, Cover):
            item = items[int(np.diff(level.members.indptr).argmax())]
            raise ValueError(
                f"In this hierarchy the item {item!r} is on several branches, so it is no tree. "
                "Pass one level of it, such as clustering.cut_at_depth(1)."
            )
        levels.append(level)
    return tree_from_levels(levels)


def _read_merges(graph: Any, leaves: dict[Hashable, Any], items: Keys) -> Hierarchy:
    import networkx as nx

    position = {item: index for index, item in enumerate(items)}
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
    if isinstance(structure, Hierarchy) and structure.levels:
        import networkx as nx

        nodes, graph = nodes_of(structure), nx.DiGraph()
        graph.add_nodes_from(range(len(nodes.parents)))
        graph.add_edges_from((up, node) for node, up in enumerate(nodes.parents) if up != NO_PARENT)
        lowest = {item: [node] for item, node in zip(keys, nodes.of_item.tolist(), strict=True)}
        return Clustering(elm2clu_dict=lowest, hier_graph=graph)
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
