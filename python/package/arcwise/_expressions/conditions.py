"""Constraints, and those of them that have a truth value."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from .._errors import ModelError
from .._numbers import is_array, is_truth
from .._sets import IntSet, Runs, complement
from .linear import AT_LEAST, AT_MOST, Expr, IntVar, Sum, foreign

if TYPE_CHECKING:
    from .._builder import Builder

# A variable's place, a relation and a value.
Literal: TypeAlias = tuple[int, int, int]
# The literals under which a constraint applies, and its name.
Scope: TypeAlias = tuple[list[Literal], str | None]

_TESTS = (operator.ge, operator.le, operator.eq, operator.ne)
_SIGNS = (">=", "<=", "==", "!=")
# What each relation's opposite adds to the value.
_SHIFTS = (-1, 1, 0, 0)


def negated(literal: Literal) -> Literal:
    """The literal that holds just where this one does not."""
    place, relation, value = literal
    return place, relation ^ 1, value + _SHIFTS[relation]


class Constraint:
    """Something that `Model.add` can require, and `Condition.implies` can make conditional."""

    __slots__ = ()

    def _post(self, model: Builder, scope: Scope) -> None:
        raise NotImplementedError

    def __bool__(self) -> NoReturn:
        raise ModelError(
            "this constraint has no truth value, so it cannot be negated or combined. Add several with "
            "model.add(a, b); for a choice, write b.implies(one) and (~b).implies(other)"
        )

    def __invert__(self) -> Condition:
        return self.__bool__()

    def __and__(self, other: Any) -> Condition:
        return self.__bool__()

    __or__ = __and__


def post(item: Any, model: Builder, scope: Scope) -> None:
    """Adds a constraint, or all that are in a list or an array."""
    if isinstance(item, Constraint):
        item._post(model, scope)
    elif is_truth(item):
        if not item:
            model._native.clause([], scope)
    elif isinstance(item, Iterable) and not isinstance(item, str):
        for part in item.flat if is_array(item) else item:  # type: ignore[attr-defined]
            post(part, model, scope)
    else:
        raise ModelError(f"{item!r:.60} is no constraint; compare it with something, as in x + y <= 3")


def condition(item: Any, model: Builder) -> Condition:
    """`item` as a condition of `model`."""
    if isinstance(item, Condition):
        if item._model is not model:
            raise foreign(item)
        return item
    if is_truth(item) or (type(item) is int and item in (0, 1)):
        return Junction(model, (), bool(item))
    if isinstance(item, Constraint):
        bool(item)
    raise ModelError(
        f"{item!r:.60} is no condition. Compare it with something, and since `&` and `|` bind more tightly "
        "than comparisons, write (x == 1) & (y == 2)"
    )


def guarded(claim: Condition, expr: Expr) -> Condition:
    """`claim`, which is false where `expr` is undefined."""
    needs = expr._needs()
    return Junction(claim._model, (*needs, claim), True) if needs else claim


class Condition(Expr, Constraint):
    """A constraint that is also a truth value, and in a sum 1 or 0.

    Combine conditions with `&`, `|`, `^` and `~`.
    """

    __slots__ = ()

    def _atom(self) -> tuple[Expr, int, int] | None:
        """It as one expression, a relation and a value, if it is no more than that."""
        return None

    def _literal(self) -> Literal:
        raise NotImplementedError

    def _bounds(self) -> tuple[int, int]:
        return 0, 1

    def _join(self, other: Any, join: Callable[[Condition, Condition], Condition]) -> Condition:
        if is_array(other):
            from .._arrays import each

            return each(lambda own, item: own._join(item, join), self, other)  # type: ignore[no-any-return]
        return join(self, condition(other, self._model))

    def __and__(self, other: Any) -> Condition:
        if isinstance(other, Condition) and other._model is self._model:
            return Junction(self._model, (self, other), True)
        return self._join(other, operator.and_)

    def __or__(self, other: Any) -> Condition:
        if isinstance(other, Condition) and other._model is self._model:
            return Junction(self._model, (self, other), False)
        return self._join(other, operator.or_)

    def __xor__(self, other: Any) -> Condition:
        return self._join(other, lambda a, b: Parity(a._model, (a, b), True))

    __rand__, __ror__, __rxor__ = __and__, __or__, __xor__

    def implies(self, consequence: Any) -> Any:
        """Where this is true, `consequence` holds: any constraint, or a list or an array of them.

        If that is a condition, so is the result.
        """
        if type(consequence) is Comparison and consequence._model is self._model:
            return Enforced(self, consequence)
        if isinstance(consequence, Condition) or is_truth(consequence):
            return ~self | consequence
        return Implication(self, consequence)

    def iff(self, other: Condition | bool) -> Condition:
        """This is true exactly where `other` is."""
        return self == condition(other, self._model)


class Implication(Constraint):
    """Constraints that apply only where a condition is true."""

    def __init__(self, premise: Condition, consequence: Any) -> None:
        self._premise = premise
        self._consequence = list(consequence) if isinstance(consequence, Iterable) else consequence

    def _post(self, model: Builder, scope: Scope) -> None:
        post(self._consequence, model, ([*scope[0], condition(self._premise, model)._literal()], scope[1]))


class BoolVar(IntVar, Condition):
    """A variable that is true or false, from `Model.bool_var`."""

    __slots__ = ("_opposite", "_own")

    def __init__(self, model: Builder, index: int, name: str | None) -> None:
        self._model, self._index, self._name = model, index, name
        self._own: Literal = (index, AT_LEAST, 1)
        self._opposite: Negation | None = None

    def _atom(self) -> tuple[Expr, int, int]:
        return self, AT_LEAST, 1

    def _literal(self) -> Literal:
        return self._own

    def _post(self, model: Builder, scope: Scope) -> None:
        model._native.clause([condition(self, model)._literal()], scope)

    def __invert__(self) -> Condition:
        if self._opposite is None:
            self._opposite = Negation(self)
        return self._opposite


class Compound(Condition):
    """A condition that gets a variable for its truth only when one is needed."""

    __slots__ = ("_opposite", "_place")
    _opposite: Compound
    _place: int

    def _negate(self) -> Compound:
        raise NotImplementedError

    def _reify(self) -> int:
        raise NotImplementedError

    def __invert__(self) -> Condition:
        if not hasattr(self, "_opposite"):
            self._opposite = self._negate()
            self._opposite._opposite = self
        return self._opposite

    @property
    def _index(self) -> int:
        if not hasattr(self, "_place"):
            self._place = self._reify()
        return self._place

    def _literal(self) -> Literal:
        if atom := self._atom():
            return atom[0]._index, atom[1], atom[2]
        if hasattr(self, "_opposite") and hasattr(self._opposite, "_place"):
            return self._opposite._place, AT_MOST, 0
        return self._index, AT_LEAST, 1


class Comparison(Compound):
    """An expression against a number."""

    __slots__ = ("_bound", "_expr", "_relation")

    def __init__(self, expr: Expr, relation: int, bound: int) -> None:
        self._model, self._expr, self._relation, self._bound = expr._model, expr, relation, bound

    def _negate(self) -> Compound:
        return Comparison(self._expr, self._relation ^ 1, self._bound + _SHIFTS[self._relation])

    def _atom(self) -> tuple[Expr, int, int] | None:
        return None if type(self._expr) is Sum else (self._expr, self._relation, self._bound)

    def _post(self, model: Builder, scope: Scope) -> None:
        if self._model is not model:
            raise foreign(self)
        total = self._expr if type(self._expr) is Sum else self._expr._sum()
        model._native.linear(total._terms, total._size, self._relation, self._bound - total._constant, scope)

    def _reify(self) -> int:
        if self._atom():
            return self._model._truth(self._literal())
        weights, places, constant = self._expr._sum()._term()
        return self._model._native.reify_linear(weights, places, self._relation, self._bound - constant)

    def _value(self, values: Sequence[int]) -> int:
        return int(_TESTS[self._relation](self._expr._value(values), self._bound))

    def __repr__(self) -> str:
        return f"{self._expr!r} {_SIGNS[self._relation]} {self._bound}"


class Negation(Comparison):
    """The opposite of a Boolean variable, which needs no variable of its own in a sum."""

    __slots__ = ("_own",)

    def __init__(self, var: BoolVar) -> None:
        self._model, self._expr, self._relation, self._bound = var._model, var, AT_MOST, 0
        self._own: Literal = (var._index, AT_MOST, 0)

    def __invert__(self) -> Condition:
        assert isinstance(self._expr, BoolVar)
        return self._expr

    def _literal(self) -> Literal:
        return self._own

    def _sum(self) -> Sum:
        return Sum(self._model, [-1, self._expr], 2, 1)

    def __repr__(self) -> str:
        return f"~{self._expr!r}"


class Membership(Compound):
    """An expression is in a set."""

    __slots__ = ("_expr", "_runs")

    def __init__(self, expr: Expr, runs: Runs) -> None:
        self._model, self._expr, self._runs = expr._model, expr, runs

    def _negate(self) -> Compound:
        return Membership(self._expr, complement(self._runs))

    def _post(self, model: Builder, scope: Scope) -> None:
        condition(self, model)
        model._native.post("in_set", (self._expr._term(), self._runs), scope)

    def _reify(self) -> int:
        return self._model._native.reify_membership(self._expr._term(), self._runs)

    def _value(self, values: Sequence[int]) -> int:
        return int(self._expr._value(values) in IntSet._of(self._runs))

    def __repr__(self) -> str:
        return f"({self._expr!r}).is_in({IntSet._of(self._runs)})"


class Junction(Compound):
    """All of some conditions are true, or any. Of none, these are true and false."""

    __slots__ = ("_given", "_is_all")

    def __init__(self, model: Builder, parts: Sequence[Condition], is_all: bool) -> None:
        self._model, self._is_all, self._given = model, is_all, parts

    @property
    def _parts(self) -> Sequence[Condition]:
        """Its conditions, with nested ones of its own kind opened, so that `a | b | c` is one clause."""
        parts: list[Condition] = []
        waiting: list[Any] = [*self._given]
        while waiting:
            part = waiting.pop()
            if type(part) in _JUNCTIONS and part._is_all == self._is_all:
                waiting += part._given
            else:
                parts.append(part)
        parts.reverse()
        return parts

    def _negate(self) -> Compound:
        return Junction(self._model, [~part for part in self._parts], not self._is_all)

    def _post(self, model: Builder, scope: Scope) -> None:
        if self._model is not model:
            raise foreign(self)
        if self._is_all:
            for part in self._parts:
                part._post(model, scope)
            return
        literals, last = [], None
        for part in self._parts:
            if type(part) is BoolVar or type(part) is Negation:
                literals.append(part._own)
            elif part._atom():
                literals.append(part._literal())
            else:
                if last is not None:
                    literals.append(last._literal())
                last = part
        if last is None:
            model._native.clause(literals, scope)
        else:
            # Holding where all the others fail, it needs no variable for its truth.
            last._post(model, ([*scope[0], *map(negated, literals)], scope[1]))

    def _literal(self) -> Literal:
        if self._is_all:
            return (~self)._index, AT_MOST, 0
        return self._index, AT_LEAST, 1

    def _reify(self) -> int:
        if self._is_all:
            return self._model._truth(self._literal())
        return self._model._native.reify_clause([part._literal() for part in self._parts])

    def _value(self, values: Sequence[int]) -> int:
        return int((all if self._is_all else any)(part._value(values) for part in self._parts))

    def __repr__(self) -> str:
        return (" & " if self._is_all else " | ").join(f"({part!r})" for part in self._parts) or str(
            self._is_all
        )


class Enforced(Junction):
    """A condition implies a comparison. Big models have many, so it is stated without a detour."""

    __slots__ = ("_consequence", "_premise")

    def __init__(self, premise: Condition, consequence: Comparison) -> None:
        self._model, self._is_all = premise._model, False
        self._premise, self._consequence = premise, consequence

    @property
    def _given(self) -> Sequence[Condition]:  # type: ignore[override]
        return ~self._premise, self._consequence

    def _post(self, model: Builder, scope: Scope) -> None:
        if type(self._premise) is BoolVar and type(self._consequence._expr) is Sum:
            self._consequence._post(model, ([*scope[0], self._premise._own], scope[1]))
        else:
            super()._post(model, scope)


_JUNCTIONS = (Junction, Enforced)


class Parity(Compound):
    """An odd or an even number of some conditions, at least one, are true."""

    __slots__ = ("_is_odd", "_parts")

    def __init__(self, model: Builder, parts: Iterable[Condition], is_odd: bool) -> None:
        self._model, self._is_odd = model, is_odd
        self._parts: list[Condition] = []
        for part in parts:
            if type(part) is Parity:
                self._parts += part._parts
                self._is_odd ^= not part._is_odd
            else:
                self._parts.append(part)

    def _negate(self) -> Compound:
        return Parity(self._model, self._parts, not self._is_odd)

    def _even(self) -> list[Literal]:
        """Literals of which an even number are true just where this is."""
        first, *rest = (part._literal() for part in self._parts)
        return [negated(first) if self._is_odd else first, *rest]

    def _post(self, model: Builder, scope: Scope) -> None:
        condition(self, model)
        model._native.post("parity", (self._even(),), scope)

    def _reify(self) -> int:
        literals, truth = self._even(), self._model._helper(0, 1)
        self._model._native.post("parity", ([*literals, (truth, AT_MOST, 0)],), ([], None))
        return truth

    def _value(self, values: Sequence[int]) -> int:
        return int(sum(part._value(values) for part in self._parts) % 2 == self._is_odd)

    def __repr__(self) -> str:
        return ("{}" if self._is_odd else "~({})").format(" ^ ".join(f"({part!r})" for part in self._parts))
