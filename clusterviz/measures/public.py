"""A measure as users hold it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from clusterviz._core.data import ComparisonData
from clusterviz._core.facade import Facade, data_of
from clusterviz.measures.declaration import DECLARED, Definition, custom

_SHOWN = ("name", "label", "title", "family", "low", "high", "higher_is_better", "caveat", "source")


class Measure(Facade[Definition]):
    """A way to score a comparison. Get one from `measure`.

    Attributes
    ----------
    name, label, title : str
        Its name in code, its short name for people, and its full name.
    low, high : float
        Its range, which may be unbounded.
    higher_is_better : bool
    caveat, source : str
        When it misleads, and where it was published.
    """

    name: str
    label: str
    title: str
    family: str
    low: float
    high: float
    higher_is_better: bool
    caveat: str
    source: str

    def __init__(self, definition: Definition) -> None:
        super().__init__(definition)
        vars(self).update({name: getattr(definition, name) for name in _SHOWN})

    @property
    def options(self) -> Mapping[str, Any]:
        """Every option, with its default unless it was set."""
        return self._data.options

    @property
    def key(self) -> str:
        """The name with the options that were set: the key of its score in a dict."""
        return self._data.key

    @property
    def uses(self) -> tuple[str, ...]:
        """The counts and quantities that the formula is made from."""
        return self._data.uses

    def obstacle(self, comparison: Facade[ComparisonData]) -> str | None:
        """Why the measure does not apply to these kinds of clustering, or None if it does."""
        return self._data.obstacle(data_of(comparison))

    def bounds(self, comparison: Facade[ComparisonData]) -> tuple[float, float]:
        """A finite range in which to draw this comparison's score."""
        return self._data.bounds(data_of(comparison))

    def __call__(self, comparison: Facade[ComparisonData]) -> float:
        return self._data.score(data_of(comparison))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Measure):
            return NotImplemented
        return (self.key, self._data.function) == (other.key, data_of(other).function)

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._data.function is not None:
            return from_function, (self._data.function,)
        return from_name, (self.name, dict(self._data.changed))

    def __repr__(self) -> str:
        return f"<Measure {self.key}: {self.title}>"


def from_function(function: Callable[[Any], float]) -> Measure:
    return Measure(custom(function))


def from_name(name: str, options: Mapping[str, Any]) -> Measure:
    return Measure(next(each for each in DECLARED if each.name == name).with_options(options))
