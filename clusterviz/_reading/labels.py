"""Read one label per item from Python values or a NumPy array."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Sequence, Set
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterviz._core.codes import code_type, number, rank, recode
from clusterviz._core.sequences import ArrayValues, plain
from clusterviz._core.structures import UNASSIGNED, Partition
from clusterviz._core.wording import shorten
from clusterviz._reading.advice import array_error, not_labels

_ALREADY_PLAIN = {int, str, bool, bytes}


def in_order(values: list[Any]) -> list[int]:
    """The positions that sort the values, or their own order if they cannot be compared."""
    with suppress(TypeError, ValueError):  # Older pandas raises the latter for mixed periods.
        return sorted(range(len(values)), key=values.__getitem__)
    return list(range(len(values)))


def from_values(values: Collection[Any]) -> Partition:
    try:
        codes, names = number(values, len(values))
    except TypeError:
        codes, names = number(map(read_label, values), len(values))
    return normalise_names(Partition(codes, names), sort=True)


def read_label(value: Any) -> Hashable:
    label: Hashable = plain(value)
    if isinstance(label, Set) or not isinstance(label, Hashable):
        raise not_labels(f"a {type(value).__name__} for each, such as {shorten(repr(value))}")
    try:
        hash(label)
    except TypeError:
        raise not_labels(f"nested values such as {shorten(repr(value))}") from None
    return label


def normalise_names(raw: Partition, *, sort: bool) -> Partition:
    """Make the names plain and distinct, and turn the missing ones into UNASSIGNED."""
    codes, names = raw.codes, list(raw.names)
    kept: Sequence[int] = range(len(names))
    if not set(map(type, names)) <= _ALREADY_PLAIN:
        merged, names = number(map(read_label, names), len(names))
        codes = np.append(merged, [UNASSIGNED])[codes]
        kept = [code for code, name in enumerate(names) if name is not None]
    if sort:
        kept = [kept[position] for position in in_order([names[code] for code in kept])]
    codes = recode(codes, np.array(kept, np.intp), len(names))
    return Partition(codes, tuple(names[code] for code in kept))


def from_array(array: NDArray[Any]) -> Partition:
    if array.ndim == 2 and array.shape[1] == 1:
        array = (np.asarray(array) if isinstance(array, np.matrix) else array)[:, 0]
    if array.ndim != 1:
        raise array_error(array)
    kind = array.dtype.kind
    if type(array) is not np.ndarray:
        if kind != "V" and np.ma.isMaskedArray(array):
            return _around_gaps(np.asarray(array), np.ma.getmaskarray(array))
        array = np.asarray(array)
    if kind in "fmM" and (gaps := np.isnan(array)).any():
        return _around_gaps(array, gaps)
    if kind == "b":
        codes, names = rank(array.astype(np.uint8))
        return Partition(codes, ArrayValues(names.astype(bool)))
    if kind == "f" and (whole := _as_integers(array)) is not None:
        codes, names = rank(whole)
        return Partition(codes, ArrayValues(names.astype(np.float64)))
    if kind in "mM":
        codes, names = rank(array)
        return Partition(codes, tuple(map(plain, names)))
    # Hashing beats sorting on strings that repeat, but needs an object for each distinct one.
    if kind in "iuf" or (kind in "US" and not _repeats(array)):
        codes, names = rank(array)
        return Partition(codes, ArrayValues(names))
    return from_values(ArrayValues(array))


def _as_integers(array: NDArray[Any]) -> NDArray[np.int64] | None:
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64)
    return whole if np.array_equal(whole, array) else None


def _repeats(array: NDArray[Any]) -> bool:
    sample = array[:: len(array) // 4096 + 1].tolist()
    return len(set(sample)) < 0.9 * len(sample)


def _around_gaps(array: NDArray[Any], gaps: NDArray[np.bool_]) -> Partition:
    present = from_array(array[~gaps])
    codes = np.full(len(array), UNASSIGNED, code_type(len(array)))
    codes[~gaps] = present.codes
    return Partition(codes, present.names)
