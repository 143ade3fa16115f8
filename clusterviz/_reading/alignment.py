"""Bring the two sides of a comparison onto the same items."""

from __future__ import annotations

from itertools import chain
from typing import NamedTuple

import numpy as np

from clusterviz._core.codes import number, rank
from clusterviz._core.data import ClusteringData, Identity
from clusterviz._core.sequences import ArrayValues, as_array, pick, same_values
from clusterviz._core.structures import IntArray, Structure
from clusterviz._core.subsets import take
from clusterviz._core.wording import check_choice, counted, some
from clusterviz._reading.columns import Keys
from clusterviz._reading.graphs import name_vertices
from clusterviz._reading.key_notes import different_items, order_notes, unshared_note, vertex_notes

ALIGNMENTS = ("strict", "inner", "outer")


class Alignment(NamedTuple):
    sides: tuple[ClusteringData, ClusteringData]
    given_reference: ClusteringData  # with all its own items, for rows that follow their order
    pairing_notes: tuple[str, ...]  # doubts about which item is which
    unshared_notes: tuple[str, ...]  # the items that only one side had

    @property
    def notes(self) -> tuple[str, ...]:
        return self.pairing_notes + self.unshared_notes


def align_sides(
    first: ClusteringData, second: ClusteringData, *, align: str = "strict"
) -> Alignment:
    """Both sides over the same items: in the reference's order, with any extra items last."""
    check_choice("align", align, ALIGNMENTS)
    named = name_vertices(first, second)
    notes = list(vertex_notes((first, second), named))
    unshared: list[str] = []
    first, second = named
    one, other = first.structure, second.structure
    identities = {first.identity, second.identity}
    identity: Identity = first.identity if len(identities) == 1 else "key and position"
    if "position" in identities and "key" not in identities:
        if len(first) != len(second):
            raise ValueError(
                f"The two sides differ in length: the reference has {counted(len(first), 'item')} "
                f"and the prediction {len(second):,}. Give each item one label on each side, "
                "or pass two dicts or Series with align='inner' or 'outer'."
            )
        items = first.items if first.is_keyed else second.items
        notes += order_notes(first, second)
    elif same_values(first.items, second.items):
        items = first.items
    else:
        one, other, items, unshared = _align_by_key(first, second, align)
        if first.identity == "key":
            identity = "key"  # The items follow the reference, whose order nobody chose.
    sides = _over(first, one, items, identity), _over(second, other, items, identity)
    return Alignment(sides, first, tuple(notes), tuple(unshared))


def _over(
    side: ClusteringData, structure: Structure, items: Keys, identity: Identity
) -> ClusteringData:
    # A graph's names belong to its indices, and to no other items.
    names = side.vertex_names if side.vertex_names and same_values(items, side.items) else ()
    return ClusteringData(structure, items, identity, side.noise, side.categories, names)


def _align_by_key(
    first: ClusteringData, second: ClusteringData, align: str
) -> tuple[Structure, Structure, Keys, list[str]]:
    one, other, items = first.structure, second.structure, first.items
    in_second, in_first = _match_keys(first.items, second.items)
    only_first, only_second = np.flatnonzero(in_second < 0), np.flatnonzero(in_first < 0)
    if not len(only_first) + len(only_second):
        return one, take(other, in_second), items, []
    only = pick(first.items, only_first), pick(second.items, only_second)
    shared = np.flatnonzero(in_second >= 0)
    if align == "strict" or not len(shared):
        raise different_items(only, len(shared), are_keyed=first.is_keyed and second.is_keyed)
    if align == "inner" and len(only_first):
        one, items, in_second = take(one, shared), pick(items, shared), in_second[shared]
    if align == "outer" and len(only_second):
        one = take(one, np.concatenate([np.arange(len(first)), in_first[only_second]]))
        items, in_second = _join(items, only[1]), np.concatenate([in_second, only_second])
    return one, take(other, in_second), items, [unshared_note(align, only, len(shared))]


def _join(first: Keys, second: Keys) -> Keys:
    one, other = as_array(first), as_array(second)
    if one is not None and other is not None and one.dtype.kind == other.dtype.kind:
        return ArrayValues(np.concatenate([one, other]))
    return tuple(chain(first, second))


def _match_keys(first: Keys, second: Keys) -> tuple[IntArray, IntArray]:
    """Where each key of one side is on the other, or -1."""
    both = _join(first, second)
    codes, keys = rank(both.array) if isinstance(both, ArrayValues) else number(both, len(both))
    one, other = codes[: len(first)], codes[len(first) :]
    in_first = _locate(one, len(keys), first, "reference")
    return _locate(other, len(keys), second, "prediction")[one], in_first[other]


def _locate(codes: IntArray, n_keys: int, items: Keys, side: str) -> IntArray:
    positions = np.arange(len(codes), dtype=codes.dtype)
    where = np.full(n_keys, -1, codes.dtype)
    where[codes] = positions
    if len(repeats := np.unique(where[codes[where[codes] != positions]])):
        raise ValueError(
            f"The {side} repeats the keys {some(pick(items, repeats), len(repeats))}, so the two "
            "sides cannot be aligned by key. Make the keys unique or, if the rows already "
            "correspond, pass the labels without keys, as with .to_numpy()."
        )
    return where
