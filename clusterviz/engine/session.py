"""Everything an explorer knows, apart from how it reaches a browser."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, count
from typing import Any

import numpy as np

from clusterviz._core.facade import data_of
from clusterviz._core.structures import IntArray
from clusterviz._core.unassigned import DEFAULT_POLICY
from clusterviz.crosscheck import Row
from clusterviz.engine.dataset import OWN_DATA, Dataset, scenario_dataset
from clusterviz.engine.history import History
from clusterviz.engine.state import State
from clusterviz.layout import Board, lay_out
from clusterviz.layout.board import Point
from clusterviz.measures import (
    DEFAULT_MEASURES,
    MEASURES,
    Measure,
    MeasureLike,
    applicable_defaults,
    resolve,
)
from clusterviz.measures import measure as with_options


class Session:
    """A change is checked before anything is stored, so one that raises changes nothing."""

    def __init__(self, dataset: Dataset, unassigned: Any, r: float) -> None:
        first = State.loaded(dataset, unassigned, 1.0).with_r(r)
        self.comparison = first.compare()
        self._first = first
        self.history = History(first)
        self.boards = _boards(first, None, None)
        self.selection: IntArray = np.empty(0, dtype=np.intp)
        self._selected_items: list[Hashable] = []
        self.is_locked = False
        self.own_state = first if dataset.name == OWN_DATA else None
        # Counts undo steps, where a slider's many positions count once.
        self.step = 0
        # Replaced, never changed in place, so that `Sections` can tell.
        self.catalogue: dict[str, Any] = {name: name for name in MEASURES}
        self._chosen: dict[str, Any] | None = None
        # The cross-check of this comparison, as far as a browser has asked for it.
        self.check_rows: Iterator[Row] | None = None

    @classmethod
    def locked(cls, dataset: Dataset, measures: Any) -> Session:
        """Fixes what answers are judged by: the reference, and the policy for unassigned items."""
        session = cls(dataset, DEFAULT_POLICY, 1.0)
        session.is_locked = True
        if measures is not None:
            session.choose(measures)
        return session

    @property
    def state(self) -> State:
        return self.history.present

    def advance(self, state: State, *, gesture: Hashable = None, drop: Point | None = None) -> None:
        if self.is_locked and state.reference is not self.state.reference:
            raise ValueError("The reference is fixed here. Edit the predicted side.")
        if state is not self.state:
            self._show(state, drop)
            self.step += self.history.push(state, gesture)

    def undo(self) -> None:
        self._travel(self.history.past, self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.future, self.history.redo)

    def reset(self) -> None:
        self.advance(self.after_reset())

    def after_reset(self) -> State:
        state, first = self.state, self._first
        if state.is_as_loaded and (state.unassigned, state.r) == (first.unassigned, first.r):
            return state
        return self._loaded(state.dataset)

    def load(self, name: object) -> None:
        """Open a scenario, or return to the user's own data as they left it."""
        if name == OWN_DATA and self.own_state is not None:
            self.advance(self.own_state)
        elif name != self.state.dataset.name:
            self.advance(self._loaded(scenario_dataset(name)))

    def set_policy(self, unassigned: Any) -> None:
        if self.is_locked:
            raise ValueError("How unassigned items are scored is fixed here.")
        if unassigned != self.comparison.unassigned:
            self.advance(replace(self.state, unassigned=unassigned))

    def select(self, positions: IntArray) -> None:
        self.selection = np.unique(positions)
        items = self.state.reference.items
        self._selected_items = [items[position] for position in self.selection.tolist()]

    def selected_items(self) -> list[Hashable]:
        return self._selected_items.copy()

    def forget_history(self) -> None:
        self.history = History(self.state)

    @property
    def chosen(self) -> dict[str, Any]:
        """The measures on show, as the user gave them, by the key of their row."""
        if self._chosen is not None:
            return self._chosen
        # Defaults that do not apply come last, to be shown greyed out with the reason.
        applicable = applicable_defaults(data_of(self.comparison))
        names = [name for name in (*DEFAULT_MEASURES, "onmi", "omega") if name in applicable]
        return {name: name for name in (*names, *DEFAULT_MEASURES)}

    @property
    def has_own_choice(self) -> bool:
        return self._chosen is not None

    def choose(self, measures: Any) -> None:
        if isinstance(measures, str) or not isinstance(measures, Iterable):
            measures = [measures]
        measures = list(measures)
        wanted = [resolve(given) for given in measures]
        # A function that has been defined again takes over its row.
        kept = {k: old for k, old in self.catalogue.items() if not _is_replaced(old, wanted)}
        chosen: dict[str, Any] = {}
        for given in measures:
            chosen[_key(given, kept | chosen)] = given
        self._chosen, self.catalogue = chosen, kept | chosen

    def enrol(self, given: MeasureLike) -> str:
        """The key of a measure, which joins the catalogue if it is not there."""
        key = _key(given, self.catalogue)
        if key not in self.catalogue:
            self.catalogue = self.catalogue | {key: given}
        return key

    def measure(self, key: str, state: State | None = None) -> Measure:
        """The measure of a row. Element-centric similarity follows `r` unless it has its own."""
        measure, r = resolve(self.catalogue[key]), (state or self.state).r
        if measure is MEASURES["element"] and r != 1:
            return with_options(measure, r=r)
        return measure

    def _loaded(self, dataset: Dataset) -> State:
        return State.loaded(dataset, self._first.unassigned, self._first.r)

    def _travel(self, destinations: list[State], go: Callable[[], None]) -> None:
        if destinations:
            self._show(destinations[-1], None)
            go()
            self.step += 1

    def _show(self, state: State, drop: Point | None) -> None:
        comparison = state.compare()
        same_data = state.dataset is self.state.dataset
        self.boards = _boards(state, self.boards if same_data else None, drop)
        self.comparison, self.check_rows = comparison, None
        if not same_data:
            self.select(self.selection[:0])
        if state.dataset.name == OWN_DATA:
            self.own_state = state


def _is_replaced(given: MeasureLike, wanted: list[Measure]) -> bool:
    old = resolve(given)
    names = [measure.key for measure in wanted if measure.family == "custom"]
    return old.family == "custom" and old.key in names and old not in wanted


def _key(given: MeasureLike, known: dict[str, Any]) -> str:
    """Functions may share a name with each other, as lambdas do, or with a measure."""
    measure = resolve(given)
    keys = chain([measure.key], (f"{measure.key} ({number})" for number in count(2)))
    return next(key for key in keys if resolve(known.get(key, measure)) == measure)


def _boards(
    state: State, previous: tuple[Board, Board] | None, drop: Point | None
) -> tuple[Board, Board]:
    reference, predicted = state.structure("reference"), state.structure("predicted")
    return lay_out(reference, predicted, points=state.dataset.points, previous=previous, drop=drop)
