"""Turn values into the integers 0..k-1, in time and memory that stay close to linear."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from clusterviz.structures import UNASSIGNED, IntArray

_SAMPLE = 1 << 13
BLOCK = 1 << 16


def blocks(length: int, step: int = BLOCK) -> Iterator[slice]:
    """Pieces whose temporary arrays stay in the cache, where whole ones would need fresh memory."""
    return (slice(start, min(start + step, length)) for start in range(0, length, step))


def code_type(n_items: int) -> type[np.signedinteger[Any]]:
    """Native integers index fastest; narrow ones pay once the arrays outgrow the cache."""
    return np.int32 if 1 << 18 < n_items < 1 << 29 else np.intp


def rank(values: NDArray[Any]) -> tuple[IntArray, NDArray[Any]]:
    """Like ``np.unique``: new arrays of each value's rank, and of the distinct values."""
    if values.dtype.kind in "iu" and len(values):
        low, high = int(values.min()), int(values.max())
        if high - low < 4 * len(values) + 256 and high < 1 << 62:
            return _rank_by_lookup(values, low, high - low + 1)
        order, ordered = _sort_integers(values, low, high - low)
    else:
        order = np.argsort(values)
        ordered = values[order]
    first = starts_of_runs(ordered)
    codes = np.empty(len(values), code_type(len(values)))
    seen = -1
    for block in blocks(len(values)):
        codes[order[block]] = ranks = seen + np.cumsum(first[block], dtype=codes.dtype)
        seen = ranks[-1]
    return codes, ordered[first]


def _sort_integers(values: NDArray[Any], low: int, span: int) -> tuple[IntArray, NDArray[Any]]:
    """The order and the sorted values.

    Sorting words that hold a value above its position is several times faster than ``argsort``,
    which misses the cache at every step.
    """
    position_bits = len(values).bit_length()
    cut_bits = max(span.bit_length() + position_bits - 64, 0)
    base, cut, shift = np.uint64(low % 2**64), np.uint64(cut_bits), np.uint64(position_bits)
    words = np.empty(len(values), np.uint64)
    for block in blocks(len(values)):
        positions = np.arange(block.start, block.stop, dtype=np.uint64)
        words[block] = (values[block].astype(np.uint64) - base) >> cut << shift | positions
    words.sort()
    order = np.empty(len(values), code_type(len(values)))
    np.bitwise_and(words, np.uint64(2**position_bits - 1), out=order, casting="unsafe")
    if not cut_bits:
        words >>= shift
        words += base
        is_wide = values.dtype.itemsize == 8 and values.dtype.isnative
        return order, words.view(values.dtype) if is_wide else words.astype(values.dtype)
    ordered = values[order]
    if (ordered[1:] < ordered[:-1]).any():
        # Values that differ only in the bits that were cut are still out of order.
        fix = np.argsort(ordered, kind="stable")
        order, ordered = order[fix], ordered[fix]
    return order, ordered


def _rank_by_lookup(values: NDArray[Any], low: int, span: int) -> tuple[IntArray, NDArray[Any]]:
    offsets = np.empty(len(values), code_type(len(values)))
    if low:
        np.subtract(values, low, out=offsets, dtype=np.int64, casting="unsafe")
    else:
        offsets[:] = values
    used = np.zeros(span, bool)
    # A sample that already shows every value saves a pass over all of them.
    stride = len(values) // _SAMPLE | 1
    used[offsets[::stride]] = True
    if stride > 1 and not used.all():
        used[offsets] = True
    distinct = used.nonzero()[0]
    if len(distinct) < span:
        offsets = (np.cumsum(used, dtype=offsets.dtype) - 1)[offsets]
    distinct += low
    return offsets, distinct


def starts_of_runs(ordered: NDArray[Any]) -> NDArray[np.bool_]:
    first = np.ones(len(ordered), bool)
    first[1:] = ordered[1:] != ordered[:-1]
    return first


def number(values: Iterable[Hashable], length: int) -> tuple[IntArray, list[Any]]:
    """Number any hashable values by first appearance, telling them apart by equality."""
    seen: defaultdict[Hashable, int] = defaultdict(count().__next__)
    return np.fromiter(map(seen.__getitem__, values), code_type(length), length), list(seen)


def recode(codes: IntArray, kept: IntArray, n_codes: int) -> IntArray:
    """Give ``kept[i]`` the code ``i``. All other codes become UNASSIGNED."""
    lookup = np.full(n_codes + 1, UNASSIGNED, code_type(len(codes)))
    lookup[kept] = np.arange(len(kept))
    return lookup[codes]


def used_codes(codes: IntArray, n_codes: int) -> IntArray:
    used = np.zeros(n_codes + 1, bool)
    used[codes] = True
    return used[:-1].nonzero()[0]
