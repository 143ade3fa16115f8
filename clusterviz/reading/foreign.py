"""Recognise other libraries' objects without importing those libraries."""

from __future__ import annotations

import sys


def is_a(value: object, module: str, *names: str) -> bool:
    """Nobody can hold an instance of a class whose module was never imported."""
    loaded = sys.modules.get(module)
    return loaded is not None and any(isinstance(value, getattr(loaded, name)) for name in names)
