"""Read several clusterings of the same items."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from clusterviz._core.data import ClusteringData, Names
from clusterviz._core.foreign import is_a, is_frame
from clusterviz._core.sequences import ArrayValues, plain
from clusterviz._core.structures import IntArray, Partition
from clusterviz._core.subsets import take
from clusterviz._core.wording import check_choice, counted, warn
from clusterviz._reading.alignment import ALIGNMENTS, align_sides
from clusterviz._reading.columns import ordered_list
from clusterviz._reading.inputs import read_side
from clusterviz._reading.noise import Noise, noise_labels

NamedRuns: TypeAlias = Sequence[tuple[Hashable, ClusteringData]]


def read_runs(
    runs: Any, noise: Noise, *, fewest: int, n_items: int | None = None
) -> list[tuple[Hashable, ClusteringData]]:
    """Each run with its name. `n_items` is the length of the reference, if there is one."""
    noise = noise_labels(noise)
    _check_orientation(runs, n_items)
    named = []
    for name, run in by_name(runs, "several clusterings"):
        if np.isscalar(run):
            raise ValueError(
                f"Expected several clusterings, but got single labels such as {plain(run)!r}. "
                "For one run, pass [labels]."
            )
        with naming_run(name):
            named.append((plain(name), read_side(run, noise=noise)))
    if len(named) < fewest:
        raise ValueError(f"Give at least {counted(fewest, 'run')}, but got {len(named)}.")
    if is_frame(runs):
        _warn_of_item_column(*named[0])
    return named


def by_name(runs: Any, what: str) -> Iterable[tuple[Hashable, Any]]:
    if isinstance(runs, Mapping) or is_a(runs, "pandas", "DataFrame", "Series"):
        return list(runs.items())
    if is_a(runs, "polars", "DataFrame"):
        return list(runs.to_dict().items())
    if is_a(runs, "pyarrow", "Table", "RecordBatch"):
        return zip(runs.column_names, runs.columns, strict=True)
    return enumerate(ordered_list(runs, what))


def _check_orientation(runs: Any, n_items: int | None) -> None:
    """Catch a table that has its runs where the items should be, before all pairs are scored."""
    is_list = isinstance(runs, list | tuple)
    if is_frame(runs):
        (length, n_runs), line, turned = runs.shape, "column", "runs.transpose()"
    elif getattr(runs, "ndim", None) == 2:
        (n_runs, length), line, turned = runs.shape, "row", "runs.T"
    elif is_list and runs and _is_row(runs[0]):
        n_runs, length, line, turned = len(runs), len(runs[0]), "row", "list(zip(*runs))"
    else:
        return
    message = (
        f"Each {line} is read as a run, which makes {counted(n_runs, 'run')} of "
        f"{counted(length, 'item')}. If the {line}s are the items, pass the transpose, {turned}."
    )
    if n_items is not None:
        if n_runs == n_items != length and not is_frame(runs) and not is_list:
            raise ValueError(f"The reference has {counted(n_items, 'item')}. {message}")
        return
    message += " If they are runs, pass them as a dict from name to run."
    # A thousand runs make half a million pairs, which take minutes.
    if (n_runs >= 1000 and n_runs >= 50 * length) or (n_runs >= 5000 and n_runs > length):
        raise ValueError(message)
    # A list is more often built run by run than an array is.
    if n_runs > (max(100, 10 * length) if is_list else length):
        warn(message)


def _warn_of_item_column(name: Hashable, first: ClusteringData) -> None:
    """A file's first column is often its index, which would be a run of singletons."""
    partition = first.structure
    if isinstance(partition, Partition) and len(partition.names) == len(first) > 2:
        warn(
            f"The column {name!r} is read as a run, with each item in a cluster of its own. "
            "If it names the items, make it the index or leave it out."
        )


def _is_row(run: Any) -> bool:
    return (
        isinstance(run, list | tuple | np.ndarray)
        and np.ndim(run[:1]) == 1
        and len(run) > 0
        and np.isscalar(run[0])
    )


class AlignedRuns(NamedTuple):
    items: Names  # those of the first run, then any that later runs add
    runs: list[ClusteringData]  # each keyed by positions in `items`
    notes: list[str]


def align_runs(named: NamedRuns, align: str) -> AlignedRuns:
    """Match up the items of all runs once, so that each pair of runs is quick to compare.

    Unless `align` is "strict", a run may lack items, and `compare` is left to deal with that.
    """
    check_choice("align", align, ALIGNMENTS)
    so_far, runs = named[0][1], []
    notes: list[str] = []
    for name, run in named:
        with naming_run(name):
            aligned = align_sides(
                _numbered(so_far), _numbered(run), align="strict" if align == "strict" else "outer"
            )
        # Keys that one run brings decide how the later ones are aligned.
        so_far, moved = aligned.sides
        assert isinstance(moved.structure, Partition)
        runs.append(_rearranged(run, moved.structure.codes))
        notes += aligned.pairing_notes
    return AlignedRuns(so_far.items, runs, list(dict.fromkeys(notes)))


def _numbered(side: ClusteringData) -> ClusteringData:
    """With its position as each item's label, so that aligning shows where the items went."""
    return side.with_structure(Partition(np.arange(len(side)), range(len(side))))


def _rearranged(run: ClusteringData, origins: IntArray) -> ClusteringData:
    """`origins` has the run's own position of each common item, or -1 where it lacks one."""
    present = np.flatnonzero(origins >= 0)
    order = origins[present]
    structure = run.structure if (order[1:] > order[:-1]).all() else take(run.structure, order)
    items = range(len(run)) if present[-1] == len(run) - 1 else ArrayValues(present)
    return replace(run, structure=structure, items=items, identity="key", vertex_names=())


@contextmanager
def naming_run(run: Hashable) -> Iterator[None]:
    """Say which run an error is about."""
    try:
        yield
    except (TypeError, ValueError) as error:
        error.args = (f"In run {run!r}: {error}",)
        raise
