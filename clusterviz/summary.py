"""What a Comparison shows of itself."""

from __future__ import annotations

from typing import TYPE_CHECKING

from clusterviz.clustering import describe
from clusterviz.display import Grid, format_score
from clusterviz.limits import TooLargeError
from clusterviz.measures import MEASURES, applicable_defaults
from clusterviz.messages import counted
from clusterviz.structures import Partition

if TYPE_CHECKING:
    from clusterviz.comparison import Comparison


def summarise(comparison: Comparison) -> Grid:
    rows, notes = [], []
    reasons: dict[str, list[str]] = {}
    if comparison._kinds == {Partition}:
        pairs = comparison.pairs
        notes.append(f"Pairs: TP {pairs.tp:,}, FP {pairs.fp:,}, FN {pairs.fn:,}, TN {pairs.tn:,}")
    for name in applicable_defaults(comparison):
        try:
            explanation = comparison.explain(name)
            shown, reason = format_score(explanation.value), explanation.reason
        except TooLargeError as error:
            shown, reason = "too large", str(error)
        rows.append([name, shown, MEASURES[name].title])
        if reason:
            reasons.setdefault(reason, []).append(name)
    notes += (f"{', '.join(names)}: {reason}" for reason, names in reasons.items())
    notes += (f"Note: {note}" for note in comparison.notes)
    if comparison._scored is None:
        first, second = (counted(len(names), "cluster") for names in comparison._names)
    else:
        first, second = map(describe, comparison._scored)
    items = counted(comparison._n_items, "item")
    title = f"{items}: {first} in the reference, {second} in the prediction"
    return Grid(title, [], rows, notes, prose={2})
