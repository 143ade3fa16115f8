"""What a measure is, and the rules that all of them share."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from inspect import signature
from numbers import Real
from types import MappingProxyType
from typing import TYPE_CHECKING, Any

from clusterviz.display import format_score
from clusterviz.measures.explanation import Explanation, explain
from clusterviz.measures.formula import Expression, Symbol
from clusterviz.messages import shorten
from clusterviz.structures import Cover, Hierarchy, Partition, Structure

if TYPE_CHECKING:
    from clusterviz.comparison import Comparison

FAMILIES = ("pairs", "information", "matching", "overlap", "element")
PARTITIONS: frozenset[type[Structure]] = frozenset([Partition])
OVERLAPS = PARTITIONS | {Cover}
ANY_KIND = OVERLAPS | {Hierarchy}


@dataclass(frozen=True)
class Option:
    """`check` returns a valid value in its plain form, or raises ValueError."""

    meaning: str
    check: Callable[[Any], Any]


@dataclass(frozen=True, eq=False, repr=False)
class Measure:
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
    _formula: Callable[..., Expression]
    _kinds: frozenset[type[Structure]] = PARTITIONS
    _aliases: tuple[str, ...] = ()
    _symmetric: bool = True
    _settings: Mapping[str, Option] = field(default_factory=dict)
    _changed: tuple[tuple[str, Any], ...] = ()
    _zero_by_zero: float = math.nan
    _exact_under: tuple[str, ...] = ()
    _bounds: Callable[[Comparison], tuple[float, float]] | None = None
    _doubt: Callable[..., str | None] | None = None
    _function: Callable[[Comparison], float] | None = None

    @cached_property
    def options(self) -> Mapping[str, Any]:
        """Every option, with its default unless it was set."""
        return MappingProxyType(self._defaults | dict(self._changed))

    @cached_property
    def key(self) -> str:
        """The name with the options that were set: the key of its score in a dict."""
        changed = ", ".join(f"{name}={value!r}" for name, value in self._changed)
        return f"{self.name}({changed})" if changed else self.name

    @cached_property
    def uses(self) -> tuple[str, ...]:
        """The counts and quantities that the formula is made from."""
        return tuple(dict.fromkeys(symbol.term for symbol in self._symbols if symbol.term))

    def obstacle(self, comparison: Comparison) -> str | None:
        """Why the measure does not apply to these kinds of clustering, or None if it does."""
        if comparison._kinds <= self._kinds:
            return None
        if Hierarchy in comparison._kinds:
            return "not defined for hierarchies"
        return "not defined for overlapping clusters"

    def bounds(self, comparison: Comparison) -> tuple[float, float]:
        """A finite range in which to draw this comparison's score."""
        needs_score = not math.isfinite(self.high - self.low) and not self.obstacle(comparison)
        return self._bounds_around(comparison, self(comparison) if needs_score else math.nan)

    def __call__(self, comparison: Comparison) -> float:
        return self._evaluate(comparison, self._values(comparison))[0]

    @property
    def _best(self) -> float:
        return self.high if self.higher_is_better else self.low

    @cached_property
    def _defaults(self) -> dict[str, Any]:
        return {name: p.default for name, p in signature(self._formula).parameters.items()}

    @cached_property
    def _expression(self) -> Expression:
        return self._formula(**dict(self._changed))

    @cached_property
    def _symbols(self) -> tuple[Symbol, ...]:
        return tuple(dict.fromkeys(self._expression.symbols()))

    def _bounds_around(self, comparison: Comparison, score: float) -> tuple[float, float]:
        if math.isfinite(self.high - self.low):
            return self.low, self.high
        low, high = self._bounds(comparison) if self._bounds else (0.0, 1.0)
        if math.isfinite(score):
            low, high = min(low, score), max(high, score)
        return low, high if high > low else low + 1

    def _with_options(self, options: Mapping[str, Any]) -> Measure:
        if unknown := options.keys() - self._settings.keys():
            known = (
                f"Its options are {', '.join(self._settings)}."
                if self._settings
                else "It has none."
            )
            raise ValueError(f"{self.name!r} has no option {', '.join(sorted(unknown))}. {known}")
        merged = {
            **self.options,
            **{k: self._settings[k].check(value) for k, value in options.items()},
        }
        changed = tuple((k, value) for k, value in merged.items() if value != self._defaults[k])
        if changed == self._changed:
            return self
        shown = ", ".join(v if isinstance(v, str) else f"{k}={v:g}" for k, v in changed)
        label = self.label.rpartition(" (")[0] if self._changed else self.label
        return replace(self, label=f"{label} ({shown})" if shown else label, _changed=changed)

    def _require(self, comparison: Comparison) -> None:
        if obstacle := self.obstacle(comparison):
            raise ValueError(
                f"{self.name!r} is {obstacle}. Use one that is: "
                f"{', '.join(map(repr, applicable(comparison)))}."
            )

    def _values(self, comparison: Comparison) -> dict[Symbol, float]:
        self._require(comparison)
        return {symbol: symbol.compute(comparison) for symbol in self._symbols}

    def _evaluate(
        self, comparison: Comparison, values: Mapping[Symbol, float]
    ) -> tuple[float, str | None]:
        """The score, and the reason for it if the formula alone does not give it."""
        try:
            value = float(self._expression.evaluate(values))
        except ZeroDivisionError:
            value = math.nan
        if not math.isnan(value):
            return min(max(value, self.low), self.high), None
        if self._function is not None:
            return value, "The function gave no value for this comparison."
        if comparison._identical:
            return self._best, (
                "The formula divides by zero, but the two clusterings are identical, "
                "so they get the best value."
            )
        reason = f"The formula gives 0/0, because {_cause_of_zero(comparison)}."
        if not math.isnan(self._zero_by_zero):
            reason += f" By convention the score is then {format_score(self._zero_by_zero, 0)}."
        return self._zero_by_zero, reason

    def _work_out(self, comparison: Comparison) -> tuple[dict[Symbol, float], float, str | None]:
        """The formula's numbers, the score, and what there is to say about it."""
        values = self._values(comparison)
        value, reason = self._evaluate(comparison, values)
        if reason is None and self._doubt is not None:
            reason = self._doubt(comparison, **self.options)
        return values, value, reason

    def _explain(self, comparison: Comparison) -> Explanation:
        return explain(self._expression, *self._work_out(comparison))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Measure):
            return NotImplemented
        return (self.key, self._function) == (other.key, other._function)

    def __hash__(self) -> int:
        return hash(self.key)

    def __reduce__(self) -> tuple[Any, ...]:
        if self._function is not None:
            return custom, (self._function,)
        return _restore, (self.name, dict(self._changed))

    def __repr__(self) -> str:
        return f"<Measure {self.key}: {self.title}>"


