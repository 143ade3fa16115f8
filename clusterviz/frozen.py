"""A base for objects that cache what they work out but cannot be changed."""

from __future__ import annotations

from typing import NoReturn


class Frozen:
    """Subclasses fill `vars(self)` directly, as `functools.cached_property` does."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed. Make a new one.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)
