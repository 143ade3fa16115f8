"""Read several clusterings of the same items."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import numpy as np

from clusterviz._core.data import ClusteringData
from clusterviz._core.foreign import is_a
from clusterviz._core.sequences import plain
from clusterviz._core.wording import counted
from clusterviz._reading.columns import ordered_list
from clusterviz._reading.inputs import read_side
from clusterviz._reading.noise import noise_label


def read_runs(runs: Any, noise: Hashable, *, fewest: int) -> list[tuple[Hashable, ClusteringData]]:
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
        with naming_run(name):
            named.append((plain(name), read_side(run, noise=noise)))
    if len(named) < fewest:
        raise ValueError(f"Give at least {counted(fewest, 'run')}, but got {len(named)}.")
    return named


@contextmanager
def naming_run(run: Hashable) -> Iterator[None]:
    """Say which run an error is about."""
    try:
        yield
    except (TypeError, ValueError) as error:
        error.args = (f"In run {run!r}: {error}",)
        raise
