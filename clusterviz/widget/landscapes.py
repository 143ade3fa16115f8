"""An explorer beside a plot of every partition of its items."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from clusterviz.clustering import Clustering, from_structure, structure_of
from clusterviz.inputs import read_side
from clusterviz.measures import MeasureLike
from clusterviz.plot.landscape import landscape_png
from clusterviz.structures import FloatArray, Partition
from clusterviz.teaching.landscape import PartitionSpace
from clusterviz.teaching.scenarios import SCENARIOS
from clusterviz.widget.bridge import Live
from clusterviz.widget.explorer import Explorer
from clusterviz.widget.messages import MalformedError, Message
from clusterviz.widget.names import fresh_names
from clusterviz.widget.wire import Json, number, pack

_PANELS = ("move", "diagrams", "scores", "formula", "landscape", "pairs", "table")


def _axis(index: int, help: str) -> Live[Any]:
    def write(self: Landscape, measure: MeasureLike) -> None:
        axes = list(self._axes)
        axes[index] = measure
        self._set_axes(axes)

    return Live(lambda self: self._axes[index], write, help=help)


class Landscape(Explorer):
    """The result of :func:`landscape`: an explorer with the traits `x` and `y` as well."""

    x = _axis(0, "The measure across the plot.")
    y = _axis(1, "The measure up the plot.")

    def __init__(self, reference: Clustering, predicted: Any, axes: Sequence[MeasureLike]) -> None:
        self._space = PartitionSpace(reference)
        self._axes = list(axes)
        self._plotted: list[MeasureLike] | None = None
        super().__init__(reference, predicted, measures=axes, panels=_PANELS)
        self._session.lock()

    def scores(self, measure: MeasureLike) -> FloatArray:
        """The score of every partition, with NaN where it is undefined."""
        return self._space.scores(measure)

    def partition(self, index: int) -> Clustering:
        """The partition at an index of `scores`. Assign it to `predicted` to see it."""
        codes = self._space.codes[index].astype(np.intp)
        names = ["A", *fresh_names(["A"], int(codes.max()), noise=None)]
        return from_structure(Partition(codes, names), like=self.reference)

    def disagreement(
        self, x: MeasureLike | None = None, y: MeasureLike | None = None
    ) -> tuple[Clustering, Clustering] | None:
        """The two answers that the measures rank oppositely by the widest margin.

        `x` prefers the first and `y` the second. By default they are the measures on the axes.
        Returns None if the two never disagree.
        """
        found = self._space.disagreement(x or self.x, y or self.y)
        return None if found is None else (self.partition(found[0]), self.partition(found[1]))

    def _set_axes(self, axes: list[MeasureLike]) -> None:
        for measure in axes:
            self._space.scores(measure)
        others = [each for each in self.measures if each not in (*self._axes, *axes)]
        self._session.choose([*axes, *others])
        self._axes = axes

    def _apply(self, edit: Message) -> None:
        op = edit.get("op", str)
        if op == "axes" and len(keys := edit.get("keys", list)) == 2:
            self._set_axes([self._session.catalogue[edit.measure_key(key)] for key in keys])
        elif op == "visit":
            if not 0 <= (index := edit.get("partition", int)) < len(self._space.codes):
                raise MalformedError("partition")
            structure = structure_of(self.partition(index))
            self._session.advance(self._session.state.edited("predicted", structure))
        else:
            super()._apply(edit)

    def _extras(self) -> Json:
        comparison = self.comparison
        measures = [self._session.measure(self._session.enrol(axis)) for axis in self._axes]
        here = [None if m.obstacle(comparison) else number(m(comparison)) for m in measures]
        return {"locked": True, "here": here}

    def _sections(self) -> Json:
        sections = super()._sections()
        if self._plotted is not self._axes:
            self._plotted = self._axes
            sections["_cv_landscape"] = pack(self._plot())
        return sections

    def _plot(self) -> Json:
        points, counts, partitions = self._space.distinct_points(*self._axes)
        xy = np.column_stack([self.scores(axis) for axis in self._axes])
        rivals = self._space.disagreement(*self._axes)
        return {
            "axes": [self._session.enrol(axis) for axis in self._axes],
            "total": len(xy),
            "x": points[:, 0],
            "y": points[:, 1],
            "counts": counts,
            "partitions": partitions,
            "rivals": rivals and [np.hypot(*(points - xy[rival]).T).argmin() for rival in rivals],
            "discordance": number(self._space.discordance(*self._axes)),
        }

    def _picture(self) -> bytes:
        return landscape_png(self._space, self.x, self.y)


def landscape(
    reference: Any = None, predicted: Any = None, *, x: MeasureLike = "fmi", y: MeasureLike = "nmi"
) -> Landscape:
    """Score every partition of up to ten items, and plot one measure against another.

    Select a point to load that partition into the explorer beside the plot.

    Parameters
    ----------
    reference
        One label per item. By default, the nine items of Gates et al. (2019).
    predicted
        The answer on show at first.
    x, y
        The measures on the two axes.

    Examples
    --------
    >>> land = landscape([0, 0, 1, 1])
    >>> len(land.scores("fmi"))
    15
    >>> [list(answer.labels) for answer in land.disagreement()]
    [['A', 'A', 'A', 'A'], ['A', 'B', 'C', 'D']]
    """
    if reference is None:
        reference = SCENARIOS["fair"].reference
        predicted = SCENARIOS["fair"].predicted if predicted is None else predicted
    return Landscape(read_side(reference), predicted, (x, y))
