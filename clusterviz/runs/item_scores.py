"""An array with a value for each item, which can also say which items those are."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from clusterviz._core.sequences import to_index
from clusterviz._core.stored import load_names, store_names
from clusterviz._core.structures import FloatArray

if TYPE_CHECKING:
    import pandas as pd


class ItemScores(np.ndarray[Any, np.dtype[np.float64]]):
    """A NumPy array of scores that knows its items.

    Slices and the results of arithmetic are plain arrays, as their order may be another.

    Examples
    --------
    >>> from clusterviz import consistency
    >>> scores = consistency([[{"b", "a"}, {"c"}], [{"c", "b", "a"}]])
    >>> dict(zip(scores.items, scores.round(2).tolist()))
    {'a': 0.67, 'b': 0.67, 'c': 0.33}
    """

    _items: Sequence[Hashable] | None = None

    def __new__(cls, values: FloatArray, items: Sequence[Hashable] | None) -> ItemScores:
        scores = values.view(cls)
        scores._items = items
        return scores

    @property
    def items(self) -> Sequence[Hashable]:
        """The item of each value."""
        if self._items is None:
            raise AttributeError(
                "This array was made from the scores, and may be in another order. "
                "Take .items or .to_pandas() from the original result."
            )
        return self._items

    def to_pandas(self) -> pd.Series[float]:
        """Convert to pandas.

        Returns
        -------
        Series
            The scores, indexed by item.

        Examples
        --------
        >>> from clusterviz import agreement
        >>> agreement({"a": 0, "b": 0}, [{"b": 1, "a": 2}]).to_pandas().to_dict()
        {'a': 0.5, 'b': 0.5}
        """
        import pandas as pd

        return pd.Series(np.array(self), index=to_index(self.items), name="element")

    def __getitem__(self, index: Any) -> Any:
        return np.asarray(self)[index]

    def __array_wrap__(self, array: Any, context: Any = None, return_scalar: bool = False) -> Any:
        if array is self:
            return self
        return np.asarray(array)[()] if array.ndim == 0 else np.asarray(array)

    def __repr__(self) -> str:
        return repr(np.asarray(self))

    def __reduce__(self) -> tuple[Any, ...]:
        return _load, (np.asarray(self), None if self._items is None else store_names(self._items))


def _load(values: FloatArray, items: tuple[str, Any] | None) -> ItemScores:
    return ItemScores(values, None if items is None else load_names(*items))
