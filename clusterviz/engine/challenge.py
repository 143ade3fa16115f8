"""An engine that judges each state against a goal."""

from __future__ import annotations

from collections.abc import Callable

from clusterviz.comparison import Comparison
from clusterviz.engine.engine import Engine
from clusterviz.engine.session import Session
from clusterviz.engine.wire import Json


class ChallengeEngine(Engine):
    def __init__(
        self,
        session: Session,
        panels: Json,
        goal: Callable[[Comparison], bool],
        prompt: str,
        hint: str,
    ) -> None:
        super().__init__(session, panels)
        self.goal, self.prompt, self.hint = goal, prompt, hint
        self._judged: tuple[Comparison, bool, str | None] | None = None

    def verdict(self) -> tuple[bool, str | None]:
        """Whether the goal holds, and the error if it could not be checked."""
        comparison = self.session.comparison
        if self._judged is None or self._judged[0] is not comparison:
            try:
                self._judged = comparison, bool(self.goal(comparison)), None
            except Exception as error:  # A teacher's function may raise anything.
                self._judged = comparison, False, f"{type(error).__name__}: {error}"
        return self._judged[1:]

    def extras(self) -> Json:
        solved, error = self.verdict()
        task = {"prompt": self.prompt, "hint": self.hint, "solved": solved, "error": error}
        return {"challenge": task | {"conditions": []}}
