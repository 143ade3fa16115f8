"""Many clusterings of the same items: a sweep over a parameter, or repeated runs."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import combinations
from typing import TYPE_CHECKING, Any

import numpy as np

from clusterviz.clustering import Clustering, noise_label, structure_of
from clusterviz.comparison import Comparison, compare
from clusterviz.display import Grid, format_score
from clusterviz.inputs import ALIGNMENTS, read_side, read_sides
from clusterviz.measures import DEFAULT_MEASURES, Measure, MeasureLike, applicable_defaults, keyed
from clusterviz.messages import check_choice, counted
from clusterviz.reading.columns import ordered_list
from clusterviz.reading.foreign import is_a
from clusterviz.structures import Cover, FloatArray, Hierarchy, Partition
from clusterviz.unassigned import DEFAULT_POLICY, POLICIES, read_policy
from clusterviz.values import plain, to_index

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.axes import Axes


@dataclass(frozen=True, eq=False, repr=False)
class ScoreTable:
    """The result of `compare_many`.

    Attributes
    ----------
    names : tuple
        The runs' names.
    scores : dict
        For each measure, an array with the runs' scores in that order.
    notes : tuple of str
        The comparisons' notes, each with the runs it is about.
    """

    names: tuple[Hashable, ...]
    scores: dict[str, FloatArray]
    notes: tuple[str, ...] = ()

    def to_pandas(self) -> pd.DataFrame:
        """A row for each run and a column for each measure."""
        import pandas as pd

        return pd.DataFrame(self.scores, index=to_index(self.names, "run"))

    def plot(self, **kwargs: Any) -> Axes:
        """Draw each measure across the runs with matplotlib."""
        from clusterviz.plot import score_table

        return score_table(self, **kwargs)

    def _grid(self) -> Grid:
        rows = [
            [str(name), *(format_score(column[i]) for column in self.scores.values())]
            for i, name in enumerate(self.names)
        ]
        notes = [f"Note: {note}" for note in self.notes]
        return Grid("Scores against the reference", ["run", *self.scores], rows, notes)

    def __repr__(self) -> str:
        return self._grid().text()

    def _repr_html_(self) -> str:
        return self._grid().html()


def compare_many(
    reference: Any,
    runs: Any,
    *,
    measures: MeasureLike | Iterable[MeasureLike] | None = None,
    noise: Hashable = None,
    unassigned: str | tuple[str, str] = DEFAULT_POLICY,
    align: str = "strict",
) -> ScoreTable:
    """Score several clusterings against one reference.

    Parameters
    ----------
    reference
        Anything that `compare` accepts.
    runs : mapping from name to clustering, sequence, or DataFrame with a column for each run
    measures : sequence, optional
        By default those of `Comparison.scores`.
    noise, unassigned, align
        As in `compare`.

    Examples
    --------
    >>> compare_many([0, 0, 1, 1], {2: [0, 0, 1, 1], 3: [0, 0, 1, 2]}, measures=["ari", "nmi"])
    Scores against the reference
      run    ari    nmi
      2    1.000  1.000
      3    0.571  0.800
    """
    check_choice("align", align, ALIGNMENTS)
    policy = read_policy(unassigned)
    fixed, named = read_side(reference, noise=noise), _read_runs(runs, noise, fewest=1)
    chosen = None if measures is None else keyed(measures)
    if chosen == {}:
        raise ValueError("measures= is empty. Name at least one, or leave it out.")

    def comparisons() -> Iterator[Comparison]:
        for name, run in named:
            with _naming(name):
                comparison = compare(fixed, run, unassigned=policy, align=align)
            yield comparison

    compared: Iterable[Comparison] = comparisons()
    if chosen is None:
        chosen, compared = _shared_defaults([fixed, *(run for _, run in named)], compared)
    return _score_runs(tuple(name for name, _ in named), compared, chosen)


def _shared_defaults(
    sides: list[Clustering], comparisons: Iterable[Comparison]
) -> tuple[dict[str, Measure], Iterable[Comparison]]:
    """The default measures that apply to every run, and the comparisons still to be scored."""
    if all(isinstance(structure_of(side), Partition) for side in sides):
        return keyed(DEFAULT_MEASURES), comparisons
    # Dropping items can remove an overlap, so only the comparisons can tell.
    held = deque(comparisons)
    narrowest = max(held, key=lambda c: (Hierarchy in c._kinds, Cover in c._kinds))
    # Each is let go once scored, with all that it has cached.
    return keyed(applicable_defaults(narrowest)), (held.popleft() for _ in range(len(held)))


def _score_runs(
    names: tuple[Hashable, ...], comparisons: Iterable[Comparison], measures: dict[str, Measure]
) -> ScoreTable:
    rows, notes = [], []
    for name, comparison in zip(names, comparisons, strict=True):
        with _naming(name):
            rows.append([measure(comparison) for measure in measures.values()])
        notes.append(comparison.notes)
    scores = dict(zip(measures, np.array(rows).T.copy(), strict=True))
    return ScoreTable(names, scores, _merge_notes(names, notes))


def _merge_notes(names: tuple[Hashable, ...], notes: list[tuple[str, ...]]) -> tuple[str, ...]:
    """Each note once, with the runs that it is about unless that is all of them."""
    about: dict[str, list[str]] = {}
    for name, of_run in zip(names, notes, strict=True):
        for note in of_run:
            about.setdefault(note, []).append(str(name))
    return tuple(
        note if len(runs) == len(names) else f"In run {', '.join(runs)}: {note}"
        for note, runs in about.items()
    )


def agreement(
    reference: Any,
    runs: Any,
    *,
    alpha: float = 0.9,
    r: float = 1.0,
    noise: Hashable = None,
    unassigned: str | tuple[str, str] = DEFAULT_POLICY,
) -> FloatArray:
    """Each item's mean element-centric score between a reference and several runs.

    Parameters
    ----------
    reference
        Anything that `compare` accepts.
    runs : sequence or mapping of clusterings, array with a row for each, or DataFrame of columns
    alpha, r
        As in `Comparison.element_scores`.
    noise, unassigned
        As in `compare`.

    Returns
    -------
    ndarray
        A value for each item, in the reference's order. It is NaN for an item that was dropped
        from every comparison.

    Examples
    --------
    >>> agreement([0, 0, 1, 1], [[0, 0, 1, 1], [0, 0, 1, 2]]).tolist()
    [1.0, 1.0, 0.75, 0.75]
    """
    fixed = read_side(reference, noise=noise)
    pairs = _aligned(fixed, _read_runs(runs, noise, fewest=1))
    return _mean_item_scores(pairs, len(fixed), alpha, r, unassigned)


def consistency(
    runs: Any,
    *,
    alpha: float = 0.9,
    r: float = 1.0,
    noise: Hashable = None,
    unassigned: str = "singletons",
) -> FloatArray:
    """Each item's mean element-centric score over all pairs of runs. High means stable.

    Gates et al. (2019) call this frustration. The parameters are those of `agreement`, but as no
    run is the reference, one policy for unassigned items holds for all.

    Returns
    -------
    ndarray
        A value for each item, in the first run's order.

    Examples
    --------
    >>> consistency([[0, 0, 1, 1], [5, 5, 6, 6], [0, 0, 1, 2]]).round(2).tolist()
    [1.0, 1.0, 0.67, 0.67]
    """
    check_choice("policy for unassigned items", unassigned, POLICIES)
    named = _read_runs(runs, noise, fewest=2)
    aligned = [run for _, run in _aligned(named[0][1], named)]
    return _mean_item_scores(combinations(aligned, 2), len(aligned[0]), alpha, r, unassigned)


def _read_runs(runs: Any, noise: Hashable, *, fewest: int) -> list[tuple[Hashable, Clustering]]:
    noise = noise_label(noise)
    given: Iterable[tuple[Hashable, Any]]
    if isinstance(runs, Mapping) or is_a(runs, "pandas", "DataFrame", "Series"):
        given = runs.items()
    elif is_a(runs, "polars", "DataFrame"):
        given = runs.to_dict().items()
    elif is_a(runs, "pyarrow", "Table", "RecordBatch"):
        given = zip(runs.column_names, runs.columns, strict=True)
    else:
        given = enumerate(ordered_list(runs, "several clusterings"))
    named = []
    for name, run in given:
        if np.isscalar(run):
            raise ValueError(
                f"Expected several clusterings, but got single labels such as {plain(run)!r}. "
                "For one run, pass [labels]."
            )
        with _naming(name):
            named.append((plain(name), read_side(run, noise=noise)))
    if len(named) < fewest:
        raise ValueError(f"Give at least {counted(fewest, 'run')}, but got {len(named)}.")
    return named


@contextmanager
def _naming(run: Hashable) -> Iterator[None]:
    """Say which run an error is about."""
    try:
        yield
    except (TypeError, ValueError) as error:
        error.args = (f"In run {run!r}: {error}",)
        raise


def _aligned(
    reference: Clustering, runs: list[tuple[Hashable, Clustering]]
) -> Iterator[tuple[Clustering, Clustering]]:
    for name, run in runs:
        with _naming(name):
            sides = read_sides(reference, run, offer_align=False)
        # Keys that one run brings decide how the later ones are aligned.
        reference = sides[0]
        yield sides


def _mean_item_scores(
    pairs: Iterable[tuple[Clustering, Clustering]],
    n_items: int,
    alpha: float,
    r: float,
    unassigned: str | tuple[str, str],
) -> FloatArray:
    total, times = np.zeros(n_items), np.zeros(n_items)
    for first, second in pairs:
        comparison = compare(first, second, unassigned=unassigned)
        kept = slice(None) if comparison._kept is None else comparison._kept
        total[kept] += comparison.element_scores(alpha, r)
        times[kept] += 1
    return total / np.where(times > 0, times, np.nan)
