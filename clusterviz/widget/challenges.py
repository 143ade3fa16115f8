"""An explorer with a goal that checks itself."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from clusterviz._core.wording import check_choice, warn
from clusterviz.comparison import Comparison
from clusterviz.engine.challenge import ChallengeEngine
from clusterviz.engine.dataset import own_dataset
from clusterviz.engine.panels import read_panels
from clusterviz.engine.session import Session
from clusterviz.measures import resolve
from clusterviz.teaching.answers import IGNORE_ANSWERS
from clusterviz.teaching.challenges import CHALLENGES
from clusterviz.teaching.marks import FilePath, Judge, Marks, mark_files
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
_PANELS = (*_BOARD, *_PAIR_TABS)


class Challenge(Explorer):
    """An explorer in which the student edits the predicted side until `goal` holds.

    Parameters
    ----------
    reference, predicted : labels, or anything else that `compare` takes
        The starting point. The reference is locked.
    goal : str or callable
        Comparisons joined by ``and``, such as ``"nmi > 0.6 and tp == 0"``, each of which shows as
        its own tick. Or a function from a ``Comparison`` to a bool, which needs a kernel. One that
        raises counts as unmet, and its error is shown.
    prompt, hint : str
        Plain text. The hint stays folded until the student asks.
    name : str, optional
        What the challenge is called in an answers file, and in the table that `mark` makes.
    answers : path, optional
        A JSON file, which many challenges can share. Each edit is saved there under `name`, and
        the challenge opens as it was left. A damaged file is reported, and never overwritten.
    measures, panels, points, noise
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

    name: EngineTrait[str | None] = EngineTrait(
        lambda engine: engine.name, help="What an answers file calls this challenge."
    )

    def __init__(
        self,
        reference: Any,
        predicted: Any,
        *,
        goal: str | Callable[[Comparison], bool],
        prompt: str,
        hint: str = "",
        name: str | None = None,
        answers: FilePath | None = None,
        measures: Any = None,
        panels: Iterable[str] = _PANELS,
        points: Any = None,
        noise: Any = None,
    ) -> None:
        if not (isinstance(goal, str) or callable(goal)):
            raise ValueError(
                "goal must be text, such as 'nmi > 0.6 and tp == 0', or a function from a "
                f"Comparison to a bool, not {goal!r}."
            )
        if name is not None and not (isinstance(name, str) and name):
            raise ValueError(f"name must be text, such as 'week_1', not {name!r}.")
        if answers is not None and name is None:
            raise ValueError("answers= keeps the work under a name. Add one, as in name='week_1'.")
        dataset = own_dataset(reference, predicted, points=points, noise=noise)
        shown = read_panels(panels)
        options = {"goal": goal, "prompt": str(prompt), "hint": str(hint), "name": name}
        options["answers"] = None if answers is None else os.fspath(answers)
        options["panels"] = None if shown["panels"] == _PANELS else shown["panels"]
        session = Session.locked(dataset, measures)
        session.challenge = options
        engine = ChallengeEngine(session, shown, goal, str(prompt), str(hint), name)
        if answers is not None and IGNORE_ANSWERS not in os.environ:
            # Resolved now, so that a later change of directory does not split the work.
            engine.resume(Path(answers).expanduser().resolve())
        if engine.saving_problem:
            warn(engine.saving_problem)
        Adapter.__init__(self, engine)

    @contextmanager
    def _changing(self) -> Iterator[None]:
        known = self._engine.saving_problem
        with super()._changing():
            yield
            self._engine.save()
        if self._engine.saving_problem and not known:
            warn(self._engine.saving_problem)

    def _caption(self) -> str:
        return f"Challenge: {self._engine.prompt} Run the notebook to try it."


def challenge(name: str, *, answers: FilePath | None = None) -> Challenge:
    """Open a built-in challenge.

    Parameters
    ----------
    name : str
        Such as ``"fool_fmi"``. An unknown name lists them all.
    answers : path, optional
        A JSON file in which to keep the work, as in `Challenge`.

    Returns
    -------
    Challenge
        Display it to try it. Its ``solved`` is the verdict.

    Examples
    --------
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
        name=task.name,
        answers=answers,
        measures=task.measures,
        panels=(*_BOARD, *_TABS.get(resolve(task.measures[0]).family, _PAIR_TABS)),
    )


def mark(challenges: Any, submissions: FilePath | Iterable[FilePath]) -> Marks:
    """Judge students' answers files by your own goals.

    Only labels are read from a file, so nothing in one can run, or claim a verdict.

    Parameters
    ----------
    challenges : list or dict
        Each is a `Challenge` that has a ``name``, or the name of a built-in one. In a dict, the
        keys are the names.
    submissions : path or list of paths
        A folder, of which every ``.json`` file at any depth is marked, or the files themselves.

    Returns
    -------
    Marks
        A table with a row for each file and a column for each challenge. A file that cannot be
        judged has a row too, with the reason. It has ``to_pandas()``.

    Examples
    --------
    >>> from tempfile import TemporaryDirectory
    >>> with TemporaryDirectory() as folder:
    ...     challenge("fool_fmi", answers=f"{folder}/first.json").predicted = list("AAAAAAAAA")
    ...     challenge("fool_fmi", answers=f"{folder}/second.json").move(1, "B")
    ...     mark(["fool_fmi", "fool_nmi"], folder)
    Marks for 2 files (✓ solved, ✗ not solved, – no answer)
      file         fool_fmi  fool_nmi  total  problem
      first.json          ✓         –      1
      second.json         ✗         –      0
    """
    if isinstance(challenges, str) or not isinstance(challenges, Iterable):
        challenges = [challenges]
    is_keyed = isinstance(challenges, Mapping)
    judges: dict[str, Judge] = {}
    for key, given in challenges.items() if is_keyed else enumerate(challenges):
        task = challenge(given) if isinstance(given, str) else given
        if not isinstance(task, Challenge):
            raise ValueError(f"Give challenges, or the names of built-in ones, not {given!r}.")
        if task is not given:
            task.close()
        name = key if is_keyed else task.name
        if not isinstance(name, str):
            raise ValueError(
                f"The challenge {task._engine.prompt!r} needs the name= that students had."
            )
        if name in judges:
            raise ValueError(f"Two challenges are named {name!r}. Give each its own name=.")
        judges[name] = task._engine.is_solved_by
    if not judges:
        raise ValueError("challenges is empty. Give at least one.")
    return mark_files(judges, submissions)
