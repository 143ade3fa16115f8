"""An engine that judges each state against a goal."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict

from clusterviz.comparison import Comparison
from clusterviz.engine.engine import Engine
from clusterviz.engine.session import Session
from clusterviz.engine.wire import Json
from clusterviz.teaching.goals import Goal


class ChallengeEngine(Engine):
    def __init__(
        self,
        session: Session,
        panels: Json,
        goal: str | Callable[[Comparison], bool],
        prompt: str,
        hint: str,
    ) -> None:
        super().__init__(session, panels)
        self.goal = Goal(goal, session.comparison) if isinstance(goal, str) else goal
        self.prompt, self.hint = prompt, hint
        self._judged: tuple[Comparison, list[bool], str | None] | None = None

    @property
    def is_solved(self) -> bool:
        return all(self._judge()[0])

    def extras(self) -> Json:
        ticks, error = self._judge()
        conditions = self.goal.conditions if isinstance(self.goal, Goal) else []
        challenge = {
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
