"""The form in which values cross to the browser and back: JSON, with arrays as binary buffers."""

from __future__ import annotations

import json
import math
from typing import Any, TypeAlias

import numpy as np

Json: TypeAlias = dict[str, Any]


def pack(value: object) -> Json:
    """Integer arrays arrive as flat Int32Arrays, and all others as Float32Arrays."""
    buffers: list[bytes] = []

    def set_aside(array: Any) -> Any:
        if isinstance(array, np.generic):
            return array.item()
        kind = "i" if array.dtype.kind in "iub" else "f"
        buffers.append(array.astype(f"<{kind}4", copy=False).tobytes())
        return {"$array": kind, "buffer": len(buffers) - 1}

    return {"json": json.dumps(value, default=set_aside, allow_nan=False), "buffers": buffers}


def unpack(text: str, buffers: list[Any]) -> Any:
    def restore(value: Json) -> Any:
        if "$array" not in value:
            return value
        return np.frombuffer(buffers[value["buffer"]], {"i": "<i4", "f": "<f4"}[value["$array"]])

    return json.loads(text, object_hook=restore)


def number(value: float) -> float | str | None:
    """JSON has no NaN or infinity: undefined is null, and the browser parses "Infinity"."""
    if math.isnan(value):
        return None
    return value if math.isfinite(value) else "Infinity" if value > 0 else "-Infinity"
