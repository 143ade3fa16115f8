"""A comparison's two boards, with the titles, colours and legends that were asked for."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes

from clusterviz._core.data import ClusteringData, per_item
from clusterviz._core.facade import data_of
from clusterviz._core.subsets import describe, unassigned_items
from clusterviz._reading.per_item import followed_by, read_points
from clusterviz.clustering import structure_of
from clusterviz.comparison import Comparison
from clusterviz.layout import lay_out
from clusterviz.layout.appearance import cluster_colours, read_palette
from clusterviz.layout.board import WIDTH
from clusterviz.layout.palette import UNASSIGNED_COLOUR
from clusterviz.plot.boards import draw_clusters, draw_coloured_items
from clusterviz.plot.legend import Listing, draw_legend, make_room, plan_legend, size_in_points
from clusterviz.plot.style import heading
from clusterviz.plot.text import side_titles

_TALLEST_LEGEND = 340.0  # points, in a figure that can grow to hold it
_LEGEND_SHARE = 0.55  # of axes that cannot


class Sides:
    def __init__(
        self,
        comparison: Comparison,
        points: Any,
        titles: Any = None,
        palette: Any = None,
        legend: bool | None = None,
    ) -> None:
        reference, predicted = comparison.reference, comparison.predicted
        xy = None if points is None else read_points(points, *references(points, comparison))
        self.boards = lay_out(structure_of(reference), structure_of(predicted), points=xy)
        self._items = reference.items
        self._titles = side_titles(titles)
        self._colours = cluster_colours(self.boards, read_palette(palette))
        self._legend = None if legend is None else bool(legend)

    def legend_height(self, indices: Sequence[int], width: float) -> float:
        """The room, in points, that the legends would like under a row of boards this wide."""
        plans = self._plans(dict.fromkeys(indices, (width, _TALLEST_LEGEND)), is_row=True)
        return max((plan.height for plan in plans.values()), default=0.0)

    def _plans(self, rooms: dict[int, tuple[float, float]], is_row: bool) -> dict[int, Listing]:
        """In a row of our own making, a lone legend may run under both boards."""
        plans = {
            index: plan
            for index, room in rooms.items()
            if (plan := plan_legend(self.boards[index], self._legend, *room))
        }
        if is_row and len(plans) < len(rooms):
            for index, narrow in plans.items():
                board, title, (wide, high) = self.boards[index], self._titles[index], rooms[index]
                plans[index] = plan_legend(board, self._legend, 2 * wide, high, title) or narrow
        return plans

    def draw(self, axes: dict[int, Axes], *, is_row: bool = False) -> None:
        """Draw each side, by its index, on its axes. They keep one scale."""
        rooms = {}
        for index, ax in axes.items():
            wide, high = size_in_points(ax)
            spare = high - wide * self.boards[index].height / WIDTH
            rooms[index] = wide, max(spare + 1, _LEGEND_SHARE * high)
        plans = self._plans(rooms, is_row)
        tallest = max((plan.height for plan in plans.values()), default=0.0)
        for index, ax in axes.items():
            board, plan = self.boards[index], plans.get(index)
            draw_clusters(ax, board, self._colours[index], plan.numbers if plan else None)
            self._draw_heading(ax, index)
            source = index if board.style == "points" else 0
            draw_coloured_items(ax, board, self._items, self.boards[source], self._colours[source])
            if tallest:
                make_room(ax, board, tallest)
            if plan:
                under = axes[0] if plan.title else ax
                draw_legend(ax, plan, self._colours[index], under, board)

    def draw_grey(self, ax: Axes, index: int) -> None:
        """A side without its items, for when colour is to mean something else."""
        board = self.boards[index]
        draw_clusters(ax, board, [UNASSIGNED_COLOUR] * len(board.colours))
        self._draw_heading(ax, index)

    def _draw_heading(self, ax: Axes, index: int) -> None:
        structure = self.boards[index].structure
        left_out = len(unassigned_items(structure))
        detail = describe(structure) + (f", {left_out:,} unassigned" if left_out else "")
        heading(ax, self._titles[index], detail)


def references(rows: Any, comparison: Comparison) -> tuple[ClusteringData, ClusteringData]:
    """The reference that per-item `rows` follow, and the aligned one."""
    aligned = data_of(comparison.reference)
    return followed_by(rows, per_item(data_of(comparison).given_reference), aligned), aligned
