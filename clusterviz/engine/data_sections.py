"""What stays the same while one set of items is edited: their names, places and first labels."""

from __future__ import annotations

from collections.abc import Hashable

from clusterviz._core.sides import SIDES, Side
from clusterviz._core.structures import Cover, Hierarchy, Partition
from clusterviz.clustering import is_keyed, structure_of
from clusterviz.engine import python_code
from clusterviz.engine.cluster_ids import ClusterIds
from clusterviz.engine.dataset import Dataset
from clusterviz.engine.literals import imports, literal
from clusterviz.engine.names import display_texts
from clusterviz.engine.wire import Json
from clusterviz.layout.embedding import fit_points, point_spacing
from clusterviz.teaching.distortions import permutations

# They take 20 bytes an item. Past this, the sliders wait for the kernel.
MOST_ITEMS_SLID_IN_BROWSER = 200_000


class DataSections:
    def __init__(self, dataset: Dataset) -> None:
        self.dataset = dataset
        self.clusters = {side: ClusterIds() for side in SIDES}
        self._first = {side: structure_of(getattr(dataset, side)) for side in SIDES}
        for side, first in self._first.items():
            self.clusters[side].ids(() if isinstance(first, Hierarchy) else first.names)

    def items(self, *, has_sliders: bool) -> Json:
        dataset = self.dataset
        items = dataset.reference.items if is_keyed(dataset.reference) else ()
        can_slide = has_sliders and len(dataset) <= MOST_ITEMS_SLID_IN_BROWSER
        return {
            "scenario": dataset.name,
            "description": dataset.description,
            "experiment": dataset.experiment,
            "count": len(dataset),
            "texts": display_texts(items) or None,
            "literals": python_code.item_literals(dataset) if dataset.has_named_items else None,
            "imports": sorted(imports(items) | imports(dataset.noise)),
            "points": None if dataset.points is None else fit_points(dataset.points),
            "pointSpacing": point_spacing(len(dataset)),
            "colourings": dataset.colourings,
            "firstCodes": {
                side: first.codes if isinstance(first, Partition) else None
                for side, first in self._first.items()
            },
            "hadOverlaps": any(isinstance(first, Cover) for first in self._first.values()),
            "noise": list(map(literal, dataset.noise)),
            "permutations": permutations(len(dataset)) if can_slide else None,
        }

    def names(self, palettes: dict[Side, dict[Hashable, str]]) -> Json:
        return {
            side: {
                "keys": list(clusters.by_key),
                "texts": display_texts(clusters.names),
                "literals": list(map(literal, clusters.names)),
                "colours": list(map(palettes[side].get, clusters.names)),
                "imports": sorted(imports(clusters.names)),
            }
            for side, clusters in self.clusters.items()
        }
