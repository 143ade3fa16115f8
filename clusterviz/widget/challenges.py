"""An explorer with a goal that checks itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from clusterviz._core.wording import check_choice
from clusterviz.comparison import Comparison
from clusterviz.engine.challenge import ChallengeEngine
from clusterviz.engine.dataset import own_dataset
from clusterviz.engine.panels import read_panels
from clusterviz.engine.session import Session
from clusterviz.measures import resolve
from clusterviz.teaching.challenges import CHALLENGES
from clusterviz.widget.adapter import Adapter, EngineTrait
from clusterviz.widget.explorer import Explorer

_BOARD = ("move", "diagrams", "scores", "formula")
# The tabs that explain a family of measures, the most telling first.
_TABS = {
    "information": ("table", "pairs"),
    "matching": ("table", "pairs"),
    "element": ("items", "table"),
}
_PAIR_TABS = ("pairs", "table")


class Challenge(Explorer):
    """An explorer in which the student edits the predicted side until `goal` holds.

    Parameters
    ----------
    reference, predicted
        The starting point. The reference is locked.
    goal
        Comparisons joined by ``and``, such as ``"nmi > 0.6 and tp == 0"``, each of which shows as
        its own tick. Or a function from a ``Comparison`` to a bool, which needs a kernel. One that
        raises counts as unmet, and its error is shown.
    prompt, hint
        Plain text. The hint stays folded until the student asks.
    measures, panels
        As in :func:`explore`.

    Examples
    --------
    >>> task = Challenge(
    ...     [0, 0, 1, 1],
    ...     [0, 0, 0, 0],
    ...     goal="fp == 0",
    ...     prompt="Leave no false positive.",
    ...     hint="Which items do not belong together?",
    ... )
    >>> task.solved
    False
    >>> task.move([2, 3], 1)
    >>> task.solved
    True
    """

    _engine: ChallengeEngine

    solved: EngineTrait[bool] = EngineTrait(
        lambda engine: engine.is_solved, help="Whether the goal holds now."
    )

    def __init__(
        self,
        reference: Any,
        predicted: Any,
        *,
        goal: str | Callable[[Comparison], bool],
        prompt: str,
        hint: str = "",
        measures: Any = None,
        panels: Iterable[str] = (*_BOARD, *_PAIR_TABS),
    ) -> None:
        if not (isinstance(goal, str) or callable(goal)):
            raise ValueError(
                "goal must be text, such as 'nmi > 0.6 and tp == 0', or a function from a "
                f"Comparison to a bool, not {goal!r}."
            )
        session = Session.locked(own_dataset(reference, predicted), measures)
        engine = ChallengeEngine(session, read_panels(panels), goal, str(prompt), str(hint))
        Adapter.__init__(self, engine)

    def _caption(self) -> str:
        return f"Challenge: {self._engine.prompt} Run the notebook to try it."


def challenge(name: str) -> Challenge:
    """Open a built-in challenge. An unknown name lists them all.

    >>> challenge("fool_fmi").solved
    False
    """
    task = CHALLENGES[check_choice("challenge", name, CHALLENGES)]
    return Challenge(
        task.reference,
        task.predicted,
        goal=task.goal,
        prompt=task.prompt,
        hint=task.hint,
        measures=task.measures,
        panels=(*_BOARD, *_TABS.get(resolve(task.measures[0]).family, _PAIR_TABS)),
    )
