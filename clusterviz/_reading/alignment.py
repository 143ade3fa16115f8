"""Bring the two sides of a comparison onto the same items."""

from __future__ import annotations

from itertools import chain

import numpy as np

from clusterviz._core.codes import number, rank
from clusterviz._core.data import ClusteringData, Identity
from clusterviz._core.sequences import ArrayValues, as_array, pick, same_values
from clusterviz._core.structures import IntArray, Structure
from clusterviz._core.subsets import take
from clusterviz._core.wording import check_choice, counted, some
from clusterviz._reading.columns import Keys

ALIGNMENTS = ("strict", "inner", "outer")


def align_sides(
    first: ClusteringData,
    second: ClusteringData,
    *,
    align: str = "strict",
    offer_align: bool = True,
) -> tuple[ClusteringData, ClusteringData]:
    """Both sides over the same items: in the reference's order, with any extra items last.

    A caller that has no align= turns off `offer_align`, so that errors do not advise it.
    """
    check_choice("align", align, ALIGNMENTS)
    one, other = first.structure, second.structure
    identities = {first.identity, second.identity}
    identity: Identity = first.identity if len(identities) == 1 else "key and position"
    if "position" in identities and "key" not in identities:
        if len(first) != len(second):
            keyed = ", or pass two dicts or Series with align='inner' or 'outer'"
            raise ValueError(
                f"The two sides differ in length: the reference has {counted(len(first), 'item')} "
                f"and the prediction {len(second):,}. Give each item one label on each side"
                f"{keyed if offer_align else ''}."
            )
        items = first.items if first.is_keyed else second.items
    elif same_values(first.items, second.items):
        items = first.items
    else:
        one, other, items = _align_by_key(first, second, align, offer_align)
        if first.identity == "key":
            identity = "key"  # The items follow the reference, whose order nobody chose.
    return ClusteringData(one, items, identity), ClusteringData(other, items, identity)


def _align_by_key(
    first: ClusteringData, second: ClusteringData, align: str, offer_align: bool
) -> tuple[Structure, Structure, Keys]:
    one, other, items = first.structure, second.structure, first.items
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
    first: ClusteringData,
    second: ClusteringData,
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
    if not (first.is_keyed and second.is_keyed):
        parts.append(
            "Labels without keys belong to the items 0..n-1; "
            "name them with Clustering.from_labels(labels, items=...)."
        )
    return ValueError(" ".join(parts))
