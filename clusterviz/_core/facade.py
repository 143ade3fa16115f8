"""Public objects that cannot be changed, and the plain data behind them."""

from __future__ import annotations

from functools import singledispatch
from typing import Any, Generic, NoReturn, TypeVar

T = TypeVar("T")


class Frozen:
    """Subclasses fill `vars(self)` directly, as `functools.cached_property` does."""

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"A {type(self).__name__} cannot be changed. Make a new one.")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)


class Facade(Frozen, Generic[T]):
    """Shows users a few documented attributes. The package reads the rest through `data_of`."""

    _data: T

    def __init__(self, data: T) -> None:
        vars(self).update(_data=data)


def data_of(public: Facade[T]) -> T:
    return public._data


@singledispatch
def as_public(data: object) -> Any:
    """The facade for some data, to hand to a user's function. Each facade registers itself."""
    raise TypeError(f"{type(data).__name__} has no public form.")
