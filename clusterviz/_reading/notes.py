"""What a user should know about their labels. These are worked out only when they are shown."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence

import numpy as np

from clusterviz._core.data import ComparisonData, Names, NoiseMatches
from clusterviz._core.sequences import Numbering, PaddedNames, as_array
from clusterviz._core.sides import SIDES
from clusterviz._core.structures import Hierarchy
from clusterviz._core.wording import counted, some
from clusterviz._reading.spelling import by_spelling, difference, spelling

_OUTCOMES = {
    "drop": "left out",
    "singletons": "scored as singletons",
    "cluster": "scored as one cluster",
}

# What Python, pandas, R, SQL and spreadsheets write for a missing value.
_MISSING = {
    "",
    "nan",
    "NaN",
    "NAN",
    "None",
    "<NA>",
    "NaT",
    "NA",
    "N/A",
    "n/a",
    "#N/A",
    "NULL",
    "null",
    "?",
}


def comparison_notes(data: ComparisonData) -> Iterator[str]:
    yield from data.alignment_notes
    yield from unassigned_notes(data)
    if data.r != 1 and Hierarchy in data.kinds:
        yield f"'element' is scored at the slider's r={data.r:g}."
    yield from noise_notes(data.noise)
    for side, names in zip(SIDES, data.names, strict=True):
        yield from label_notes(side, names, list(data.noise))


def unassigned_notes(data: ComparisonData) -> Iterator[str]:
    for side, count, rule in zip(SIDES, data.n_unassigned, data.policy, strict=True):
        if count:
            yield (
                f"{counted(count, 'item')} with no {side} label: "
                f"{_OUTCOMES[rule]} (unassigned={rule!r})."
            )


def noise_notes(noise: NoiseMatches) -> Iterator[str]:
    for label, matched in noise.items():
        if isinstance(label, tuple) and not matched:
            yield (
                f"noise={label!r} matches nothing, as a tuple is one label. "
                f"For several labels, pass a list: noise={list(label)!r}."
            )


def label_notes(side: str, names: Names, noise: Sequence[Hashable]) -> Iterator[str]:
    """Labels that are scored as clusters of their own, but may not be meant so."""
    spelled = by_spelling(_worth_checking(names, noise))
    like_noise = dict.fromkeys(["-1", *map(spelling, noise)])
    marks = [label for text in like_noise for label in spelled.get(text, ())]
    # Where the labels go further down, negative numbers are just names.
    rejects = [] if "-4" in spelled else [*spelled.get("-2", ()), *spelled.get("-3", ())]
    if rejects:
        usual = [-1, -2, -3] if not isinstance(rejects[0], str) else []
        found = list(dict.fromkeys(marks + rejects))
        yield (
            f"{_scored_as_clusters(side, found)} scikit-learn's HDBSCAN gives -1 to noise, "
            "-2 to rows with an infinite value and -3 to rows with a missing one. To leave them "
            f"unassigned, pass {_option([*noise, *usual, *found])}."
        )
    elif marks:
        yield (
            f"{_scored_as_clusters(side, marks)} "
            f"If {'it marks' if len(marks) == 1 else 'they mark'} noise, "
            f"pass {_option([*noise, *marks])}."
        )
    if gaps := _missing_as_text(spelled):
        yield (
            f"{_scored_as_clusters(side, gaps)} "
            f"If {'it stands' if len(gaps) == 1 else 'they stand'} for a missing label, "
            f"pass {_option([*noise, *gaps])}."
        )
    if groups := [group for group in spelled.values() if len(group) > 1]:
        similar = [label for group in groups for label in group]
        yield (
            f"Some {side} labels differ only in {difference(groups)}, and are scored as "
            f"different clusters: {some(similar, len(similar))}."
        )


def _worth_checking(names: Names, noise: Sequence[Hashable]) -> Names:
    """Among millions of numbers, only the few that could be meant as noise."""
    labels = names.named if isinstance(names, PaddedNames) else names
    array = as_array(labels)
    if isinstance(labels, Numbering):
        return ()
    if array is None or array.dtype.kind not in "iuf":
        return labels
    texts = [text for text in map(spelling, noise) if text.removeprefix("-").isdecimal()]
    suspects = (array < 0) & (array >= -4)
    for text in texts:
        suspects |= array == float(text)
    return [labels[position] for position in np.flatnonzero(suspects).tolist()]


def _missing_as_text(spelled: dict[str, list[Hashable]]) -> list[Hashable]:
    found = [
        label
        for text in sorted(set(map(spelling, _MISSING)))
        for label in spelled.get(text, ())
        if not text or (label.strip() if isinstance(label, str) else text) in _MISSING
    ]
    # Among other codes of one or two letters, NA is Namibia or North America.
    are_codes = len(spelled) > 1 and all(len(text) <= 2 and text.isalpha() for text in spelled)
    return [] if are_codes and any(len(text) == 2 for text in spelled.keys() - {"na"}) else found


def _scored_as_clusters(side: str, labels: Sequence[Hashable]) -> str:
    if len(labels) == 1:
        return f"The {side} label {labels[0]!r} is scored as an ordinary cluster."
    return f"The {side} labels {some(labels, len(labels))} are scored as ordinary clusters."


def _option(labels: Sequence[Hashable]) -> str:
    # A tuple among them was most likely meant as a list, and has its own note.
    distinct = [label for label in dict.fromkeys(labels) if not isinstance(label, tuple)]
    return f"noise={distinct[0] if len(distinct) == 1 else distinct!r}"
