"""An explorer with a goal that checks itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any

from clusterviz.comparison import Comparison
from clusterviz.measures import resolve
from clusterviz.messages import check_choice
from clusterviz.teaching.challenges import CHALLENGES
from clusterviz.widget.bridge import Live
from clusterviz.widget.explorer import Explorer
from clusterviz.widget.wire import Json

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
        A function from a ``Comparison`` to a bool. One that raises counts as unmet, and its error
        is shown.
    prompt, hint
        Plain text. The hint stays folded until the student asks.
    measures, panels
        As in :func:`explore`.

    Examples
    --------
    >>> task = Challenge(
    ...     [0, 0, 1, 1],
    ...     [0, 0, 0, 0],
    ...     goal=lambda c: c.pairs.fp == 0,
    ...     prompt="Leave no false positive.",
    ...     hint="Which items do not belong together?",
    ... )
    >>> task.solved
    False
    >>> task.move([2, 3], 1)
    >>> task.solved
    True
    """

    solved: Live[bool] = Live(lambda self: self._verdict()[0], help="Whether the goal holds now.")

    def __init__(
        self,
        reference: Any,
        predicted: Any,
        *,
        goal: Callable[[Comparison], bool],
        prompt: str,
        hint: str = "",
        measures: Any = None,
        panels: Iterable[str] = (*_BOARD, *_PAIR_TABS),
    ) -> None:
        if not callable(goal):
            raise ValueError(f"goal must be a function from a Comparison to a bool, not {goal!r}.")
        self._goal, self._prompt, self._hint = goal, str(prompt), str(hint)
        self._judged: tuple[Comparison, bool, str | None] | None = None
        super().__init__(reference, predicted, measures=measures, panels=panels)
        self._session.lock()

    def _verdict(self) -> tuple[bool, str | None]:
        comparison = self._session.comparison
        if self._judged is None or self._judged[0] is not comparison:
            try:
                self._judged = comparison, bool(self._goal(comparison)), None
            except Exception as error:  # A teacher's function may raise anything.
                self._judged = comparison, False, f"{type(error).__name__}: {error}"
        return self._judged[1:]

    def _extras(self) -> Json:
        solved, error = self._verdict()
        task = {"prompt": self._prompt, "hint": self._hint, "solved": solved, "error": error}
        return {"challenge": task | {"conditions": []}, "locked": True}

    def _caption(self) -> str:
        return f"Challenge: {self._prompt} Run the notebook to try it."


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
