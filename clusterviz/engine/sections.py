"""What the browser is told, in sections that are sent only when they change.

frontend/src/state/protocol.ts describes the same sections from the other end.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from clusterviz._core.sides import SIDES, Side
from clusterviz._core.structures import Cover
from clusterviz.clustering import is_keyed, structure_of
from clusterviz.engine import python_code
from clusterviz.engine.curves import curves, marker
from clusterviz.engine.dataset import Dataset
from clusterviz.engine.diagram_section import DiagramSection
from clusterviz.engine.names import display_texts
from clusterviz.engine.results import Trails, catalogue, results
from clusterviz.engine.session import Session
from clusterviz.engine.state import cluster_count
from clusterviz.engine.wire import Json, pack
from clusterviz.layout import board, palette
from clusterviz.layout.embedding import fit_points
from clusterviz.layout.seating import SMALL_SEATS
from clusterviz.teaching.scenarios import SCENARIOS

_DRAWING = {
    "width": board.WIDTH,
    "smallBoard": board.SMALL_BOARD,
    "itemRadius": board.ITEM_RADIUS,
    "outlineMargin": board.OUTLINE_MARGIN,
    "seats": SMALL_SEATS,
    "colours": palette.CLUSTER_COLOURS,
    "unassignedColour": palette.UNASSIGNED_COLOUR,
    "pairColours": palette.PAIR_COLOURS,
    "scoreRamp": palette.SCORE_RAMP,
}


class Sections:
    def __init__(self, session: Session, panels: Json) -> None:
        self.session = session
        self.sides: dict[Side, DiagramSection] = {}
        # `epoch` counts sets of items, `revision` counts sets of scores, and `_basis` counts
        # changes to what the scores depend on besides the sliders.
        self.epoch = 0
        self.revision = 0
        self._basis = 0
        self.panels = panels
        self.dataset: Dataset | None = None
        self._trails = Trails()
        self._results: Json = {}
        self._stamps: dict[str, object] = {}
        self._sections: dict[str, Json] = {}

    def changes(self, extras: Json) -> dict[str, Json]:
        """The packed sections that differ from the last call. `extras` joins the frame."""
        session, state = self.session, self.session.state
        if state.dataset is not self.dataset:
            self._begin(state.dataset)
        for side, placed in zip(SIDES, session.boards, strict=True):
            self.sides[side].update(state, placed)
        chosen = {key: session.measure(key) for key in session.chosen}
        # An edit and its undo in one batch leave the state as it was, but not what Redo gives.
        self._when_changed("results", (state, chosen, session.step), self._score)
        fixed = map(_Same, (state.reference, state.base, session.catalogue))
        self._when_changed("basis", (*fixed, state.unassigned, list(chosen)), self._next_basis)

        name_counts = [len(diagram.clusters.names) for diagram in self.sides.values()]
        self._offer("items", self.epoch, self._items)
        self._offer("names", (self.epoch, name_counts), self._names)
        self._offer("catalogue", _Same(session.catalogue), partial(catalogue, session))
        self._offer("curves", (self.epoch, chosen), partial(curves, session))
        self._offer("selection", _Same(session.selection), session.selection.view)
        for side, diagram in self.sides.items():
            self._offer(side, _Same(diagram.keyframe), diagram.keyframe.copy)
        sections, self._sections = self._sections, {}
        return {**sections, "frame": pack({**self._frame(), **extras})}

    def _begin(self, dataset: Dataset) -> None:
        # The paper's three answers share a reference, and their differences are the lesson.
        if (
            self.dataset is None
            or dataset.experiment
            or self.dataset.reference != dataset.reference
        ):
            self._trails = Trails()
        self.sides = {side: DiagramSection(dataset, side) for side in SIDES}
        self.dataset = dataset
        self.epoch += 1

    def _when_changed(self, name: str, stamp: object, work: Callable[[], None]) -> None:
        if self._stamps.get(name) != stamp:
            work()
            # Only now, so that work that the user interrupts is done again.
            self._stamps[name] = stamp

    def _offer(self, name: str, stamp: object, build: Callable[[], object]) -> None:
        self._when_changed(name, stamp, lambda: self._sections.update({name: pack(build())}))

    def _score(self) -> None:
        self._results = results(self.session, self.session.state, formulas=True)
        self._trails.record(self.session.step, self._results["scores"])
        self.revision += 1

    def _next_basis(self) -> None:
        self._basis += 1

    def _items(self) -> Json:
        state, dataset = self.session.state, self.session.state.dataset
        items = dataset.reference.items if is_keyed(dataset.reference) else ()
        own = [self.session.own_state.dataset] if self.session.own_state else []
        return {
            "epoch": self.epoch,
            "count": len(dataset),
            "texts": display_texts(items) or None,
            "literals": python_code.item_literals(state) if dataset.has_named_items else None,
            "imports": sorted(python_code.imports(items)),
            "points": None if dataset.points is None else fit_points(dataset.points),
            "firstCodes": {side: diagram.first_codes for side, diagram in self.sides.items()},
            "titles": {side: side.capitalize() for side in SIDES},
            "colourings": [],
            "hadOverlaps": any(isinstance(structure_of(getattr(dataset, s)), Cover) for s in SIDES),
            "scenario": dataset.name,
            "description": dataset.description,
            "experiment": dataset.experiment,
            "scenarios": [
                *({"name": each.name, "title": each.title} for each in own),
                *({"name": each.name, "title": each.title} for each in SCENARIOS.values()),
            ],
            "drawing": _DRAWING,
            **self.panels,
        }

    def _names(self) -> Json:
        return {side: diagram.names() for side, diagram in self.sides.items()}

    def _frame(self) -> Json:
        session, state = self.session, self.session.state
        return {
            "revision": self.revision,
            "basis": self._basis,
            "gesture": session.history.gesture,
            "sides": {side: diagram.frame for side, diagram in self.sides.items()},
            "results": self._results,
            "trails": self._trails.values,
            "notes": list(session.comparison.notes),
            "sliders": {
                "shuffle": state.sliders.shuffle,
                "skew": state.sliders.skew,
                "n_clusters": state.n_clusters,
                "r": state.r,
            },
            "baseClusters": cluster_count(state.base),
            "mostClusters": state.most_clusters,
            "unassigned": dict(zip(SIDES, session.comparison.unassigned, strict=True)),
            "marker": marker(state),
            "isAsLoaded": state.is_as_loaded,
            "canUndo": bool(session.history.past),
            "canRedo": bool(session.history.future),
            "locked": session.is_locked,
            "opening": python_code.opening(session),
        }


class _Same:
    """Compares by identity, for stamps whose equality would be slow or ambiguous."""

    def __init__(self, value: object) -> None:
        self.value = value

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.value is self.value
