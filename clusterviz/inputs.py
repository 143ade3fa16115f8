"""Read the two sides of a comparison and bring them onto the same items."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, MappingView, Set, ValuesView
from itertools import chain
from typing import Any

import numpy as np

from clusterviz.clustering import (
    Clustering,
    Identity,
    assemble,
    is_keyed,
    noise_label,
    structure_of,
    with_noise,
)
from clusterviz.codes import number, rank
from clusterviz.messages import check_choice, counted, some
from clusterviz.reading.clusim_objects import is_clusim
from clusterviz.reading.columns import Keys
from clusterviz.reading.foreign import is_a
from clusterviz.selection import take
from clusterviz.structures import IntArray, Structure
from clusterviz.values import ArrayValues, as_array, pick, same_values

ALIGNMENTS = ("strict", "inner", "outer")


def read_side(given: Any, *, noise: Hashable = None) -> Clustering:
    """Read anything that `compare` accepts as one side."""
    noise = noise_label(noise)
    if isinstance(given, Clustering):
        return with_noise(given, noise)
    if isinstance(given, np.ndarray) and given.dtype != object:
        return Clustering.from_labels(given, noise=noise)
    if is_clusim(given):
        return with_noise(Clustering.from_clusim(given), noise)
    if is_a(given, "igraph", "Clustering", "Cover"):
        return Clustering.from_clusters(list(given), items=range(given.n))
    if isinstance(given, Iterator | ValuesView):
        given = list(given)
    if _holds_sets(given):
        return Clustering.from_clusters(given)
    return Clustering.from_labels(given, noise=noise)


def _holds_sets(given: Any) -> bool:
    if not isinstance(given, list | tuple | Set | MappingView | np.ndarray):
        return False
    values: Any = given.flat if isinstance(given, np.ndarray) else given
    return len(values) > 0 and all(isinstance(value, Set) for value in values)


def read_sides(
    reference: Any, predicted: Any, *, align: str = "strict", offer_align: bool = True
) -> tuple[Clustering, Clustering]:
    """Both sides over the same items: in the reference's order, with any extra items last.

    A caller that has no align= turns off `offer_align`, so that errors do not advise it.
    """
    check_choice("align", align, ALIGNMENTS)
    first, second = read_side(reference), read_side(predicted)
    one, other = structure_of(first), structure_of(second)
    identities = {first._identity, second._identity}
    identity: Identity = first._identity if len(identities) == 1 else "key and position"
    if "position" in identities and "key" not in identities:
        if len(first) != len(second):
            keyed = ", or pass two dicts or Series with align='inner' or 'outer'"
            raise ValueError(
                f"The two sides differ in length: the reference has {counted(len(first), 'item')} "
                f"and the prediction {len(second):,}. Give each item one label on each side"
                f"{keyed if offer_align else ''}."
            )
        items = first.items if is_keyed(first) else second.items
    elif same_values(first.items, second.items):
        items = first.items
    else:
        one, other, items = _align_by_key(first, second, align, offer_align)
        if first._identity == "key":
            identity = "key"  # The items follow the reference, whose order nobody chose.
    return assemble(one, items, identity), assemble(other, items, identity)


def _align_by_key(
    first: Clustering, second: Clustering, align: str, offer_align: bool
) -> tuple[Structure, Structure, Keys]:
    one, other, items = structure_of(first), structure_of(second), first.items
    in_second, in_first = _match_keys(first.items, second.items)
    only_first, only_second = np.flatnonzero(in_second < 0), np.flatnonzero(in_first < 0)
    nothing_shared = len(only_first) == len(first)
    if nothing_shared or (align == "strict" and len(only_first) + len(only_second)):
        raise _different_items(first, second, only_first, only_second, offer_align)
    if align == "inner" and len(only_first):
        shared = np.flatnonzero(in_second >= 0)
        return take(one, shared), take(other, in_second[shared]), pick(items, shared)
    if align == "outer" and len(only_second):
        one = take(one, np.concatenate([np.arange(len(first)), in_first[only_second]]))
        in_second = np.concatenate([in_second, only_second])
        items = _join(items, pick(second.items, only_second))
    return one, take(other, in_second), items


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


def _different_items(
    first: Clustering,
    second: Clustering,
    only_first: IntArray,
    only_second: IntArray,
    offer_align: bool,
) -> ValueError:
    parts = ["The two sides have different items."]
    for side, clustering, only in (
        ("reference", first, only_first),
        ("prediction", second, only_second),
    ):
        if len(only):
            shown = some((clustering.items[position] for position in only), len(only))
            parts.append(f"Only in the {side}: {shown}.")
    if not offer_align:
        parts.append("Give both the same items, with the label None where one is unassigned.")
    elif len(only_first) < len(first):
        parts.append(
            "Pass align='inner' to keep the shared items, "
            "or align='outer' to count the others as unassigned."
        )
    else:
        parts.append("They share none, so no align= can help: name the items alike on both sides.")
    if not (is_keyed(first) and is_keyed(second)):
        parts.append(
            "Labels without keys belong to the items 0..n-1; "
            "name them with Clustering.from_labels(labels, items=...)."
        )
    return ValueError(" ".join(parts))
