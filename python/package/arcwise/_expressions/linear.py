"""Integer expressions: variables, sums, and the operators that build all others."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from .._errors import ModelError
from .._numbers import integer, is_array
from .._sets import IntSet, runs

if TYPE_CHECKING:
    import numpy as np

    from .._builder import Builder
    from .conditions import Condition

Operand: TypeAlias = "Expr | int | np.integer[Any]"
# A variable's place, or weights, places and a constant.
Term: TypeAlias = int | tuple[list[int], list[int], int]

AT_LEAST, AT_MOST, EQUALS, DIFFERS = range(4)


def foreign(expr: Expr) -> ModelError:
    """The error for an expression that is used with another model."""
    return ModelError(
        f"{expr!r:.60} belongs to another model; make every variable with the model that uses it"
    )


def _other(apply: Callable[[Any, Any], Any], expr: Expr, other: Any) -> Any:
    """Applies an operator where `other` is neither an `int` nor an expression."""
    if is_array(other):
        from .._arrays import each

        return each(apply, expr, other)
    return NotImplemented if other is None else apply(expr, integer(other))


def _comparison(
    relation: int, shift: int, apply: Callable[[Any, Any], Any]
) -> Callable[[Expr, Any], Condition]:
    def compare(self: Expr, other: Any) -> Condition:
        if type(other) is not int:
            if not isinstance(other, Expr):
                return _other(apply, self, other)  # type: ignore[no-any-return]
            if type(self) is IntVar and type(other) is IntVar and self._model is other._model:
                return conditions.Comparison(Sum(self._model, [1, self, -1, other], 4, 0), relation, shift)
            self, other = self._plus(other, -1), 0
        comparison = conditions.Comparison(self, relation, other + shift)
        return conditions.guarded(comparison, self) if self._model._has_partial else comparison

    return compare


def _function(name: str, apply: Callable[[Any, Any], Any]) -> Callable[[Expr, Any], Expr]:
    def call(self: Expr, other: Any) -> Expr:
        if type(other) is not int and not isinstance(other, Expr):
            return _other(apply, self, other)  # type: ignore[no-any-return]
        return getattr(arithmetic, name)(self, other)  # type: ignore[no-any-return]

    return call


class Expr:
    """An integer that depends on a model's variables.

    The arithmetic operators and `abs` work as on Python's integers. Comparisons give a `Condition`.
    """

    __slots__ = ("_model",)
    _model: Builder
    # NumPy's numbers and arrays then leave their operators to ours.
    __array_ufunc__ = None

    @property
    def _index(self) -> int:
        """The place of a variable that equals it, which is made on first use."""
        raise NotImplementedError

    def _value(self, values: Sequence[int]) -> int:
        raise NotImplementedError

    def _bounds(self) -> tuple[int, int]:
        raise NotImplementedError

    def _needs(self) -> list[Condition]:
        """What must hold for it to be defined."""
        return []

    def _sum(self) -> Sum:
        return Sum(self._model, [1, self], 2, 0)

    def _plus(self, other: Any, sign: int) -> Sum:
        if type(other) is IntVar and other._model is self._model and type(self) is IntVar:
            return Sum(self._model, [1, self, sign, other], 4, 0)
        return self._sum()._plus(other, sign)

    def _term(self) -> Term:
        return self._index

    def bounds(self) -> tuple[int, int]:
        """The least and the greatest value that the declared domains allow it, or wider limits."""
        return self._bounds()

    def is_in(self, values: Iterable[int]) -> Condition:
        """The condition that it is one of `values`."""
        return conditions.guarded(conditions.Membership(self, runs(values)), self)

    def __add__(self, other: Any) -> Expr:
        return self._plus(other, 1)

    __radd__ = __add__

    def __sub__(self, other: Any) -> Expr:
        return self._plus(other, -1)

    def __rsub__(self, other: Any) -> Expr:
        return (-self)._plus(other, 1)

    def __neg__(self) -> Expr:
        return self._sum()._times(-1)

    def __pos__(self) -> Expr:
        return self

    def __mul__(self, other: Any) -> Expr:
        if type(other) is int:
            return self._sum()._times(other)
        return (
            arithmetic.product(self, other) if isinstance(other, Expr) else _other(operator.mul, self, other)
        )

    __rmul__ = __mul__

    def __abs__(self) -> Expr:
        return arithmetic.absolute(self)

    __floordiv__ = _function("floor_quotient", operator.floordiv)
    __mod__ = _function("floor_remainder", operator.mod)
    __pow__ = _function("power", operator.pow)

    def __rfloordiv__(self, other: Any) -> Expr:
        return self._reflected(operator.floordiv, other)

    def __rmod__(self, other: Any) -> Expr:
        return self._reflected(operator.mod, other)

    def __rpow__(self, other: Any) -> Expr:
        return self._reflected(operator.pow, other)

    def _reflected(self, apply: Callable[[Any, Any], Any], other: Any) -> Expr:
        return _other(lambda own, left: apply(own._model.constant(left), own), self, other)  # type: ignore[no-any-return]

    __ge__ = _comparison(AT_LEAST, 0, operator.ge)
    __gt__ = _comparison(AT_LEAST, 1, operator.gt)
    __le__ = _comparison(AT_MOST, 0, operator.le)
    __lt__ = _comparison(AT_MOST, -1, operator.lt)
    __eq__ = _comparison(EQUALS, 0, operator.eq)  # type: ignore[assignment]
    __ne__ = _comparison(DIFFERS, 0, operator.ne)  # type: ignore[assignment]
    __hash__ = object.__hash__

    def __truediv__(self, other: object) -> NoReturn:
        raise ModelError("`/` gives a float, and models hold only integers. Write x // y, or x == y * z")

    __rtruediv__ = __truediv__

    def __bool__(self) -> NoReturn:
        raise ModelError(
            f"Python asks whether {self!r:.60} is true, but that is known only in a solution.\n"
            "  for `if c: ...`        write c.implies(...), or `if solution[c]` after solving\n"
            "  for `0 <= x <= 5`      write (0 <= x) & (x <= 5)\n"
            "  for `and`, `or`, `not` write &, |, ~ with brackets round each comparison\n"
            "  for max(), min()       write arcwise.maximum(), arcwise.minimum()\n"
            "  for all(), any()       write arcwise.all_of(), arcwise.any_of()\n"
            "  for `x in values`      write x.is_in(values)"
        )

    def __index__(self) -> NoReturn:
        raise ModelError(
            f"Python needs the value of {self!r:.60}, but that is known only in a solution. To look it up "
            "in a list, write arcwise.array(costs)[x]; to read it after solving, write solution[x]"
        )

    def __and__(self, other: Any) -> Condition:
        raise ModelError(
            f"{self!r:.60} is a number, not a condition. `&` and `|` bind more tightly than comparisons, "
            "so write (x == 1) & (y == 2)"
        )

    __rand__ = __or__ = __ror__ = __xor__ = __rxor__ = __and__


class IntVar(Expr):
    """An integer variable, from `Model.int_var`."""

    __slots__ = ("_index", "_name")
    _index: int

    def __init__(self, model: Builder, index: int, name: str | None) -> None:
        self._model, self._index, self._name = model, index, name

    @property
    def name(self) -> str | None:
        """Its name, if it was given one."""
        return self._name

    def domain(self) -> IntSet:
        """The values that it was declared with."""
        return IntSet._of(self._model._native.domain(self._index))

    def _value(self, values: Sequence[int]) -> int:
        if self._index >= len(values):
            raise ModelError(f"{self!r} was made after this solution was found; solve again")
        return values[self._index]

    def _bounds(self) -> tuple[int, int]:
        return self._model._native.bounds(self._index)

    def __mul__(self, other: Any) -> Expr:
        return Sum(self._model, [other, self], 2, 0) if type(other) is int else Expr.__mul__(self, other)

    __rmul__ = __mul__

    def __repr__(self) -> str:
        return self._name or f"_{self._index}"


class Sum(Expr):
    """A weighted sum and a constant."""

    # Weights and expressions alternate in `_terms`, of which the first `_size` items are this sum's.
    # A longer sum may share the list, so that `sum(...)` takes linear time.
    __slots__ = ("_constant", "_place", "_size", "_terms")
    _place: int

    def __init__(self, model: Builder, terms: list[Any], size: int, constant: int) -> None:
        self._model, self._terms, self._size, self._constant = model, terms, size, constant

    def _sum(self) -> Sum:
        return self

    def _plus(self, other: Any, sign: int = 1) -> Sum:
        terms, size = self._terms, self._size
        if type(other) is IntVar and other._model is self._model and len(terms) == size:
            terms += (sign, other)
            return Sum(self._model, terms, size + 2, self._constant)
        if type(other) is int:
            return Sum(self._model, terms, size, self._constant + sign * other)
        if not isinstance(other, Expr):
            return _other(operator.add if sign > 0 else operator.sub, self, other)  # type: ignore[no-any-return]
        if other._model is not self._model:
            raise foreign(other)
        added = other._sum() if sign > 0 else other._sum()._times(-1)
        if added._size > self._size + 16:
            self, added = added, self
        terms = self._terms if len(self._terms) == self._size else self._terms[: self._size]
        terms += added._terms[: added._size]
        return Sum(self._model, terms, len(terms), self._constant + added._constant)

    # Not by way of `Expr`, which saves a call for each term of a long sum.
    __add__ = __radd__ = _plus

    def _times(self, factor: int) -> Sum:
        terms = self._terms[: self._size]
        if self._size == 2:
            terms[0] *= factor
        else:
            terms[::2] = [factor * weight for weight in terms[::2]]
        return Sum(self._model, terms, self._size, factor * self._constant)

    def _pairs(self) -> Iterable[tuple[int, Expr]]:
        return zip(self._terms[0 : self._size : 2], self._terms[1 : self._size : 2], strict=True)

    def _term(self) -> tuple[list[int], list[int], int]:
        terms, size = self._terms, self._size
        return terms[0:size:2], [part._index for part in terms[1:size:2]], self._constant

    @property
    def _index(self) -> int:
        if not hasattr(self, "_place"):
            own = IntVar(self._model, self._model._helper(*self._bounds()), None)
            terms = [*self._terms[: self._size], -1, own]
            self._model._native.linear(terms, len(terms), EQUALS, -self._constant, ([], None))
            self._place = own._index
        return self._place

    def _value(self, values: Sequence[int]) -> int:
        return self._constant + sum(weight * part._value(values) for weight, part in self._pairs())

    def _bounds(self) -> tuple[int, int]:
        low = high = self._constant
        for weight, part in self._pairs():
            least, most = sorted(weight * bound for bound in part._bounds())
            low, high = low + least, high + most
        return low, high

    def _needs(self) -> list[Condition]:
        return [need for _, part in self._pairs() for need in part._needs()]

    def __repr__(self) -> str:
        def word(weight: int, part: Expr) -> str:
            text = f"({part!r})" if isinstance(part, conditions.Compound) else repr(part)
            return {1: text, -1: f"-{text}"}.get(weight, f"{weight}*{text}")

        words = [word(*pair) for pair in self._pairs()]
        words += [str(self._constant)] if self._constant or not words else []
        return " + ".join(words).replace("+ -", "- ")


from . import conditions, arithmetic  # noqa: E402, I001
