"""What a user should know about how their input was read."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence

from clusterviz._core.sequences import PaddedNames, as_array, find
from clusterviz._core.sides import SIDES
from clusterviz._core.wording import counted, some

_OUTCOMES = {
    "drop": "left out",
    "singletons": "scored as singletons",
    "cluster": "scored as one cluster",
}


def unassigned_notes(counts: Sequence[int], policy: Sequence[str]) -> Iterator[str]:
    for side, count, rule in zip(SIDES, counts, policy, strict=True):
        if count:
            yield (
                f"{counted(count, 'item')} with no {side} label: "
                f"{_OUTCOMES[rule]} (unassigned={rule!r})."
            )


def label_notes(names: Sequence[Sequence[Hashable]]) -> Iterator[str]:
    for side, given in zip(SIDES, names, strict=True):
        labels = given.named if isinstance(given, PaddedNames) else given
        array = as_array(labels)
        is_numeric = array is not None and array.dtype.kind != "U"
        for suspect in (-1,) if is_numeric else (-1, "-1"):
            if find(labels, suspect) is not None:
                yield (
                    f"The {side} label {suspect!r} is scored as an ordinary cluster. "
                    f"If it marks noise, pass noise={suspect!r}."
                )
        if not is_numeric and (alike := _similar_spellings(labels)):
            yield (
                f"Some {side} labels differ only in case or outer spaces, and are scored as "
                f"different clusters: {some(alike, len(alike))}."
            )


def _similar_spellings(labels: Sequence[Hashable]) -> list[str]:
    spellings = defaultdict(list)
    for label in labels:
        if isinstance(label, str):
            spellings[label.strip().casefold()].append(label)
    return [label for group in spellings.values() if len(group) > 1 for label in group]
