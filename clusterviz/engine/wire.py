"""The form in which values cross to the browser and back: JSON, with arrays in a binary buffer."""

from __future__ import annotations

import json
import math
from typing import Any, TypeAlias

import numpy as np

Json: TypeAlias = dict[str, Any]


def pack(value: object) -> Json:
    """Integer arrays arrive as flat Int32Arrays, and all others as Float32Arrays.

    They share one buffer, because the kernel, the server and the browser each pay per buffer.
    """
    data = bytearray()

    def set_aside(array: Any) -> Any:
        if isinstance(array, np.generic):
            return array.item()
        kind, start = "i" if array.dtype.kind in "iub" else "f", len(data)
        data.extend(array.astype(f"<{kind}4", copy=False).tobytes())
        return {"$array": [kind, start, len(data)]}

    text = json.dumps(value, default=set_aside, allow_nan=False, separators=(",", ":"))
    return {"json": text, "buffers": [bytes(data)] if data else []}


def unpack(text: str, buffers: list[Any]) -> Any:
    data = memoryview(buffers[0] if buffers else b"")

    def restore(value: Json) -> Any:
        if "$array" not in value:
            return value
        kind, start, stop = value["$array"]
        return np.frombuffer(data[start:stop], {"i": "<i4", "f": "<f4"}[kind])

    return json.loads(text, object_hook=restore)


def number(value: float) -> float | str | None:
    """JSON has no NaN or infinity: undefined is null, and the browser parses "Infinity"."""
    if math.isnan(value):
        return None
    return value if math.isfinite(value) else "Infinity" if value > 0 else "-Infinity"
