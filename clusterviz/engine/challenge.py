"""An engine that judges each state against a goal, and keeps the student's work in a file."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict
from pathlib import Path
from typing import Any

from clusterviz.comparison import Comparison
from clusterviz.engine.engine import Engine
from clusterviz.engine.session import Session
from clusterviz.engine.state import State
from clusterviz.engine.wire import Json
from clusterviz.teaching.answers import AnswersError, read_answers, save_answer, structure_from
from clusterviz.teaching.goals import Goal


class ChallengeEngine(Engine):
    def __init__(
        self,
        session: Session,
        panels: Json,
        goal: str | Callable[[Comparison], bool],
        prompt: str,
        hint: str,
        name: str | None,
    ) -> None:
        super().__init__(session, panels)
        self.goal = Goal(goal, session.comparison) if isinstance(goal, str) else goal
        self.prompt, self.hint, self.name = prompt, hint, name
        self._start = session.state
        self._judged: tuple[Comparison, list[bool], str | None] | None = None
        self._answers: Path | None = None
        self._saved = session.state.predicted
        # Why the work is not being saved, if it is not.
        self.saving_problem: str | None = None

    @property
    def is_solved(self) -> bool:
        return all(self._judge()[0])

    def is_solved_by(self, entry: Any) -> bool:
        """Judge an entry of an answers file, and leave this challenge as it is."""
        return bool(self.goal(self._state_from(entry).compare()))

    def resume(self, answers: Path) -> None:
        """Go on from the file's answer, one undo step from the start, and save there from now."""
        self._answers = answers
        try:
            entries = read_answers(answers) if answers.exists() else {}
        except AnswersError as error:
            self._report(str(error), "Mend the file or move it away.")
            return
        try:
            if self.name in entries:
                self.session.advance(self._state_from(entries[self.name]))
        except ValueError as error:
            self._report(
                f"its answer to {self.name!r} does not fit this challenge: {error}",
                "Use another name= or another file, and run the cell again.",
            )
            self._answers = None  # That answer may be the work of another challenge.
        self._saved = self.session.state.predicted

    def save(self) -> None:
        """Write the answer if it has changed. After a failure, the next edit tries again."""
        answer = self.session.state.predicted
        if self._answers and self.name and answer is not self._saved:
            try:
                save_answer(self._answers, self.name, answer)
                self._saved, self.saving_problem = answer, None
            except AnswersError as error:
                self._report(str(error), "Copy as Python keeps your answer.")

    def _report(self, reason: str, advice: str) -> None:
        self.saving_problem = (
            f"Your work is not being saved in {self._answers}, because {reason}. "
            f"The file is untouched. {advice}"
        )

    def _state_from(self, entry: Any) -> State:
        start = self._start
        noise = None if start.has_cluster_named_noise("predicted") else start.dataset.noise
        return start.edited("predicted", structure_from(entry, start.predicted, noise))

    def extras(self, *, judge: bool = True) -> Json:
        ticks, error = self._judge() if judge else ([False], "It was interrupted.")
        conditions = self.goal.conditions if isinstance(self.goal, Goal) else []
        challenge = {
            "name": self.name,
            "savingProblem": self.saving_problem,
            "prompt": self.prompt,
            "hint": self.hint,
            "solved": all(ticks),
            "error": error,
            "conditions": [
                asdict(condition) | {"isMet": not error and ticks[i]}
                for i, condition in enumerate(conditions)
            ],
        }
        return {"challenge": challenge}

    def _judge(self) -> tuple[list[bool], str | None]:
        """Whether each part of the goal holds, and the error if it could not be checked."""
        comparison, goal = self.session.comparison, self.goal
        if self._judged is None or self._judged[0] is not comparison:
            try:
                ticks = goal.ticks(comparison) if isinstance(goal, Goal) else [goal(comparison)]
                self._judged = comparison, list(map(bool, ticks)), None
            except Exception as error:  # A teacher's function may raise anything.
                self._judged = comparison, [False], f"{type(error).__name__}: {error}"
        return self._judged[1:]
