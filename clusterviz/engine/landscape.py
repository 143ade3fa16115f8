"""An engine that also plots every partition of its items."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from clusterviz._core.structures import Partition
from clusterviz.clustering import Clustering, from_structure, structure_of
from clusterviz.engine.dataset import own_dataset
from clusterviz.engine.engine import Engine
from clusterviz.engine.names import fresh_names
from clusterviz.engine.panels import read_panels
from clusterviz.engine.protocol import MalformedError, Message
from clusterviz.engine.session import Session
from clusterviz.engine.wire import Json, number, pack
from clusterviz.measures import MeasureLike
from clusterviz.teaching.landscape import PartitionSpace

_PANELS = ("move", "diagrams", "scores", "formula", "landscape", "pairs", "table")


class LandscapeEngine(Engine):
    def __init__(self, reference: Clustering, predicted: Any, axes: Sequence[MeasureLike]) -> None:
        self.space = PartitionSpace(reference)
        self.axes = list(axes)
        self._plotted: list[MeasureLike] | None = None
        session = Session.locked(own_dataset(reference, predicted), axes)
        super().__init__(session, read_panels(_PANELS))
        self.edit_types |= {"axes": self._choose_axes, "visit": self._visit}

    def partition(self, index: int) -> Clustering:
        codes = self.space.codes[index].astype(np.intp)
        names = ["A", *fresh_names(["A"], int(codes.max()), noise=())]
        return from_structure(Partition(codes, names), like=self.session.state.reference)

    def set_axes(self, axes: list[MeasureLike]) -> None:
        for measure in axes:
            self.space.scores(measure)
        others = [each for each in self.session.chosen.values() if each not in (*self.axes, *axes)]
        self.session.choose([*axes, *others])
        self.axes = axes

    def extras(self) -> Json:
        comparison = self.session.comparison
        measures = [self.session.measure(self.session.enrol(axis)) for axis in self.axes]
        return {
            "here": [None if m.obstacle(comparison) else number(m(comparison)) for m in measures]
        }

    def changes(self) -> dict[str, Json]:
        sections = super().changes()
        if self._plotted is not self.axes:
            self._plotted = self.axes
            sections = {"landscape": pack(self._plot()), **sections}
        return sections

    def _choose_axes(self, edit: Message) -> None:
        if len(axes := edit.measures()) != 2:
            raise MalformedError("keys")
        self.set_axes(axes)

    def _visit(self, edit: Message) -> None:
        if not 0 <= (index := edit.get("partition", int)) < len(self.space.codes):
            raise MalformedError("partition")
        structure = structure_of(self.partition(index))
        self.session.advance(self.session.state.edited("predicted", structure))

    def _plot(self) -> Json:
        points, counts, partitions = self.space.distinct_points(*self.axes)
        xy = np.column_stack([self.space.scores(axis) for axis in self.axes])
        rivals = self.space.disagreement(*self.axes)
        return {
            "axes": [self.session.enrol(axis) for axis in self.axes],
            "total": len(xy),
            "x": points[:, 0],
            "y": points[:, 1],
            "counts": counts,
            "partitions": partitions,
            "rivals": rivals and [np.hypot(*(points - xy[rival]).T).argmin() for rival in rivals],
            "discordance": number(self.space.discordance(*self.axes)),
        }
