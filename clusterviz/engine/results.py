"""A comparison's numbers, as the browser shows them."""

from __future__ import annotations

from clusterviz._core.facade import data_of
from clusterviz._core.structures import Partition
from clusterviz.clustering import structure_of
from clusterviz.comparison import Comparison
from clusterviz.engine.session import Session
from clusterviz.engine.state import State
from clusterviz.engine.wire import Json, number
from clusterviz.measures import Measure
from clusterviz.measures.explanation import explain, legend

_TRAIL_LENGTH = 40


def results(session: Session, state: State, *, formulas: bool) -> Json:
    """`state` is the session's own, or one that an edit would lead to."""
    comparison = session.comparison if state is session.state else state.compare()
    counts = None
    sides = comparison.reference, comparison.predicted
    if all(isinstance(structure_of(side), Partition) for side in sides):
        pairs, table = comparison.pairs, comparison.table
        counts = {
            "tp": pairs.tp,
            "fp": pairs.fp,
            "fn": pairs.fn,
            "tn": pairs.tn,
            "h_reference": table.reference_entropy,
            "h_predicted": table.predicted_entropy,
            "mi": table.mutual_information,
        }
    scores = [
        {"key": key, **_score(session.measure(key, state), comparison, formulas)}
        for key in session.chosen
    ]
    return {"scores": scores, "counts": counts}


def _score(measure: Measure, comparison: Comparison, formulas: bool) -> Json:
    if (obstacle := measure.obstacle(comparison)) is not None:
        return {"value": None, "obstacle": obstacle}
    try:
        values, value, reason = data_of(measure).work_out(data_of(comparison))
        mathml = (
            explain(data_of(measure).expression, values, value, reason).mathml if formulas else None
        )
        bounds = data_of(measure).bounds_around(data_of(comparison), value)
    except Exception as error:  # A user's function may raise anything; the other rows carry on.
        return {"value": None, "error": f"{type(error).__name__}: {error}"}
    return {"value": number(value), "bounds": bounds, "mathml": mathml, "reason": reason}


def summary(session: Session) -> str:
    """One line, for where neither the widget nor its picture can be shown."""
    parts = [f"{len(session.state.dataset):,} items"]
    for score in results(session, session.state, formulas=False)["scores"]:
        value = "undefined" if score["value"] is None else f"{float(score['value']):.3f}"
        parts.append(f"{score['key']} {value}")
    return ", ".join(parts)


def catalogue(session: Session) -> list[Json]:
    """Every measure that the dropdown offers."""
    return [_entry(key, session.measure(key)) for key in session.catalogue]


def _entry(key: str, measure: Measure) -> Json:
    is_custom = measure.family == "custom"
    return {
        "key": key,
        "label": key if is_custom else measure.label,
        "title": measure.title,
        "family": measure.family,
        "caveat": measure.caveat,
        "uses": measure.uses,
        "legend": [] if is_custom else legend(data_of(measure).symbols),
        "direction": 0 if is_custom else 1 if measure.higher_is_better else -1,
    }


class Trails:
    """Each score's recent values, one per undo step, for its history line and its change."""

    def __init__(self) -> None:
        self.values: dict[str, list[float | str | None]] = {}
        self._step = -1

    def record(self, step: int, scores: list[Json]) -> None:
        # Within a step, as while a slider moves, the newest value replaces the last.
        kept = slice(1 - _TRAIL_LENGTH, None) if step != self._step else slice(-1)
        self.values = {
            score["key"]: [*self.values.get(score["key"], [])[kept], score["value"]]
            for score in scores
        }
        self._step = step
