"""The names of a comparison's two sides."""

from __future__ import annotations

from typing import Literal, TypeAlias

Side: TypeAlias = Literal["reference", "predicted"]
SIDES: tuple[Side, Side] = ("reference", "predicted")
