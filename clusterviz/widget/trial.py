"""An explorer under a table of properties, each of whose faults it can open."""

from __future__ import annotations

from typing import Any

from clusterviz._core.display import Displayed
from clusterviz.engine.trial import TrialEngine
from clusterviz.widget.adapter import Adapter
from clusterviz.widget.explorer import Explorer


class Trial(Explorer):
    """Where widgets cannot be shown, it displays as `shown` does."""

    def __init__(self, engine: TrialEngine, shown: Displayed) -> None:
        self._shown = shown
        Adapter.__init__(self, engine)

    def _repr_mimebundle_(self, **options: Any) -> Any:
        data, metadata = Adapter._repr_mimebundle_(self, **options) or ({}, {})
        return data | self._shown._by_mime_type(), metadata
