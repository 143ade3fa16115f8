"""What a user should know about how the items of two sides were paired."""

from __future__ import annotations

from collections.abc import Hashable, Iterator

import numpy as np

from clusterviz._core.data import ClusteringData, Names
from clusterviz._core.sequences import as_array
from clusterviz._core.structures import IntArray
from clusterviz._core.wording import counted, shorten, some
from clusterviz._reading.spelling import by_spelling, difference

_NOUNS = ("reference", "prediction")

# Enough unmatched keys to notice a difference in spelling, and few enough to take no time.
_SEARCHED = 20_000


def order_notes(first: ClusteringData, second: ClusteringData) -> Iterator[str]:
    """For sides that are paired by position, although one has keys that number the items."""
    for noun, side in zip(_NOUNS, (first, second), strict=True):
        if _reorders(side.items):
            yield (
                f"The {noun}'s keys ({some(side.items, len(side))}) number the items in another "
                "order, but the other side has no keys, so the two are paired by position. To "
                "align by key, pass the other side as dict(enumerate(labels"
                f"{', 1' if _first_number(side.items) else ''})), or sort this one by key."
            )
        elif any(map(_reorders, side.vertex_names)):
            yield (
                f"The {noun}'s vertex names number the items in another order, but the other side "
                "has no keys, so it is read in the order of the vertices. To align by name, pass "
                "it as a dict from name to label."
            )


def vertex_notes(
    given: tuple[ClusteringData, ClusteringData], named: tuple[ClusteringData, ClusteringData]
) -> Iterator[str]:
    """For graphs whose indices would have fitted the other side too, or whose names did not."""
    for noun, before, after, other in zip(_NOUNS, given, named, given[::-1], strict=True):
        has_default_index = isinstance(other.items, range) and not other.vertex_names
        if after is not before and has_default_index and other.items == before.items:
            yield (
                f"The {noun}'s vertices are aligned by name with the other side's index. If that "
                "side is in the order of the vertices, pass it without keys, as with .to_numpy()."
            )
    first, second = named
    if first.vertex_names and second.vertex_names and first.vertex_names != second.vertex_names:
        yield "The two graphs share no vertex name, so their vertices are paired by index."


def _numbers(keys: Names) -> IntArray | None:
    """The keys as whole numbers if that is what they are, also as the text that JSON makes."""
    if (array := as_array(keys)) is not None and array.dtype.kind in "iu":
        return array
    if not all(isinstance(key, int | str) and str(key).isdecimal() for key in keys[:3]):
        return None
    try:
        return np.fromiter(map(int, keys), np.int64, len(keys))  # type: ignore[arg-type]
    except (TypeError, ValueError, OverflowError):
        return None


def _first_number(keys: Names) -> int:
    return int(np.min(_numbers(keys)))  # type: ignore[arg-type]


def _reorders(keys: Names) -> bool:
    """Whether the keys are 0..n-1, or 1..n, in another order."""
    if (isinstance(keys, range) and keys.step > 0) or (numbers := _numbers(keys)) is None:
        return False
    low = int(numbers.min())
    if low not in (0, 1) or int(numbers.max()) - low != len(keys) - 1:
        return False
    if (numbers[1:] >= numbers[:-1]).all():
        return False
    seen = np.zeros(len(keys) + 1, bool)
    seen[numbers] = True
    return int(np.count_nonzero(seen)) == len(keys)


def unshared_note(align: str, only: tuple[Names, Names], n_shared: int) -> str:
    """How many items align='inner' or 'outer' affected. `only` holds those of one side alone."""
    sides = " and ".join(
        f"{counted(len(keys), 'item')} only in the {noun}"
        for noun, keys in zip(_NOUNS, only, strict=True)
        if len(keys)
    )
    if align == "inner":
        note = f"align='inner' kept {counted(n_shared, 'shared item')}, and left out {sides}."
    else:
        note = f"align='outer' counts {sides} as unassigned on the other side."
    return f"{note} {_spelling_advice(similar)}" if (similar := _near_duplicates(only)) else note


def spelling_notes(keys: Names) -> Iterator[str]:
    """For the keys that some of several runs lack."""
    groups = by_spelling(keys[:_SEARCHED]).values()
    if similar := [(group[0], group[1]) for group in groups if len(group) > 1]:
        yield _spelling_advice(similar)


def different_items(only: tuple[Names, Names], n_shared: int, *, are_keyed: bool) -> ValueError:
    parts = ["The two sides have different items."]
    parts += (
        f"Only in the {noun}: {some(keys, len(keys))}."
        for noun, keys in zip(_NOUNS, only, strict=True)
        if len(keys)
    )
    if similar := _near_duplicates(only):
        parts.append(_spelling_advice(similar))
    if not n_shared:
        parts.append("The sides share none as they are named now, so no align= can help.")
    elif len(similar) < min(max(map(len, only)), _SEARCHED):
        parts.append(
            f"{'For the rest, pass' if similar else 'Pass'} align='inner' to keep the shared "
            "items, or align='outer' to count the others as unassigned."
        )
    if not are_keyed:
        parts.append(
            "Labels without keys belong to the items 0..n-1; "
            "name them with Clustering.from_labels(labels, items=...)."
        )
    return ValueError(" ".join(parts))


def _near_duplicates(only: tuple[Names, Names]) -> list[tuple[Hashable, Hashable]]:
    if not all(only) or all(
        (a := as_array(keys)) is not None and a.dtype.kind in "iu" for keys in only
    ):
        return []
    one, other = (by_spelling(keys[:_SEARCHED]) for keys in only)
    return [(keys[0], other[text][0]) for text, keys in one.items() if text in other]


def _spelling_advice(similar: list[tuple[Hashable, Hashable]]) -> str:
    one, other = (shorten(repr(key)) for key in similar[0])
    return (
        f"Some keys differ only in {difference(similar)}, such as {one} and {other}. "
        "If they are the same items, spell them the same way."
    )
