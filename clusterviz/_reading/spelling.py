"""Find labels or keys that differ, although a reader would take them for the same."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable
from unicodedata import normalize

# The minus sign and dash of word processors, the byte order mark and the zero-width space.
_TYPOGRAPHY = str.maketrans("−–", "--", "\ufeff\u200b")


def spelling(value: Hashable) -> str:
    """The value as text, without its case, its extra spaces or the ".0" of a whole number.

    >>> {spelling(value) for value in (-1, -1.0, "-1", " -1.0", b"-1")}
    {'-1'}
    """
    text = value.decode(errors="replace") if isinstance(value, bytes) else str(value)
    if not text.isascii():
        text = normalize("NFC", text).translate(_TYPOGRAPHY)
    text = " ".join(text.split()).casefold()
    return re.sub(r"\.0+$", "", text) if text.endswith("0") and "." in text else text


def by_spelling(values: Iterable[Hashable]) -> dict[str, list[Hashable]]:
    groups = defaultdict(list)
    for value in values:
        groups[spelling(value)].append(value)
    return dict(groups)


def difference(groups: Iterable[Iterable[Hashable]]) -> str:
    """What sets apart the values in each group that `by_spelling` made."""
    kinds = set()
    for first, *others in groups:
        for other in others:
            if not (isinstance(first, str) and isinstance(other, str)):
                kinds.add("type")
            elif first.strip().casefold() == other.strip().casefold():
                kinds.add("case or outer spaces")
            else:
                kinds.add("how they are written")
    return " or in ".join(sorted(kinds))
