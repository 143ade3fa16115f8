"""Edits from the browser. Every field is checked, as a message may be stale or malformed."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from clusterviz.layout.board import Point
from clusterviz.sides import SIDES, Side
from clusterviz.structures import UNASSIGNED, IntArray, Structure
from clusterviz.widget import edits
from clusterviz.widget.feed import Feed
from clusterviz.widget.names import fresh_names
from clusterviz.widget.state import State

T = TypeVar("T")


class MalformedError(ValueError):
    """No view of ours sends this, so there is nothing to tell the user."""


@dataclass(frozen=True)
class Message:
    """One edit or question, read against the items and clusters that the browser knows."""

    fields: Any
    feed: Feed

    def get(self, name: str, kind: type[T]) -> T:
        value = self.fields.get(name) if isinstance(self.fields, dict) else None
        if not isinstance(value, kind) or isinstance(value, bool):
            raise MalformedError(name)
        return value

    def check_epoch(self) -> None:
        is_current = self.feed.dataset is self.feed.session.state.dataset
        if self.get("epoch", int) != self.feed.epoch or not is_current:
            raise MalformedError("epoch")

    def side(self) -> Side:
        self.check_epoch()
        if (side := self.get("side", str)) not in SIDES:
            raise MalformedError("side")
        return "reference" if side == "reference" else "predicted"

    def items(self) -> IntArray:
        self.check_epoch()
        items = self.get("items", np.ndarray)
        count = len(self.feed.session.state.dataset)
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
        return fresh_names(self._present_names(), 1, self.feed.session.state.dataset.noise)[0]

    def _present_names(self) -> Sequence[Hashable]:
        return edits.editable(self.feed.session.state.structure(self.side())).names

    def cluster_name(self, number: object) -> Hashable:
        names = self.feed.sides[self.side()].clusters.names
        if type(number) is not int or not UNASSIGNED <= number < len(names):
            raise MalformedError("cluster")
        return None if number == UNASSIGNED else names[number]

    def measure_key(self, key: object) -> str:
        if not isinstance(key, str) or key not in self.feed.session.catalogue:
            raise MalformedError("measure")
        return key

    def drop(self) -> Point | None:
        if "at" not in self.fields:
            return None
        at = self.get("at", np.ndarray)
        if at.shape != (2,) or not np.isfinite(at).all():
            raise MalformedError("at")
        return float(at[0]), float(at[1])


_CLUSTER_EDITS: dict[str, Callable[[Structure, Message], Structure]] = {
    "move": lambda old, edit: edits.moved(old, edit.items(), edit.destination()),
    "share": lambda old, edit: edits.shared(old, edit.items(), edit.destination()),
    "merge": lambda old, edit: edits.merged(old, edit.cluster("source"), edit.cluster()),
    "split": lambda old, edit: edits.split(
        old, edit.cluster(), edit.new_name(), edit.feed.session.state.dataset.points
    ),
    "shuffleNames": lambda old, _: edits.renamed(old),
}


def state_after(edit: Message) -> State:
    """Where an edit to the clusterings would lead. Nothing changes."""
    session = edit.feed.session
    state, op = session.state, edit.get("op", str)
    if op in _CLUSTER_EDITS:
        side = edit.side()
        return state.edited(side, _CLUSTER_EDITS[op](state.structure(side), edit))
    if op == "slide":
        if (name := edit.get("name", str)) not in ("shuffle", "skew", "n_clusters", "r"):
            raise MalformedError("name")
        value = edit.get("value", object)
        return state.with_r(value) if name == "r" else state.slid(name, value)
    if op in ("undo", "redo"):
        states = session.history.past if op == "undo" else session.history.future
        return states[-1] if states else state
    if op == "reset":
        return session.after_reset()
    raise MalformedError("op")


def apply_edit(edit: Message) -> None:
    session, op = edit.feed.session, edit.get("op", str)
    if op in _CLUSTER_EDITS:
        session.advance(state_after(edit), drop=edit.drop())
    elif op == "slide":
        session.advance(state_after(edit), gesture=edit.get("gesture", str))
    elif op == "select":
        session.select(edit.items())
    elif op == "scenario":
        session.load(edit.get("name", str))
    elif op == "measures":
        session.choose([session.catalogue[edit.measure_key(k)] for k in edit.get("keys", list)])
    elif op == "policy":
        policies = dict(zip(SIDES, session.comparison.unassigned, strict=True))
        session.set_policy(tuple({**policies, edit.side(): edit.get("policy", str)}.values()))
    elif op in ("undo", "redo", "reset"):
        getattr(session, op)()
    else:
        raise MalformedError("op")
