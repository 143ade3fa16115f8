"""Score several clusterings against one reference."""

from __future__ import annotations

from collections import deque
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from clusterviz._core.data import ClusteringData
from clusterviz._core.display import Grid, format_score
from clusterviz._core.facade import data_of
from clusterviz._core.sequences import to_index
from clusterviz._core.structures import Cover, FloatArray, Hierarchy, Partition
from clusterviz._core.unassigned import DEFAULT_POLICY, read_policy
from clusterviz._core.wording import check_choice
from clusterviz._reading.alignment import ALIGNMENTS
from clusterviz._reading.inputs import read_side
from clusterviz._reading.runs import naming_run, read_runs
from clusterviz.comparison import Comparison, compare
from clusterviz.measures import DEFAULT_MEASURES, Measure, MeasureLike, applicable_defaults, keyed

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
    fixed, named = read_side(reference, noise=noise), read_runs(runs, noise, fewest=1)
    chosen = None if measures is None else keyed(measures)
    if chosen == {}:
        raise ValueError("measures= is empty. Name at least one, or leave it out.")

    def comparisons() -> Iterator[Comparison]:
        for name, run in named:
            with naming_run(name):
                comparison = compare(fixed, run, unassigned=policy, align=align)
            yield comparison

    compared: Iterable[Comparison] = comparisons()
    if chosen is None:
        chosen, compared = _shared_defaults([fixed, *(run for _, run in named)], compared)
    return _score_runs(tuple(name for name, _ in named), compared, chosen)


def _shared_defaults(
    sides: list[ClusteringData], comparisons: Iterable[Comparison]
) -> tuple[dict[str, Measure], Iterable[Comparison]]:
    """The default measures that apply to every run, and the comparisons still to be scored."""
    if all(isinstance(side.structure, Partition) for side in sides):
        return keyed(DEFAULT_MEASURES), comparisons
    # Dropping items can remove an overlap, so only the comparisons can tell.
    held = deque(comparisons)
    narrowest = max(held, key=lambda c: (Hierarchy in data_of(c).kinds, Cover in data_of(c).kinds))
    # Each is let go once scored, with all that it has cached.
    return keyed(applicable_defaults(data_of(narrowest))), (
        held.popleft() for _ in range(len(held))
    )


def _score_runs(
    names: tuple[Hashable, ...], comparisons: Iterable[Comparison], measures: dict[str, Measure]
) -> ScoreTable:
    rows, notes = [], []
    for name, comparison in zip(names, comparisons, strict=True):
        with naming_run(name):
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
