"""Expressions that are not linear. Each gets a variable, which a constraint of the engine defines."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from .._errors import ModelError
from .._numbers import is_truth
from .arguments import flat, operand, operands, owner, term
from .conditions import Comparison, Condition, Junction, Parity, condition, negated
from .linear import EQUALS, Expr, IntVar, Operand

if TYPE_CHECKING:
    from .._builder import Builder

Argument = Expr | int | list[Expr | int]


def _truncated(x: int, y: int) -> int:
    return abs(x) // abs(y) * (1 if (x < 0) == (y < 0) else -1)


# By the names of the native module's constraints.
_MEANINGS: dict[str, Callable[..., int]] = {
    "product": lambda x, y: x * y,
    "quotient": _truncated,
    "remainder": lambda x, y: x - y * _truncated(x, y),
    "power": pow,
    "absolute": abs,
    "maximum": max,
    "minimum": min,
    "arg_max": lambda values: values.index(max(values)),
    "arg_min": lambda values: values.index(min(values)),
    "element": lambda index, values: values[index],
    "occurrences": lambda values, value: values.count(value),
    "distinct_count": lambda values: len(set(values)),
    "if_then_else": lambda truth, yes, no: yes if truth else no,
}


def bounds(item: Expr | int) -> tuple[int, int]:
    """The bounds of an operand."""
    return item._bounds() if isinstance(item, Expr) else (item, item)


def _map(apply: Callable[[Expr | int], Any], arguments: Sequence[Argument]) -> list[Any]:
    return [list(map(apply, own)) if isinstance(own, list) else apply(own) for own in arguments]


def _needs(items: Sequence[Any]) -> list[Condition]:
    return [need for item in items if isinstance(item, Expr) for need in item._needs()]


class Function(Expr):
    """A function of other expressions, which has a value whatever theirs are."""

    __slots__ = ("_arguments", "_kind", "_limits", "_needed", "_place")
    _place: int

    def __init__(
        self,
        model: Builder,
        kind: str,
        arguments: list[Argument],
        limits: tuple[int, int],
        needs: list[Condition],
    ) -> None:
        self._model, self._kind, self._arguments, self._limits = model, kind, arguments, limits
        self._needed = list(dict.fromkeys(needs))
        model._has_partial |= bool(needs)

    def _bounds(self) -> tuple[int, int]:
        return self._limits

    def _needs(self) -> list[Condition]:
        return self._needed

    def _value(self, values: Sequence[int]) -> int:
        def value(item: Expr | int) -> int:
            return item._value(values) if isinstance(item, Expr) else item

        return _MEANINGS[self._kind](*_map(value, self._arguments))

    @property
    def _index(self) -> int:
        if not hasattr(self, "_place"):
            self._place = self._define()
        return self._place

    def _define(self) -> int:
        terms = _map(lambda item: term(item, self._model), self._arguments)
        place = self._model._helper(*self._limits)
        self._model._native.post(self._kind, (*terms, place), ([], None))
        return place

    def __repr__(self) -> str:
        return f"{self._kind}({', '.join(map(repr, self._arguments))})"


class Choice(Function):
    """One of two expressions, as a condition decides."""

    __slots__ = ()

    def _define(self) -> int:
        truth, *options = self._arguments
        assert isinstance(truth, Condition)
        literal, model = truth._literal(), self._model
        place = model._helper(*self._limits)
        for option, where in zip(options, (literal, negated(literal)), strict=True):
            Comparison(IntVar(model, place, None) - option, EQUALS, 0)._post(model, ([where], None))
        return place


def function(kind: str, arguments: list[Argument], limits: tuple[int, int]) -> Expr:
    """The function, or its value if the arguments are all numbers."""
    items = flat(arguments)
    model = owner(items)
    if model is None:
        return _MEANINGS[kind](*arguments)  # type: ignore[return-value]
    return Function(model, kind, arguments, limits, _needs(items) if model._has_partial else [])


def if_then_else(truth: Condition | bool, yes: Operand, no: Operand) -> Expr:
    """`yes` where `truth` holds, and `no` elsewhere. Only the chosen one has to be defined."""
    if is_truth(truth):
        return yes if truth else no  # type: ignore[return-value]
    options = [operand(yes), operand(no)]
    model = owner([truth, *options])
    if model is None:
        raise ModelError(f"{truth!r:.60} is no condition")
    truth = condition(truth, model)
    sides = zip((truth, ~truth), options, strict=True)
    needs = [side.implies(need) for side, option in sides for need in _needs([option])]
    lows, highs = zip(*map(bounds, options), strict=True)
    return Choice(model, "if_then_else", [truth, *options], (min(lows), max(highs)), needs)


def within(item: Expr, allowed: Condition, fallback: int, limits: tuple[int, int]) -> Expr:
    """An argument for a partial function: `item`, which is undefined unless it is `allowed`."""
    return Choice(item._model, "if_then_else", [allowed, item, fallback], limits, [allowed])


def position(index: Expr, length: int) -> Expr:
    """`index`, which is undefined unless it is in `range(length)`."""
    if not length:
        raise ModelError("there is nothing to look up in an empty array")
    low, high = index._bounds()
    if low >= 0 and high < length:
        return index
    return within(index, (index >= 0) & (index < length), 0, (0, length - 1))


def element(index: Expr, items: Any) -> Expr:
    """The item at `index`."""
    values = operands(items)
    index = position(index, len(values))
    lows, highs = zip(*map(bounds, values), strict=True)
    return function("element", [index, values], (min(lows), max(highs)))


def _some(name: str, items: Any) -> list[Expr | int]:
    if values := operands(items):
        return values
    raise ModelError(f"{name}() needs at least one value")


def _extremum(kind: str, pick: Callable[[Sequence[int]], int], items: Any) -> Expr:
    values = _some(kind, items)
    lows, highs = zip(*map(bounds, values), strict=True)
    return function(kind, [values], (pick(lows), pick(highs)))


def maximum(*items: Any) -> Expr:
    """The greatest of the expressions, given singly or in lists or arrays."""
    return _extremum("maximum", max, items)


def minimum(*items: Any) -> Expr:
    """The least of the expressions, given singly or in lists or arrays."""
    return _extremum("minimum", min, items)


def arg_max(items: Any) -> Expr:
    """The place of the first greatest of `items`."""
    values = _some("arg_max", items)
    return function("arg_max", [values], (0, len(values) - 1))


def arg_min(items: Any) -> Expr:
    """The place of the first least of `items`."""
    values = _some("arg_min", items)
    return function("arg_min", [values], (0, len(values) - 1))


def occurrences(items: Any, value: Operand) -> Expr:
    """How many of `items` equal `value`."""
    values = operands(items)
    return function("occurrences", [values, operand(value)], (0, len(values)))


def distinct_count(items: Any) -> Expr:
    """How many different values `items` take."""
    values = operands(items)
    return function("distinct_count", [values], (min(1, len(values)), len(values)))


def _combine(
    items: Any, plain: Callable[[list[Any]], bool], kind: type[Junction | Parity], flag: bool
) -> Condition:
    parts = flat(items)
    model = owner(parts)
    if model is None:
        return plain(parts)  # type: ignore[return-value]
    return kind(model, [condition(part, model) for part in parts], flag)


def all_of(*conditions: Any) -> Condition:
    """Every one of the conditions is true. They are given singly or in lists or arrays."""
    return _combine(conditions, all, Junction, True)


def any_of(*conditions: Any) -> Condition:
    """At least one of the conditions is true."""
    return _combine(conditions, any, Junction, False)


def parity(*conditions: Any) -> Condition:
    """An odd number of the conditions are true."""
    return _combine(conditions, lambda truths: sum(truths) % 2 == 1, Parity, True)
