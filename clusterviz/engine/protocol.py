"""Edits from the browser. Every field is checked, as a message may be stale or malformed."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from clusterviz._core.sides import SIDES, Side
from clusterviz._core.structures import UNASSIGNED, IntArray
from clusterviz.engine import edits
from clusterviz.engine.names import fresh_names
from clusterviz.engine.sections import Sections
from clusterviz.engine.session import Session
from clusterviz.layout.board import Point

T = TypeVar("T")


class MalformedError(ValueError):
    """No view of ours sends this, so there is nothing to tell the user."""


@dataclass(frozen=True)
class Message:
    """One edit or question, read against the items and clusters that the browser knows."""

    fields: Any
    sections: Sections

    @property
    def session(self) -> Session:
        return self.sections.session

    @property
    def is_question(self) -> bool:
        return "topic" in self.fields

    def get(self, name: str, kind: type[T]) -> T:
        value = self.fields.get(name) if isinstance(self.fields, dict) else None
        if not isinstance(value, kind) or isinstance(value, bool):
            raise MalformedError(name)
        return value

    def check_epoch(self) -> None:
        is_current = self.sections.dataset is self.session.state.dataset
        if self.get("epoch", int) != self.sections.epoch or not is_current:
            raise MalformedError("epoch")

    def side(self) -> Side:
        self.check_epoch()
        if (side := self.get("side", str)) not in SIDES:
            raise MalformedError("side")
        return "reference" if side == "reference" else "predicted"

    def items(self) -> IntArray:
        self.check_epoch()
        items = self.get("items", np.ndarray)
        count = len(self.session.state.dataset)
        if items.dtype.kind != "i" or ((items < 0) | (items >= count)).any():
            raise MalformedError("items")
        return items.astype(np.intp)

    def cluster(self, field: str = "cluster") -> Hashable:
        return self.cluster_name(self.get(field, int))

    def destination(self) -> Hashable:
        """A cluster that the browser took for new stays new, even if its name has been taken."""
        name = self.cluster()
        is_taken = self.fields.get("isNew") is True and name in self._present_names()
        return self.new_name() if is_taken else name

    def new_name(self) -> Hashable:
        return fresh_names(self._present_names(), 1, self.session.state.dataset.noise)[0]

    def _present_names(self) -> Sequence[Hashable]:
        return edits.editable(self.session.state.structure(self.side())).names

    def cluster_name(self, number: object) -> Hashable:
        names = self.sections.sides[self.side()].clusters.names
        if type(number) is not int or not UNASSIGNED <= number < len(names):
            raise MalformedError("cluster")
        return None if number == UNASSIGNED else names[number]

    def measure_key(self, key: object) -> str:
        if not isinstance(key, str) or key not in self.session.catalogue:
            raise MalformedError("measure")
        return key

    def measures(self) -> list[Any]:
        return [self.session.catalogue[self.measure_key(key)] for key in self.get("keys", list)]

    def drop(self) -> Point | None:
        if "at" not in self.fields:
            return None
        at = self.get("at", np.ndarray)
        if at.shape != (2,) or not np.isfinite(at).all():
            raise MalformedError("at")
        return float(at[0]), float(at[1])
