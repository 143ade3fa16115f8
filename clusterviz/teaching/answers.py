"""The answers file, which keeps a student's labels for each named challenge.

    {"format": 1, "challenges": {"fool_fmi": {"labels": ["A", "A", null, ["A", "B"]]}}}

There is a label for each item, in the challenge's order: null if the item is unassigned, and a
list if it is in several clusters. frontend/src/site/answers.ts writes the same file.
"""

from __future__ import annotations

import json
import math
from collections.abc import Hashable
from pathlib import Path
from typing import Any

from filelock import FileLock

from clusterviz._core.files import write_whole
from clusterviz._core.structures import Cover, Hierarchy, Structure
from clusterviz._core.wording import counted, shorten
from clusterviz.clustering import Clustering, structure_of

FORMAT = 1
MOST_BYTES = 10_000_000
# An environment variable, under which challenges neither read nor write their answers files.
IGNORE_ANSWERS = "CLUSTERVIZ_IGNORE_ANSWERS"
_LOCK_SECONDS = 5


class AnswersError(ValueError):
    """The message is a reason, such as "it is not JSON", to follow the name of what has it."""


def read_answers(path: Path) -> dict[str, Any]:
    """Each challenge's entry, by name. `structure_from` checks an entry."""
    try:
        if not path.is_file():
            raise AnswersError("it is not a file" if path.exists() else "it does not exist")
        _check_size(path.stat().st_size)
        content = json.loads(path.read_bytes())
    except AnswersError:
        raise
    except OSError as error:
        raise AnswersError(f"it cannot be read ({error.strerror})") from None
    except (ValueError, RecursionError):
        raise AnswersError("it is damaged, or is not JSON") from None
    match content:
        case {"format": int(number)} if number > FORMAT:
            raise AnswersError("it is in a newer format than this clusterviz reads")
        case {"format": 1, "challenges": dict(entries)}:
            return entries
    raise AnswersError("it is not a clusterviz answers file")


def save_answer(path: Path, name: str, answer: Clustering) -> None:
    """Replace one entry. The lock keeps another notebook's entries from being lost."""
    entry = {"labels": labels_of(answer)}
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_name(f".{path.name}.lock"), timeout=_LOCK_SECONDS):
            entries = read_answers(path) if path.exists() else {}
            content = json.dumps({"format": FORMAT, "challenges": entries | {name: entry}})
            _check_size(len(content) + 1)
            write_whole(path, f"{content}\n".encode())
    except TimeoutError:
        raise AnswersError("another program has locked it") from None
    except OSError as error:
        raise AnswersError(f"it cannot be written ({error.strerror})") from None


def labels_of(answer: Clustering) -> list[Any]:
    structure = structure_of(answer)
    if isinstance(structure, Hierarchy):
        raise AnswersError("it holds labels, and this answer is a tree")
    if isinstance(structure, Cover):
        rows: Any = answer.labels
        return [row and list(map(_stored, row)) for row in rows]
    return list(map(_stored, answer.labels))


def structure_from(entry: Any, start: Clustering, noise: Any) -> Structure:
    """The answer that an entry holds, for a challenge whose predicted side began as `start`."""
    labels = entry.get("labels") if isinstance(entry, dict) else None
    if not isinstance(labels, list):
        raise AnswersError("it has no list of labels")
    if len(labels) != len(start):
        raise AnswersError(f"it has {counted(len(labels), 'label')} for {len(start):,} items")
    rows = [each if isinstance(each, list) else [] if each is None else [each] for each in labels]
    for label in (label for row in rows for label in row):
        if not _is_plain(label):
            raise AnswersError(f"{shorten(json.dumps(label), 30)} is not a label")
    # Names that JSON lacks, such as dates, are stored as text. So is every name from a browser.
    used = {label for row in rows for label in row}
    first = getattr(structure_of(start), "names", ())
    names = {str(name): name for name in first if name not in used}
    rows = [[names.get(label, label) for label in row] for row in rows]
    if any(len(row) > 1 for row in rows):
        return structure_of(Clustering.from_memberships(dict(enumerate(rows))))
    flat = {item: row[0] if row else None for item, row in enumerate(rows)}
    return structure_of(Clustering.from_labels(flat, noise=noise))


def _is_plain(name: object) -> bool:
    return isinstance(name, str | int) or (isinstance(name, float) and math.isfinite(name))


def _stored(name: Hashable) -> Hashable:
    return name if name is None or _is_plain(name) else str(name)


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise AnswersError(f"it is too large: {size:,} bytes, and the limit is {MOST_BYTES:,}")
