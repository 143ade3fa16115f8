"""A tiny expression tree, so that one formula is evaluated, printed and typeset."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import reduce
from typing import Any

from clusterviz._core.data import ComparisonData


class Expression:
    def __add__(self, other: Expression | int) -> Operation:
        return _chain("+", self, other)

    def __mul__(self, other: Expression | int) -> Operation:
        return _chain("*", self, other)

    def __rmul__(self, other: int) -> Operation:
        return _chain("*", Constant(other), self)

    def __sub__(self, other: Expression | int) -> Operation:
        return _chain("-", self, other)

    def __rsub__(self, other: int) -> Operation:
        return _chain("-", Constant(other), self)

    def __truediv__(self, other: Expression | int) -> Operation:
        return Operation("/", (self, _lift(other)))

    def evaluate(self, values: Mapping[Symbol, float]) -> float:
        """Integers stay exact until they are divided. A zero divisor raises ZeroDivisionError."""
        raise NotImplementedError

    def symbols(self) -> Iterator[Symbol]:
        return iter(())


@dataclass(frozen=True, eq=False)
class Constant(Expression):
    value: int

    def evaluate(self, values: Mapping[Symbol, float]) -> float:
        return self.value


@dataclass(frozen=True, eq=False)
class Symbol(Expression):
    """A quantity read off a comparison. ``text`` may have one subscript, as in ``H_ref``.

    `term` names the part of the picture that it comes from.
    """

    text: str
    meaning: str
    compute: Callable[[ComparisonData], float]
    term: str | None = None

    def evaluate(self, values: Mapping[Symbol, float]) -> float:
        return values[self]

    def symbols(self) -> Iterator[Symbol]:
        yield self


@dataclass(frozen=True, eq=False)
class Operation(Expression):
    operator: str
    operands: tuple[Expression, ...]

    def evaluate(self, values: Mapping[Symbol, float]) -> float:
        return _APPLY[self.operator]([operand.evaluate(values) for operand in self.operands])

    def symbols(self) -> Iterator[Symbol]:
        for operand in self.operands:
            yield from operand.symbols()


def sqrt(operand: Expression) -> Operation:
    return Operation("sqrt", (operand,))


def _lift(operand: Expression | int) -> Expression:
    return Constant(operand) if isinstance(operand, int) else operand


def _chain(operator: str, left: Expression, right: Expression | int) -> Operation:
    if isinstance(left, Operation) and left.operator == operator:
        return Operation(operator, (*left.operands, _lift(right)))
    return Operation(operator, (left, _lift(right)))


def _root(value: float) -> float:
    # Exact on squares beyond 53 bits, so that a perfect score is exactly 1.
    if isinstance(value, int) and (root := math.isqrt(value)) ** 2 == value:
        return root
    return math.sqrt(value)


_APPLY: dict[str, Callable[[list[Any]], float]] = {
    "+": sum,
    "-": lambda values: reduce(lambda left, right: left - right, values),
    "*": math.prod,
    "/": lambda values: values[0] / values[1],
    "sqrt": lambda values: _root(values[0]),
    "min": min,
    "max": max,
}
