"""The paper's experiments as curves, and where on them an explorer stands."""

from __future__ import annotations

from functools import lru_cache

from clusterviz._core.structures import Partition
from clusterviz.engine.edits import Sliders
from clusterviz.engine.session import Session
from clusterviz.engine.state import State
from clusterviz.engine.wire import Json, number
from clusterviz.limits import TooLargeError
from clusterviz.measures import Measure
from clusterviz.teaching import experiments
from clusterviz.teaching.distortions import size_entropy

# The bands are under 0.01 wide, so a few runs draw the same curve as the paper's hundred.
_RUNS = 10


def curves(session: Session) -> Json | None:
    experiment = session.state.dataset.experiment
    if experiment is None:
        return None
    measures = {key: session.measure(key) for key in session.chosen}
    built_in = {key: measure for key, measure in measures.items() if measure.family != "custom"}
    if not built_in:
        return None
    try:
        sweep = _sweep(experiment, tuple(built_in.values()))
    except TooLargeError:  # The measure's own row says why.
        return None
    return {
        "x": sweep.x,
        "label": sweep.x_label,
        "runs": _RUNS,
        "means": {
            key: [number(value) for value in sweep.mean[measure.key].tolist()]
            for key, measure in built_in.items()
        },
    }


@lru_cache(maxsize=16)
def _sweep(experiment: str, measures: tuple[Measure, ...]) -> experiments.Sweep:
    sweep: experiments.Sweep = getattr(experiments, experiment)(
        runs=_RUNS, measures=measures, progress=False
    )
    return sweep


def marker(state: State) -> float | None:
    """The experiment's x, or None once anything but its own slider has changed the clusterings."""
    dataset, sliders, predicted = state.dataset, state.sliders, state.structure("predicted")
    is_unedited = state.base is dataset.predicted and state.reference is dataset.reference
    if not is_unedited or not isinstance(predicted, Partition):
        return None
    if dataset.experiment == "shuffle" and sliders == Sliders(shuffle=sliders.shuffle):
        return sliders.shuffle
    if dataset.experiment == "skew" and sliders == Sliders(skew=sliders.skew):
        return size_entropy(predicted.codes)
    if dataset.experiment == "cluster_count" and sliders == Sliders(sliders.n_clusters):
        return state.n_clusters
    return None
