"""One diagram, for the browser: a keyframe of every item, and then only those that differ."""

from __future__ import annotations

from collections.abc import Hashable, Sequence

import numpy as np

from clusterviz._core.sides import Side
from clusterviz._core.structures import UNASSIGNED, Cover, Hierarchy, IntArray, Partition, Structure
from clusterviz.clustering import structure_of
from clusterviz.engine import python_code
from clusterviz.engine.dataset import Dataset
from clusterviz.engine.names import ClusterIds, display_texts, fresh_names
from clusterviz.engine.state import State
from clusterviz.engine.wire import Json
from clusterviz.layout import Board
from clusterviz.layout.clusters import memberships

_LARGEST_PATCH = 1000
# Names held ready, so that the browser can make new clusters without waiting for the kernel.
_SPARE_NAMES = 24


class DiagramSection:
    """A patch is always against the keyframe, so a view that joins late has missed nothing."""

    def __init__(self, dataset: Dataset, side: Side) -> None:
        self.side = side
        self._noise = dataset.noise
        self.clusters = ClusterIds()
        self.keyframe: Json = {}
        self.frame: Json = {}
        self._board: Board | None = None
        self._keyed_board: Board | None = None
        self._names: Sequence[Hashable] | None = None
        self._name_ids: IntArray = np.array([UNASSIGNED])
        self._spare_ids: list[int] = []
        first = structure_of(getattr(dataset, side))
        self.first_codes = self._ids(first)[first.codes] if isinstance(first, Partition) else None

    def names(self) -> Json:
        names = self.clusters.names
        return {
            "texts": display_texts(names),
            "colours": [None] * len(names),
            "literals": [python_code.literal(name) for name in names],
            "imports": sorted(python_code.imports(names)),
        }

    def update(self, state: State, board: Board) -> None:
        if board is self._board:
            return
        if isinstance(board.structure, Hierarchy):
            ids = np.append(np.arange(len(board.radii) - 1), UNASSIGNED)
        else:
            ids = self._ids(board.structure)
        codes = ids[board.codes]
        changed = self._changed(board, codes)
        if changed is None or len(changed) > _LARGEST_PATCH:
            self.keyframe = self._keyframe(state, board, ids, codes)
            self._keyed_board, changed = board, codes[:0]
        self.frame = {
            "version": self.frame.get("version", 0) + 1,
            "ids": ids,
            "canReplay": python_code.can_replay(state, self.side),
            "spare": self._spare_ids,
            "colours": board.colours,
            "centres": board.centres,
            "radii": board.radii,
            "anchors": board.anchors,
            "spacing": board.spacing,
            "vacancy": board.vacancy,
            "patch": {"items": changed, "codes": codes[changed], "xy": board.xy[changed]},
        }
        self._board = board

    def _ids(self, structure: Partition | Cover) -> IntArray:
        if structure.names is not self._names:
            names = structure.names
            self._name_ids = np.array([*self.clusters.ids(names), UNASSIGNED], dtype=np.int32)
            self._spare_ids = self.clusters.ids(fresh_names(names, _SPARE_NAMES, self._noise))
            self._names = names
        return self._name_ids

    def _changed(self, board: Board, codes: IntArray) -> IntArray | None:
        """The items that differ from the keyframe, or None where a patch cannot say it all."""
        keyed = self._keyed_board
        if keyed is None:
            return None
        if keyed.structure is board.structure and keyed.xy is board.xy:
            return codes[:0]
        if not _are_partitions(keyed.structure, board.structure):
            return None
        differs = codes != self.keyframe["codes"]
        if board.xy is not keyed.xy:
            differs |= (board.xy[:, 0] != keyed.xy[:, 0]) | (board.xy[:, 1] != keyed.xy[:, 1])
        return np.flatnonzero(differs)

    def _keyframe(self, state: State, board: Board, ids: IntArray, codes: IntArray) -> Json:
        shared = None
        if isinstance(board.structure, Cover):
            items, clusters = memberships(board.structure)
            shared = {"items": items, "clusters": ids[clusters]}
        return {
            "style": board.style,
            "height": board.height,
            "codes": codes,
            # An embedding never changes, so it goes once, with the items.
            "xy": None if board.style == "points" else board.xy,
            "memberships": shared,
            "brackets": board.brackets,
            "source": python_code.constructor(state, self.side),
        }


def _are_partitions(*structures: Structure) -> bool:
    return all(isinstance(structure, Partition) for structure in structures)