DECLARED: list[Measure] = []


def declare(
    label: str,
    title: str,
    *,
    source: str,
    caveat: str,
    low: float = 0.0,
    high: float = 1.0,
    higher_is_better: bool = True,
    **details: Any,
) -> Callable[[Callable[..., Expression]], Callable[..., Expression]]:
    """Register the decorated function, which returns a formula, as the measure of its name.

    The function's parameters are the measure's options, and its module is the family.

    Other Parameters
    ----------------
    kinds : PARTITIONS, OVERLAPS or ANY_KIND
    aliases : clusim's names for it
    symmetric : whether the two sides can be swapped
    settings : an Option for each parameter
    zero_by_zero : the conventional score where the formula gives 0/0
    exact_under : the random models under which the formula is linear in its symbols
    bounds : a finite range for one comparison, if `low` or `high` is infinite
    doubt : a function of the comparison and the options that says why not to trust the value
    """

    def register(formula: Callable[..., Expression]) -> Callable[..., Expression]:
        name, family = formula.__name__, formula.__module__.rpartition(".")[2]
        facts = (name, label, title, family, low, high, higher_is_better, caveat, source, formula)
        DECLARED.append(Measure(*facts, **{f"_{key}": value for key, value in details.items()}))
        DECLARED.sort(key=lambda declared: FAMILIES.index(declared.family))
        return formula

    return register


def applicable(comparison: Comparison) -> tuple[str, ...]:
    return tuple(m.name for m in DECLARED if not m.obstacle(comparison))


def custom(function: Callable[[Comparison], float]) -> Measure:
    """Wrap a user's function. Nothing is known of its range, and higher is taken as better."""
    named = function.func if isinstance(function, partial) else function
    name = getattr(named, "__name__", type(named).__name__)

    def compute(comparison: Comparison) -> float:
        value: Any = function(comparison)
        number = value.item() if getattr(value, "shape", None) == () else value
        if not isinstance(number, Real):
            raise TypeError(f"{name} must return one number, but gave {shorten(repr(value))}.")
        return float(number)

    return Measure(
        name=name,
        label=name,
        title=name,
        family="custom",
        low=-math.inf,
        high=math.inf,
        higher_is_better=True,
        caveat="",
        source="",
        # Never cached: the function may have state, and need not pickle or hash.
        _formula=lambda: Symbol(name, "your function", compute),
        _kinds=ANY_KIND,
        _symmetric=False,
        _function=function,
    )


def _restore(name: str, options: Mapping[str, Any]) -> Measure:
    return next(m for m in DECLARED if m.name == name)._with_options(options)


def _cause_of_zero(comparison: Comparison) -> str:
    table = comparison._contingency
    causes = []
    for side, groups in (("reference", table.rows), ("prediction", table.columns)):
        largest = groups.sizes.max()
        if largest == table.n_items:
            causes.append(f"the {side} has a cluster that holds every item")
        elif largest == 1:
            causes.append(f"the {side} puts no two items together")
    return " and ".join(causes) or "every pair of items shares the same number of clusters"
