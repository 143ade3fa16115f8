"""Tell the many positions of one drag of a linked slider from separate assignments."""

from __future__ import annotations

import traceback
from time import monotonic

import traitlets

_PAUSE_SECONDS = 1.0


class Gestures:
    """A link does not say when a drag ends, so a pause ends it."""

    def __init__(self, slider: str) -> None:
        self._slider, self._number, self._ends = slider, 0, 0.0

    def current(self) -> str | None:
        """The gesture of an assignment made now, or None unless another trait's change makes it."""
        announcing = traitlets.HasTraits.notify_change.__code__
        if all(frame.f_code is not announcing for frame, _ in traceback.walk_stack(None)):
            return None
        if monotonic() > self._ends:
            self._number += 1
        self._ends = monotonic() + _PAUSE_SECONDS
        return f"linked {self._slider} {self._number}"
